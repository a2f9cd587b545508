"""The moving solids' true shadows and their glow, both blurred. It covers the window, so it is for a GPU."""

import moderngl
import numpy as np

from shufflepuck.render.gl.camera import Camera
from shufflepuck.render.gl.gpu import Gpu, Pool, Size, scaled, texture_of
from shufflepuck.render.gl.gpu_meshes import GpuMeshes
from shufflepuck.render.gl.meshes import Group
from shufflepuck.render.gl.shader import Uniforms
from shufflepuck.render.gl.transforms import IDENTITY, Array, Coordinates
from shufflepuck.render.room.lights import OVERHEAD

_MOST_ROWS = 360  # so that it is as soft in any window
_BLUR_ROUNDS = 2  # each there and back


class ShadowsAndGlow:
    def __init__(self, gpu: Gpu, pool: Pool, size: Size) -> None:
        self._gpu = gpu
        _, height = size
        coarse_size = scaled(size, min(1.0, _MOST_ROWS / height))
        self._target = pool.target(coarse_size)
        self._spare = pool.target(coarse_size)
        self._flattening = _flattening(OVERHEAD.place)

    def render(self, solids: Group, meshes: GpuMeshes, camera: Camera, uniforms: Uniforms) -> None:
        gpu = self._gpu
        shader = gpu.shader("mesh", "shadows_and_glow", BOWS=True)
        self._target.use()
        self._target.clear()
        with gpu.keeping(moderngl.MAX):
            shader.set(projector=self._flattening, is_shadow=True, camera=camera.matrix, **uniforms)
            meshes.draw(solids, shader)
            shader.set(projector=IDENTITY, is_shadow=False)
            meshes.draw(solids, shader)
        for _ in range(_BLUR_ROUNDS):
            gpu.blur(texture_of(self._target), self._spare)
            gpu.blur(texture_of(self._spare), self._target)

    def show(self) -> None:
        self._gpu.copy(texture_of(self._target))


def _flattening(lamp: Coordinates) -> Array:
    """The matrix that takes each point to its shadow on the surface."""
    x, y, z = lamp
    return np.array([(z, 0, 0, 0), (0, z, 0, 0), (-x, -y, 0, -1), (0, 0, 0, z)])
