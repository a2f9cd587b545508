"""Grids of tiles, and the few rectangles that cover them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

FLOOR, WALL, HOLE = "0", "1", "2"


class Rectangle(NamedTuple):
    """A block of tiles. As in a slice, `bottom` and `right` are just past it."""

    top: int
    bottom: int
    left: int
    right: int


def runs(row: str, tiles: str) -> list[tuple[int, int]]:
    """The start and end of each stretch of the given tiles."""
    return [run.span() for run in re.finditer(f"[{tiles}]+", row)]


def rectangles(rows: Sequence[str], tiles: str) -> Iterator[Rectangle]:
    """Cover the given tiles. A run that is the same as the one above it extends that one's rectangle."""
    open_since: dict[tuple[int, int], int] = {}
    for index, row in enumerate([*rows, ""]):  # the empty row closes whatever is still open
        continued = {run: open_since.pop(run, index) for run in runs(row, tiles)}
        for (left, right), top in open_since.items():
            yield Rectangle(top, index, left, right)
        open_since = continued
