"""Tactics that defend against a shot before it is struck, since a hard one arrives too soon to be seen."""

import cmath
import math
from dataclasses import dataclass, field, replace

from shufflepuck.bots import defence
from shufflepuck.bots.interception import Intercept
from shufflepuck.bots.perception import opponent_aim
from shufflepuck.bots.situation import Situation
from shufflepuck.bots.tactics.base import LATE_BLOOM, Tactic
from shufflepuck.bots.vectors import turn_by
from shufflepuck.match import Motion
from shufflepuck.physics import Vector


@dataclass
class Read(Tactic):
    """Stands in the way of the shot that the other paddle is lined up for.

    Against a straight one from near the centre line it steps out, which cuts the angle to both corners.
    It is slow to give up a line-up for a bank that has convinced it.
    """

    error: float  # rad, in the heading that it reads
    chance: float = 1.0  # that it pays attention, for each flight
    _turn: complex | None = field(default=None, init=False)  # this flight's error, if it pays attention
    _read: tuple[complex, complex] | None = field(default=None, init=False)  # the last puck and heading
    _spot: complex | None = field(default=None, init=False)  # what it made of them
    _is_a_bank: bool = field(default=False, init=False)
    _read_at: float = field(default=0.0, init=False)
    _convinced_until: float = field(default=0.0, init=False)

    _NEAR_THE_LINE = 0.4  # share of the far half
    _STEPPED_OUT = 0.26  # share of its half, from the goal line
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
        self.watches_closely = situation.rng.random() < self.chance
        self._turn = turn_by(situation.rng.gauss(0, self.error)) if self.watches_closely else None
        self._read = None
        self._convinced_until = 0.0

    def where_to_wait(self, situation: Situation, spot: complex, puck: complex | None) -> complex:
        if puck is None or self._turn is None:
            return spot
        heading = opponent_aim(situation.perception.seen)
        is_unchanged = heading is not None and not self._has_changed(puck, heading)
        is_convincing = self._spot is not None and self._is_a_bank
        if is_unchanged and is_convincing and situation.now > self._read_at + self._CONVINCING:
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
        deep_spot = defence.spot_on_path(terrain, path, defence.DEEP)
        if deep_spot is None:
            return None
        self._is_a_bank = abs(cmath.phase((deep_spot - puck) / heading)) > self._STRAIGHT
        steps_out = not self._is_a_bank and puck.imag < self._NEAR_THE_LINE * terrain.depth
        return defence.spot_covering(terrain, path, self._STEPPED_OUT if steps_out else defence.DEEP)


@dataclass
class ExpectARepeat(Tactic):
    """Waits to the side that the other player's last shot took."""

    lean: float  # widths of its goal

    def where_to_wait(self, situation: Situation, spot: complex, puck: complex | None) -> complex:
        shot = situation.perception.last_shot
        if shot is None or puck is None or puck.imag <= 0:
            return spot
        terrain = situation.terrain
        to_middle = complex(0, -terrain.depth) - complex(*shot.launch.position)
        side = math.copysign(1, cmath.phase(complex(*shot.launch.velocity) / to_middle))
        return terrain.nearest_allowed(spot + side * self.lean * terrain.own_goals[0].width)
