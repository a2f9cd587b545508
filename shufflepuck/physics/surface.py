"""Friction and drag of the surface, with sliding and spinning coupled as for a real disc.

Friction at each point of a disc's underside opposes that point's own motion. So spin weakens the
force, sliding weakens the torque, and both end together (Farkas, Bartels, Unger and Wolf, 2003).
"""

import math

import numpy as np
from numpy.typing import NDArray

from shufflepuck.physics.compiler import inlined
from shufflepuck.physics.constants import CYCLE, GRAVITY
from shufflepuck.physics.maths import cos_sin, expm1, length
from shufflepuck.physics.motion import halt
from shufflepuck.physics.state import BodyRow, HeadRow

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


def half_cycle_losses(friction: float, drag: float) -> tuple[float, float]:
    """`HeadRow.decay` and `.slowing`: the exact solution of v' = -friction g - drag v."""
    exponent = drag * CYCLE / 2
    lost = -expm1(-exponent)
    averaging = lost / exponent if exponent else 1.0
    return 1 - lost, friction * GRAVITY * CYCLE / 2 * averaging


@inlined
def slide(body: BodyRow, head: HeadRow) -> None:
    """Slow a body for half a cycle. One half before the flight and one after make distances exact."""
    keep_speed = keep_spin = head.decay
    if head.slowing > 0.0:
        speed = length(body.vx, body.vy)
        total = speed + abs(body.spin) * body.radius
        if total <= head.slowing:
            halt(body)
            return
        per_total = 1.0 / total
        place = speed * per_total * _STEPS
        row = int(place)
        blend = place - row
        loss = head.slowing * per_total
        keep_speed -= loss * (_RATES[row, 0] + blend * (_RATES[row + 1, 0] - _RATES[row, 0]))
        keep_spin -= loss * (_RATES[row, 1] + blend * (_RATES[row + 1, 1] - _RATES[row, 1]))
        if keep_speed <= 0.0 or keep_spin <= 0.0:
            keep_speed = keep_spin = 0.0
    body.vx *= keep_speed
    body.vy *= keep_speed
    body.spin *= keep_spin
