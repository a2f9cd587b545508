"""The puck's future, from the real engine."""

import cmath
import random
from typing import NamedTuple

from shufflepuck.bots.navigation import terrain_of
from shufflepuck.bots.stroke import Stroke
from shufflepuck.match import Motion
from shufflepuck.match.messages import CYCLES_PER_TICK, TICK
from shufflepuck.physics.constants import CYCLE
from shufflepuck.physics.state import Kinematics
from shufflepuck.table import Table
from shufflepuck.table.bodies import TableBodies
from shufflepuck.table.geometry.layout import NEAR
from shufflepuck.table.geometry.pieces import Role

_STRIDE = 20  # cycles between samples
STEP = _STRIDE * CYCLE  # s
_SAMPLES = 90


class Path(NamedTuple):
    """The puck's motion every STEP seconds. After the last sample it is taken to stay put."""

    start: float
    samples: list[Kinematics]
    ending: Role | None  # the goal or the hole that catches the puck
    bounces: int

    def index_at(self, time: float) -> int:
        return max(0, min(int((time - self.start) / STEP + 1e-6), len(self.samples) - 1))

    def time_of(self, index: int) -> float:
        return self.start + index * STEP

    def motion_at(self, time: float) -> Kinematics:
        index = self.index_at(time)
        x, y, vx, vy, angle, spin = self.samples[index]
        ahead = min(time - self.time_of(index), STEP)
        return x + vx * ahead, y + vy * ahead, vx, vy, angle, spin

    def position_at(self, time: float) -> complex:
        return complex(*self.motion_at(time)[:2])

    def velocity_at(self, time: float) -> complex:
        return complex(*self.samples[self.index_at(time)][2:4])


class Misjudgement:
    """One flight's errors. They are drawn once, so that a bot is steadily wrong and does not tremble."""

    def __init__(self, rng: random.Random) -> None:
        self._draws = [complex(rng.gauss(0, 0.5), rng.gauss(0, 1)) for _ in range(4)]

    def factor(self, size: float, bounces: int) -> complex:
        """What to multiply a velocity by: a change of speed and a turn."""
        return cmath.exp(self._draws[bounces % len(self._draws)] * min(size * (1 + bounces / 2), 0.3))


class Predictor:
    def __init__(self, table: Table) -> None:
        self._terrain = terrain_of(table)
        self._empty = TableBodies(table)
        self._with_paddle = TableBodies(table, paddle_sides=(NEAR,))

    def flight(self, puck: Motion, time: float, errors: Misjudgement, size: float) -> Path:
        """Where the bot believes the puck will go if nobody touches it."""
        velocity = complex(*puck.velocity) * errors.factor(size, 0)
        motion = (*puck.position, velocity.real, velocity.imag, puck.angle, puck.spin)
        return self._follow(time, [motion], errors, size)

    def rehearse(self, stroke: Stroke, path: Path) -> Path:
        """Where the puck will go if the stroke is played on it."""
        built = self._with_paddle
        [paddle] = built.paddles
        simulation = built.simulation
        time, drawn_back = stroke.start, stroke.drawn_back
        built.turn_windmills(time)
        simulation.place(built.puck, path.motion_at(time))
        simulation.place(paddle, (drawn_back.real, drawn_back.imag, 0, 0, stroke.angle, 0))
        samples = [simulation.kinematics(built.puck)]
        while time < stroke.end:
            for _ in range(_STRIDE // CYCLES_PER_TICK):
                target = self._terrain.within_limits(stroke.target_at(time))
                simulation.retarget(paddle, target.real, target.imag, stroke.angle)
                simulation.run(CYCLES_PER_TICK)
                time += TICK
            samples.append(simulation.kinematics(built.puck))
        if ending := built.puck_caught_by():
            return Path(stroke.start, samples, ending, 0)
        return self._follow(stroke.start, samples)

    def _follow(
        self, start: float, samples: list[Kinematics], errors: Misjudgement | None = None, size: float = 0
    ) -> Path:
        built = self._empty
        simulation = built.simulation
        built.turn_windmills(start + (len(samples) - 1) * STEP)
        simulation.place(built.puck, motion := samples[-1])
        bounces = 0
        while len(samples) < _SAMPLES and (motion[2] or motion[3]):
            impacts = simulation.run(_STRIDE)
            motion = simulation.kinematics(built.puck)
            if impacts and (motion[2] or motion[3]):
                bounces += 1
                if errors:
                    velocity = complex(*motion[2:4]) * errors.factor(size, bounces)
                    simulation.place(
                        built.puck, motion := (*motion[:2], velocity.real, velocity.imag, *motion[4:])
                    )
            samples.append(motion)
        return Path(start, samples, built.puck_caught_by(), bounces)
