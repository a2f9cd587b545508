"""The shapes of paddle, and how far a paddle may go."""

from dataclasses import dataclass
from typing import NamedTuple

from shufflepuck.physics import Vector
from shufflepuck.physics.compiler import inlined
from shufflepuck.physics.outlines import Box, Circle
from shufflepuck.table.schema import Table


@dataclass(frozen=True)
class RoundPaddle:
    radius: float

    turns = False
    size_key = "paddle.radius"

    @property
    def half_width(self) -> float:
        return self.radius

    @property
    def half_depth(self) -> float:
        return self.radius

    def outline_at(self, position: Vector) -> Circle:
        return Circle(position, self.radius)


@dataclass(frozen=True)
class BlockPaddle:
    size: Vector

    turns = True
    size_key = "paddle.size"

    @property
    def radius(self) -> float:
        """How near to a wall its centre comes. There it counts as a cylinder, so that it turns freely."""
        return self.outline_at(Vector(0.0, 0.0)).radius

    @property
    def half_width(self) -> float:
        return self.size.x / 2

    @property
    def half_depth(self) -> float:
        return self.size.y / 2

    def outline_at(self, position: Vector) -> Box:
        return Box(position, self.size)


def paddle_of(table: Table) -> RoundPaddle | BlockPaddle:
    if table.paddle.shape == "block":
        return BlockPaddle(table.paddle.size)
    return RoundPaddle(table.paddle.radius)


class PaddleLimits(NamedTuple):
    """Where a paddle's centre can be, in its player's own frame."""

    side: float  # the largest x, to either side
    back: float  # the lowest y, where it touches the goal line
    front: float  # the highest y, where its face touches the centre line


def paddle_limits(table: Table) -> PaddleLimits:
    paddle = paddle_of(table)
    return PaddleLimits(
        side=table.surface.width / 2 - paddle.radius,
        back=paddle.radius - table.surface.length / 2,
        front=-paddle.half_depth,
    )


@inlined
def clamp_to_limits(limits: PaddleLimits, x: float, y: float) -> tuple[float, float]:
    """The nearest point that is within the limits."""
    return min(max(x, -limits.side), limits.side), min(max(y, limits.back), limits.front)
