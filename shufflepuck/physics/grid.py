"""A uniform grid that finds the bodies near a body."""

from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import CYCLE
from shufflepuck.physics.maths import square
from shufflepuck.physics.rows import NOBODY, BodyRow, HeadRow
from shufflepuck.physics.state import State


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
    count = _search_fixed(state, body, to_fixed)
    return _search_movers(state, body, to_movers, count)


@inlined
def _search_fixed(state: State, body: BodyRow, gap: float) -> int:
    head = state.head[0]
    head.searches += 1
    count = 0
    left, bottom, right, top = _cells_around(head, body, gap)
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
def _search_movers(state: State, body: BodyRow, gap: float, count: int) -> int:
    head = state.head[0]
    # A mover is advanced only when it is looked at, and refiled only when its clearance runs out.
    reach = body.radius + gap + head.fastest * CYCLE
    left, bottom, right, top = _cells_around(
        head, body, gap + head.fastest * CYCLE + head.horizon + head.largest_mover
    )
    for row in range(bottom, top + 1):
        for column in range(left, right + 1):
            index = state.cells[row * head.columns + column].first_mover
            while index != NOBODY:
                other = state.bodies[index]
                is_near = square(other.x - body.x) + square(other.y - body.y) <= square(reach + other.radius)
                state.found[count] = index  # it is kept only if counted, which spares a hard-to-guess branch
                count += 1 if is_near & (index != body.index) else 0
                index = other.next_in_cell
    return count


@inlined
def _cells_around(head: HeadRow, body: BodyRow, gap: float) -> tuple[int, int, int, int]:
    reach = body.radius + gap
    left, bottom = _cell_at(head, body.x - reach, body.y - reach)
    right, top = _cell_at(head, body.x + reach, body.y + reach)
    return left, bottom, right, top


@inlined
def _cell_at(head: HeadRow, x: float, y: float) -> tuple[int, int]:
    column = min(max((x - head.grid_x) * head.cells_per_metre, 0.0), head.columns - 1.0)
    row = min(max((y - head.grid_y) * head.cells_per_metre, 0.0), head.rows - 1.0)
    return int(column), int(row)
