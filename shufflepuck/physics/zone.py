"""A zone of a world: a patch of other surface, or a place that is only watched."""

from __future__ import annotations

from typing import NamedTuple

from shufflepuck.physics.body import Body, FixedAttributes
from shufflepuck.physics.outlines import Box, Circle
from shufflepuck.physics.vector import Vector


class Crossing(NamedTuple):
    """A body's centre passing a zone's edge."""

    time: float
    body: Body
    entering: bool


class Zone(FixedAttributes):
    """As returned by `World.add_zone`."""

    __slots__ = ("_crossings", "_drag", "_friction", "_outline")

    def __init__(self, outline: Circle | Box, friction: float | None, drag: float | None) -> None:
        self._outline = outline
        self._friction = friction
        self._drag = drag
        self._crossings: list[Crossing] = []

    @property
    def crossings(self) -> list[Crossing]:
        """In time order. The list grows with each step, until you clear it."""
        return self._crossings

    @property
    def position(self) -> Vector:
        """Of its centre."""
        return self._outline.position

    @property
    def size(self) -> Vector | None:
        """Of a rectangular zone."""
        return self._outline.size if isinstance(self._outline, Box) else None

    @property
    def radius(self) -> float | None:
        """Of a round zone."""
        return self._outline.radius if isinstance(self._outline, Circle) else None

    @property
    def friction(self) -> float | None:
        """None if none was given."""
        return self._friction

    @property
    def drag(self) -> float | None:
        """None if none was given."""
        return self._drag

    @property
    def _is_surface(self) -> bool:
        return self._friction is not None or self._drag is not None

    def _copy(self, twins: dict[Body, Body]) -> Zone:
        """For a copy of its world. A body that has been removed has no twin."""
        copied = Zone(self._outline, self._friction, self._drag)
        copied._crossings = [each._replace(body=twins.get(each.body, each.body)) for each in self._crossings]
        return copied

    def __repr__(self) -> str:
        return f"<zone at ({self.position.x:g}, {self.position.y:g})>"
