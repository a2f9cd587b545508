"""The broad phase: a uniform grid that finds the bodies near a body.

The kernel searches it, and keeps each mover in its cell. Python lays it anew whenever a fixed body changes.
"""

import math
from typing import NamedTuple

import numpy as np

from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import CYCLE
from shufflepuck.physics.maths import square
from shufflepuck.physics.records import (
    BODY,
    CELL,
    HEAD,
    NO_CLEARANCE,
    NOBODY,
    ZONE,
    BodyRow,
    HeadRow,
    Rows,
    Shape,
)
from shufflepuck.physics.state import State, new_state

_FEW_BODIES = 24  # up to here, looking at all of them is quickest
_ONE_VAST_CELL = 1e3  # m
_SMALLEST_CELL = 1e-6  # m
_CELLS_PER_BODY = 1.0
_HORIZON = 0.28  # in cells: more means rarer forecasts, but more neighbours in each

# A crowd's search is quick enough for each body to look further ahead, in finer cells.
_CROWD_CELLS_PER_BODY = 2.0
_CROWD_HORIZON = 0.5  # in cells

# Gravity packs bodies, however thinly they are spread when the grid is laid.
_PACKED_CELL = 2.0  # in radii of the largest mover
_PACKED_HORIZON = 0.15  # in cells
_MOST_CELLS_PER_BODY = 32.0


@inlined
def update_cell(state: State, body: BodyRow, x: float, y: float) -> None:
    """Move a mover to the cell of a point. It keeps within a horizon of that, until its next forecast."""
    head = state.head[0]
    column, row = _cell_at(head, x, y)
    cell = row * head.columns + column
    if cell == body.cell:
        return
    old = state.cells[body.cell]
    if old.first_mover == body.index:
        old.first_mover = body.next_in_cell
    else:
        before = state.bodies[old.first_mover]
        while before.next_in_cell != body.index:
            before = state.bodies[before.next_in_cell]
        before.next_in_cell = body.next_in_cell
    body.cell = cell
    body.next_in_cell = state.cells[cell].first_mover
    state.cells[cell].first_mover = body.index


@kernel
def search(state: State, body: BodyRow, to_fixed: float, to_movers: float) -> int:
    """Put in `state.found` at least the bodies within the given gaps of a body, and return their count."""
    head = state.head[0]
    count = search_fixed(state, body.x, body.y, body.radius + to_fixed)
    # A mover is advanced only when it is looked at, and changes cell only when its clearance runs out.
    reach = body.radius + to_movers + head.fastest * CYCLE
    to_cells = to_movers + head.fastest * CYCLE + head.horizon + head.largest_mover
    for slot in range(list_cells(state, body.x, body.y, body.radius + to_cells)):
        index = state.cell_lists[slot]
        while index > NOBODY:
            other = state.bodies[index]
            is_near = square(other.x - body.x) + square(other.y - body.y) <= square(reach + other.radius)
            # An entry is kept only if it is counted. That spares a branch that is hard to guess.
            state.found[count] = index
            count += 1 if is_near & (index != body.index) else 0
            index = other.next_in_cell
    return count


@inlined
def search_fixed(state: State, x: float, y: float, reach: float) -> int:
    """Put in `state.found` at least the fixed bodies within reach of a point, and return their count."""
    head = state.head[0]
    head.searches += 1
    count = 0
    left, bottom, right, top = _cells_around(head, x, y, reach)
    for row in range(bottom, top + 1):
        start = row * head.columns
        for slot in range(state.cells[start + left].first_fixed, state.cells[start + right].end_fixed):
            other = state.bodies[state.fixed[slot]]
            if other.last_search != head.searches:  # a long wall is in many cells
                other.last_search = head.searches
                state.found[count] = other.index
                count += 1
    return count


@inlined
def list_cells(state: State, x: float, y: float, reach: float) -> int:
    """Put in `state.cell_lists` the first mover of each cell within reach of a point. Returns their count."""
    head = state.head[0]
    left, bottom, right, top = _cells_around(head, x, y, reach)
    count = 0
    for row in range(bottom, top + 1):
        for cell in range(row * head.columns + left, row * head.columns + right + 1):
            first = state.cells[np.uint64(cell)].first_mover  # unsigned spares the check for a negative
            state.cell_lists[np.uint64(count)] = first
            count += 1 if first != NOBODY else 0
    return count


@inlined
def _cells_around(head: HeadRow, x: float, y: float, reach: float) -> tuple[int, int, int, int]:
    left, bottom = _cell_at(head, x - reach, y - reach)
    right, top = _cell_at(head, x + reach, y + reach)
    return left, bottom, right, top


@inlined
def _cell_at(head: HeadRow, x: float, y: float) -> tuple[int, int]:
    column = min(max((x - head.grid_x) * head.cells_per_metre, 0.0), head.columns - 1.0)
    row = min(max((y - head.grid_y) * head.cells_per_metre, 0.0), head.rows - 1.0)
    return int(column), int(row)


class _GridLayout(NamedTuple):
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
    largest_mover = bodies["radius"][moves].max(initial=0.0)
    row: HeadRow = head[0]
    row.is_crowd = False
    if bodies["swerves"].any():
        grid, horizon = _fit_grid(centres, _CELLS_PER_BODY, _PACKED_CELL * largest_mover), _PACKED_HORIZON
    elif np.count_nonzero((bodies["inv_mass"] > 0) & ~bodies["is_on_track"]) > _FEW_BODIES:
        row.is_crowd = True
        grid, horizon = _fit_grid(centres, _CROWD_CELLS_PER_BODY), _CROWD_HORIZON
    else:
        grid, horizon = _fit_grid(centres, _CELLS_PER_BODY), _HORIZON

    row.grid_x, row.grid_y = grid.corner
    row.columns, row.rows = grid.shape
    row.cells_per_metre = 1 / grid.cell_size
    row.horizon = horizon * grid.cell_size
    row.largest_mover = largest_mover

    cells = np.zeros(grid.shape.prod(), CELL)
    movers = np.flatnonzero(moves).astype(np.uint64)
    _insert_movers(cells, bodies, movers, grid.places_of(centres) @ (1, row.columns))
    extents = _half_extents(bodies)
    fixed = np.flatnonzero(~moves).astype(np.int64)
    low, high = grid.places_of(centres - extents)[fixed], grid.places_of(centres + extents)[fixed]
    return new_state(head, bodies, cells, zones, movers, fixed[_insert_fixed(cells, low, high, row.columns)])


def _fit_grid(centres: Rows, cells_per_body: float, largest_cell: float = math.inf) -> _GridLayout:
    if len(centres) <= _FEW_BODIES:
        return _GridLayout(np.zeros(2), np.ones(2, np.int64), _ONE_VAST_CELL)
    span = np.ptp(centres, axis=0)
    usual, smallest = (
        _cell_size(span, each * len(centres)) for each in (cells_per_body, _MOST_CELLS_PER_BODY)
    )
    cell_size = min(usual, max(largest_cell, smallest))
    return _GridLayout(centres.min(axis=0), (span / cell_size).astype(np.int64) + 1, cell_size)


def _cell_size(span: Rows, cell_count: float) -> float:
    return float(max(math.sqrt(span.prod() / cell_count), span.max() / cell_count, _SMALLEST_CELL))


def _half_extents(bodies: Rows) -> Rows:
    """Of the upright box that holds each body."""
    cos, sin = abs(bodies["cos"]), abs(bodies["sin"])
    width, depth = bodies["half_width"], bodies["half_depth"]
    of_boxes = np.stack([width * cos + depth * sin, width * sin + depth * cos], axis=1)
    is_round = np.isin(bodies["kind"], [Shape.DISC, Shape.ARC])
    return np.where(is_round[:, None], bodies["radius"][:, None], of_boxes)


def _insert_movers(cells: Rows, bodies: Rows, movers: Rows, cell_of_body: Rows) -> None:
    """Each cell gets a linked list of the movers whose centres are in it."""
    first_mover, next_in_cell = cells["first_mover"], bodies["next_in_cell"]
    first_mover[:] = NOBODY
    bodies["cell"] = cell_of_body
    for mover, cell in zip(movers, cell_of_body[movers], strict=True):
        next_in_cell[mover] = first_mover[cell]
        first_mover[cell] = mover


def _insert_fixed(cells: Rows, low: Rows, high: Rows, columns: int) -> Rows:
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
