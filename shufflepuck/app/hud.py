"""What is written over the table during play."""

import math

from shufflepuck.match import Event
from shufflepuck.match.frame import Frame
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box, Canvas
from shufflepuck.table import Table

_MOST_PIPS = 15
_CLOCK_WARNING = 3.0  # s
_BANNER = 1.0  # s


def minutes(seconds: float) -> str:
    return f"{int(seconds // 60)}:{int(seconds % 60):02}"


def scores(canvas: Canvas, frame: Frame, table: Table, names: tuple[str, str]) -> None:
    width = min(200, canvas.width * 0.16)
    margin = max(18, (canvas.width - 1280) / 2 + 40)
    for side, (x, colour) in enumerate(
        ((margin, palette.NEAR), (canvas.width - margin - width, palette.FAR))
    ):
        card = Box(x, canvas.height * 0.47, width, 146)
        inner = card.inset(18)
        canvas.panel(card, palette.PANEL, 0.82, 16)
        canvas.text(names[side].upper(), inner.x, inner.y + 8, 17, colour, bold=True, width=inner.width)
        canvas.text(str(frame.score[side]), inner.x, inner.y + 58, 64, bold=True)
        if (points := table.rules.points) <= _MOST_PIPS:
            pitch = (inner.width + 3) / points
            for pip in range(points):
                lit = colour if pip < frame.score[side] else "#3a3748"
                canvas.panel(Box(inner.x + pip * pitch, inner.y + 103, pitch - 3, 7), lit)
        if frame.in_play and frame.shot_clock is not None and (frame.puck[1] > 0) == side:
            _shot_clock(canvas, card, frame.shot_clock, table.rules.shot_clock, colour)


def _shot_clock(canvas: Canvas, card: Box, left: float, whole: float, colour: str) -> None:
    box = Box(card.x, card.y + card.height + 8, card.width, 44)
    colour = palette.ALARM if left < _CLOCK_WARNING else colour
    canvas.panel(box, palette.PANEL, 0.82, 14)
    canvas.text("Shot clock", box.x + 18, box.y + 17, 15, palette.MUTED)
    canvas.text(f"{math.ceil(left)}", box.x + box.width - 18, box.y + 17, 19, colour, bold=True, align=1)
    canvas.panel(Box(box.x + 18, box.y + 32, (box.width - 36) * min(1, left / max(whole, 1e-3)), 4), colour)


def hints(canvas: Canvas, lines: list[str], corner_note: str = "") -> None:
    width = max(canvas.width_of(line, 15, bold=True) for line in lines)
    height = 23 * len(lines) + 12
    canvas.panel(Box(8, canvas.height - 8 - height, width + 22, height), palette.PANEL, 0.6)
    for row, line in enumerate(reversed(lines)):
        key, _, meaning = line.partition(": ")
        y = canvas.height - 26 - row * 23
        canvas.text(key, 20, y, 15, bold=True)
        canvas.text(meaning, 27 + canvas.width_of(key, 15, bold=True), y, 15, "#d5d2df")
    if corner_note:
        width = canvas.width_of(corner_note, 15) + 26
        canvas.panel(Box(canvas.width - 8 - width, canvas.height - 43, width, 35), palette.PANEL, 0.6)
        canvas.text(corner_note, canvas.width - 20, canvas.height - 26, 15, "#d5d2df", align=1)


def notice(canvas: Canvas, text: str, row: int, colour: str = palette.INK) -> None:
    needed = canvas.width_of(text[:600], 17)
    width = min(needed + 4, 900)
    lines = min(4, math.ceil(needed / 850))
    box = Box((canvas.width - width) / 2 - 18, 14 + row * 70, width + 36, 20 + 22 * lines)
    canvas.panel(box, palette.PANEL, 0.94)
    canvas.panel(box, colour, 0.5, outline=1.5)
    canvas.text(text, box.x + 18, box.y + 21, 17, colour, width=width, lines=lines)


class Banner:
    """A word or two about what has just happened."""

    def __init__(self) -> None:
        self._words, self._detail, self._colour, self._left = "", "", palette.INK, 0.0

    def show(self, words: str, detail: str = "", colour: str = palette.INK) -> None:
        self._words, self._detail, self._colour, self._left = words, detail, colour, _BANNER

    def react(self, events: list[Event], frame: Frame, table: Table) -> None:
        for event in events:
            colour = palette.SIDE_COLOURS.get(event.side or "", palette.INK)
            if event.kind == "goal":
                self.show("GOAL", "Match point" if max(frame.score) == table.rules.points - 1 else "", colour)
            elif event.kind == "foul":
                self.show("SHOT CLOCK", "The serve goes across", palette.ALARM)
            elif event.kind == "dead":
                self.show("NEW SERVE", "No foul")
            elif event.kind == "hole":
                self.show("SUNK")

    def draw(self, canvas: Canvas, elapsed: float) -> None:
        self._left -= elapsed
        if self._left > 0:
            opacity, x, y = min(1.0, self._left * 6), canvas.width / 2, canvas.height * 0.465
            width = min(
                640, max(canvas.width_of(self._words, 44, True), canvas.width_of(self._detail, 19)) + 4
            )
            canvas.panel(
                Box(x - width / 2 - 28, y - 38, width + 56, 104 if self._detail else 76),
                palette.PANEL,
                0.75 * opacity,
                20,
            )
            canvas.text(
                self._words, x, y, 44, self._colour, bold=True, align=0.5, opacity=opacity, width=width
            )
            canvas.text(self._detail, x, y + 40, 19, align=0.5, opacity=opacity, width=width)
