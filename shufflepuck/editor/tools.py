"""The editor's tools, and the obstacle that each one puts down."""

import enum
from typing import Any

from shufflepuck.editor.snapping import square_of, tidy, tidy_point
from shufflepuck.physics import Vector
from shufflepuck.table import Table
from shufflepuck.table.schema import Arc, Block, Hole, Obstacle, Post, Wall, Zone, inherited_values

_KICK = 1.5  # m/s
_SPIN = 2.0  # rad/s
_BLOCKER_MASS = 2  # pucks
_CLOTH_FRICTION = 0.05  # more than the surface has
_CLOTH_DRAG = 2.5  # 1/s, likewise


class Tool(enum.Enum):
    """Each with what it is for."""

    SELECT = "Choose a piece, and drag it or its handles."
    WALL = "A chain of straight walls."
    ARC = "A curved wall."
    POST = "A round obstacle."
    BUMPER = "A post that kicks the puck away."
    BLOCK = "A rectangular obstacle."
    WINDMILL = "A block that spins."
    BLOCKER = "A block that slides when it is hit."
    HOLE = "The puck drops in."
    ICE = "A zone where the puck glides on."
    CLOTH = "A zone that slows the puck."
    FLICK = "Shoot a puck, and see its path."

    @property
    def label(self) -> str:
        return self.name.capitalize()

    @property
    def lays_a_zone(self) -> bool:
        return self in (Tool.ICE, Tool.CLOTH)


def made_by(tool: Tool, table: Table, point: Vector) -> Obstacle | None:
    """In proportion to the table: its lengths are in squares of the grid."""
    square = square_of(table)

    def size(width: float, depth: float) -> Vector:
        return tidy_point(square * Vector(width, depth))

    match tool:
        case Tool.POST:
            return _new(Post, table, position=point, radius=tidy(0.8 * square))
        case Tool.BUMPER:
            return _new(Post, table, position=point, radius=square, kick=_KICK)
        case Tool.BLOCK:
            return _new(Block, table, position=point, size=size(4, 1))
        case Tool.WINDMILL:
            return _new(Block, table, position=point, size=size(6, 0.6), spin=_SPIN)
        case Tool.BLOCKER:
            track = tidy_point(point - size(4, 0)), tidy_point(point + size(4, 0))
            mass = tidy(_BLOCKER_MASS * table.puck.mass)
            return _new(Block, table, position=point, size=size(3, 1), mass=mass, track=track)
        case Tool.ARC:
            centre, radius = tidy_point(point - size(0, 4)), tidy(4 * square)
            return _new(Arc, table, position=centre, radius=radius, start_degrees=45.0, end_degrees=135.0)
        case Tool.HOLE:
            return _new(Hole, table, position=point, radius=tidy(1.4 * square))
        case Tool.ICE:
            return _new(Zone, table, position=point, radius=tidy(4 * square), friction=0.0, drag=0.0)
        case Tool.CLOTH:
            friction, drag = table.surface.friction + _CLOTH_FRICTION, table.surface.drag + _CLOTH_DRAG
            return _new(
                Zone, table, position=point, size=size(8, 6), friction=tidy(friction), drag=tidy(drag)
            )
    return None


def wall_between(table: Table, start: Vector, end: Vector) -> Obstacle:
    return _new(Wall, table, points=(start, end), thickness=tidy(0.6 * square_of(table)))


def _new(section: type[Obstacle], table: Table, **values: Any) -> Obstacle:
    return section(**(inherited_values(table, section) | values))
