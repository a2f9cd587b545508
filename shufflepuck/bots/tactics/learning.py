"""The tactic by which an opponent stops falling for a shot that has scored on it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from shufflepuck.bots import defence
from shufflepuck.bots.perception import SeenShot
from shufflepuck.bots.prediction import PuckPath
from shufflepuck.bots.situation import Situation
from shufflepuck.bots.tactics.base import Tactic
from shufflepuck.match import Motion

_SAME_ORIGIN = 0.2  # m
_SAME_SPOT = 0.05  # m: a line-up means the same only from this near
_SAME_ROUTE = 0.08  # m between the places at which two shots arrive
_SAME_AIM = 0.04  # rad
_SAME_LAUNCH = 0.1  # share of the speed by which two velocities may differ
_IN_MIND = 3.0  # s for which it knows where a shot that it has recognised will go
_A_HABIT = 2  # goals
_IN_A_ROW = 3  # shots from one place that must all go one way, or the player is only lucky
_LATELY = 4  # shots
_CUTS_ANGLE = 0.58  # share of its half, from the centre line: from there it covers both corners
_SLOWEST = 6  # goals more that it needs, with no mastery


class _Stance(NamedTuple):
    depth: float  # share of its half, from the goal line
    offset: float  # m off the shot's line toward the middle, so that the puck does not go back as it came


_FIRST_STANCE = _Stance(0.08, 0.025)
_DEPTHS = (0.05, 0.35)  # of the stances that it tries after that
_OFFSETS = (-0.03, 0.04)


class _Route(NamedTuple):
    path: PuckPath
    arrival: complex | None


@dataclass
class Learn(Tactic):
    """Waits in the way of a shot that has scored on it often enough, at once or by a rebound.

    It knows that shot again as it leaves the paddle, and does not misjudge it, however often it bounces.
    It trusts its memory over a line-up that has misled it before, and over any line-up while the other player
    keeps repeating a shot that has scored twice. If the shot scores again, it tries another stance.
    """

    after_goals: int
    _stance: _Stance = field(default=_FIRST_STANCE, init=False)
    _guarded: SeenShot | None = field(default=None, init=False)  # the last shot that it stood ready for
    _news: object = field(default=None, init=False)  # what it had seen when it last thought things over
    _habits: list[SeenShot] = field(default_factory=list, init=False)  # the goal that each shot repeats
    _cover: complex | None = field(default=None, init=False)  # against goals at both corners
    _routes: dict[Motion, _Route] = field(default_factory=dict, init=False)  # by the shot's launch

    def weakened(self, mastery: float) -> Tactic:
        return Learn(after_goals=round(self.after_goals + _SLOWEST * (1 - mastery)))

    def notice_flight(self, situation: Situation) -> None:
        perception = situation.perception
        if len(perception.conceded) < self.after_goals:
            return
        news = perception.shots[-1].launch, perception.conceded[-1]
        if news != self._news:
            self._news = news
            self._think_over(situation)
        shot = perception.shots[-1]
        if situation.now < shot.time + _IN_MIND:
            repeated = [
                goal for goal in _struck_from(shot.origin, perception.conceded) if _leave_alike(shot, goal)
            ]
            situation.knows_the_flight = len(repeated) >= self.after_goals

    def where_to_wait(self, situation: Situation, spot: complex, puck: complex | None) -> complex:
        if self._news is None or (puck is not None and puck.imag < -situation.table.puck.radius):
            return spot
        feared = self._feared(situation, puck)
        if feared is None:
            is_lined_up = puck is not None and situation.perception.opponent_aim is not None
            return spot if is_lined_up or self._cover is None else self._cover
        terrain = situation.terrain
        on_path = defence.spot_on_path(terrain, self._route_of(situation, feared).path, self._stance.depth)
        if on_path is None:
            return spot
        self._guarded = feared
        inward = math.copysign(1, terrain.own_goals[0].centre - on_path.real)
        return terrain.nearest_allowed(on_path + inward * self._stance.offset)

    def _feared(self, situation: Situation, puck: complex | None) -> SeenShot | None:
        """The goal that is about to be repeated. The puck may come to its place too late to be seen."""
        if puck is not None:
            from_here = _struck_from(puck, self._habits)
            feared = from_here[-1] if from_here else self._by_line_up(situation, puck)
            if feared:
                return feared
        return self._habits[0] if self._habits else None

    def _by_line_up(self, situation: Situation, puck: complex) -> SeenShot | None:
        """The latest goal that followed the line-up which it sees now, if enough went that way."""
        heading = situation.perception.opponent_aim
        if heading is None:
            return None
        shown = [
            goal
            for goal in situation.perception.conceded
            if abs(goal.origin - puck) < _SAME_SPOT
            and any(abs(heading - aim) < _SAME_AIM for aim in goal.aims)
        ]
        if shown and len(self._alike(situation, shown[-1], shown)) >= self.after_goals:
            return shown[-1]
        return None

    # After each shot and each goal.

    def _think_over(self, situation: Situation) -> None:
        perception = situation.perception
        remembered = {shot.launch for shot in (*perception.shots, *perception.conceded)}
        self._routes = {launch: route for launch, route in self._routes.items() if launch in remembered}
        if not perception.seen.in_play:
            self._review_stance(situation)
        lately = list(perception.shots)[-_LATELY:]
        self._habits = [goal for shot in lately if (goal := self._habit_behind(situation, shot))]
        self._cover = self._cover_for_both_corners(situation, lately)

    def _review_stance(self, situation: Situation) -> None:
        """If it has just conceded to the very shot that it stood ready for, the stance is no good."""
        guarded, self._guarded = self._guarded, None
        culprits = [shot for shot in situation.perception.conceded if guarded and shot.time > guarded.time]
        if guarded and self._alike(situation, guarded, _struck_from(guarded.origin, culprits)):
            self._stance = _Stance(situation.rng.uniform(*_DEPTHS), situation.rng.uniform(*_OFFSETS))

    def _habit_behind(self, situation: Situation, shot: SeenShot) -> SeenShot | None:
        """The latest goal that went this way, if enough did, and the last shots from there all have."""
        perception = situation.perception
        goals = _struck_from(shot.origin, perception.conceded)
        if len(goals) < max(_A_HABIT, self.after_goals):
            return None
        latest = _struck_from(shot.origin, perception.shots)[-_IN_A_ROW:]
        if self._alike(situation, shot, latest) != latest:
            return None
        alike = self._alike(situation, shot, goals)
        return alike[-1] if len(alike) >= max(_A_HABIT, self.after_goals) else None

    def _cover_for_both_corners(self, situation: Situation, lately: list[SeenShot]) -> complex | None:
        """If straight shots from one place keep going in on either side, it steps out to cut the angle."""
        last_goal = situation.perception.conceded[-1]
        goals = _struck_from(last_goal.origin, situation.perception.conceded)[-_LATELY:]
        if len(goals) <= max(_A_HABIT, self.after_goals) or any(goal.is_banked for goal in goals):
            return None
        if not _struck_from(last_goal.origin, lately) or self._alike(situation, last_goal, goals) == goals:
            return None
        terrain = situation.terrain
        return defence.on_line_to_goal(terrain, last_goal.origin, -_CUTS_ANGLE * terrain.depth)

    def _alike(self, situation: Situation, shot: SeenShot, others: list[SeenShot]) -> list[SeenShot]:
        """Those that arrive where the shot does."""
        arrival = self._route_of(situation, shot).arrival
        if arrival is None:
            return []
        arrivals = [(other, self._route_of(situation, other).arrival) for other in others]
        return [other for other, its in arrivals if its is not None and abs(its - arrival) < _SAME_ROUTE]

    def _route_of(self, situation: Situation, shot: SeenShot) -> _Route:
        if shot.launch not in self._routes:
            path = situation.predict_shot(shot.launch)
            self._routes[shot.launch] = _Route(
                path, defence.spot_on_path(situation.terrain, path, defence.DEEP)
            )
        return self._routes[shot.launch]


def _leave_alike(one: SeenShot, other: SeenShot) -> bool:
    return math.dist(one.launch.velocity, other.launch.velocity) < _SAME_LAUNCH * one.speed


def _struck_from(place: complex, shots: Iterable[SeenShot]) -> list[SeenShot]:
    return [shot for shot in shots if abs(shot.origin - place) < _SAME_ORIGIN]
