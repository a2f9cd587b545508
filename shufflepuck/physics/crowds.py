"""The search for a forecast in a crowd, where forecasts are most of the work.

With no gravity, a free body keeps its heading until it meets something, which brings a new forecast. So it
is entered in the grid a horizon ahead of itself. It can then travel two horizons, and still be within one
of that place, as every search expects. Nor need it keep clear of a body that it is on course to miss.
"""

from shufflepuck.physics.broadphase import list_cells, search_fixed, update_cell
from shufflepuck.physics.compiler import deferred, inlined
from shufflepuck.physics.constants import CYCLE, TOUCH
from shufflepuck.physics.maths import length, square
from shufflepuck.physics.records import NOBODY, BodyRow, Shape
from shufflepuck.physics.state import State


@deferred
def search_ahead(state: State, body: BodyRow) -> tuple[int, float]:
    """Put in `state.found` the bodies that it may meet. Returns their count, and how far that holds for."""
    head = state.head[0]
    speed = length(body.vx, body.vy)
    lead = 0.0 if body.is_driven or speed == 0.0 else head.horizon
    time = lead / speed if lead > 0.0 else 0.0
    x, y = body.x + body.vx * time, body.y + body.vy * time
    update_cell(state, body, x, y)

    reach = body.radius + max(head.horizon, body.pace * (CYCLE - head.now)) + TOUCH
    count = search_fixed(state, x, y, reach)
    furthest_step = head.fastest * CYCLE
    is_coasting = not head.is_slowing and _is_free_disc(body)
    for slot in range(list_cells(state, x, y, reach + max(head.horizon, furthest_step) + head.largest_mover)):
        index = state.cell_lists[slot]
        while index > NOBODY:
            other = state.bodies[index]
            if is_coasting and _is_free_disc(other):
                may_meet = _is_on_course(body, other)
            else:
                their_reach = other.radius + max(other.clearance, furthest_step)
                may_meet = square(other.x - x) + square(other.y - y) <= square(reach + their_reach)
            state.found[count] = index
            count += 1 if may_meet & (index != body.index) else 0
            index = other.next_in_cell
    return count, lead + head.horizon


@inlined
def _is_free_disc(body: BodyRow) -> bool:
    """Neither a motor nor its top speed is about to change its velocity."""
    return (body.kind == Shape.DISC) & (not body.is_driven) & (body.pace <= body.max_speed)


@inlined
def _is_on_course(disc: BodyRow, other: BodyRow) -> bool:
    """Whether they touch, or will if both coast on. `&` and `|` spare branches that are hard to guess."""
    lag = disc.clock - other.clock
    x, y = other.x + other.vx * lag - disc.x, other.y + other.vy * lag - disc.y
    vx, vy = other.vx - disc.vx, other.vy - disc.vy
    touching = square(disc.radius + other.radius + TOUCH)
    will_touch = (x * vx + y * vy < 0.0) & (square(x * vy - y * vx) <= touching * (vx * vx + vy * vy))
    return will_touch | (x * x + y * y <= touching)
