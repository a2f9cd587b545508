"""Choosing an opponent and a table."""

from shufflepuck.app.bout import Fixture, Mode
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.screens.parts import back_button, main_button, page_button, sheet
from shufflepuck.app.screens.play import start
from shufflepuck.bots.roster import ROSTER
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box
from shufflepuck.table import Table, TableError, load_table
from shufflepuck.table.files.library import DEFAULT_TABLE, known_tables

_TABLES_SHOWN = 7
_GAP = 10


class Choose(Screen):
    def __init__(self, game: Game, mode: Mode, title: str) -> None:
        self._mode, self._title = mode, title
        self._names = list(known_tables())
        self._tables: dict[str, Table | str] = {}  # a table, or what is wrong with it
        if game.settings.table not in self._names:
            game.settings.table = DEFAULT_TABLE
        self._first = self._names.index(game.settings.table) // _TABLES_SHOWN * _TABLES_SHOWN

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        has_opponent = self._mode is not Mode.TWO_PLAYERS
        room = sheet(game, self._title, 1000, 684 if has_opponent else 440)
        if main_button(game, "Start", room):
            start(game, Fixture(self._mode, game.settings.table, game.settings.opponent))
        if has_opponent:
            self._opponents(game, room)
        self._table_row(game, room._replace(y=room.y + 262 * has_opponent))
        self._first = page_button(game, "More tables", room, self._first, _TABLES_SHOWN, len(self._names))
        if back_button(game, inputs, room):
            game.go_home()
        return game.backdrop(elapsed)

    def _opponents(self, game: Game, room: Box) -> None:
        canvas, pitch = game.canvas, (room.width + _GAP) / len(ROSTER)
        for rank, (name, style) in enumerate(ROSTER.items()):
            box = Box(room.x + rank * pitch, room.y, pitch - _GAP, 206)
            if game.widgets.tile(f"opponent {name}", box, name == game.settings.opponent, palette.FAR):
                game.settings.opponent = name
            game.gallery.show(name, Box(box.x + 4, box.y + 4, box.width - 8, 150))
            canvas.text(style.name, box.centre[0], box.y + 172, 19, bold=True, align=0.5)
            for pip in range(len(ROSTER)):
                lit = palette.FAR if pip <= rank else palette.PANEL
                canvas.panel(Box(box.centre[0] + (pip - len(ROSTER) / 2) * 14 + 2, box.y + 190, 10, 5), lit)
        described = ROSTER.get(
            (game.widgets.focus or "").removeprefix("opponent "), ROSTER[game.settings.opponent]
        )
        canvas.text(
            f"{described.name}: {described.description}",
            room.x,
            room.y + 230,
            18,
            palette.MUTED,
            width=room.width,
        )

    def _table_row(self, game: Game, room: Box) -> None:
        canvas, pitch = game.canvas, (room.width + _GAP) / _TABLES_SHOWN
        for column, name in enumerate(self._names[self._first :][:_TABLES_SHOWN]):
            box, table = Box(room.x + column * pitch, room.y, pitch - _GAP, 200), self._load(name)
            if game.widgets.tile(f"table {name}", box, name == game.settings.table):
                game.settings.table = name
            if isinstance(table, Table):
                game.gallery.show(table, Box(box.x + 10, box.y + 12, box.width - 20, 150))
            else:
                canvas.text("!", box.centre[0], box.y + 85, 60, palette.ALARM, bold=True, align=0.5)
            is_own_name = isinstance(table, Table) and (table.name != Table().name or name == DEFAULT_TABLE)
            label = table.name if isinstance(table, Table) and is_own_name else name
            canvas.text(label, box.centre[0], box.y + 181, 18, bold=True, align=0.5, width=box.width - 12)
        focused = (game.widgets.focus or "").removeprefix("table ")
        table = self._load(focused if focused in self._names else game.settings.table)
        if isinstance(table, Table):
            words, colour = (
                f"{table.name}: {table.description or f'First to {table.rules.points}.'}",
                palette.MUTED,
            )
        else:
            words, colour = table, palette.ALARM
        canvas.text(words, room.x, room.y + 222, 18, colour, width=room.width, lines=2)

    def _load(self, name: str) -> Table | str:
        if name not in self._tables:
            try:
                self._tables[name] = load_table(name)
            except TableError as error:
                self._tables[name] = str(error)
        return self._tables[name]
