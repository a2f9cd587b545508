"""Velocities and impulses at one contact."""

from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.maths import square
from shufflepuck.physics.state import BodyRow, ContactRow


@inlined
def approach_speed(contact: ContactRow, a: BodyRow, b: BodyRow) -> float:
    return (a.vx - b.vx) * contact.nx + (a.vy - b.vy) * contact.ny + a.spin * contact.lever


@inlined
def pushed_speed(contact: ContactRow, a: BodyRow, b: BodyRow) -> float:
    """The part of the approach that built up within this cycle: a pressure, not a blow."""
    along = (a.push_x - b.push_x) * contact.nx + (a.push_y - b.push_y) * contact.ny
    return max(0.0, along + a.push_spin * contact.lever)


@inlined
def _kick(a: BodyRow, b: BodyRow, x: float, y: float) -> None:
    a.vx -= x * a.inv_mass
    a.vy -= y * a.inv_mass
    b.vx += x * b.inv_mass
    b.vy += y * b.inv_mass


@kernel
def push_apart(contact: ContactRow, a: BodyRow, b: BodyRow) -> None:
    """Apply the contact's impulse along its normal."""
    _kick(a, b, contact.impulse * contact.nx, contact.impulse * contact.ny)
    a.spin -= contact.impulse * contact.lever * a.inv_inertia


@kernel
def rub(contact: ContactRow, a: BodyRow, b: BodyRow) -> None:
    """Coulomb friction: stop the slip, as far as the normal impulse allows. It only ever takes energy."""
    tx, ty = -contact.ny, contact.nx
    slip = (a.vx - b.vx) * tx + (a.vy - b.vy) * ty + a.spin * contact.reach_a + b.spin * contact.reach_b
    give = (
        a.inv_mass
        + b.inv_mass
        + square(contact.reach_a) * a.inv_inertia
        + square(contact.reach_b) * b.inv_inertia
    )
    most = contact.friction * contact.impulse
    impulse = min(most, max(-most, slip / give))
    _kick(a, b, impulse * tx, impulse * ty)
    a.spin -= impulse * contact.reach_a * a.inv_inertia
    b.spin -= impulse * contact.reach_b * b.inv_inertia


@inlined
def bounce(contact: ContactRow, a: BodyRow, b: BodyRow, restitution: float) -> None:
    give = a.inv_mass + b.inv_mass + square(contact.lever) * a.inv_inertia
    contact.impulse = (1.0 + restitution) * approach_speed(contact, a, b) / give
    push_apart(contact, a, b)
    rub(contact, a, b)
