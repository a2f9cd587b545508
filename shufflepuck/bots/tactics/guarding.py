"""Tactics of defence."""

import math
from dataclasses import dataclass, field

from shufflepuck.bots import defence
from shufflepuck.bots.interception import Intercept
from shufflepuck.bots.kernel.rollout import SAMPLE_GAP
from shufflepuck.bots.prediction import Plan
from shufflepuck.bots.shot_scoring import ShotIntent
from shufflepuck.bots.situation import SHOT_SPEED, Situation
from shufflepuck.bots.skills import Skills, blend
from shufflepuck.bots.stroke import stroke_to_send
from shufflepuck.bots.tactics.base import SOUND_MASTERY, Tactic
from shufflepuck.bots.vectors import position_of


@dataclass
class Flinch(Tactic):
    """Shies away from a fast puck, and waits to one side of its goal for fear of one."""

    above_speed: float  # m/s
    cowers: float  # how far to the side, in widths of its goal

    _STEP_ASIDE = 0.05  # m

    def where_to_wait(self, situation: Situation, spot: complex, puck: complex | None) -> complex:
        if puck is None or puck.imag <= 0:
            return spot
        mouth = situation.terrain.own_goals[0]
        least = self.cowers * mouth.width
        if abs(spot.real - mouth.centre) >= least:
            return spot
        aside = mouth.centre + math.copysign(least, situation.paddle.real - mouth.centre)
        return situation.terrain.nearest_allowed(complex(aside, spot.imag))

    def where_to_block(self, situation: Situation, spot: complex | None, danger: int) -> complex | None:
        path, paddle = situation.path, situation.paddle
        if abs(path.velocity_at(situation.now)) <= self.above_speed:
            return spot
        is_right_of_shot = paddle.real > position_of(path.samples[danger]).real
        step = self._STEP_ASIDE if is_right_of_shot else -self._STEP_ASIDE
        return situation.terrain.nearest_allowed(paddle + step)


@dataclass
class Trap(Tactic):
    """Gives way with a fast puck, so that it stops dead. It tries at most once in a flight."""

    chance: float  # that it tries, for each flight
    _is_keen: bool = field(default=False, init=False)

    _TIME_NEEDED = 0.14  # s
    _DEEP = 0.45  # share of its half, from the centre line: it traps only behind that
    _BOUNCE_BACK = 0.04  # share of its speed with which the puck should come off the paddle
    _TAMED = 1 / 3  # share of its speed: a trap that leaves the puck more is not worth playing

    def weakened(self, mastery: float) -> Tactic:
        return Trap(chance=self.chance * mastery)

    def notice_flight(self, situation: Situation) -> None:
        self._is_keen = situation.roll < self.chance

    def claims(self, situation: Situation, intercept: Intercept) -> bool:
        if not self._is_keen:
            return False
        is_coming = intercept.velocity.imag < 0
        is_well_placed = situation.paddle.imag < intercept.puck.imag < -self._DEEP * situation.terrain.depth
        return is_coming and is_well_placed and intercept.spare > self._TIME_NEEDED

    def plan_for(self, situation: Situation, intercept: Intercept) -> Plan | None:
        self._is_keen = False
        puck = situation.path.position_at(intercept.time)
        incoming = situation.path.velocity_at(intercept.time)
        stroke = stroke_to_send(
            situation.terrain, puck, incoming, -self._BOUNCE_BACK * incoming, intercept.time
        )
        if stroke is None:
            return None
        outcome = situation.predictor.simulate(stroke, situation.path)
        speed_left = abs(outcome.velocity_at(stroke.end + SAMPLE_GAP))
        if outcome.ending is None and speed_left < self._TAMED * abs(incoming):
            return Plan(stroke, puck, outcome)
        return None


@dataclass
class StayHome(Tactic):
    """Does not leave its goal for a puck that the other player could still strike first, or that is wild."""

    _THEIR_REACH = 0.6  # m
    _WILD = 4.0  # m/s: a faster puck has too many bounces ahead of it to be met

    def weakened(self, mastery: float) -> Tactic:
        return self if mastery >= SOUND_MASTERY else Tactic()

    def stays_home(self, situation: Situation) -> bool:
        is_wild = math.hypot(*situation.perception.seen.puck.velocity) > self._WILD
        return is_wild or self._is_still_theirs(situation)

    def where_to_block(self, situation: Situation, spot: complex | None, danger: int) -> complex | None:
        """A nudge is not followed across the goal, since the real shot may be about to come."""
        is_nudged = math.hypot(*situation.perception.seen.puck.velocity) < SHOT_SPEED
        return None if is_nudged and self._is_still_theirs(situation) else spot

    def _is_still_theirs(self, situation: Situation) -> bool:
        puck = situation.path.position_at(situation.now)
        other = complex(*situation.perception.seen.opponent.position)
        return puck.imag > 0 and abs(puck - other) < self._THEIR_REACH


@dataclass
class Rush(Tactic):
    """Charges up to the centre line while the other player has the puck, and stands in its way."""

    _veer: float = field(default=0.0, init=False)  # m to one side, for this flight

    _WILDNESS = 0.08  # m: the typical veer
    _STANDS_AT = 0.3  # share of its half, from the centre line
    _CHARGES_WITHIN = 0.6  # share of its half, from the centre line: a shot from there is its signature

    def notice_flight(self, situation: Situation) -> None:
        self._veer = situation.rng.gauss(0, self._WILDNESS)

    def where_to_wait(self, situation: Situation, spot: complex, puck: complex | None) -> complex:
        if puck is None or puck.imag <= 0:
            return spot
        terrain = situation.terrain
        return defence.on_line_to_goal(terrain, puck + self._veer, -self._STANDS_AT * terrain.depth)

    def is_signature(self, situation: Situation, intent: ShotIntent, plan: Plan) -> bool:
        return plan.puck.imag > -self._CHARGES_WITHIN * situation.terrain.depth


@dataclass
class Doze(Tactic):
    """Starts the match with other skills, and nods off to its own."""

    awake: Skills
    fades_from: float  # s into the match
    asleep_by: float  # s into the match
    _asleep: Skills | None = field(default=None, init=False)

    def notice_flight(self, situation: Situation) -> None:
        self._asleep = self._asleep or situation.skills
        situation.skills = blend(self._asleep, self.awake, self._wakefulness(situation))

    def is_signature(self, situation: Situation, intent: ShotIntent, plan: Plan) -> bool:
        return self._wakefulness(situation) > 0

    def _wakefulness(self, situation: Situation) -> float:
        share = (self.asleep_by - situation.now) / (self.asleep_by - self.fades_from)
        return min(1.0, max(0.0, share))
