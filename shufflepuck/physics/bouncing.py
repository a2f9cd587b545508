"""A pair's rebound: at one point, along a flat face, or round the inside of a curve."""

import math

from shufflepuck.physics.broadphase import search
from shufflepuck.physics.collision.filtering import can_meet
from shufflepuck.physics.collision.narrowphase import find_contacts
from shufflepuck.physics.compiler import deferred, inlined
from shufflepuck.physics.constants import (
    CREEP,
    CYCLE,
    ELASTIC_RUNNING_ANGLE,
    KICK_INTERVAL,
    MOST_CHORDS,
    RUNNING_ANGLE,
    SAME_WALL,
    SOLVED,
    TOUCH,
)
from shufflepuck.physics.impulse import apply_friction, apply_normal_impulse, approach_speed, stopping_impulse
from shufflepuck.physics.material import is_lossless, restitution_of
from shufflepuck.physics.maths import square
from shufflepuck.physics.motion import along_track, from_local, limit_speed
from shufflepuck.physics.records import BodyRow, ContactRow, HeadRow, Rows, Shape
from shufflepuck.physics.solver import solve
from shufflepuck.physics.state import State

_STEEPEST_CHORD = 0.5  # rad
_JUST_UNDER_ONE = 1.0 - 2e-16  # takes back what rounding adds, which would build up over millions of chords
_STEEPENING = 1.1  # friction takes speed along a chord, and so makes it up to this many times steeper


@inlined
def bounce(state: State, a: BodyRow, b: BodyRow, count: int) -> float:
    """Rebound at the pair's `count` contacts, and return the impulse along their normals.

    The impulses that would just end the approach are made larger by the restitution. That is Poisson's
    rule, which adds no energy at any number of contacts, and sends a flat face back with no spin.
    """
    if b.kind == Shape.BLOCK and not (a.is_mover or b.is_driven):
        count = _add_rest_of_wall(state, a, b, count)
    bodies = state.bodies
    contacts = state.contacts[:count]
    if count == 1:
        contacts[0].impulse = stopping_impulse(contacts[0], a, b)
    else:
        for contact in contacts:
            contact.demand = approach_speed(contact, bodies[contact.a], b)
        solve(contacts, bodies, state.matrix, SOLVED)
    for contact in contacts:
        contact.impulse *= 1.0 + restitution_of(a, b)
        apply_normal_impulse(contact, bodies[contact.a], b)
    for contact in contacts:
        apply_friction(contact, bodies[contact.a], b, max(a.tangential_restitution, b.tangential_restitution))
    if a.kick > 0.0 and not b.is_driven:
        _kick(state.head[0], contacts, a, b)
    limit_speed(a)
    limit_speed(b)
    return _total_impulse(contacts)


@inlined
def _total_impulse(contacts: Rows) -> float:
    total = 0.0
    for contact in contacts:
        total += contact.impulse
    return total


@deferred
def _kick(head: HeadRow, contacts: Rows, bumper: BodyRow, body: BodyRow) -> None:
    """Add the bumper's kick to a rebound. Several contacts share it as they shared the impulse."""
    time = head.cycle * CYCLE + head.now
    is_rattling = time < body.kickable_from
    body.kickable_from = time + KICK_INTERVAL
    total = _total_impulse(contacts)
    if is_rattling or total <= 0.0:
        return
    for contact in contacts:
        kick = bumper.kick * (contact.impulse / total)
        x, y = along_track(body, contact.nx, contact.ny)
        body.vx += kick * x
        body.vy += kick * y
        contact.impulse += kick * body.mass


@inlined
def running_angle(arc: BodyRow, disc: BodyRow) -> float:
    """The angle between the curve and the chords along which a disc runs round it."""
    finest = ELASTIC_RUNNING_ANGLE if is_lossless(arc, disc) else RUNNING_ANGLE
    turn_per_cycle = disc.pace * CYCLE / (arc.radius - disc.radius)
    return min(max(finest, turn_per_cycle / (2.0 * MOST_CHORDS)), _STEEPEST_CHORD)


@inlined
def is_running(contact: ContactRow, a: BodyRow, b: BodyRow) -> bool:
    """Whether a free disc is following the inside of a curve."""
    if not contact.is_hollow or b.is_driven or b.is_on_track or a.radius <= b.radius:
        return False
    # A disc that comes in along a tangent is noticed only once it has sunk a little, and so more steeply.
    skimming_angle = math.sqrt(2.0 * max(-contact.gap, 0.0) / (a.radius - b.radius))
    steepest = max(running_angle(a, b), skimming_angle) * _STEEPENING
    return running_angle(a, b) * b.pace > CREEP and abs(approach_speed(contact, a, b)) <= steepest * b.pace


@deferred
def run_on(contact: ContactRow, arc: BodyRow, disc: BodyRow) -> None:
    """Turn the disc onto its next chord, with no loss but friction's.

    The contact is a lasting one. Its impulses add up to the normal force m v² / (R - r), and rub accordingly.
    """
    approach = approach_speed(contact, arc, disc)
    along = disc.vy * contact.nx - disc.vx * contact.ny
    speed_squared = square(disc.vx) + square(disc.vy)
    speed = math.sqrt(speed_squared)
    leaving = running_angle(arc, disc) * speed
    onward = math.copysign(math.sqrt((speed - leaving) * (speed + leaving)), along)
    disc.vx, disc.vy = from_local(contact.nx, contact.ny, leaving, onward)
    while square(disc.vx) + square(disc.vy) > speed_squared:
        disc.vx *= _JUST_UNDER_ONE
        disc.vy *= _JUST_UNDER_ONE
    contact.impulse = max(0.0, approach + leaving) * disc.mass
    apply_friction(contact, arc, disc, 0.0)


@deferred
def _add_rest_of_wall(state: State, wall: BodyRow, box: BodyRow, count: int) -> int:
    """A flat wall may be made of many blocks, and a box may land on several at once."""
    contacts = state.contacts
    for slot in range(search(state, box, TOUCH, TOUCH)):
        other = state.bodies[state.found[slot]]
        if other.is_mover or other.is_trap or other.index == wall.index or not can_meet(other, box):
            continue
        for new in range(count, find_contacts(contacts, count, other, box, TOUCH)):
            if contacts[new].nx * contacts[0].nx + contacts[new].ny * contacts[0].ny > SAME_WALL:
                contacts[count] = contacts[new]
                count += 1
    return count
