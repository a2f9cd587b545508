"""One texture that holds each line of text that has lately been shown."""

from typing import NamedTuple

import moderngl

from shufflepuck.render.draw2d import fonts
from shufflepuck.render.gl.gpu import Pool

SIDE = 4096  # pixels
WIDEST_LINE = SIDE - 8  # pixels, which leaves room for a line's padding


class Slot(NamedTuple):
    """Where a line is, in pixels."""

    left: int
    top: int
    width: int
    height: int


_NO_SLOT = Slot(0, 0, 0, 0)


class Atlas:
    """Lines are set side by side on shelves, from the top down."""

    def __init__(self, pool: Pool) -> None:
        self.texture = pool.texture((SIDE, SIDE), components=1)
        self.texture.filter = moderngl.NEAREST, moderngl.NEAREST
        self._slots: dict[tuple[str, int, bool], Slot] = {}
        self._next_left = 0
        self._shelf_top = 0
        self._shelf_bottom = 0

    def tidy(self) -> None:
        """Call between frames. Once half full it starts afresh, so that each frame has room."""
        if self._shelf_bottom > SIDE / 2:
            self._slots.clear()
            self._next_left = self._shelf_top = self._shelf_bottom = 0

    def slot_of(self, line: str, size: int, bold: bool) -> Slot:
        key = line, size, bold
        if key in self._slots:
            return self._slots[key]
        image = fonts.picture(line, size, bold)
        if self._next_left + image.width <= SIDE:
            slot = Slot(self._next_left, self._shelf_top, *image.size)
        else:
            slot = Slot(0, self._shelf_bottom, *image.size)
        if slot.top + slot.height > SIDE or slot.width > SIDE:
            return _NO_SLOT  # the line is missing until the next frame starts afresh
        self.texture.write(image.tobytes(), viewport=slot)
        self._slots[key] = slot
        self._next_left = slot.left + slot.width
        self._shelf_top = slot.top
        self._shelf_bottom = max(self._shelf_bottom, slot.top + slot.height)
        return slot
