"""What all pairs of shapes share: where to stop, how far it is safe to go, and noting a contact."""

import math

from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import BACKOFF, CREEP, GRAZE, NEVER, SINK
from shufflepuck.physics.maths import length, square
from shufflepuck.physics.motion import velocity_at
from shufflepuck.physics.records import BodyRow, ContactRow, Rows

Flight = tuple[float, float, float, float]  # a point's position and velocity
Separation = tuple[float, float, float]  # a gap, and the normal across it


@inlined
def stopping_gap(gap: float, approach: float) -> float:
    """The gap at which to respond: just before contact or, for a resting pair, a little deeper."""
    is_resting = gap <= 2.0 * BACKOFF and approach <= CREEP
    return min(gap, 0.0) - SINK if is_resting else BACKOFF


@kernel
def safe_time(gap: float, approach: float, bending: float) -> float:
    """A time in which a gap cannot close, if its approach grows no faster than `bending`. 0 at an impact."""
    if gap <= 2.0 * BACKOFF and approach > CREEP:
        return 0.0
    room = gap - stopping_gap(gap, approach)
    closing = approach + math.sqrt(approach * approach + 2.0 * bending * room)
    return 2.0 * room / closing if closing > 0.0 else NEVER


@kernel
def time_to_circle(flight: Flight, radius: float) -> float:
    """Until a point meets the outside of a circle about the origin."""
    x, y, vx, vy = flight
    closing = -(x * vx + y * vy)
    speed_squared = vx * vx + vy * vy
    miss_squared = square(x * vy - y * vx)  # the nearest pass, squared, times speed_squared
    if closing <= 0.0 or miss_squared >= square(max(radius - GRAZE, 0.0)) * speed_squared:
        return NEVER
    distance = length(x, y)
    stop = radius + stopping_gap(distance - radius, closing / distance)
    if distance <= stop:
        return 0.0
    discriminant = stop * stop * speed_squared - miss_squared
    if discriminant < 0.0:
        return NEVER
    return (distance - stop) * (distance + stop) / (closing + math.sqrt(discriminant))


@inlined
def from_origin(x: float, y: float) -> Separation:
    """The distance to a point, and the direction. That of the origin itself is arbitrary."""
    distance = length(x, y)
    if distance == 0.0:
        return 0.0, 1.0, 0.0
    return distance, x / distance, y / distance


@kernel
def approach_at(a: BodyRow, b: BodyRow, x: float, y: float, nx: float, ny: float) -> float:
    """How fast two bodies close at a point, along a normal from `a` to `b`."""
    a_vx, a_vy = velocity_at(a, x, y)
    b_vx, b_vy = velocity_at(b, x, y)
    return (a_vx - b_vx) * nx + (a_vy - b_vy) * ny


@kernel
def note_contact(
    contacts: Rows, count: int, separation: Separation, x: float, y: float, within: float
) -> int:
    """Add a contact at a point, if its gap is small enough and there is room. Returns the new count."""
    gap, nx, ny = separation
    if gap > within or count == len(contacts):
        return count
    contact: ContactRow = contacts[count]
    contact.gap = gap
    contact.x, contact.y = x, y
    contact.nx, contact.ny = nx, ny
    contact.is_corner = contact.is_hollow = False
    return count + 1
