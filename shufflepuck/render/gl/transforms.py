"""Matrices and vectors. A matrix takes a row (x, y, z, 1), so `first @ second` applies them in that order."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from pyrr import matrix44

Array = NDArray[Any]
Coordinates = Sequence[float]
Axis = Literal["x", "y", "z"]

TINY = 1e-12  # stands in for a length of zero, in a division


def move(x: float, y: float, z: float) -> Array:
    return np.asarray(matrix44.create_from_translation((x, y, z), dtype=float))


def turn(axis: Axis, angle: float) -> Array:
    """Counter-clockwise, seen from the axis's positive end. pyrr's own turn the other way."""
    return np.asarray(getattr(matrix44, f"create_from_{axis}_rotation")(-angle, dtype=float))


def stretch(x: float, y: float, z: float) -> Array:
    return np.diag((x, y, z, 1.0))


def origin_of(matrix: Array) -> Array:
    """Where it puts (0, 0, 0)."""
    return matrix[3, :3]


def unit(vectors: Array) -> Array:
    """Each row, scaled to a length of 1."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, TINY))


def clamp(value: float, lowest: float = 0.0, highest: float = 1.0) -> float:
    return min(highest, max(lowest, value))


IDENTITY = np.eye(4)
MIRROR = stretch(1, 1, -1)  # in the playing surface
