"""Answers worked out without the engine."""

import math

import numpy as np


def box_gap(point, radius, centre, size, angle=0.0):
    """The gap between a disc and a box, and the box's nearest point."""
    turn = complex(math.cos(angle), math.sin(angle))
    local = (complex(*point) - complex(*centre)) / turn
    nearest = complex(
        np.clip(local.real, -size[0] / 2, size[0] / 2), np.clip(local.imag, -size[1] / 2, size[1] / 2)
    )
    return abs(local - nearest) - radius, nearest * turn + complex(*centre)


def motions(world):
    return [(body.position, body.velocity, body.angle, body.spin) for body in world.bodies]
