"""The real job, in each engine: `classic`, with a puck that the surface slows and two driven paddles.

Each second the puck gets a fresh shot, and four times a second both motors get a new target. Only the
stepping is timed. The peers have neither force built in, so they get them from Python in every cycle, in the
simplest form that will do. Their bare step, with no such calls, is measured too.
"""

import abc
import math
import random
import time
from typing import Any

from benchmarks import scenes
from benchmarks.peers import BOX2D_HURRY, BOX2D_SCALE, box2d_bodies, pymunk_bodies
from benchmarks.scenes import Disc, Pair, Scene
from shufflepuck import load_table
from shufflepuck.physics.constants import CYCLE, GRAVITY, MOTOR_LAG
from shufflepuck.table.geometry.layout import layout_of
from shufflepuck.table.geometry.pieces import Role

TABLE = load_table("classic")
CYCLES_PER_TARGET = 250
TARGETS_PER_SHOT = 4

_SHOT_SPEED = 4.0  # m/s
_SHOT_FROM = (0.0, 0.0)  # where no paddle is sent
_TARGETS_ACROSS = (-0.5, 0.5)  # m
_TARGETS_DEEP = (0.2, 1.1)  # m from the centre line


def _scene() -> Scene:
    """The table's walls, with its goals closed so that the puck stays in play in any engine."""
    layout = layout_of(TABLE)
    outlines = [piece.outline for piece in layout.with_role(Role.WALL)]
    walls: list[tuple[Pair, Pair]] = [
        (one.position, (2 * one.half_size.x, 2 * one.half_size.y)) for one in outlines
    ]
    net = TABLE.surface.length / 2 + 1.5 * layout.border
    walls += [((0, sign * net), (TABLE.surface.width, layout.border)) for sign in (-1, 1)]
    puck = Disc(_SHOT_FROM, radius=TABLE.puck.radius, mass=TABLE.puck.mass)
    paddles = [Disc((0, sign), radius=TABLE.paddle.radius, mass=TABLE.paddle.mass) for sign in (-1, 1)]
    return Scene(walls, [puck, *paddles], TABLE.rails.restitution, TABLE.rails.friction)


class Job(abc.ABC):
    def __init__(self) -> None:
        self._rng = random.Random(1)

    def seconds_for(self, cycles: int) -> float:
        rng, seconds = self._rng, 0.0
        for leg in range(cycles // CYCLES_PER_TARGET):
            if leg % TARGETS_PER_SHOT == 0:
                self.shoot(scenes.shot(_SHOT_SPEED, rng.uniform(0, math.tau)).velocity)
            targets = [
                (rng.uniform(*_TARGETS_ACROSS), sign * rng.uniform(*_TARGETS_DEEP)) for sign in (-1, 1)
            ]
            seconds += self.play(targets)
        return seconds

    @abc.abstractmethod
    def shoot(self, velocity: Pair) -> None: ...

    @abc.abstractmethod
    def play(self, targets: list[Pair]) -> float:
        """Run CYCLES_PER_TARGET cycles, and return the seconds that count."""


class OurJob(Job):
    def __init__(self) -> None:
        super().__init__()
        self._world, (self._puck, *self._paddles) = _scene().build(TABLE.surface.friction, TABLE.surface.drag)

    def shoot(self, velocity: Pair) -> None:
        self._puck.position, self._puck.velocity = _SHOT_FROM, velocity

    def play(self, targets: list[Pair]) -> float:
        for paddle, target in zip(self._paddles, targets, strict=True):
            paddle.drive(target, max_speed=TABLE.paddle.max_speed, max_force=TABLE.paddle.max_force)
        started = time.perf_counter()
        self._world.step(CYCLES_PER_TARGET)
        return time.perf_counter() - started


class PeerJob(Job):
    def __init__(self, engine: str, is_bare: bool) -> None:
        super().__init__()
        self._is_bare = is_bare
        if engine == "pymunk":
            self._step, (self._puck, *self._paddles) = pymunk_bodies(_scene())
            self._velocity_name, self._metre, self._speed_unit = "velocity", 1.0, 1.0
        else:
            self._step, (self._puck, *self._paddles) = box2d_bodies(_scene())
            self._velocity_name, self._metre, self._speed_unit = (
                "linearVelocity",
                BOX2D_SCALE,
                BOX2D_SCALE * BOX2D_HURRY,
            )

    def shoot(self, velocity: Pair) -> None:
        self._puck.position = _SHOT_FROM
        self._set_velocity(self._puck, complex(*velocity))

    def play(self, targets: list[Pair]) -> float:
        return self._bare_seconds(targets) if self._is_bare else self._whole_seconds(targets)

    def _whole_seconds(self, targets: list[Pair]) -> float:
        started = time.perf_counter()
        for _ in range(CYCLES_PER_TARGET):
            self._apply_forces(targets)
            self._step()
        return time.perf_counter() - started

    def _bare_seconds(self, targets: list[Pair]) -> float:
        """The paddles are sent off at the speed that gets them there, and no force is applied on the way."""
        for paddle, target in zip(self._paddles, targets, strict=True):
            self._set_velocity(paddle, self._way(paddle, target) / (CYCLES_PER_TARGET * CYCLE))
        step = self._step
        started = time.perf_counter()
        for _ in range(CYCLES_PER_TARGET):
            step()
        return time.perf_counter() - started

    def _apply_forces(self, targets: list[Pair]) -> None:
        velocity = self._velocity(self._puck)
        slowing = (TABLE.surface.friction * GRAVITY + TABLE.surface.drag * abs(velocity)) * CYCLE
        self._set_velocity(self._puck, velocity - _at_most(velocity, slowing))
        acceleration = TABLE.paddle.max_force / TABLE.paddle.mass
        for paddle, target in zip(self._paddles, targets, strict=True):
            way, velocity = self._way(paddle, target), self._velocity(paddle)
            wanted = _at_most(
                way / MOTOR_LAG, min(TABLE.paddle.max_speed, math.sqrt(acceleration * abs(way)))
            )
            self._set_velocity(paddle, velocity + _at_most(wanted - velocity, acceleration * CYCLE))

    def _way(self, body: Any, target: Pair) -> complex:
        position = body.position
        return complex(*target) - complex(position.x, position.y) / self._metre

    def _velocity(self, body: Any) -> complex:
        velocity = getattr(body, self._velocity_name)
        return complex(velocity.x, velocity.y) / self._speed_unit

    def _set_velocity(self, body: Any, velocity: complex) -> None:
        setattr(
            body, self._velocity_name, (velocity.real * self._speed_unit, velocity.imag * self._speed_unit)
        )


def _at_most(vector: complex, length: float) -> complex:
    return vector if abs(vector) <= length else vector * (length / abs(vector))
