"""Tactics that defend against a shot before it is struck, since a hard one arrives too soon to be seen."""

import cmath
from dataclasses import dataclass, field, replace

from shufflepuck.bots import defence
from shufflepuck.bots.interception import Intercept
from shufflepuck.bots.perception import ConcededGoal
from shufflepuck.bots.situation import Situation
from shufflepuck.bots.tactics.base import LATE_BLOOM, Tactic
from shufflepuck.bots.vectors import turn_by
from shufflepuck.match import Motion
from shufflepuck.physics import Vector

_DEEP = 0.08  # share of its half, from the goal line: where it waits for a shot off a rail


@dataclass
class Read(Tactic):
    """Stands in the way of the shot that the other paddle is lined up for.

    Against a straight one from near the centre line it steps out, which cuts the angle to both corners.
    Like anyone, it is slow to give up a line-up that has convinced it.
    """

    error: float  # rad, in the heading that it reads
    chance: float = 1.0  # that it pays attention, for each flight
    _turn: complex | None = field(default=None, init=False)  # this flight's error, if it pays attention
    _read: tuple[complex, complex] | None = field(default=None, init=False)  # the last puck and heading
    _spot: complex | None = field(default=None, init=False)  # what it made of them
    _read_at: float = field(default=0.0, init=False)
    _convinced_until: float = field(default=0.0, init=False)

    watches_closely = True

    _NEAR_THE_LINE = 0.4  # share of the far half
    _STEPPED_OUT = 0.3  # share of its half, from the goal line
    _STRAIGHT = 0.05  # rad between a shot's heading and the line to where it arrives
    _EXPECTED_PACE = 0.8  # share of the puck's top speed
    _CONVINCING = 0.25  # s for which a line-up must be held
    _SECOND_THOUGHTS = 0.2  # s for which it then clings to that one
    _STANDOFF = 1.5  # s of hurry, after which it plays a puck on its own side of the line all the same
    _SAME_PLACE = 0.03  # m
    _SAME_HEADING = 0.015  # rad

    def weakened(self, mastery: float) -> Tactic:
        return replace(self, chance=self.chance * mastery**LATE_BLOOM)

    def notice_flight(self, situation: Situation) -> None:
        is_attentive = situation.rng.random() < self.chance
        self._turn = turn_by(situation.rng.gauss(0, self.error)) if is_attentive else None
        self._read = None
        self._convinced_until = 0.0

    def where_to_wait(self, situation: Situation, spot: complex, puck: complex | None) -> complex:
        heading = situation.perception.watch_aim()
        if puck is None or self._turn is None:
            return spot
        is_unchanged = heading is not None and not self._has_changed(puck, heading)
        if is_unchanged and self._spot is not None and situation.now > self._read_at + self._CONVINCING:
            self._convinced_until = situation.now + self._SECOND_THOUGHTS
        if not is_unchanged and situation.now >= self._convinced_until:
            if heading is None:
                return spot
            self._read = puck, heading
            self._read_at = situation.now
            self._spot = self._spot_against(situation, puck, heading * self._turn)
        return spot if self._spot is None else self._spot

    def ignores(self, situation: Situation, intercept: Intercept) -> bool:
        """It does not leave its goal for a puck on the line, which the other player could strike first."""
        is_on_the_line = intercept.puck.imag > -situation.table.puck.radius
        return is_on_the_line and self._turn is not None and situation.hurry < self._STANDOFF

    def _has_changed(self, puck: complex, heading: complex) -> bool:
        if self._read is None:
            return True
        last_puck, last_heading = self._read
        return abs(puck - last_puck) > self._SAME_PLACE or abs(heading - last_heading) > self._SAME_HEADING

    def _spot_against(self, situation: Situation, puck: complex, heading: complex) -> complex | None:
        """None if the shot would be well wide."""
        terrain = situation.terrain
        velocity = heading * self._EXPECTED_PACE * terrain.table.puck.max_speed
        shot = Motion(Vector(puck.real, puck.imag), Vector(velocity.real, velocity.imag), 0.0, 0.0)
        path = situation.predict_shot(shot)
        if not defence.is_on_target(terrain, path):
            return None
        deep_spot = defence.spot_on_path(terrain, path, _DEEP)
        if deep_spot is None or puck.imag > self._NEAR_THE_LINE * terrain.depth:
            return deep_spot
        is_straight = abs(cmath.phase((deep_spot - puck) / heading)) < self._STRAIGHT
        return defence.spot_on_path(terrain, path, self._STEPPED_OUT) if is_straight else deep_spot


@dataclass
class ExpectARepeat(Tactic):
    """Waits to the side that the other player's last shot took."""

    lean: float  # widths of its goal

    def where_to_wait(self, situation: Situation, spot: complex, puck: complex | None) -> complex:
        shot = situation.perception.last_shot
        if shot is None or puck is None or puck.imag <= 0:
            return spot
        terrain = situation.terrain
        return terrain.nearest_allowed(spot + shot.side * self.lean * terrain.own_goals[0].width)


@dataclass
class Learn(Tactic):
    """Waits where a shot came by, once that shot has scored often enough.

    It trusts its memory over a line-up that has misled it before, and over no other.
    """

    after_goals: int
    _spots: dict[Motion, complex | None] = field(default_factory=dict, init=False)  # by a shot's approach

    _SAME_ORIGIN = 0.2  # m
    _SAME_ROUTE = 0.08  # m
    _SAME_AIM = 0.04  # rad
    _SLOWEST = 6  # goals more that it needs, with no mastery

    def weakened(self, mastery: float) -> Tactic:
        return Learn(after_goals=round(self.after_goals + self._SLOWEST * (1 - mastery)))

    def where_to_wait(self, situation: Situation, spot: complex, puck: complex | None) -> complex:
        goals = [goal for goal in situation.perception.conceded if self._may_recur(situation, goal, puck)]
        spots = [self._spot_against(situation, goal) for goal in goals]
        if not spots or spots[-1] is None:
            return spot
        feared = spots[-1]
        alike = [other for other in spots if other is not None and abs(other - feared) < self._SAME_ROUTE]
        return feared if len(alike) >= self.after_goals else spot

    def _may_recur(self, situation: Situation, goal: ConcededGoal, puck: complex | None) -> bool:
        if puck is None:
            return True
        if abs(goal.origin - puck) > self._SAME_ORIGIN:
            return False
        heading = situation.perception.opponent_aim
        if heading is None:
            return True
        return any(abs(cmath.phase(heading / before)) < self._SAME_AIM for before in goal.aims)

    def _spot_against(self, situation: Situation, goal: ConcededGoal) -> complex | None:
        if goal.approach not in self._spots:
            path = situation.predict_shot(goal.approach)
            self._spots[goal.approach] = defence.spot_on_path(situation.terrain, path, _DEEP)
        return self._spots[goal.approach]
