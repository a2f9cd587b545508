"""What goes wrong with tables."""

import difflib
from collections.abc import Iterable

from shufflepuck.physics import Vector

LONGEST_QUOTE = 60  # characters of a user's key or line that a message repeats
_LONGEST_COMPARED = 100  # characters: the search for a near match is slow on long words


class TableError(ValueError):
    """A table cannot be used. The message names the file, the place and the mend."""


class BadKeyError(Exception):
    """A fault in the values of dotted keys, likeliest culprit first. The loader finds its file and line."""

    def __init__(self, message: str, *keys: str, place: Vector | None = None) -> None:
        super().__init__(message)
        self.keys = keys
        self.place = place  # on the table, if it lies at a point


class BadTileError(Exception):
    """A fault in a map. Rows and columns count from 1. The loader finds its file and line."""

    def __init__(self, message: str, row: int, column: int, place: Vector | None = None) -> None:
        super().__init__(f"row {row}, column {column}: {message}")
        self.row = row
        self.place = place


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the choice nearest to a mistyped word, or else all of them."""
    choices = list(choices)
    nearest = difflib.get_close_matches(word[:_LONGEST_COMPARED].lower(), choices, n=1)
    if nearest:
        return f"Did you mean '{nearest[0]}'?"
    return f"Choose from: {', '.join(choices)}."
