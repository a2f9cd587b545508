"""The kind of shot that a bot wants, and how well the outcome of a stroke would serve."""

import functools
import itertools
import math
from typing import NamedTuple

from shufflepuck.bots.defence import is_at_own_goal
from shufflepuck.bots.kernel.rollout import SAMPLE_GAP
from shufflepuck.bots.prediction import PuckPath
from shufflepuck.bots.situation import Situation
from shufflepuck.bots.vectors import nearest_on_line, position_of
from shufflepuck.table.geometry.pieces import Role

# An outcome's utility is in points. Each kind of outcome starts from one of these.
_ON_TARGET = 13.0
_FED = 9.5
_ACROSS = 5.0
_IN_A_HOLE = -1.0
_REBOUND = -2.0  # less 1 for each m/s
OWN_GOAL = -100.0

# Whatever is added to them, the two best kinds come out above these.
SCORES = 10.0
CROSSES = 3.0
WELL_FED = 8.5  # a feed at about the wanted pace, with a bounce at the most

# Points added to a shot on target.
_FOR_PACE_ON_TARGET = 1.5  # taken for each factor of e between its speed and the wanted one
_FOR_ROUTE = 0.8  # at the strongest liking for a bank, or for a straight shot
_FOR_EXTRA_BOUNCE = 0.5  # taken for each after the first
_FOR_OPEN_GOAL = 2.0  # at most
_FOR_VARIETY = 0.25  # at most, by chance

# Points added to any other.
_FOR_PROGRESS = 3.0  # at most, for getting near the far goal
_FOR_PACE_ACROSS = 0.5
_FOR_COMING_HOME = 2.0  # taken if it crosses, but would end in the bot's own goal
_FOR_ROOM = 8.0  # per m from the walls

PARTED = 2 * SAMPLE_GAP  # s after the hit: the puck has left the paddle
_REBOUNDED = 3 * SAMPLE_GAP  # s after the hit: it has left any wall that it lay by, too
_SETTLED = 0.9  # s after the hit: where it is then is where it must be played from next
TOO_SOON_TO_SAVE = 0.45  # s
_CRAWL = 0.1  # m/s: keeps the arithmetic finite for a puck that hardly moves

# A shot that takes longer than this swing and this distance is wandering, and only scores by luck.
_SWING = 0.2  # s
_LONGEST_SHOT = 5  # half lengths of the table
_USUAL_SHOT = 3  # half lengths of the table, which allows for a bank

_WELL_ACROSS = 0.1  # share of the far half
_GOAL_AREA = 0.2  # m before its own goal
_THEIR_AREA = 0.3  # m before the other paddle, in which that could meet a shot
_WIDE_MISS = 0.15  # m: passing the other paddle by this much earns three quarters of the points for it
_PROGRESS_STRIDE = 3  # samples between those that are measured against the far goal


class ShotIntent(NamedTuple):
    """The kind of shot that a bot wants."""

    power: float  # m/s: the puck's speed
    banking: float  # from -1 for a straight shot, to 1 for one off a rail
    is_a_feed: bool = False  # it wants the other player to have the puck, and no goal


class ShotScorer:
    """Scores the strokes of one search. The path and the other paddle stay fixed, so that all compare."""

    def __init__(self, situation: Situation, hit: float, intent: ShotIntent) -> None:
        self.terrain = situation.terrain
        self.rng = situation.rng
        self.path = situation.path
        self.hit = hit  # s into the match
        self.puck = situation.path.position_at(hit)
        self.intent = intent
        # The seconds for which an outcome is worth following.
        self.time_to_score = _USUAL_SHOT * self.terrain.depth / intent.power
        self.time_to_settle = max(_SETTLED, _LONGEST_SHOT * self.terrain.depth / intent.power)
        self._opponent = complex(*situation.perception.seen.opponent.position)

    @functools.cached_property
    def open_heading(self) -> complex:
        return self.terrain.open_heading(self.puck)

    def utility_of(self, outcome: PuckPath) -> float:
        if self.is_own_goal(outcome):
            return OWN_GOAL
        speed = abs(outcome.velocity_at(self.hit + PARTED))
        if self._rebounds_at_own_goal(outcome):
            return _REBOUND - speed
        wrong_pace = abs(math.log((speed + _CRAWL) / self.intent.power))
        if self.intent.is_a_feed:
            return self._utility_as_feed(outcome, wrong_pace)
        is_direct = outcome.duration < _SWING + _LONGEST_SHOT * self.terrain.depth / max(speed, _CRAWL)
        if outcome.ending is Role.FAR_GOAL and is_direct:
            return self._utility_on_target(outcome, wrong_pace)
        return self._utility_off_target(outcome, wrong_pace)

    def _utility_on_target(self, outcome: PuckPath, wrong_pace: float) -> float:
        if outcome.bounces == 0:
            route = -_FOR_ROUTE * self.intent.banking
        else:
            route = _FOR_ROUTE * self.intent.banking - _FOR_EXTRA_BOUNCE * (outcome.bounces - 1)
        open_goal = _FOR_OPEN_GOAL * math.tanh(self._gap_to_opponent(outcome) / _WIDE_MISS)
        variety = self.rng.uniform(0, _FOR_VARIETY)
        return _ON_TARGET - _FOR_PACE_ON_TARGET * wrong_pace + route + open_goal + variety

    def _utility_as_feed(self, outcome: PuckPath, wrong_pace: float) -> float:
        """Any puck that gets well across will do, and the nearer to the wanted pace the better."""
        is_well_across = any(y > _WELL_ACROSS * self.terrain.depth for _, y, _, _, _, _ in outcome.samples)
        if is_well_across and outcome.ending in (None, Role.FAR_GOAL):
            return _FED - _FOR_PACE_ON_TARGET * wrong_pace - _FOR_EXTRA_BOUNCE * outcome.bounces
        return self._utility_off_target(outcome, wrong_pace)

    def _utility_off_target(self, outcome: PuckPath, wrong_pace: float) -> float:
        terrain = self.terrain
        places = map(position_of, outcome.samples[::_PROGRESS_STRIDE])
        furthest = min(places, key=terrain.to_far_goal)
        progress = 1 / (1 + terrain.to_far_goal(furthest))
        if outcome.ending is Role.HOLE:
            return _IN_A_HOLE + progress
        if furthest.imag > terrain.table.puck.radius:
            utility = _ACROSS + _FOR_PROGRESS * progress - _FOR_PACE_ACROSS * wrong_pace
            return utility - _FOR_COMING_HOME if outcome.ending is Role.NEAR_GOAL else utility
        # It stays in this half, so it should at least come clear of the walls.
        room = terrain.room_at(outcome.position_at(self.hit + _SETTLED))
        return _FOR_PROGRESS * progress + _FOR_ROOM * room

    def is_own_goal(self, outcome: PuckPath) -> bool:
        """A puck that comes back from the far half in good time does not count, since it can be saved."""
        if outcome.ending is not Role.NEAR_GOAL:
            return False
        never_crosses = all(position_of(sample).imag < 0 for sample in outcome.samples)
        return never_crosses or outcome.duration < TOO_SOON_TO_SAVE

    def _rebounds_at_own_goal(self, outcome: PuckPath) -> bool:
        """Whether the puck comes straight back toward the goal, where the paddle will be in its way."""
        terrain = self.terrain
        goal_x = terrain.own_goals[0].centre
        for x, y, vx, vy, _, _ in outcome.samples[outcome.index_at(self.hit + _REBOUNDED) :]:
            if y > -terrain.depth / 2:
                return False
            is_inward = vy < 0 or vx * (x - goal_x) < 0
            if is_inward and is_at_own_goal(terrain, x, y - _GOAL_AREA):
                return True
        return False

    def _gap_to_opponent(self, outcome: PuckPath) -> float:
        """How far the other paddle has to move to stop the shot."""
        opponent = self._opponent
        area_start = opponent.imag - _THEIR_AREA
        in_their_area = [complex(x, y) for x, y, _, _, _, _ in outcome.samples if y > area_start]
        legs = itertools.pairwise(in_their_area)
        gaps = [abs(nearest_on_line(start, end, opponent) - opponent) for start, end in legs]
        return min(gaps, default=_THEIR_AREA)
