"""The mallets and pucks that challenges earn. The match behind tries out any that is pointed at."""

from collections.abc import Mapping, Sequence

from shufflepuck.app import style
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.screens.patrons import in_focus
from shufflepuck.bots.roster import ROSTER
from shufflepuck.career.progress import PLAIN
from shufflepuck.career.rewards import MALLET_REWARDS, PUCK_REWARDS, Reward, challenges_met
from shufflepuck.render import palette
from shufflepuck.render.designs import MALLETS, PUCKS
from shufflepuck.render.flat.canvas import Box

_WIDTH = 250
_HEIGHT = 640
_LEAST_MARGIN = 16
_PADDING = 18
_TITLE_Y = 18
_ROWS_Y = 48
_ROW_HEIGHT = 45
_ROW_PITCH = 49
_ROW_PADDING = 12
_ROW_TITLE_Y = 14
_ROW_NOTE_Y = 32
_FOOT_HEIGHT = 48


class Trophies(Screen):
    picks_designs = True

    def __init__(self, game: Game) -> None:
        game.load_progress()

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        canvas = game.canvas
        progress = game.progress
        margin = style.side_margin(canvas, _LEAST_MARGIN)
        left = _panel(game, "Mallets", margin)
        right = _panel(game, "Pucks", canvas.width - margin - _WIDTH)
        mallets = {key: design.title for key, design in MALLETS.items()}
        pucks = {key: design.title for key, design in PUCKS.items()}
        progress.mallet_design = _shelf(game, left, mallets, MALLET_REWARDS, progress.mallet_design)
        progress.puck_design = _shelf(game, right, pucks, PUCK_REWARDS, progress.puck_design)
        note = "Point at a design to see it. None changes the play."
        canvas.text(
            note,
            right.x,
            _foot(right).y + _ROW_TITLE_Y,
            style.CAPTION,
            palette.MUTED,
            width=right.width,
            lines=2,
        )
        if game.widgets.button("Back", _foot(left)) or inputs.took("back"):
            game.go_home()
        return game.backdrop(elapsed)._replace(
            in_room=False,
            mallet_design=in_focus(game, "mallet ") or progress.mallet_design,
            puck_design=in_focus(game, "puck ") or progress.puck_design,
        )


def _panel(game: Game, title: str, x: float) -> Box:
    """Returns the room inside it."""
    box = Box(x, (game.canvas.height - _HEIGHT) / 2, _WIDTH, _HEIGHT)
    room = box.inset(_PADDING)
    game.canvas.panel(box, palette.PANEL, opacity=0.9, radius=style.SHEET_RADIUS)
    game.canvas.text(title, room.x, room.y + _TITLE_Y, style.HEADING, bold=True)
    return room


def _foot(room: Box) -> Box:
    return Box(room.x, style.bottom_of(room) - _FOOT_HEIGHT, room.width, _FOOT_HEIGHT)


def _shelf(game: Game, room: Box, titles: Mapping[str, str], rewards: Sequence[Reward], in_use: str) -> str:
    """Returns the design that is now in use."""
    equipment = rewards[0].equipment
    plain, *boxes = style.rows(style.moved(room, down=_ROWS_Y), 1 + len(rewards), _ROW_HEIGHT, _ROW_PITCH)
    chosen = in_use
    if game.widgets.tile(f"{equipment} {PLAIN}", plain, is_selected=in_use == PLAIN):
        chosen = PLAIN
    _label(game, plain, titles[PLAIN], "The café's own", palette.INK)
    for reward, box in zip(rewards, boxes, strict=True):
        is_earned = reward.is_earned(game.progress)
        is_chosen = game.widgets.tile(
            f"{equipment} {reward.design}", box, is_selected=in_use == reward.design
        )
        if is_chosen and is_earned:
            chosen = reward.design
        _label(
            game,
            box,
            titles[reward.design],
            _origin(game, reward),
            palette.GOLD if is_earned else palette.MUTED,
        )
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


def _label(game: Game, box: Box, title: str, note: str, colour: str) -> None:
    x = box.x + _ROW_PADDING
    game.canvas.text(title, x, box.y + _ROW_TITLE_Y, style.LABEL, colour, bold=True)
    game.canvas.text(note, x, box.y + _ROW_NOTE_Y, style.CAPTION, palette.MUTED)
