"""Choosing what to edit: a new table, work that was left unsaved, or any table of the menus."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from shufflepuck.app.screens.screen import Screen
from shufflepuck.app.thumbnails import Thumbnails
from shufflepuck.editor.document import Document
from shufflepuck.editor.drafts import DraftContent, left_drafts
from shufflepuck.render import palette
from shufflepuck.render.draw2d.canvas import Rect
from shufflepuck.table import Table, TableError
from shufflepuck.table.files.library import is_shipped, known_tables
from shufflepuck.table.files.load import Loader
from shufflepuck.ui import layout, style
from shufflepuck.ui.panels import back_button, cut_foot, main_button, page_button, sheet
from shufflepuck.ui.widgets import Action, Ui

_WIDTH = 860
_CARD_HEIGHT = 200
_SHOWN = 12
_LINE = 20
_PLAN_MARGIN = 8


class _Entry(NamedTuple):
    name: str  # of its widget
    note: str
    table: Callable[[], Table | None]  # None if it is broken
    open: Callable[[], Document]


class OpenTableScreen(Screen):
    def __init__(
        self, thumbnails: Thumbnails, on_open: Callable[[Callable[[], Document]], None], on_back: Action
    ) -> None:
        self._thumbnails = thumbnails
        self._on_open = on_open
        self._on_back = on_back
        self._first = 0
        own_first = sorted(known_tables().items(), key=lambda item: is_shipped(item[1]))
        self._entries = [
            *(_of_draft(number, *draft) for number, draft in enumerate(left_drafts().items(), 1)),
            *(_of_file(name, path) for name, path in own_first),
        ]

    def update(self, ui: Ui, elapsed: float) -> None:
        canvas = ui.canvas
        across = 3 if canvas.is_portrait else _SHOWN // 2
        height = (
            layout.height_of_rows(_SHOWN // across, _CARD_HEIGHT) + style.GAP + style.button_height(canvas)
        )
        foot, room = cut_foot(canvas, sheet(ui, "Open a table", _WIDTH, height))
        chosen: Callable[[], Document] | None = Document if main_button(ui, "New table", foot) else None
        cards = layout.grid(room, _SHOWN, across, _CARD_HEIGHT, style.gap_on(canvas))
        for entry, card in zip(self._entries[self._first :], cards, strict=False):
            if ui.tile(entry.name, card):
                chosen = entry.open
            self._draw_card(ui, entry, card)
        self._first = page_button(ui, "More", foot, self._first, _SHOWN, len(self._entries))
        if back_button(ui, foot):
            self._on_back()
        elif chosen:
            self._on_open(chosen)

    def _draw_card(self, ui: Ui, entry: _Entry, card: Rect) -> None:
        words, plan = layout.cut_bottom(card.inset(_PLAN_MARGIN / 2), 2 * _LINE, gap=0)
        name, note = layout.rows(words, 2, _LINE, gap=0)
        table = entry.table()
        if table:
            self._thumbnails.show(table, plan.inset(_PLAN_MARGIN / 2))
        ui.caption(table.name if table else "Broken", name, palette.INK if table else palette.ALARM)
        colour = palette.GOLD if entry.name.startswith("draft") else palette.MUTED
        ui.canvas.text(entry.note, *note.centre, style.CAPTION, colour, align=style.CENTRED, width=note.width)


def _of_draft(number: int, path: Path, draft: DraftContent) -> _Entry:
    loader = Loader(draft.path or path, {}, must_be_playable=False)
    table = _once(lambda: loader.load_text(draft.text))
    return _Entry(f"draft {number}", "Not saved", table, lambda: Document(draft.path, path))


def _of_file(name: str, path: Path) -> _Entry:
    table = _once(Loader(path, {}, must_be_playable=False).load)
    return _Entry(f"table {name}", "" if is_shipped(path) else name, table, lambda: Document.resumed(path))


def _once(load: Callable[[], Table]) -> Callable[[], Table | None]:
    """Only the tables that are shown are loaded."""

    @functools.cache
    def loaded() -> Table | None:
        try:
            return load()
        except TableError:
            return None

    return loaded
