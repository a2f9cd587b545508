"""The sizes of type, and ways to divide a box. Every length is in the canvas's units."""

from shufflepuck.render.flat.canvas import Box, Canvas

# Sizes of type.
CAPTION = 15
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
GAP = 8  # between widgets
BUTTON_HEIGHT = 48
SLIDER_HEIGHT = 54
SLIDER_PITCH = 61  # from one slider of a column to the next
CARD_RADIUS = 16
SHEET_RADIUS = 22

CARDS_TOP = 0.47  # of the window's height: the cards beside the table start here
_STAGE_WIDTH = 1280  # in a wider window, things keep to a middle part this wide
_STAGE_MARGIN = 40


def right_of(box: Box) -> float:
    return box.x + box.width


def bottom_of(box: Box) -> float:
    return box.y + box.height


def middle_x(box: Box) -> float:
    return box.x + box.width / 2


def middle_y(box: Box) -> float:
    return box.y + box.height / 2


def moved(box: Box, right: float = 0, down: float = 0) -> Box:
    return box._replace(x=box.x + right, y=box.y + down)


def beside(box: Box, width: float) -> Box:
    """The next box of a row."""
    return box._replace(x=right_of(box) + GAP, width=width)


def columns(room: Box, count: int, height: float, gap: float) -> list[Box]:
    """Equal boxes across the top of `room`."""
    pitch = (room.width + gap) / count
    return [Box(room.x + column * pitch, room.y, pitch - gap, height) for column in range(count)]


def rows(room: Box, count: int, height: float, pitch: float) -> list[Box]:
    """Equal boxes down from the top of `room`."""
    return [Box(room.x, room.y + row * pitch, room.width, height) for row in range(count)]


def side_margin(canvas: Canvas, least: float) -> float:
    """From the window's side to a card that stands beside the table."""
    return max(least, (canvas.width - _STAGE_WIDTH) / 2 + _STAGE_MARGIN)
