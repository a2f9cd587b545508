"""Whatever moves is drawn, supersampled, into an impostor: a clear texture no larger than itself.

That is then blended over the frame, so only the regions that moving things cover cost anything.
"""

import functools
import math
from typing import NamedTuple

import moderngl
import numpy as np

from shufflepuck.render.gl.camera import Camera
from shufflepuck.render.gl.gpu import Gpu, Pool, Region, Size, odd, scaled, texture_of
from shufflepuck.render.gl.gpu_meshes import GpuMeshes
from shufflepuck.render.gl.materials import Pattern
from shufflepuck.render.gl.meshes import Group, corners_of
from shufflepuck.render.gl.shader import Shader, Uniforms
from shufflepuck.render.gl.transforms import IDENTITY, MIRROR, Array

SOLID_SAMPLES = 2  # per pixel, each way

_MOST_SAMPLES = 5200  # across the whole picture
_MARGIN = 2  # pixels round the solids, and samples round that, since blending reads between samples
_GROWTH = 64  # samples: its target grows by whole steps of this, so that it seldom has to
_LAMPS = 3  # of the room's lamps, the first this many light a solid
_MIRRORED_LAMPS = 2
_UNSEEN_MOVE = 2e-4  # m or rad


class Peephole(NamedTuple):
    """An ellipse in which an impostor is clear, in shares of the picture."""

    x: float
    y: float
    half_width: float
    half_height: float


NO_PEEPHOLE = Peephole(-2, -2, 1, 1)  # it lies outside the picture


class Bounds(NamedTuple):
    """In pixels."""

    left: int
    bottom: int
    right: int
    top: int

    @classmethod
    def around(cls, corners: Array, camera: Camera, size: Size, margin: int = 0) -> "Bounds":
        """Those of rows of (x, y, z, 1), with that many pixels to spare, within a picture of that size."""
        pixels = camera.to_screen(corners) * size
        left, bottom = (pixels.min(axis=0) - margin).tolist()
        right, top = (pixels.max(axis=0) + margin).tolist()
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


class Impostor:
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
        self._target: moderngl.Framebuffer | None = None
        self._origin = 0, 0  # of its target, in samples
        self._solids: Group = []  # as they were last drawn
        self._depths: object = None  # of the scenery that hid them

    def render(
        self, solids: Group, bounds: Bounds, meshes: GpuMeshes, camera: Camera, uniforms: Uniforms
    ) -> None:
        """A figure needs its `face` among the uniforms."""
        if self._depths is uniforms.get("scenery_depths") and _look_alike(solids, self._solids):
            return
        self._solids = solids
        self._depths = uniforms.get("scenery_depths")
        self.bounds = bounds
        if bounds.is_empty:
            return
        self._clear_target()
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

    def show(self, line_width: float = 0.0, peephole: Peephole = NO_PEEPHOLE) -> None:
        """Blend it over the current target, in an outline if its lines are given a width in pixels."""
        if self._target is None or self.bounds.is_empty:
            return
        left, bottom = self._origin
        whole_width, whole_height = self._sampled_size
        width, height = self._size
        self._gpu.cover(
            self._gpu.shader("screen", "impostor", OUTLINED=line_width > 0),
            self.bounds.region_of(self._size),
            source=texture_of(self._target),
            origin=(left / whole_width, bottom / whole_height),
            zoom=(whole_width / self._target.width, whole_height / self._target.height),
            line_width=(line_width / width, line_width / height),
            peephole=(peephole.x, peephole.y, 1 / peephole.half_width, 1 / peephole.half_height),
        )

    def release(self) -> None:
        self._pool.release()
        self._target = None

    def _shader_for(self, pattern: Pattern) -> Shader:
        is_mirrored = self._is_mirrored
        if pattern in (Pattern.FIGURE, Pattern.FACE):
            has_face = pattern is Pattern.FACE and not is_mirrored  # a reflection is too faint to show one
            return self._gpu.shader("figure", "figure", BOWS=True, MIRRORED=is_mirrored, HAS_FACE=has_face)
        lamps = _MIRRORED_LAMPS if is_mirrored else _LAMPS
        return self._gpu.shader("mesh", "body", BOWS=False, LAMPS=lamps, MIRRORED=is_mirrored)

    def _clear_target(self) -> None:
        """The viewport is that of the whole picture, slid so that the bounds fall on its target."""
        whole_width, whole_height = self._sampled_size
        region = self.bounds.region_of(self._size)
        left = int(region.left * whole_width)
        bottom = int(region.bottom * whole_height)
        width = math.ceil(region.right * whole_width) - left + _MARGIN
        height = math.ceil(region.top * whole_height) - bottom + _MARGIN
        self._origin = left, bottom

        target = self._target_for(width, height)
        target.viewport = -left, -bottom, whole_width, whole_height
        target.use()
        target.clear()  # all of it, since an outline looks past the bounds

    def _target_for(self, width: int, height: int) -> moderngl.Framebuffer:
        if self._target:
            if width <= self._target.width and height <= self._target.height:
                return self._target
            width = max(width, self._target.width)
            height = max(height, self._target.height)
        size = odd((_whole_steps(width), _whole_steps(height)))
        self._pool.release()
        self._target = self._pool.target(size, depths=self._pool.depth_texture(size))
        return self._target


def _look_alike(solids: Group, drawn: Group) -> bool:
    """As a paddle at rest does. A face, which has uniforms, may change where it stands."""
    if len(solids) != len(drawn) or any(solid.uniforms for solid in solids):
        return False
    return all(
        solid.mesh is before.mesh and abs(solid.transform - before.transform).max() < _UNSEEN_MOVE
        for solid, before in zip(solids, drawn, strict=True)
    )


def _whole_steps(samples: int) -> int:
    return _GROWTH * math.ceil((samples - 1) / _GROWTH)  # `odd` adds the last one


_LOWEST_SEEN = -0.1  # m: the table hides whatever is lower
_LINE_WIDTH = 1 / 600  # of the picture's height, for each of an outline's two lines
_THINNEST_LINE = 1.3  # pixels
_OUTLINE_REACH = 2.3  # line widths, as in impostor.frag


class Layer:
    """Groups of solids or their reflections, as the fewest impostors that do not overlap."""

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
        self._new_impostor = functools.partial(Impostor, gpu, size, samples, is_mirrored)
        self._size = size
        self._projector = MIRROR if is_mirrored else IDENTITY
        self._impostors: list[Impostor] = []
        self._used = 0  # of the impostors

    def render(self, groups: list[Group], meshes: GpuMeshes, camera: Camera, uniforms: Uniforms) -> None:
        apart = _without_overlaps([(self._bounds(group, camera), group) for group in groups if group])
        self._used = len(apart)
        while len(self._impostors) < self._used:
            self._impostors.append(self._pool.own(self._new_impostor()))
        for impostor, (bounds, solids) in zip(self._impostors, apart, strict=False):
            impostor.render(solids, bounds, meshes, camera, uniforms)

    def show(self, peephole: Peephole = NO_PEEPHOLE) -> None:
        """Blend it over the current target."""
        for impostor in self._impostors[: self._used]:
            impostor.show(self._line_width, peephole)

    def _bounds(self, group: Group, camera: Camera) -> Bounds:
        corners = corners_of(group)
        corners[:, 2] = np.maximum(corners[:, 2], _LOWEST_SEEN)
        margin = math.ceil(_OUTLINE_REACH * self._line_width)
        return Bounds.around(corners @ self._projector, camera, self._size, margin)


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
