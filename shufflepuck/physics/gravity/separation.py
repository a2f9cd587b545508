"""Undoing the slight overlaps that `relax` leaves in a pile, by moving its members.

A push would not do: it would leave them drifting, and friction can lock a wedged body against any push.
"""

from shufflepuck.physics.compiler import kernel
from shufflepuck.physics.constants import CYCLE, SKIN
from shufflepuck.physics.depenetration import deepest_of
from shufflepuck.physics.gravity.relaxation import relax, tolerance_for
from shufflepuck.physics.gravity.tilt import Tilt
from shufflepuck.physics.impulse import approach_speed
from shufflepuck.physics.motion import halt, keep_pose, shift_from_kept
from shufflepuck.physics.records import Rows

_LONGEST_MOVE = SKIN / 2.0  # m: too short to take a body into any that its pile does not know of


@kernel
def separate(tilt: Tilt, bodies: Rows, members: Rows, contacts: Rows) -> None:
    """The move is the flight that would end every overlap in one cycle, from rest and with no friction."""
    tolerance = tolerance_for(members, bodies)
    if deepest_of(contacts) <= tolerance * CYCLE:
        return
    for index in members:
        body, rest = bodies[index], tilt.rests[index]
        rest.kept_vx, rest.kept_vy, rest.kept_spin = body.vx, body.vy, body.spin
        halt(body)
    slippery = tilt.spare[: len(contacts)]
    for slot in range(len(contacts)):
        slippery[slot] = contacts[slot]
        contact = slippery[slot]
        contact.friction = contact.impulse = contact.rub = 0.0
        contact.demand = approach_speed(contact, bodies[contact.a], bodies[contact.b])  # of a moving wall
        contact.allowed = contact.demand + contact.gap / CYCLE
    relax(slippery, bodies, tolerance / 2.0)

    time = CYCLE
    for index in members:
        body = bodies[index]
        pace = abs(body.vx) + abs(body.vy) + abs(body.spin) * body.radius
        time = _LONGEST_MOVE / pace if pace * time > _LONGEST_MOVE else time
    for slot in range(len(contacts)):
        contact = slippery[slot]
        closing = approach_speed(contact, bodies[contact.a], bodies[contact.b]) - contact.demand
        contacts[slot].gap -= closing * time
    for index in members:
        body, rest = bodies[index], tilt.rests[index]
        keep_pose(body)
        shift_from_kept(body, body.vx * time, body.vy * time, body.spin * time)
        body.clearance -= _LONGEST_MOVE
        body.vx, body.vy, body.spin = rest.kept_vx, rest.kept_vy, rest.kept_spin
