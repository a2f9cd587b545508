"""The puck's future, from the real engine."""

import cmath
import copy
import functools
import math
import random
import struct
from typing import Any, NamedTuple

import numpy as np

from shufflepuck.bots.kernel.rollout import SAMPLE_GAP, TICKS_PER_SAMPLE, blank_samples, sampler
from shufflepuck.bots.stroke import Stroke
from shufflepuck.bots.vectors import velocity_of
from shufflepuck.match import Motion
from shufflepuck.match.messages import TICK
from shufflepuck.physics.constants import CYCLE
from shufflepuck.physics.records import Rows
from shufflepuck.physics.state import Kinematics
from shufflepuck.table import Table
from shufflepuck.table.bodies import TableBodies
from shufflepuck.table.geometry.layout import NEAR
from shufflepuck.table.geometry.paddle import paddle_limits
from shufflepuck.table.geometry.pieces import Role

LONGEST_PATH = len(blank_samples()) * SAMPLE_GAP  # s

_ROUNDING = 1e-6  # samples
_ROW = struct.Struct("6d")  # of an array of samples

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
    blockers: tuple[Kinematics, ...] = ()  # at the start

    @property
    def duration(self) -> float:
        return len(self.samples) * SAMPLE_GAP

    def index_at(self, time: float) -> int:
        """Of the last sample up to that time."""
        index = int((time - self.start) / SAMPLE_GAP + _ROUNDING)
        if index >= len(self.samples):
            return len(self.samples) - 1
        return index if index > 0 else 0

    def time_of(self, index: int) -> float:
        return self.start + index * SAMPLE_GAP

    def kinematics_at(self, time: float) -> Kinematics:
        index = self.index_at(time)
        x, y, vx, vy, angle, spin = self.samples[index]
        ahead = time - self.start - index * SAMPLE_GAP
        if ahead > SAMPLE_GAP:
            ahead = SAMPLE_GAP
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
    leaving: complex | None = None  # for a shot, the puck's true velocity off the paddle
    is_signature: bool = False


class PredictionError:
    """One flight's errors. They are drawn once, so that a bot is steadily wrong and does not tremble."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._errors: list[complex] = []

    def applied_to(self, kinematics: Kinematics, size: float, bounces: int) -> Kinematics:
        """With the speed changed and the heading turned. `size` is the typical turn before any bounce."""
        x, y, vx, vy, angle, spin = kinematics
        grown_size = min(size * (1 + bounces * _GROWTH_PER_BOUNCE), _WORST_ERROR)
        while len(self._errors) <= bounces % _ERRORS_PER_FLIGHT:
            self._errors.append(complex(self._rng.gauss(0, _SPEED_ERROR), self._rng.gauss(0, 1)))
        error = self._errors[bounces % _ERRORS_PER_FLIGHT] * grown_size
        velocity = complex(vx, vy) * cmath.exp(error)
        return x, y, velocity.real, velocity.imag, angle, spin


class _Sandbox:
    """A table's bodies, to try things on."""

    def __init__(self, table: Table, paddle_sides: tuple[int, ...]) -> None:
        untouched = _untouched_bodies(table, paddle_sides)
        self._untouched = untouched.simulation.state
        self._bodies = copy.copy(untouched)
        self._bodies.simulation = untouched.simulation.copy()

    def fresh(self) -> TableBodies:
        """As they were built. Otherwise one prediction could change the last bits of the next."""
        sampler().restore(self._bodies.simulation.state, self._untouched)
        return self._bodies

    def blockers_among(self, blocks: tuple[Motion, ...]) -> tuple[Kinematics, ...]:
        """A late view may be of a table with other blocks, and then it tells nothing."""
        bodies = self._bodies
        if len(blocks) != len(bodies.blocks):
            return ()
        seen = dict(zip(bodies.blocks, blocks, strict=True))
        return tuple(_kinematics_of(seen[body]) for body in bodies.blockers)


@functools.lru_cache(maxsize=4)
def _untouched_bodies(table: Table, paddle_sides: tuple[int, ...]) -> TableBodies:
    return TableBodies(table, paddle_sides=paddle_sides)


class PuckPredictor:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._limits = paddle_limits(table)
        self._puck_alone = _Sandbox(table, paddle_sides=())
        self._with_paddle = _Sandbox(table, paddle_sides=(NEAR,))

    def __reduce__(self) -> tuple[Any, ...]:
        """No prediction leaves a trace, so a copy or a pickle needs only the table."""
        return PuckPredictor, (self._table,)

    def flight(
        self,
        puck: Motion,
        time: float,
        errors: PredictionError,
        size: float,
        blocks: tuple[Motion, ...] = (),
        horizon: float = LONGEST_PATH,
    ) -> PuckPath:
        """Where the bot believes the puck will go if nobody touches it. `blocks` are a view's."""
        samples = _samples_for(horizon)
        samples[0] = errors.applied_to(_kinematics_of(puck), size, bounces=0)
        blockers = self._puck_alone.blockers_among(blocks)
        return self._follow(time, samples, 1, blockers, errors, size)._replace(blockers=blockers)

    def simulate(self, stroke: Stroke, path: PuckPath, horizon: float = LONGEST_PATH) -> PuckPath:
        """Where the puck will go if the stroke is played on it, up to `horizon` seconds after its end."""
        bodies = self._with_paddle.fresh()
        simulation = bodies.simulation
        [paddle] = bodies.paddles
        drawn_back = stroke.drawn_back
        _set_blocks(bodies, stroke.start, self._blockers_at(stroke.start, path))
        simulation.place(bodies.puck, path.kinematics_at(stroke.start))
        simulation.place(paddle, (drawn_back.real, drawn_back.imag, 0.0, 0.0, stroke.angle, 0.0))

        samples = _samples_for(stroke.end - stroke.start + horizon)
        targets = _targets_of(stroke)
        count = sampler().swing(
            simulation.state, bodies.puck, paddle, self._limits, targets, stroke.angle, samples
        )
        ending = bodies.puck_caught_by()
        if ending is not None:
            return PuckPath(stroke.start, _as_kinematics(samples[:count]), ending)
        return self._follow(stroke.start, samples, count, _blockers_of(bodies))

    def _blockers_at(self, time: float, path: PuckPath) -> tuple[Kinematics, ...]:
        """They may be sliding, and the puck may hit one before then."""
        if not path.blockers:
            return ()
        bodies = self._puck_alone.fresh()
        _set_blocks(bodies, path.start, path.blockers)
        bodies.simulation.place(bodies.puck, path.samples[0])
        bodies.simulation.step(max(0, round((time - path.start) / CYCLE)))
        return _blockers_of(bodies)

    def _follow(
        self,
        start: float,
        samples: Rows,
        count: int,
        blockers: tuple[Kinematics, ...],
        errors: PredictionError | None = None,
        size: float = 0.0,
    ) -> PuckPath:
        """Go on from `count` samples, with no paddle on the table, until the puck stops or they are full."""
        bodies = self._puck_alone.fresh()
        simulation = bodies.simulation
        _set_blocks(bodies, start + (count - 1) * SAMPLE_GAP, blockers)
        simulation.place(bodies.puck, tuple(samples[count - 1].tolist()))

        bounces = 0
        while True:
            count, has_bounced = sampler().coast(simulation.state, bodies.puck, samples, count)
            if not has_bounced:
                return PuckPath(start, _as_kinematics(samples[:count]), bodies.puck_caught_by(), bounces)
            bounces += 1
            if errors and size:
                misjudged = errors.applied_to(simulation.kinematics(bodies.puck), size, bounces)
                simulation.place(bodies.puck, misjudged)
                samples[count - 1] = misjudged


def _samples_for(seconds: float) -> Rows:
    return blank_samples()[: math.ceil(seconds / SAMPLE_GAP) + 1]


def _kinematics_of(motion: Motion) -> Kinematics:
    return (*motion.position, *motion.velocity, motion.angle, motion.spin)


def _set_blocks(bodies: TableBodies, time: float, blockers: tuple[Kinematics, ...]) -> None:
    """With no word of the blockers, they stand as at the start of a match."""
    bodies.turn_windmills(time)
    for body, kinematics in zip(bodies.blockers, blockers, strict=False):
        bodies.simulation.place(body, kinematics)


def _blockers_of(bodies: TableBodies) -> tuple[Kinematics, ...]:
    return tuple(bodies.simulation.kinematics(body) for body in bodies.blockers)


def _targets_of(stroke: Stroke) -> Rows:
    """One for each tick, up to the first sample after the stroke's end."""
    samples = math.ceil((stroke.end - stroke.start) / SAMPLE_GAP)
    ticks = range(samples * TICKS_PER_SAMPLE)
    return np.array([stroke.target_at(stroke.start + TICK * tick) for tick in ticks], complex)


def _as_kinematics(samples: Rows) -> list[Kinematics]:
    """Python reads plain numbers much faster than an array's."""
    return list(_ROW.iter_unpack(samples.data))
