"""Finding a map's rows in its text, as people type it."""

import re
from typing import NamedTuple

from shufflepuck.table.geometry.tiles import FLOOR, HOLE, WALL

_SEPARATORS = re.compile(r"[\s,;|\"']+")


class Row(NamedTuple):
    line: int  # of the text, from 1
    tiles: str


def find_rows(text: str) -> list[Row]:
    """The rows of the grid, less titles, comments, blank lines and separators."""
    rows = []
    for number, line in enumerate(text.split("\n"), 1):
        uncommented = line.partition("#")[0].partition("//")[0]
        tiles = _SEPARATORS.sub("", uncommented)
        if tiles:
            rows.append(Row(number, tiles))
    for index, row in enumerate(rows):
        if _is_mostly_tiles(row.tiles, width=len(rows[-1].tiles)):
            return rows[index:]
    return []


def _is_mostly_tiles(text: str, width: int) -> bool:
    """A first row with a typo in it must be reported, not skipped as a title."""
    share = sum(text.count(tile) for tile in (FLOOR, WALL, HOLE)) / len(text)
    if len(text) == width:
        return share >= 1 / 2
    return len(text) > width / 2 and share >= 3 / 4
