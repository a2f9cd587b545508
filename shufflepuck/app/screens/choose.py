"""Choosing an opponent and a table."""

from collections.abc import Container

from shufflepuck.app import style
from shufflepuck.app.display import Showing
from shufflepuck.app.fixture import SPARRING, Fixture
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.modes import Mode
from shufflepuck.app.screens.parts import back_button, main_button, page_button, sheet
from shufflepuck.app.screens.play import start
from shufflepuck.app.screens.standing import medals
from shufflepuck.bots.loading import display_name
from shufflepuck.bots.roster import ROSTER
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box, Canvas
from shufflepuck.table import Table, TableError, load_table
from shufflepuck.table.files.library import DEFAULT_TABLE, known_tables

_WIDTH = 1000
_HEIGHT = 684
_HEIGHT_WITHOUT_OPPONENTS = 440
_CARD_GAP = 10

# Each Y is from the top of its row of cards.
_OPPONENT_ROW_HEIGHT = 262
_OPPONENTS_IN_LINE = 5
_OPPONENT_CARD_HEIGHT = 100
_OPPONENT_WORDS_Y = 234
_PORTRAIT_INSET = 4
_PORTRAIT_WIDTH = 80
_DETAILS_X = 94
_NAME_Y = 22
_PIPS_Y = 44
_LEVEL_Y = 48
_MEDALS_Y = 76
_PIP_PITCH = 9
_PIP_WIDTH = 7
_PIP_HEIGHT = 6

_SPARRING_WORDS = "A partner who plays at your level, which rises with each goal that you score."

_TABLES_SHOWN = 7
_TABLE_CARD_HEIGHT = 200
_PLAN_MARGIN = 10
_PLAN_Y = 12
_PLAN_HEIGHT = 150
_FAULT_MARK_Y = 85
_FAULT_MARK_SIZE = 60
_TABLE_NAME_Y = 181
_TABLE_NAME_MARGIN = 6
_TABLE_WORDS_Y = 222


class Choose(Screen):
    def __init__(self, game: Game, mode: Mode) -> None:
        self._mode = mode
        self._names = list(known_tables())
        self._tables: dict[str, Table | TableError] = {}
        if game.settings.table not in self._names:
            game.settings.table = DEFAULT_TABLE
        page = self._names.index(game.settings.table) // _TABLES_SHOWN
        self._first = page * _TABLES_SHOWN

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        traits = self._mode.traits
        room = sheet(
            game, traits.title, _WIDTH, _HEIGHT if traits.has_opponent else _HEIGHT_WITHOUT_OPPONENTS
        )
        if main_button(game, "Start", room):
            start(game, Fixture(self._mode, game.settings.table, game.settings.opponent))
        if traits.has_opponent:
            _opponent_row(game, room)
            self._table_row(game, style.moved(room, down=_OPPONENT_ROW_HEIGHT))
        else:
            self._table_row(game, room)
        self._first = page_button(game, "More tables", room, self._first, _TABLES_SHOWN, len(self._names))
        if back_button(game, inputs, room):
            game.go_home()
        return game.backdrop(elapsed)

    def _table_row(self, game: Game, room: Box) -> None:
        names = self._names[self._first : self._first + _TABLES_SHOWN]
        cards = style.columns(room, _TABLES_SHOWN, _TABLE_CARD_HEIGHT, _CARD_GAP)
        for name, card in zip(names, cards, strict=False):
            if game.widgets.tile(f"table {name}", card, is_selected=name == game.settings.table):
                game.settings.table = name
            _table_card(game, card, name, self._load(name))
        described = _in_focus(game, "table ", self._names) or game.settings.table
        _describe_table(game.canvas, room, self._load(described))

    def _load(self, name: str) -> Table | TableError:
        if name not in self._tables:
            try:
                self._tables[name] = load_table(name)
            except TableError as error:
                self._tables[name] = error
        return self._tables[name]


def _opponent_row(game: Game, room: Box) -> None:
    lines = style.rows(room, 2, _OPPONENT_CARD_HEIGHT, _OPPONENT_CARD_HEIGHT + _CARD_GAP)
    *cards, last_card = [
        card for line in lines for card in style.columns(line, _OPPONENTS_IN_LINE, line.height, _CARD_GAP)
    ]
    for rank, (name, card) in enumerate(zip(ROSTER, cards, strict=True)):
        _opponent_card(game, name, card)
        _strength_pips(game.canvas, card, rank)
        medals(game.canvas, card.x + _DETAILS_X, card.y + _MEDALS_Y, name, game.progress)
    _opponent_card(game, SPARRING, last_card)
    level = f"Level {game.progress.sparring_level:.0f}"
    game.canvas.text(
        level, last_card.x + _DETAILS_X, last_card.y + _LEVEL_Y, style.NOTE, palette.GOLD, bold=True
    )
    described = _in_focus(game, "opponent ", [*ROSTER, SPARRING]) or game.settings.opponent
    description = ROSTER[described].description if described in ROSTER else _SPARRING_WORDS
    words = f"{display_name(described)}: {description}"
    game.canvas.text(words, room.x, room.y + _OPPONENT_WORDS_Y, style.BODY, palette.MUTED, width=room.width)


def _opponent_card(game: Game, name: str, card: Box) -> None:
    if game.widgets.tile(f"opponent {name}", card, name == game.settings.opponent, palette.FAR):
        game.settings.opponent = name
    game.gallery.show(name, card.inset(_PORTRAIT_INSET)._replace(width=_PORTRAIT_WIDTH))
    game.canvas.text(display_name(name), card.x + _DETAILS_X, card.y + _NAME_Y, style.BODY, bold=True)


def _strength_pips(canvas: Canvas, card: Box, rank: int) -> None:
    first = Box(card.x + _DETAILS_X, card.y + _PIPS_Y, _PIP_WIDTH, _PIP_HEIGHT)
    for pip in range(len(ROSTER)):
        canvas.panel(
            style.moved(first, right=pip * _PIP_PITCH), palette.FAR if pip <= rank else palette.PANEL
        )


def _table_card(game: Game, card: Box, name: str, table: Table | TableError) -> None:
    canvas = game.canvas
    x = style.middle_x(card)
    label = name
    if isinstance(table, Table):
        plan = Box(card.x + _PLAN_MARGIN, card.y + _PLAN_Y, card.width - 2 * _PLAN_MARGIN, _PLAN_HEIGHT)
        game.gallery.show(table, plan)
        has_inherited_its_name = table.name == Table().name and name != DEFAULT_TABLE
        if not has_inherited_its_name:
            label = table.name
    else:
        y = card.y + _FAULT_MARK_Y
        canvas.text("!", x, y, _FAULT_MARK_SIZE, palette.ALARM, bold=True, align=style.CENTRED)
    width = card.width - 2 * _TABLE_NAME_MARGIN
    canvas.text(label, x, card.y + _TABLE_NAME_Y, style.BODY, bold=True, align=style.CENTRED, width=width)


def _describe_table(canvas: Canvas, room: Box, table: Table | TableError) -> None:
    if isinstance(table, Table):
        description = table.description or f"First to {table.rules.points}."
        words = f"{table.name}: {description}"
        colour = palette.MUTED
    else:
        words = str(table)
        colour = palette.ALARM
    canvas.text(words, room.x, room.y + _TABLE_WORDS_Y, style.BODY, colour, width=room.width, lines=2)


def _in_focus(game: Game, prefix: str, names: Container[str]) -> str | None:
    """The one of `names` whose card has the focus, if any has."""
    name = (game.widgets.focus or "").removeprefix(prefix)
    return name if name in names else None
