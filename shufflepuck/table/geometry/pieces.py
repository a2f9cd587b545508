"""The pieces that a table is built from: each is an outline with a role."""

import enum
from typing import NamedTuple

from shufflepuck.physics.material import Material
from shufflepuck.physics.outlines import Circle, Outline


class Role(enum.IntEnum):
    """What a piece of a table, or a body on it, is for."""

    WALL = enum.auto()
    BLOCK = enum.auto()
    POST = enum.auto()
    HOLE = enum.auto()
    FLOOR = enum.auto()  # is only drawn
    FENCE = enum.auto()  # stops only paddles
    NEAR_GOAL = enum.auto()
    FAR_GOAL = enum.auto()
    PUCK = enum.auto()
    NEAR_PADDLE = enum.auto()
    FAR_PADDLE = enum.auto()


SOLID_ROLES = (Role.WALL, Role.BLOCK, Role.POST)
OBSTACLE_ROLES = (Role.BLOCK, Role.POST, Role.HOLE)

_DEAD = Material(restitution=0.0, friction=0.0)


class Piece(NamedTuple):
    role: Role
    outline: Outline
    material: Material = _DEAD
    spin: float = 0.0  # rad/s: a block with spin is a windmill

    @property
    def moves(self) -> bool:
        return self.spin != 0

    @property
    def sweep(self) -> Outline:
        """All that it covers as it moves."""
        if self.spin:
            return Circle(self.outline.position, self.outline.radius)
        return self.outline

    def outline_at(self, time: float) -> Outline:
        """As it stands that many seconds into a match."""
        return self.outline.turned(self.spin * time)
