"""One contact under gravity: whether its bodies rest on each other, and how fast they may then close in."""

import math

from shufflepuck.physics.collision.box_and_disc import is_from_corner
from shufflepuck.physics.collision.filtering import shows_corners
from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import (
    BOUNCE_THRESHOLD,
    CYCLE,
    LEAST_REBOUND,
    SHARPEST_TURN,
    SKIN,
    TOUCH,
)
from shufflepuck.physics.gravity.tilt import RestRow, TiltRow
from shufflepuck.physics.impulse import approach_speed
from shufflepuck.physics.material import is_lossless, restitution_of
from shufflepuck.physics.maths import square
from shufflepuck.physics.motion import along_track, to_local, velocity_at
from shufflepuck.physics.records import BodyRow, ContactRow, Shape

_NEARLY_RADIAL = 0.999  # the cosine between an arc's radius and the normal of a contact with its curve
# rad in a cycle. Loose boxes that spin faster only graze each other, and a chord would add to their energy.
_SHARPEST_LOOSE_TURN = 0.01
_MOST_LOOSE_BENDING = 2.0  # times gravity: the same for a body that slides fast along a loose, turning box


def reach_under(strength: float) -> float:
    """How far a body that is slow enough to rest may go in a cycle, with what gravity adds to that."""
    fastest = max(strength * CYCLE / LEAST_REBOUND, BOUNCE_THRESHOLD)
    return (fastest + strength * CYCLE) * CYCLE + TOUCH


@inlined
def fall_of(body: BodyRow, tilt: TiltRow) -> tuple[float, float]:
    """The acceleration that gravity gives a body."""
    if body.inv_mass == 0.0 or body.is_driven:
        return 0.0, 0.0
    return along_track(body, tilt.gravity_x, tilt.gravity_y)


@inlined
def resting_speed(contact: ContactRow, a: BodyRow, b: BodyRow, tilt: TiltRow) -> float:
    """Bodies that meet more slowly do not bounce, since gravity would end the rebound within a cycle."""
    pull = tilt.strength
    if is_lossless(a, b) and contact.impulse == 0.0:  # these lose as little as they can
        a_x, a_y = fall_of(a, tilt)
        b_x, b_y = fall_of(b, tilt)
        pull = max(abs(a_x * contact.nx + a_y * contact.ny), abs(b_x * contact.nx + b_y * contact.ny))
    return max(pull * CYCLE / max(restitution_of(a, b), LEAST_REBOUND), BOUNCE_THRESHOLD)


@inlined
def is_slow(contact: ContactRow, a: BodyRow, b: BodyRow, tilt: TiltRow) -> bool:
    """A body that slides round a curve ends each cycle's chord with some approach, which does not count."""
    approach = approach_speed(contact, a, b)
    if is_touching(contact):
        approach -= _bending(contact, a, b) * CYCLE
    return approach <= resting_speed(contact, a, b, tilt)


@inlined
def is_touching(contact: ContactRow) -> bool:
    return contact.gap <= TOUCH or contact.impulse > 0.0


@inlined
def turns_too_sharply(contact: ContactRow, a: BodyRow, b: BodyRow, tilt: TiltRow) -> bool:
    """Whether a face turns, or a body goes round the inside of a curve, too fast for one chord a cycle."""
    for body in (a, b):
        sharpest = _SHARPEST_LOOSE_TURN if body.inv_mass > 0.0 else SHARPEST_TURN
        if body.kind == Shape.BLOCK and abs(body.spin) * CYCLE > sharpest:
            return True
    if a.kind != Shape.ARC:
        return a.inv_mass > 0.0 and _bending(contact, a, b) > _MOST_LOOSE_BENDING * tilt.strength
    radius, speed = _path_in_curve(contact, a, b)
    return speed * CYCLE > SHARPEST_TURN * radius


@inlined
def allow_for_flight(contact: ContactRow, a: BodyRow, b: BodyRow, duration: float) -> None:
    """Allow the approach that just closes the gap in that time, and the slip that comes to nothing in it.

    The point of a turning box swings toward its centre. If it crept that way, friction would do work.
    """
    contact.allowed = max(contact.gap, 0.0) / duration - _bending(contact, a, b) * duration / 2.0
    growth_of_slip = square(a.spin) * contact.lever_a - square(b.spin) * contact.lever_b
    contact.allowed_slip = -growth_of_slip * duration / 2.0


@inlined
def shrink(body: BodyRow, rest: RestRow) -> None:
    """Make a resting body smaller by a skin, so that what `relax` leaves of an approach is harmless."""
    if rest.skin == 0.0:
        rest.skin = SKIN
        rest.radius, rest.half_width, rest.half_depth = body.radius, body.half_width, body.half_depth
        body.radius -= SKIN
        body.half_width -= SKIN
        body.half_depth -= SKIN


@inlined
def regrow(body: BodyRow, rest: RestRow) -> None:
    if rest.skin > 0.0:
        rest.skin = 0.0
        body.radius, body.half_width, body.half_depth = rest.radius, rest.half_width, rest.half_depth
        body.clearance -= 2.0 * SKIN


@inlined
def _bending(contact: ContactRow, a: BodyRow, b: BodyRow) -> float:
    """How fast the approach grows in free flight, inside a curve or on a turning face, in m/s²."""
    if a.kind == Shape.ARC:
        return bending_in_curve(contact, a, b)
    bending = 0.0
    if a.kind == Shape.BLOCK and a.spin != 0.0:
        bending = _bending_on_face(contact, a, b, 1.0)
    if b.kind == Shape.BLOCK and b.spin != 0.0:
        bending = max(bending, _bending_on_face(contact, b, a, -1.0))
    return bending


@kernel
def bending_in_curve(contact: ContactRow, arc: BodyRow, body: BodyRow) -> float:
    """It is near v² / r, and makes a whole cycle's chord end exactly on the circle."""
    radius, speed = _path_in_curve(contact, arc, body)
    if speed == 0.0 or speed * CYCLE >= radius:
        return 0.0
    return 2.0 * square(speed) / (radius + math.sqrt(square(radius) - square(speed * CYCLE)))


@kernel
def _path_in_curve(contact: ContactRow, arc: BodyRow, body: BodyRow) -> tuple[float, float]:
    """The radius and the speed with which a disc's centre or a box's corner goes round the inside."""
    if contact.is_hollow:
        return arc.radius - body.radius, abs(body.vy * contact.nx - body.vx * contact.ny)
    if shows_corners(body, arc) and contact.reach_a < -_NEARLY_RADIAL * arc.radius:
        vx, vy = velocity_at(body, contact.x, contact.y)
        return arc.radius, abs(vy * contact.nx - vx * contact.ny)
    return arc.radius, 0.0


@kernel
def _bending_on_face(contact: ContactRow, box: BodyRow, other: BodyRow, outward: float) -> float:
    """The centrifugal and Coriolis terms of the other's centre or corner, as the box sees it."""
    nx, ny = outward * contact.nx, outward * contact.ny
    if not shows_corners(box, other) or is_from_corner(box, nx, ny):
        return 0.0
    x, y = (contact.x, contact.y) if shows_corners(other, box) else (other.x, other.y)
    vx, vy = velocity_at(other, x, y)
    height, _ = to_local(nx, ny, x - box.x, y - box.y)
    _, sliding = to_local(nx, ny, vx - box.vx, vy - box.vy)
    return max(0.0, box.spin * (box.spin * height - 2.0 * sliding))
