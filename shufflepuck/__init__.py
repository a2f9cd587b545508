"""ShufflePuck: a table game on exact 1000 Hz physics. Only the names in `__all__` are public."""

from shufflepuck.bots import BotError, load_bot
from shufflepuck.match import Command, Event, Match, View
from shufflepuck.physics import Body, Impact, World
from shufflepuck.table import Table, TableError, load_table, table_world

__all__ = [
    "Body",
    "BotError",
    "Command",
    "Event",
    "Impact",
    "Match",
    "Table",
    "TableError",
    "View",
    "World",
    "load_bot",
    "load_table",
    "table_world",
]
