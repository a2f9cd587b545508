"""Where the window goes on the desktop. Lengths are in the desktop's own units."""

from collections.abc import Sequence
from typing import NamedTuple


class DesktopRect(NamedTuple):
    left: int
    top: int
    width: int
    height: int


class Border(NamedTuple):
    """What the desktop draws around a window, with the title bar as its top."""

    left: int
    top: int
    right: int
    bottom: int


def fitted(window: DesktopRect, border: Border, work_area: DesktopRect) -> DesktopRect:
    """The window as it is if there is room for it, and otherwise shrunk, in proportion, and centred."""
    room_across = work_area.width - border.left - border.right
    room_down = work_area.height - border.top - border.bottom
    scale = min(room_across / window.width, room_down / window.height)
    if scale >= 1 or scale <= 0:  # a desktop that does not know its own size reports none
        return window
    width = max(1, round(window.width * scale))
    height = max(1, round(window.height * scale))
    left = work_area.left + border.left + (room_across - width) // 2
    top = work_area.top + border.top + (room_down - height) // 2
    return DesktopRect(left, top, width, height)


def most_covered(screens: Sequence[DesktopRect], window: DesktopRect) -> int:
    """The index of the screen that holds most of the window; the first, if none holds any."""
    overlaps = [_overlap(screen, window) for screen in screens]
    return overlaps.index(max(overlaps))


def _overlap(first: DesktopRect, second: DesktopRect) -> int:
    right = min(first.left + first.width, second.left + second.width)
    bottom = min(first.top + first.height, second.top + second.height)
    across = right - max(first.left, second.left)
    down = bottom - max(first.top, second.top)
    return max(0, across) * max(0, down)
