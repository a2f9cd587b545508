"""From the scenery's light to the still picture: contact shadows, glow and tone."""

import itertools
from typing import Any

import moderngl
import numpy as np

from shufflepuck.render.gl.camera import Camera
from shufflepuck.render.gl.gpu import FLOATS, Gpu, Pool, scaled, texture_of
from shufflepuck.render.gl.shader import Shader
from shufflepuck.render.gl.work import Work, in_tiles
from shufflepuck.render.quality import SceneryQuality

_OCCLUSION_SAMPLES = 0.5  # per pixel, each way

_GLOW_PIXELS = 400  # across the shorter side, so that the same share of any window glows
_GLOW_LEVELS = 6  # each half the size of the last
_GLOW_THRESHOLD = 0.6  # only light that is brighter glows
_GLOW_GAIN = 0.14
_WIDER_GLOW_GAIN = 0.95  # of each level, against the finer one


class Developer:
    def __init__(self, gpu: Gpu, scratch: Pool, camera: Camera, care: SceneryQuality) -> None:
        self._gpu = gpu
        self._scratch = scratch
        self._camera = camera
        self._care = care

    def develop(
        self, light: moderngl.Texture, depths: moderngl.Texture, target: moderngl.Framebuffer
    ) -> Work:
        width, height = target.size
        occlusion = self._scratch.target(scaled(target.size, _OCCLUSION_SAMPLES))
        yield from self._occlude(depths, occlusion)
        glow = self._scratch.target(scaled(target.size, min(1.0, _GLOW_PIXELS / min(width, height))), FLOATS)
        yield from self._glow(light, glow)
        yield from self._cover(
            target,
            self._gpu.shader("screen", "post_process"),
            source=light,
            glow=texture_of(glow),
            occlusion=texture_of(occlusion),
            pixel=(1 / width, 1 / height),
        )

    def blur(self, source: moderngl.Texture, target: moderngl.Framebuffer, **options: float) -> Work:
        def draw() -> None:
            self._gpu.context.enable_only(moderngl.NOTHING)
            self._gpu.blur(source, target, **options)

        return in_tiles(target, draw, self._care.tile)

    def _cover(self, target: moderngl.Framebuffer, shader: Shader, **uniforms: Any) -> Work:
        def draw() -> None:
            self._gpu.context.enable_only(moderngl.NOTHING)
            self._gpu.cover(shader, **uniforms)

        return in_tiles(target, draw, self._care.tile)

    def _occlude(self, depths: moderngl.Texture, target: moderngl.Framebuffer) -> Work:
        """Find how open each point is to the room."""
        camera = self._camera
        spare = self._scratch.target(target.size)
        yield from self._cover(
            target,
            self._gpu.shader("screen", "occlusion", SHADOW_TAPS=self._care.shadow_taps),
            depths=depths,
            from_screen=np.linalg.inv(camera.matrix),
            eye=tuple(camera.eye),
            lens=camera.lens,
        )
        yield from self.blur(texture_of(target), spare)
        yield from self.blur(texture_of(spare), target)

    def _glow(self, light: moderngl.Texture, finest: moderngl.Framebuffer) -> Work:
        """Blur the bright light down a chain of ever smaller pictures, and sum them on the way back up."""
        sizes = [scaled(finest.size, 1 / 2**level) for level in range(1, _GLOW_LEVELS)]
        levels = [finest, *(self._scratch.target(size, FLOATS) for size in sizes)]
        yield from self.blur(light, finest, threshold=_GLOW_THRESHOLD, gain=_GLOW_GAIN)
        for finer, coarser in itertools.pairwise(levels):
            yield from self.blur(texture_of(finer), coarser)
        for coarser, finer in itertools.pairwise(reversed(levels)):
            yield from self._add_blurred(texture_of(coarser), finer)

    def _add_blurred(self, source: moderngl.Texture, target: moderngl.Framebuffer) -> Work:
        def draw() -> None:
            with self._gpu.adding():
                self._gpu.blur(source, target, gain=_WIDER_GLOW_GAIN)

        return in_tiles(target, draw, self._care.tile)
