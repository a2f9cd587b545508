"""What the editor has to say of the table: what is wrong with it, or else how fair it is."""

import functools
import re

from shufflepuck.balance import Balance, verdict
from shufflepuck.editor.analysis import Analyser
from shufflepuck.render import palette
from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.ui import layout, style
from shufflepuck.ui.text import Paragraph

_PADDING = 10
_BAR_ROW = 20
_BAR_HEIGHT = 8
_BAR_LABEL = 70
_BAR_READING = 46
_FULL_BAR = 1.25  # of the larger share
_FAIR = "#6fe3a0"
_SENTENCE_END = re.compile(r"(?<=[.:]) ")

_verdict = functools.lru_cache(maxsize=1)(verdict)


def draw_verdict(canvas: Canvas, card: Rect, analyser: Analyser) -> str:
    """Returns all its words, of which the card may show only the first."""
    if analyser.faults:
        count = len(analyser.faults)
        title = "Not playable yet" if count == 1 else f"{count} things to mend"
        return draw_message(canvas, card, title, analyser.faults[0].words, palette.ALARM)
    if analyser.balance is None:
        return draw_message(canvas, card, "Is it fair?", "Shooting from each end.", palette.MUTED)
    said = _verdict(analyser.balance)
    room = _draw_title(canvas, card, said.headline, _FAIR if analyser.balance.fair else palette.GOLD)
    bars, room = layout.cut_top(room, 2 * _BAR_ROW, gap=2)
    _draw_bars(canvas, bars, analyser.balance)
    _write(canvas, room, f"{said.goals} {said.dead_pucks}")
    return f"{said.ends} {said.goals} {said.dead_pucks}"


def draw_message(canvas: Canvas, card: Rect, title: str, words: str, colour: str) -> str:
    _write(canvas, _draw_title(canvas, card, title, colour), words)
    return words


def _draw_title(canvas: Canvas, card: Rect, title: str, colour: str) -> Rect:
    canvas.panel(card, colour, opacity=0.1)
    room = card.inset(_PADDING)
    size = style.size_to_fit(canvas, title, style.LABEL, room.width, bold=True)
    paragraph = Paragraph(title, size, colour, bold=True)
    line, rest = layout.cut_top(room, paragraph.height(canvas, room.width), gap=2)
    paragraph.draw(canvas, line)
    return rest


def _draw_bars(canvas: Canvas, room: Rect, balance: Balance) -> None:
    most = _FULL_BAR * max(balance.near.scores, balance.far.scores) or 1.0
    ends = ("From far", balance.far, palette.FAR), ("From near", balance.near, palette.NEAR)
    for (label, end, colour), row in zip(ends, layout.rows(room, 2, _BAR_ROW, gap=0), strict=True):
        bar = Rect(row.x + _BAR_LABEL + style.GAP, row.middle_y - _BAR_HEIGHT / 2, 0, _BAR_HEIGHT)
        width = row.right - _BAR_READING - style.GAP - bar.x
        canvas.text(label, row.x, row.middle_y, style.CAPTION, palette.MUTED)
        canvas.panel(bar._replace(width=width), palette.PANEL)
        canvas.panel(bar._replace(width=width * end.scores / most), colour)
        canvas.text(f"{end.scores:.1%}", row.right, row.middle_y, style.CAPTION, bold=True, align=style.RIGHT)


def _write(canvas: Canvas, room: Rect, words: str) -> None:
    """As many whole sentences as there is room for, or else the start of the first."""
    sentences = _SENTENCE_END.split(words)
    most_lines = int((room.height + _PADDING / 2) / canvas.line_height(style.CAPTION))

    def fits(words: str) -> bool:
        return len(canvas.lines_of(words, style.CAPTION, room.width, most_lines + 1)) <= most_lines

    while len(sentences) > 1 and not fits(" ".join(sentences)):
        sentences.pop()
    if most_lines > 0:
        shown = re.sub(":$", ".", " ".join(sentences))
        Paragraph(shown, style.CAPTION, most_lines=most_lines).draw(canvas, room)
