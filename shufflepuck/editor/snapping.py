"""Where a point, a length or an angle settles."""

import enum
import math
from collections.abc import Iterable
from typing import NamedTuple

from shufflepuck.physics import Vector
from shufflepuck.table import Table

_DECIMALS = 4  # of a metre or a degree, that a file is given
_SQUARES = 48  # along the table's longer side, roughly
_ROUND_NUMBERS = (1, 2, 5, 10)
_SIZES_PER_SQUARE = 10  # a post's radius needs a finer step than its place


class Snapping(enum.Enum):
    """Steps to a square of the grid, and degrees to a step of turning."""

    COARSE = 1, 15
    FINE = 5, 5
    OFF = 50, 1


def tidy(number: float) -> float:
    """Short enough to read, and never minus zero."""
    return round(number, _DECIMALS) + 0.0


def tidy_point(point: Vector) -> Vector:
    return Vector(tidy(point.x), tidy(point.y))


def rounded(number: float, step: float) -> float:
    return tidy(round(number / step) * step)


def square_of(table: Table) -> float:
    """The side of a square of the grid: 5 cm on a table of the usual size."""
    rough = table.surface.longer_side / _SQUARES
    power = 10.0 ** math.floor(math.log10(rough))
    return tidy(min((number * power for number in _ROUND_NUMBERS), key=lambda side: abs(side - rough)))


def step_of(table: Table, snapping: Snapping) -> float:
    steps, _ = snapping.value
    return square_of(table) / steps


class Grid(NamedTuple):
    step: float  # m
    size_step: float  # m
    turn_step: float  # degrees
    guides: tuple[Vector, ...]  # a point also settles in line with any of these

    @classmethod
    def of(cls, table: Table, snapping: Snapping, neighbours: Iterable[Vector] = ()) -> "Grid":
        """The rails and the neighbours may be off the grid, and are snapped to as well."""
        step = step_of(table, snapping)
        _, turn_step = snapping.value
        corner = Vector(table.surface.width / 2, table.surface.length / 2)
        guides = () if snapping is Snapping.OFF else (corner, -corner, *neighbours)
        return cls(step, min(step, square_of(table) / _SIZES_PER_SQUARE), turn_step, guides)

    def point(self, point: Vector) -> Vector:
        xs = [rounded(point.x, self.step), *(guide.x for guide in self.guides)]
        ys = [rounded(point.y, self.step), *(guide.y for guide in self.guides)]
        return tidy_point(Vector(_nearest(xs, point.x), _nearest(ys, point.y)))

    def size(self, length: float) -> float:
        return max(tidy(self.size_step), rounded(length, self.size_step))

    def angle(self, degrees: float) -> float:
        return rounded(degrees, self.turn_step)


def _nearest(choices: list[float], wanted: float) -> float:
    return min(choices, key=lambda choice: abs(choice - wanted))
