"""Choosing a stroke: think of some, rehearse each in the engine, keep the best, and check that it is safe."""

import math

from shufflepuck.bots.attack import CROSSES, OWN_GOAL, PARTED, SCORES, Attack, Intent
from shufflepuck.bots.ideas import think_of_jab, think_of_shot
from shufflepuck.bots.points import position_of
from shufflepuck.bots.prediction import Plan, PuckPath
from shufflepuck.bots.situation import Situation
from shufflepuck.bots.stroke import Stroke

STEPS_PER_TICK = 2  # so that thinking never holds up a frame
CHECKING_STEPS = 4  # after the last idea

_MOST_JABS = 90  # for a puck that no shot sends across
_POLISH_AFTER = 2 / 3  # share of its ideas: the rest only vary the best so far, if that is any good
_POLISH = 0.025  # rad
_HAIR = 0.015  # rad: a stroke by a wall is only as good as the worst within this
_SAFETY_MARGIN = 0.02  # rad: no slip of this size may end in its own goal
_WAITING = 0.5  # s for which the paddle may stand drawn back
_WAITING_STRIDE = 2  # samples between those that are tested against the waiting paddle


class Search:
    """Call `step` until `is_over`, and then read `plan`, which is None if nothing is safe to play."""

    def __init__(self, situation: Situation, hit: float, intent: Intent) -> None:
        self.is_over = False
        self.plan: Plan | None = None
        self.intent = intent
        self._attack = Attack(situation, hit, intent)
        self._predictor = situation.predictor
        self._skills = situation.skills

        self._ideas_had = 0
        self._jabs_left = _MOST_JABS
        self._is_out_of_ideas = False
        self._best: Plan | None = None
        self._best_merit = -math.inf

        self._as_played: Plan | None = None  # the best, with the error of its aim
        self._slips_to_check: list[float] = []  # rad

    def step(self) -> None:
        """Rehearse one more idea or, once they have run out, check one more way for the best to go wrong."""
        if self._is_out_of_ideas:
            self._check_best()
            return
        stroke = self._next_playable_idea()
        if stroke:
            self._try_out(stroke)
        else:
            self._settle_on_best()

    def _next_playable_idea(self) -> Stroke | None:
        attack = self._attack
        shots = self._skills.ideas
        good_plan = self._best if self._best_merit > CROSSES else None
        while self._ideas_had < shots or self._jabs_left > 0:
            if self._ideas_had < shots:
                stroke = think_of_shot(attack, self._ideas_had)
            else:
                self._jabs_left -= 1
                stroke = think_of_jab(attack)
                if stroke and good_plan:
                    return None  # jabs are a last resort
            if good_plan and shots * _POLISH_AFTER < self._ideas_had < shots:
                stroke = good_plan.stroke.turned(attack.puck, attack.rng.gauss(0, _POLISH))
            self._ideas_had += 1
            if stroke and self._can_wait_for(stroke):
                return stroke
        return None

    def _can_wait_for(self, stroke: Stroke) -> bool:
        """Whether the paddle has room to stand drawn back, and the puck stays clear of it there."""
        terrain, path = self._attack.terrain, self._attack.path
        drawn_back = stroke.drawn_back
        if not terrain.allows(drawn_back):
            return False
        berth = terrain.paddle.half_depth + terrain.table.puck.radius
        first = path.index_at(stroke.start - _WAITING)
        meanwhile = path.samples[first : path.index_at(stroke.start) : _WAITING_STRIDE]
        return all(abs(position_of(sample) - drawn_back) > berth for sample in meanwhile)

    def _try_out(self, stroke: Stroke) -> None:
        outcome = self._rehearse(stroke)
        merit = self._attack.merit_of(outcome)
        if stroke.waits and merit > self._best_merit:
            merit = min(merit, self._merit_with_slip(stroke, _HAIR), self._merit_with_slip(stroke, -_HAIR))
        if merit > self._best_merit:
            self._best = Plan(stroke, self._attack.puck, outcome)
            self._best_merit = merit

    def _settle_on_best(self) -> None:
        """The arm is not perfect. It may miss the far goal, but the bot does not risk its own."""
        self._is_out_of_ideas = True
        best, attack = self._best, self._attack
        if best is None or self._best_merit <= OWN_GOAL:
            return
        aim_error = attack.rng.gauss(0, self._skills.aim_error) if self._best_merit > SCORES else 0.0
        stroke = best.stroke.turned(best.puck, aim_error)
        outcome = self._rehearse(stroke)
        if attack.merit_of(outcome) > OWN_GOAL:
            self._as_played = best._replace(stroke=stroke, leaving=outcome.velocity_at(stroke.hit + PARTED))
            self._slips_to_check = [_SAFETY_MARGIN, -_SAFETY_MARGIN]

    def _check_best(self) -> None:
        if self._best is None or not self._slips_to_check:
            self._end_with(self._as_played)
        elif self._merit_with_slip(self._best.stroke, self._slips_to_check.pop(0)) <= OWN_GOAL:
            self._end_with(None)

    def _end_with(self, plan: Plan | None) -> None:
        self.is_over = True
        self.plan = plan

    def _merit_with_slip(self, stroke: Stroke, slip: float) -> float:
        return self._attack.merit_of(self._rehearse(stroke.turned(self._attack.puck, slip)))

    def _rehearse(self, stroke: Stroke) -> PuckPath:
        return self._predictor.rehearse(stroke, self._attack.path)
