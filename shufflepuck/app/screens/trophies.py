"""The mallets and pucks that challenges earn. The match behind tries out any that is pointed at."""

from collections.abc import Mapping, Sequence

from shufflepuck.app import prose, style
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.prose import Text
from shufflepuck.app.screens.parts import TWO_LINE_ROW, heading, row_label
from shufflepuck.app.screens.patrons import in_focus
from shufflepuck.bots.roster import ROSTER
from shufflepuck.career.progress import PLAIN
from shufflepuck.career.rewards import MALLET_REWARDS, PUCK_REWARDS, Reward, challenges_met
from shufflepuck.render import palette
from shufflepuck.render.designs import MALLETS, PUCKS
from shufflepuck.render.flat.canvas import Box, Canvas

_WIDTH = 250
_MOST_WIDTH_SHARE = 0.22  # of a wide window
_HEIGHT = 570
_TALL_HEIGHT_SHARE = 0.5  # of a tall window
_PADDING = 12
_ROW_GAP = 4
_FOOT_WIDTH = 620
_FOOT_HEIGHT = 64
_BACK_WIDTH = 110
_ADVICE = "Point at a design to see it. None changes the play."


class Trophies(Screen):
    picks_designs = True

    def __init__(self, game: Game) -> None:
        game.load_progress()

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        canvas = game.canvas
        progress = game.progress
        left, right, foot = _places(canvas)
        mallets = {key: design.title for key, design in MALLETS.items()}
        pucks = {key: design.title for key, design in PUCKS.items()}
        progress.mallet_design = _shelf(game, left, mallets, MALLET_REWARDS, progress.mallet_design)
        progress.puck_design = _shelf(game, right, pucks, PUCK_REWARDS, progress.puck_design)
        if _foot(game, foot) or inputs.took("back"):
            game.go_home()
        covered_from = left.y if canvas.is_portrait else foot.y
        return game.backdrop(elapsed)._replace(
            in_room=False,
            covered_below=1 - covered_from / canvas.height,
            mallet_design=in_focus(game, "mallet ") or progress.mallet_design,
            puck_design=in_focus(game, "puck ") or progress.puck_design,
        )


def _places(canvas: Canvas) -> tuple[Box, Box, Box]:
    """Of the two shelves and the foot. The shelves flank the table or, in a tall window, stand under it."""
    view = style.view_of(canvas)
    if canvas.is_portrait:
        foot, rest = style.cut_bottom(view, _FOOT_HEIGHT)
        shelves, _ = style.cut_bottom(rest, _TALL_HEIGHT_SHARE * canvas.height)
        left, right = style.columns(shelves, 2)
        return left, right, foot
    stage = style.centred(view, canvas.width - 2 * style.side_margin(canvas, style.GAP), _HEIGHT)
    width = min(_WIDTH, _MOST_WIDTH_SHARE * canvas.width)
    left, rest = style.cut_left(stage, width)
    right, between = style.cut_right(rest, width)
    return left, right, style.at_foot(view, min(between.width, _FOOT_WIDTH), _FOOT_HEIGHT)


def _foot(game: Game, box: Box) -> bool:
    """Says how the design in focus is won. Returns whether the player wants to leave."""
    game.canvas.panel(box, palette.PANEL, opacity=0.9, radius=style.CARD_RADIUS)
    back, room = style.cut_left(box.inset(_PADDING), _BACK_WIDTH, _PADDING)
    rewards = {f"{reward.equipment} {reward.design}": reward for reward in (*MALLET_REWARDS, *PUCK_REWARDS)}
    reward = rewards.get(game.widgets.focus or "")
    words = Text(_origin(game, reward) if reward else _ADVICE, style.CAPTION, palette.MUTED)
    prose.write(game.canvas, [words], style.centred(room, room.width, words.height(game.canvas, room.width)))
    return game.widgets.button("Back", back)


def _shelf(game: Game, box: Box, titles: Mapping[str, str], rewards: Sequence[Reward], in_use: str) -> str:
    """Returns the design that is now in use."""
    canvas = game.canvas
    equipment = rewards[0].equipment
    canvas.panel(box, palette.PANEL, opacity=0.9, radius=style.SHEET_RADIUS)
    room = heading(canvas, f"{equipment.capitalize()}s", box.inset(_PADDING))
    plain, *rows = style.rows(room, 1 + len(rewards), TWO_LINE_ROW, _ROW_GAP)
    chosen = in_use
    if game.widgets.tile(f"{equipment} {PLAIN}", plain, is_selected=in_use == PLAIN):
        chosen = PLAIN
    row_label(canvas, plain, titles[PLAIN], "The café's own")
    for reward, row in zip(rewards, rows, strict=True):
        is_earned = reward.is_earned(game.progress)
        is_chosen = game.widgets.tile(
            f"{equipment} {reward.design}", row, is_selected=in_use == reward.design
        )
        if is_chosen and is_earned:
            chosen = reward.design
        colour = palette.GOLD if is_earned else palette.MUTED
        row_label(canvas, row, titles[reward.design], _origin(game, reward), colour)
    return chosen


def _origin(game: Game, reward: Reward) -> str:
    name = ROSTER[reward.opponent].name
    if reward.is_earned(game.progress):
        return f"Won from {name}"
    if reward.challenges_needed == 1:
        return f"Any challenge of {name}'s"
    return (
        f"{name}'s challenges: {challenges_met(game.progress, reward.opponent)} of {reward.challenges_needed}"
    )
