"""Soft, flat shapes in the scene, gathered into one draw."""

from typing import NamedTuple

import numpy as np

from shufflepuck.render.gl.gpu import Gpu, Pool
from shufflepuck.render.gl.shader import Uniforms
from shufflepuck.render.gl.transforms import TINY, Array
from shufflepuck.render.palette import srgb

LIFT = 0.001  # m above the surface, for what lies on it

# The columns of a vertex.
_POSITION = slice(0, 3)
_OFFSET = slice(3, 5)  # from the sprite's middle, where 1 is its edge
_PAINT = slice(5, 9)
_FADE = slice(9, 11)
_COLUMNS = 11
_INPUTS = "3f 2f 4f 2f", "in_position", "in_offset", "in_colour", "in_fade"

_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1)], float)  # as two triangles
_ACROSS = _SQUARE[:, :1]
_ALONG = _SQUARE[:, 1:]

_RING_SQUARES = 36
_RING_ANGLES = (np.arange(_RING_SQUARES)[:, None] + _ALONG.T / 2) * 2 * np.pi / _RING_SQUARES
_RING_SPOKES = np.stack([np.cos(_RING_ANGLES), np.sin(_RING_ANGLES), 0 * _RING_ANGLES], axis=-1)


class Fade(NamedTuple):
    """How a sprite's strength falls off from its middle. Both are shares of the way to its edge."""

    start: float  # it has its full strength out to here
    width: float


SOFT = Fade(start=0, width=1)
_NO_FADE = Fade(start=1, width=1)


def light(colour: str, strength: float) -> Array:
    """A paint that only adds. Paints are red, green, blue and alpha, premultiplied, and can be summed."""
    return np.multiply([*srgb(colour), 0.0], strength)


def ink(colour: str, opacity: float) -> Array:
    """A paint that covers."""
    return np.multiply([*srgb(colour), 1.0], opacity)


class Sprites:
    """Wherever these take paints, widths or axes, they take one for all, or one for each."""

    def __init__(self, gpu: Gpu, pool: Pool) -> None:
        self._shader = gpu.shader("sprite", "sprite")
        self._buffer = pool.own(gpu.context.buffer(np.zeros(_COLUMNS, "f4"), dynamic=True))
        self._array = pool.own(gpu.context.vertex_array(self._shader.program, [(self._buffer, *_INPUTS)]))
        self._batches: list[Array] = []

    def ellipses(self, centres: Array, across: Array, along: Array, paints: Array, fade: Fade) -> None:
        """`across` and `along` are their half axes."""
        corners = centres[:, None] + _ACROSS * across[..., None, :] + _ALONG * along[..., None, :]
        self._add(corners, _SQUARE, paints[..., None, :], fade)

    def disc(self, x: float, y: float, radius: float, paint: Array, fade: Fade = SOFT) -> None:
        """Lying on the surface."""
        centres = np.array([(x, y, LIFT)])
        self.ellipses(centres, np.array([radius, 0, 0]), np.array([0, radius, 0]), paint, fade)

    def ring(self, x: float, y: float, radius: float, half_width: float, paint: Array) -> None:
        """Lying on the surface. It is a band of squares, so that its empty middle costs nothing."""
        corners = _RING_SPOKES * (radius + half_width * _ACROSS) + (x, y, LIFT)
        self._add(corners, _SQUARE * (1, 0), paint, SOFT)

    def triangles(self, corners: Array, paints: Array) -> None:
        """With hard edges. Each row of `corners` holds the points of one or more triangles."""
        self._add(corners, np.zeros(2), paints, _NO_FADE)

    def ribbon(self, path: Array, half_widths: Array | float, paints: Array, core: float) -> None:
        """Along a path of (x, y) on the surface. `core` is the share of its width that does not fade."""
        count = len(path)
        if count < 2:
            return
        points = np.column_stack([path, np.full(count, LIFT)])
        step_x, step_y = np.diff(path, axis=0).T
        lengths = np.maximum(np.hypot(step_x, step_y), TINY)
        sideways = np.column_stack([step_y / lengths, -step_x / lengths, np.zeros(count - 1)])

        # Each step is a square, whose corners belong to the point before it or to the point after.
        owners = np.arange(count - 1)[:, None] + np.where(_ALONG.T > 0, 1, 0)
        reach = np.broadcast_to(half_widths, count)[owners, None] * _ACROSS * sideways[:, None]
        corner_paints = np.broadcast_to(paints, (count, 4))[owners]
        self._add(points[owners] + reach, _SQUARE * (1, 0), corner_paints, Fade(core, 1 - core))

    def flush(self, uniforms: Uniforms, is_on_surface: bool) -> None:
        """Draw all that was gathered. What is on the surface shows nowhere else."""
        if not self._batches:
            return
        vertices = np.concatenate(self._batches)
        self._batches.clear()
        self._buffer.orphan(vertices.nbytes)
        self._buffer.write(vertices)
        self._shader.set(is_on_surface=is_on_surface, **uniforms)
        self._array.render(vertices=len(vertices))

    def _add(self, corners: Array, offsets: Array, paints: Array, fade: Fade) -> None:
        batch = np.empty((*corners.shape[:2], _COLUMNS), "f4")
        batch[..., _POSITION] = corners
        batch[..., _OFFSET] = offsets
        batch[..., _PAINT] = paints
        batch[..., _FADE] = fade
        self._batches.append(batch.reshape(-1, _COLUMNS))
