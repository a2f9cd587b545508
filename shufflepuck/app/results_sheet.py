"""The sheet that tells how a match went."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from shufflepuck.app.challenge_list import CHALLENGES_WIDTH
from shufflepuck.hud import scoreboard
from shufflepuck.render import palette
from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.runner.modes import YOU
from shufflepuck.ui import layout, style, text
from shufflepuck.ui.panels import cut_foot, inner_width, sheet
from shufflepuck.ui.text import Paragraph, TextBlock
from shufflepuck.ui.widgets import Ui

_FIGURES_WIDTH = 330
_MENU_WIDTH = 200
_TIGHT_MENU_WIDTH = 160
_COLUMN_GAP = 20
_FIGURES_LINE = 30
_TIGHT_FIGURES_LINE = 24
_LABEL_SHARE = 0.37  # of the figures' width
_MOST_NEWS_LINES = 4
_LESSER_HEIGHT = 36
_LESSER_ROW_WIDTH = 540
_MOST_LESSER = 3


class MatchResult(NamedTuple):
    """In each pair, the near player's comes first."""

    names: tuple[str, str]
    has_won: bool
    score: Sequence[int]
    fastest_shot: Sequence[float]  # m/s
    fouls: Sequence[int]
    longest_rally: int
    seconds: float

    @property
    def headline(self) -> str:
        near, far = self.names
        winner = near if self.has_won else far
        return "You win!" if winner == YOU.name else f"{winner} wins"


class _Figures(NamedTuple):
    """Each player's, side by side."""

    names: tuple[str, str]
    rows: Mapping[str, Sequence[str]]

    def height(self, canvas: Canvas, width: float) -> float:
        return (1 + len(self.rows)) * (_TIGHT_FIGURES_LINE if style.is_tight(canvas) else _FIGURES_LINE)

    def draw(self, canvas: Canvas, room: Rect) -> None:
        room = room._replace(height=self.height(canvas, room.width))
        top, *lines = layout.rows(room, 1 + len(self.rows), room.height, gap=0)
        _cells(canvas, top, self.names, scoreboard.SIDE_COLOURS)
        for (label, values), line in zip(self.rows.items(), lines, strict=True):
            canvas.text(label, line.x, line.middle_y, style.LABEL, palette.MUTED)
            _cells(canvas, line, values, (palette.INK, palette.INK))


def draw_results(
    ui: Ui,
    result: MatchResult,
    title: str,
    last_word: str,
    buttons: int,
    challenges: Sequence[TextBlock] = (),
) -> tuple[list[Rect], Rect]:
    """Draws all but the buttons. Returns the places of the main ones, and a row for the lesser ones."""
    canvas = ui.canvas
    colour = palette.NEAR if result.has_won else palette.FAR
    figures = _figures_of(result)
    news = _news(result, last_word)
    if canvas.is_portrait:
        blocks = [figures, *challenges, *news]
        height = text.height_of(canvas, blocks, inner_width(canvas, _FIGURES_WIDTH + _MENU_WIDTH))
        height += 2 * style.GAP + _LESSER_HEIGHT + style.button_height(canvas)
        foot, room = cut_foot(
            canvas, sheet(ui, title, _FIGURES_WIDTH + _MENU_WIDTH, height, colour, low=True)
        )
        row, room = layout.cut_bottom(room, _LESSER_HEIGHT)
        text.write(canvas, blocks, room)
        return layout.columns(foot, buttons), row

    wanted = [_FIGURES_WIDTH, *(CHALLENGES_WIDTH for _ in challenges), _MENU_WIDTH]
    width = inner_width(canvas, sum(wanted) + _COLUMN_GAP * (len(wanted) - 1))
    menu_height = layout.height_of_rows(buttons, style.button_height(canvas), style.gap_on(canvas))
    top_height = max(
        menu_height, *(block.height(canvas, CHALLENGES_WIDTH) for block in [figures, *challenges])
    )
    height = top_height + text.height_of(canvas, news, width) + _LESSER_HEIGHT + 2 * style.GAP
    row, room = layout.cut_bottom(sheet(ui, title, width, height, colour, low=True), _LESSER_HEIGHT)
    top, bottom = layout.cut_top(room, top_height)
    menu, top = layout.cut_right(
        top, _TIGHT_MENU_WIDTH if style.is_tight(canvas) else _MENU_WIDTH, _COLUMN_GAP
    )
    for block in challenges:
        column, top = layout.cut_right(top, CHALLENGES_WIDTH, _COLUMN_GAP)
        block.draw(canvas, column)
    figures.draw(canvas, top)
    text.write(canvas, news, bottom)
    return layout.rows(menu, buttons, style.button_height(canvas), style.gap_on(canvas)), row


def lesser_places(row: Rect) -> Iterator[Rect]:
    return iter(layout.columns(row._replace(width=min(row.width, _LESSER_ROW_WIDTH)), _MOST_LESSER))


def _figures_of(result: MatchResult) -> _Figures:
    rows = {
        "Score": [str(points) for points in result.score],
        "Fastest shot": [f"{speed:.1f} m/s" for speed in result.fastest_shot],
        "Fouls": [str(fouls) for fouls in result.fouls],
    }
    return _Figures(result.names, rows)


def _news(result: MatchResult, last_word: str) -> list[TextBlock]:
    summary = f"Longest rally: {result.longest_rally}  ·  Match time: {scoreboard.minutes(result.seconds)}"
    news: list[TextBlock] = [Paragraph(summary, style.NOTE, palette.MUTED)]
    if last_word:
        news.append(Paragraph(last_word, style.NOTE, palette.GOLD, most_lines=_MOST_NEWS_LINES))
    return news


def _cells(canvas: Canvas, line: Rect, texts: Sequence[str], colours: Sequence[str]) -> None:
    _, room = layout.cut_left(line, _LABEL_SHARE * line.width, gap=0)
    for words, colour, cell in zip(texts, colours, layout.columns(room, len(texts)), strict=True):
        size = style.size_to_fit(canvas, words, style.BODY, cell.width, bold=True)
        x = cell.right
        canvas.text(words, x, cell.middle_y, size, colour, bold=True, align=style.RIGHT, width=cell.width)
