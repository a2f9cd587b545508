"""Works a `Game` a frame at a time, with no window."""

from shufflepuck import load_table
from shufflepuck.app.match_view import COUNTDOWN
from shufflepuck.desktop.bindings import Bindings
from shufflepuck.desktop.buttons import NAMES, Buttons, gamepad
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.net.codes import code_of
from shufflepuck.table.geometry.layout import END_SIGNS, FAR, NEAR, layout_of
from tests.app.pretend_network import INVITATION

SIZE = (320, 200)
MENU_GROUPS = {
    "Play alone": ("Tournament", "Single match", "Spar at", "Practice"),
    "Play a friend": ("Play online", "Two players"),
    "Collection": ("Table editor", "Trophies", "Replays"),
}


def way_to(widget, shown):
    """On the title, most entries are inside a group."""
    return [
        *(group for group, inside in MENU_GROUPS.items() if group in shown and widget.startswith(inside)),
        widget,
    ]


def pad(stick=0j, *buttons):
    """A gamepad, as GLFW reports it, in the frame in which it is first held so. Up is +j."""
    triggers = [1 if name in buttons else -1 for name in ("LT", "RT")]
    return gamepad(
        [stick.real, -stick.imag, 0, 0, *triggers], [name in buttons for name in NAMES["pad"][:15]]
    )


def holding(*keys, fresh=(), mouse=(), pads=(), bindings=None):
    """The inputs of a frame, from the names of keys and buttons. Those in `fresh` have just gone down."""
    inputs = Inputs()
    keyboard = Buttons(frozenset(keys), tuple(fresh))
    inputs.interpret(bindings or Bindings(), keyboard, Buttons(pressed=tuple(mouse)), pads)
    return inputs


def screen_of(game):
    return type(game.screen).__name__.removesuffix("Screen")


def says(game, words):
    return any(words in text for text in game.canvas.words)


def press(game, *meanings):
    for meaning in meanings:
        game.update(Inputs(), 0.016, SIZE)
        game.update(Inputs(pressed=[meaning]), 0.016, SIZE)
    game.update(Inputs(), 0.016, SIZE)
    return screen_of(game)


def click(game, *widgets):
    for widget in widgets:
        game.update(Inputs(), 0.016, SIZE)
        *groups, _ = way_to(widget, game.ui.boxes)
        if groups:
            click(game, *groups)
        x, y = game.ui.boxes[widget].centre
        game.update(
            Inputs(pointer=(x / game.canvas.width, y / game.canvas.height), clicked=True), 0.016, SIZE
        )
    game.update(Inputs(), 0.016, SIZE)
    return screen_of(game)


def wait(game, seconds):
    for _ in range(round(seconds / 0.05)):
        game.update(Inputs(), 0.05, SIZE)


def get_ready(game):
    """Leave the card, and wait out the count."""
    click(game, "Ready")
    return count_out(game)


def count_out(game):
    """Until play has gone on."""
    stopped_at = game.session.match.time
    for _ in range(round(COUNTDOWN / 0.05) + 2):
        if game.session.match.time == stopped_at:
            wait(game, 0.05)
    return screen_of(game)


def score(game, scorer=NEAR):
    """From the mouth of the other side's goal. Any card or count is waited out first."""
    if screen_of(game) == "Ready":
        click(game, "Ready")
    if game.navigator.view.is_counting_down:
        count_out(game)
    match = game.session.match
    end = FAR if scorer == NEAR else NEAR
    x = layout_of(match.table).goals[end][0].centre
    y = match.table.surface.length / 2 + 0.03
    match.place_puck((x, END_SIGNS[end] * y), (0, END_SIGNS[end] * 5))
    wait(game, 0.05)


def win(game):
    """Score until the match is over, and wait for the results."""
    match = game.session.match
    for _ in range(match.table.rules.points - match.score[NEAR]):
        score(game)
    wait(game, 6)


def join_online(game, side="far", table=None):
    """From the title to the card of a match to one point. Returns the pretended network."""
    network = game.online.network
    network.copied = code_of(INVITATION)
    click(game, "Play online", "Paste a code")
    network.connect(side, table or load_table("classic", {"rules.points": 1}))
    press(game)
    return network


def win_online(game, get_ready=lambda game: click(game, "Ready")):
    """Before the first tick, both ends put the puck in the mouth of the friend's goal."""
    mine, friend = game.online.session.match, game.online.network.friend
    sign = 1 if mine.side == "near" else -1
    for match in (mine.confirmed, mine.predicted, friend.match.confirmed, friend.match.predicted):
        match.place_puck((0.12, sign * 1.23), (0, sign * 0.5))
    friend.is_ready = True
    get_ready(game)
    while screen_of(game) == "OnlinePlay":
        wait(game, 0.05)
    return screen_of(game)
