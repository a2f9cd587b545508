"""The room and the table, drawn once per view into a picture and its depths."""

import itertools
import math
from typing import Any

import moderngl
import numpy as np

from shufflepuck.render import palette
from shufflepuck.render.gl.gpu import Gpu, Model, Pool, Size, picture_of, scaled
from shufflepuck.render.gl.meshes import Array, Mesh, Pattern, merge, stretch
from shufflepuck.render.palette import linear
from shufflepuck.render.room.cafe import lamps, room_meshes
from shufflepuck.render.room.camera import Camera, looking_at
from shufflepuck.render.room.furniture import table_meshes
from shufflepuck.render.room.stage import Quality, Stage
from shufflepuck.table.geometry.pieces import Role

IDENTITY, MIRROR = np.eye(4), stretch(1, 1, -1)

# Each of these has a shader of its own, nearest first, so that no pixel pays for another's pattern.
_PASSES = (Pattern.RAIL, Pattern.SURFACE, Pattern.PLAIN, Pattern.BRICKS, Pattern.PLANKS)
_CHANNELS = {Role.WALL: 0, Role.FLOOR: 1, Role.HOLE: 2, Role.BLOCK: 3, Role.POST: 3}
_SHADOW_SIZE = 2048
_MOST_SAMPLES = 4096  # across the picture


class Still:
    def __init__(
        self, gpu: Gpu, pool: Pool, stage: Stage, camera: Camera, size: Size, quality: Quality
    ) -> None:
        self._gpu, self._stage, self._camera, self._quality = gpu, stage, camera, quality
        factor = max(1.0, min(quality.still_samples, _MOST_SAMPLES / max(size)))
        self.depths = pool.depth_texture(scaled(size, factor))
        self.target = pool.target(size)
        self.picture = picture_of(self.target)
        self._scratch = Pool(gpu)
        self._paint(size)
        self._scratch.release()

    def _paint(self, size: Size) -> None:
        gpu, scratch = self._gpu, self._scratch
        models = self._models(table_meshes(self._stage) + room_meshes(self._stage))
        uniforms = self._table_uniforms() | self._light(models)
        mirrored = scratch.target(scaled(size, 0.5), "f2", scratch.depth_texture(scaled(size, 0.5)))
        reflection = scratch.target(scaled(size, 0.5), "f2")
        light = scratch.target(self.depths.size, "f2", self.depths)

        uniforms["reflection"] = picture_of(reflection)
        self._draw(
            mirrored, models, uniforms | {"projector": MIRROR, "is_mirrored": True, "eye": self._eye(-1)}
        )
        gpu.blur(picture_of(mirrored), reflection)
        self._draw(
            light, models, uniforms | {"projector": IDENTITY, "is_mirrored": False, "eye": self._eye(1)}
        )

        occlusion, glow = self._occlusion(size), self._glow(picture_of(light), size)
        self.target.use()
        finish = gpu.shader("screen", "finish")
        gpu.cover(
            finish, source=picture_of(light), glow=glow, occlusion=occlusion, pixel=(1 / size[0], 1 / size[1])
        )

    def _eye(self, sign: int) -> tuple[float, ...]:
        return tuple(self._camera.eye * (1, 1, sign))

    def _models(self, meshes: list[Mesh]) -> dict[Pattern, Model]:
        groups: dict[Pattern, list[Mesh]] = {pattern: [] for pattern in _PASSES}
        for mesh in meshes:
            groups.get(Pattern(int(mesh.vertices[0, -1])), groups[Pattern.PLAIN]).append(mesh)
        return {pattern: self._scratch.model(merge(group)) for pattern, group in groups.items()}

    def _draw(
        self, target: moderngl.Framebuffer, models: dict[Pattern, Model], uniforms: dict[str, Any]
    ) -> None:
        target.use()
        target.clear()
        self._gpu.context.enable_only(moderngl.DEPTH_TEST)
        constants = {"LAMPS": len(uniforms["lamp_places"]), "SHADOW_TAPS": self._quality.shadow_taps}
        for pattern, model in models.items():
            if uniforms["is_mirrored"] and pattern in (Pattern.SURFACE, Pattern.PLANKS):
                continue
            hole_steps = 10 if pattern == Pattern.SURFACE and self._stage.layout.with_role(Role.HOLE) else 0
            shader = self._gpu.shader("solid", "still", PATTERN=pattern, HOLE_STEPS=hole_steps, **constants)
            shader.set(model=IDENTITY, camera=self._camera.matrix, **uniforms)
            model.draw(shader)
        self._gpu.context.enable_only(moderngl.NOTHING)

    def _light(self, models: dict[Pattern, Model]) -> dict[str, Any]:
        places, colours = lamps(self._stage)
        lamp = looking_at(places[0], places[0] * (1, 1, 0), 115, 1, up=(0, 1, 0))
        shadows = self._scratch.depth_texture((_SHADOW_SIZE, _SHADOW_SIZE))
        shadows.compare_func, shadows.filter = "<=", (moderngl.LINEAR, moderngl.LINEAR)
        target = self._scratch.own(self._gpu.context.framebuffer(depth_attachment=shadows))
        target.use()
        target.clear()
        self._gpu.context.enable_only(moderngl.DEPTH_TEST)
        shader = self._gpu.shader("solid", "depth")
        shader.set(model=IDENTITY, projector=IDENTITY, camera=lamp.matrix)
        for pattern in (Pattern.RAIL, Pattern.PLAIN):
            models[pattern].draw(shader)
        return {
            "lamp_places": places,
            "lamp_colours": colours,
            "lamp_camera": lamp.matrix,
            "shadows": shadows,
        }

    def _table_uniforms(self) -> dict[str, Any]:
        stage = self._stage
        field_size = stage.half_width + stage.border, stage.far_edge
        near, far = (mouths[0] for mouths in stage.layout.goals)
        return {
            "field": self._distance_field(field_size),
            "field_size": field_size,
            "half_size": (stage.half_width, stage.half_length),
            "frame_size": (stage.border, stage.rail_height),
            "goals": tuple(
                value * stage.scale for value in (near.centre, near.width / 2, far.centre, far.width / 2)
            ),
            "markings": linear(stage.table.colours.markings, 0.8),
            "side_colours": np.array([linear(palette.NEAR), linear(palette.FAR)]),
        }

    def _distance_field(self, half_size: tuple[float, float]) -> moderngl.Texture:
        context, shader = self._gpu.context, self._gpu.shader("field", "field")
        target = self._scratch.target((math.ceil(half_size[0] * 700), math.ceil(half_size[1] * 700)), "f2")
        target.use()
        shapes = _field_shapes(self._stage)
        margin = min(0.3, 4 / math.sqrt(len(shapes)))  # among many shapes, each matters only close by
        target.clear(margin, margin, margin, margin)
        buffer = self._scratch.own(context.buffer(shapes.astype("f4").tobytes()))
        array = self._scratch.own(
            context.vertex_array(shader.program, [(buffer, "4f 3f/i", "in_box", "in_details")])
        )
        shader.set(field_size=half_size, margin=margin)
        with self._gpu.keeping(moderngl.MIN):
            array.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=len(shapes))
        return picture_of(target)

    def _occlusion(self, size: Size) -> moderngl.Texture:
        gpu, camera = self._gpu, self._camera
        rough, smooth = (self._scratch.target(scaled(size, 0.5)) for _ in range(2))
        rough.use()
        lens = float(camera.right @ camera.matrix[:3, 0]) / 2, float(camera.up @ camera.matrix[:3, 1]) / 2
        shader = gpu.shader("screen", "occlusion", SHADOW_TAPS=self._quality.shadow_taps)
        gpu.cover(
            shader, depths=self.depths, from_screen=np.linalg.inv(camera.matrix), eye=self._eye(1), lens=lens
        )
        gpu.blur(picture_of(rough), smooth)
        gpu.blur(picture_of(smooth), rough)
        return picture_of(rough)

    def _glow(self, light: moderngl.Texture, size: Size) -> moderngl.Texture:
        """The same share of the picture glows at any size of window."""
        gpu = self._gpu
        levels = [
            self._scratch.target(scaled(size, min(1.0, 400 / min(size)) / 2**k), "f2") for k in range(6)
        ]
        gpu.blur(light, levels[0], threshold=0.6, gain=0.14)
        for finer, coarser in itertools.pairwise(levels):
            gpu.blur(picture_of(finer), coarser)
        gpu.context.enable_only(moderngl.BLEND)
        gpu.context.blend_func = moderngl.ONE, moderngl.ONE
        for coarser, finer in itertools.pairwise(reversed(levels)):
            gpu.blur(picture_of(coarser), finer, gain=0.95)
        gpu.context.enable_only(moderngl.NOTHING)
        return picture_of(levels[0])


def _field_shapes(stage: Stage) -> Array:
    """Rows of centre, half size, angle, corner radius and channel."""
    rows, end = [], stage.table.surface.length / 2
    for piece in stage.layout.with_role(*_CHANNELS):
        shape = piece.outline
        (x, y), (half_width, half_depth) = shape.position, shape.half_size
        if piece.role is Role.FLOOR:  # the rail runs on over a goal
            low, high = max(y - half_depth, -end), min(y + half_depth, end)
            y, half_depth = (low + high) / 2, (high - low) / 2
        if not piece.moves:
            lengths = np.array([x, y, half_width, half_depth]) * stage.scale
            rows.append(
                (
                    *lengths,
                    shape.angle,
                    shape.corner_radius * stage.scale,
                    _CHANNELS[piece.role],
                )
            )
    return np.array(rows)
