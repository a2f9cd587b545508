"""The moving solids. Each layer is drawn and blended only in the few regions that they cover."""

import math
from typing import NamedTuple

import moderngl
import numpy as np

from shufflepuck.render.gl.camera import Camera
from shufflepuck.render.gl.gpu import Gpu, Pool, Region, Size, scaled, texture_of
from shufflepuck.render.gl.meshes import Group
from shufflepuck.render.gl.models import Models
from shufflepuck.render.gl.shader import Uniforms
from shufflepuck.render.gl.transforms import IDENTITY, MIRROR

SOLID_SAMPLES = 2  # per pixel, each way

_MOST_SAMPLES = 5200  # across a layer
_MARGIN = 2  # pixels round a group, and samples round that, since blending reads between samples
_LOWEST_SEEN = -0.1  # m: the table hides whatever is lower
_LAMPS = 3  # of the room's lamps, the first this many light a solid
_MIRRORED_LAMPS = 2


class _Bounds(NamedTuple):
    """In pixels."""

    left: int
    bottom: int
    right: int
    top: int

    @property
    def is_empty(self) -> bool:
        return self.left >= self.right or self.bottom >= self.top

    def overlaps(self, other: "_Bounds") -> bool:
        shares_columns = self.left < other.right and other.left < self.right
        shares_rows = self.bottom < other.top and other.bottom < self.top
        return shares_columns and shares_rows

    def joined(self, other: "_Bounds") -> "_Bounds":
        return _Bounds(
            min(self.left, other.left),
            min(self.bottom, other.bottom),
            max(self.right, other.right),
            max(self.top, other.top),
        )

    def region_of(self, size: Size) -> Region:
        width, height = size
        return Region(self.left / width, self.bottom / height, self.right / width, self.top / height)


class Layer:
    """The solids or their reflections, at `samples` per pixel each way."""

    def __init__(self, gpu: Gpu, pool: Pool, size: Size, samples: float, is_mirrored: bool = False) -> None:
        self._gpu = gpu
        self._size = size
        self._is_mirrored = is_mirrored
        self._projector = MIRROR if is_mirrored else IDENTITY
        if max(size) * samples > _MOST_SAMPLES:
            samples = 1
        sampled_size = scaled(size, samples)
        self._target = pool.target(sampled_size, depths=pool.depth_texture(sampled_size))
        self._target.clear()
        self._regions: list[Region] = []

    def render(self, groups: list[Group], models: Models, camera: Camera, uniforms: Uniforms) -> None:
        covered = _without_overlaps([self._bounds(group, camera) for group in groups])
        self._regions = [bounds.region_of(self._size) for bounds in covered]
        self._target.use()
        for region in self._regions:
            self._clear(region)

        context = self._gpu.context
        context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        context.front_face = "cw" if self._is_mirrored else "ccw"
        lamps = _MIRRORED_LAMPS if self._is_mirrored else _LAMPS
        eye = tuple(camera.eye @ self._projector[:3, :3])
        for has_face in (True, False):  # only a head pays for the shader that can draw a face
            solids = [solid for group in groups for solid in group if solid.mesh.has_face == has_face]
            shader = self._gpu.shader(
                "solid", "moving", LAMPS=lamps, MIRRORED=self._is_mirrored, HAS_FACE=has_face
            )
            shader.set(projector=self._projector, eye=eye, **uniforms)
            models.draw(solids, shader)

    def show(self) -> None:
        """Blend it over the current target."""
        for region in self._regions:
            self._gpu.copy(texture_of(self._target), region)

    def _bounds(self, group: Group, camera: Camera) -> _Bounds:
        corners = np.concatenate([solid.mesh.corners @ solid.placing for solid in group])
        corners[:, 2] = np.maximum(corners[:, 2], _LOWEST_SEEN)
        pixels = camera.to_screen(corners @ self._projector) * self._size
        lowest = pixels.min(axis=0) - _MARGIN
        highest = pixels.max(axis=0) + _MARGIN + 1  # which rounds it up
        (left, bottom), (right, top) = np.clip([lowest, highest], 0, self._size).astype(int).tolist()
        return _Bounds(left, bottom, right, top)

    def _clear(self, region: Region) -> None:
        width, height = self._target.size
        left = max(0, int(region.left * width) - _MARGIN)
        bottom = max(0, int(region.bottom * height) - _MARGIN)
        right = math.ceil(region.right * width) + _MARGIN
        top = math.ceil(region.top * height) + _MARGIN
        self._target.clear(viewport=(left, bottom, right - left, top - bottom))


def _without_overlaps(all_bounds: list[_Bounds]) -> list[_Bounds]:
    """Join those that overlap, so that nothing is blended twice."""
    waiting = [bounds for bounds in all_bounds if not bounds.is_empty]
    apart: list[_Bounds] = []
    while waiting:
        bounds = waiting.pop()
        overlapped = next((other for other in apart if bounds.overlaps(other)), None)
        if overlapped is None:
            apart.append(bounds)
        else:
            apart.remove(overlapped)
            waiting.append(bounds.joined(overlapped))
    return apart
