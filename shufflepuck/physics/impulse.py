"""Velocities and impulses at one contact."""

from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import BOUNCE_THRESHOLD, CREEP, SOFTNESS
from shufflepuck.physics.material import is_lossless
from shufflepuck.physics.maths import square
from shufflepuck.physics.motion import along_track
from shufflepuck.physics.records import BodyRow, ContactRow


@inlined
def approach_speed(contact: ContactRow, a: BodyRow, b: BodyRow) -> float:
    of_centres = (a.vx - b.vx) * contact.nx + (a.vy - b.vy) * contact.ny
    return of_centres + a.spin * contact.lever_a - b.spin * contact.lever_b


@inlined
def slip_speed(contact: ContactRow, a: BodyRow, b: BodyRow) -> float:
    of_centres = (a.vx - b.vx) * -contact.ny + (a.vy - b.vy) * contact.nx
    return of_centres + a.spin * contact.reach_a + b.spin * contact.reach_b


@kernel
def impact_speed(contact: ContactRow, a: BodyRow, b: BodyRow) -> float:
    """The approach, less what built up within this cycle. That part is a pressure, and does not bounce."""
    of_centres = (a.push_x - b.push_x) * contact.nx + (a.push_y - b.push_y) * contact.ny
    pushed = of_centres + a.push_spin * contact.lever_a - b.push_spin * contact.lever_b
    return approach_speed(contact, a, b) - max(0.0, pushed)


@kernel
def will_bounce(contact: ContactRow, a: BodyRow, b: BodyRow) -> bool:
    """Whether they meet hard enough to bounce, and do not just rest on each other."""
    return impact_speed(contact, a, b) > (CREEP if is_lossless(a, b) else BOUNCE_THRESHOLD)


@inlined
def mobility(body: BodyRow, x: float, y: float, other_x: float, other_y: float) -> float:
    """How fast a unit impulse in one direction moves a body's centre in another."""
    free_x, free_y = along_track(body, x, y)
    return (free_x * other_x + free_y * other_y) * body.inv_mass


@kernel
def apply_normal_impulse(contact: ContactRow, a: BodyRow, b: BodyRow) -> None:
    """Apply the contact's impulse along its normal."""
    apply_impulse(a, -contact.impulse, contact.nx, contact.ny, contact.lever_a)
    apply_impulse(b, contact.impulse, contact.nx, contact.ny, contact.lever_b)


@kernel
def apply_friction(contact: ContactRow, a: BodyRow, b: BodyRow, tangential_restitution: float) -> None:
    """Coulomb friction: stop or reverse the slip, as far as the normal impulse allows. It adds no energy."""
    tx, ty = -contact.ny, contact.nx
    inverse_mass = inverse_mass_along(a, b, tx, ty, contact.reach_a, contact.reach_b)
    wanted = (1.0 + tangential_restitution) * slip_speed(contact, a, b) / inverse_mass
    most = contact.friction * contact.impulse
    impulse = min(most, max(-most, wanted))
    apply_impulse(a, -impulse, tx, ty, contact.reach_a)
    apply_impulse(b, impulse, tx, ty, -contact.reach_b)


@inlined
def stopping_impulse(contact: ContactRow, a: BodyRow, b: BodyRow) -> float:
    """The impulse that just ends the approach."""
    return approach_speed(contact, a, b) / inverse_mass_along(
        a, b, contact.nx, contact.ny, contact.lever_a, contact.lever_b
    )


@kernel
def inverse_mass_along(a: BodyRow, b: BodyRow, x: float, y: float, lever_a: float, lever_b: float) -> float:
    """How fast a unit impulse in a direction parts two bodies. It is never zero, even across a track."""
    of_centres = mobility(a, x, y, x, y) + mobility(b, x, y, x, y)
    of_turning = square(lever_a) * a.inv_inertia + square(lever_b) * b.inv_inertia
    return max(of_centres + of_turning, SOFTNESS * (a.inv_mass + b.inv_mass))


@inlined
def apply_impulse(body: BodyRow, impulse: float, x: float, y: float, lever: float) -> None:
    free_x, free_y = along_track(body, x, y)
    body.vx += impulse * free_x * body.inv_mass
    body.vy += impulse * free_y * body.inv_mass
    body.spin += impulse * lever * body.inv_inertia
