"""The immutable pair in which positions and velocities come out."""

from __future__ import annotations

from collections.abc import Iterable
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from shufflepuck.physics.maths import length

Pair = Iterable[float]


class Vector(NamedTuple):
    """A point or a direction on the table. In arithmetic, any pair of numbers will do as the other side."""

    x: float
    y: float

    def __add__(self, other: Pair) -> Vector:  # type: ignore[override]
        if _is_array_of_points(other):
            return NotImplemented
        x, y = _two_numbers(other)
        return Vector(self.x + x, self.y + y)

    def __radd__(self, other: Pair) -> Vector:
        return self + other

    def __sub__(self, other: Pair) -> Vector:
        if _is_array_of_points(other):
            return NotImplemented
        x, y = _two_numbers(other)
        return Vector(self.x - x, self.y - y)

    def __rsub__(self, other: Pair) -> Vector:
        x, y = _two_numbers(other)
        return Vector(x - self.x, y - self.y)

    def __neg__(self) -> Vector:
        return Vector(-self.x, -self.y)

    def __mul__(self, factor: float) -> Vector:  # type: ignore[override]
        if not _is_number(factor):
            return NotImplemented
        return Vector(self.x * factor, self.y * factor)

    def __rmul__(self, factor: float) -> Vector:  # type: ignore[override]
        return self.__mul__(factor)

    def __truediv__(self, divisor: float) -> Vector:
        if not _is_number(divisor):
            return NotImplemented
        return Vector(self.x / divisor, self.y / divisor)

    def __abs__(self) -> float:
        return length(self.x, self.y)

    def dot(self, other: Pair) -> float:
        x, y = _two_numbers(other)
        return self.x * x + self.y * y

    def cross(self, other: Pair) -> float:
        """Positive if `other` lies counter-clockwise from this."""
        x, y = _two_numbers(other)
        return self.x * y - self.y * x


def _is_number(value: object) -> bool:
    return isinstance(value, Real)


def _is_array_of_points(value: object) -> bool:
    """numpy then does the arithmetic, for each point."""
    return isinstance(value, np.ndarray) and value.ndim > 1


def _two_numbers(pair: Any) -> tuple[float, float]:
    """This raises, since after a `NotImplemented` Python would go on to join two tuples."""
    match tuple(pair) if isinstance(pair, Iterable) else None:
        case (x, y) if _is_number(x) and _is_number(y):
            return x, y
    raise TypeError(f"a Vector takes a pair of numbers, not {pair!r:.200}: to join tuples, write (*a, *b)")
