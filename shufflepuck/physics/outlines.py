"""The outlines that a body can have. Each knows its own measures."""

import math
from typing import NamedTuple

import numpy as np

from shufflepuck.physics.maths import Numbers, cos_sin, length, lengths, square
from shufflepuck.physics.vector import Vector


class Circle(NamedTuple):
    position: Vector
    radius: float

    @property
    def noun(self) -> str:
        return "disc"

    @property
    def angle(self) -> float:
        return 0.0

    @property
    def half_size(self) -> Vector:
        return Vector(self.radius, self.radius)

    @property
    def corner_radius(self) -> float:
        """A circle is a square whose corners are fully rounded."""
        return self.radius

    def inverse_inertia(self, inverse_mass: float) -> float:
        return 2 * inverse_mass / square(self.radius)

    def turned(self, angle: float) -> "Circle":
        return self

    def distance(self, x: Numbers, y: Numbers) -> Numbers:
        """From points to the outline, and negative inside it."""
        return lengths(x - self.position.x, y - self.position.y) - self.radius


class Box(NamedTuple):
    position: Vector  # of its centre
    size: Vector
    angle: float = 0.0

    @property
    def noun(self) -> str:
        return "block"

    @property
    def radius(self) -> float:
        """That of the circle which encloses it."""
        return length(*self.size) / 2

    @property
    def half_size(self) -> Vector:
        return Vector(self.size.x / 2, self.size.y / 2)

    @property
    def corner_radius(self) -> float:
        return 0.0

    def inverse_inertia(self, inverse_mass: float) -> float:
        return 3 * inverse_mass / square(self.radius)

    def turned(self, angle: float) -> "Box":
        return self._replace(angle=math.remainder(self.angle + angle, math.tau))

    def distance(self, x: Numbers, y: Numbers) -> Numbers:
        """From points to the outline, and negative inside it."""
        across, along = x - self.position.x, y - self.position.y
        if self.angle:
            cos, sin = cos_sin(self.angle)
            across, along = across * cos + along * sin, along * cos - across * sin
        past_side = abs(across) - self.size.x / 2
        past_end = abs(along) - self.size.y / 2
        outside = lengths(np.maximum(past_side, 0), np.maximum(past_end, 0))
        inside = np.minimum(np.maximum(past_side, past_end), 0)
        return outside + inside


Outline = Circle | Box
