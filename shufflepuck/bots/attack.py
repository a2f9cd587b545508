"""Choosing a stroke: think of some, rehearse each in the engine, and keep the best."""

import cmath
import itertools
import math
import random
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from shufflepuck.bots.defence import is_near_goal
from shufflepuck.bots.navigation import Terrain, nearest_on_line
from shufflepuck.bots.prediction import STEP, Path, Predictor
from shufflepuck.bots.stroke import Stroke, sending, swinging
from shufflepuck.table.geometry.paddle import paddle_of
from shufflepuck.table.geometry.pieces import Role

IDEAS_PER_TICK = 2  # so that thinking never holds up a frame

_SCORES = 10.0  # a shot on target is worth at least this
_CROSSES = 3.0
_DISASTER = -100.0
_WAITING = 0.5  # s
_GOAL_AREA = 0.2  # m
_EXTRA_IDEAS = 90  # for a puck that no ordinary stroke sends across


class Plan(NamedTuple):
    value: float
    stroke: Stroke
    outcome: Path


@dataclass
class Attack:
    """One chance to strike the puck, at the time `hit` of its path."""

    terrain: Terrain
    predictor: Predictor
    rng: random.Random
    path: Path
    hit: float
    opponent: complex
    power: float
    banking: float

    def search(self, ideas: int, aim_error: float) -> Generator[None, None, Plan | None]:
        """Yields after each rehearsal, so that thinking is spread over several ticks."""
        best: Plan | None = None
        for count, stroke in enumerate(self._ideas(ideas)):
            if count >= ideas and best and best.value > _CROSSES:
                break
            if best and best.value > _CROSSES and count > ideas * 2 / 3:  # polish the best so far
                stroke = best.stroke.turned(self.path.position_at(self.hit), self.rng.gauss(0, 0.025))
            if stroke and self.terrain.allows(stroke.drawn_back) and self._can_wait_for(stroke):
                outcome = self.predictor.rehearse(stroke, self.path)
                value = self._value(outcome)
                if stroke.waits and (best is None or value > best.value):  # a rebound must not hang on a hair
                    value = min(value, self._value_if(stroke, 0.015), self._value_if(stroke, -0.015))
                if best is None or value > best.value:
                    best = Plan(value, stroke, outcome)
                yield
        if best is None or best.value <= _DISASTER:
            return None
        # The hand is not perfect. It may miss the goal, but the bot does not risk its own.
        error = self.rng.gauss(0, aim_error) if best.value > _SCORES else 0.0
        puck = self.path.position_at(self.hit)
        for slip in (error, 0.02, -0.02):
            if self._value_if(best.stroke, slip) <= _DISASTER:
                return None
            yield
        return best._replace(stroke=best.stroke.turned(puck, error))

    def _can_wait_for(self, stroke: Stroke) -> bool:
        """Whether the puck stays clear of the paddle while that waits, drawn back."""
        berth = paddle_of(self.terrain.table).half_depth + self.terrain.table.puck.radius
        waiting = self.path.samples[
            self.path.index_at(stroke.start - _WAITING) : self.path.index_at(stroke.start)
        ]
        return all(abs(complex(x, y) - stroke.drawn_back) > berth for x, y, *_ in waiting[::2])

    def _value_if(self, stroke: Stroke, slip: float) -> float:
        turned = stroke.turned(self.path.position_at(self.hit), slip)
        return self._value(self.predictor.rehearse(turned, self.path))

    def _ideas(self, ideas: int) -> Iterator[Stroke | None]:
        puck, incoming = self.path.position_at(self.hit), self.path.velocity_at(self.hit)
        rng, terrain, onward = self.rng, self.terrain, self.terrain.open_heading(puck)
        for count in range(ideas):
            # Some ideas are wild or hard: they find the way round obstacles, and across a slow surface.
            wildness = 0.05 if count % 8 == 3 else 0.8
            heading = (
                onward * cmath.rect(1, rng.gauss(0, wildness))
                if count % 4 == 3
                else self._at_goal(puck, count % 4)
            )
            speed = self.power * (rng.uniform(1.3, 2.2) if count % 5 == 4 else 1)
            yield sending(
                terrain, puck, incoming, heading * min(speed, terrain.table.puck.max_speed), self.hit
            )
        for _ in range(_EXTRA_IDEAS):
            for _ in range(8):
                normal = cmath.rect(1, rng.uniform(0, math.tau))
                # Only a hard jab frees a puck from a corner; only a soft touch is safe before the goal.
                share = rng.uniform(0.7, 1) if rng.random() < 0.6 else 0.03 * 20 ** rng.random()
                velocity = normal * cmath.rect(share * terrain.table.paddle.max_speed, rng.uniform(-1.3, 1.3))
                if stroke := swinging(terrain, puck, normal, velocity, self.hit):
                    yield stroke._replace(waits=True, withdraws=rng.random() < 0.4)
                    break

    def _at_goal(self, puck: complex, route: int) -> complex:
        """A heading for some part of the goal: straight (0), or off the left (1) or right (2) rail."""
        table = self.terrain.table
        mouth = self.rng.choice(self.terrain.far_goals)
        x = mouth.centre + (mouth.width / 2 - table.puck.radius) * math.sin(self.rng.uniform(-1.2, 1.2))
        if route:
            rail = (table.surface.width / 2 - table.puck.radius) * (-1 if route == 1 else 1)
            x = rail + (rail - x) * self.rng.uniform(0.8, 1) / max(table.rails.restitution, 0.3)
        heading = complex(x, self.terrain.depth + table.puck.radius) - puck
        return heading / abs(heading) if heading else 1j

    def _value(self, outcome: Path) -> float:
        samples, terrain = outcome.samples, self.terrain
        if outcome.ending is Role.NEAR_GOAL:
            returns_at_once = len(samples) * STEP < 0.45 or max(y for _, y, *_ in samples) < 0
            if returns_at_once:
                return _DISASTER
        speed = abs(outcome.velocity_at(self.hit + 2 * STEP))
        if self._comes_back(outcome):
            return -2 - speed
        style = -abs(math.log((speed + 0.1) / self.power))
        if outcome.ending is Role.FAR_GOAL and len(samples) * STEP < 0.2 + 5 * terrain.depth / max(
            speed, 0.1
        ):
            route = 0.8 * self.banking * (1 if outcome.bounces else -1) - 0.5 * max(0, outcome.bounces - 1)
            return _SCORES + 3 + 1.5 * style + route + self._openness(outcome) + self.rng.uniform(0, 0.25)
        furthest = min(samples[::3], key=lambda sample: terrain.to_far_goal(sample[0], sample[1]))
        progress = 1 / (1 + terrain.to_far_goal(furthest[0], furthest[1]))
        if outcome.ending is Role.HOLE:
            return progress - 1
        if furthest[1] > terrain.table.puck.radius:
            return _CROSSES + 2 + 3 * progress + 0.5 * style - 2 * (outcome.ending is Role.NEAR_GOAL)
        x, y, *_ = outcome.motion_at(self.hit + 0.9)
        return 3 * progress + 8 * terrain.room_at(x, y)  # at least get it clear of the walls

    def _comes_back(self, outcome: Path) -> bool:
        """Whether the puck rebounds toward the bot's own goal, where its paddle will be in the way."""
        rebound = outcome.index_at(self.hit + 3 * STEP)
        for x, y, vx, vy, _, _ in outcome.samples[rebound:]:
            if y > -self.terrain.depth / 2:
                return False
            is_inward = vy < 0 or vx * (x - self.terrain.own_goals[0].centre) < 0
            if is_inward and is_near_goal(self.terrain, x, y - _GOAL_AREA):
                return True
        return False

    def _openness(self, outcome: Path) -> float:
        """How far the other paddle has to move to stop the shot, from 0 to about 2."""
        points = [complex(x, y) for x, y, *_ in outcome.samples if y > self.opponent.imag - 0.3]
        misses = [
            abs(nearest_on_line(a, b, self.opponent) - self.opponent) for a, b in itertools.pairwise(points)
        ]
        return 2 * math.tanh(min(misses, default=0.3) / 0.15)


def trap(terrain: Terrain, predictor: Predictor, path: Path, hit: float) -> Plan | None:
    """Give way with the puck, so that it stops dead."""
    incoming = path.velocity_at(hit)
    stroke = sending(terrain, path.position_at(hit), incoming, -0.04 * incoming, hit)
    if stroke is None:
        return None
    outcome = predictor.rehearse(stroke, path)
    is_tamed = not outcome.ending and abs(outcome.velocity_at(stroke.end + STEP)) < abs(incoming) / 3
    return Plan(0, stroke, outcome) if is_tamed else None
