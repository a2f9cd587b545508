"""The one list of a table's shapes, which is both collided and drawn."""

import functools
import math
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import numpy as np

from shufflepuck.physics import Vector
from shufflepuck.table.files.tilemap import FLOOR, HOLE, WALL, rectangles, runs
from shufflepuck.table.schema import Map, Table

NEAR, FAR = 0, 1


class Shape(NamedTuple):
    """A box or, with no `size`, a circle. A `fence` stops only paddles."""

    kind: Literal["wall", "block", "post", "hole", "floor", "fence"]
    position: Vector
    radius: float  # a box's is that of its enclosing circle
    size: Vector | None = None
    angle: float = 0.0
    spin: float = 0.0
    restitution: float = 0.0
    friction: float = 0.0

    def distance(self, x: Any, y: Any) -> Any:
        """From points to the outline; negative inside."""
        x, y = x - self.position.x, y - self.position.y
        if self.size is None:
            return np.hypot(x, y) - self.radius
        if self.angle:
            cos, sin = math.cos(self.angle), math.sin(self.angle)
            x, y = x * cos + y * sin, y * cos - x * sin
        x, y = abs(x) - self.size.x / 2, abs(y) - self.size.y / 2
        return np.hypot(np.maximum(x, 0), np.maximum(y, 0)) + np.minimum(np.maximum(x, y), 0)

    @property
    def half_size(self) -> Vector:
        return Vector(self.size.x / 2, self.size.y / 2) if self.size else Vector(self.radius, self.radius)

    @property
    def sweep(self) -> "Shape":
        """All that it covers as it turns."""
        return self._replace(size=None) if self.spin else self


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
    shapes: tuple[Shape, ...]
    goals: tuple[list[Mouth], list[Mouth]]  # near and far, the widest first
    border: float  # the thickness of the outer walls

    def of_kind(self, *kinds: str) -> list[Shape]:
        return [shape for shape in self.shapes if shape.kind in kinds]


def paddle_radius(table: Table) -> float:
    """How near to a wall a paddle's centre comes. There, a block counts as its enclosing cylinder."""
    return math.hypot(*table.paddle.size) / 2 if table.paddle.shape == "block" else table.paddle.radius


def paddle_depth(table: Table) -> float:
    """From a square paddle's centre to its face. The face may reach the centre line."""
    return table.paddle.size.y / 2 if table.paddle.shape == "block" else table.paddle.radius


@functools.lru_cache(maxsize=8)
def layout_of(table: Table) -> Layout:
    border = max(2.5 * table.puck.radius, max(table.surface.width, table.surface.length) / 24)
    rows, xs, ys = _tiles(table, border)
    rails = {"restitution": table.rails.restitution, "friction": table.rails.friction}

    def boxes(kind: Any, tiles: str) -> list[Shape]:
        return [
            _box(
                kind,
                (xs[left] + xs[right]) / 2,
                (ys[top] + ys[end]) / 2,
                xs[right] - xs[left],
                ys[top] - ys[end],
                **rails,
            )
            for top, end, left, right in rectangles(rows, tiles)
        ]

    shapes = boxes("wall", WALL) + boxes("hole", HOLE) + boxes("floor", FLOOR + HOLE) + obstacles(table)
    # A blade near the centre line could crush a paddle against that line, so paddles stay out of its sweep.
    shapes += [
        Shape("fence", shape.position, shape.radius)
        for shape in shapes
        if shape.spin and abs(shape.position.y) < shape.radius + 2 * paddle_radius(table)
    ]
    near, far = (
        sorted(
            (Mouth(xs[left], xs[right]) for left, right in runs(row, FLOOR)), key=lambda mouth: -mouth.width
        )
        for row in (rows[-1], rows[0])
    )
    return Layout(tuple(shapes), (near, far), border)


def obstacles(table: Table) -> list[Shape]:
    """The table's blocks, posts and holes, in that order."""
    blocks = [
        _box(
            "block", *block.position, *block.size, restitution=block.restitution, friction=block.friction
        )._replace(angle=math.radians(block.angle_degrees), spin=block.spin)
        for block in table.block
    ]
    posts = [
        Shape("post", post.position, post.radius, restitution=post.restitution, friction=post.friction)
        for post in table.post
    ]
    return blocks + posts + [Shape("hole", hole.position, hole.radius) for hole in table.hole]


def _box(kind: Any, x: float, y: float, width: float, depth: float, **material: Any) -> Shape:
    return Shape(kind, Vector(x, y), math.hypot(width, depth) / 2, Vector(width, depth), **material)


def _tiles(table: Table, border: float) -> tuple[list[str], list[float], list[float]]:
    """Rows of tiles and the edges between them. A plain table is a map of three rows of unequal tiles."""
    x, y, goal = table.surface.width / 2, table.surface.length / 2, table.goal.width / 2
    if table.map:
        rows = table.map.rows.split()
        xs, ys = np.linspace(-x, x, len(rows[0]) - 1).tolist(), np.linspace(y, -y, len(rows) - 1).tolist()
    else:
        rows, xs, ys = ["11011", "10001", "11011"], [-x, -goal, goal, x], [y, -y]
    return rows, [-x - border, *xs, x + border], [y + border, *ys, -y - border]


def turned_round(table: Table) -> Table:
    """The table as the far player sees it."""

    def turn(obstacles: tuple[Any, ...]) -> tuple[Any, ...]:
        return tuple(replace(one, position=Vector(-one.position.x, -one.position.y)) for one in obstacles)

    turned = replace(table, block=turn(table.block), post=turn(table.post), hole=turn(table.hole))
    if table.map:
        goal = replace(table.goal, width=layout_of(table).goals[FAR][0].width)
        turned = replace(turned, goal=goal, map=Map(table.map.rows[::-1], table.map.file, table.map.tile))
    return turned


def geometry_of(table: Table) -> Table:
    """The table with all but its shapes set to the defaults. Equal geometries share a floorplan."""
    plain = Table()
    material = vars(plain.rails)
    return replace(
        plain,
        surface=replace(plain.surface, width=table.surface.width, length=table.surface.length),
        goal=replace(plain.goal, width=table.goal.width),
        puck=replace(plain.puck, radius=table.puck.radius),
        paddle=replace(
            plain.paddle, shape=table.paddle.shape, radius=table.paddle.radius, size=table.paddle.size
        ),
        block=tuple(replace(block, **material) for block in table.block),
        post=tuple(replace(post, **material) for post in table.post),
        hole=table.hole,
        map=table.map and replace(table.map, file=None),
    )
