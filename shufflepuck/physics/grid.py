"""A uniform grid that finds the bodies near a body."""

import math

import numpy as np

from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.records import Rows
from shufflepuck.physics.state import BODY, CELL, HEAD, NOBODY, BodyRow, HeadRow, State, new_state

_FEW_BODIES = 24  # up to here, looking at all of them is quickest
_CELLS_PER_BODY = 0.5
_HORIZON = 0.15  # in cells: more means rarer forecasts, but more neighbours in each


def empty_state() -> State:
    return index_bodies(np.zeros(1, HEAD), np.zeros(0, BODY))


def index_bodies(head: Rows, bodies: Rows) -> State:
    """Lay a grid over the bodies. A body that leaves it later is filed in the nearest cell."""
    moves = (bodies["inv_mass"] > 0) | (bodies["vx"] != 0) | (bodies["vy"] != 0) | (bodies["spin"] != 0)
    bodies["is_mover"], bodies["clearance"], bodies["pace"] = moves, -1.0, 0.0
    centres = np.stack([bodies["x"], bodies["y"]], axis=1)
    extents = _half_extents(bodies)
    origin, shape, cell_size = _fit_grid(centres)
    row = head[0]
    (row.grid_x, row.grid_y), (row.columns, row.rows) = origin, shape
    row.cells_per_metre, row.horizon = 1 / cell_size, _HORIZON * cell_size
    row.largest_mover = bodies["radius"][moves].max(initial=0.0)

    def cell_of(points: Rows) -> Rows:
        return np.asarray(np.clip((points - origin) * row.cells_per_metre, 0, shape - 1), np.int64)

    cells = np.zeros(shape.prod(), CELL)
    fixed = np.flatnonzero(~moves)
    owners, covered = _covered_cells(
        cell_of(centres - extents)[fixed], cell_of(centres + extents)[fixed], shape[0]
    )
    counts = np.bincount(covered, minlength=len(cells))
    cells["end_fixed"] = counts.cumsum()
    cells["first_fixed"] = cells["end_fixed"] - counts

    first_mover, next_in_cell = cells["first_mover"], bodies["next_in_cell"]
    first_mover[:] = NOBODY
    bodies["cell"] = cell_of(centres) @ (1, shape[0])
    movers = np.flatnonzero(moves).astype(np.int64)
    for index, cell in zip(movers, bodies["cell"][movers], strict=True):
        next_in_cell[index], first_mover[cell] = first_mover[cell], index
    return new_state(
        head, bodies, movers, cells, fixed[owners[covered.argsort(kind="stable")]].astype(np.int64)
    )


def _half_extents(bodies: Rows) -> Rows:
    cos, sin = abs(bodies["cos"]), abs(bodies["sin"])
    width, depth = bodies["half_width"], bodies["half_depth"]
    of_blocks = np.stack([width * cos + depth * sin, width * sin + depth * cos], axis=1)
    return np.where(bodies["is_block"][:, None], of_blocks, bodies["radius"][:, None])


def _fit_grid(centres: Rows) -> tuple[Rows, Rows, float]:
    """The grid's corner, its columns and rows, and the size of a cell."""
    if len(centres) <= _FEW_BODIES:
        return np.zeros(2), np.ones(2, np.int64), 1e3
    origin, span = centres.min(axis=0), np.ptp(centres, axis=0)
    wanted = _CELLS_PER_BODY * len(centres)
    cell_size = max(math.sqrt(span.prod() / wanted), span.max() / wanted, 1e-6)
    return origin, (span / cell_size).astype(np.int64) + 1, cell_size


def _covered_cells(low: Rows, high: Rows, columns: int) -> tuple[Rows, Rows]:
    """For rectangles of cells, every (rectangle, cell) pair."""
    sides = high - low + 1
    areas = sides.prod(axis=1)
    owners = np.repeat(np.arange(len(low)), areas)
    down, across = np.divmod(np.arange(len(owners)) - (areas.cumsum() - areas)[owners], sides[owners, 0])
    return owners, (low[owners, 1] + down) * columns + low[owners, 0] + across


@inlined
def _cell_at(head: HeadRow, x: float, y: float) -> tuple[int, int]:
    column = min(max((x - head.grid_x) * head.cells_per_metre, 0.0), head.columns - 1.0)
    row = min(max((y - head.grid_y) * head.cells_per_metre, 0.0), head.rows - 1.0)
    return int(column), int(row)


@inlined
def refile(state: State, body: BodyRow) -> None:
    """Move a mover to the cell that it is in now."""
    head = state.head[0]
    column, row = _cell_at(head, body.x, body.y)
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
    head.searches += 1
    count = 0
    left, bottom, right, top = _cells_around(head, body, to_fixed)
    for row in range(bottom, top + 1):
        start = row * head.columns
        for slot in range(state.cells[start + left].first_fixed, state.cells[start + right].end_fixed):
            other = state.bodies[state.fixed[slot]]
            if other.last_search != head.searches:
                other.last_search = head.searches
                state.found[count] = other.index
                count += 1
    left, bottom, right, top = _cells_around(head, body, to_movers + head.largest_mover)
    for row in range(bottom, top + 1):
        for column in range(left, right + 1):
            index = state.cells[row * head.columns + column].first_mover
            while index != NOBODY:
                if index != body.index:
                    state.found[count] = index
                    count += 1
                index = state.bodies[index].next_in_cell
    return count


@inlined
def _cells_around(head: HeadRow, body: BodyRow, gap: float) -> tuple[int, int, int, int]:
    reach = body.radius + gap
    return _cell_at(head, body.x - reach, body.y - reach) + _cell_at(head, body.x + reach, body.y + reach)
