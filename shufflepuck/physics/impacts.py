"""From the rows of the log to tuples. A crowd has thousands of impacts a second, so this goes by columns."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from shufflepuck.physics.records import Rows
from shufflepuck.physics.vector import Vector

Made = TypeVar("Made", bound=tuple[Any, ...])


class LoggedImpact(NamedTuple):
    """An `Impact`, with its bodies given by index."""

    time: float
    a: int
    b: int
    point: Vector
    normal: Vector
    speed: float


def impacts_in(log: Rows, kind: type[Made], body_at: Callable[[int], object]) -> list[Made]:
    """`kind` is `Impact` or `LoggedImpact`."""
    time, a, b, x, y, nx, ny, speed = (
        log[name].tolist() for name in ("time", "a", "b", "x", "y", "nx", "ny", "speed")
    )
    points, normals = _tuples(Vector, x, y), _tuples(Vector, nx, ny)
    return list(_tuples(kind, time, map(body_at, a), map(body_at, b), points, normals, speed))


def _tuples(kind: type[Made], *columns: Iterable[object]) -> Iterator[Made]:
    """One named tuple for each row. Going past its constructor makes that three times as quick."""
    return map(tuple.__new__, itertools.repeat(kind), zip(*columns, strict=True))
