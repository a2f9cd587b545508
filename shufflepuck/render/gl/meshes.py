"""Triangle meshes, built from a few rounded primitives."""

import enum
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pyrr import matrix44

from shufflepuck.render.palette import linear

Array = NDArray[Any]
Point = Sequence[float]


class Pattern(enum.IntEnum):
    """How a shader textures a surface. The shaders get these names as constants."""

    PLAIN, WOOD, BOTTLE, SKYLINE, FACE, BRICKS, PLANKS, SURFACE, RAIL = range(9)


class Finish(NamedTuple):
    colour: str
    roughness: float = 0.4
    metal: float = 0.0
    glow: float = 0.0
    pattern: Pattern = Pattern.PLAIN


STEEL = Finish("#c4c6cc", 0.28, metal=1)
BRASS = Finish("#d8a650", 0.3, metal=1)
RUBBER = Finish("#1b1a20", 0.6)


@dataclass(frozen=True)
class Mesh:
    vertices: Array  # rows of position, normal, colour, roughness, metal, glow and pattern
    triangles: Array

    def at(self, x: float = 0, y: float = 0, z: float = 0) -> "Mesh":
        return self.transformed(move(x, y, z))

    def turned(self, axis: str, angle: float) -> "Mesh":
        return self.transformed(turn(axis, angle))

    def scaled(self, x: float, y: float, z: float) -> "Mesh":
        return self.transformed(stretch(x, y, z))

    def paired(self) -> "Mesh":
        """With its mirror image in x."""
        return merge([self, self.scaled(-1, 1, 1)])

    def transformed(self, matrix: Array) -> "Mesh":
        vertices, axes = self.vertices.copy(), matrix[:3, :3]
        vertices[:, :3] = vertices[:, :3] @ axes + matrix[3, :3]
        vertices[:, 3:6] = _unit(vertices[:, 3:6] @ np.linalg.inv(axes).T)
        return Mesh(vertices, self.triangles if np.linalg.det(axes) > 0 else self.triangles[:, ::-1])


def move(x: float, y: float, z: float) -> Array:
    return np.asarray(matrix44.create_from_translation((x, y, z), dtype=float))


def turn(axis: str, angle: float) -> Array:
    """Counter-clockwise, seen from the axis's positive end. pyrr's own turn the other way."""
    return np.asarray(getattr(matrix44, f"create_from_{axis}_rotation")(-angle, dtype=float))


def stretch(x: float, y: float, z: float) -> Array:
    return np.diag((x, y, z, 1.0))


def merge(meshes: Iterable[Mesh]) -> Mesh:
    meshes = list(meshes)
    starts = np.cumsum([0] + [len(mesh.vertices) for mesh in meshes])
    triangles = [mesh.triangles + start for mesh, start in zip(meshes, starts, strict=False)]
    return Mesh(np.concatenate([mesh.vertices for mesh in meshes]), np.concatenate(triangles))


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12))


def _painted(points: Array, normals: Array, triangles: Array, finish: Finish) -> Mesh:
    paint = np.broadcast_to((*linear(finish.colour), *finish[1:]), (points.size // 3, 7))
    return Mesh(np.hstack([points.reshape(-1, 3), _unit(normals).reshape(-1, 3), paint]), triangles)


def _sheet(points: Array, normals: Array, finish: Finish) -> Mesh:
    """A grid of points. Seen from outside, its columns go right and its rows go up."""
    index = np.arange(points.size // 3).reshape(points.shape[:2])
    a, b, c, d = index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]
    return _painted(points, normals, np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3), finish)


def lathe(profile: Sequence[Point], finish: Finish, sides: int = 24, spread: Point = (0, 0)) -> Mesh:
    """Turn a profile of (radius, z), going up the outside, about z. A point given twice makes a crease.

    `spread` pulls the four quarters apart in x and y, which gives a shape with rounded corners.
    """
    outline = np.array(profile, float)
    edges = _unit(np.diff(outline, axis=0))
    tangents = np.vstack([edges, [0, 0]]) + np.vstack([[0, 0], edges])
    quarter = np.linspace(0, math.pi / 2, sides // 4 + 1)[: None if any(spread) else -1]
    quadrant = np.append(np.repeat(np.arange(4), len(quarter)), 0)
    angles = np.append(np.tile(quarter, 4), 0) + quadrant * math.pi / 2
    around = np.stack([np.cos(angles), np.sin(angles), 0 * angles], axis=1)
    offsets = np.array([(1, 1, 0), (-1, 1, 0), (-1, -1, 0), (1, -1, 0)])[quadrant] * (*spread, 0)
    up = np.array([0, 0, 1])
    points = outline[:, :1, None] * around + outline[:, 1:, None] * up + offsets
    return _sheet(points, tangents[:, 1:, None] * around - tangents[:, :1, None] * up, finish)


def arc(
    x: float, y: float, radius: float, start: float, end: float, steps: int = 4
) -> list[tuple[float, float]]:
    """Points of a circle, between angles in degrees."""
    angles = np.radians(np.linspace(start, end, steps + 1))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def ball(radius: float, finish: Finish, sides: int = 16) -> Mesh:
    return lathe(arc(0, 0, radius, -90, 90, sides // 2), finish, sides)


def _bevelled_side(
    radius: float, bottom: float, top: float, bevel: float, steps: int
) -> list[tuple[float, float]]:
    return arc(radius - bevel, bottom + bevel, bevel, -90, 0, steps) + arc(
        radius - bevel, top - bevel, bevel, 0, 90, steps
    )


def cylinder(radius: float, height: float, finish: Finish, bevel: float = 0.0, sides: int = 24) -> Mesh:
    """Standing on z = 0."""
    side = _bevelled_side(radius, 0, height, bevel or min(radius, height) / 8, 2 if bevel else 1)
    return lathe([(0, 0), side[0], *side, side[-1], (0, height)], finish, sides)


def ring(radius: float, thickness: float, finish: Finish, sides: int = 24) -> Mesh:
    return lathe(arc(radius, 0, thickness, -180, 180, 6), finish, sides)


def box(size: Point, finish: Finish, bevel: float = 0.008, steps: int = 3) -> Mesh:
    """Centred on the origin, with rounded edges."""
    x, y, z = (side / 2 for side in size)
    bevel = min(bevel, 0.98 * min(x, y, z))
    shell = lathe(_bevelled_side(bevel, -z, z, bevel, steps), finish, 4 * steps, (x - bevel, y - bevel))
    latitudes = np.radians(np.concatenate([np.linspace(-90, 0, steps + 1), np.linspace(0, 90, steps + 1)]))
    # Exact normals keep the flat faces flat.
    grid = shell.vertices.reshape(len(latitudes), -1, shell.vertices.shape[1])
    grid[..., 3:5] = _unit(grid[steps, :, 3:5]) * np.cos(latitudes)[:, None, None]
    grid[..., 5] = np.sin(latitudes)[:, None]
    lid = panel(2 * (x - bevel), 2 * (y - bevel), finish).at(z=z)
    return merge([shell, lid, lid.scaled(1, 1, -1)])


def panel(width: float, depth: float, finish: Finish) -> Mesh:
    """Flat, centred on the origin, facing up."""
    points = np.array([[(x * width / 2, y * depth / 2, 0) for x in (-1, 1)] for y in (-1, 1)])
    return _sheet(points, np.broadcast_to((0, 0, 1), points.shape), finish)


def square_boxes(boxes: Array, finish: Finish) -> Mesh:
    """Many sharp, bottomless boxes at once, from rows of centre and size. Their tops join with no seam."""
    top = panel(1, 1, finish).at(z=0.5)
    unit = merge([top, *(top.turned("x", math.pi / 2).turned("z", k * math.pi / 2) for k in range(4))])
    vertices = np.tile(unit.vertices, (len(boxes), 1, 1))
    vertices[..., :3] = vertices[..., :3] * boxes[:, None, 3:] + boxes[:, None, :3]
    triangles = unit.triangles + len(unit.vertices) * np.arange(len(boxes))[:, None, None]
    return Mesh(vertices.reshape(-1, vertices.shape[-1]), triangles.reshape(-1, 3))


def tube(path: Sequence[Point], radius: float, finish: Finish) -> Mesh:
    """Along a path of (x, z) in the plane y = 0."""
    centres = np.array([(x, 0, z) for x, z in path])
    along = _unit(np.gradient(centres, axis=0))
    angles = np.linspace(0, math.tau, 9)[:, None]
    normals = np.cos(angles) * np.cross((0, 1, 0), along)[:, None] + np.sin(angles) * (0, 1, 0)
    return _sheet(centres[:, None] + radius * normals, normals, finish)
