"""Grids of tiles: the few rectangles that cover them, and the floor that nothing can get to."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

FLOOR, WALL, HOLE = "0", "1", "2"

Mask = NDArray[np.bool_]  # true or false for each tile, indexed [row, column]

_INNER_SQUARE = 0.7  # of its radius: a disc covers at least this far from its centre in x and y at once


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


def fill_unreachable(rows: Sequence[str], radii: Sequence[float]) -> list[str]:
    """The map with a wall on tiles that no disc of these radii, in tiles, can touch on its way from a goal.

    Some such tiles may stay as they are, but no other is ever filled.
    """
    tiles = np.array([list(row) for row in rows])
    is_wall = tiles == WALL
    may_hold_centre = ~_grown(is_wall, math.floor(_INNER_SQUARE * min(radii)))
    may_be_touched = _grown(may_hold_centre, math.ceil(max(radii)) + 1) & ~is_wall
    may_be_touched[[0, -1]] = ~is_wall[[0, -1]]  # the goals
    kept = np.where(_joined_to_an_end(may_be_touched), tiles, WALL)
    return ["".join(row) for row in kept.tolist()]


def _grown(mask: Mask, tiles: int) -> Mask:
    """With all that lies within so many tiles of it, in rows and in columns."""
    tiles = min(tiles, max(mask.shape))
    grown = np.pad(mask, tiles)
    for axis in (0, 1):
        grown = np.asarray(sliding_window_view(grown, 2 * tiles + 1, axis=axis).any(axis=-1))
    return grown


def _joined_to_an_end(is_open: Mask) -> Mask:
    """The open tiles that the first or the last row leads to. A shared corner does not join two tiles."""
    width = is_open.shape[1]
    unvisited = set(np.flatnonzero(is_open).tolist())
    waiting = [*range(width), *range(is_open.size - width, is_open.size)]
    visited = []
    while waiting:
        tile = waiting.pop()
        if tile in unvisited:
            unvisited.remove(tile)
            visited.append(tile)
            waiting += [tile - 1, tile + 1, tile - width, tile + width]  # the sides are walls, so none wraps
    is_joined = np.zeros_like(is_open)
    is_joined.flat[visited] = True
    return is_joined
