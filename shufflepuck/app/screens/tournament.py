"""The tournament: round the room, one patron and one table at a time."""

from shufflepuck.app import style
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.ladder import ROUNDS
from shufflepuck.app.modes import Mode
from shufflepuck.app.prose import Text
from shufflepuck.app.ranking import official_table
from shufflepuck.app.screens import patrons
from shufflepuck.app.screens.ending import Ending
from shufflepuck.app.screens.over_bout import Start
from shufflepuck.app.screens.parts import TWO_LINE_ROW, heading, row_label
from shufflepuck.bots.roster import ROSTER
from shufflepuck.career.climb import Climb
from shufflepuck.career.story import PREMISE
from shufflepuck.characters.script import script_of
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box

_HEIGHT = 640
_BUTTON_HEIGHT = 43
_TIGHT_BUTTON_HEIGHT = 36
_BACK_SHARE = 0.36  # of the foot, beside another button
_ROUND_GAP = 4
_ROUND_PADDING = 10
_ROUND = "round "  # the start of their widgets' names
_FINISHED = "The tenth mug has your name on it. The café is yours."


class Tournament(Screen):
    def __init__(self, game: Game, start: Start) -> None:
        game.load_progress()
        self._start = start
        self._heard: str | None = None

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        climb = game.progress.climb
        main = "See the ending" if climb.is_finished else f"Play {ROSTER[climb.reached].name}"
        main_box, rounds, foot = _places(game)
        is_main_chosen = game.widgets.button(main, main_box, is_main=True)
        from_list = _round_list(game, rounds)
        is_leaving = _foot(game, foot)
        from_room = patrons.patron_widgets(game, inputs, main)
        pointed_at = patrons.in_focus(game) or patrons.in_focus(game, _ROUND)
        patron = pointed_at or climb.reached
        has_room_for_both = patrons.has_room_for_two_strips(game.canvas)
        if has_room_for_both or pointed_at is None:
            _story(game, at_top=not has_room_for_both and patrons.is_in_front(game, patron))
        if has_room_for_both or pointed_at:
            patrons.patron_card(game, patron)
        self._hear(game, patron)

        chosen = from_list or from_room
        if is_main_chosen and climb.is_finished:
            game.go(Ending())
        elif is_main_chosen:
            self._play(game, climb.reached)
        elif chosen:
            self._play(game, chosen)
        elif is_leaving or inputs.took("back"):
            game.go_home()
        return game.backdrop(elapsed, patron)

    def _hear(self, game: Game, patron: str) -> None:
        """A patron whose round is still to come has nothing to say yet."""
        climb = game.progress.climb
        story = script_of(patron).story
        words = None
        if patron in climb.beaten:
            words = story.after
        elif climb.is_open(patron):
            words = story.before
        if words != self._heard:
            self._heard = words
            game.speech.say(patron, words, stays=True)

    def _play(self, game: Game, opponent: str) -> None:
        climb = game.progress.climb
        name = ROSTER[opponent].name
        if climb.is_open(opponent):
            self._start(game, ROUNDS[opponent], None)
        elif opponent in climb.beaten:
            game.say(f"You have won this round. {name} will play a single match at any time.")
        else:
            game.say(f"Beat {ROSTER[climb.reached].name} first. {name} will play a single match at any time.")


def _places(game: Game) -> tuple[Box, Box, Box]:
    """Draws the panel. Returns the places of the main button, the rounds and the foot."""
    canvas = game.canvas
    room = heading(
        canvas, Mode.TOURNAMENT.traits.title, patrons.side_panel(game, _HEIGHT), align=style.CENTRED
    )
    button_height = _TIGHT_BUTTON_HEIGHT if style.is_tight(canvas) else _BUTTON_HEIGHT
    main, room = style.cut_top(room, button_height)
    foot, rounds = style.cut_bottom(room, button_height)
    return main, rounds, foot


def _round_list(game: Game, room: Box) -> str | None:
    """Returns the opponent of a round that has been chosen."""
    boxes = style.grid(room, len(ROUNDS), 3 if game.canvas.is_portrait else 1, TWO_LINE_ROW, _ROUND_GAP)
    chosen = None
    for opponent, box in zip(ROUNDS, boxes, strict=True):
        if _round(game, opponent, box):
            chosen = opponent
    return chosen


def _round(game: Game, opponent: str, box: Box) -> bool:
    canvas = game.canvas
    status, colour = _status(game.progress.climb, opponent)
    is_chosen = game.widgets.tile(_ROUND + opponent, box, is_selected=status == "Next", colour=palette.FAR)
    name = ROSTER[opponent].name
    where = f"on {official_table(ROUNDS[opponent].table).name}"
    if canvas.is_portrait:
        row_label(canvas, box, name, status or where, colour if status else palette.MUTED)
    else:
        row_label(canvas, box, name, where, palette.INK if status else palette.MUTED)
        x = style.right_of(box) - _ROUND_PADDING
        canvas.text(status, x, style.middle_y(box), style.CAPTION, colour, bold=True, align=style.RIGHT)
    return is_chosen


def _status(climb: Climb, opponent: str) -> tuple[str, str]:
    """A word and its colour. A round that is still to come has no word."""
    if opponent in climb.beaten:
        return "Beaten", palette.GOLD
    if opponent == climb.reached:
        return "Next", palette.FAR
    return ("Open" if climb.is_open(opponent) else ""), palette.NEAR


def _foot(game: Game, back: Box) -> bool:
    """Returns whether the player wants to leave."""
    if game.progress.climb.is_finished:
        back, again = style.cut_left(back, _BACK_SHARE * back.width, _ROUND_GAP)
        if game.widgets.button("Start again", again):
            game.progress.start_again()
    return game.widgets.button("Back", back)


def _story(game: Game, at_top: bool) -> None:
    climb = game.progress.climb
    number = list(ROUNDS).index(climb.reached) + 1
    table = official_table(ROUNDS[climb.reached].table)
    title = "Champion" if climb.is_finished else f"Round {number} of {len(ROUNDS)}, on {table.name}"
    if game.progress.titles:
        title += f"  ·  Titles won: {game.progress.titles}"
    words = _FINISHED if climb.is_finished else PREMISE
    patrons.tell(game, [Text(title, style.LEAD, palette.FAR, bold=True), Text(words, most_lines=5)], at_top)
