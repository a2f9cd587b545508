"""ShufflePuck: a table game on exact 1000 Hz physics. Only the names in `__all__` are public."""

from shufflepuck.bots import BotError, load_bot
from shufflepuck.match import Bot, Command, Event, Match, Motion, View
from shufflepuck.physics import Body, Impact, Vector, World
from shufflepuck.table import Table, TableError, load_table, table_world

__all__ = [
    "Body",
    "Bot",
    "BotError",
    "Command",
    "Event",
    "Impact",
    "Match",
    "Motion",
    "Table",
    "TableError",
    "Vector",
    "View",
    "World",
    "load_bot",
    "load_table",
    "table_world",
]
