"""The static scenery: the room and the table, with their shadow map and reflection, drawn once per view."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import moderngl
import numpy as np

from shufflepuck.render.gl.camera import looking_at
from shufflepuck.render.gl.gpu import FLOATS, Gpu, Pass, Pool, scaled, texture_of
from shufflepuck.render.gl.gpu_meshes import GpuMesh
from shufflepuck.render.gl.materials import Pattern
from shufflepuck.render.gl.meshes import Mesh, merge
from shufflepuck.render.gl.shader import Shader, Uniforms
from shufflepuck.render.gl.transforms import IDENTITY, MIRROR, clamp
from shufflepuck.render.passes.distance_field import table_uniforms
from shufflepuck.render.passes.post_processing import PostProcessor
from shufflepuck.render.quality import QUALITIES, SceneryQuality
from shufflepuck.render.room.lights import OVERHEAD, lamp_uniforms
from shufflepuck.render.room.seats import SEATS, shaded_places
from shufflepuck.render.scene import Scene

# Each of these has a shader of its own, nearest first, so that no pixel pays for another's pattern.
# The plain one draws all the lesser patterns too.
_PATTERNS = (Pattern.RAIL, Pattern.SURFACE, Pattern.PLAIN, Pattern.BRICKS, Pattern.PLANKS)
_MIRRORED_PATTERNS = (Pattern.RAIL, Pattern.PLAIN, Pattern.BRICKS)
_SHADOW_CASTERS = (Pattern.RAIL, Pattern.PLAIN)

_MOST_SAMPLES = 4096  # across the picture
_REFLECTION_SAMPLES = 0.5  # per pixel, each way
_LAMP_FIELD_OF_VIEW = 115.0  # degrees


class SceneryImage(NamedTuple):
    target: moderngl.Framebuffer  # its alpha says how well each pixel mirrors moving things
    depths: moderngl.Texture


class StaticScenery:
    image: SceneryImage
    is_draft = False  # only a software renderer makes drafts
    is_blurred = False  # as a draft is at first

    def __init__(self, gpu: Gpu, scene: Scene) -> None:
        self._gpu = gpu
        self._size = scene.view.size
        self._quality = QUALITIES[scene.view.quality].scenery
        self._pool = Pool(gpu)
        self._scratch = Pool(gpu)  # what is needed only until the image is finished
        self._camera = scene.camera
        self._post_processor = PostProcessor(gpu, self._scratch, scene.camera)
        self._meshes = {
            pattern: self._scratch.own(GpuMesh(gpu, mesh))
            for pattern, mesh in _by_pattern(scene.scenery).items()
        }
        place = np.array(OVERHEAD.place)
        self._lamp = looking_at(
            place, place * (1, 1, 0), field_of_view=_LAMP_FIELD_OF_VIEW, aspect=1, up=(0, 1, 0)
        )
        self._uniforms = {
            **table_uniforms(gpu, self._scratch, scene.stage),
            **lamp_uniforms(scene.stage),
            "lamp_camera": self._lamp.matrix,
            "shaded_places": np.array(shaded_places(scene.stage, scene.is_in_room)),
            "model": IDENTITY,
            "camera": scene.camera.matrix,
        }
        self._paint()

    def refine(self, seconds: float) -> None:
        """Work on a draft for about that long."""

    def release(self) -> None:
        self._scratch.release()
        self._pool.release()

    def _paint(self) -> None:
        for drawing in self._passes():
            drawing.run()

    def _passes(self) -> Iterator[Pass]:
        """Once they have all been run, `image` is finished."""
        samples = clamp(_MOST_SAMPLES / max(self._size), 1.0, self._quality.samples)
        depths = self._pool.depth_texture(scaled(self._size, samples))
        image = SceneryImage(self._pool.target(self._size), depths)
        yield from self._passes_for(image, self._quality)
        self.image = image
        self._scratch.release()

    def _passes_for(self, image: SceneryImage, quality: SceneryQuality) -> Iterator[Pass]:
        """The shadow map, the reflection, the light, and then the picture."""
        scratch = self._scratch
        shadows = scratch.depth_texture((quality.shadow_map_side, quality.shadow_map_side))
        yield self._shadow_pass(shadows)

        coarse_size = scaled(image.target.size, _REFLECTION_SAMPLES)
        reflection = scratch.target(coarse_size, FLOATS)
        reflection.clear()
        uniforms = self._uniforms | {"shadows": shadows, "reflection": texture_of(reflection)}
        if quality.has_reflection:
            mirrored = scratch.target(coarse_size, FLOATS, scratch.depth_texture(coarse_size))
            yield self._light_pass(mirrored, uniforms, quality, is_mirrored=True)
            yield self._post_processor.blur(texture_of(mirrored), reflection)

        light = scratch.target(image.depths.size, FLOATS, image.depths)
        yield self._light_pass(light, uniforms, quality, is_mirrored=False)
        taps = quality.shadow_taps
        yield from self._post_processor.passes(texture_of(light), image.depths, image.target, taps)

    def _shadow_pass(self, shadows: moderngl.Texture) -> Pass:
        """It draws the depths that the overhead lamp sees."""
        shadows.compare_func = "<="
        shadows.filter = moderngl.LINEAR, moderngl.LINEAR
        # With no colours, moderngl's framebuffer is incomplete on a strict OpenGL 3.3.
        unused = self._scratch.texture(shadows.size, components=1)
        target = self._scratch.own(self._gpu.context.framebuffer(unused, shadows))
        target.color_mask = False, False, False, False
        target.clear()
        shaders = dict.fromkeys(_SHADOW_CASTERS, self._gpu.shader("mesh", "depth", BOWS=False))
        uniforms = {"model": IDENTITY, "projector": IDENTITY, "camera": self._lamp.matrix}
        return Pass(target, partial(self._draw, shaders, uniforms), moderngl.DEPTH_TEST, is_depth_only=True)

    def _light_pass(
        self, target: moderngl.Framebuffer, uniforms: Uniforms, quality: SceneryQuality, is_mirrored: bool
    ) -> Pass:
        projector = MIRROR if is_mirrored else IDENTITY
        eye = tuple(self._camera.eye @ projector[:3, :3])
        uniforms = uniforms | {"projector": projector, "eye": eye, "is_mirrored": is_mirrored}
        lamp_count = len(uniforms["lamp_places"])
        constants = {"PATRONS": len(SEATS), "LAMPS": lamp_count, "SHADOW_TAPS": quality.shadow_taps}
        shaders = {
            pattern: self._gpu.shader("mesh", "scenery", BOWS=False, PATTERN=pattern, **constants)
            for pattern in (_MIRRORED_PATTERNS if is_mirrored else _PATTERNS)
        }
        target.clear()
        return Pass(target, partial(self._draw, shaders, uniforms), moderngl.DEPTH_TEST)

    def _draw(self, shaders: dict[Pattern, Shader], uniforms: Uniforms) -> None:
        for pattern, shader in shaders.items():
            shader.set(**uniforms)
            self._meshes[pattern].draw(shader)


def _by_pattern(meshes: list[Mesh]) -> dict[Pattern, Mesh]:
    groups: dict[Pattern, list[Mesh]] = {pattern: [] for pattern in _PATTERNS}
    for mesh in meshes:
        groups[mesh.pattern if mesh.pattern in groups else Pattern.PLAIN].append(mesh)
    return {pattern: merge(group) for pattern, group in groups.items()}
