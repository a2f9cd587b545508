"""Messages at the top of the window, shown one at a time."""

import math

from shufflepuck.render import palette
from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.ui import layout, style
from shufflepuck.ui.text import Paragraph

_LEAST_TIME = 1.0  # s
_TIME_PER_CHARACTER = 0.05  # s
_READ = 0.5  # s: an older notice does not follow the player to the next screen

_TOP = 14
_SIDE_PADDING = 18
_TOP_PADDING = 10
_MOST_WIDTH = 900
_SLACK = 4  # so that rounding never wraps a text that fits
_MOST_LINES = 6
_MOST_CHARACTERS = 900  # more than fill those lines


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

    def draw(self, canvas: Canvas, elapsed: float, standing: str | None = None) -> None:
        """`standing` is a fault that stays at the top for as long as it lasts."""
        top = _draw_notice(canvas, standing, _TOP, palette.ALARM) + style.GAP if standing else _TOP
        if not self.waiting:
            return
        notice = self.waiting[0]
        _draw_notice(canvas, notice, top, palette.INK)
        self._age += elapsed
        if self._age > _LEAST_TIME + _TIME_PER_CHARACTER * len(notice):
            del self.waiting[0]
            self._age = 0.0


def _draw_notice(canvas: Canvas, words: str, top: float, colour: str) -> float:
    """Returns where it ends."""
    view = layout.view_of(canvas)
    needed = canvas.width_of(words[:_MOST_CHARACTERS], style.LABEL)
    width = min(needed + _SLACK, _MOST_WIDTH, view.width - 2 * _SIDE_PADDING)
    paragraph = Paragraph(words, style.LABEL, colour, most_lines=_MOST_LINES)
    room = Rect((canvas.width - width) / 2, top + _TOP_PADDING, width, paragraph.height(canvas, width))
    box = Rect(room.x - _SIDE_PADDING, top, width + 2 * _SIDE_PADDING, room.height + 2 * _TOP_PADDING)
    canvas.panel(box, palette.PANEL, opacity=0.94)
    canvas.panel(box, colour, opacity=0.5, outline=1.5)
    paragraph.draw(canvas, room)
    return box.bottom
