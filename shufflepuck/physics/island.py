"""An island is all the bodies that touch a pair, directly or through others. They are its members.

Among resting or pinched bodies, impacts in pairs would never end. So their island is solved as a whole.
"""

import math

from shufflepuck.physics.broadphase import search
from shufflepuck.physics.collision.filtering import can_meet, in_order, is_guided
from shufflepuck.physics.collision.narrowphase import find_contacts
from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import BACKOFF, CYCLE, SAME_WALL, SOLVED, TOUCH
from shufflepuck.physics.forecast import passes_through
from shufflepuck.physics.impulse import apply_friction, apply_normal_impulse, approach_speed, will_bounce
from shufflepuck.physics.maths import length, square
from shufflepuck.physics.motion import advance, is_unstoppable, keep_on_track
from shufflepuck.physics.records import BodyRow, ContactRow, Rows
from shufflepuck.physics.solver import solve
from shufflepuck.physics.state import State

_ROUNDING = 1e-13  # a smaller relative gain of energy is not worth undoing


@kernel
def add_member(state: State, body: BodyRow) -> None:
    head = state.head[0]
    if body.inv_mass > 0.0 and not _is_among(state.members, head.member_count, body.index):
        state.members[head.member_count] = body.index
        head.member_count += 1


@kernel
def gather_island(state: State, with_bounces: bool) -> int:
    """Grow the members by all that touch them. Fill in their contacts, and return the count.

    Without `with_bounces`, a contact that is about to bounce is left to do so by itself. That lets a row of
    touching discs pass an impact along.
    """
    head = state.head[0]
    count = 0
    visited = 0
    while visited < head.member_count:
        body = state.bodies[state.members[visited]]
        # A wall that a motor is about to reach counts too, or the paddle would rock between its contacts.
        pushed = length(body.push_x, body.push_y) * (CYCLE - head.now)
        for slot in range(search(state, body, pushed + TOUCH, TOUCH)):
            other = state.bodies[state.found[slot]]
            if other.is_trap or not can_meet(body, other) or _is_among(state.members, visited, other.index):
                continue
            if other.is_mover:
                advance(other, head.now)
            a, b = in_order(body, other)
            before = count
            found = find_contacts(state.contacts, count, a, b, TOUCH + (pushed if is_guided(a, b) else 0.0))
            for new in range(before, found):
                if _belongs(state.contacts[new], a, b, with_bounces):
                    state.contacts[count] = state.contacts[new]
                    count += 1
            if count > before:
                add_member(state, other)
        visited += 1
        if count == len(state.contacts) or head.member_count > len(state.contacts):
            break
    return drop_seams(state.contacts, count, state.bodies)


@inlined
def _belongs(contact: ContactRow, a: BodyRow, b: BodyRow, with_bounces: bool) -> bool:
    if passes_through(a, b, contact.gap):
        return False
    if contact.gap > TOUCH:
        return not contact.is_corner
    return with_bounces or is_guided(a, b) or not will_bounce(contact, a, b)


@kernel
def _is_among(indices: Rows, count: int, index: int) -> bool:
    slot = 0
    while slot < count and indices[slot] != index:
        slot += 1
    return slot < count


@inlined
def drop_seams(contacts: Rows, count: int, bodies: Rows) -> int:
    """Drop each corner that is flush with a wall which the same body touches."""
    for slot in range(count - 1, -1, -1):
        corner = contacts[slot]
        if not corner.is_corner or bodies[corner.a].is_mover:
            continue
        for other_slot in range(count):
            wall = contacts[other_slot]
            is_parallel = wall.nx * corner.nx + wall.ny * corner.ny > SAME_WALL
            is_flush = is_parallel and wall.gap <= corner.gap + BACKOFF
            if other_slot != slot and wall.b == corner.b and not bodies[wall.a].is_mover and is_flush:
                count -= 1
                contacts[slot] = contacts[count]
                break
    return count


@kernel
def settle(state: State, contacts: Rows) -> None:
    """End every approach among the members, with no bounce."""
    bodies = state.bodies
    energy = _energy(state)
    _add_motion_to_push(state, -1.0)
    is_powered = False
    for contact in contacts:
        contact.demand = approach_speed(contact, bodies[contact.a], bodies[contact.b])
        if contact.gap > TOUCH:  # it may close in for the rest of the cycle
            contact.demand -= (contact.gap - TOUCH / 2.0) / (CYCLE - state.head[0].now)
        is_powered |= is_unstoppable(bodies[contact.a])
    solve(contacts, bodies, state.matrix, SOLVED)
    for contact in contacts:
        apply_normal_impulse(contact, bodies[contact.a], bodies[contact.b])
    if len(contacts) == 1:  # friction at one contact of a pinch would reopen the others
        apply_friction(contacts[0], bodies[contacts[0].a], bodies[contacts[0].b], 0.0)
    for slot in range(state.head[0].member_count):
        keep_on_track(bodies[state.members[slot]])
    _add_motion_to_push(state, 1.0)
    if not is_powered:  # nothing slows an unstoppable body, so every limit gives way to it
        _slow_to_limits(state, energy)


@kernel
def _add_motion_to_push(state: State, sign: float) -> None:
    """Before and after settling, so that its change counts as pressure: a pushed puck does not rattle."""
    for slot in range(state.head[0].member_count):
        body = state.bodies[state.members[slot]]
        body.push_x += sign * body.vx
        body.push_y += sign * body.vy
        body.push_spin += sign * body.spin


@kernel
def _energy(state: State) -> float:
    """Twice the members' kinetic energy."""
    energy = 0.0
    for slot in range(state.head[0].member_count):
        body = state.bodies[state.members[slot]]
        energy += (square(body.vx) + square(body.vy)) * body.mass
        if body.inv_inertia > 0.0:
            energy += square(body.spin) / body.inv_inertia
    return energy


@inlined
def _slow_to_limits(state: State, energy_before: float) -> None:
    """Keep to every top speed, and undo any energy that rounding has added in a nearly singular island.

    All members are slowed alike. Slowing only the one past its top speed would drive the others into it.
    """
    energy = _energy(state)
    share = math.sqrt(energy_before / energy) if energy > energy_before * (1.0 + _ROUNDING) else 1.0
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
