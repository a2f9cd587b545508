"""Each mover's next impact, and the earliest of them all.

The clearances of two movers never add up to more than their gap, and none exceeds the gap to a fixed
body. So a body that stays within its clearance needs no test at all, which is true of most cycles.
"""

from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import CYCLE, JAM_EFFORT, NEVER, TOUCH
from shufflepuck.physics.geometry import can_meet, in_order, separation
from shufflepuck.physics.grid import refile, search
from shufflepuck.physics.impact_time import time_to_impact
from shufflepuck.physics.motion import advance
from shufflepuck.physics.state import NOBODY, BodyRow, HeadRow, State


@inlined
def drift(head: HeadRow) -> float:
    """How far a mover can be from where the grid has it."""
    return head.horizon + head.fastest * CYCLE


@kernel
def forecast(state: State, body: BodyRow) -> None:
    """Find a body's first impact in what remains of the cycle, and renew its clearance."""
    head = state.head[0]
    remaining = CYCLE - head.now
    advance(body, head.now)
    refile(state, body)
    to_fixed = max(head.horizon, body.pace * remaining) + TOUCH
    to_movers = max(2.0 * head.horizon, (body.pace + head.fastest) * remaining) + drift(head) + TOUCH
    clearance, soonest, partner = head.horizon, NEVER, NOBODY
    for slot in range(search(state, body, to_fixed, to_movers)):
        other = state.bodies[state.found[slot]]
        if not can_meet(body, other):
            continue
        if other.is_mover:
            advance(other, head.now)
        a, b = in_order(body, other)
        gap = separation(a, b)[0]
        room = gap - TOUCH
        if other.is_mover:
            other.clearance = min(other.clearance, room / 2.0)
        clearance = min(clearance, room / 2.0 if other.is_mover else room)
        if room <= (body.pace + other.pace) * remaining and not _is_crushed(a, b):
            time = 0.0 if a.is_trap and gap <= 0.0 else time_to_impact(a, b, remaining)
            if time <= remaining and (time, other.index) < (soonest, partner):
                soonest, partner = time, other.index
    body.clearance, body.next_time, body.partner = clearance, min(head.now + soonest, CYCLE), partner
    if partner != NOBODY:
        body.partner_effort = state.bodies[partner].effort
        if not body.is_due:
            body.is_due = True
            state.due[head.due_count] = body.index
            head.due_count += 1


@inlined
def _is_crushed(a: BodyRow, b: BodyRow) -> bool:
    """An unstoppable body has jammed `b`. Nothing can yield, so it passes through for this cycle."""
    return a.inv_mass == 0.0 and b.effort > JAM_EFFORT


@inlined
def earliest_due(state: State) -> int:
    """The body with the earliest impact, or NOBODY. Of equal times, the body added first goes first."""
    head = state.head[0]
    soonest, first, kept = NEVER, NOBODY, 0
    for slot in range(head.due_count):
        body = state.bodies[state.due[slot]]
        if body.partner == NOBODY:
            body.is_due = False
            continue
        state.due[kept] = body.index
        kept += 1
        if (body.next_time, body.index) < (soonest, first):
            soonest, first = body.next_time, body.index
    head.due_count = kept
    return first
