"""Laying the grid over a world's bodies, which is done again whenever a fixed body changes."""

import math
from typing import NamedTuple

import numpy as np

from shufflepuck.physics.records import Rows
from shufflepuck.physics.rows import BODY, CELL, HEAD, NO_CLEARANCE, NOBODY, ZONE, HeadRow, Shape
from shufflepuck.physics.state import State, new_state

_FEW_BODIES = 24  # up to here, looking at all of them is quickest
_ONE_VAST_CELL = 1e3  # m
_SMALLEST_CELL = 1e-6  # m
_CELLS_PER_BODY = 1.0
_HORIZON = 0.28  # in cells: more means rarer forecasts, but more neighbours in each


class _Grid(NamedTuple):
    corner: Rows
    shape: Rows  # columns and rows
    cell_size: float

    def places_of(self, points: Rows) -> Rows:
        """Each point's column and row. A point off the grid belongs to the nearest cell."""
        places = np.clip((points - self.corner) * (1 / self.cell_size), 0, self.shape - 1)
        return np.asarray(places, np.int64)


def empty_state() -> State:
    head = np.zeros(1, HEAD)
    head["decay"] = 1.0
    return index_bodies(head, np.zeros(0, BODY), np.zeros(0, ZONE))


def index_bodies(head: Rows, bodies: Rows, zones: Rows) -> State:
    moves = (bodies["inv_mass"] > 0) | (bodies["vx"] != 0) | (bodies["vy"] != 0) | (bodies["spin"] != 0)
    bodies["is_mover"] = moves
    bodies["clearance"] = NO_CLEARANCE
    bodies["pace"] = 0.0
    centres = np.stack([bodies["x"], bodies["y"]], axis=1)
    grid = _fit_grid(centres)

    row: HeadRow = head[0]
    row.grid_x, row.grid_y = grid.corner
    row.columns, row.rows = grid.shape
    row.cells_per_metre = 1 / grid.cell_size
    row.horizon = _HORIZON * grid.cell_size
    row.largest_mover = bodies["radius"][moves].max(initial=0.0)

    cells = np.zeros(grid.shape.prod(), CELL)
    movers = np.flatnonzero(moves).astype(np.uint64)
    _file_movers(cells, bodies, movers, grid.places_of(centres) @ (1, row.columns))
    extents = _half_extents(bodies)
    fixed = np.flatnonzero(~moves).astype(np.int64)
    low, high = grid.places_of(centres - extents)[fixed], grid.places_of(centres + extents)[fixed]
    return new_state(head, bodies, cells, zones, movers, fixed[_file_fixed(cells, low, high, row.columns)])


def _fit_grid(centres: Rows) -> _Grid:
    if len(centres) <= _FEW_BODIES:
        return _Grid(np.zeros(2), np.ones(2, np.int64), _ONE_VAST_CELL)
    span = np.ptp(centres, axis=0)
    wanted = _CELLS_PER_BODY * len(centres)
    cell_size = max(math.sqrt(span.prod() / wanted), span.max() / wanted, _SMALLEST_CELL)
    return _Grid(centres.min(axis=0), (span / cell_size).astype(np.int64) + 1, cell_size)


def _half_extents(bodies: Rows) -> Rows:
    """Of the upright box that holds each body."""
    cos, sin = abs(bodies["cos"]), abs(bodies["sin"])
    width, depth = bodies["half_width"], bodies["half_depth"]
    of_boxes = np.stack([width * cos + depth * sin, width * sin + depth * cos], axis=1)
    is_round = np.isin(bodies["kind"], [Shape.DISC, Shape.ARC])
    return np.where(is_round[:, None], bodies["radius"][:, None], of_boxes)


def _file_movers(cells: Rows, bodies: Rows, movers: Rows, cell_of_body: Rows) -> None:
    """Each cell gets a linked list of the movers whose centres are in it."""
    first_mover, next_in_cell = cells["first_mover"], bodies["next_in_cell"]
    first_mover[:] = NOBODY
    bodies["cell"] = cell_of_body
    for mover, cell in zip(movers, cell_of_body[movers], strict=True):
        next_in_cell[mover] = first_mover[cell]
        first_mover[cell] = mover


def _file_fixed(cells: Rows, low: Rows, high: Rows, columns: int) -> Rows:
    """Give each cell its range in a list of the rectangles of cells that cover it, and return that list."""
    sides = high - low + 1
    areas = sides.prod(axis=1)
    rectangles = np.repeat(np.arange(len(low)), areas)  # each as often as it has cells
    nth_cell = np.arange(len(rectangles)) - (areas.cumsum() - areas)[rectangles]
    up, across = np.divmod(nth_cell, sides[rectangles, 0])
    covered = (low[rectangles, 1] + up) * columns + low[rectangles, 0] + across

    counts = np.bincount(covered, minlength=len(cells))
    cells["end_fixed"] = counts.cumsum()
    cells["first_fixed"] = cells["end_fixed"] - counts
    return np.asarray(rectangles[covered.argsort(kind="stable")])
