"""From the scenery's light to the still picture: contact shadows, glow and tone."""

import itertools

import moderngl
import numpy as np

from shufflepuck.render.gl.gpu import FLOATS, Gpu, Pool, scaled, texture_of
from shufflepuck.render.quality import QUALITIES
from shufflepuck.render.scene import Scene

_OCCLUSION_SAMPLES = 0.5  # per pixel, each way

_GLOW_PIXELS = 400  # across the shorter side, so that the same share of any window glows
_GLOW_LEVELS = 6  # each half the size of the last
_GLOW_THRESHOLD = 0.6  # only light that is brighter glows
_GLOW_GAIN = 0.14
_WIDER_GLOW_GAIN = 0.95  # of each level, against the finer one


class Developer:
    def __init__(self, gpu: Gpu, scratch: Pool, scene: Scene) -> None:
        self._gpu = gpu
        self._scratch = scratch
        self._camera = scene.camera
        self._size = scene.look.size
        self._quality = QUALITIES[scene.look.quality]

    def develop(
        self, light: moderngl.Texture, depths: moderngl.Texture, target: moderngl.Framebuffer
    ) -> None:
        occlusion = self._occlusion(depths)
        glow = self._glow(light)
        width, height = self._size
        target.use()
        shader = self._gpu.shader("screen", "develop")
        self._gpu.cover(shader, source=light, glow=glow, occlusion=occlusion, pixel=(1 / width, 1 / height))

    def _occlusion(self, depths: moderngl.Texture) -> moderngl.Texture:
        """How open each point is to the room."""
        gpu = self._gpu
        camera = self._camera
        size = scaled(self._size, _OCCLUSION_SAMPLES)
        target = self._scratch.target(size)
        spare = self._scratch.target(size)
        target.use()
        shader = gpu.shader("screen", "occlusion", SHADOW_TAPS=self._quality.shadow_taps)
        from_screen = np.linalg.inv(camera.matrix)
        gpu.cover(shader, depths=depths, from_screen=from_screen, eye=tuple(camera.eye), lens=camera.lens)
        gpu.blur(texture_of(target), spare)
        gpu.blur(texture_of(spare), target)
        return texture_of(target)

    def _glow(self, light: moderngl.Texture) -> moderngl.Texture:
        """Blur the bright light down a chain of ever smaller pictures, and sum them on the way back up."""
        gpu = self._gpu
        finest = min(1.0, _GLOW_PIXELS / min(self._size))
        sizes = [scaled(self._size, finest / 2**level) for level in range(_GLOW_LEVELS)]
        levels = [self._scratch.target(size, FLOATS) for size in sizes]
        gpu.blur(light, levels[0], threshold=_GLOW_THRESHOLD, gain=_GLOW_GAIN)
        for finer, coarser in itertools.pairwise(levels):
            gpu.blur(texture_of(finer), coarser)
        with gpu.adding():
            for coarser, finer in itertools.pairwise(reversed(levels)):
                gpu.blur(texture_of(coarser), finer, gain=_WIDER_GLOW_GAIN)
        return texture_of(levels[0])
