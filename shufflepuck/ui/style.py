"""The sizes of type, of widgets and of the gaps between them. Every length is in the canvas's units."""

from shufflepuck.render.draw2d.canvas import Canvas

# Sizes of type.
CAPTION = 15  # the smallest
NOTE = 16
LABEL = 17
BODY = 18
LEAD = 19
BUTTON = 20
SUBHEADING = 22
READOUT = 24
HEADING = 32

# How a text lies against its x, if it does not start there.
CENTRED = 0.5
RIGHT = 1.0

PADDING = 16  # from a widget's edge to its text
GAP = 8  # between widgets, and round the window's edge
BUTTON_HEIGHT = 48
SLIDER_HEIGHT = 54
FOOT_MENU_HEIGHT = 300  # of a menu under the room, in a tall window
CARD_RADIUS = 16
SHEET_RADIUS = 22

_ROOMY = 700  # a canvas whose shorter side is less than this is tight
_TIGHT_GAP = 5
_TIGHT_BUTTON_HEIGHT = 40


def is_tight(canvas: Canvas) -> bool:
    """As in a small window, or with large text."""
    return min(canvas.width, canvas.height) < _ROOMY


def gap_on(canvas: Canvas) -> float:
    return _TIGHT_GAP if is_tight(canvas) else GAP


def button_height(canvas: Canvas) -> float:
    return _TIGHT_BUTTON_HEIGHT if is_tight(canvas) else BUTTON_HEIGHT


def heading_size(canvas: Canvas) -> float:
    return READOUT if is_tight(canvas) else HEADING


def size_to_fit(canvas: Canvas, text: str, size: float, width: float, bold: bool = False) -> float:
    """That size or, if the text is too wide for it, a smaller one that is still legible."""
    while size > CAPTION and canvas.width_of(text, size, bold) > width:
        size -= 1
    return size
