"""The short cuts for a software renderer, such as Mesa's llvmpipe. A GPU runs none of this.

In software the static scenery takes a second or more, so a blurred sketch shows at once, and a sharp draft as
soon as can be. Smooth edges and reflections follow at leisure.

Each pass over the whole window is costly, so the background is copied as plain memory.
"""

import ctypes
import itertools
import math
import time
from collections.abc import Callable, Iterator
from functools import partial

import moderngl

from shufflepuck.render.gl.gpu import Gpu, Pass, Pool, Size, drawing_within, scaled, texture_of
from shufflepuck.render.passes.background import Background
from shufflepuck.render.passes.impostors import Bounds
from shufflepuck.render.passes.scenery import SceneryImage, StaticScenery
from shufflepuck.render.quality import SceneryQuality
from shufflepuck.render.renderer import Renderer, RendererCache
from shufflepuck.render.scene import Scene

_SKETCH = SceneryQuality(samples=1, shadow_taps=8, shadow_map_side=256, has_reflection=False)
_SKETCH_PIXELS = 24_000
_DRAFT = _SKETCH._replace(shadow_map_side=1024)
_DRAFT_PIXELS = 1280 * 720

# Pixels, in whole squares of 64, which are what Mesa shares out among its threads.
_DRAFT_TILE = 256, 128
_FINISHING_TILE = 128, 64  # small, since play may have begun by then
_DEPTH_TILE = 512, 512  # for a pass that shades nothing

# Seconds of each frame. While the puck is in play, the finishing takes only one step in each.
_SHARPENING_TIME = 0.03
_FINISHING_TIME = 0.009

# OpenGL's own constants.
_TEXTURE_2D = 0x0DE1
_UNSIGNED_BYTE = 0x1401
_RGBA = 0x1908
_BGRA = 0x80E1
_NEAREST = 0x2600
_COLOR_BUFFER_BIT = 0x4000
_READ_FRAMEBUFFER = 0x8CA8

_WINDOW = 0  # OpenGL's name for its framebuffer

_Corners = tuple[int, int, int, int]  # left, bottom, right and top


class SoftwareRendererCache(RendererCache):
    def __init__(self, gpu: Gpu, is_real_time: bool) -> None:
        super().__init__(gpu, is_real_time)
        self._scene: Scene | None = None  # of the last frame
        self._latest: Renderer | None = None  # likewise

    def for_scene(self, scene: Scene, is_covered: bool) -> Renderer:
        before, self._scene = self._scene, scene
        if self._is_real_time and scene is not before and self._latest and self._latest.scene is before:
            return self._latest  # to make both a scene and its renderer would hold one frame for too long
        known = list(self._renderers.values())
        self._latest = renderer = super().for_scene(scene, is_covered)
        if renderer in known:
            renderer.scenery.refine(_refining_time(renderer, is_covered))
        return renderer

    def release(self) -> None:
        super().release()
        self._scene = self._latest = None

    def _new_renderer(self, scene: Scene) -> Renderer:
        gpu = self._gpu
        scenery = _DraftedScenery(gpu, scene) if self._is_real_time else StaticScenery(gpu, scene)
        return Renderer(gpu, scene, scenery, _CopiedBackground(gpu, scene), self._is_real_time)


def _refining_time(renderer: Renderer, is_covered: bool) -> float:
    if renderer.scenery.is_blurred or is_covered:  # a covered frame is not drawn, so it has time to spare
        return _SHARPENING_TIME
    return 0.0 if renderer.scene.bodies.is_in_play and not renderer.scene.is_in_room else _FINISHING_TIME


class _DraftedScenery(StaticScenery):
    """A sketch at once. `refine` makes it a draft, and then the finished image."""

    def _paint(self) -> None:
        for drawing in self._draft_passes(_SKETCH, _SKETCH_PIXELS):
            drawing.run()
        self.is_blurred = self.is_draft = True
        self._steps = self._refinement()

    def _refinement(self) -> Iterator[None]:
        yield from _in_tiles(self._draft_passes(_DRAFT, _DRAFT_PIXELS), _DRAFT_TILE)
        self.is_blurred = False
        yield from _in_tiles(self._passes(), _FINISHING_TILE)
        self.is_draft = False

    def refine(self, seconds: float) -> None:
        """Work for about that long, and take at least one step."""
        if not self.is_draft:
            return
        self._gpu.context.finish()
        deadline = time.perf_counter() + seconds
        for _ in self._steps:
            self._gpu.context.finish()  # or else the driver would only queue it
            if time.perf_counter() > deadline:
                return

    def _draft_passes(self, quality: SceneryQuality, pixels: int) -> Iterator[Pass]:
        """They paint only that many pixels, and stretch them."""
        width, height = self._size
        size = scaled(self._size, min(1.0, math.sqrt(pixels / (width * height))))
        small = SceneryImage(self._scratch.target(size), self._scratch.depth_texture(size))
        yield from self._passes_for(small, quality)
        small.depths.filter = moderngl.LINEAR, moderngl.LINEAR  # which is exact across the playing surface
        target = self._scratch.target(self._size)
        yield Pass(target, partial(self._gpu.copy, texture_of(small.target)))
        self.image = SceneryImage(target, small.depths)


def _in_tiles(passes: Iterator[Pass], tile: Size) -> Iterator[None]:
    """Run them a tile at a time, with a pause after each. Whatever runs meanwhile may change any state."""
    for drawing in passes:
        yield  # making and clearing its target was a step too
        across, up = _DEPTH_TILE if drawing.is_depth_only else tile
        width, height = drawing.target.size
        for bottom, left in itertools.product(range(0, height, up), range(0, width, across)):
            with drawing_within(drawing.target, (left, bottom, across, up)):
                drawing.run()
            yield


class _CopiedBackground(Background):
    _for_window: "WindowFormatTexture | None" = None  # a copy of the target, once a window has asked for it

    def draw(self, target: moderngl.Framebuffer) -> None:
        left, bottom, width, height = target.viewport
        is_shifted = (left, bottom) != (0, 0)
        self._gpu.context.enable_only(moderngl.NOTHING)
        if (width, height) != self.target.size:
            super().draw(target)
        elif target.glo == _WINDOW:
            if self._for_window is None:
                self._for_window = WindowFormatTexture(self._gpu, self._pool, self.target.size)
                self._for_window.update(self.target, (0, 0, width, height))
            self._for_window.copy_to(target)
            if is_shifted:
                self._for_window.copy_to(target, shift=(left, bottom))
        else:
            self._gpu.context.copy_framebuffer(target, self.target)
            if is_shifted:
                self._gpu.copy(texture_of(self.target))

    def _compose(self, scenery: SceneryImage, bounds: Bounds) -> None:
        super()._compose(scenery, bounds)
        if self._for_window and not bounds.is_empty:
            self._for_window.update(self.target, bounds.box)


class WindowFormatTexture:
    """A picture kept as a window keeps its own: upside down, with blue before red.

    Mesa copies that into a window as plain memory. Any other picture goes through a shader, which takes 25
    times as long. moderngl can ask for neither the order nor the flip, so OpenGL is called here.
    """

    def __init__(self, gpu: Gpu, pool: Pool, size: Size) -> None:
        self._size = size
        self._bind = _gl_function(gpu, "glBindFramebuffer", *2 * [ctypes.c_uint])
        self._blit = _gl_function(gpu, "glBlitFramebuffer", *10 * [ctypes.c_int])
        define = _gl_function(gpu, "glTexImage2D", *8 * [ctypes.c_int], ctypes.c_void_p)
        texture = pool.texture(size)
        texture.use()
        define(_TEXTURE_2D, 0, _RGBA, *size, 0, _BGRA, _UNSIGNED_BYTE, None)
        self._kept = pool.own(gpu.context.framebuffer(texture))

    def update(self, source: moderngl.Framebuffer, box: tuple[int, int, int, int]) -> None:
        """Bring a box of left, bottom, width and height up to date."""
        left, bottom, width, height = box
        _, whole_height = self._size
        flipped = left, whole_height - bottom, left + width, whole_height - bottom - height
        self._copy(source, (left, bottom, left + width, bottom + height), self._kept, flipped)

    def copy_to(self, target: moderngl.Framebuffer, shift: tuple[int, int] = (0, 0)) -> None:
        """`shift` is in pixels, to the right and up.

        What would overhang the target is cut off here, since Mesa would cut it off with a shader.
        """
        width, height = self._size
        across, up = shift
        left, right = max(0, across), min(width, width + across)
        bottom, top = max(0, up), min(height, height + up)
        taken = left - across, height - (bottom - up), right - across, height - (top - up)
        self._copy(self._kept, taken, target, (left, bottom, right, top))

    def _copy(
        self, source: moderngl.Framebuffer, taken: _Corners, target: moderngl.Framebuffer, filled: _Corners
    ) -> None:
        target.use()
        self._bind(_READ_FRAMEBUFFER, source.glo)
        self._blit(*taken, *filled, _COLOR_BUFFER_BIT, _NEAREST)
        target.use()  # for reading too, as moderngl expects


def _gl_function(gpu: Gpu, name: str, *argument_types: type) -> Callable[..., None]:
    loader = gpu.context.mglo._context
    return ctypes.CFUNCTYPE(None, *argument_types)(loader.load_opengl_function(name))
