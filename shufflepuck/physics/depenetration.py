"""Undoing overlaps by moving the bodies, which unlike a push adds no energy.

Every move is checked, and taken back if it has sunk any body deeper. So no move can cross a wall.
"""

from shufflepuck.physics.broadphase import search, update_cell
from shufflepuck.physics.collision.filtering import can_meet, in_order
from shufflepuck.physics.collision.narrowphase import gap_between
from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import BACKOFF, CONTACT_EFFORT, SINK, SUNK
from shufflepuck.physics.forecast import passes_through
from shufflepuck.physics.island import gather_island
from shufflepuck.physics.motion import advance, along_track, keep_pose, shift_from_kept
from shufflepuck.physics.records import BodyRow, Rows
from shufflepuck.physics.solver import solve
from shufflepuck.physics.state import State

_MOST_MOVES = 40  # in one go
_MOST_HALVINGS = 24  # of a move that sinks something else
_LONGEST_MOVE = 0.5  # of a body's least half size, so that it cannot jump over a thin wall


@kernel
def depenetrate(state: State) -> int:
    """Move the members, and all that they touch, until none overlap or none can move. Returns the effort."""
    effort = 0
    for _ in range(_MOST_MOVES):
        contacts = state.contacts[: gather_island(state, True)]
        effort += CONTACT_EFFORT * len(contacts)
        if deepest_of(contacts) <= SUNK or not _move_apart(state, contacts):
            break
    return effort


@inlined
def deepest_of(contacts: Rows) -> float:
    deepest = 0.0
    for contact in contacts:
        deepest = max(deepest, -contact.gap)
    return deepest


@inlined
def _move_apart(state: State, contacts: Rows) -> bool:
    """Make as much as is safe of the move that would end every overlap. Returns whether any was."""
    for contact in contacts:
        contact.demand = -contact.gap
    solve(contacts, state.bodies, state.matrix, BACKOFF)
    members = state.members[: state.head[0].member_count]
    share = 1.0
    for index in members:
        body = state.bodies[index]
        keep_pose(body)
        x, y, turn = _wanted_move(body, contacts)
        distance = abs(x) + abs(y) + abs(turn) * body.radius
        longest = _LONGEST_MOVE * min(body.half_width, body.half_depth)
        if distance * share > longest:
            share = longest / distance
    for _ in range(_MOST_HALVINGS):
        _move_members(state, contacts, share)
        if not _has_sunk_anything(state, contacts):
            return True
        share /= 2.0
    _move_members(state, contacts, 0.0)
    return False


@kernel
def _wanted_move(body: BodyRow, contacts: Rows) -> tuple[float, float, float]:
    x = y = turn = 0.0
    for contact in contacts:
        if contact.a == body.index:
            push, lever = -contact.impulse, contact.lever_a
        elif contact.b == body.index:
            push, lever = contact.impulse, contact.lever_b
        else:
            continue
        x += push * contact.nx * body.inv_mass
        y += push * contact.ny * body.inv_mass
        turn += push * lever * body.inv_inertia
    x, y = along_track(body, x, y)
    return x, y, turn


@kernel
def _move_members(state: State, contacts: Rows, share: float) -> None:
    for slot in range(state.head[0].member_count):
        body = state.bodies[state.members[slot]]
        x, y, turn = _wanted_move(body, contacts)
        shift_from_kept(body, x * share, y * share, turn * share)
        update_cell(state, body, body.x, body.y)


@kernel
def _has_sunk_anything(state: State, contacts: Rows) -> bool:
    """A body may be no deeper in a wall than it was. Loose bodies may share out their worst overlap."""
    head = state.head[0]
    worst_before = deepest_of(contacts)
    for member in range(head.member_count):
        body = state.bodies[state.members[member]]
        for slot in range(search(state, body, 0.0, 0.0)):
            other = state.bodies[state.found[slot]]
            if other.is_trap or not can_meet(body, other):
                continue
            if other.is_mover:
                advance(other, head.now)
            a, b = in_order(body, other)
            gap = gap_between(a, b)
            allowed = worst_before if a.inv_mass > 0.0 else _depth_before(contacts, a, b)
            was_passing_through = allowed == 0.0 and passes_through(a, b, gap + worst_before)
            if -gap > max(allowed, SINK) and not was_passing_through:
                return True
    return False


@inlined
def _depth_before(contacts: Rows, a: BodyRow, b: BodyRow) -> float:
    depth = 0.0
    for contact in contacts:
        if contact.a == a.index and contact.b == b.index:
            depth = max(depth, -contact.gap)
    return depth
