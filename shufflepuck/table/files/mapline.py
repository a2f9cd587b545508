"""One line of a map's text, taken apart into its tiles, a note after them, and a comment."""

import re
from typing import NamedTuple

from shufflepuck.table.geometry.tiles import FLOOR, HOLE, WALL

TILES = FLOOR + WALL + HOLE

_SEPARATOR = r"\s,;|\"'"
_SEPARATORS = re.compile(f"[{_SEPARATOR}]+")
_COMMENT_MARK = re.compile("#|//")
_NOTE_OPENERS = "<(\u2190"  # these need no space before them

RUN_OF_TILES = re.compile(f"[{TILES}][{TILES}{_SEPARATOR}]*")
_LEADING_TILES = re.compile(f"[{TILES}{_SEPARATOR}]*")


class Line(NamedTuple):
    """Its three parts make up its whole text."""

    number: int  # from 1
    head: str  # the tiles that it starts with, and their separators
    note: str
    comment: str

    @property
    def uncommented(self) -> str:
        return self.head + self.note

    @property
    def text(self) -> str:
        return self.head + self.note + self.comment


def split_line(number: int, text: str) -> Line:
    mark = _COMMENT_MARK.search(text)
    comment_start = mark.start() if mark else len(text)
    uncommented = text[:comment_start]
    head = head_of(uncommented)
    return Line(number, head, uncommented[len(head) :], text[comment_start:])


def head_of(text: str) -> str:
    """Digits that run into a word, as in `1st` or `111OOO111`, belong to that word."""
    rest = _LEADING_TILES.sub("", text, count=1)
    head = text.removesuffix(rest)
    if rest and rest[0] not in _NOTE_OPENERS:
        return head.rstrip(TILES)
    return head


def without_separators(text: str) -> str:
    return _SEPARATORS.sub("", text)


def is_evenly_spaced(text: str) -> bool:
    """Whether separators stand between all of its tiles, or between none."""
    words = _SEPARATORS.sub(" ", text).split()
    return len(words) == 1 or all(len(word) == 1 for word in words)
