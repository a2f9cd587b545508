"""The puck's future, from the real engine."""

import cmath
import copy
import functools
import random
from typing import Any, NamedTuple

from shufflepuck.bots.points import is_moving, velocity_of
from shufflepuck.bots.stroke import Stroke
from shufflepuck.bots.terrain import terrain_of
from shufflepuck.match import Motion
from shufflepuck.match.messages import CYCLES_PER_TICK, TICK
from shufflepuck.physics.constants import CYCLE
from shufflepuck.physics.simulation import Simulation
from shufflepuck.physics.state import Kinematics
from shufflepuck.table import Table
from shufflepuck.table.bodies import TableBodies
from shufflepuck.table.geometry.layout import NEAR
from shufflepuck.table.geometry.pieces import Role

_CYCLES_PER_SAMPLE = 20
SAMPLE_GAP = _CYCLES_PER_SAMPLE * CYCLE  # s
_MOST_SAMPLES = 90
_ROUNDING = 1e-6  # samples

_ERRORS_PER_FLIGHT = 4  # one for each leg between bounces, and then they repeat
_SPEED_ERROR = 0.5  # shares of the speed, for each radian of error in the heading
_GROWTH_PER_BOUNCE = 0.5  # shares of the first leg's error
_WORST_ERROR = 0.3  # rad


class PuckPath(NamedTuple):
    """The puck's kinematics every SAMPLE_GAP seconds. After the last sample it is taken to stay put."""

    start: float
    samples: list[Kinematics]
    ending: Role | None = None  # the goal or the hole that catches the puck
    bounces: int = 0

    @property
    def duration(self) -> float:
        return len(self.samples) * SAMPLE_GAP

    def index_at(self, time: float) -> int:
        """Of the last sample up to that time."""
        index = int((time - self.start) / SAMPLE_GAP + _ROUNDING)
        return max(0, min(index, len(self.samples) - 1))

    def time_of(self, index: int) -> float:
        return self.start + index * SAMPLE_GAP

    def kinematics_at(self, time: float) -> Kinematics:
        index = self.index_at(time)
        x, y, vx, vy, angle, spin = self.samples[index]
        ahead = min(time - self.time_of(index), SAMPLE_GAP)
        return x + vx * ahead, y + vy * ahead, vx, vy, angle, spin

    def position_at(self, time: float) -> complex:
        x, y, _, _, _, _ = self.kinematics_at(time)
        return complex(x, y)

    def velocity_at(self, time: float) -> complex:
        return velocity_of(self.samples[self.index_at(time)])


class Plan(NamedTuple):
    """A stroke that the bot means to play."""

    stroke: Stroke
    puck: complex  # where it expects to meet the puck
    outcome: PuckPath  # where it expects to send it


class Misjudgement:
    """One flight's errors. They are drawn once, so that a bot is steadily wrong and does not tremble."""

    def __init__(self, rng: random.Random) -> None:
        self._errors = [
            complex(rng.gauss(0, _SPEED_ERROR), rng.gauss(0, 1)) for _ in range(_ERRORS_PER_FLIGHT)
        ]

    def applied_to(self, kinematics: Kinematics, size: float, bounces: int) -> Kinematics:
        """With the speed changed and the heading turned. `size` is the typical turn before any bounce."""
        x, y, vx, vy, angle, spin = kinematics
        grown_size = min(size * (1 + bounces * _GROWTH_PER_BOUNCE), _WORST_ERROR)
        error = self._errors[bounces % _ERRORS_PER_FLIGHT] * grown_size
        velocity = complex(vx, vy) * cmath.exp(error)
        return x, y, velocity.real, velocity.imag, angle, spin


class Predictor:
    """Each prediction runs on fresh bodies. Used ones would let the last one change this one's last bits."""

    def __init__(self, table: Table) -> None:
        self._terrain = terrain_of(table)
        self._puck_alone = _ready(TableBodies(table))
        self._with_paddle = _ready(TableBodies(table, paddle_sides=(NEAR,)))

    def __reduce__(self) -> tuple[Any, ...]:
        """Nothing here changes, so a copy or a pickle needs only the table."""
        return predictor_of, (self._terrain.table,)

    def flight(self, puck: Motion, time: float, errors: Misjudgement, size: float) -> PuckPath:
        """Where the bot believes the puck will go if nobody touches it."""
        seen = (*puck.position, *puck.velocity, puck.angle, puck.spin)
        return self._follow(time, [errors.applied_to(seen, size, bounces=0)], errors, size)

    def rehearse(self, stroke: Stroke, path: PuckPath) -> PuckPath:
        """Where the puck will go if the stroke is played on it."""
        bodies = _fresh(self._with_paddle)
        simulation = bodies.simulation
        [paddle] = bodies.paddles
        drawn_back = stroke.drawn_back
        bodies.turn_windmills(stroke.start)
        simulation.place(bodies.puck, path.kinematics_at(stroke.start))
        simulation.place(paddle, (drawn_back.real, drawn_back.imag, 0.0, 0.0, stroke.angle, 0.0))

        samples = [simulation.kinematics(bodies.puck)]
        time = stroke.start
        while time < stroke.end:
            for _ in range(_CYCLES_PER_SAMPLE // CYCLES_PER_TICK):
                target = self._terrain.within_limits(stroke.target_at(time))
                simulation.retarget(paddle, target.real, target.imag, stroke.angle)
                simulation.run(CYCLES_PER_TICK)
                time += TICK
            samples.append(simulation.kinematics(bodies.puck))

        ending = bodies.puck_caught_by()
        if ending is not None:
            return PuckPath(stroke.start, samples, ending)
        return self._follow(stroke.start, samples)

    def _follow(
        self, start: float, samples: list[Kinematics], errors: Misjudgement | None = None, size: float = 0.0
    ) -> PuckPath:
        """Add to the samples, with no paddle on the table, until the puck stops or the path is full."""
        bodies = _fresh(self._puck_alone)
        simulation = bodies.simulation
        latest = samples[-1]
        bodies.turn_windmills(start + (len(samples) - 1) * SAMPLE_GAP)
        simulation.place(bodies.puck, latest)

        bounces = 0
        while len(samples) < _MOST_SAMPLES and is_moving(latest):
            impacts = simulation.run(_CYCLES_PER_SAMPLE)
            latest = simulation.kinematics(bodies.puck)
            if impacts > 0 and is_moving(latest):
                bounces += 1
                if errors:
                    latest = errors.applied_to(latest, size, bounces)
                    simulation.place(bodies.puck, latest)
            samples.append(latest)
        return PuckPath(start, samples, bodies.puck_caught_by(), bounces)


@functools.lru_cache(maxsize=4)
def predictor_of(table: Table) -> Predictor:
    return Predictor(table)


def _ready(bodies: TableBodies) -> TableBodies:
    """With the engine's grid laid out, so that each copy does not lay out its own."""
    bodies.simulation = Simulation(bodies.simulation.state)
    return bodies


def _fresh(bodies: TableBodies) -> TableBodies:
    twin = copy.copy(bodies)
    twin.simulation = bodies.simulation.copy()
    return twin
