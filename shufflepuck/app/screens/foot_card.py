"""A card at the foot of the window. The table is drawn above it, so that none of it is hidden."""

import math

from shufflepuck.app import style
from shufflepuck.app.bout import Bout
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game
from shufflepuck.app.screens.over_bout import hold
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box, Canvas

_WIDTH = 1080
_PADDING = 20
_TIGHT_PADDING = 12
_COVER_STEP = 0.04  # of the window's height. The picture is made anew only when a card grows past one.


def card_width(canvas: Canvas) -> float:
    """Of the room inside."""
    return min(_WIDTH, style.view_of(canvas).width) - 2 * _padding(canvas)


def foot_card(game: Game, height: float) -> Box:
    """Returns the room inside, which has that height."""
    canvas = game.canvas
    box = style.at_foot(style.view_of(canvas), _WIDTH, height + 2 * _padding(canvas))
    canvas.panel(box, palette.PANEL, opacity=0.95, radius=style.SHEET_RADIUS)
    game.speech.taken.append(box)
    return box.inset(_padding(canvas))


def cover_of(canvas: Canvas, room: Box) -> float:
    """The share of the window's height that the card round that room takes."""
    share = 1 - (room.y - _padding(canvas)) / canvas.height
    return math.ceil(share / _COVER_STEP) * _COVER_STEP


def waiting_above(game: Game, bout: Bout, room: Box, elapsed: float) -> Showing:
    """The bout stands still, but its cast does not."""
    return hold(game, bout, elapsed)._replace(elapsed=elapsed, covered_below=cover_of(game.canvas, room))


def _padding(canvas: Canvas) -> float:
    return _TIGHT_PADDING if style.is_tight(canvas) else _PADDING
