"""Tactics of attack."""

import cmath
import math
from dataclasses import dataclass, field, replace

from shufflepuck.bots.prediction import Plan
from shufflepuck.bots.shot_scoring import ShotIntent
from shufflepuck.bots.situation import Situation
from shufflepuck.bots.stroke import Stroke
from shufflepuck.bots.tactics.base import LATE_BLOOM, Tactic

_NUDGE_SPEED = 1.8  # m/s


@dataclass
class Linger(Tactic):
    """Stays to admire its own shot, until it sees the puck coming back."""

    seconds: float  # at the most
    _until: float = field(default=0.0, init=False)

    _TAKING_IT_IN = 0.06  # s after it could first see its shot

    def pause_after_shot(self, situation: Situation, seconds: float) -> float:
        self._until = situation.now + self.seconds
        return seconds + situation.skills.delay + self._TAKING_IT_IN

    def where_to_wait(self, situation: Situation, spot: complex, puck: complex | None) -> complex:
        if puck is None or puck.imag < 0:
            self._until = 0.0
        return situation.paddle if situation.now < self._until else spot

    def is_signature(self, situation: Situation, intent: ShotIntent, plan: Plan) -> bool:
        return True


@dataclass
class Nudge(Tactic):
    """Often only nudges the puck across. As a rally wears on, it shoots more."""

    chance_to_shoot: float

    def vary_usual_shot(self, situation: Situation, intent: ShotIntent, roll: float) -> ShotIntent:
        if roll > self.chance_to_shoot * situation.perception.fatigue:
            return intent._replace(power=_NUDGE_SPEED)
        return intent

    def is_signature(self, situation: Situation, intent: ShotIntent, plan: Plan) -> bool:
        return intent.power > _NUDGE_SPEED


@dataclass
class Mimic(Tactic):
    """Answers with the pace and the route of the other player's last shot."""

    def own_shot(self, situation: Situation) -> ShotIntent | None:
        shot = situation.perception.last_shot
        if shot is None:
            return None
        softest = _NUDGE_SPEED * situation.perception.fatigue  # it rises, so that a soft rally ends
        return ShotIntent(power=max(shot.speed, softest), banking=1 if shot.is_banked else -1)

    def is_signature(self, situation: Situation, intent: ShotIntent, plan: Plan) -> bool:
        return situation.perception.last_shot is not None


@dataclass
class Feed(Tactic):
    """Mostly pats the puck so gently that a beginner can hit it. In a long rally it hits ever harder."""

    chance: float

    _PACE = 0.9  # m/s
    _LONG_RALLY = 1.8  # its fatigue
    _STEADY = 0.4  # m/s: off a faster puck, it cannot tell where a pat will go

    def vary_usual_shot(self, situation: Situation, intent: ShotIntent, roll: float) -> ShotIntent:
        fatigue = situation.perception.fatigue
        if roll < self.chance and fatigue < self._LONG_RALLY:
            return intent._replace(power=self._PACE, is_a_feed=True)
        return intent._replace(power=intent.power * fatigue)

    def is_signature(self, situation: Situation, intent: ShotIntent, plan: Plan) -> bool:
        is_steady = abs(situation.path.velocity_at(plan.stroke.hit)) < self._STEADY
        return is_steady and intent.is_a_feed


@dataclass
class Bank(Tactic):
    """Is known by its shots off a rail. How often it plays one is the style's `banking`."""

    def is_signature(self, situation: Situation, intent: ShotIntent, plan: Plan) -> bool:
        return plan.outcome.bounces > 0


@dataclass
class Finish(Tactic):
    """Now and then hits the puck as hard as the table allows."""

    chance: float

    def weakened(self, mastery: float) -> Tactic:
        return replace(self, chance=self.chance * mastery**LATE_BLOOM)

    def vary_usual_shot(self, situation: Situation, intent: ShotIntent, roll: float) -> ShotIntent:
        if roll < self.chance:
            return intent._replace(power=situation.table.puck.max_speed)
        return intent

    def is_signature(self, situation: Situation, intent: ShotIntent, plan: Plan) -> bool:
        return intent.power == situation.table.puck.max_speed


@dataclass
class Feint(Tactic):
    """Lines up for one side of the goal, and at the last moment steps across to shoot at the other."""

    _DECOY = 0.5  # rad from the goal to where it pretends to aim
    _STEP_ACROSS = 0.1  # s before the swing
    _STEADY = 0.6  # m/s: it feints only over a slower puck

    def is_signature(self, situation: Situation, intent: ShotIntent, plan: Plan) -> bool:
        is_steady = abs(situation.path.velocity_at(plan.stroke.hit)) < self._STEADY
        return is_steady and situation.terrain.allows(self._decoy(situation, plan).drawn_back)

    def stroke_to_show(self, situation: Situation, plan: Plan, stroke: Stroke) -> Stroke:
        if plan.is_signature and situation.now < stroke.start - self._STEP_ACROSS:
            return self._decoy(situation, plan)
        return stroke

    def _decoy(self, situation: Situation, plan: Plan) -> Stroke:
        """It points to the side of the goal that the shot does not go to."""
        terrain = situation.terrain
        to_goal = complex(terrain.far_goals[0].centre, terrain.depth) - plan.puck
        leftward = cmath.phase((plan.leaving or to_goal) / to_goal)
        return plan.stroke.turned(plan.puck, -leftward - math.copysign(self._DECOY, leftward))


@dataclass
class GoRound(Tactic):
    """Banks its shots for a while, once it has seen the other player wait up by the centre line."""

    _until: float = field(default=0.0, init=False)

    _CROWDING = 0.42  # share of the far half, from the centre line
    _WAITING = 0.3  # m/s
    _REMEMBERED = 25.0  # s

    def notice_flight(self, situation: Situation) -> None:
        seen = situation.perception.seen
        is_far_out = seen.opponent.position.y < self._CROWDING * situation.terrain.depth
        is_waiting = seen.puck.position.y < 0 and math.hypot(*seen.opponent.velocity) < self._WAITING
        if is_far_out and is_waiting:
            self._until = situation.now + self._REMEMBERED

    def vary_usual_shot(self, situation: Situation, intent: ShotIntent, roll: float) -> ShotIntent:
        return intent._replace(banking=1) if situation.now < self._until else intent
