"""A figure's features. They are painted flat first, which costs far less than across a head's facets."""

import math

import moderngl

from shufflepuck.render.gl.camera import Camera
from shufflepuck.render.gl.gpu import Gpu, Pool, Size, texture_of
from shufflepuck.render.gl.materials import Pattern
from shufflepuck.render.gl.meshes import Group
from shufflepuck.render.gl.transforms import origin_of

_TEXELS_PER_PIXEL = 1.25
_GROWTH = 8  # texels: its size changes in steps of this, so that it seldom does
_MOST_TEXELS = 1024  # each way


class FacePainter:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._pool = Pool(gpu)
        self._target: moderngl.Framebuffer | None = None

    def paint(self, figure: Group, camera: Camera, size: Size) -> moderngl.Texture:
        """As finely as that camera sees it, in a picture of that size."""
        [head] = [solid for solid in figure if solid.mesh.pattern is Pattern.FACE]
        _, _, width, height = head.uniforms["face_area"]
        picture_width, _ = size
        share_across, _ = camera.lens
        scale = math.hypot(*head.transform[0, :3]) / math.dist(camera.eye, origin_of(head.transform))
        density = _TEXELS_PER_PIXEL * picture_width * share_across * scale
        target = self._target_for((_texels(density * width), _texels(density * height)))
        target.use()
        self._gpu.context.enable_only(moderngl.NOTHING)
        self._gpu.cover(self._gpu.shader("screen", "face"), **head.uniforms)
        return texture_of(target)

    def release(self) -> None:
        self._pool.release()
        self._target = None

    def _target_for(self, size: Size) -> moderngl.Framebuffer:
        if self._target is None or self._target.size != size:
            self._pool.release()
            self._target = self._pool.target(size)
        return self._target


def _texels(wanted: float) -> int:
    return min(_MOST_TEXELS, _GROWTH * math.ceil(wanted / _GROWTH))
