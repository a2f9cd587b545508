"""Tactics against a play that is repeated. The same answer to it would fail in the same way every time."""

from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from shufflepuck.bots import defence
from shufflepuck.bots.perception import SeenFlight, SeenShot, are_alike
from shufflepuck.bots.situation import LONGEST_SHOT, Situation
from shufflepuck.bots.tactics.base import Tactic

_VARIES_AFTER = 2  # goals by one shot: the first may have been a surprise
_MOST_OFFSET = 0.5  # share of the paddle's half width
_MOST_TILT = 0.4  # rad

_PLAYS_REMEMBERED = 40
_OVERDUE = 0.1  # s after which it no longer waits for a follow-up


class _Block(NamedTuple):
    offset: float  # m to the right of the puck's path
    tilt: float  # rad, for a flat paddle


@dataclass
class VaryTheBlock(Tactic):
    """Meets a shot that keeps scoring in some other way, and keeps to that until the shot scores again.

    It need not know why its block failed: the puck may have slipped in, or come back to be struck again.
    """

    _blocks: dict[SeenShot, _Block] = field(default_factory=dict, init=False)  # by the goal that it answers
    _block: _Block | None = field(default=None, init=False)  # for this flight

    def notice_flight(self, situation: Situation) -> None:
        perception = situation.perception
        goals = perception.goals_like(perception.incoming) if perception.incoming else []
        if len(goals) < _VARIES_AFTER:
            self._block = None
            return
        self._blocks = {goal: block for goal, block in self._blocks.items() if goal in perception.conceded}
        if goals[-1] not in self._blocks:
            self._blocks[goals[-1]] = _random_block(situation)
        self._block = self._blocks[goals[-1]]

    def where_to_block(self, situation: Situation, spot: complex | None, danger: int) -> complex | None:
        if self._block is None or spot is None:
            return spot
        meeting = defence.spot_meeting(situation.terrain, situation.path, spot.imag)
        return spot if meeting is None else situation.terrain.nearest_allowed(meeting + self._block.offset)

    def angle_to_guard(self, situation: Situation, angle: float, spot: complex) -> float:
        return angle if self._block is None else self._block.tilt


def _random_block(situation: Situation) -> _Block:
    most_offset = _MOST_OFFSET * situation.terrain.paddle.half_width
    rng = situation.rng
    return _Block(rng.uniform(-most_offset, most_offset), rng.uniform(-_MOST_TILT, _MOST_TILT))


class _Play(NamedTuple):
    """Two flights on the way to a goal. They are the same one, if that needed no other touch."""

    lead_up: SeenFlight
    finish: SeenFlight  # off the other player's last touch


@dataclass
class ExpectAFollowUp(Tactic):
    """When the puck flies as it once did before a touch that scored, it waits for that touch's shot.

    That is how it stops a rebound, a volley or a deflection that comes too soon to be seen.
    """

    _plays: deque[_Play] = field(default_factory=lambda: deque(maxlen=_PLAYS_REMEMBERED), init=False)
    _last_goal: list[SeenFlight] | None = field(default=None, init=False)
    _spot: complex | None = field(default=None, init=False)  # in the way of the shot that it expects
    _waits_until: float = field(default=0.0, init=False)

    def notice_flight(self, situation: Situation) -> None:
        perception = situation.perception
        if perception.last_goal is not self._last_goal:
            self._last_goal = perception.last_goal
            self._plays.extend(_plays_of(perception.last_goal))
        self._spot = None
        if not self._plays:
            return
        flight = perception.flights[-1]
        alike = (play for play in reversed(self._plays) if are_alike(flight.puck, play.lead_up.puck))
        play = next(alike, None)
        if play is not None and play.finish is not play.lead_up:
            self._spot = _spot_against(situation, play.finish)
            due = flight.time + play.finish.time - play.lead_up.time
            self._waits_until = due + perception.reaction_time + _OVERDUE

    def stays_home(self, situation: Situation) -> bool:
        return self._ambush(situation) is not None

    def where_to_wait(self, situation: Situation, spot: complex, puck: complex | None) -> complex:
        return self._ambush(situation) or spot

    def where_to_block(self, situation: Situation, spot: complex | None, danger: int) -> complex | None:
        return self._ambush(situation) or spot

    def _ambush(self, situation: Situation) -> complex | None:
        return self._spot if situation.now < self._waits_until else None


def _plays_of(goal: list[SeenFlight]) -> list[_Play]:
    """One for each flight since its own last touch before the finish. Earlier ones needed it to block."""
    shots = [
        index for index, flight in enumerate(goal) if flight.is_by_opponent and flight.puck.velocity.y < 0
    ]
    finish = max(shots, default=0)
    first = max((index for index in range(finish) if goal[index].is_by_me), default=0)
    return [_Play(goal[index], goal[max(index, finish)]) for index in range(first, len(goal))]


def _spot_against(situation: Situation, shot: SeenFlight) -> complex | None:
    terrain = situation.terrain
    guard_line = terrain.y_from_goal(situation.skills.guard_depth)
    meeting = defence.spot_meeting(terrain, situation.predict_shot(shot.puck, LONGEST_SHOT), guard_line)
    return None if meeting is None else terrain.nearest_allowed(meeting)
