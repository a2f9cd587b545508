"""The one list of a table's pieces, which is both collided and drawn."""

import functools
import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from shufflepuck.physics import Vector
from shufflepuck.physics.material import Material
from shufflepuck.physics.outlines import Box, Circle
from shufflepuck.table import schema
from shufflepuck.table.geometry.backfill import backfilled
from shufflepuck.table.geometry.paddle import paddle_of
from shufflepuck.table.geometry.pieces import Piece, Role
from shufflepuck.table.geometry.tiles import FLOOR, HOLE, WALL, Rectangle, rectangles, runs
from shufflepuck.table.schema import Table

NEAR, FAR = 0, 1
END_SIGNS = (-1, 1)  # of y, at the near end and at the far end

# The outer walls are as thick as the larger of these two asks.
_BORDER_IN_PUCK_RADII = 2.5
_BORDERS_PER_TABLE = 24  # along its longer side

_MOST_PLAIN_PIECES = 2000  # walls and holes: a map with more is slow to build just as it is drawn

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


@dataclass(frozen=True)
class Layout:
    pieces: tuple[Piece, ...]
    goals: tuple[list[Mouth], list[Mouth]]  # near and far, the widest first
    border: float  # the thickness of the outer walls

    def with_role(self, *roles: Role) -> list[Piece]:
        return [piece for piece in self.pieces if piece.role in roles]

    @functools.cached_property
    def moving_blocks(self) -> list[Piece]:
        """In the order in which they follow the puck and the paddles, in a match and in a frame."""
        return [piece for piece in self.pieces if piece.moves]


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
    longer_side = max(table.surface.width, table.surface.length)
    border = max(_BORDER_IN_PUCK_RADII * table.puck.radius, longer_side / _BORDERS_PER_TABLE)
    tiling = _tiling_of(table, border)
    rails = material_of(table.rails)
    tiled = [
        Piece(role, tiling.box(rectangle), rails)
        for role, tiles in _TILES_OF_ROLE.items()
        for rectangle in rectangles(tiling.rows, tiles)
    ]
    placed = list(obstacles(table).values())
    goals = tiling.mouths(tiling.rows[-1]), tiling.mouths(tiling.rows[0])
    return Layout((*tiled, *placed, *_fences(table, placed)), goals, border)


def material_of(section: schema.Rails | schema.Paddle | schema.Block | schema.Post) -> Material:
    return Material(section.restitution, section.friction)


def obstacles(table: Table) -> dict[str, Piece]:
    """In the schema's order, and named as in their keys, such as `post.2`."""
    pieces = {}
    for name, section in schema.OBSTACLES.items():
        for number, obstacle in enumerate(getattr(table, name), 1):
            pieces[f"{name}.{number}"] = _PIECE_OF[section](obstacle)
    return pieces


def _block(block: schema.Block) -> Piece:
    outline = Box(Vector(*block.position), Vector(*block.size), math.radians(block.angle_degrees))
    return Piece(Role.BLOCK, outline, material_of(block), block.spin)


def _post(post: schema.Post) -> Piece:
    return Piece(Role.POST, Circle(post.position, post.radius), material_of(post))


def _hole(hole: schema.Hole) -> Piece:
    return Piece(Role.HOLE, Circle(hole.position, hole.radius))


_PIECE_OF: dict[type, Callable[[Any], Piece]] = {schema.Block: _block, schema.Post: _post, schema.Hole: _hole}


def _fences(table: Table, pieces: list[Piece]) -> list[Piece]:
    """A blade near the centre line could crush a paddle against that line, so paddles stay out of it."""
    paddle_width = 2 * paddle_of(table).radius
    sweeps = [piece.sweep for piece in pieces if piece.spin]
    return [
        Piece(Role.FENCE, sweep) for sweep in sweeps if abs(sweep.position.y) < sweep.radius + paddle_width
    ]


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
    return rows if one_too_many is None else backfilled(rows, radii)
