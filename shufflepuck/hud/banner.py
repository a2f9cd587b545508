"""A word or two about what has just happened, such as GOAL, across the table or over its far end."""

from collections.abc import Sequence

from shufflepuck.match import Event
from shufflepuck.match.frame import Frame
from shufflepuck.render import palette
from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.table import Table
from shufflepuck.ui import style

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

_CALLOUT_SIZE = 38
_TIGHT_CALLOUT_SIZE = 28
_CALLOUT_HEIGHT = 1.6  # in sizes of the text
_CALLOUT_PADDING = 0.55  # likewise
_ABOVE_THE_SURFACE = 14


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
        box = Rect(x - width / 2 - _PADDING, y - _HEIGHT / 2, width + 2 * _PADDING, height)
        canvas.panel(box, palette.PANEL, opacity=0.75 * opacity, radius=20)

        def line(text: str, y: float, size: float, colour: str, bold: bool) -> None:
            canvas.text(
                text, x, y, size, colour, bold=bold, align=style.CENTRED, opacity=opacity, width=width
            )

        line(self._words, y, _WORDS_SIZE, self._colour, bold=True)
        line(self._detail, y + _DETAIL_BELOW, style.LEAD, palette.INK, bold=False)


def draw_callout(canvas: Canvas, words: str, colour: str, top_of_surface: float) -> Rect:
    """A word or a number over the table's far end, where it hides none of the play. Returns its place."""
    size = _TIGHT_CALLOUT_SIZE if style.is_tight(canvas) else _CALLOUT_SIZE
    height = _CALLOUT_HEIGHT * size
    width = canvas.width_of(words, size, bold=True) + 2 * _CALLOUT_PADDING * size
    y = max(style.GAP, top_of_surface - _ABOVE_THE_SURFACE - height)
    box = Rect((canvas.width - width) / 2, y, width, height)
    canvas.panel(box, palette.PANEL, opacity=0.85, radius=height / 2)
    canvas.text(words, *box.centre, size, colour, bold=True, align=style.CENTRED)
    return box
