"""What goes wrong with tables."""

import difflib
from collections.abc import Iterable


class TableError(ValueError):
    """A table cannot be used. The message names the file, the place and the mend."""


class BadKeyError(Exception):
    """A fault in the values of dotted keys, likeliest culprit first. The loader finds its file and line."""

    def __init__(self, message: str, *keys: str) -> None:
        super().__init__(message)
        self.keys = keys


class BadTileError(Exception):
    """A fault in a map. Rows and columns count from 1."""

    def __init__(self, message: str, row: int, column: int) -> None:
        super().__init__(f"row {row}, column {column}: {message}")
        self.row = row


def suggestion(word: str, choices: Iterable[str]) -> str:
    choices = list(choices)
    close = difflib.get_close_matches(word[:100].lower(), choices, n=1)
    return f"Did you mean '{close[0]}'?" if close else f"Choose from: {', '.join(choices)}."
