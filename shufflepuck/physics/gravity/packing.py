"""A pile as its solver sees it. That goes over it hundreds of times, so all is worked out and packed small.

It works on copies of the velocities, and so leaves no trace if it fails.
"""

from typing import NamedTuple, Protocol

import numpy as np

from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.impulse import inverse_mass_along
from shufflepuck.physics.motion import along_track, keep_on_track
from shufflepuck.physics.records import BodyRow, ContactRow, Rows, record_type

# Contacts that are so far apart seldom share a body. In that order, a deep pile is solved five times as fast.
_STRIDE = 7


class MotionRow(Protocol):
    body: int
    vx: float
    vy: float
    spin: float
    last_vx: float  # after the sweep before the last
    last_vy: float
    last_spin: float


class ConstraintRow(Protocol):
    """One direction at one contact: along its normal, or across it for friction."""

    a: int  # rows of `Packed.motions`
    b: int
    x: float  # the direction, and the levers of a force in it
    y: float
    lever_a: float
    lever_b: float
    a_vx: float  # what a unit impulse takes from `a`
    a_vy: float
    a_spin: float
    b_vx: float  # and what it gives to `b`
    b_vy: float
    b_spin: float
    inv_mass: float  # by how much it parts them
    mass: float
    allowed: float  # the approach or the slip that it aims at
    friction: float
    source: int  # its contact, or else the push that its friction depends on
    grip: float  # the most that friction can give
    impulse: float
    heading: float  # the change of the impulse in the last sweep and leap


MOTION = record_type(MotionRow)
CONSTRAINT = record_type(ConstraintRow)


class Packed(NamedTuple):
    slots: Rows  # each body's row in `motions`, if it has one
    motions: Rows
    pushes: Rows
    rubs: Rows


def new_packed(body_count: int, room: int) -> Packed:
    return Packed(
        np.zeros(body_count, np.int64),
        np.zeros(body_count + room, MOTION),
        np.zeros(room, CONSTRAINT),
        np.zeros(room, CONSTRAINT),
    )


@kernel
def pack(packed: Packed, contacts: Rows, bodies: Rows, with_friction: bool) -> tuple[int, int]:
    """Each contact gets a push, and perhaps a rub. Returns the counts of the motions and the rubs."""
    motion_count = push_count = rub_count = 0
    for start in range(min(_STRIDE, len(contacts))):
        for slot in range(start, len(contacts), _STRIDE):
            contact: ContactRow = contacts[slot]
            a, b = bodies[contact.a], bodies[contact.b]
            push = packed.pushes[push_count]
            push.a, motion_count = _slot_for(packed, a, motion_count)
            push.b, motion_count = _slot_for(packed, b, motion_count)
            _aim(push, a, b, (contact.nx, contact.ny), (contact.lever_a, contact.lever_b))
            push.allowed, push.source, push.impulse = contact.allowed, slot, contact.impulse
            if with_friction and contact.friction > 0.0:
                rub = packed.rubs[rub_count]
                rub_count += 1
                rub.a, rub.b = push.a, push.b
                _aim(rub, a, b, (-contact.ny, contact.nx), (contact.reach_a, -contact.reach_b))
                rub.allowed, rub.source, rub.impulse = contact.allowed_slip, push_count, contact.rub
                rub.friction = contact.friction
            push_count += 1
    return motion_count, rub_count


@inlined
def unpack(motions: Rows, pushes: Rows, rubs: Rows, contacts: Rows, bodies: Rows) -> None:
    for motion in motions:
        body = bodies[motion.body]
        if body.inv_mass > 0.0:
            body.vx, body.vy, body.spin = motion.vx, motion.vy, motion.spin
            keep_on_track(body)
    for push in pushes:
        contacts[push.source].impulse = push.impulse
    for rub in rubs:
        contacts[pushes[rub.source].source].rub = rub.impulse


@inlined
def closing_speed(row: ConstraintRow, motions: Rows) -> float:
    a, b = motions[np.uint64(row.a)], motions[np.uint64(row.b)]  # unsigned spares the check for a negative
    of_centres = (a.vx - b.vx) * row.x + (a.vy - b.vy) * row.y
    return float(of_centres + (a.spin * row.lever_a - b.spin * row.lever_b))


@inlined
def apply(row: ConstraintRow, motions: Rows, impulse: float) -> None:
    a, b = motions[np.uint64(row.a)], motions[np.uint64(row.b)]
    a.vx, a.vy, a.spin = a.vx - impulse * row.a_vx, a.vy - impulse * row.a_vy, a.spin - impulse * row.a_spin
    b.vx, b.vy, b.spin = b.vx + impulse * row.b_vx, b.vy + impulse * row.b_vy, b.spin + impulse * row.b_spin


@inlined
def _slot_for(packed: Packed, body: BodyRow, count: int) -> tuple[int, int]:
    """Its row, and the new count. A wall gets one for each contact, so that none waits on another."""
    slot = packed.slots[body.index]
    if body.inv_mass > 0.0 and slot < count and packed.motions[slot].body == body.index:
        return slot, count
    packed.slots[body.index] = count
    motion = packed.motions[count]
    motion.body, motion.vx, motion.vy, motion.spin = body.index, body.vx, body.vy, body.spin
    return count, count + 1


@kernel
def _aim(
    row: ConstraintRow, a: BodyRow, b: BodyRow, direction: tuple[float, float], levers: tuple[float, float]
) -> None:
    row.x, row.y = direction
    row.lever_a, row.lever_b = levers
    row.a_vx, row.a_vy = along_track(a, row.x * a.inv_mass, row.y * a.inv_mass)
    row.b_vx, row.b_vy = along_track(b, row.x * b.inv_mass, row.y * b.inv_mass)
    row.a_spin, row.b_spin = row.lever_a * a.inv_inertia, row.lever_b * b.inv_inertia
    row.inv_mass = inverse_mass_along(a, b, row.x, row.y, row.lever_a, row.lever_b)
    row.mass = 1.0 / row.inv_mass
    row.grip = row.heading = 0.0
