"""Friction and drag of the surface, with sliding and spinning coupled as for a real disc.

Friction at each point of a disc's underside opposes that point's own motion. So spin weakens the
force, sliding weakens the torque, and both end together (Farkas, Bartels, Unger and Wolf, 2003).
"""

import math

import numpy as np
from numpy.typing import NDArray

from shufflepuck.physics.compiler import inlined
from shufflepuck.physics.constants import CYCLE, GRAVITY
from shufflepuck.physics.maths import cos_sin, expm1, length, square
from shufflepuck.physics.motion import halt
from shufflepuck.physics.records import Rows
from shufflepuck.physics.rows import BodyRow, HeadRow, ZoneRow

_STEPS = 256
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
    for zone in zones:  # the later of two wins
        if _is_in_zone(body, zone):
            decay, slowing = zone.decay, zone.slowing
    if slowing > 0.0:
        _slide_with_friction(body, decay, slowing)
    elif decay < 1.0:
        _keep(body, decay, decay)


@inlined
def _slide_with_friction(body: BodyRow, decay: float, slowing: float) -> None:
    speed = length(body.vx, body.vy)
    total = speed + abs(body.spin) * body.radius
    if total <= slowing:
        halt(body)
        return
    per_total = 1.0 / total
    place = speed * per_total * _STEPS
    row = int(place)
    blend = place - row
    loss = slowing * per_total
    of_speed = decay - loss * (_RATES[row, 0] + blend * (_RATES[row + 1, 0] - _RATES[row, 0]))
    of_spin = decay - loss * (_RATES[row, 1] + blend * (_RATES[row + 1, 1] - _RATES[row, 1]))
    if of_speed > 0.0 and of_spin > 0.0:
        _keep(body, of_speed, of_spin)
    else:
        halt(body)


@inlined
def _keep(body: BodyRow, of_speed: float, of_spin: float) -> None:
    body.vx *= of_speed
    body.vy *= of_speed
    body.spin *= of_spin


@inlined
def _is_in_zone(body: BodyRow, zone: ZoneRow) -> bool:
    past_x = max(abs(body.x - zone.x) - zone.half_width + zone.corner_radius, 0.0)
    past_y = max(abs(body.y - zone.y) - zone.half_depth + zone.corner_radius, 0.0)
    return square(past_x) + square(past_y) <= square(zone.corner_radius)
