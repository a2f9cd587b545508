"""The heap: all the bodies that touch a pair, directly or through others, and their contacts."""

from shufflepuck.physics.collision.pairing import can_meet, in_order, is_guided
from shufflepuck.physics.collision.pairs import find_contacts
from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import BACKOFF, BOUNCE_THRESHOLD, CREEP, CYCLE, SAME_WALL, TOUCH
from shufflepuck.physics.forecast import passes_through
from shufflepuck.physics.grid import search
from shufflepuck.physics.impulse import blow_speed
from shufflepuck.physics.maths import length
from shufflepuck.physics.motion import advance
from shufflepuck.physics.records import Rows
from shufflepuck.physics.rows import BodyRow, ContactRow
from shufflepuck.physics.state import State


@kernel
def add_member(state: State, body: BodyRow) -> None:
    head = state.head[0]
    if body.inv_mass > 0.0 and not _is_among(state.members, head.member_count, body.index):
        state.members[head.member_count] = body.index
        head.member_count += 1


@inlined
def restitution_of(a: BodyRow, b: BodyRow) -> float:
    return 0.0 if is_guided(a, b) else min(a.restitution, b.restitution)


@inlined
def is_lossless(a: BodyRow, b: BodyRow) -> bool:
    return restitution_of(a, b) == 1.0 and not (a.is_driven or b.is_driven)


@kernel
def is_blow(contact: ContactRow, a: BodyRow, b: BodyRow) -> bool:
    """Whether they meet hard enough to bounce, and do not just rest on each other."""
    return blow_speed(contact, a, b) > (CREEP if is_lossless(a, b) else BOUNCE_THRESHOLD)


@kernel
def gather(state: State, with_blows: bool) -> int:
    """Grow the members by all that touch them. Fill in their contacts, and return the count.

    Without `with_blows`, a contact that is about to bounce is left to do so by itself. That lets a row of
    touching discs pass an impact along.
    """
    head = state.head[0]
    count = 0
    visited = 0
    while visited < head.member_count:
        body = state.bodies[state.members[visited]]
        # A wall that a hand is about to reach counts too, or the paddle would rock between its contacts.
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
                if _belongs(state.contacts[new], a, b, with_blows):
                    state.contacts[count] = state.contacts[new]
                    count += 1
            if count > before:
                add_member(state, other)
        visited += 1
        if count == len(state.contacts) or head.member_count > len(state.contacts):
            break
    return _drop_seams(state.contacts, count, state.bodies)


@inlined
def _belongs(contact: ContactRow, a: BodyRow, b: BodyRow, with_blows: bool) -> bool:
    if passes_through(a, b, contact.gap):
        return False
    if contact.gap > TOUCH:
        return not contact.is_corner
    return with_blows or is_guided(a, b) or not is_blow(contact, a, b)


@kernel
def _is_among(indices: Rows, count: int, index: int) -> bool:
    slot = 0
    while slot < count and indices[slot] != index:
        slot += 1
    return slot < count


@inlined
def _drop_seams(contacts: Rows, count: int, bodies: Rows) -> int:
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
