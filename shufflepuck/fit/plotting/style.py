"""The colours and the lettering that the parts of the picture share."""

from PIL import ImageDraw

from shufflepuck.render import palette
from shufflepuck.render.draw2d.chart import Pixel
from shufflepuck.render.draw2d.fonts import font

BACKGROUND = "#14121c"
RULE = "#34304a"
RECORDED = palette.INK
BEFORE = "#ff7ab8"
AFTER = "#ffe92e"

# Every measure is in pixels of an image that is drawn this much too large, and reduced to smooth it.
SMOOTHING = 3
TEXT_SIZE = 48
RULE_WIDTH = 3


def write(
    pen: ImageDraw.ImageDraw,
    place: Pixel,
    text: str,
    colour: str,
    anchor: str = "lm",
    size: int = TEXT_SIZE,
    bold: bool = False,
) -> float:
    """Returns the text's width. The anchor is Pillow's: `lm` puts the place at the left, half way up."""
    typeface = font(size, bold)
    pen.text(place, text, colour, typeface, anchor=anchor)
    return typeface.getlength(text)
