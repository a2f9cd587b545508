"""Rounded, organic meshes: simple blobs are blended as distance fields, and a skin is stretched over them."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from shufflepuck.render.gl.transforms import TINY, Array, unit

_FAR = 1.0  # m: stands in for the distance of a point that no blob is near
_PROBES = np.array([(1, -1, -1), (-1, -1, 1), (-1, 1, -1), (1, 1, 1)], "f4")  # they find a field's slope
_PROBE_REACH = 0.3  # cells


class Blob(Protocol):
    def distances(self, points: Array) -> Array:
        """From its surface, roughly. They are negative inside."""

    def extent(self) -> tuple[Array, Array]:
        """The lowest and the highest corner of a box round it."""


class Ellipsoid(NamedTuple):
    centre: Array
    radii: Array
    axes: Array  # its own, as rows

    def distances(self, points: Array) -> Array:
        in_radii = (points - self.centre) @ self.axes.T / self.radii
        level = _lengths(in_radii)
        slope = _lengths(in_radii / self.radii)
        return np.asarray(np.where(slope > 0, level * (level - 1) / (slope + TINY), -self.radii.min()))

    def extent(self) -> tuple[Array, Array]:
        reach = _lengths(self.axes.T * self.radii)
        return self.centre - reach, self.centre + reach


class RoundedBox(NamedTuple):
    centre: Array
    half_size: Array
    axes: Array
    bevel: float

    def distances(self, points: Array) -> Array:
        past = abs((points - self.centre) @ self.axes.T) - self.half_size + self.bevel
        return np.asarray(_lengths(np.maximum(past, 0)) + np.minimum(past.max(axis=-1), 0) - self.bevel)

    def extent(self) -> tuple[Array, Array]:
        reach = self.half_size @ abs(self.axes)
        return self.centre - reach, self.centre + reach


class Capsules(NamedTuple):
    path: Array  # rows of x, y, z and radius

    def distances(self, points: Array) -> Array:
        nearest = np.full(points.shape[:-1], _FAR, points.dtype)
        for start, end in itertools.pairwise(self.path):
            step = end - start
            offsets = points - start[:3]
            along = np.clip(offsets @ step[:3] / (step[:3] @ step[:3]), 0, 1)
            from_axis = _lengths(offsets - along[..., None] * step[:3])
            nearest = np.minimum(nearest, from_axis - start[3] - along * step[3])
        return nearest

    def extent(self) -> tuple[Array, Array]:
        centres, radii = self.path[:, :3], self.path[:, 3:]
        return (centres - radii).min(axis=0), (centres + radii).max(axis=0)


class Skin(NamedTuple):
    positions: Array
    normals: Array
    triangles: Array


def blended(blobs: Sequence[Blob], blend: float, points: Array) -> Array:
    """The distances from all of them together. Creases are filled in over about `blend`."""
    distances = blobs[0].distances(points)
    for blob in blobs[1:]:
        distances = _smooth_minimum(distances, blob.distances(points), blend)
    return distances


def skin_over(blobs: Sequence[Blob], blend: float, cell: float) -> Skin:
    """By surface nets: a vertex in each cell that the surface crosses, and a square across each cut edge."""
    corner, field = _sampled(blobs, blend, cell)
    crossings, cells = _cut_edges(field)
    _, squares = np.unique(cells, return_inverse=True)
    squares = squares.reshape(-1, 4)
    counts = np.bincount(squares.ravel())
    sums = [np.bincount(squares.ravel(), np.repeat(crossings[:, axis], 4)) for axis in range(3)]
    positions = (corner + cell * np.column_stack(sums) / counts[:, None]).astype("f4")

    probed = blended(blobs, blend, positions[:, None] + _PROBE_REACH * cell * _PROBES)
    normals = unit(probed @ _PROBES)
    positions -= normals * probed.mean(axis=1, keepdims=True)  # a mean of crossings lies inside a bulge
    return Skin(positions, normals, squares[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3))


def _sampled(blobs: Sequence[Blob], blend: float, cell: float) -> tuple[Array, Array]:
    """The lowest corner of a grid, and the distances on it. Each blob is measured only close by."""
    extents = np.array([blob.extent() for blob in blobs])
    margin = blend + 1.5 * cell
    lows = np.floor((extents[:, 0] - margin) / cell).astype(int)
    highs = np.ceil((extents[:, 1] + margin) / cell).astype(int) + 1
    first = lows.min(axis=0)
    field = np.full(highs.max(axis=0) - first, _FAR, "f4")
    for blob, low, high in zip(blobs, lows, highs, strict=True):
        points = (np.moveaxis(np.indices(high - low), 0, -1).reshape(-1, 3) + low).astype("f4") * cell
        near = tuple(map(slice, low - first, high - first))
        field[near] = _smooth_minimum(field[near], blob.distances(points).reshape(high - low), blend)
    return first * cell, field


def _cut_edges(field: Array) -> tuple[Array, Array]:
    """Where the surface cuts each edge, in cells; and the four cells round it, in the order of a face."""
    _, depth, height = field.shape
    strides = np.array([depth * height, height, 1])
    flat = field.ravel()
    is_inside = flat < 0
    all_crossings = []
    all_cells = []
    for axis, stride in enumerate(strides):
        starts = np.flatnonzero(is_inside[:-stride] != is_inside[stride:])
        crossings = np.column_stack(np.unravel_index(starts, field.shape)).astype(float)
        crossings[:, axis] += flat[starts] / (flat[starts] - flat[starts + stride])
        first, second = strides[(axis + 1) % 3], strides[(axis + 2) % 3]
        cells = starts[:, None] - np.array([first + second, second, 0, first])
        all_crossings.append(crossings)
        all_cells.append(np.where(is_inside[starts, None], cells, cells[:, ::-1]))
    return np.concatenate(all_crossings), np.concatenate(all_cells)


def _smooth_minimum(first: Array, second: Array, blend: float) -> Array:
    closeness = np.maximum(blend - abs(first - second), 0)
    return np.asarray(np.minimum(first, second) - closeness * closeness / (4 * blend))


def _lengths(vectors: Array) -> Array:
    return np.asarray(np.sqrt(np.einsum("...i,...i", vectors, vectors)))
