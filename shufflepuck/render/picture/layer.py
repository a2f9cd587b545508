"""The moving solids. Each layer is drawn and blended only in the few regions that they cover."""

import functools
import math

import numpy as np

from shufflepuck.render.gl.camera import Camera
from shufflepuck.render.gl.gpu import Gpu, Pool, Size
from shufflepuck.render.gl.gpu_meshes import GpuMeshes
from shufflepuck.render.gl.meshes import Group, corners_of
from shufflepuck.render.gl.shader import Uniforms
from shufflepuck.render.gl.transforms import IDENTITY, MIRROR
from shufflepuck.render.picture.cutout import Bounds, Cutout

_LOWEST_SEEN = -0.1  # m: the table hides whatever is lower
_LINE_WIDTH = 1 / 600  # of the picture's height, for each of an outline's two lines
_THINNEST_LINE = 1.3  # pixels
_OUTLINE_REACH = 2.3  # line widths, as in outline.frag


class Layer:
    """The solids or their reflections."""

    def __init__(
        self,
        gpu: Gpu,
        pool: Pool,
        size: Size,
        samples: float,
        *,
        is_mirrored: bool = False,
        is_outlined: bool = False,
    ) -> None:
        _, height = size
        self._line_width = max(_THINNEST_LINE, _LINE_WIDTH * height) if is_outlined else 0.0
        self._pool = pool
        self._new_cutout = functools.partial(Cutout, gpu, size, samples, is_mirrored)
        self._size = size
        self._projector = MIRROR if is_mirrored else IDENTITY
        self._cutouts: list[Cutout] = []
        self._used = 0  # of the cutouts

    def render(self, groups: list[Group], meshes: GpuMeshes, camera: Camera, uniforms: Uniforms) -> None:
        apart = _without_overlaps([(self._bounds(group, camera), group) for group in groups if group])
        self._used = len(apart)
        while len(self._cutouts) < self._used:
            self._cutouts.append(self._pool.own(self._new_cutout()))
        for cutout, (bounds, solids) in zip(self._cutouts, apart, strict=False):
            cutout.render(solids, bounds, meshes, camera, uniforms)

    def show(self) -> None:
        """Blend it over the current target."""
        for cutout in self._cutouts[: self._used]:
            cutout.show(self._line_width)

    def _bounds(self, group: Group, camera: Camera) -> Bounds:
        corners = corners_of(group)
        corners[:, 2] = np.maximum(corners[:, 2], _LOWEST_SEEN)
        room = math.ceil(_OUTLINE_REACH * self._line_width)
        return Bounds.round(corners @ self._projector, camera, self._size, room)


def _without_overlaps(groups: list[tuple[Bounds, Group]]) -> list[tuple[Bounds, Group]]:
    """Join those that overlap, so that they hide each other."""
    waiting = [(bounds, solids) for bounds, solids in groups if not bounds.is_empty]
    apart: dict[Bounds, Group] = {}
    while waiting:
        bounds, solids = waiting.pop()
        overlapped = next((other for other in apart if bounds.overlaps(other)), None)
        if overlapped is None:
            apart[bounds] = solids
        else:
            waiting.append((bounds.joined(overlapped), solids + apart.pop(overlapped)))
    return list(apart.items())
