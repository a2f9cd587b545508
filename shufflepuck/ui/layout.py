"""Ways to place and divide a box, in the canvas's units."""

import math

from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.ui.style import GAP

_STAGE_WIDTH = 1280  # in a wider window, things keep to a middle part this wide
_STAGE_MARGIN = 40


def view_of(canvas: Canvas) -> Rect:
    """All of the window but a margin."""
    return Rect(0, 0, canvas.width, canvas.height).inset(GAP)


def centred(room: Rect, width: float, height: float) -> Rect:
    """No larger than the room."""
    width = min(width, room.width)
    height = min(height, room.height)
    return Rect(room.middle_x - width / 2, room.middle_y - height / 2, width, height)


def at_foot(room: Rect, width: float, height: float) -> Rect:
    box = centred(room, width, height)
    return box._replace(y=room.bottom - box.height)


def cut_top(room: Rect, height: float, gap: float = GAP) -> tuple[Rect, Rect]:
    """The part that is cut off, and the rest."""
    rest = Rect(room.x, room.y + height + gap, room.width, room.height - height - gap)
    return room._replace(height=height), rest


def cut_bottom(room: Rect, height: float, gap: float = GAP) -> tuple[Rect, Rect]:
    rest, part = cut_top(room, room.height - height - gap, gap)
    return part, rest


def cut_left(room: Rect, width: float, gap: float = GAP) -> tuple[Rect, Rect]:
    rest = Rect(room.x + width + gap, room.y, room.width - width - gap, room.height)
    return room._replace(width=width), rest


def cut_right(room: Rect, width: float, gap: float = GAP) -> tuple[Rect, Rect]:
    rest, part = cut_left(room, room.width - width - gap, gap)
    return part, rest


def columns(room: Rect, count: int, gap: float = GAP) -> list[Rect]:
    """Equal boxes that fill the room."""
    pitch = (room.width + gap) / count
    return [Rect(room.x + column * pitch, room.y, pitch - gap, room.height) for column in range(count)]


def rows(room: Rect, count: int, most_height: float, gap: float = GAP) -> list[Rect]:
    """Equal boxes down from the top, which are squeezed if the room is short."""
    pitch = min(most_height + gap, (room.height + gap) / count)
    return [Rect(room.x, room.y + row * pitch, room.width, pitch - gap) for row in range(count)]


def grid(room: Rect, count: int, across: int, most_height: float, gap: float = GAP) -> list[Rect]:
    """In the order of reading."""
    lines = rows(room, math.ceil(count / across), most_height, gap)
    return [box for line in lines for box in columns(line, across, gap)][:count]


def grid_by_column(room: Rect, count: int, across: int, most_height: float, gap: float = GAP) -> list[Rect]:
    """Down each column in turn."""
    down = math.ceil(count / across)
    lines = columns(room, across, 2 * gap)
    return [box for line in lines for box in rows(line, down, most_height, gap)][:count]


def height_of_rows(count: int, height: float, gap: float = GAP) -> float:
    return count * (height + gap) - gap


def side_margin(canvas: Canvas, least: float) -> float:
    """From the window's side to a card that stands beside the table."""
    return max(least, (canvas.width - _STAGE_WIDTH) / 2 + _STAGE_MARGIN)
