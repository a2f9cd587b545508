"""Which bodies can meet, as which shapes, and how far apart they are.

Every pair is put in an order in which the second body is round.
"""

import math

from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import TOUCH
from shufflepuck.physics.maths import length
from shufflepuck.physics.records import Rows
from shufflepuck.physics.state import NOBODY, BodyRow, ContactRow


@inlined
def can_meet(a: BodyRow, b: BodyRow) -> bool:
    return (a.group & b.sees) != 0 and (b.group & a.sees) != 0 and a.inv_mass + b.inv_mass > 0.0


@inlined
def is_box(a: BodyRow, b: BodyRow) -> bool:
    """Whether `a` shows `b` its corners. To walls and other blocks, a loose block is a cylinder."""
    return a.is_block != 0 and b.inv_mass > 0.0 and (a.inv_mass == 0.0 or b.is_block == 0)


@inlined
def in_order(a: BodyRow, b: BodyRow) -> tuple[BodyRow, BodyRow]:
    if b.inv_mass == 0.0 or is_box(b, a):
        return b, a
    return a, b


@inlined
def margin(a: BodyRow, b: BodyRow) -> float:
    """How far from the outline of `a` the centre of `b` makes contact."""
    return 0.0 if a.is_trap else b.radius


@inlined
def to_local(cos: float, sin: float, x: float, y: float) -> tuple[float, float]:
    return x * cos + y * sin, y * cos - x * sin


@inlined
def from_box(box: BodyRow, x: float, y: float) -> tuple[float, float, float]:
    """The signed distance from a box to a point in its own frame, and the outward normal."""
    out_x, out_y = abs(x) - box.half_width, abs(y) - box.half_depth
    if out_x > 0.0 and out_y > 0.0:
        distance = length(out_x, out_y)
        return distance, math.copysign(out_x / distance, x), math.copysign(out_y / distance, y)
    if out_x > out_y:
        return out_x, math.copysign(1.0, x), 0.0
    return out_y, 0.0, math.copysign(1.0, y)


@inlined
def separation(a: BodyRow, b: BodyRow) -> tuple[float, float, float]:
    """The gap between an ordered pair, and the normal from `a` to `b`."""
    dx, dy = b.x - a.x, b.y - a.y
    if is_box(a, b):
        x, y = to_local(a.cos, a.sin, dx, dy)
        distance, local_x, local_y = from_box(a, x, y)
        nx, ny = to_local(a.cos, -a.sin, local_x, local_y)
        return distance - margin(a, b), nx, ny
    distance = length(dx, dy)
    gap = distance - a.radius - margin(a, b)
    return (gap, dx / distance, dy / distance) if distance > 0.0 else (gap, 1.0, 0.0)


@kernel
def measure(contact: ContactRow, a: BodyRow, b: BodyRow) -> None:
    """Fill in the contact of an ordered pair."""
    contact.a, contact.b = a.index, b.index
    contact.gap, contact.nx, contact.ny = separation(a, b)
    dx, dy = b.x - a.x, b.y - a.y
    contact.reach_b = margin(a, b)
    contact.reach_a = dx * contact.nx + dy * contact.ny - contact.reach_b - contact.gap
    contact.lever = dx * contact.ny - dy * contact.nx if is_box(a, b) else 0.0
    turns_freely = b.is_block != 0 or (a.is_block != 0 and not is_box(a, b))
    contact.friction = 0.0 if turns_freely or is_guided(a, b) else min(a.friction, b.friction)


@inlined
def is_guided(a: BodyRow, b: BodyRow) -> bool:
    """A driven body slides along walls with no bounce and no friction."""
    return a.inv_mass == 0.0 and b.is_driven != 0


def first_overlap(bodies: Rows, index: int, only_immovable: bool) -> int:
    """A body that the given one is inside of, or NOBODY."""
    body = bodies[index]
    for other in bodies:
        if other.index == index or not can_meet(body, other) or body.is_trap or other.is_trap:
            continue
        a, b = in_order(body, other)
        if (a.inv_mass == 0.0 or not only_immovable) and separation(a, b)[0] < -TOUCH:
            return int(other.index)
    return NOBODY
