"""The impulses that hold a pile up, with friction.

Each contact is put right in turn, over and over, as in projected Gauss-Seidel. That alone would carry a load
down a tall pile very slowly. So each sweep is followed by a leap in the way that the impulses have been
heading, as in conjugate gradients.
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
from shufflepuck.physics.impulse import apply_impulse, approach_speed, inverse_mass_along, slip_speed
from shufflepuck.physics.motion import is_unstoppable
from shufflepuck.physics.records import BodyRow, ContactRow, Rows

_SHARE_OF_PACE = 1e-3  # that a sweep may still change a speed by
_WORSE_THAN_LAST = 1.5  # times: after a sweep with changes so much larger, the heading is given up
_WORSE_THAN_BEST = 1e4
_HOPELESS = 0.01  # m/s of change in the very last sweep


@inlined
def tolerance_for(members: Rows, bodies: Rows) -> float:
    """The stiller a pile is, the more finely it is solved."""
    fastest = 0.0
    for index in members:
        fastest = max(fastest, bodies[index].pace)
    return min(max(_SHARE_OF_PACE * fastest, RELAXED), RELAXED_IN_MOTION)


@kernel
def relax(contacts: Rows, bodies: Rows, tolerance: float) -> bool:
    """Change `impulse` and `rub`, which have been applied, until none closes faster than it is `allowed`.

    If the pile is being crushed, no impulses will do. Then it takes them all back, and returns False.
    """
    for contact in contacts:
        a, b = bodies[contact.a], bodies[contact.b]
        nx, ny = contact.nx, contact.ny
        contact.normal_mass = 1.0 / inverse_mass_along(a, b, nx, ny, contact.lever_a, contact.lever_b)
        if contact.friction > 0.0:
            contact.tangent_mass = 1.0 / inverse_mass_along(a, b, -ny, nx, contact.reach_a, contact.reach_b)
        contact.impulse_heading = contact.rub_heading = 0.0

    largest, last_size, least_size = 0.0, 0.0, NEVER
    for sweep in range(1, MOST_SWEEPS + 1):
        largest, size = _sweep(contacts, bodies)
        is_small = sweep * len(contacts) < SMALL_WORK
        if largest <= (RELAXED_WHEN_SMALL if is_small else tolerance):
            return True
        if sweep == MOST_SWEEPS:
            break
        is_on_course = size < min(_WORSE_THAN_LAST * last_size, _WORSE_THAN_BEST * least_size)
        _leap(contacts, bodies, min(size / last_size, 1.0) if is_on_course else 0.0)
        last_size, least_size = size, min(size, least_size)
    is_powered = False
    for contact in contacts:
        is_powered |= is_unstoppable(bodies[contact.a])
    if largest <= (RELAXED_IN_MOTION if is_powered else _HOPELESS):
        return True
    for contact in contacts:
        a, b = bodies[contact.a], bodies[contact.b]
        _push(contact, a, b, -contact.impulse)
        _rub(contact, a, b, -contact.rub)
        contact.impulse = contact.rub = 0.0
    return False


@kernel
def apply_impulses(contacts: Rows, bodies: Rows) -> None:
    for contact in contacts:
        a, b = bodies[contact.a], bodies[contact.b]
        _push(contact, a, b, contact.impulse)
        _rub(contact, a, b, contact.rub)


@inlined
def _sweep(contacts: Rows, bodies: Rows) -> tuple[float, float]:
    """Returns the largest change of a speed, and the size of all the changes as an energy."""
    largest = size = 0.0
    for contact in contacts:
        a, b = bodies[contact.a], bodies[contact.b]
        excess = approach_speed(contact, a, b) - contact.allowed
        change = max(excess * contact.normal_mass, -contact.impulse)
        contact.impulse += change
        contact.impulse_change = change
        _push(contact, a, b, change)
        speed = change / contact.normal_mass
        largest, size = max(largest, abs(speed)), size + speed * change

        contact.rub_change = 0.0
        if contact.friction > 0.0:
            most = contact.friction * contact.impulse
            rub = min(most, max(-most, contact.rub + slip_speed(contact, a, b) * contact.tangent_mass))
            change = rub - contact.rub
            contact.rub, contact.rub_change = rub, change
            _rub(contact, a, b, change)
            speed = change / contact.tangent_mass
            largest, size = max(largest, abs(speed)), size + speed * change
    return largest, size


@inlined
def _leap(contacts: Rows, bodies: Rows, share: float) -> None:
    """Go on by a share of the old heading, and add the last sweep to it. A share of 0 starts afresh."""
    for contact in contacts:
        impulse, rub = share * contact.impulse_heading, share * contact.rub_heading
        contact.impulse_heading = impulse + contact.impulse_change
        contact.rub_heading = rub + contact.rub_change
        contact.impulse += impulse
        contact.rub += rub
        a, b = bodies[contact.a], bodies[contact.b]
        _push(contact, a, b, impulse)
        _rub(contact, a, b, rub)


@inlined
def _push(contact: ContactRow, a: BodyRow, b: BodyRow, impulse: float) -> None:
    if a.inv_mass > 0.0:
        apply_impulse(a, -impulse, contact.nx, contact.ny, contact.lever_a)
    apply_impulse(b, impulse, contact.nx, contact.ny, contact.lever_b)


@inlined
def _rub(contact: ContactRow, a: BodyRow, b: BodyRow, impulse: float) -> None:
    if contact.friction > 0.0:
        if a.inv_mass > 0.0:
            apply_impulse(a, -impulse, -contact.ny, contact.nx, contact.reach_a)
        apply_impulse(b, impulse, -contact.ny, contact.nx, -contact.reach_b)
