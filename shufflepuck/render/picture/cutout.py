"""A few solids, drawn on a clear ground that is no larger than they are."""

import math
from typing import NamedTuple

import moderngl

from shufflepuck.render.gl.camera import Camera
from shufflepuck.render.gl.gpu import Gpu, Pool, Region, Size, odd, scaled, texture_of
from shufflepuck.render.gl.gpu_meshes import GpuMeshes
from shufflepuck.render.gl.materials import Pattern
from shufflepuck.render.gl.meshes import Group
from shufflepuck.render.gl.shader import Shader, Uniforms
from shufflepuck.render.gl.transforms import IDENTITY, MIRROR, Array

SOLID_SAMPLES = 2  # per pixel, each way

_MOST_SAMPLES = 5200  # across the whole picture
_MARGIN = 2  # pixels round the solids, and samples round that, since blending reads between samples
_GROWTH = 64  # samples: the ground grows by whole steps of this, so that it seldom has to
_LAMPS = 3  # of the room's lamps, the first this many light a solid
_MIRRORED_LAMPS = 2


class Bounds(NamedTuple):
    """In pixels."""

    left: int
    bottom: int
    right: int
    top: int

    @classmethod
    def round(cls, corners: Array, camera: Camera, size: Size, room: int = 0) -> "Bounds":
        """Those of rows of (x, y, z, 1), with that many pixels to spare, within a picture of that size."""
        pixels = camera.to_screen(corners) * size
        left, bottom = (pixels.min(axis=0) - room).tolist()
        right, top = (pixels.max(axis=0) + room).tolist()
        width, height = size
        return cls(
            max(0, int(left) - _MARGIN),
            max(0, int(bottom) - _MARGIN),
            min(width, math.ceil(right) + _MARGIN),
            min(height, math.ceil(top) + _MARGIN),
        )

    @property
    def is_empty(self) -> bool:
        return self.left >= self.right or self.bottom >= self.top

    @property
    def box(self) -> tuple[int, int, int, int]:
        """As OpenGL takes a viewport or a scissor."""
        return self.left, self.bottom, self.right - self.left, self.top - self.bottom

    def overlaps(self, other: "Bounds") -> bool:
        shares_columns = self.left < other.right and other.left < self.right
        shares_rows = self.bottom < other.top and other.bottom < self.top
        return shares_columns and shares_rows

    def joined(self, other: "Bounds") -> "Bounds":
        if self.is_empty or other.is_empty:
            return other if self.is_empty else self
        return Bounds(
            min(self.left, other.left),
            min(self.bottom, other.bottom),
            max(self.right, other.right),
            max(self.top, other.top),
        )

    def region_of(self, size: Size) -> Region:
        width, height = size
        return Region(self.left / width, self.bottom / height, self.right / width, self.top / height)


class Cutout:
    """The solids or their reflections, for a picture of `size`, at `samples` per pixel each way."""

    def __init__(
        self, gpu: Gpu, size: Size, samples: float = SOLID_SAMPLES, is_mirrored: bool = False
    ) -> None:
        self.bounds = Bounds(0, 0, 0, 0)
        self._gpu = gpu
        self._pool = Pool(gpu)
        self._size = size
        self._sampled_size = scaled(size, 1 if max(size) * samples > _MOST_SAMPLES else samples)
        self._is_mirrored = is_mirrored
        self._ground: moderngl.Framebuffer | None = None
        self._origin = 0, 0  # of the ground, in samples

    def render(
        self, solids: Group, bounds: Bounds, meshes: GpuMeshes, camera: Camera, uniforms: Uniforms
    ) -> None:
        """A figure needs its `face` among the uniforms."""
        self.bounds = bounds
        if bounds.is_empty:
            return
        self._clear_ground()
        context = self._gpu.context
        context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        context.front_face = "cw" if self._is_mirrored else "ccw"
        projector = MIRROR if self._is_mirrored else IDENTITY
        eye = tuple(camera.eye @ projector[:3, :3])
        zoom_x, zoom_y = (1 / side for side in self._sampled_size)
        left, bottom = self._origin
        to_screen = zoom_x, zoom_y, left * zoom_x, bottom * zoom_y
        by_shader: dict[Shader, Group] = {}
        for solid in solids:
            by_shader.setdefault(self._shader_for(solid.mesh.pattern), []).append(solid)
        for shader, alike in by_shader.items():
            shader.set(projector=projector, eye=eye, camera=camera.matrix, to_screen=to_screen, **uniforms)
            meshes.draw(alike, shader)

    def show(self, line_width: float = 0.0) -> None:
        """Blend it over the current target, in an outline if its lines are given a width in pixels."""
        if self._ground is None or self.bounds.is_empty:
            return
        left, bottom = self._origin
        whole_width, whole_height = self._sampled_size
        width, height = self._size
        self._gpu.cover(
            self._gpu.shader("screen", "outline" if line_width else "impostor"),
            self.bounds.region_of(self._size),
            source=texture_of(self._ground),
            origin=(left / whole_width, bottom / whole_height),
            zoom=(whole_width / self._ground.width, whole_height / self._ground.height),
            line_width=(line_width / width, line_width / height),
        )

    def release(self) -> None:
        self._pool.release()
        self._ground = None

    def _shader_for(self, pattern: Pattern) -> Shader:
        is_mirrored = self._is_mirrored
        if pattern in (Pattern.FIGURE, Pattern.FACE):
            has_face = pattern is Pattern.FACE and not is_mirrored  # a reflection is too faint to show one
            return self._gpu.shader("figure", "figure", BOWS=True, MIRRORED=is_mirrored, HAS_FACE=has_face)
        lamps = _MIRRORED_LAMPS if is_mirrored else _LAMPS
        return self._gpu.shader("mesh", "body", BOWS=False, LAMPS=lamps, MIRRORED=is_mirrored)

    def _clear_ground(self) -> None:
        """The viewport is that of the whole picture, slid so that the bounds fall on the ground."""
        whole_width, whole_height = self._sampled_size
        region = self.bounds.region_of(self._size)
        left = int(region.left * whole_width)
        bottom = int(region.bottom * whole_height)
        width = math.ceil(region.right * whole_width) - left + _MARGIN
        height = math.ceil(region.top * whole_height) - bottom + _MARGIN
        self._origin = left, bottom

        ground = self._ground_for(width, height)
        ground.viewport = -left, -bottom, whole_width, whole_height
        ground.use()
        ground.clear()  # all of it, since an outline looks past the bounds

    def _ground_for(self, width: int, height: int) -> moderngl.Framebuffer:
        if self._ground:
            if width <= self._ground.width and height <= self._ground.height:
                return self._ground
            width = max(width, self._ground.width)
            height = max(height, self._ground.height)
        size = odd((_whole_steps(width), _whole_steps(height)))
        self._pool.release()
        self._ground = self._pool.target(size, depths=self._pool.depth_texture(size))
        return self._ground


def _whole_steps(samples: int) -> int:
    return _GROWTH * math.ceil((samples - 1) / _GROWTH)  # `odd` adds the last one
