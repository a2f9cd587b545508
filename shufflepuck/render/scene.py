"""The whole picture of a match: the still room and table, and on top of it whatever moves."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import moderngl
import numpy as np

from shufflepuck.match import Event
from shufflepuck.match.frame import Frame, Pose
from shufflepuck.render import palette
from shufflepuck.render.cast.figure import Figure, Placed
from shufflepuck.render.gl.gpu import Gpu, Pool, Size
from shufflepuck.render.gl.layer import Aura, Layer
from shufflepuck.render.gl.meshes import Array, Point, move, turn
from shufflepuck.render.gl.sprites import Sprites, ink, light
from shufflepuck.render.room import furniture
from shufflepuck.render.room.cafe import lamps
from shufflepuck.render.room.camera import fitted, looking_at
from shufflepuck.render.room.effects import Effects
from shufflepuck.render.room.stage import QUALITIES, Stage
from shufflepuck.render.room.still import Still
from shufflepuck.table import Table
from shufflepuck.table.geometry.paddle import paddle_of
from shufflepuck.table.geometry.versions import geometry_of

_SOLID_SAMPLES = 2
_STAND_OFF = 0.2  # from the table's far edge to the figure


class Look(NamedTuple):
    """All that the still picture depends on."""

    table: Table
    size: Size
    camera: str = "player"
    quality: str = "low"
    covered_below: float = 0.0  # the share of the window's height that a screen covers


def appearance(table: Table) -> Table:
    """The table less all that cannot be seen, so that tuning it does not redraw the room."""
    return replace(geometry_of(table), goal=table.goal, colours=table.colours)


class Guide(NamedTuple):
    """A line drawn on the surface, in the table's own units."""

    path: Sequence[Point]
    colour: str
    opacity: float


class Scene:
    def __init__(self, gpu: Gpu, look: Look) -> None:
        self.look = look
        self._gpu = gpu
        self._pool, self._figure_pool = Pool(gpu), Pool(gpu)
        pool, quality = self._pool, QUALITIES[look.quality]
        self.stage = stage = Stage.of(look.table)
        self.camera = fitted(stage, look.camera, look.size[0] / look.size[1], look.covered_below)
        self.effects = Effects(stage)
        self._still = Still(gpu, pool, stage, self.camera, look.size, quality)
        self._sprites = Sprites(gpu, pool)
        self._layers: list[Layer | Aura] = [
            Layer(gpu, pool, look.size, quality.reflection_samples, is_mirrored=True),
            *([Aura(gpu, pool, look.size)] if quality.has_aura else []),
            Layer(gpu, pool, look.size, _SOLID_SAMPLES),
        ]
        self._puck = pool.model(furniture.puck(stage))
        self._paddles = [
            pool.model(furniture.paddle(stage, colour)) for colour in (palette.NEAR, palette.FAR)
        ]
        self._windmills = [
            (pool.model(furniture.windmill(stage, one.outline)), one) for one in stage.layout.moving_blocks
        ]
        self._lamps = dict(zip(("lamp_places", "lamp_colours"), lamps(stage), strict=True))
        self._opponent, self._is_new = "", True
        self._figure = Figure(self._figure_pool, self._opponent)
        self._dropping = 0.0  # seconds since the puck left play
        self._time = 0.0  # s, of the last frame

    def release(self) -> None:
        self._pool.release()
        self._figure_pool.release()

    def set_opponent(self, name: str) -> None:
        if name != self._opponent:
            self._figure_pool.release()
            self._opponent, self._figure = name, Figure(self._figure_pool, name)

    def keep_time(self, time: float) -> None:
        """If the match's time has gone back, forget what has not happened yet. Call it before `react`."""
        if time < self._time:
            self.effects = Effects(self.stage)
            self._figure.mood = 0.0
            self._dropping = 0.0
        self._time = time

    def react(self, events: Iterable[Event]) -> None:
        for event in events:
            self.effects.react(event)
            if event.kind in ("goal", "over"):
                self._figure.mood = (1 if event.side == "far" else -1) * (3 if event.kind == "over" else 1)

    def point_at(self, x: float, y: float) -> tuple[float, float] | None:
        """The place on the table under a point of the window, given from 0 to 1 with y up."""
        point = self.camera.to_surface(x, y)
        return point and (point[0] / self.stage.scale, point[1] / self.stage.scale)

    def draw(
        self,
        target: moderngl.Framebuffer,
        size: Size,
        frame: Frame,
        elapsed: float,
        guides: Iterable[Guide] = (),
    ) -> None:
        """If `size` is not the look's, the picture is stretched: that bridges a resize."""
        gpu, sprites = self._gpu, self._sprites
        self.effects.advance(frame, elapsed)
        self._dropping = 0.0 if frame.in_play else self._dropping + elapsed
        groups = self._pose(frame, elapsed)
        for layer in self._layers:
            layer.render(groups, self.camera, self._uniforms(self._figure))
        reflections, *solids = self._layers

        target.use()
        x, y = (round(share * size[1]) for share in self.effects.shake)
        margin = max(abs(x), abs(y))
        target.viewport = x - margin, y - margin, size[0] + 2 * margin, size[1] + 2 * margin
        gpu.context.enable_only(moderngl.NOTHING)
        if margin or size != self.look.size or self._is_new:  # a first shake must not wait for the driver
            gpu.cover(gpu.shader("screen", "copy"), source=self._still.picture)
        else:  # far quicker in software
            gpu.context.copy_framebuffer(target, self._still.target)
        self._is_new = False
        gpu.blend()
        reflections.show()
        self._draw_shadows(frame)
        self.effects.draw_below(sprites)
        for guide in guides:
            path = np.multiply(guide.path, self.stage.scale).tolist()
            sprites.ribbon(path, 0.011, np.array(ink(guide.colour, guide.opacity)), core=0.4)
        sprites.flush(self.camera.matrix, self._still, is_on_surface=True)
        for layer in solids:
            layer.show()
        self.effects.draw_above(sprites, self.camera)
        sprites.flush(self.camera.matrix, self._still, is_on_surface=False)
        target.viewport = 0, 0, *size

    def _uniforms(self, figure: Figure) -> dict[str, Any]:
        face = {"eye_shape": figure.character.eyes, "expression": figure.expression}
        return {"still": self._still.picture, "still_depths": self._still.depths, **self._lamps, **face}

    def _placing(self, pose: Pose, height: float = 0.0) -> Array:
        return turn("z", pose[2]) @ move(pose[0] * self.stage.scale, pose[1] * self.stage.scale, height)

    def _pose(self, frame: Frame, elapsed: float) -> list[list[Placed]]:
        stage = self.stage
        fall = min(1.0, 2.5 * self._dropping) ** 2
        puck = turn("x", 0.5 * fall) @ self._placing(frame.puck, -1.6 * stage.puck_radius * fall)
        near, far = self._placing(frame.near), self._placing(frame.far)
        grip = far[3, :3] + (0, 0, furniture.grip_height(stage))
        figure = self._figure.pose(elapsed, stage.far_edge + _STAND_OFF, grip, puck[3])
        groups = [[(self._paddles[0], near)], [(self._puck, puck)], [(self._paddles[1], far), *figure]]
        for model, piece in self._windmills:
            shape = piece.outline
            groups.append(
                [(model, self._placing(Pose(*shape.position, shape.angle + piece.spin * frame.time)))]
            )
        return groups

    def _draw_shadows(self, frame: Frame) -> None:
        stage, sprites, table = self.stage, self._sprites, self.stage.table
        reach = paddle_of(table).half_width
        casters = [(pose, reach, paddle_of(table).half_depth) for pose in (frame.near, frame.far)]
        casters += [
            (Pose(*one.outline.position, one.outline.angle + one.spin * frame.time), *one.outline.half_size)
            for _, one in self._windmills
        ]
        if frame.in_play:
            x, y = self._placing(frame.puck)[3, :2]
            sprites.disc(x, y, 3.2 * stage.puck_radius, light(table.colours.puck, 0.3))
            casters.append((frame.puck, 0.8 * table.puck.radius, 0.8 * table.puck.radius))
        for pose, half_width, half_depth in casters:
            placing, spread = self._placing(pose, 0.001), 0.9 * stage.rail_height
            centre = placing[3, :3] + (placing[3, :3] - self._lamps["lamp_places"][0]) * (0.012, 0.012, 0)
            axes = (
                placing[0, :3] * (half_width * stage.scale + spread),
                placing[1, :3] * (half_depth * stage.scale + spread),
            )
            sprites.quads(centre[None], *axes, np.array(ink("#000000", 0.75)), (0.45, 0.55))


def draw_portrait(gpu: Gpu, name: str, target: moderngl.Framebuffer) -> None:
    """An opponent from the chest up, on a clear ground."""
    pool = Pool(gpu)
    figure, layer = Figure(pool, name), Layer(gpu, pool, target.size, _SOLID_SAMPLES)
    solids = figure.pose(2.0, 0.0, np.array([-0.1, -0.35, -0.1]), np.array([0.2, -2.0]))
    face = solids[0][1][3, :3]
    camera = looking_at(
        face + np.array([0.3, -1.6, 0.15]), face - (0, 0, 0.045), 21, target.width / target.height
    )
    no_room = pool.texture((1, 1), data=b"\xff" * 4)
    uniforms = {
        "lamp_places": np.array([(0, -1, 2.4), (-0.6, -1.3, 0.9), (0.8, 0.3, 0.7)]),
        "lamp_colours": np.array([(3, 2.8, 2.5), (1.7, 1.6, 1.5), (1.8, 0.7, 0.5)]),
        "eye_shape": figure.character.eyes,
        "expression": figure.expression,
    }
    layer.render([solids], camera, uniforms | {"still_depths": no_room})
    target.use()
    target.clear()
    gpu.blend()
    layer.show()
    pool.release()
