"""Pieces that several screens use."""

from shufflepuck.app.game import Game
from shufflepuck.app.inputs import Inputs
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box


def sheet(
    game: Game, title: str, width: float, height: float, colour: str = palette.INK, low: bool = False
) -> Box:
    """A panel with a heading, centred or low enough to show the figure. Returns the room left inside it."""
    canvas = game.canvas
    box = Box((canvas.width - width) / 2, (canvas.height - height) * (0.75 if low else 0.5), width, height)
    canvas.panel(box, palette.PANEL, 0.93, 22)
    canvas.text(title, box.x + 28, box.y + 42, 32, colour, bold=True, width=width - 56)
    return Box(box.x + 28, box.y + 80, width - 56, height - 108)


def back_button(game: Game, inputs: Inputs, room: Box) -> bool:
    return game.widgets.button("Back", Box(room.x, room.y + room.height - 48, 140, 48)) or inputs.took("back")


def main_button(game: Game, label: str, room: Box) -> bool:
    return game.widgets.button(
        label, Box(room.x + room.width - 260, room.y + room.height - 48, 260, 48), is_main=True
    )


def page_button(game: Game, label: str, room: Box, first: int, shown: int, count: int) -> int:
    """Turns the pages of a list that has several. Returns the index of the first item to show."""
    if count > shown and game.widgets.button(label, Box(room.x + 152, room.y + room.height - 48, 180, 48)):
        return first + shown if first + shown < count else 0
    return first
