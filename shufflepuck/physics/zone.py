"""A zone of a world: a patch of other surface, or a place that is only watched."""

from shufflepuck.physics.body import FixedAttributes
from shufflepuck.physics.outlines import Box, Circle
from shufflepuck.physics.vector import Vector


class Zone(FixedAttributes):
    """As returned by `World.add_zone`."""

    __slots__ = ("_drag", "_friction", "_outline")

    def __init__(self, outline: Circle | Box, friction: float | None, drag: float | None) -> None:
        self._outline = outline
        self._friction = friction
        self._drag = drag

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

    def __repr__(self) -> str:
        return f"<zone at ({self.position.x:g}, {self.position.y:g})>"
