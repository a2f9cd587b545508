"""Words that wrap to the width that they are given, so that a panel can be made as tall as they need."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from shufflepuck.render import palette
from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.ui import layout, style

Hint = tuple[str, str]  # a key, and what it does

_BETWEEN_BLOCKS = 5
_CHIP_HEIGHT = 25
_CHIP_PADDING = 10
_CHIP_GAP = 5
_HINT_HEIGHT = 21
_HINT_SPACE = 6  # between a key and its meaning
_HINT_GAP = 16
_HINT_COLOUR = "#d5d2df"


class TextBlock(Protocol):
    def height(self, canvas: Canvas, width: float) -> float: ...

    def draw(self, canvas: Canvas, room: Rect) -> None:
        """From the top of the room."""


class Paragraph(NamedTuple):
    words: str
    size: float = style.NOTE
    colour: str = palette.INK
    bold: bool = False
    most_lines: int = 2

    def height(self, canvas: Canvas, width: float) -> float:
        lines = canvas.lines_of(self.words, self.size, width, self.most_lines, self.bold)
        return len(lines) * canvas.line_height(self.size)

    def draw(self, canvas: Canvas, room: Rect) -> None:
        y = room.y + canvas.line_height(self.size) / 2
        canvas.text(
            self.words,
            room.x,
            y,
            self.size,
            self.colour,
            bold=self.bold,
            width=room.width,
            lines=self.most_lines,
        )


class Chips(NamedTuple):
    """Short facts, each with its colour."""

    facts: Sequence[tuple[str, str]]

    def height(self, canvas: Canvas, width: float) -> float:
        return self._boxes(canvas, width)[-1].bottom

    def draw(self, canvas: Canvas, room: Rect) -> None:
        for (words, colour), place in zip(self.facts, self._boxes(canvas, room.width), strict=True):
            box = place.moved(room.x, room.y)
            canvas.panel(box, colour, opacity=0.14)
            canvas.text(words, *box.centre, style.CAPTION, colour, bold=True, align=style.CENTRED)

    def _boxes(self, canvas: Canvas, width: float) -> list[Rect]:
        widths = [
            canvas.width_of(words, style.CAPTION, bold=True) + 2 * _CHIP_PADDING for words, _ in self.facts
        ]
        return _wrapped(widths, width, _CHIP_HEIGHT, _CHIP_GAP, _CHIP_GAP)


class Hints(NamedTuple):
    hints: Sequence[Hint]
    colour: str = palette.INK  # of the keys
    opacity: float = 1.0

    def height(self, canvas: Canvas, width: float) -> float:
        return self._boxes(canvas, width)[-1].bottom

    def draw(self, canvas: Canvas, room: Rect) -> None:
        for (key, meaning), box in zip(self.hints, self._boxes(canvas, room.width), strict=True):
            x = room.x + box.x
            y = room.y + box.middle_y
            canvas.text(key, x, y, style.CAPTION, self.colour, bold=True, opacity=self.opacity)
            canvas.text(
                meaning,
                x + box.width,
                y,
                style.CAPTION,
                _HINT_COLOUR,
                align=style.RIGHT,
                opacity=self.opacity,
            )

    def widths(self, canvas: Canvas) -> list[float]:
        return [
            canvas.width_of(key, style.CAPTION, bold=True)
            + _HINT_SPACE
            + canvas.width_of(meaning, style.CAPTION)
            for key, meaning in self.hints
        ]

    def _boxes(self, canvas: Canvas, width: float) -> list[Rect]:
        return _wrapped(self.widths(canvas), width, _HINT_HEIGHT, _HINT_GAP, line_gap=0)


def height_of(canvas: Canvas, blocks: Sequence[TextBlock], width: float) -> float:
    return sum(block.height(canvas, width) + _BETWEEN_BLOCKS for block in blocks) - _BETWEEN_BLOCKS


def write(canvas: Canvas, blocks: Sequence[TextBlock], room: Rect) -> None:
    """One under another, from the top of the room."""
    for block in blocks:
        box, room = layout.cut_top(room, block.height(canvas, room.width), _BETWEEN_BLOCKS)
        block.draw(canvas, box)


def _wrapped(widths: Sequence[float], room: float, height: float, gap: float, line_gap: float) -> list[Rect]:
    """From the origin, like words on a page."""
    boxes = []
    x = y = 0.0
    for width in widths:
        if x > 0 and x + width > room:
            x = 0.0
            y += height + line_gap
        boxes.append(Rect(x, y, width, height))
        x += width + gap
    return boxes
