"""Pieces that several screens use."""

from shufflepuck.app import style
from shufflepuck.app.game import Game
from shufflepuck.app.inputs import Inputs
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box, Canvas

_SHEET_PADDING = 28
_TIGHT_SHEET_PADDING = 14
_HEADING_LINE = 1.4  # in sizes of its type

_BACK_WIDTH = 140
_MAIN_WIDTH = 260
_MIDDLE_WIDTH = 180

_ROW_PADDING = 12
_ROW_TITLE_Y = 0.31  # of the height of a row that has two lines
_ROW_NOTE_Y = 0.71
TWO_LINE_ROW = 45  # its height
_LEAST_TWO_LINE_ROW = 40


def padding_on(canvas: Canvas) -> float:
    """Inside a sheet."""
    return _TIGHT_SHEET_PADDING if style.is_tight(canvas) else _SHEET_PADDING


def inner_width(canvas: Canvas, width: float) -> float:
    """Of the room that a sheet gives, when it is asked for that width."""
    return min(width, style.view_of(canvas).width - 2 * padding_on(canvas))


def sheet(
    game: Game, title: str, width: float, height: float, colour: str = palette.INK, low: bool = False
) -> Box:
    """A panel with a heading, centred or low enough to show the figure.

    Returns the room under the heading, which has the size that was asked for unless the window is too small.
    """
    canvas = game.canvas
    padding = padding_on(canvas)
    place = style.at_foot if low else style.centred
    heading_height = _heading_height(canvas) + style.gap_on(canvas)
    box = place(style.view_of(canvas), width + 2 * padding, heading_height + height + 2 * padding)
    canvas.panel(box, palette.PANEL, opacity=0.95, radius=style.SHEET_RADIUS)
    game.speech.taken.append(box)
    return heading(canvas, title, box.inset(padding), colour)


def heading(canvas: Canvas, title: str, room: Box, colour: str = palette.INK, align: float = 0.0) -> Box:
    """At the top of the room. Returns the rest."""
    line, rest = style.cut_top(room, _heading_height(canvas), style.gap_on(canvas))
    size = style.size_to_fit(canvas, title, style.heading_size(canvas), line.width, bold=True)
    x = line.x + align * line.width
    canvas.text(title, x, style.middle_y(line), size, colour, bold=True, align=align, width=line.width)
    return rest


def _heading_height(canvas: Canvas) -> float:
    return _HEADING_LINE * style.heading_size(canvas)


def cut_foot(canvas: Canvas, room: Box) -> tuple[Box, Box]:
    """A row for buttons, and the rest."""
    return style.cut_bottom(room, style.button_height(canvas))


def back_button(game: Game, inputs: Inputs, foot: Box) -> bool:
    back, _, _ = _foot_places(foot)
    return game.widgets.button("Back", back) or inputs.took("back")


def middle_button(game: Game, label: str, foot: Box) -> bool:
    _, middle, _ = _foot_places(foot)
    return game.widgets.button(label, middle)


def main_button(game: Game, label: str, foot: Box) -> bool:
    _, _, main = _foot_places(foot)
    return game.widgets.button(label, main, is_main=True)


def page_button(game: Game, label: str, foot: Box, first: int, shown: int, count: int) -> int:
    """Turns the pages of a list that has several. Returns the index of the first item to show."""
    if count > shown and middle_button(game, label, foot):
        return first + shown if first + shown < count else 0
    return first


def _foot_places(foot: Box) -> tuple[Box, Box, Box]:
    squeeze = min(1.0, (foot.width - 2 * style.GAP) / (_BACK_WIDTH + _MIDDLE_WIDTH + _MAIN_WIDTH))
    back, rest = style.cut_left(foot, squeeze * _BACK_WIDTH)
    middle, rest = style.cut_left(rest, squeeze * _MIDDLE_WIDTH)
    main, _ = style.cut_right(rest, squeeze * _MAIN_WIDTH)
    return back, middle, main


def row_label(
    canvas: Canvas, box: Box, title: str, note: str, colour: str = palette.INK, may_cut_note: bool = False
) -> None:
    """On a tile: a title and, if there is room, a note under it."""
    x = box.x + _ROW_PADDING
    width = box.width - _ROW_PADDING - _ROW_PADDING / 2
    has_note = box.height >= _LEAST_TWO_LINE_ROW and (
        may_cut_note or canvas.width_of(note, style.CAPTION) <= width
    )
    y = box.y + _ROW_TITLE_Y * box.height if has_note else style.middle_y(box)
    size = style.size_to_fit(canvas, title, style.LABEL, width, bold=True)
    canvas.text(title, x, y, size, colour, bold=True, width=width)
    if has_note:
        canvas.text(note, x, box.y + _ROW_NOTE_Y * box.height, style.CAPTION, palette.MUTED, width=width)
