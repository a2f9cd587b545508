"""The few rounded shapes that everything is modelled from."""

import functools
import math
from collections.abc import Sequence

import numpy as np

from shufflepuck.render.gl.materials import MeshMaterial
from shufflepuck.render.gl.meshes import NORMAL, POSITION, Mesh, merge, painted
from shufflepuck.render.gl.transforms import Array, Coordinates, unit

Curve = list[tuple[float, float]]

_QUARTER_TURN = math.pi / 2
_QUADRANT_SIGNS = np.array([(1, 1, 0), (-1, 1, 0), (-1, -1, 0), (1, -1, 0)])
_UP = np.array([0, 0, 1])
_CHAMFER = 1 / 8  # of a cylinder with no bevel, as a share of its radius or height
_LARGEST_BEVEL = 0.98  # as a share of a box's least half side, so that each face remains
_RING_STEPS = 6  # round its thickness
_TUBE_SIDES = 8


def arc(centre: Coordinates, radius: float, degrees: tuple[float, float], steps: int = 4) -> Curve:
    """Points of a circle, from one angle to another."""
    x, y = centre
    first, last = degrees
    angles = [math.radians(first + (last - first) * step / steps) for step in range(steps + 1)]
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def lathe(
    material: MeshMaterial, profile: Sequence[Coordinates], *, sides: int = 24, spread: Coordinates = (0, 0)
) -> Mesh:
    """Turn a profile of (radius, z), going up the outside, about z. A point given twice makes a crease.

    `spread` pulls the four quarters apart in x and y, which gives a shape with rounded corners.
    """
    points = np.array(profile, float)
    edges = unit(np.diff(points, axis=0))
    no_edge = [0, 0]
    tangents = np.vstack([edges, no_edge]) + np.vstack([no_edge, edges])
    outward, quadrants = _spokes(sides, is_spread=any(spread))
    offsets = _QUADRANT_SIGNS[quadrants] * (*spread, 0)

    # Each point of the profile becomes a row, with a column for each spoke.
    radii, heights = points.T[..., None, None]
    widening, rising = tangents.T[..., None, None]
    positions = radii * outward + heights * _UP + offsets
    normals = rising * outward - widening * _UP
    return sheet(material, positions, normals)


@functools.cache
def _spokes(sides: int, is_spread: bool) -> tuple[Array, Array]:
    """Directions all round z and back to the first, and the quadrant of each."""
    quarter = np.linspace(0, _QUARTER_TURN, sides // 4 + 1)
    if not is_spread:
        quarter = quarter[:-1]  # the next quarter starts in the same place
    quadrants = np.append(np.repeat(np.arange(4), len(quarter)), 0)
    angles = np.append(np.tile(quarter, 4), 0) + quadrants * _QUARTER_TURN
    directions = np.stack([np.cos(angles), np.sin(angles), np.zeros_like(angles)], axis=1)
    return directions, quadrants


def ball(material: MeshMaterial, *, radius: float, sides: int = 16) -> Mesh:
    return lathe(material, arc((0, 0), radius, degrees=(-90, 90), steps=sides // 2), sides=sides)


def cylinder(
    material: MeshMaterial, *, radius: float, height: float, bevel: float = 0.0, sides: int = 24
) -> Mesh:
    """Standing on z = 0."""
    if bevel:
        side = _bevelled_side(radius, 0, height, bevel, steps=2)
    else:
        side = _bevelled_side(radius, 0, height, _CHAMFER * min(radius, height), steps=1)
    return lathe(material, [(0, 0), side[0], *side, side[-1], (0, height)], sides=sides)


def ring(material: MeshMaterial, *, radius: float, thickness: float, sides: int = 24) -> Mesh:
    """Lying round the origin. It reaches `thickness` to either side of its circle."""
    return lathe(material, arc((radius, 0), thickness, degrees=(-180, 180), steps=_RING_STEPS), sides=sides)


def box(material: MeshMaterial, *, size: Coordinates, bevel: float = 0.008, steps: int = 3) -> Mesh:
    """Centred on the origin, with rounded edges."""
    half_width, half_depth, half_height = (side / 2 for side in size)
    bevel = min(bevel, _LARGEST_BEVEL * min(half_width, half_depth, half_height))
    spread = half_width - bevel, half_depth - bevel
    side = _bevelled_side(bevel, -half_height, half_height, bevel, steps)
    shell = lathe(material, side, sides=4 * steps, spread=spread)
    _flatten_faces(shell, steps)
    lid = panel(material, width=2 * spread[0], depth=2 * spread[1]).at(z=half_height)
    return merge([shell, lid, lid.scaled(z=-1)])


def _flatten_faces(shell: Mesh, steps: int) -> None:
    """Give a box's bevels their exact normals. Averaged ones would make its flat faces seem to bulge."""
    degrees = np.concatenate([np.linspace(-90, 0, steps + 1), np.linspace(0, 90, steps + 1)])
    latitudes = np.radians(degrees)
    normals = shell.vertices.reshape(len(latitudes), -1, shell.vertices.shape[1])[..., NORMAL]
    outward = unit(normals[steps, :, :2])
    normals[..., :2] = outward * np.cos(latitudes)[:, None, None]
    normals[..., 2] = np.sin(latitudes)[:, None]


def _bevelled_side(radius: float, bottom: float, top: float, bevel: float, steps: int) -> Curve:
    lower = arc((radius - bevel, bottom + bevel), bevel, degrees=(-90, 0), steps=steps)
    upper = arc((radius - bevel, top - bevel), bevel, degrees=(0, 90), steps=steps)
    return lower + upper


def panel(material: MeshMaterial, *, width: float, depth: float) -> Mesh:
    """Flat, centred on the origin, facing up."""
    positions = np.array([[(x * width / 2, y * depth / 2, 0) for x in (-1, 1)] for y in (-1, 1)])
    return sheet(material, positions, np.broadcast_to(_UP, positions.shape))


def sharp_boxes(
    material: MeshMaterial, *, centres: Sequence[Coordinates], sizes: Sequence[Coordinates]
) -> Mesh:
    """Many bottomless boxes at once. With no bevel, their tops join with no seam."""
    top = panel(material, width=1, depth=1).at(z=0.5)
    sides = [top.facing_near().turned("z", quarter * _QUARTER_TURN) for quarter in range(4)]
    cube = merge([top, *sides])
    vertices = np.tile(cube.vertices, (len(centres), 1, 1))
    vertices[..., POSITION] *= np.array(sizes)[:, None]
    vertices[..., POSITION] += np.array(centres)[:, None]
    first_vertices = len(cube.vertices) * np.arange(len(centres))
    triangles = cube.triangles + first_vertices[:, None, None]
    return Mesh(vertices.reshape(-1, vertices.shape[-1]), triangles.reshape(-1, 3))


def tube(material: MeshMaterial, path: Sequence[Coordinates], *, radius: float) -> Mesh:
    """Along a path of (x, z) in the plane y = 0."""
    centres = np.array([(x, 0, z) for x, z in path])
    along = unit(np.gradient(centres, axis=0))
    out_of_plane = (0, 1, 0)
    in_plane = np.cross(out_of_plane, along)[:, None]
    angles = np.linspace(0, math.tau, _TUBE_SIDES + 1)[:, None]
    normals = np.cos(angles) * in_plane + np.sin(angles) * out_of_plane
    return sheet(material, centres[:, None] + radius * normals, normals)


def limb(material: MeshMaterial, path: Array, *, sides: int) -> Mesh:
    """Along rows of x, y, z and radius, with rounded ends."""
    centres, radii = path[:, :3], path[:, 3:]
    along = unit(np.gradient(centres, axis=0))
    least_followed = np.eye(3)[abs(along).max(axis=0).argmin()]  # the axis that it never runs along
    across = unit(np.cross(least_followed, along))[:, None]
    angles = np.linspace(0, math.tau, sides + 1)[:, None]
    outward = np.cos(angles) * across + np.sin(angles) * np.cross(along[:, None], across)

    # Each end has two more rows, which curl in to its tip.
    last = len(path) - 1
    rows = np.array([0, 0, *range(len(path)), last, last])
    latitudes = np.radians([-90, -45, *[0] * len(path), 45, 90])[:, None, None]
    normals = np.cos(latitudes) * outward[rows] + np.sin(latitudes) * along[rows, None]
    return sheet(material, centres[rows, None] + radii[rows, None] * normals, normals)


def sheet(material: MeshMaterial, positions: Array, normals: Array) -> Mesh:
    """A grid of points. Seen from outside, its columns go right and its rows go up."""
    rows, columns, _ = positions.shape
    numbers = np.arange(rows * columns).reshape(rows, columns)
    lower_left, lower_right = numbers[:-1, :-1], numbers[:-1, 1:]
    upper_left, upper_right = numbers[1:, :-1], numbers[1:, 1:]
    pairs = np.stack([lower_left, lower_right, upper_right, lower_left, upper_right, upper_left], axis=-1)
    return painted(material, positions, normals, pairs.reshape(-1, 3))
