"""Messages at the top of the window, shown one at a time."""

import math

from shufflepuck.app import style
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box, Canvas

_LEAST_TIME = 1.0  # s
_TIME_PER_CHARACTER = 0.05  # s
_READ = 0.5  # s: an older notice does not follow the player to the next screen

_TOP = 14
_ROW_PITCH = 70
_SIDE_PADDING = 18
_TOP_PADDING = 10
_LINE_HEIGHT = 22
_MOST_WIDTH = 900
_WRAPPED_WIDTH = 850  # what a line holds, given that it breaks between words
_SLACK = 4  # so that rounding never wraps a text that fits
_MOST_LINES = 4
_MOST_CHARACTERS = 600  # more than fill those lines


class NoticeBoard:
    def __init__(self) -> None:
        self.waiting: list[str] = []  # the first is on show
        self._age = 0.0  # s for which it has been

    def say(self, notice: str) -> None:
        """Show it at once, in place of any other."""
        self.waiting[:1] = [notice]
        self._age = 0.0

    def drop_if_read(self) -> None:
        if self._age > _READ:
            self._age = math.inf

    def draw(self, canvas: Canvas, row: int, elapsed: float) -> None:
        if not self.waiting:
            return
        notice = self.waiting[0]
        draw_notice(canvas, notice, row)
        self._age += elapsed
        if self._age > _LEAST_TIME + _TIME_PER_CHARACTER * len(notice):
            del self.waiting[0]
            self._age = 0.0


def draw_notice(canvas: Canvas, text: str, row: int, colour: str = palette.INK) -> None:
    needed = canvas.width_of(text[:_MOST_CHARACTERS], style.LABEL)
    width = min(needed + _SLACK, _MOST_WIDTH)
    lines = min(_MOST_LINES, math.ceil(needed / _WRAPPED_WIDTH))
    box = Box(
        x=(canvas.width - width) / 2 - _SIDE_PADDING,
        y=_TOP + row * _ROW_PITCH,
        width=width + 2 * _SIDE_PADDING,
        height=lines * _LINE_HEIGHT + 2 * _TOP_PADDING,
    )
    canvas.panel(box, palette.PANEL, opacity=0.94)
    canvas.panel(box, colour, opacity=0.5, outline=1.5)
    first_line_y = box.y + _TOP_PADDING + _LINE_HEIGHT / 2
    canvas.text(text, box.x + _SIDE_PADDING, first_line_y, style.LABEL, colour, width=width, lines=lines)
