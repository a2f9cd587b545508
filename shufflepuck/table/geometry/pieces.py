"""The pieces that a table is built from: each is an outline with a role."""

import enum
import math
from typing import NamedTuple

from shufflepuck.physics.material import Material
from shufflepuck.physics.outlines import Box, Circle, Outline, Track
from shufflepuck.table.geometry.shapes import lane_of


class Role(enum.IntEnum):
    """What a piece of a table, or a body on it, is for."""

    WALL = enum.auto()
    CORNER = enum.auto()  # a curve of the rails
    BLOCK = enum.auto()
    BLOCKER = enum.auto()  # a block that slides along a track
    STOPS = enum.auto()  # the two ends of that track
    POST = enum.auto()
    CHAIN = enum.auto()  # a straight part of a chain of walls, or one of its round joints
    ARC = enum.auto()
    HOLE = enum.auto()
    ZONE = enum.auto()
    FLOOR = enum.auto()  # is only drawn
    FENCE = enum.auto()  # stops only paddles
    NEAR_GOAL = enum.auto()
    FAR_GOAL = enum.auto()
    PUCK = enum.auto()
    NEAR_PADDLE = enum.auto()
    FAR_PADDLE = enum.auto()

    @property
    def noun(self) -> str:
        """What a message calls one, with its article."""
        name = "wall" if self is Role.CHAIN else self.name.lower().replace("_", " ")
        return f"an {name}" if self is Role.ARC else f"a {name}"


SOLID_ROLES = (Role.WALL, Role.CORNER, Role.BLOCK, Role.BLOCKER, Role.POST, Role.CHAIN, Role.ARC)

_DEAD = Material(restitution=0.0, friction=0.0)


class Piece(NamedTuple):
    role: Role
    outline: Outline
    material: Material = _DEAD
    spin: float = 0.0  # rad/s: a block with spin is a windmill
    mass: float = math.inf
    track: Track | None = None

    @property
    def moves(self) -> bool:
        return self.spin != 0 or self.track is not None

    @property
    def kicks(self) -> bool:
        return self.material.kick > 0

    @property
    def sweep(self) -> Outline:
        """All that it covers as it moves."""
        if self.spin:
            return Circle(self.outline.position, self.outline.radius)
        if self.track:
            return lane_of(self.outline, self.track)
        return self.outline

    def outline_at(self, time: float) -> Outline:
        """As it stands that many seconds into a match, if nothing has hit it."""
        if not isinstance(self.outline, Box):
            return self.outline
        return self.outline._replace(angle=math.remainder(self.outline.angle + self.spin * time, math.tau))
