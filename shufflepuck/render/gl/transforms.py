"""Matrices and vectors. A matrix takes a row (x, y, z, 1), so `first @ second` applies them in that order."""

import inspect
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from pyrr import matrix44

Array = NDArray[Any]
Coordinates = Sequence[float]
Axis = Literal["x", "y", "z"]

TINY = 1e-12  # stands in for a length of zero, in a division
CENTIMETRE = 0.01  # m
IDENTITY = matrix44.create_identity(dtype=float)

# pyrr's decorator inspects this function's signature on every call, which is most of the time that it takes.
_create_from_translation = inspect.unwrap(matrix44.create_from_translation)
_CLOCKWISE_ROTATIONS = {
    "x": matrix44.create_from_x_rotation,
    "y": matrix44.create_from_y_rotation,
    "z": matrix44.create_from_z_rotation,
}


def translation(x: float, y: float, z: float) -> Array:
    return np.asarray(_create_from_translation((x, y, z), dtype=float))


def rotation(axis: Axis, angle: float) -> Array:
    """Counter-clockwise, seen from the axis's positive end, as the physics has it. pyrr's turn clockwise."""
    return np.asarray(_CLOCKWISE_ROTATIONS[axis](-angle, dtype=float))


def scaling(x: float, y: float, z: float) -> Array:
    return np.asarray(matrix44.create_from_scale((x, y, z), dtype=float))


def origin_of(matrix: Array) -> Array:
    """Where it puts (0, 0, 0)."""
    return matrix[3, :3]


def unit(vectors: Array) -> Array:
    """Each row, scaled to a length of 1."""
    lengths = np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True))
    return np.asarray(vectors / np.maximum(lengths, TINY))


def cross(first: Array, second: Array) -> Array:
    """For one pair of vectors, numpy's own takes ten times as long."""
    (x, y, z), (other_x, other_y, other_z) = first.tolist(), second.tolist()
    return np.array([y * other_z - z * other_y, z * other_x - x * other_z, x * other_y - y * other_x])


def clamp(value: float, lowest: float = 0.0, highest: float = 1.0) -> float:
    return min(highest, max(lowest, value))


def smoothstep(share: float) -> float:
    """From 0 to 1, setting off and arriving gently."""
    return share * share * (3 - 2 * share)


MIRROR = scaling(1, 1, -1)  # in the playing surface
