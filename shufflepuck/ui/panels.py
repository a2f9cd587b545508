"""The panels that screens stand on, with their headings, their rows and the buttons at their feet."""

import math
from collections.abc import Sequence

from shufflepuck.render import palette
from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.ui import layout, style, text
from shufflepuck.ui.text import TextBlock
from shufflepuck.ui.widgets import Ui

_SHEET_PADDING = 28
_TIGHT_SHEET_PADDING = 14
_HEADING_LINE = 1.4  # in sizes of its type

_CARD_WIDTH = 1080
_CARD_PADDING = 20
_TIGHT_CARD_PADDING = 12
_CARD_MENU_WIDTH = 280
_TIGHT_CARD_MENU_WIDTH = 230
_CARD_MAIN_HEIGHT = 64  # of its first button, at the most
_CARD_COLUMN_GAP = 16
_COVER_STEP = 0.04  # of the window's height. The picture is made anew only when a card grows past one.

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
    return min(width, layout.view_of(canvas).width - 2 * padding_on(canvas))


def sheet(
    ui: Ui, title: str, width: float, height: float, colour: str = palette.INK, low: bool = False
) -> Rect:
    """A panel with a heading, centred or low enough to show the figure.

    Returns the room under the heading, which has the size that was asked for unless the window is too small.
    """
    canvas = ui.canvas
    padding = padding_on(canvas)
    place = layout.at_foot if low else layout.centred
    heading_height = _heading_height(canvas) + style.gap_on(canvas)
    box = place(layout.view_of(canvas), width + 2 * padding, heading_height + height + 2 * padding)
    canvas.panel(box, palette.PANEL, opacity=0.95, radius=style.SHEET_RADIUS)
    ui.panels.append(box)
    return heading(canvas, title, box.inset(padding), colour)


def heading(canvas: Canvas, title: str, room: Rect, colour: str = palette.INK, align: float = 0.0) -> Rect:
    """At the top of the room. Returns the rest."""
    line, rest = layout.cut_top(room, _heading_height(canvas), style.gap_on(canvas))
    size = style.size_to_fit(canvas, title, style.heading_size(canvas), line.width, bold=True)
    x = line.x + align * line.width
    canvas.text(title, x, line.middle_y, size, colour, bold=True, align=align, width=line.width)
    return rest


def _heading_height(canvas: Canvas) -> float:
    return _HEADING_LINE * style.heading_size(canvas)


def cut_foot(canvas: Canvas, room: Rect) -> tuple[Rect, Rect]:
    """A row for buttons, and the rest."""
    return layout.cut_bottom(room, style.button_height(canvas))


def back_button(ui: Ui, foot: Rect) -> bool:
    back, _, _ = _foot_places(foot)
    return ui.button("Back", back) or ui.inputs.consume("back")


def middle_button(ui: Ui, label: str, foot: Rect) -> bool:
    _, middle, _ = _foot_places(foot)
    return ui.button(label, middle)


def main_button(ui: Ui, label: str, foot: Rect) -> bool:
    _, _, main = _foot_places(foot)
    return ui.button(label, main, is_main=True)


def page_button(ui: Ui, label: str, foot: Rect, first: int, shown: int, count: int) -> int:
    """Turns the pages of a list that has several. Returns the index of the first item to show."""
    if count > shown and middle_button(ui, label, foot):
        return first + shown if first + shown < count else 0
    return first


def _foot_places(foot: Rect) -> tuple[Rect, Rect, Rect]:
    squeeze = min(1.0, (foot.width - 2 * style.GAP) / (_BACK_WIDTH + _MIDDLE_WIDTH + _MAIN_WIDTH))
    back, rest = layout.cut_left(foot, squeeze * _BACK_WIDTH)
    middle, rest = layout.cut_left(rest, squeeze * _MIDDLE_WIDTH)
    main, _ = layout.cut_right(rest, squeeze * _MAIN_WIDTH)
    return back, middle, main


def row_label(
    canvas: Canvas, box: Rect, title: str, note: str, colour: str = palette.INK, may_cut_note: bool = False
) -> None:
    """On a tile: a title and, if there is room, a note under it."""
    x = box.x + _ROW_PADDING
    width = box.width - _ROW_PADDING - _ROW_PADDING / 2
    has_note = box.height >= _LEAST_TWO_LINE_ROW and (
        may_cut_note or canvas.width_of(note, style.CAPTION) <= width
    )
    y = box.y + _ROW_TITLE_Y * box.height if has_note else box.middle_y
    size = style.size_to_fit(canvas, title, style.LABEL, width, bold=True)
    canvas.text(title, x, y, size, colour, bold=True, width=width)
    if has_note:
        canvas.text(note, x, box.y + _ROW_NOTE_Y * box.height, style.CAPTION, palette.MUTED, width=width)


def card_width(canvas: Canvas) -> float:
    """Of the room inside a foot card."""
    return min(_CARD_WIDTH, layout.view_of(canvas).width) - 2 * _card_padding(canvas)


def foot_card(ui: Ui, height: float) -> Rect:
    """A card at the foot of the window. Returns the room inside, which has that height."""
    canvas = ui.canvas
    box = layout.at_foot(layout.view_of(canvas), _CARD_WIDTH, height + 2 * _card_padding(canvas))
    canvas.panel(box, palette.PANEL, opacity=0.95, radius=style.SHEET_RADIUS)
    ui.panels.append(box)
    return box.inset(_card_padding(canvas))


def cover_of(canvas: Canvas, room: Rect) -> float:
    """The share of the window's height that the card round that room takes."""
    share = 1 - (room.y - _card_padding(canvas)) / canvas.height
    return math.ceil(share / _COVER_STEP) * _COVER_STEP


def _card_padding(canvas: Canvas) -> float:
    return _TIGHT_CARD_PADDING if style.is_tight(canvas) else _CARD_PADDING


def card_with_menu(
    ui: Ui, blocks: Sequence[TextBlock], buttons: int, row_height: float = 0
) -> tuple[Rect, list[Rect], Rect]:
    """A foot card with words on it. Returns the room inside, its buttons' places, and any row under both."""
    canvas = ui.canvas
    width = card_width(canvas)
    menu_height = layout.height_of_rows(2, style.button_height(canvas))
    if canvas.is_portrait:
        height = text.height_of(canvas, blocks, width) + style.GAP + menu_height
    else:
        width -= _CARD_COLUMN_GAP + (_TIGHT_CARD_MENU_WIDTH if style.is_tight(canvas) else _CARD_MENU_WIDTH)
        height = max(menu_height, text.height_of(canvas, blocks, width))
    card = foot_card(ui, height + (style.GAP + row_height if row_height else 0))
    room, row = layout.cut_top(card, height)
    if canvas.is_portrait:
        menu, words = layout.cut_bottom(room, menu_height)
    else:
        words, menu = layout.cut_left(room, width, _CARD_COLUMN_GAP)
    text.write(canvas, blocks, words)
    others, main = layout.cut_bottom(menu, style.button_height(canvas))
    main = layout.at_foot(main, main.width, _CARD_MAIN_HEIGHT)
    return card, [main, *layout.columns(others, buttons - 1, style.gap_on(canvas))], row
