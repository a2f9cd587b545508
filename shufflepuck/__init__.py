"""ShufflePuck: a table game on exact 1000 Hz physics. Only the names in `__all__` are public."""

import importlib
from typing import TYPE_CHECKING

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

if not TYPE_CHECKING:  # or a type checker would let any name pass

    def __getattr__(name):
        """`shufflepuck.plot` needs an extra, and is slow to import, so it waits until it is used."""
        if name == "plot":
            return importlib.import_module("shufflepuck.plot")
        raise AttributeError(f"module 'shufflepuck' has no attribute {name!r}")
