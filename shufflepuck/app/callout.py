"""A word or a number over the table's far end, where it hides none of the play."""

from shufflepuck.app import style
from shufflepuck.app.game import Game
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box

_SIZE = 38
_HEIGHT = 60
_PADDING = 22
_ABOVE_THE_SURFACE = 14


def call_out(game: Game, words: str, colour: str = palette.INK) -> None:
    canvas = game.canvas
    top_of_surface = canvas.height * min((y for _, y in game.display.surface_outline()), default=0.0)
    width = max(_HEIGHT, canvas.width_of(words, _SIZE, bold=True) + 2 * _PADDING)
    y = max(style.GAP, top_of_surface - _ABOVE_THE_SURFACE - _HEIGHT)
    box = Box((canvas.width - width) / 2, y, width, _HEIGHT)
    canvas.panel(box, palette.PANEL, opacity=0.85, radius=_HEIGHT / 2)
    canvas.text(words, *box.centre, _SIZE, colour, bold=True, align=style.CENTRED)
    game.speech.taken.append(box)
