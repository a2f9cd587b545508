"""Pieces that several screens use."""

from shufflepuck.app import style
from shufflepuck.app.game import Game
from shufflepuck.app.inputs import Inputs
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box

_SHEET_PADDING = 28
_TITLE_Y = 42
_HEAD_HEIGHT = 80
_CENTRED = 0.5  # the share of the spare height that is above a sheet
_LOW = 0.75

_BACK_WIDTH = 140
_MAIN_WIDTH = 260
_PAGE_X = 152
_PAGE_WIDTH = 180

_PORTRAIT_INSET = 4
_PORTRAIT_HEIGHT = 150
_NAME_Y = 172


def sheet(
    game: Game, title: str, width: float, height: float, colour: str = palette.INK, low: bool = False
) -> Box:
    """A panel with a heading, centred or low enough to show the figure. Returns the room left inside it."""
    canvas = game.canvas
    top = (canvas.height - height) * (_LOW if low else _CENTRED)
    box = Box((canvas.width - width) / 2, top, width, height)
    room = Box(
        x=box.x + _SHEET_PADDING,
        y=box.y + _HEAD_HEIGHT,
        width=width - 2 * _SHEET_PADDING,
        height=height - _HEAD_HEIGHT - _SHEET_PADDING,
    )
    canvas.panel(box, palette.PANEL, opacity=0.93, radius=style.SHEET_RADIUS)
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


def portrait(game: Game, card: Box, opponent: str, name: str, brightness: float = 1.0) -> None:
    """An opponent's picture at the top of a card, with its name under it."""
    picture = card.inset(_PORTRAIT_INSET)._replace(height=_PORTRAIT_HEIGHT)
    game.gallery.show(opponent, picture, brightness)
    game.canvas.text(name, style.middle_x(card), card.y + _NAME_Y, style.LEAD, bold=True, align=style.CENTRED)


def _at_foot(room: Box, x: float, width: float) -> Box:
    return Box(x, style.bottom_of(room) - style.BUTTON_HEIGHT, width, style.BUTTON_HEIGHT)
