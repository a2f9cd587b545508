"""The room and the table, drawn once per look: a sketch at once, then a draft, and then with care."""

import functools
import itertools
import math
from typing import NamedTuple

import moderngl
import numpy as np

from shufflepuck.render.gl.camera import looking_at
from shufflepuck.render.gl.gpu import FLOATS, Gpu, Pool, Size, scaled, texture_of
from shufflepuck.render.gl.gpu_meshes import GpuMesh
from shufflepuck.render.gl.materials import Pattern
from shufflepuck.render.gl.meshes import Mesh, merge
from shufflepuck.render.gl.shader import Shader, Uniforms
from shufflepuck.render.gl.transforms import IDENTITY, MIRROR, clamp
from shufflepuck.render.gl.work import Work, finish, in_tiles
from shufflepuck.render.passes.distance_field import table_uniforms
from shufflepuck.render.passes.post_processing import Developer
from shufflepuck.render.quality import DRAFT, QUALITIES, SKETCH, SceneryQuality
from shufflepuck.render.room.lights import OVERHEAD, lamp_uniforms
from shufflepuck.render.room.seats import SEATS, shaded_places
from shufflepuck.render.scene import Scene

# Each of these has a shader of its own, nearest first, so that no pixel pays for another's pattern.
# The plain one draws all the lesser patterns too.
_PASSES = (Pattern.RAIL, Pattern.SURFACE, Pattern.PLAIN, Pattern.BRICKS, Pattern.PLANKS)
_MIRRORED_PASSES = (Pattern.RAIL, Pattern.PLAIN, Pattern.BRICKS)
_SHADOW_CASTERS = (Pattern.RAIL, Pattern.PLAIN)

_SKETCH_PIXELS = 24_000
_DRAFT_PIXELS = 300_000
_MOST_SAMPLES = 4096  # across the picture
_REFLECTION_SAMPLES = 0.5  # per pixel, each way
_SHADOW_TILES = 24  # of the usual size, make one of the map of shadows, which shades nothing
_LAMP_FIELD_OF_VIEW = 115.0  # degrees


class SceneryImage(NamedTuple):
    """A picture of the scenery."""

    target: moderngl.Framebuffer  # its alpha says how well each pixel mirrors moving things
    depths: moderngl.Texture


class StaticScenery:
    def __init__(self, gpu: Gpu, scene: Scene, is_drafted: bool) -> None:
        """Unless it is drafted, it is finished at once. Otherwise `work` is what remains to be done."""
        self._gpu = gpu
        self._size = scene.look.size
        care = QUALITIES[scene.look.quality].care
        self._pool = Pool(gpu)
        self._scratch = Pool(gpu)
        self._painter = _Painter(gpu, self._scratch, scene)
        self.work: Work = iter([])
        if is_drafted:
            finish(self._draft(SKETCH, _SKETCH_PIXELS))
            self.work = itertools.chain(self._draft(DRAFT, _DRAFT_PIXELS), self._refine(care))
        else:
            finish(self._refine(care._replace(tile=None)))

    def release(self) -> None:
        self._scratch.release()
        self._pool.release()

    def _draft(self, care: SceneryQuality, pixels: int) -> Work:
        """Paint only that many pixels, and stretch them."""
        width, height = self._size
        size = scaled(self._size, min(1.0, math.sqrt(pixels / (width * height))))
        small = SceneryImage(self._scratch.target(size), self._scratch.depth_texture(size))
        yield from self._painter.paint(small, care)
        small.depths.filter = moderngl.LINEAR, moderngl.LINEAR  # which is exact across the playing surface

        def stretch() -> None:
            self._gpu.context.enable_only(moderngl.NOTHING)
            self._gpu.copy(texture_of(small.target))

        target = self._scratch.target(self._size)
        yield from in_tiles(target, stretch, care.tile)
        self.image = SceneryImage(target, small.depths)

    def _refine(self, care: SceneryQuality) -> Work:
        samples = clamp(_MOST_SAMPLES / max(self._size), 1.0, care.samples)
        image = SceneryImage(
            self._pool.target(self._size), self._pool.depth_texture(scaled(self._size, samples))
        )
        yield
        yield from self._painter.paint(image, care)
        self.image = image
        self._scratch.release()


class _Painter:
    """Works out the light that comes from the scenery."""

    def __init__(self, gpu: Gpu, scratch: Pool, scene: Scene) -> None:
        self._gpu = gpu
        self._scratch = scratch
        self._camera = scene.camera
        self._lamp_count = len(scene.lamps)
        self._meshes = {
            pattern: scratch.own(GpuMesh(gpu, merge(meshes)))
            for pattern, meshes in _by_pass(scene.scenery).items()
        }
        place = np.array(OVERHEAD.place)
        self._lamp = looking_at(
            place, place * (1, 1, 0), field_of_view=_LAMP_FIELD_OF_VIEW, aspect=1, up=(0, 1, 0)
        )
        self._uniforms = {
            **table_uniforms(gpu, scratch, scene.stage),
            **lamp_uniforms(scene.lamps),
            "lamp_camera": self._lamp.matrix,
            "shaded_places": np.array(shaded_places(scene.stage, scene.is_in_room)),
            "model": IDENTITY,
            "camera": scene.camera.matrix,
        }

    def paint(self, scenery: SceneryImage, care: SceneryQuality) -> Work:
        scratch = self._scratch
        developer = Developer(self._gpu, scratch, self._camera, care)
        shadows = scratch.depth_texture((care.shadow_map_side, care.shadow_map_side))
        yield
        yield from self._cast_shadows(shadows, care)

        coarse_size = scaled(scenery.target.size, _REFLECTION_SAMPLES)
        reflection = scratch.target(coarse_size, FLOATS)
        uniforms = self._uniforms | {"shadows": shadows, "reflection": texture_of(reflection)}
        if care.has_reflection:
            mirrored = self._target(coarse_size)
            yield from self._draw(mirrored, uniforms, care, is_mirrored=True)
            yield from developer.blur(texture_of(mirrored), reflection)
        else:
            reflection.use()
            reflection.clear()

        light = scratch.target(scenery.depths.size, FLOATS, scenery.depths)
        yield
        yield from self._draw(light, uniforms, care, is_mirrored=False)
        yield from developer.develop(texture_of(light), scenery.depths, scenery.target)

    def _target(self, size: Size) -> moderngl.Framebuffer:
        return self._scratch.target(size, FLOATS, self._scratch.depth_texture(size))

    def _cast_shadows(self, shadows: moderngl.Texture, care: SceneryQuality) -> Work:
        """Draw the depths that the overhead lamp sees."""
        shadows.compare_func = "<="
        shadows.filter = moderngl.LINEAR, moderngl.LINEAR
        # With no colours, moderngl's framebuffer is incomplete on a strict OpenGL 3.3.
        unused = self._scratch.texture(shadows.size, components=1)
        target = self._scratch.own(self._gpu.context.framebuffer(unused, shadows))
        target.color_mask = False, False, False, False
        target.use()
        target.clear()
        yield
        shaders = dict.fromkeys(_SHADOW_CASTERS, self._gpu.shader("mesh", "depth", BOWS=False))
        uniforms = {"model": IDENTITY, "projector": IDENTITY, "camera": self._lamp.matrix}
        tile = None if care.tile is None else _SHADOW_TILES * care.tile
        yield from in_tiles(target, functools.partial(self._draw_passes, shaders, uniforms), tile)

    def _draw(
        self, target: moderngl.Framebuffer, uniforms: Uniforms, care: SceneryQuality, is_mirrored: bool
    ) -> Work:
        projector = MIRROR if is_mirrored else IDENTITY
        eye = tuple(self._camera.eye @ projector[:3, :3])
        uniforms = uniforms | {"projector": projector, "eye": eye, "is_mirrored": is_mirrored}
        passes = _MIRRORED_PASSES if is_mirrored else _PASSES
        shaders = {pattern: self._shader_for(pattern, care) for pattern in passes}
        target.use()
        target.clear()
        yield
        yield from in_tiles(target, functools.partial(self._draw_passes, shaders, uniforms), care.tile)

    def _shader_for(self, pattern: Pattern, care: SceneryQuality) -> Shader:
        return self._gpu.shader(
            "mesh",
            "scenery",
            BOWS=False,
            PATTERN=pattern,
            PATRONS=len(SEATS),
            LAMPS=self._lamp_count,
            SHADOW_TAPS=care.shadow_taps,
        )

    def _draw_passes(self, shaders: dict[Pattern, Shader], uniforms: Uniforms) -> None:
        self._gpu.context.enable_only(moderngl.DEPTH_TEST)
        for pattern, shader in shaders.items():
            shader.set(**uniforms)
            self._meshes[pattern].draw(shader)


def _by_pass(meshes: list[Mesh]) -> dict[Pattern, list[Mesh]]:
    passes: dict[Pattern, list[Mesh]] = {pattern: [] for pattern in _PASSES}
    for mesh in meshes:
        pattern = mesh.pattern if mesh.pattern in passes else Pattern.PLAIN
        passes[pattern].append(mesh)
    return passes
