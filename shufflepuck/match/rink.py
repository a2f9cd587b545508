"""The bodies of a match: a table, its puck and two paddles."""

import math

from shufflepuck.match.messages import CYCLES_PER_TICK, STEPS
from shufflepuck.physics import Impact, Vector, extras
from shufflepuck.table import Table
from shufflepuck.table.geometry.layout import FAR, NEAR
from shufflepuck.table.geometry.paddle import clamp_to_limits, paddle_limits, paddle_of
from shufflepuck.table.world import add_paddle, build_world

Motions = tuple[extras.Motion, extras.Motion, extras.Motion]  # puck, near paddle, far paddle


class Rink:
    def __init__(self, table: Table, time: float, carried: Motions | None = None) -> None:
        """With `carried`, the bodies go on from where they were on a table of the same shape."""
        self.table = table
        self.world, self.puck, self.roles, _ = build_world(table, time, with_fences=True)
        self.paddles = [add_paddle(self.world, table, side) for side in (NEAR, FAR)]
        bodies = [self.puck, *self.paddles]
        for body, motion in zip(bodies, carried or (), strict=False):
            extras.place(body, motion)
        self._limits = paddle_limits(table)
        self._turns = paddle_of(table).turns

    def motions(self) -> Motions:
        near, far = self.paddles
        return extras.motion_of(self.puck), extras.motion_of(near), extras.motion_of(far)

    def step(self, near: tuple[int, int, int], far: tuple[int, int, int]) -> list[Impact]:
        """One tick, with each player's command in steps."""
        for paddle, (x, y, angle), sign in ((self.paddles[NEAR], near, 1), (self.paddles[FAR], far, -1)):
            # A target far past a wall would spend the hand's force on that wall.
            x_within, y_within = clamp_to_limits(self._limits, x / STEPS, y / STEPS)
            extras.retarget(
                paddle, sign * x_within, sign * y_within, angle / STEPS if self._turns else math.nan
            )
        return self.world.step(CYCLES_PER_TICK)

    def is_clear_of_paddles(self, position: Vector) -> bool:
        room = paddle_of(self.table).radius + self.table.puck.radius + 1e-6  # clear of rounding too
        return all(math.dist(position, paddle.position) > room for paddle in self.paddles)
