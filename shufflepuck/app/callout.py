"""A word or a number over the table's far end, where it hides none of the play."""

from shufflepuck.app import style
from shufflepuck.app.game import Game
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box

_SIZE = 38
_TIGHT_SIZE = 28
_HEIGHT = 1.6  # in sizes of the text
_PADDING = 0.55  # likewise
_ABOVE_THE_SURFACE = 14


def call_out(game: Game, words: str, colour: str = palette.INK) -> None:
    canvas = game.canvas
    top_of_surface = canvas.height * min((y for _, y in game.display.surface_outline()), default=0.0)
    size = _TIGHT_SIZE if style.is_tight(canvas) else _SIZE
    height = _HEIGHT * size
    width = canvas.width_of(words, size, bold=True) + 2 * _PADDING * size
    y = max(style.GAP, top_of_surface - _ABOVE_THE_SURFACE - height)
    box = Box((canvas.width - width) / 2, y, width, height)
    canvas.panel(box, palette.PANEL, opacity=0.85, radius=height / 2)
    canvas.text(words, *box.centre, size, colour, bold=True, align=style.CENTRED)
    game.speech.taken.append(box)
