"""The impulses that hold a pile up, with friction.

Each contact is put right in turn, over and over, as in projected Gauss-Seidel. That alone would carry a load
down a tall pile very slowly. So each sweep is followed by a leap in the way that the impulses have been
heading, as in Nesterov's accelerated gradient.
"""

from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import (
    MOST_SWEEPS,
    NEVER,
    RELAXED,
    RELAXED_IN_MOTION,
    RELAXED_WHEN_SMALL,
    SMALL_WORK,
)
from shufflepuck.physics.gravity.packing import ConstraintRow, Packed, apply, closing_speed, pack, unpack
from shufflepuck.physics.impulse import apply_impulse
from shufflepuck.physics.motion import is_unstoppable
from shufflepuck.physics.records import Rows

_SHARE_OF_PACE = 1e-3  # that a sweep may still change a speed by
_WORSE_THAN_LAST = 1.5  # times: with friction, after a sweep with changes so much larger, there is no leap
_WORSE_THAN_BEST = 1e4  # the same with or without it
_RUNAWAY = 1e12  # times the first sweep's changes: friction has locked a wedge against an unstoppable body
_HOPELESS = 0.01  # m/s of change in the very last sweep

# In a deep pile, loads and friction can chase each other for ever. So after some sweeps, the most that
# friction can give follows the load slowly: each sweep leaves this share of the difference.
_PROMPT_SWEEPS = 20
_GRIP_LAG = 0.8


@inlined
def tolerance_for(members: Rows, bodies: Rows) -> float:
    """The stiller a pile is, the more finely it is solved."""
    fastest = 0.0
    for index in members:
        fastest = max(fastest, bodies[index].pace)
    return min(max(_SHARE_OF_PACE * fastest, RELAXED), RELAXED_IN_MOTION)


@kernel
def relax(packed: Packed, contacts: Rows, bodies: Rows, tolerance: float) -> bool:
    """Change `impulse` and `rub`, which have been applied, until none closes faster than it is `allowed`.

    If the pile is being crushed, no impulses will do. Then it takes them all back, and returns False.
    """
    motion_count, rub_count = pack(packed, contacts, bodies, True)
    motions, pushes = packed.motions[:motion_count], packed.pushes[: len(contacts)]
    rubs = packed.rubs[:rub_count]
    if solve_packed(motions, pushes, rubs, bodies, tolerance):
        unpack(motions, pushes, rubs, contacts, bodies)
        return True
    apply_impulses(contacts, bodies, -1.0)
    for contact in contacts:
        contact.impulse = contact.rub = 0.0
    return False


@kernel
def apply_impulses(contacts: Rows, bodies: Rows, share: float) -> None:
    for contact in contacts:
        a, b = bodies[contact.a], bodies[contact.b]
        impulse, rub = share * contact.impulse, share * contact.rub
        apply_impulse(a, -impulse, contact.nx, contact.ny, contact.lever_a)
        apply_impulse(b, impulse, contact.nx, contact.ny, contact.lever_b)
        if contact.friction > 0.0:
            apply_impulse(a, -rub, -contact.ny, contact.nx, contact.reach_a)
            apply_impulse(b, rub, -contact.ny, contact.nx, -contact.reach_b)


@kernel
def solve_packed(motions: Rows, pushes: Rows, rubs: Rows, bodies: Rows, tolerance: float) -> bool:
    """Returns whether the result is good enough to use."""
    for motion in motions:
        motion.last_vx, motion.last_vy, motion.last_spin = motion.vx, motion.vy, motion.spin
    share = largest = first_size = last_size = 0.0
    least_size = NEVER
    for sweep in range(1, MOST_SWEEPS + 1):
        _leap(motions, share)
        largest, size, progress = _sweep(
            motions, pushes, rubs, share, _GRIP_LAG if sweep > _PROMPT_SWEEPS else 0.0
        )
        is_small = sweep * len(pushes) < SMALL_WORK
        if largest <= (RELAXED_WHEN_SMALL if is_small else tolerance):
            return True
        first_size = size if sweep == 1 else first_size
        if size > _RUNAWAY * first_size:
            return False
        share = 1.0 if progress > 0.0 and size < _WORSE_THAN_BEST * least_size else 0.0
        if len(rubs) > 0:  # full leaps would set friction swinging
            share = min(share, size / last_size) if size < _WORSE_THAN_LAST * last_size else 0.0
        last_size, least_size = size, min(size, least_size)
    is_powered = False
    for motion in motions:
        is_powered |= is_unstoppable(bodies[motion.body])
    return largest <= (RELAXED_IN_MOTION if is_powered else _HOPELESS)


@inlined
def _leap(motions: Rows, share: float) -> None:
    """Go on by a share of the last change. The next sweep does the same to the impulses."""
    for motion in motions:
        vx, vy, spin = motion.vx, motion.vy, motion.spin
        motion.vx = vx + share * (vx - motion.last_vx)
        motion.vy = vy + share * (vy - motion.last_vy)
        motion.spin = spin + share * (spin - motion.last_spin)
        motion.last_vx, motion.last_vy, motion.last_spin = vx, vy, spin


@inlined
def _sweep(motions: Rows, pushes: Rows, rubs: Rows, share: float, lag: float) -> tuple[float, float, float]:
    """Returns the largest change of a speed, the changes' energy, and their work along the heading."""
    totals = 0.0, 0.0, 0.0
    for push in pushes:
        leapt = push.impulse + share * push.heading
        wanted = leapt + (closing_speed(push, motions) - push.allowed) * push.mass
        totals = _change(push, motions, leapt, max(wanted, 0.0), totals)
    for rub in rubs:
        leapt = rub.impulse + share * rub.heading
        wanted = leapt + (closing_speed(rub, motions) - rub.allowed) * rub.mass
        most = rub.friction * pushes[rub.source].impulse
        rub.grip = most + lag * (rub.grip - most)
        totals = _change(rub, motions, leapt, min(max(wanted, -rub.grip), rub.grip), totals)
    return totals


@inlined
def _change(
    row: ConstraintRow, motions: Rows, leapt: float, impulse: float, totals: tuple[float, float, float]
) -> tuple[float, float, float]:
    """Take a constraint from the impulse that it has leapt to, to a new one. Returns the new totals."""
    change, heading = impulse - leapt, impulse - row.impulse
    speed = change * row.inv_mass
    row.impulse, row.heading = impulse, heading
    apply(row, motions, change)
    largest, size, progress = totals
    return max(largest, abs(speed)), size + speed * change, progress + speed * heading
