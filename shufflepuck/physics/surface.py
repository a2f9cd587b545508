"""Friction and drag of the surface, with sliding and spinning coupled as for a real disc.

Friction at each point of a disc's underside opposes that point's own motion. So spin weakens the
force, sliding weakens the torque, and both end together (Farkas, Bartels, Unger and Wolf, 2003).
"""

import math

import numpy as np
from numpy.typing import NDArray

from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import CYCLE, GRAVITY
from shufflepuck.physics.maths import cos_sin, expm1, length, square
from shufflepuck.physics.motion import halt
from shufflepuck.physics.records import BodyRow, HeadRow, Rows, ZoneRow

_STEPS = 256
_STOPPED = 1e-100  # m/s: drag alone would go on into subnormal numbers, which are slow
_RIM_POINTS = 256  # along half of the rim


def _slowing_rates() -> NDArray[np.float64]:
    """How fast speed and rim speed fall, each relative to itself, where they add up to 1.

    Row i is for a speed of i / _STEPS. Friction turns about the point that is at rest, so the integrals
    over the underside reduce to integrals along the rim.
    """
    speed = np.arange(1, _STEPS) / _STEPS
    offset = speed / (1 - speed)  # from the centre to the point at rest, in radii
    force, moment = np.zeros((2, len(speed)))
    for point in range(_RIM_POINTS):  # numpy's own sums add in an order that depends on the processor
        cos, _ = cos_sin((point + 0.5) * math.pi / _RIM_POINTS)
        distance = np.sqrt(1 + offset * offset + 2 * offset * cos)
        force += 2 / _RIM_POINTS * distance * cos
        moment += 2 / 3 / _RIM_POINTS * distance * (1 + offset * cos)
    torque = moment - offset * force
    rates = np.column_stack([force / speed, 2 * torque / (1 - speed)])
    only_spinning, only_sliding = (1, 4 / 3), (1, 1 / 2)
    return np.vstack([only_spinning, rates, only_sliding, only_sliding])


_RATES = _slowing_rates()
_SLOPES = np.diff(_RATES, axis=0)


def with_losses(zones: Rows, head: HeadRow) -> Rows:
    """A copy of the zones, with their losses worked out. Their defaults are the world's own surface."""
    zones = zones.copy()
    for zone in zones:
        friction = head.friction if math.isnan(zone.friction) else zone.friction
        drag = head.drag if math.isnan(zone.drag) else zone.drag
        zone.decay, zone.slowing = half_cycle_losses(friction, drag)
    return zones


def half_cycle_losses(friction: float, drag: float) -> tuple[float, float]:
    """`HeadRow.decay` and `.slowing`: the exact solution of v' = -friction g - drag v."""
    exponent = drag * CYCLE / 2
    lost = -expm1(-exponent)
    averaging = lost / exponent if exponent else 1.0
    return 1 - lost, friction * GRAVITY * CYCLE / 2 * averaging


@inlined
def slide(body: BodyRow, head: HeadRow, zones: Rows) -> None:
    """Slow a body for half a cycle. One half before the flight and one after make distances exact."""
    decay, slowing = head.decay, head.slowing
    if len(zones) > 0:
        decay, slowing = losses_under(body, head, zones)
    speed = length(body.vx, body.vy)
    total = speed + abs(body.spin) * body.radius
    if total <= max(slowing, _STOPPED):
        halt(body)
        return
    per_total = 1.0 / total
    speed_rate, spin_rate = _rates_at(speed * per_total)
    of_speed = decay - slowing * per_total * speed_rate
    of_spin = decay - slowing * per_total * spin_rate
    if of_speed > 0.0 and of_spin > 0.0:
        body.vx *= of_speed
        body.vy *= of_speed
        body.spin *= of_spin
    else:
        halt(body)  # sliding and spinning end together


@inlined
def _rates_at(share_of_sliding: float) -> tuple[float, float]:
    place = share_of_sliding * _STEPS
    row = np.uint64(int(place))  # unsigned spares the check for an index from the end, and via int is quicker
    blend = place - np.floor(place)
    return _RATES[row, 0] + blend * _SLOPES[row, 0], _RATES[row, 1] + blend * _SLOPES[row, 1]


@kernel
def losses_under(body: BodyRow, head: HeadRow, zones: Rows) -> tuple[float, float]:
    for index in range(len(zones) - 1, -1, -1):  # the later of two wins
        if is_in_zone(body, zones[index]):
            return zones[index].decay, zones[index].slowing
    return head.decay, head.slowing


@inlined
def is_in_zone(body: BodyRow, zone: ZoneRow) -> bool:
    past_x = max(abs(body.x - zone.x) - zone.half_width + zone.corner_radius, 0.0)
    past_y = max(abs(body.y - zone.y) - zone.half_depth + zone.corner_radius, 0.0)
    return square(past_x) + square(past_y) <= square(zone.corner_radius)
