"""Resting and pinched bodies. Impacts in pairs would never end, so all that touch are solved together."""

from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import BACKOFF, CREEP, CYCLE, NUDGE, SAME_WALL, TOUCH
from shufflepuck.physics.forecast import drift
from shufflepuck.physics.geometry import can_meet, in_order, is_guided, measure, separation, to_local
from shufflepuck.physics.grid import search
from shufflepuck.physics.impulse import approach_speed, push_apart, rub
from shufflepuck.physics.maths import length
from shufflepuck.physics.motion import advance, turn_to
from shufflepuck.physics.records import Rows
from shufflepuck.physics.solver import solve
from shufflepuck.physics.state import BodyRow, State


@inlined
def add_member(state: State, body: BodyRow) -> None:
    head = state.head[0]
    if body.inv_mass > 0.0 and not _is_among(state.members, head.member_count, body.index):
        state.members[head.member_count] = body.index
        head.member_count += 1


@kernel
def _is_among(indices: Rows, count: int, index: int) -> bool:
    slot = 0
    while slot < count and indices[slot] != index:
        slot += 1
    return slot < count


@kernel
def gather(state: State) -> int:
    """Grow the members by all that touch them. Fill in their contacts, and return the count."""
    head = state.head[0]
    count = visited = 0
    while visited < head.member_count:
        body = state.bodies[state.members[visited]]
        pushed = length(body.push_x, body.push_y) * (CYCLE - head.now)
        for slot in range(search(state, body, pushed + TOUCH, drift(head) + TOUCH)):
            other = state.bodies[state.found[slot]]
            if other.is_trap or not can_meet(body, other) or _is_among(state.members, visited, other.index):
                continue
            if other.is_mover:
                advance(other, head.now)
            a, b = in_order(body, other)
            has_room = count < len(state.contacts) and head.member_count < len(state.members)
            gap, nx, ny = separation(a, b)
            # A wall that a hand is about to reach counts too, or the paddle would rock between its contacts.
            is_near = gap <= (pushed if is_guided(a, b) and not _is_corner(a, nx, ny) else 0.0) + TOUCH
            if has_room and is_near:
                measure(state.contacts[count], a, b)
                count += 1
                add_member(state, other)
        visited += 1
    return _drop_seams(state.contacts, count, state.bodies)


@inlined
def _is_corner(body: BodyRow, nx: float, ny: float) -> bool:
    across, along = to_local(body.cos, body.sin, nx, ny)
    return body.is_block != 0 and abs(across * along) > BACKOFF


@inlined
def _drop_seams(contacts: Rows, count: int, bodies: Rows) -> int:
    """Drop each corner that is flush with a wall which the same body touches."""
    for i in range(count - 1, -1, -1):
        corner = contacts[i]
        if bodies[corner.a].is_mover or not _is_corner(bodies[corner.a], corner.nx, corner.ny):
            continue
        for j in range(count):
            wall = contacts[j]
            is_flush = (
                wall.nx * corner.nx + wall.ny * corner.ny > SAME_WALL and wall.gap <= corner.gap + BACKOFF
            )
            if j != i and wall.b == corner.b and not bodies[wall.a].is_mover and is_flush:
                count -= 1
                measure(corner, bodies[contacts[count].a], bodies[contacts[count].b])
                break
    return count


@kernel
def ease_apart(state: State, contacts: Rows) -> None:
    """Undo sinking by moving the bodies, which unlike a push adds no energy."""
    for contact in contacts:
        contact.demand = -contact.gap
    solve(contacts, state.bodies, state.matrix, BACKOFF)
    furthest = NUDGE
    for contact in contacts:
        furthest = max(furthest, contact.demand)
    for contact in contacts:
        a, b = state.bodies[contact.a], state.bodies[contact.b]
        shift = contact.impulse * NUDGE / furthest
        a.x -= shift * contact.nx * a.inv_mass
        a.y -= shift * contact.ny * a.inv_mass
        b.x += shift * contact.nx * b.inv_mass
        b.y += shift * contact.ny * b.inv_mass
        if contact.lever != 0.0:
            turn_to(a, a.angle - shift * contact.lever * a.inv_inertia)


@kernel
def settle(state: State, contacts: Rows) -> None:
    """End every approach among the members, with no bounce."""
    _add_motion_to_push(state, -1.0)
    _stop_approaches(state, contacts)
    if len(contacts) == 1:  # friction at one contact of a pinch would reopen the others
        rub(contacts[0], state.bodies[contacts[0].a], state.bodies[contacts[0].b])
    _add_motion_to_push(state, 1.0)
    for contact in contacts:
        if state.bodies[contact.a].inv_mass == 0.0 and state.bodies[contact.a].pace > 0.0:
            return  # nothing slows an unstoppable body, so the top speed gives way to it
    _share_speed_limit(state)


@kernel
def _add_motion_to_push(state: State, sign: float) -> None:
    """Before and after settling, so that its change counts as pressure: a pushed puck does not rattle."""
    for slot in range(state.head[0].member_count):
        body = state.bodies[state.members[slot]]
        body.push_x += sign * body.vx
        body.push_y += sign * body.vy
        body.push_spin += sign * body.spin


@inlined
def _stop_approaches(state: State, contacts: Rows) -> None:
    for contact in contacts:
        contact.demand = approach_speed(contact, state.bodies[contact.a], state.bodies[contact.b])
        if contact.gap > TOUCH:
            contact.demand -= (contact.gap - TOUCH / 2.0) / (CYCLE - state.head[0].now)
    solve(contacts, state.bodies, state.matrix, CREEP / 10.0)
    for contact in contacts:
        push_apart(contact, state.bodies[contact.a], state.bodies[contact.b])


@inlined
def _share_speed_limit(state: State) -> None:
    """Slow all members alike. Slowing only the one past its top speed would drive the others into it."""
    share = 1.0
    for slot in range(state.head[0].member_count):
        body = state.bodies[state.members[slot]]
        speed = length(body.vx, body.vy)
        if speed * share > body.max_speed:
            share = body.max_speed / speed
    for slot in range(state.head[0].member_count):
        body = state.bodies[state.members[slot]]
        body.vx *= share
        body.vy *= share
        body.spin *= share
