"""Matrices and vectors. A matrix takes a row (x, y, z, 1), so `first @ second` applies them in that order."""

import math
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Coordinates = Sequence[float]
Axis = Literal["x", "y", "z"]

TINY = 1e-12  # stands in for a length of zero, in a division
CENTIMETRE = 0.01  # m
IDENTITY = np.eye(4)

_TURNED_AXES = {"x": (1, 2), "y": (2, 0), "z": (0, 1)}  # a turn about each takes the first towards the second


def move(x: float, y: float, z: float) -> Array:
    matrix = IDENTITY.copy()
    matrix[3, :3] = x, y, z
    return matrix


def turn(axis: Axis, angle: float) -> Array:
    """Counter-clockwise, seen from the axis's positive end."""
    first, second = _TURNED_AXES[axis]
    matrix = IDENTITY.copy()
    matrix[first, first] = matrix[second, second] = math.cos(angle)
    matrix[first, second] = math.sin(angle)
    matrix[second, first] = -math.sin(angle)
    return matrix


def stretch(x: float, y: float, z: float) -> Array:
    matrix = IDENTITY.copy()
    matrix[0, 0] = x
    matrix[1, 1] = y
    matrix[2, 2] = z
    return matrix


def origin_of(matrix: Array) -> Array:
    """Where it puts (0, 0, 0)."""
    return matrix[3, :3]


def unit(vectors: Array) -> Array:
    """Each row, scaled to a length of 1."""
    lengths = np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True))
    return np.asarray(vectors / np.maximum(lengths, TINY))


def cross(first: Array, second: Array | Coordinates) -> Array:
    """For one pair of vectors, numpy's own takes ten times as long."""
    first_x, first_y, first_z = first
    second_x, second_y, second_z = second
    return np.array(
        [
            first_y * second_z - first_z * second_y,
            first_z * second_x - first_x * second_z,
            first_x * second_y - first_y * second_x,
        ]
    )


def clamp(value: float, lowest: float = 0.0, highest: float = 1.0) -> float:
    return min(highest, max(lowest, value))


def smooth(share: float) -> float:
    """From 0 to 1, setting off and arriving gently."""
    return share * share * (3 - 2 * share)


MIRROR = stretch(1, 1, -1)  # in the playing surface
