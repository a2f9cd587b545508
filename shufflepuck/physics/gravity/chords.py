"""A body that slides round the inside of an arc flies along a chord in each cycle.

The push that turns it onto the chord would add to its energy, and the push that ends the chord would take
that back. The body may leave the arc between the two, so its pile's speed makes up for each at once.
"""

import math

from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import CYCLE
from shufflepuck.physics.gravity.resting import bending_in_curve, fall_of
from shufflepuck.physics.gravity.tilt import TiltRow
from shufflepuck.physics.impulse import approach_speed
from shufflepuck.physics.maths import square
from shufflepuck.physics.records import BodyRow, ContactRow, Rows, Shape

_MOST_WORK = 0.1  # of a pile's energy: more comes only from the loads in a crush


@inlined
def note_approaches(bodies: Rows, contacts: Rows) -> None:
    """Call this before the contacts' impulses are applied, and `undo_work_of_chords` afterwards."""
    for contact in contacts:
        if bodies[contact.a].kind == Shape.ARC:
            contact.approach_before = approach_speed(contact, bodies[contact.a], bodies[contact.b])


@kernel
def undo_work_of_chords(tilt: TiltRow, bodies: Rows, members: Rows, contacts: Rows, lag: float) -> None:
    """All members are slowed or sped up alike, so that none is driven into another.

    Their velocities lack `lag` seconds of the fall that they truly have.
    """
    work = 0.0
    for contact in contacts:
        if bodies[contact.a].kind == Shape.ARC and contact.impulse > 0.0:
            work += _work_of(contact, bodies[contact.a], bodies[contact.b], tilt)
    if work == 0.0:
        return
    energy = 0.0
    for index in members:
        body = bodies[index]
        x, y = fall_of(body, tilt)
        energy += _kinetic_energy(body) + body.mass * (body.vx * x + body.vy * y) * lag / 2.0
    if abs(work) < _MOST_WORK * energy:
        share = math.sqrt(1.0 - work / energy)
        for index in members:
            body = bodies[index]
            body.vx, body.vy, body.spin = body.vx * share, body.vy * share, body.spin * share


@inlined
def _work_of(contact: ContactRow, arc: BodyRow, body: BodyRow, tilt: TiltRow) -> float:
    """An impulse works at the mean of the speeds before and after it. So does the half cycle's weight."""
    approach = (contact.approach_before + approach_speed(contact, arc, body)) / 2.0
    of_chord = bending_in_curve(contact, arc, body) * CYCLE / 2.0  # any more is a true loss
    x, y = fall_of(body, tilt)
    weight = -body.mass * (x * contact.nx + y * contact.ny)
    if body.kind == Shape.BLOCK:  # it slides on two corners
        weight /= 2.0
    return -(contact.impulse + weight * CYCLE / 2.0) * min(max(approach, -of_chord), of_chord)


@inlined
def _kinetic_energy(body: BodyRow) -> float:
    of_spin = square(body.spin) / body.inv_inertia if body.inv_inertia > 0.0 else 0.0
    return ((square(body.vx) + square(body.vy)) * body.mass + of_spin) / 2.0
