"""A word or two, across the table, about what has just happened."""

from collections.abc import Sequence

from shufflepuck.app import style
from shufflepuck.match import Event
from shufflepuck.match.frame import Frame
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box, Canvas
from shufflepuck.table import Table

_LASTS = 1.0  # s
_FADE = 1 / 6  # s

_WORDS_SIZE = 44
_WORDS_Y = 0.465  # of the window's height
_DETAIL_BELOW = 40
_MOST_WIDTH = 640
_SLACK = 4  # so that rounding never cuts a text that fits
_PADDING = 28
_HEIGHT = 76
_HEIGHT_WITH_DETAIL = 104


class Banner:
    def __init__(self) -> None:
        self._words = ""
        self._detail = ""
        self._colour = palette.INK
        self._seconds_left = 0.0

    def show(self, words: str, detail: str = "", colour: str = palette.INK) -> None:
        self._words = words
        self._detail = detail
        self._colour = colour
        self._seconds_left = _LASTS

    def react(self, events: Sequence[Event], frame: Frame, table: Table) -> None:
        is_over = any(event.kind == "over" for event in events)
        for event in events:
            if event.kind == "goal":
                is_match_point = not is_over and max(frame.score) + 1 >= table.rules.points
                colour = palette.SIDE_COLOURS.get(event.side or "", palette.INK)
                self.show("GOAL", "Match point" if is_match_point else "", colour)
            elif event.kind == "foul":
                self.show("SHOT CLOCK", "The serve goes across", palette.ALARM)
            elif event.kind == "dead":
                self.show("NEW SERVE", "No foul")
            elif event.kind == "hole":
                self.show("SUNK")

    def draw(self, canvas: Canvas, elapsed: float) -> None:
        self._seconds_left -= elapsed
        if self._seconds_left <= 0:
            return
        opacity = min(1.0, self._seconds_left / _FADE)
        x = canvas.width / 2
        y = canvas.height * _WORDS_Y
        words_width = canvas.width_of(self._words, _WORDS_SIZE, bold=True)
        detail_width = canvas.width_of(self._detail, style.LEAD)
        width = min(_MOST_WIDTH, max(words_width, detail_width) + _SLACK)
        height = _HEIGHT_WITH_DETAIL if self._detail else _HEIGHT
        box = Box(x - width / 2 - _PADDING, y - _HEIGHT / 2, width + 2 * _PADDING, height)
        canvas.panel(box, palette.PANEL, opacity=0.75 * opacity, radius=20)

        def line(text: str, y: float, size: float, colour: str, bold: bool) -> None:
            canvas.text(
                text, x, y, size, colour, bold=bold, align=style.CENTRED, opacity=opacity, width=width
            )

        line(self._words, y, _WORDS_SIZE, self._colour, bold=True)
        line(self._detail, y + _DETAIL_BELOW, style.LEAD, palette.INK, bold=False)
