"""The immutable pair in which positions and velocities come out."""

from typing import NamedTuple


class Vector(NamedTuple):
    """A point or a direction on the table."""

    x: float
    y: float
