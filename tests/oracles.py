"""Answers worked out without the engine."""

import math

import numpy as np


def box_gap(point, radius, centre, size, angle=0.0):
    """The gap between a disc and a box, and the box's nearest point. The point's x and y may be arrays."""
    turn = complex(math.cos(angle), math.sin(angle))
    local = (point[0] + 1j * point[1] - complex(*centre)) / turn
    half_x, half_y = size[0] / 2, size[1] / 2
    nearest = np.clip(local.real, -half_x, half_x) + 1j * np.clip(local.imag, -half_y, half_y)
    return abs(local - nearest) - radius, nearest * turn + complex(*centre)


def motions(world):
    return [(body.position, body.velocity, body.angle, body.spin) for body in world.bodies]
