"""Soft, flat shapes in the scene, gathered into one draw."""

from collections.abc import Sequence

import numpy as np

from shufflepuck.render.gl.gpu import Gpu, Pool
from shufflepuck.render.gl.meshes import Array, Point
from shufflepuck.render.palette import srgb
from shufflepuck.render.room.still import Still

Paint = tuple[float, float, float, float]  # premultiplied: an alpha of 0 adds light

_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1)], float)
_FLAT = np.array([1.0, 0, 0]), np.array([0, 1.0, 0])
_LIFT = 0.001  # above the surface


def light(colour: str, strength: float) -> Paint:
    red, green, blue = srgb(colour)
    return red * strength, green * strength, blue * strength, 0.0


def ink(colour: str, opacity: float) -> Paint:
    return (*light(colour, opacity)[:3], opacity)


class Sprites:
    def __init__(self, gpu: Gpu, pool: Pool) -> None:
        self._shader = gpu.shader("sprite", "sprite")
        self._buffer = pool.own(gpu.context.buffer(reserve=44, dynamic=True))
        content = [(self._buffer, "3f 2f 4f 2f", "in_position", "in_offset", "in_colour", "in_edges")]
        self._array = pool.own(gpu.context.vertex_array(self._shader.program, content))
        self._batches: list[Array] = []

    def quads(
        self, centres: Array, across: Array, along: Array, paints: Array, edges: Point = (0, 1)
    ) -> None:
        """Ellipses with the given half axes. sprite.frag explains `edges`."""
        points = (
            centres[:, None] + _CORNERS[:, :1] * across[..., None, :] + _CORNERS[:, 1:] * along[..., None, :]
        )
        self.triangles(points, _CORNERS, paints[..., None, :], edges)

    def triangles(self, points: Array, offsets: Array, paints: Array, edges: Point) -> None:
        batch = np.empty((*points.shape[:2], 11), "f4")
        batch[..., :3], batch[..., 3:5], batch[..., 5:9], batch[..., 9:] = points, offsets, paints, edges
        self._batches.append(batch.reshape(-1, 11))

    def disc(self, x: float, y: float, radius: float, paint: Paint, edges: Point = (0, 1)) -> None:
        """Lying on the surface."""
        self.quads(np.array([(x, y, _LIFT)]), _FLAT[0] * radius, _FLAT[1] * radius, np.array(paint), edges)

    def ribbon(self, path: Sequence[Point], widths: Array | float, paints: Array, core: float = 0.0) -> None:
        """Along a path of (x, y) on the surface. Widths and paints are for all, or for each point."""
        if len(path) < 2:
            return
        points = np.array([(x, y, _LIFT) for x, y in path])
        ends = np.arange(len(path) - 1)[:, None] + (_CORNERS[:, 1] > 0)
        steps = np.diff(points, axis=0)
        sideways = steps[:, (1, 0, 2)] * (1, -1, 0) / np.maximum(np.hypot(steps[:, :1], steps[:, 1:2]), 1e-9)
        reach = np.broadcast_to(widths, len(path))[ends, None] * _CORNERS[:, :1] * sideways[:, None]
        self.triangles(
            points[ends] + reach,
            _CORNERS * (1, 0),
            np.broadcast_to(paints, (len(path), 4))[ends],
            (core, 1 - core),
        )

    def flush(self, camera: Array, still: Still, is_on_surface: bool) -> None:
        if self._batches:
            vertices = np.concatenate(self._batches)
            self._batches.clear()
            self._buffer.orphan(vertices.nbytes)
            self._buffer.write(vertices)
            self._shader.set(
                camera=camera, still=still.picture, still_depths=still.depths, is_on_surface=is_on_surface
            )
            self._array.render(vertices=len(vertices))
