"""The room and the table, drawn once per look into a texture and its depths."""

import moderngl
import numpy as np

from shufflepuck.render.gl.camera import looking_at
from shufflepuck.render.gl.finishes import Pattern
from shufflepuck.render.gl.gpu import FLOATS, Gpu, Pool, scaled, texture_of
from shufflepuck.render.gl.meshes import Mesh, merge
from shufflepuck.render.gl.models import Model
from shufflepuck.render.gl.shader import Uniforms
from shufflepuck.render.gl.transforms import IDENTITY, MIRROR, clamp
from shufflepuck.render.picture.developing import Developer
from shufflepuck.render.picture.field import table_uniforms
from shufflepuck.render.quality import QUALITIES
from shufflepuck.render.room.lamps import OVERHEAD, lamp_uniforms
from shufflepuck.render.scene import Scene
from shufflepuck.table.geometry.pieces import Role

# Each of these has a shader of its own, nearest first, so that no pixel pays for another's pattern.
# The plain one draws all the lesser patterns too.
_PASSES = (Pattern.RAIL, Pattern.SURFACE, Pattern.PLAIN, Pattern.BRICKS, Pattern.PLANKS)
_MIRRORED_PASSES = (Pattern.RAIL, Pattern.PLAIN, Pattern.BRICKS)
_SHADOW_CASTERS = (Pattern.RAIL, Pattern.PLAIN)

_MOST_SAMPLES = 4096  # across the picture
_REFLECTION_SAMPLES = 0.5  # per pixel, each way
_SHADOW_MAP_SIZE = (2048, 2048)
_LAMP_FIELD_OF_VIEW = 115.0  # degrees
_HOLE_STEPS = 10  # down a line of sight into a hole


class Still:
    def __init__(self, gpu: Gpu, pool: Pool, scene: Scene) -> None:
        size = scene.look.size
        samples = clamp(_MOST_SAMPLES / max(size), 1.0, QUALITIES[scene.look.quality].still_samples)
        self.depths = pool.depth_texture(scaled(size, samples))
        self.target = pool.target(size)
        self.texture = texture_of(self.target)  # its alpha says how well each pixel mirrors moving things

        scratch = Pool(gpu)
        light = _Painter(gpu, scratch, scene).paint(self.depths)
        Developer(gpu, scratch, scene).develop(light, self.depths, self.target)
        scratch.release()


class _Painter:
    """Works out the light that comes from the scenery."""

    def __init__(self, gpu: Gpu, scratch: Pool, scene: Scene) -> None:
        self._gpu = gpu
        self._scratch = scratch
        self._scene = scene
        self._models = {
            pattern: scratch.own(Model(gpu, merge(meshes)))
            for pattern, meshes in _by_pass(scene.scenery).items()
        }

    def paint(self, depths: moderngl.Texture) -> moderngl.Texture:
        """The light, at the size of `depths`, which it fills in too."""
        scratch = self._scratch
        coarse_size = scaled(self._scene.look.size, _REFLECTION_SAMPLES)
        mirrored = scratch.target(coarse_size, FLOATS, scratch.depth_texture(coarse_size))
        reflection = scratch.target(coarse_size, FLOATS)
        light = scratch.target(depths.size, FLOATS, depths)
        uniforms = {
            **table_uniforms(self._gpu, scratch, self._scene.stage),
            **lamp_uniforms(self._scene.lamps),
            **self._shadow_uniforms(),
            "reflection": texture_of(reflection),
        }
        self._draw(mirrored, uniforms, is_mirrored=True)
        self._gpu.blur(texture_of(mirrored), reflection)
        self._draw(light, uniforms, is_mirrored=False)
        return texture_of(light)

    def _shadow_uniforms(self) -> Uniforms:
        """Draw the depths that the overhead lamp sees."""
        place = np.array(OVERHEAD.place)
        below = place * (1, 1, 0)
        lamp = looking_at(place, below, field_of_view=_LAMP_FIELD_OF_VIEW, aspect=1, up=(0, 1, 0))
        shadows = self._scratch.depth_texture(_SHADOW_MAP_SIZE)
        shadows.compare_func = "<="
        shadows.filter = moderngl.LINEAR, moderngl.LINEAR
        target = self._scratch.own(self._gpu.context.framebuffer(depth_attachment=shadows))
        target.use()
        target.clear()
        self._gpu.context.enable_only(moderngl.DEPTH_TEST)
        shader = self._gpu.shader("solid", "depth")
        shader.set(model=IDENTITY, projector=IDENTITY, camera=lamp.matrix)
        for pattern in _SHADOW_CASTERS:
            self._models[pattern].draw(shader)
        return {"lamp_camera": lamp.matrix, "shadows": shadows}

    def _draw(self, target: moderngl.Framebuffer, uniforms: Uniforms, is_mirrored: bool) -> None:
        scene = self._scene
        projector = MIRROR if is_mirrored else IDENTITY
        passes = _MIRRORED_PASSES if is_mirrored else _PASSES
        eye = tuple(scene.camera.eye @ projector[:3, :3])
        has_holes = bool(scene.stage.layout.with_role(Role.HOLE))
        target.use()
        target.clear()
        self._gpu.context.enable_only(moderngl.DEPTH_TEST)
        for pattern in passes:
            shader = self._gpu.shader(
                "solid",
                "still",
                PATTERN=pattern,
                HOLE_STEPS=_HOLE_STEPS if has_holes and pattern is Pattern.SURFACE else 0,
                HAS_ZONES=bool(scene.stage.table.zone) and pattern is Pattern.SURFACE,
                LAMPS=len(scene.lamps),
                SHADOW_TAPS=QUALITIES[scene.look.quality].shadow_taps,
            )
            shader.set(model=IDENTITY, projector=projector, camera=scene.camera.matrix, eye=eye)
            shader.set(is_mirrored=is_mirrored, **uniforms)
            self._models[pattern].draw(shader)
        self._gpu.context.enable_only(moderngl.NOTHING)


def _by_pass(meshes: list[Mesh]) -> dict[Pattern, list[Mesh]]:
    passes: dict[Pattern, list[Mesh]] = {pattern: [] for pattern in _PASSES}
    for mesh in meshes:
        pattern = mesh.pattern if mesh.pattern in passes else Pattern.PLAIN
        passes[pattern].append(mesh)
    return passes
