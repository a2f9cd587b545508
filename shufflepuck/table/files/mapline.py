"""One line of a map's text, taken apart into its tiles, a note after them, and a comment."""

import re
from typing import NamedTuple

from shufflepuck.table.geometry.tiles import FLOOR, HOLE, WALL

TILES = FLOOR + WALL + HOLE

_SEPARATOR = r"\s,;|\"'"
_SEPARATORS = re.compile(f"[{_SEPARATOR}]+")
ERROR_CELL = re.compile(r"#(?:N/A|DIV/0!|NAME\?|NULL!|NUM!|REF!|VALUE!)")  # of a spreadsheet
_COMMENT_MARK = re.compile(f"(?!{ERROR_CELL.pattern})#|//")
_CELL_BORDER = re.compile("[,;|\t]")
_DECIMAL_TILE = re.compile(
    rf"(?<![\d.])([{TILES}#])(?:\.0+|(?:\.0*)?[eE]\+?0+)(?![\d.eE])"
)  # 1.0, or 1.000e+00
_DECIMAL_OR_EXPONENT = re.compile("[.,eE][+0]")
_COMMA_TILE = re.compile(rf"(?<![\d,])([{TILES}]),0+(?=[\s;|]|$)")  # 1,0
_QUOTED_COMMA_TILE = re.compile(rf'"([{TILES}]),0+"')
_FULL_WIDTH = str.maketrans("\uff10\uff11\uff12\uff0c", "012,")  # as East Asian keyboards type them
_NOTE_OPENERS = "<(\u2190"  # these need no space before them

RUN_OF_TILES = re.compile(f"[{TILES}][{TILES}{_SEPARATOR}]*")
_LEADING_TILES = re.compile(f"[{TILES}{_SEPARATOR}]*")


class Line(NamedTuple):
    """Its head, note and comment make up its whole text."""

    number: int  # from 1
    head: str  # the tiles that it starts with, and their separators
    note: str
    comment: str
    had_decimals: bool

    @property
    def uncommented(self) -> str:
        return self.head + self.note

    @property
    def text(self) -> str:
        return self.head + self.note + self.comment


def split_line(number: int, written: str) -> Line:
    written = written.translate(_FULL_WIDTH)
    text = _without_decimals(written)
    mark = _COMMENT_MARK.search(text)
    comment_start = mark.start() if mark else len(text)
    uncommented = text[:comment_start]
    head = head_of(uncommented)
    return Line(number, head, uncommented[len(head) :], text[comment_start:], had_decimals=text != written)


def _without_decimals(text: str) -> str:
    """A spreadsheet may write the tile 1 as 1.0 or, where commas do not separate its cells, as 1,0."""
    if not _DECIMAL_OR_EXPONENT.search(text):
        return text
    text = _DECIMAL_TILE.sub(r"\1", text)
    text = _QUOTED_COMMA_TILE.sub(r"\1", text)
    whole_numbers = _COMMA_TILE.sub(r"\1", text)
    has_other_commas = "," in head_of(whole_numbers)
    return text if has_other_commas else whole_numbers


def head_of(text: str) -> str:
    """Digits that run into a word, as in `1st` or `111OOO111`, belong to that word."""
    rest = _LEADING_TILES.sub("", text, count=1)
    head = text.removesuffix(rest)
    if rest and rest[0] not in _NOTE_OPENERS:
        return head.rstrip(TILES)
    return head


def without_separators(text: str) -> str:
    return _SEPARATORS.sub("", text)


def with_blanks_as_floor(text: str) -> str:
    return "".join(cell or FLOOR for cell in _cells(text))


def has_blank_cell(text: str) -> bool:
    return "" in _cells(text)


def _cells(text: str) -> list[str]:
    """A spreadsheet's cells, less the empty ones at either end, which lie outside the map."""
    cells = ",".join(without_separators(cell) for cell in _CELL_BORDER.split(text)).strip(",")
    return cells.split(",") if cells else []


def words_of(text: str) -> list[str]:
    return _SEPARATORS.sub(" ", text).split()


def is_evenly_spaced(text: str) -> bool:
    """Whether separators stand between all of its tiles, or between none."""
    words = words_of(text)
    return len(words) == 1 or all(len(word) == 1 for word in words)
