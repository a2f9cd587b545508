"""From the scenery's light to its picture: ambient occlusion, bloom and tone mapping."""

import itertools
from collections.abc import Iterator
from functools import partial

import moderngl
import numpy as np

from shufflepuck.render.gl.camera import Camera
from shufflepuck.render.gl.gpu import FLOATS, Gpu, Pass, Pool, scaled, texture_of

_OCCLUSION_SAMPLES = 0.5  # per pixel, each way

_BLOOM_PIXELS = 400  # across the shorter side, so that the same share of any window glows
_BLOOM_LEVELS = 6  # each half the size of the last
_BLOOM_THRESHOLD = 0.6  # only light that is brighter glows
_BLOOM_GAIN = 0.14
_WIDER_BLOOM_GAIN = 0.95  # of each level, against the finer one


class PostProcessor:
    def __init__(self, gpu: Gpu, scratch: Pool, camera: Camera) -> None:
        self._gpu = gpu
        self._scratch = scratch
        self._camera = camera

    def passes(
        self, light: moderngl.Texture, depths: moderngl.Texture, target: moderngl.Framebuffer, taps: int
    ) -> Iterator[Pass]:
        """`taps` is the number of samples that find the occlusion of each point."""
        width, height = target.size
        occlusion = self._scratch.target(scaled(target.size, _OCCLUSION_SAMPLES))
        yield from self._occlusion(depths, occlusion, taps)
        bloom_size = scaled(target.size, min(1.0, _BLOOM_PIXELS / min(width, height)))
        bloom = self._scratch.target(bloom_size, FLOATS)
        yield from self._bloom(light, bloom)
        tone_map = partial(
            self._gpu.cover,
            self._gpu.shader("screen", "post_process"),
            source=light,
            glow=texture_of(bloom),
            occlusion=texture_of(occlusion),
            pixel=(1 / width, 1 / height),
        )
        yield Pass(target, tone_map)

    def blur(self, source: moderngl.Texture, target: moderngl.Framebuffer, **options: float) -> Pass:
        return Pass(target, partial(self._gpu.blur, source, target, **options))

    def _occlusion(self, depths: moderngl.Texture, target: moderngl.Framebuffer, taps: int) -> Iterator[Pass]:
        """Find how open each point is to the room."""
        occlude = partial(
            self._gpu.cover,
            self._gpu.shader("screen", "occlusion", SHADOW_TAPS=taps),
            depths=depths,
            from_screen=np.linalg.inv(self._camera.matrix),
            eye=tuple(self._camera.eye),
            lens=self._camera.lens,
        )
        yield Pass(target, occlude)
        spare = self._scratch.target(target.size)
        yield self.blur(texture_of(target), spare)
        yield self.blur(texture_of(spare), target)

    def _bloom(self, light: moderngl.Texture, finest: moderngl.Framebuffer) -> Iterator[Pass]:
        """Blur the bright light down a chain of ever smaller pictures, and sum them on the way back up."""
        sizes = [scaled(finest.size, 1 / 2**level) for level in range(1, _BLOOM_LEVELS)]
        levels = [finest, *(self._scratch.target(size, FLOATS) for size in sizes)]
        yield self.blur(light, finest, threshold=_BLOOM_THRESHOLD, gain=_BLOOM_GAIN)
        for finer, coarser in itertools.pairwise(levels):
            yield self.blur(texture_of(finer), coarser)
        for coarser, finer in itertools.pairwise(reversed(levels)):
            yield self.blur(texture_of(coarser), finer, gain=_WIDER_BLOOM_GAIN)._replace(flags=moderngl.BLEND)
