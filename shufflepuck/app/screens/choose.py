"""Choosing an opponent and a table."""

from collections.abc import Container

from shufflepuck.app import style
from shufflepuck.app.display import Showing
from shufflepuck.app.fixture import SPARRING, Fixture
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.modes import Mode
from shufflepuck.app.prose import Text
from shufflepuck.app.screens.over_bout import Start
from shufflepuck.app.screens.parts import back_button, cut_foot, main_button, page_button, sheet
from shufflepuck.app.screens.standing import medals
from shufflepuck.bots.loading import display_name
from shufflepuck.bots.roster import ROSTER
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box, Canvas
from shufflepuck.table import Table, TableError, load_table
from shufflepuck.table.files.library import DEFAULT_TABLE, known_tables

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


class Choose(Screen):
    def __init__(self, game: Game, mode: Mode, start: Start) -> None:
        self._mode = mode
        self._start = start
        self._names = list(known_tables())
        self._tables: dict[str, Table | TableError] = {}
        self._opponent = SPARRING if mode.traits.has_drills else game.settings.opponent
        game.settings.table = game.last_table
        page = self._names.index(game.settings.table) // _TABLES_SHOWN
        self._first = page * _TABLES_SHOWN

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        foot, opponents, tables = self._places(game)
        is_starting = main_button(game, "Start", foot)
        if opponents:
            self._opponent = _opponent_cards(game, opponents, self._opponent)
        if self._mode.traits.is_career:  # a partner for practice is not remembered
            game.settings.opponent = self._opponent
        self._table_cards(game, tables)
        self._first = page_button(game, "More tables", foot, self._first, _TABLES_SHOWN, len(self._names))
        if back_button(game, inputs, foot):
            game.go_home()
        elif is_starting:
            self._start(game, Fixture(self._mode, game.settings.table, self._opponent), None)
        return game.backdrop(elapsed)

    def _places(self, game: Game) -> tuple[Box, Box | None, Box]:
        """Draws the sheet. Returns the places of the foot, of any opponents and of the tables."""
        canvas = game.canvas
        traits = self._mode.traits
        words = style.GAP + _words_height(canvas)
        tables = words + style.height_of_rows(2 if canvas.is_portrait else 1, _TABLE_HEIGHT)
        opponents = words + style.height_of_rows(4 if canvas.is_portrait else 2, _OPPONENT_HEIGHT)
        cards = tables + opponents + style.GAP if traits.has_opponent else tables
        height = cards + style.GAP + style.button_height(canvas)
        foot, room = cut_foot(canvas, sheet(game, traits.title, _WIDTH, height))
        if not traits.has_opponent:
            return foot, None, room
        return foot, *style.cut_top(room, opponents * room.height / cards, style.gap_on(canvas))

    def _table_cards(self, game: Game, room: Box) -> None:
        canvas = game.canvas
        words, room = style.cut_bottom(room, _words_height(canvas), style.gap_on(canvas))
        across = _TABLES_SHOWN // 2 if canvas.is_portrait else _TABLES_SHOWN
        cards = style.grid(room, _TABLES_SHOWN, across, _TABLE_HEIGHT, style.gap_on(canvas))
        for name, card in zip(self._names[self._first :], cards, strict=False):
            if game.widgets.tile(f"table {name}", card, is_selected=name == game.settings.table):
                game.settings.table = name
            _table_card(game, card, name, self._load(name))
        table = self._load(_in_focus(game, "table ", self._names) or game.settings.table)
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


def _opponent_cards(game: Game, room: Box, chosen: str) -> str:
    """Returns the one who is now chosen."""
    canvas = game.canvas
    names = [*ROSTER, SPARRING]
    words, room = style.cut_bottom(room, _words_height(canvas), style.gap_on(canvas))
    cards = style.grid(
        room, len(names), 3 if canvas.is_portrait else 5, _OPPONENT_HEIGHT, style.gap_on(canvas)
    )
    selected = chosen
    for name, card in zip(names, cards, strict=True):
        if game.widgets.tile(f"opponent {name}", card, name == selected, palette.FAR):
            chosen = name
        _opponent_card(game, name, card)
    described = _in_focus(game, "opponent ", names) or chosen
    description = ROSTER[described].description if described in ROSTER else _SPARRING_WORDS
    _describe(canvas, words, f"{display_name(described)}: {description}")
    return chosen


def _opponent_card(game: Game, name: str, card: Box) -> None:
    canvas = game.canvas
    room = card.inset(_PORTRAIT_INSET)
    width = min(_PORTRAIT_SHARE * card.width, _PORTRAIT_ASPECT * room.height)
    portrait, details = style.cut_left(room, width, style.gap_on(canvas))
    game.gallery.show(name, portrait)
    size = style.size_to_fit(canvas, display_name(name), style.BODY, details.width, bold=True)
    canvas.text(display_name(name), details.x, card.y + _NAME_Y * card.height, size, bold=True)
    y = card.y + _PIPS_Y * card.height
    if name in ROSTER:
        row = Box(details.x, y - _PIP_HEIGHT / 2, details.width - _PORTRAIT_INSET, _PIP_HEIGHT)
        for rank, pip in enumerate(style.columns(row, len(ROSTER), _PIP_GAP)):
            canvas.panel(pip, palette.FAR if rank <= list(ROSTER).index(name) else palette.PANEL)
        medals(canvas, details.x, card.y + _MEDALS_Y * card.height, name, game.progress)
    else:
        level = f"Level {game.progress.sparring_level:.0f}"
        canvas.text(level, details.x, y + style.GAP, style.CAPTION, palette.GOLD, bold=True)


def _table_card(game: Game, card: Box, name: str, table: Table | TableError) -> None:
    caption, plan = style.cut_bottom(card, _TABLE_NAME_HEIGHT, gap=-_PLAN_MARGIN)
    label = name
    if isinstance(table, Table):
        game.gallery.show(table, plan.inset(_PLAN_MARGIN))
        has_inherited_its_name = table.name == Table().name and name != DEFAULT_TABLE
        if not has_inherited_its_name:
            label = table.name
    else:
        game.canvas.text("!", *plan.centre, _FAULT_MARK_SIZE, palette.ALARM, bold=True, align=style.CENTRED)
    game.widgets.caption(label, caption.inset(-_PORTRAIT_INSET), size=style.LABEL)


def _words_height(canvas: Canvas) -> float:
    return _WORDS_LINES * canvas.line_height(style.CAPTION)


def _describe(canvas: Canvas, room: Box, words: str, colour: str = palette.MUTED) -> None:
    size = style.size_to_fit(canvas, words, style.BODY, room.width)
    Text(words, size, colour, most_lines=_WORDS_LINES).draw(canvas, room)


def _in_focus(game: Game, prefix: str, names: Container[str]) -> str | None:
    """The one of `names` whose card has the focus, if any has."""
    name = (game.widgets.focus or "").removeprefix(prefix)
    return name if name in names else None
