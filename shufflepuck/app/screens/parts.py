"""Pieces that several screens use."""

from shufflepuck.app import style
from shufflepuck.app.game import Game
from shufflepuck.app.inputs import Inputs
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box

_SHEET_PADDING = 28
_TITLE_Y = 42
_HEAD_HEIGHT = 80
_LOW_MARGIN = 16  # under a low sheet

_BACK_WIDTH = 140
_MAIN_WIDTH = 260
_PAGE_X = 152
_PAGE_WIDTH = 180


def sheet(
    game: Game, title: str, width: float, height: float, colour: str = palette.INK, low: bool = False
) -> Box:
    """A panel with a heading, centred or low enough to show the figure. Returns the room left inside it."""
    canvas = game.canvas
    spare_height = canvas.height - height
    top = spare_height - _LOW_MARGIN if low else spare_height / 2
    box = Box((canvas.width - width) / 2, top, width, height)
    room = Box(
        x=box.x + _SHEET_PADDING,
        y=box.y + _HEAD_HEIGHT,
        width=width - 2 * _SHEET_PADDING,
        height=height - _HEAD_HEIGHT - _SHEET_PADDING,
    )
    canvas.panel(box, palette.PANEL, opacity=0.93, radius=style.SHEET_RADIUS)
    game.speech.taken.append(box)
    canvas.text(title, room.x, title_y(room), style.HEADING, colour, bold=True, width=room.width)
    return room


def title_y(room: Box) -> float:
    """The line of a sheet's heading."""
    return room.y - _HEAD_HEIGHT + _TITLE_Y


def back_button(game: Game, inputs: Inputs, room: Box) -> bool:
    return game.widgets.button("Back", _at_foot(room, room.x, _BACK_WIDTH)) or inputs.took("back")


def main_button(game: Game, label: str, room: Box) -> bool:
    box = _at_foot(room, style.right_of(room) - _MAIN_WIDTH, _MAIN_WIDTH)
    return game.widgets.button(label, box, is_main=True)


def page_button(game: Game, label: str, room: Box, first: int, shown: int, count: int) -> int:
    """Turns the pages of a list that has several. Returns the index of the first item to show."""
    if count > shown and game.widgets.button(label, _at_foot(room, room.x + _PAGE_X, _PAGE_WIDTH)):
        return first + shown if first + shown < count else 0
    return first


def _at_foot(room: Box, x: float, width: float) -> Box:
    return Box(x, style.bottom_of(room) - style.BUTTON_HEIGHT, width, style.BUTTON_HEIGHT)
