"""When a path enters or leaves a zone."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from shufflepuck.physics.constants import CYCLE, CYCLES_PER_SECOND
from shufflepuck.physics.maths import square
from shufflepuck.physics.outlines import Box, Circle
from shufflepuck.physics.records import Rows

_REFINEMENTS = 2  # each takes the error of a time from a microsecond down a thousandfold


class Path(NamedTuple):
    """A `PathRow`, as plain numbers."""

    body: int
    cycle: int
    start: float
    end: float
    x: float
    y: float
    vx: float
    vy: float
    end_x: float
    end_y: float
    is_parabola: bool


def paths_in(rows: Rows) -> list[Path]:
    return [Path(*row) for row in rows[list(Path._fields)].tolist()]


def crossings_of(path: Path, zone: Circle | Box) -> Iterator[tuple[float, bool]]:
    """The time of each, and whether it enters. The edge itself is inside."""
    was_inside, is_inside = _holds(zone, path.x, path.y), _holds(zone, path.end_x, path.end_y)
    enters, leaves = _stay(path, zone, 0.0)
    passes_through = not (was_inside or is_inside) and 0 < enters < leaves < 1
    if passes_through or (is_inside and not was_inside):
        yield _time_at(path, _refined(path, zone, enters, 0)), True
    if passes_through or (was_inside and not is_inside):
        yield _time_at(path, _refined(path, zone, leaves, 1)), False


def _holds(zone: Circle | Box, x: float, y: float) -> bool:
    x, y = x - zone.position.x, y - zone.position.y
    if isinstance(zone, Circle):
        return square(x) + square(y) <= square(zone.radius)
    return abs(x) <= zone.size.x / 2 and abs(y) <= zone.size.y / 2


def _time_at(path: Path, share: float) -> float:
    return (path.cycle + (path.start + share * (path.end - path.start)) / CYCLE) / CYCLES_PER_SECOND


def _refined(path: Path, zone: Circle | Box, share: float, which: int) -> float:
    """From where the chord crosses the edge, to where the parabola does."""
    share = min(max(share, 0.0), 1.0)
    for _ in range(_REFINEMENTS if path.is_parabola else 0):
        enters, leaves = stay = _stay(path, zone, share * (share - 1))
        if enters < leaves and 0 <= stay[which] <= 1:
            share = stay[which]
    return share


def _stay(path: Path, zone: Circle | Box, bow: float) -> tuple[float, float]:
    """The shares of the way at which the path's line enters and leaves. If it misses, it leaves no later.

    The line is first moved toward the parabola, by `bow` times what the forces added to the way.
    """
    dx, dy = path.end_x - path.x, path.end_y - path.y
    x = path.x - zone.position.x + bow * (dx - path.vx * CYCLE)
    y = path.y - zone.position.y + bow * (dy - path.vy * CYCLE)
    if isinstance(zone, Circle):
        way_squared = square(dx) + square(dy)
        nearest = -(x * dx + y * dy) / way_squared
        miss_squared = square(x + nearest * dx) + square(y + nearest * dy)
        half_stay = math.sqrt(max(square(zone.radius) - miss_squared, 0.0) / way_squared)
        return nearest - half_stay, nearest + half_stay
    (enters_x, leaves_x), (enters_y, leaves_y) = map(_stay_in_band, (x, y), (dx, dy), zone.half_size)
    return max(enters_x, enters_y), min(leaves_x, leaves_y)


def _stay_in_band(place: float, way: float, half_width: float) -> tuple[float, float]:
    if way == 0:
        return (-math.inf, math.inf) if abs(place) <= half_width else (math.inf, -math.inf)
    ahead = math.copysign(half_width, way)
    return (-ahead - place) / way, (ahead - place) / way
