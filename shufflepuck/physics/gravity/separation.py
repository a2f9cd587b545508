"""Undoing the slight overlaps that `relax` leaves in a pile, by moving its members.

A push would not do: it would leave them drifting, and friction can lock a wedged body against any push.
"""

from shufflepuck.physics.compiler import kernel
from shufflepuck.physics.constants import CYCLE, SKIN
from shufflepuck.physics.depenetration import deepest_of
from shufflepuck.physics.gravity.packing import Packed, closing_speed, pack
from shufflepuck.physics.gravity.relaxation import solve_packed, tolerance_for
from shufflepuck.physics.motion import keep_pose, shift_from_kept
from shufflepuck.physics.records import Rows

_LONGEST_MOVE = SKIN / 2.0  # m: too short to take a body into any that its pile does not know of


@kernel
def separate(packed: Packed, bodies: Rows, members: Rows, contacts: Rows) -> None:
    """The move is the flight that would end every overlap in one cycle, from rest and with no friction."""
    tolerance = tolerance_for(members, bodies)
    if deepest_of(contacts) <= tolerance * CYCLE:
        return
    motion_count, rub_count = pack(packed, contacts, bodies, False)
    motions, pushes = packed.motions[:motion_count], packed.pushes[: len(contacts)]
    for motion in motions:
        motion.vx = motion.vy = motion.spin = 0.0
    for push in pushes:
        push.impulse, push.allowed = 0.0, contacts[push.source].gap / CYCLE
    if not solve_packed(motions, pushes, packed.rubs[:rub_count], bodies, tolerance / 2.0):
        return

    time = CYCLE
    for motion in motions:
        pace = abs(motion.vx) + abs(motion.vy) + abs(motion.spin) * bodies[motion.body].radius
        time = _LONGEST_MOVE / pace if pace * time > _LONGEST_MOVE else time
    for push in pushes:
        contacts[push.source].gap -= closing_speed(push, motions) * time
    for motion in motions:
        body = bodies[motion.body]
        if body.inv_mass > 0.0:
            keep_pose(body)
            shift_from_kept(body, motion.vx * time, motion.vy * time, motion.spin * time)
            body.clearance -= _LONGEST_MOVE
