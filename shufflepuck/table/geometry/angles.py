"""The angle of a direction, with the same bits on every machine. A system's own atan2 has not."""

import math

from shufflepuck.physics.maths import cos_sin

_HALVINGS = 60  # which is past a float's last bit


def slope_angle(x: float, y: float) -> float:
    """The angle of a line through the origin and this point, from 0 up to half a turn."""
    if y == 0:
        return 0.0
    if y < 0:
        x, y = -x, -y
    low, high = 0.0, math.pi
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        cos, sin = cos_sin(middle)
        if cos * y > sin * x:
            low = middle
        else:
            high = middle
    return high
