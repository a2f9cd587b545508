"""Each mover's next impact, and the earliest of them all.

Two bodies that each travel no further than their clearance cannot meet. So a body that stays within its
clearance needs no test at all, which is true of most cycles.
"""

from shufflepuck.physics.broadphase import search, update_cell
from shufflepuck.physics.collision.box_and_disc import from_box
from shufflepuck.physics.collision.filtering import can_meet, in_order, margin
from shufflepuck.physics.collision.narrowphase import gap_between, gap_of_discs, time_to_impact
from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import CYCLE, DEEPEST, JAM_EFFORT, NEVER, SINK, TOUCH
from shufflepuck.physics.crowds import search_ahead
from shufflepuck.physics.maths import length
from shufflepuck.physics.motion import advance, is_unstoppable
from shufflepuck.physics.records import NO_CLEARANCE, NOBODY, BodyRow, Shape
from shufflepuck.physics.state import State

_TINY = 1e-100  # added to a divisor that may be zero


@kernel
def forecast(state: State, body: BodyRow) -> None:
    """Find a body's first impact in what remains of the cycle, and renew its clearance."""
    head = state.head[0]
    remaining = CYCLE - head.now
    advance(body, head.now)
    count, clearance = search_ahead(state, body) if head.is_crowd else _search_around(state, body)
    soonest, partner = NEVER, NOBODY
    for slot in range(count):
        other = state.bodies[state.found[slot]]
        if not can_meet(body, other):
            continue
        if other.is_mover:
            advance(other, head.now)
        gap, mine, theirs = _gap_and_closing_shares(body, other)
        room = gap - TOUCH
        clearance = min(clearance, _divide_clearance(room, mine, theirs, other))
        if room <= (mine * body.pace + theirs * other.pace) * min(remaining, soonest):
            a, b = in_order(body, other)
            time = _time_to_respond(a, b, gap, remaining)
            if time <= remaining and _is_earlier(time, other.index, soonest, partner):
                soonest, partner = time, other.index
    body.clearance = clearance
    body.partner = partner
    if partner != NOBODY:
        body.next_time = min(head.now + soonest, CYCLE)
        body.partner_effort = state.bodies[partner].effort
        if not body.is_due:
            body.is_due = True
            state.due[head.due_count] = body.index
            head.due_count += 1


@inlined
def passes_through(a: BodyRow, b: BodyRow, gap: float) -> bool:
    """An unstoppable body has jammed `b`. Nothing can yield, so it passes through until they are apart."""
    return is_unstoppable(a) and (b.effort > JAM_EFFORT or gap < -DEEPEST)


@inlined
def earliest_due(state: State) -> int:
    """The body with the earliest impact, or NOBODY. Bodies with no impact left are taken off the list."""
    head = state.head[0]
    soonest, first = NEVER, NOBODY
    kept = 0
    for slot in range(head.due_count):
        body = state.bodies[state.due[slot]]
        if body.partner == NOBODY:
            body.is_due = False
            continue
        state.due[kept] = body.index
        kept += 1
        if _is_earlier(body.next_time, body.index, soonest, first):
            soonest, first = body.next_time, body.index
    head.due_count = kept
    return first


@inlined
def _search_around(state: State, body: BodyRow) -> tuple[int, float]:
    """Put in `state.found` the bodies that it may meet. Returns their count, and how far that holds for."""
    head = state.head[0]
    remaining = CYCLE - head.now
    update_cell(state, body, body.x, body.y)
    to_fixed = max(head.horizon, body.pace * remaining) + TOUCH
    to_movers = max(2.0 * head.horizon, (body.pace + head.fastest) * remaining) + TOUCH
    return search(state, body, to_fixed, to_movers), head.horizon


@inlined
def _gap_and_closing_shares(body: BodyRow, other: BodyRow) -> tuple[float, float, float]:
    """Their gap, and the most of it that each closes for every metre that it travels."""
    a, b = in_order(body, other)
    if body.kind == Shape.DISC and other.kind == Shape.DISC:
        x, y = other.x - body.x, other.y - body.y
        return gap_of_discs(a, b), _directness(body, x, y), _directness(other, -x, -y)
    if body.kind == Shape.DISC and other.kind == Shape.BLOCK and not other.is_mover:
        distance, nx, ny = from_box(other, body.x, body.y)
        return distance - margin(a, b), _directness(body, -nx, -ny), 0.0
    return gap_between(a, b), 1.0, 1.0 if other.is_mover else 0.0


@inlined
def _directness(disc: BodyRow, x: float, y: float) -> float:
    """How far a disc goes toward (x, y) for each metre that it travels. A free disc keeps its heading."""
    if disc.is_driven or disc.swerves:
        return 1.0
    return max(disc.vx * x + disc.vy * y, 0.0) / (disc.pace * length(x, y) + _TINY)


@inlined
def _divide_clearance(room: float, mine: float, theirs: float, other: BodyRow) -> float:
    """Cut the other's clearance to a fair share of the room, and return the clearance that the rest gives."""
    if room <= 0.0:
        other.clearance = NO_CLEARANCE
        return NO_CLEARANCE
    fair = room / (mine + theirs + _TINY)
    other.clearance = min(other.clearance, fair if theirs > 0.0 else NEVER)
    return (room - theirs * max(other.clearance, 0.0)) / (mine + _TINY)


@inlined
def _time_to_respond(a: BodyRow, b: BodyRow, gap: float, remaining: float) -> float:
    if a.is_trap and gap <= 0.0:
        return 0.0
    if passes_through(a, b, gap):
        return NEVER
    if gap < -SINK and b.effort == 0:  # they are to be moved apart, which is tried once a cycle
        return 0.0
    return time_to_impact(a, b, remaining)


@inlined
def _is_earlier(time: float, index: int, other_time: float, other_index: int) -> bool:
    """Of equal times, the body added first goes first."""
    return time < other_time or (time == other_time and index < other_index)
