"""The one list of a table's pieces, which is both collided and drawn."""

import functools
import itertools
import math
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from shufflepuck.physics import Vector
from shufflepuck.physics.material import Material
from shufflepuck.physics.maths import cos_sin
from shufflepuck.physics.motion import to_local
from shufflepuck.physics.outlines import Arc, Box, Circle, Outline, Track
from shufflepuck.physics.records import Rows
from shufflepuck.table import schema
from shufflepuck.table.geometry.corners import Corner
from shufflepuck.table.geometry.mirror import twin_of, with_twins
from shufflepuck.table.geometry.paddle import paddle_of
from shufflepuck.table.geometry.pieces import SOLID_ROLES, Piece, Role
from shufflepuck.table.geometry.shapes import lane_of, slope_angle
from shufflepuck.table.geometry.tiles import FLOOR, HOLE, WALL, Rectangle, fill_unreachable, rectangles, runs
from shufflepuck.table.geometry.zones import outline_of
from shufflepuck.table.schema import Table

NEAR, FAR = 0, 1
END_SIGNS = (-1, 1)  # of y, at the near end and at the far end

# The outer walls are as thick as the larger of these two asks.
_BORDER_IN_PUCK_RADII = 2.5
_BORDERS_PER_TABLE = 24  # along its longer side

_MOST_PLAIN_PIECES = 2000  # walls and holes: a map with more is slow to build just as it is drawn

_LANE_MARGIN = 0.002  # m between a blocker and a paddle that is as near as it can get

_PLAIN_TABLE = ["11011", "10001", "11011"]  # as a map, whose tiles are of unequal sizes
_TILES_OF_ROLE = {Role.WALL: WALL, Role.HOLE: HOLE, Role.FLOOR: FLOOR + HOLE}


class Mouth(NamedTuple):
    """A goal's stretch of its goal line."""

    left: float
    right: float

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def width(self) -> float:
        return self.right - self.left


class Placed(NamedTuple):
    """An obstacle or a zone as it stands on the table."""

    name: str  # as in its keys, such as `post.2`. A twin has its original's.
    is_twin: bool
    obstacle: schema.Obstacle
    pieces: list[Piece]

    @property
    def label(self) -> str:
        """What a message calls it."""
        return f"{self.name}'s twin" if self.is_twin else self.name

    @property
    def kind(self) -> str:
        """What a player calls such a thing."""
        piece = self.pieces[0]
        if piece.moves:
            return "blocker" if piece.track else "windmill"
        return "bumper" if piece.kicks else self.name.partition(".")[0]


@dataclass(frozen=True)
class Layout:
    pieces: tuple[Piece, ...]
    goals: tuple[list[Mouth], list[Mouth]]  # near and far, the widest first
    border: float  # the thickness of the outer walls
    corners: tuple[Corner, ...]  # those that are rounded
    zones: tuple[schema.Zone, ...]  # with their twins

    def with_role(self, *roles: Role) -> list[Piece]:
        return [piece for piece in self.pieces if piece.role in roles]

    @functools.cached_property
    def moving_blocks(self) -> list[Piece]:
        """In the order in which they follow the puck and the paddles, in a match and in a frame."""
        return [piece for piece in self.pieces if piece.moves]

    def solids_near(self, box: Box, gap: float) -> list[Piece]:
        """All that can come within a gap of the box, and maybe some more. A map may have 25,000 solids."""
        solids, (x, y, half_width, half_depth, angle) = self._swept_boxes
        across, along = to_local(*cos_sin(box.angle), x - box.position.x, y - box.position.y)
        cos, sin = abs(np.cos(angle - box.angle)), abs(np.sin(angle - box.angle))
        past_side = abs(across) - box.half_size.x - half_width * cos - half_depth * sin
        past_end = abs(along) - box.half_size.y - half_width * sin - half_depth * cos
        return [solids[index] for index in np.flatnonzero(np.maximum(past_side, past_end) <= gap)]

    @functools.cached_property
    def _swept_boxes(self) -> tuple[list[Piece], Rows]:
        """The solids, and the measures of a box round each one's sweep."""
        solids = self.with_role(*SOLID_ROLES)
        sweeps = (solid.sweep for solid in solids)
        return solids, np.array([(*sweep.position, *sweep.half_size, sweep.angle) for sweep in sweeps]).T


class _Tiling(NamedTuple):
    """Rows of tiles, far end first, and the edges between them."""

    rows: list[str]
    xs: list[float]
    ys: list[float]

    def box(self, tiles: Rectangle) -> Box:
        left, right = self.xs[tiles.left], self.xs[tiles.right]
        top, bottom = self.ys[tiles.top], self.ys[tiles.bottom]
        return Box(Vector((left + right) / 2, (top + bottom) / 2), Vector(right - left, top - bottom))

    def mouths(self, end_row: str) -> list[Mouth]:
        gaps = [Mouth(self.xs[left], self.xs[right]) for left, right in runs(end_row, FLOOR)]
        return sorted(gaps, key=lambda mouth: -mouth.width)


@functools.lru_cache(maxsize=8)
def layout_of(table: Table) -> Layout:
    border = max(_BORDER_IN_PUCK_RADII * table.puck.radius, table.surface.longer_side / _BORDERS_PER_TABLE)
    tiling = _tiling_of(table, border)
    rails = material_of(table.rails)._replace(tangential_restitution=table.rails.tangential_restitution)
    tiled = [
        Piece(role, tiling.box(rectangle), rails)
        for role, tiles in _TILES_OF_ROLE.items()
        for rectangle in rectangles(tiling.rows, tiles)
    ]
    placed = [piece for obstacle in obstacles(table) for piece in obstacle.pieces]
    goals = tiling.mouths(tiling.rows[-1]), tiling.mouths(tiling.rows[0])
    corners = _rounded_corners(table, goals)
    curves = [Piece(Role.CORNER, corner.curve, rails) for corner in corners]
    jambs = [Piece(Role.WALL, corner.jamb(border), rails) for corner in corners if corner.meets_goal]
    pieces = (*tiled, *jambs, *curves, *placed, *_fences(table, placed))
    return Layout(pieces, goals, border, corners, with_twins(table).zone)


def is_behind_a_corner(table: Table, point: Vector) -> bool:
    return any(corner.outline.distance(*point) < 0 for corner in layout_of(table).with_role(Role.CORNER))


def material_of(section: schema.Rails | schema.Paddle) -> Material:
    return Material(section.restitution, section.friction)


def _material_of_obstacle(
    table: Table, solid: schema.Block | schema.Post | schema.Wall | schema.Arc
) -> Material:
    """All of it is its own, but for the rails' tangential restitution."""
    return Material(solid.restitution, solid.friction, table.rails.tangential_restitution, solid.kick)


def _rounded_corners(table: Table, goals: tuple[list[Mouth], list[Mouth]]) -> tuple[Corner, ...]:
    tip = Vector(table.surface.width / 2, table.surface.length / 2)
    corners = []
    for mouths, y_sign in zip(goals, END_SIGNS, strict=True):
        for x_sign in (-1, 1):
            goal_post = max(x_sign * edge for mouth in mouths for edge in mouth)
            corners.append(Corner(Vector(x_sign, y_sign), tip, table.rails.corner_radius, goal_post))
    return tuple(corner for corner in corners if corner.is_rounded)


def obstacles(table: Table) -> list[Placed]:
    """In the schema's order, with each twin after its original."""
    placed = []
    for section in schema.OBSTACLES:
        for number, obstacle in enumerate(getattr(table, section), 1):
            name = f"{section}.{number}"
            placed.append(Placed(name, False, obstacle, pieces_of(table, obstacle)))
            if twin := twin_of(obstacle, table.mirror):
                placed.append(Placed(name, True, twin, pieces_of(table, twin)))
    return placed


def obstacle_counts(table: Table) -> Counter[str]:
    """How many there are of each kind, such as `windmill` or `bumper`. Twins count."""
    return Counter(placed.kind for placed in obstacles(table))


def pieces_of(table: Table, obstacle: schema.Obstacle) -> list[Piece]:
    match obstacle:
        case schema.Block():
            return [_block(table, obstacle)]
        case schema.Post(position, radius):
            return [Piece(Role.POST, Circle(position, radius), _material_of_obstacle(table, obstacle))]
        case schema.Hole(position, radius):
            return [Piece(Role.HOLE, Circle(position, radius))]
        case schema.Zone():
            return [Piece(Role.ZONE, outline_of(obstacle))]
        case schema.Wall():
            material = _material_of_obstacle(table, obstacle)
            return [Piece(Role.CHAIN, outline, material) for outline in _chain(obstacle)]
        case schema.Arc(position, radius):
            start, span = math.radians(obstacle.start_degrees), math.radians(obstacle.span_degrees)
            return [
                Piece(Role.ARC, Arc(position, radius, start, span), _material_of_obstacle(table, obstacle))
            ]


@functools.lru_cache(maxsize=2 * schema.MAX_OBSTACLES)  # the editor asks in every frame
def _chain(wall: schema.Wall) -> list[Outline]:
    """A box from each point to the next, and a circle on each point, which leaves no notch at a joint."""
    boxes = [
        Box((start + end) / 2, Vector(abs(end - start), wall.thickness), slope_angle(*(end - start)))
        for start, end in itertools.pairwise(wall.points)
    ]
    return [*boxes, *(Circle(point, wall.thickness / 2) for point in dict.fromkeys(wall.points))]


def _block(table: Table, block: schema.Block) -> Piece:
    outline = Box(Vector(*block.position), Vector(*block.size), math.radians(block.angle_degrees))
    material = _material_of_obstacle(table, block)
    if block.track is None or block.mass is None:
        return Piece(Role.BLOCK, outline, material, block.spin)
    track = Track(*block.track)
    on_track = outline._replace(position=track.nearest(outline.position))
    return Piece(Role.BLOCKER, on_track, material, mass=block.mass, track=track)


def _fences(table: Table, pieces: list[Piece]) -> list[Piece]:
    """Paddles stay out of a blocker's lane, and of a blade that could crush one against the centre line."""
    paddle_width = 2 * paddle_of(table).radius
    sweeps = [piece.sweep for piece in pieces if piece.spin]
    near_the_line = [sweep for sweep in sweeps if abs(sweep.position.y) < sweep.radius + paddle_width]
    lanes = [_with_margin(lane_of(piece.outline, piece.track)) for piece in pieces if piece.track]
    return [Piece(Role.FENCE, outline) for outline in (*near_the_line, *lanes)]


def _with_margin(lane: Box) -> Box:
    return lane._replace(size=Vector(lane.size.x + 2 * _LANE_MARGIN, lane.size.y + 2 * _LANE_MARGIN))


def _tiling_of(table: Table, border: float) -> _Tiling:
    side, end = table.surface.width / 2, table.surface.length / 2
    if table.map:
        radii = table.puck.radius / table.map.tile, paddle_of(table).radius / table.map.tile
        rows = _rows_to_build(table.map.rows, radii)
        xs = np.linspace(-side, side, len(rows[0]) - 1).tolist()
        ys = np.linspace(end, -end, len(rows) - 1).tolist()
    else:
        post = table.goal.width / 2
        rows = _PLAIN_TABLE
        xs = [-side, -post, post, side]
        ys = [end, -end]
    return _Tiling(rows, [-side - border, *xs, side + border], [end + border, *ys, -end - border])


@functools.lru_cache(maxsize=8)
def _rows_to_build(drawn: str, radii: tuple[float, float]) -> list[str]:
    """The radii are those of the puck and the paddle, in tiles."""
    rows = drawn.split()
    pieces = itertools.chain(rectangles(rows, WALL), rectangles(rows, HOLE))
    one_too_many = next(itertools.islice(pieces, _MOST_PLAIN_PIECES, None), None)
    return rows if one_too_many is None else fill_unreachable(rows, radii)
