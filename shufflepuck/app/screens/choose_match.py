"""Choosing an opponent and a table."""

from collections.abc import Callable

from shufflepuck.app.challenge_list import medals
from shufflepuck.app.screens.screen import Screen
from shufflepuck.app.thumbnails import Thumbnails
from shufflepuck.bots.loading import display_name
from shufflepuck.bots.roster import ROSTER
from shufflepuck.render import palette
from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.setup import SPARRING, MatchSetup
from shufflepuck.storage.profile import Profile
from shufflepuck.table import Table, TableError, load_table
from shufflepuck.table.files.library import DEFAULT_TABLE, known_tables
from shufflepuck.ui import layout, style
from shufflepuck.ui.panels import back_button, cut_foot, main_button, page_button, sheet
from shufflepuck.ui.text import Paragraph
from shufflepuck.ui.widgets import Action, Ui

_WIDTH = 944
_OPPONENT_HEIGHT = 100
_TABLE_HEIGHT = 190
_TABLES_SHOWN = 8
_WORDS_LINES = 2

_PORTRAIT_INSET = 4
_PORTRAIT_SHARE = 0.42  # of a card's width
_PORTRAIT_ASPECT = 0.87  # width over height
_NAME_Y = 0.22  # of a card's height
_PIPS_Y = 0.48
_MEDALS_Y = 0.76
_PIP_GAP = 2
_PIP_HEIGHT = 6

_PLAN_MARGIN = 8
_FAULT_MARK_SIZE = 60
_TABLE_NAME_HEIGHT = 30

_SPARRING_WORDS = "A partner who plays at your level, which rises with each goal that you score."


class ChooseMatchScreen(Screen):
    def __init__(
        self,
        mode: Mode,
        profile: Profile,
        thumbnails: Thumbnails,
        on_start: Callable[[MatchSetup], None],
        on_back: Action,
    ) -> None:
        self._mode = mode
        self._profile = profile
        self._thumbnails = thumbnails
        self._on_start = on_start
        self._on_back = on_back
        self._names = list(known_tables())
        self._tables: dict[str, Table | TableError] = {}
        self._opponent = SPARRING if mode.traits.has_drills else profile.settings.opponent
        self._table = profile.last_table
        page = self._names.index(self._table) // _TABLES_SHOWN
        self._first = page * _TABLES_SHOWN

    def update(self, ui: Ui, elapsed: float) -> None:
        foot, opponents, tables = self._places(ui)
        is_starting = main_button(ui, "Start", foot)
        if opponents:
            self._opponent_cards(ui, opponents)
        self._table_cards(ui, tables)
        self._first = page_button(ui, "More tables", foot, self._first, _TABLES_SHOWN, len(self._names))
        self._profile.settings.table = self._table
        if self._mode.traits.is_career:  # a partner for practice is not remembered
            self._profile.settings.opponent = self._opponent
        if back_button(ui, foot):
            self._on_back()
        elif is_starting:
            self._on_start(MatchSetup(self._mode, self._table, self._opponent))

    def _places(self, ui: Ui) -> tuple[Rect, Rect | None, Rect]:
        """Draws the sheet. Returns the places of the foot, of any opponents and of the tables."""
        canvas = ui.canvas
        traits = self._mode.traits
        words = style.GAP + _words_height(canvas)
        tables = words + layout.height_of_rows(2 if canvas.is_portrait else 1, _TABLE_HEIGHT)
        opponents = words + layout.height_of_rows(4 if canvas.is_portrait else 2, _OPPONENT_HEIGHT)
        cards = tables + opponents + style.GAP if traits.has_opponent else tables
        height = cards + style.GAP + style.button_height(canvas)
        foot, room = cut_foot(canvas, sheet(ui, traits.title, _WIDTH, height))
        if not traits.has_opponent:
            return foot, None, room
        return foot, *layout.cut_top(room, opponents * room.height / cards, style.gap_on(canvas))

    def _table_cards(self, ui: Ui, room: Rect) -> None:
        canvas = ui.canvas
        words, room = layout.cut_bottom(room, _words_height(canvas), style.gap_on(canvas))
        across = _TABLES_SHOWN // 2 if canvas.is_portrait else _TABLES_SHOWN
        cards = layout.grid(room, _TABLES_SHOWN, across, _TABLE_HEIGHT, style.gap_on(canvas))
        for name, card in zip(self._names[self._first :], cards, strict=False):
            if ui.tile(f"table {name}", card, is_selected=name == self._table):
                self._table = name
            self._table_card(ui, card, name)
        table = self._load(ui.focused("table ") or self._table)
        if isinstance(table, TableError):
            _describe(canvas, words, str(table), palette.ALARM)
        else:
            description = table.description or f"First to {table.rules.points}."
            _describe(canvas, words, f"{table.name}: {description}")

    def _load(self, name: str) -> Table | TableError:
        if name not in self._tables:
            try:
                self._tables[name] = load_table(name)
            except TableError as error:
                self._tables[name] = error
        return self._tables[name]

    def _opponent_cards(self, ui: Ui, room: Rect) -> None:
        canvas = ui.canvas
        names = [*ROSTER, SPARRING]
        words, room = layout.cut_bottom(room, _words_height(canvas), style.gap_on(canvas))
        cards = layout.grid(
            room, len(names), 3 if canvas.is_portrait else 5, _OPPONENT_HEIGHT, style.gap_on(canvas)
        )
        selected = self._opponent
        for name, card in zip(names, cards, strict=True):
            if ui.tile(f"opponent {name}", card, name == selected, palette.FAR):
                self._opponent = name
            self._opponent_card(ui, name, card)
        described = ui.focused("opponent ") or self._opponent
        description = ROSTER[described].description if described in ROSTER else _SPARRING_WORDS
        _describe(canvas, words, f"{display_name(described)}: {description}")

    def _opponent_card(self, ui: Ui, name: str, card: Rect) -> None:
        canvas = ui.canvas
        room = card.inset(_PORTRAIT_INSET)
        width = min(_PORTRAIT_SHARE * card.width, _PORTRAIT_ASPECT * room.height)
        portrait, details = layout.cut_left(room, width, style.gap_on(canvas))
        self._thumbnails.show(name, portrait)
        size = style.size_to_fit(canvas, display_name(name), style.BODY, details.width, bold=True)
        canvas.text(display_name(name), details.x, card.y + _NAME_Y * card.height, size, bold=True)
        y = card.y + _PIPS_Y * card.height
        if name in ROSTER:
            row = Rect(details.x, y - _PIP_HEIGHT / 2, details.width - _PORTRAIT_INSET, _PIP_HEIGHT)
            for rank, pip in enumerate(layout.columns(row, len(ROSTER), _PIP_GAP)):
                canvas.panel(pip, palette.FAR if rank <= list(ROSTER).index(name) else palette.PANEL)
            medals(canvas, details.x, card.y + _MEDALS_Y * card.height, name, self._profile.progress)
        else:
            level = f"Level {self._profile.progress.sparring_level:.0f}"
            canvas.text(level, details.x, y + style.GAP, style.CAPTION, palette.GOLD, bold=True)

    def _table_card(self, ui: Ui, card: Rect, name: str) -> None:
        table = self._load(name)
        caption, plan = layout.cut_bottom(card, _TABLE_NAME_HEIGHT, gap=-_PLAN_MARGIN)
        label = name
        if isinstance(table, Table):
            self._thumbnails.show(table, plan.inset(_PLAN_MARGIN))
            has_inherited_its_name = table.name == Table().name and name != DEFAULT_TABLE
            if not has_inherited_its_name:
                label = table.name
        else:
            ui.canvas.text("!", *plan.centre, _FAULT_MARK_SIZE, palette.ALARM, bold=True, align=style.CENTRED)
        ui.caption(label, caption.inset(-_PORTRAIT_INSET), size=style.LABEL)


def _words_height(canvas: Canvas) -> float:
    return _WORDS_LINES * canvas.line_height(style.CAPTION)


def _describe(canvas: Canvas, room: Rect, words: str, colour: str = palette.MUTED) -> None:
    size = style.size_to_fit(canvas, words, style.BODY, room.width)
    Paragraph(words, size, colour, most_lines=_WORDS_LINES).draw(canvas, room)
