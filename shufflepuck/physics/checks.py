"""Validation of the numbers that enter the engine."""

import math
import operator
from typing import Any

from shufflepuck.physics.material import FRICTION_NOT_GIVEN, Material
from shufflepuck.physics.maths import length
from shufflepuck.physics.outlines import Track
from shufflepuck.physics.vector import Vector

LARGEST = 1e6  # in any unit: past this, rounding is coarser than the engine's tolerances
SMALLEST = 1e-6
_ROUNDING = 1e-12  # m
_SMALLEST_MASS = 1e-12
_MOST_CYCLES = 10**12


def number(name: str, value: Any, low: float = -LARGEST, high: float = LARGEST) -> float:
    try:
        result = math.nan if isinstance(value, str | bytes) else float(value)
    except (TypeError, ValueError, OverflowError):
        result = math.nan
    if not low <= result <= high:
        raise ValueError(f"{name} must be a number from {low:g} to {high:g}, not {value!r}")
    return result


def positive(name: str, value: Any) -> float:
    """A mass or a limit: above zero, and perhaps infinite."""
    return number(name, value, _SMALLEST_MASS, math.inf)


def mass(value: Any) -> float:
    return math.inf if value is None else positive("mass", value)


def material(restitution: Any, friction: Any, tangential_restitution: Any, kick: Any) -> Material:
    return Material(
        number("restitution", restitution, 0, 1),
        FRICTION_NOT_GIVEN if friction is None else number("friction", friction, 0),
        number("tangential_restitution", tangential_restitution, 0, 1),
        number("kick", kick, 0),
    )


def only_fixed_kicks(kick: float, mass: float) -> None:
    if kick > 0 and mass < math.inf:
        raise ValueError(
            f"kick must be 0 for a body of mass {mass:g}: only a fixed body, with no mass, kicks"
        )


def vector(name: str, value: Any, low: float = -LARGEST) -> Vector:
    try:
        x, y = value
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be a pair of numbers, not {value!r}") from None
    return Vector(number(f"{name}.x", x, low), number(f"{name}.y", y, low))


def span(start: float, end: float) -> float:
    """The angle from start to end, counter-clockwise, and at most a whole turn."""
    if end == start:
        raise ValueError(f"end must differ from start, which is {start:g}: for a ring, leave both out")
    if end > start:
        return min(end - start, math.tau)
    return (end - start) % math.tau or math.tau


def track(name: str, value: Any) -> Track:
    try:
        start, end = value
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be its two ends, as ((x0, y0), (x1, y1)), not {value!r}") from None
    segment = Track(vector(f"{name}[0]", start), vector(f"{name}[1]", end))
    if 2 * segment.radius < SMALLEST:
        raise ValueError(f"{name} must have its two ends apart, not {value!r}")
    return segment


def on_track(position: Vector, segment: Track) -> Vector:
    """The position, with any rounding taken out of it."""
    nearest = segment.nearest(position)
    miss = length(nearest.x - position.x, nearest.y - position.y)
    if miss > SMALLEST:
        raise ValueError(
            f"position {tuple(position)} is off the track: the nearest point on it is {tuple(nearest)}"
        )
    return nearest if miss > _ROUNDING else position


def count(name: str, value: Any, low: int = 0) -> int:
    if not hasattr(value, "__index__") or not low <= value <= _MOST_CYCLES:
        raise ValueError(f"{name} must be a whole number, {low} or more, not {value!r}")
    return operator.index(value)
