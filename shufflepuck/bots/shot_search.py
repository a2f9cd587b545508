"""Choosing a stroke: make candidates, simulate each, keep the best, and check that it is safe.

The candidates are shots at first, and then jabs for a puck that no shot can reach.
"""

import cmath
import enum
import math

from shufflepuck.bots.navigation import Terrain
from shufflepuck.bots.prediction import Plan, PuckPath
from shufflepuck.bots.shot_scoring import (
    CROSSES,
    OWN_GOAL,
    PARTED,
    SCORES,
    TOO_SOON_TO_SAVE,
    WELL_FED,
    ShotIntent,
    ShotScorer,
)
from shufflepuck.bots.situation import Situation
from shufflepuck.bots.stroke import Stroke, stroke_along, stroke_to_send
from shufflepuck.bots.vectors import FORWARD, position_of, turn_by
from shufflepuck.table.geometry.pieces import Role

STEPS_PER_TICK = 2  # so that thinking never holds up a frame
CHECKING_STEPS = 4  # after the last candidate

_MOST_JABS = 90  # for a puck that no shot sends across
_ENOUGH = 0.3  # share of its candidates, after which it settles for one that is on target
_POLISH_AFTER = 2 / 3  # share of its candidates: the rest only vary the best so far, if that is any good
_POLISH = 0.025  # rad
_HAIR = 0.015  # rad: a stroke by a wall is only as good as the worst within this
_SAFETY_MARGIN = 0.02  # rad: no slip of this size may end in its own goal
_WAITING = 0.5  # s for which the paddle may stand drawn back
_WAITING_STRIDE = 2  # samples between those that are tested against the waiting paddle


class ShotSearch:
    """Call `step` until `is_over`, and then read `plan`, which is None if nothing is safe to play."""

    def __init__(self, situation: Situation, hit: float, intent: ShotIntent) -> None:
        self.is_over = False
        self.plan: Plan | None = None
        self.intent = intent
        self._scorer = ShotScorer(situation, hit, intent)
        self._predictor = situation.predictor
        self._skills = situation.skills

        self._candidates_made = 0
        self._jabs_left = _MOST_JABS
        self._is_out_of_candidates = False
        self._best: Plan | None = None
        self._best_utility = -math.inf

        self._as_played: Plan | None = None  # the best, with the error of its aim
        self._slips_to_check: list[float] = []  # rad

    def step(self) -> None:
        """Simulate one more candidate. Once they have run out, check one way for the best to go wrong."""
        if self._is_out_of_candidates:
            self._check_best()
            return
        stroke = self._next_playable_candidate()
        if stroke:
            self._try_out(stroke)
        else:
            self._settle_on_best()

    def _next_playable_candidate(self) -> Stroke | None:
        scorer = self._scorer
        shots = self._skills.candidates
        will_do = self._best_utility > (WELL_FED if self.intent.is_a_feed else SCORES)
        if will_do and self._candidates_made >= max(shots * _ENOUGH, len(_AT_GOAL)):
            return None
        good_plan = self._best if self._best_utility > CROSSES else None
        while self._candidates_made < shots or self._jabs_left > 0:
            if self._candidates_made < shots:
                stroke = _candidate_shot(scorer, self._candidates_made, at_goal=self._best_utility > SCORES)
            else:
                self._jabs_left -= 1
                stroke = _candidate_jab(scorer)
                if stroke and good_plan:
                    return None  # jabs are a last resort
            if good_plan and shots * _POLISH_AFTER < self._candidates_made < shots:
                stroke = good_plan.stroke.turned(scorer.puck, scorer.rng.gauss(0, _POLISH))
            self._candidates_made += 1
            if stroke and self._can_wait_for(stroke):
                return stroke
        return None

    def _can_wait_for(self, stroke: Stroke) -> bool:
        """Whether the paddle has room to stand drawn back, and the puck stays clear of it there."""
        terrain, path = self._scorer.terrain, self._scorer.path
        drawn_back = stroke.drawn_back
        if not terrain.allows(drawn_back):
            return False
        first = path.index_at(stroke.start - _WAITING)
        meanwhile = path.samples[first : path.index_at(stroke.start) : _WAITING_STRIDE]
        square_up = turn_by(-stroke.angle)
        return not any(
            _touches_paddle(terrain, (position_of(sample) - drawn_back) * square_up) for sample in meanwhile
        )

    def _try_out(self, stroke: Stroke) -> None:
        if self._best_utility > SCORES:  # only another goal can be better, and that is soon seen
            outcome = self._predictor.simulate(stroke, self._scorer.path, self._scorer.time_to_score)
            if outcome.ending is not Role.FAR_GOAL:
                return
        else:
            outcome = self._simulate(stroke)
        utility = self._scorer.utility_of(outcome)
        if stroke.waits and utility > self._best_utility:
            utility = min(
                utility, self._utility_with_slip(stroke, _HAIR), self._utility_with_slip(stroke, -_HAIR)
            )
        if utility > self._best_utility:
            self._best = Plan(stroke, self._scorer.puck, outcome)
            self._best_utility = utility

    def _settle_on_best(self) -> None:
        """Add the error of its aim. That may miss the far goal, but the bot does not risk its own."""
        self._is_out_of_candidates = True
        best, scorer = self._best, self._scorer
        if best is None or self._best_utility <= OWN_GOAL:
            return
        aim_error = scorer.rng.gauss(0, self._skills.aim_error) if self._best_utility > SCORES else 0.0
        stroke = best.stroke.turned(best.puck, aim_error)
        outcome = self._simulate(stroke) if aim_error else best.outcome
        if not scorer.is_own_goal(outcome):
            self._as_played = best._replace(stroke=stroke, leaving=outcome.velocity_at(stroke.hit + PARTED))
            self._slips_to_check = [_SAFETY_MARGIN, -_SAFETY_MARGIN]

    def _check_best(self) -> None:
        if self._best is None or not self._slips_to_check:
            self._end_with(self._as_played)
        elif self._scores_own_goal(self._best.stroke.turned(self._scorer.puck, self._slips_to_check.pop(0))):
            self._end_with(None)

    def _scores_own_goal(self, stroke: Stroke) -> bool:
        """A slip of a shot on target can only go in quickly, off something near."""
        scorer = self._scorer
        horizon = TOO_SOON_TO_SAVE if self._best_utility > SCORES else scorer.time_to_settle
        return scorer.is_own_goal(self._predictor.simulate(stroke, scorer.path, horizon))

    def _end_with(self, plan: Plan | None) -> None:
        self.is_over = True
        self.plan = plan

    def _utility_with_slip(self, stroke: Stroke, slip: float) -> float:
        return self._scorer.utility_of(self._simulate(stroke.turned(self._scorer.puck, slip)))

    def _simulate(self, stroke: Stroke) -> PuckPath:
        return self._predictor.simulate(stroke, self._scorer.path, self._scorer.time_to_settle)


def _touches_paddle(terrain: Terrain, puck: complex) -> bool:
    """`puck` is measured from the paddle's centre, along its width and its depth."""
    paddle, radius = terrain.paddle, terrain.table.puck.radius
    if paddle.turns:
        return abs(puck.real) <= paddle.half_width + radius and abs(puck.imag) <= paddle.half_depth + radius
    return abs(puck) <= paddle.radius + radius


class _Route(enum.Enum):
    STRAIGHT = enum.auto()
    LEFT_BANK = enum.auto()
    RIGHT_BANK = enum.auto()
    OPEN = enum.auto()  # along the clearest run, wherever the goal is
    WILD = enum.auto()  # roughly that way, which finds the gaps among obstacles


_AT_GOAL = (_Route.STRAIGHT, _Route.LEFT_BANK, _Route.RIGHT_BANK)
_ROUTES_IN_TURN = (*_AT_GOAL, _Route.OPEN, *_AT_GOAL, _Route.WILD)
_SCATTER = {_Route.OPEN: 0.05, _Route.WILD: 0.8}  # rad
_RAIL_SIDES = {_Route.LEFT_BANK: -1, _Route.RIGHT_BANK: 1}

_AIM_PHASE = 1.2  # rad: it aims by the sine of an angle up to this, which favours the goal's corners
_BANK_KEEPS = (0.8, 1.0)  # shares of its speed along the rail that a puck may keep in a bank
_DEADEST_RAIL = 0.3  # the least restitution that it aims for

# Some shots are harder than it wants, to get across a slow surface.
_HARD_EVERY = 5  # candidates
_HARDER = (1.3, 2.2)  # times the wanted power

# Only a hard jab frees a puck from a corner. Only a soft one is safe before the goal.
_HARD_JAB_CHANCE = 0.6
_HARD_JAB = (0.7, 1.0)  # shares of the paddle's top speed
_SOFTEST_JAB = 0.03  # share of the paddle's top speed
_SOFT_JAB_RANGE = 20  # times the softest
_MOST_GLANCING = 1.3  # rad between a jab's direction and the normal
_WITHDRAW_CHANCE = 0.4
_TRIES_PER_JAB = 8  # for one that there is room for


def _candidate_shot(scorer: ShotScorer, number: int, *, at_goal: bool) -> Stroke | None:
    """The candidate of that number, from 0, if there is room to play it."""
    routes = _AT_GOAL if at_goal else _ROUTES_IN_TURN
    route = routes[number % len(routes)]
    if route in _AT_GOAL:
        heading = _heading_for_goal(scorer, route)
    else:
        heading = scorer.open_heading * turn_by(scorer.rng.gauss(0, _SCATTER[route]))

    speed = scorer.intent.power
    if (number + 1) % _HARD_EVERY == 0:
        speed *= scorer.rng.uniform(*_HARDER)
    outgoing = heading * min(speed, scorer.terrain.table.puck.max_speed)
    incoming = scorer.path.velocity_at(scorer.hit)
    return stroke_to_send(scorer.terrain, scorer.puck, incoming, outgoing, scorer.hit)


def _candidate_jab(scorer: ShotScorer) -> Stroke | None:
    """A poke from any side, with no aim: only its simulation tells what it does."""
    rng = scorer.rng
    for _ in range(_TRIES_PER_JAB):
        normal = turn_by(rng.uniform(0, math.tau))
        if rng.random() < _HARD_JAB_CHANCE:
            effort = rng.uniform(*_HARD_JAB)
        else:
            effort = _SOFTEST_JAB * _SOFT_JAB_RANGE ** rng.random()
        speed = effort * scorer.terrain.table.paddle.max_speed
        velocity = normal * cmath.rect(speed, rng.uniform(-_MOST_GLANCING, _MOST_GLANCING))
        stroke = stroke_along(scorer.terrain, scorer.puck, normal, velocity, scorer.hit)
        if stroke:
            return stroke._replace(waits=True, withdraws=rng.random() < _WITHDRAW_CHANCE)
    return None


def _heading_for_goal(scorer: ShotScorer, route: _Route) -> complex:
    """Toward some part of the goal or, for a bank, toward that part's mirror image beyond the rail."""
    terrain, rng = scorer.terrain, scorer.rng
    table = terrain.table
    mouth = rng.choice(terrain.far_goals)
    leeway = mouth.width / 2 - table.puck.radius
    x = mouth.centre + leeway * math.sin(rng.uniform(-_AIM_PHASE, _AIM_PHASE))
    if route in _RAIL_SIDES:
        rail = (table.surface.width / 2 - table.puck.radius) * _RAIL_SIDES[route]
        x = rail + (rail - x) * rng.uniform(*_BANK_KEEPS) / max(table.rails.restitution, _DEADEST_RAIL)
    line = complex(x, terrain.depth + table.puck.radius) - scorer.puck
    return FORWARD if line == 0 else line / abs(line)
