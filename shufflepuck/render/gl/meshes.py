"""Triangle meshes, and the ways to place and join them."""

import functools
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np

from shufflepuck.render.gl.materials import MeshMaterial, Pattern
from shufflepuck.render.gl.transforms import Array, Axis, rotation, scaling, unit
from shufflepuck.render.palette import linear

# The columns of a vertex, and the inputs of mesh.vert that take them.
POSITION = slice(0, 3)
NORMAL = slice(3, 6)
COLOUR = slice(6, 9)
PATTERN = -1
VERTEX_INPUTS = "3f 3f 3f 4f", "in_position", "in_normal", "in_colour", "in_material"


@dataclass(frozen=True, eq=False)
class Mesh:
    vertices: Array  # rows of position, normal, colour, roughness, metal, glow and pattern
    triangles: Array  # rows of three vertex numbers, counter-clockwise from outside

    @functools.cached_property
    def pattern(self) -> Pattern:
        """That of its first part."""
        return Pattern(int(self.vertices[0, PATTERN]))

    @functools.cached_property
    def corners(self) -> Array:
        """Rows of (x, y, z, 1), for the eight corners of the box round it."""
        positions = self.vertices[:, POSITION]
        xs, ys, zs = zip(positions.min(axis=0), positions.max(axis=0), strict=True)
        return np.array([(x, y, z, 1) for x in xs for y in ys for z in zs])

    def at(self, x: float = 0, y: float = 0, z: float = 0) -> "Mesh":
        vertices = self.vertices.copy()
        vertices[:, POSITION] += x, y, z
        return Mesh(vertices, self.triangles)

    def turned(self, axis: Axis, angle: float) -> "Mesh":
        return self.transformed(rotation(axis, angle))

    def facing_near(self) -> "Mesh":
        """Tipped over, so that its top faces the near end."""
        return self.turned("x", math.pi / 2)

    def facing_right(self) -> "Mesh":
        """Tipped over, so that its top faces along x."""
        return self.turned("y", math.pi / 2)

    def scaled(self, x: float = 1, y: float = 1, z: float = 1) -> "Mesh":
        return self.transformed(scaling(x, y, z))

    def paired(self) -> "Mesh":
        """With its mirror image in x."""
        return merge([self, self.scaled(x=-1)])

    def only(self, is_kept: Array, pattern: Pattern) -> "Mesh":
        """Some of its triangles, in that pattern."""
        used, triangles = np.unique(self.triangles[is_kept], return_inverse=True)
        vertices = self.vertices[used]
        vertices[:, PATTERN] = pattern
        return Mesh(vertices, triangles.reshape(-1, 3))

    def transformed(self, matrix: Array) -> "Mesh":
        """About the origin."""
        axes = matrix[:3, :3]
        vertices = self.vertices.copy()
        vertices[:, POSITION] = vertices[:, POSITION] @ axes
        vertices[:, NORMAL] = unit(vertices[:, NORMAL] @ np.linalg.inv(axes).T)
        is_mirrored = np.linalg.det(axes) < 0
        return Mesh(vertices, self.triangles[:, ::-1] if is_mirrored else self.triangles)


class Solid(NamedTuple):
    """A mesh that moves, and where it is now."""

    mesh: Mesh
    transform: Array
    sag: float = 0.0  # a mesh that runs from z = 0 to 1 bows out this far along x
    uniforms: Mapping[str, Any] = MappingProxyType({})  # that it alone needs


Group = list[Solid]  # a few solids that are close together


def corners_of(group: Group) -> Array:
    """Rows of (x, y, z, 1) that lie round all of it."""
    corners = [solid.mesh.corners @ solid.transform for solid in group]
    for solid, own in zip(group, corners.copy(), strict=True):
        if solid.sag:
            middle = (own[::2] + own[1::2]) / 2
            corners.append(middle + solid.sag * solid.transform[0])
    return np.concatenate(corners)


def paint_of(material: MeshMaterial) -> tuple[float, ...]:
    """The columns of a vertex that follow its normal."""
    return (*linear(material.colour), material.roughness, material.metal, material.glow, material.pattern)


def painted(material: MeshMaterial, positions: Array, normals: Array, triangles: Array) -> Mesh:
    """A mesh that has one material all over."""
    positions = positions.reshape(-1, 3)
    normals = unit(normals).reshape(-1, 3)
    paint = paint_of(material)
    paints = np.broadcast_to(paint, (len(positions), len(paint)))
    return Mesh(np.hstack([positions, normals, paints]), triangles)


def merge(meshes: Iterable[Mesh]) -> Mesh:
    vertices = []
    triangles = []
    vertex_count = 0
    for mesh in meshes:
        vertices.append(mesh.vertices)
        triangles.append(mesh.triangles + vertex_count)
        vertex_count += len(mesh.vertices)
    return Mesh(np.concatenate(vertices), np.concatenate(triangles))
