"""The moving bodies on the table, where the latest frame has them, and their soft shadows."""

import numpy as np

from shufflepuck.match.frame import Frame, Pose, block_poses
from shufflepuck.physics import Vector
from shufflepuck.render import palette
from shufflepuck.render.designs import Designs
from shufflepuck.render.gl.meshes import Mesh, Solid
from shufflepuck.render.gl.sprites import LIFT, Fade, Sprites, ink, light
from shufflepuck.render.gl.transforms import Array, origin_of, rotation, translation
from shufflepuck.render.room.lights import OVERHEAD
from shufflepuck.render.room.obstacles import MOVING
from shufflepuck.render.room.puck_and_paddles import paddle_mesh, puck_mesh
from shufflepuck.render.room.stage import Stage
from shufflepuck.table.geometry.paddle import paddle_of

# A puck that leaves play drops through the surface.
_DROP_TIME = 0.4  # s
_DROP_DEPTH = 1.6  # puck radii
_DROP_TILT = 0.5  # rad

_PUCK_GLOW_RADIUS = 3.2  # puck radii
_PUCK_GLOW_STRENGTH = 0.3
_PUCK_SHADOW_RADIUS = 0.8  # puck radii: it lies low, so little of its shadow shows

_SHADOW_PAINT = ink(palette.BLACK, opacity=0.75)
_SHADOW_FADE = Fade(start=0.45, width=0.55)
_SHADOW_SPREAD = 0.9  # past a body's outline, in heights of the rails
_SHADOW_LEAN = 0.012  # m for each metre from under the lamp


class _Body:
    def __init__(self, stage: Stage, mesh: Mesh, shadow_half_size: Vector) -> None:
        self._stage = stage
        self.mesh = mesh
        self._shadow_half_size = stage.scaled(shadow_half_size)
        self.put(Pose(0.0, 0.0, 0.0))

    @property
    def solid(self) -> Solid:
        return Solid(self.mesh, self.transform)

    @property
    def position(self) -> Array:
        return origin_of(self.transform)

    def put(self, pose: Pose, height: float = 0.0) -> None:
        x, y = self._stage.scaled((pose.x, pose.y))
        self.transform: Array = rotation("z", pose.angle) @ translation(x, y, height)

    def draw_shadow(self, sprites: Sprites) -> None:
        centre = self.position + (self.position - OVERHEAD.place) * _SHADOW_LEAN
        centre[2] = LIFT
        spread = _SHADOW_SPREAD * self._stage.rail_height
        half_width, half_depth = self._shadow_half_size
        across = self.transform[0, :3] * (half_width + spread)
        along = self.transform[1, :3] * (half_depth + spread)
        sprites.ellipses(centre[None], across, along, _SHADOW_PAINT, _SHADOW_FADE)


class Bodies:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        puck_shadow = _PUCK_SHADOW_RADIUS * stage.table.puck.radius
        self.puck = _Body(stage, puck_mesh(stage), Vector(puck_shadow, puck_shadow))

        paddle = paddle_of(stage.table)
        paddle_shadow = Vector(paddle.half_width, paddle.half_depth)
        near = paddle_mesh(stage, palette.NEAR)
        far = paddle_mesh(stage, palette.FAR)
        self.near = _Body(stage, near.mesh, paddle_shadow)
        self.far = _Body(stage, far.mesh, paddle_shadow)
        self._knob_height = far.knob_height

        self.blocks = [
            _Body(stage, MOVING[piece.role](stage, piece.outline), piece.outline.half_size)
            for piece in stage.layout.moving_blocks
        ]
        self._designs = Designs()
        self.is_in_play = False
        self._time_out_of_play = 0.0  # s

    @property
    def solids(self) -> list[Solid]:
        return [body.solid for body in (self.near, self.puck, self.far, *self.blocks)]

    @property
    def far_knob(self) -> Array:
        """Where the opponent holds its paddle."""
        x, y, _ = self.far.position
        return np.array([x, y, self._knob_height])

    def set_designs(self, designs: Designs) -> None:
        if designs != self._designs:
            self._designs = designs
            self.near.mesh = paddle_mesh(self._stage, palette.NEAR, designs.mallet).mesh
            self.puck.mesh = puck_mesh(self._stage, designs.puck)

    def forget(self) -> None:
        """Drop all that earlier frames have left."""
        self._time_out_of_play = 0.0

    def advance(self, frame: Frame, elapsed: float) -> None:
        self.is_in_play = frame.in_play
        self._time_out_of_play = 0.0 if frame.in_play else self._time_out_of_play + elapsed
        fallen = min(1.0, self._time_out_of_play / _DROP_TIME) ** 2
        self.puck.put(frame.puck, height=-_DROP_DEPTH * self._stage.puck_radius * fallen)
        self.puck.transform = rotation("x", _DROP_TILT * fallen) @ self.puck.transform
        self.near.put(frame.near)
        self.far.put(frame.far)
        # For an instant after a change of table, the frame belongs to the old one.
        poses = frame.blocks if len(frame.blocks) == len(self.blocks) else block_poses(self._stage.table)
        for block, pose in zip(self.blocks, poses, strict=True):
            block.put(pose)

    def draw_shadows(self, sprites: Sprites) -> None:
        """And the puck's glow on the surface."""
        casters = [self.near, self.far, *self.blocks]
        if self.is_in_play:
            x, y, _ = self.puck.position
            glow = light(self._stage.table.colours.puck, _PUCK_GLOW_STRENGTH)
            sprites.disc(x, y, _PUCK_GLOW_RADIUS * self._stage.puck_radius, glow)
            casters.append(self.puck)
        for body in casters:
            body.draw_shadow(sprites)
