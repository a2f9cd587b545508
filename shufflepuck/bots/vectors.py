"""Points and directions as complex numbers, x + yj. Multiplying by one of length 1 turns a direction."""

import cmath

from shufflepuck.physics.state import Kinematics

CENTRE = 0j  # of the table
FORWARD = 1j  # toward the far goal
QUARTER_TURN = 1j  # counter-clockwise


def turn_by(angle: float) -> complex:
    """What to multiply a direction by, to turn it counter-clockwise."""
    return cmath.rect(1, angle)


def nearest_on_line(start: complex, end: complex, point: complex) -> complex:
    """Of the points between `start` and `end`, the one nearest to `point`."""
    line = end - start
    if line == 0:
        return start
    share = ((point - start) / line).real
    return start + line * min(1.0, max(0.0, share))


def position_of(kinematics: Kinematics) -> complex:
    x, y, _, _, _, _ = kinematics
    return complex(x, y)


def velocity_of(kinematics: Kinematics) -> complex:
    _, _, vx, vy, _, _ = kinematics
    return complex(vx, vy)


def is_moving(kinematics: Kinematics) -> bool:
    _, _, vx, vy, _, _ = kinematics
    return vx != 0 or vy != 0
