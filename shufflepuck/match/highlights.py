"""Which events deserve a fuss: a hard shot, a great save or a bank shot. It decides nothing in a match.

It reads only events, so the picture, the sound and the scoreboard agree, live, online and in a replay.
"""

import math
from typing import NamedTuple

from shufflepuck.match.frame import Frame
from shufflepuck.match.messages import SIDES, Event, Side
from shufflepuck.physics import Vector
from shufflepuck.table import Table
from shufflepuck.table.geometry.layout import END_SIGNS, layout_of
from shufflepuck.table.shot import strike_gain

# In table lengths a second, since that is what the eye sees. On the classic table they are 4 and 10.8 m/s.
_SOFT = 5 / 3
_HARDEST = 4.5

_BOUNCES = ("rail", "post", "bumper", "curve", "blocker")
_SHORTEST_FLIGHT = 0.1  # table lengths: events lie on the puck's rim, so a shorter one gives a false speed

_GREAT_SHOT = 0.35  # its least power
_LAST_DITCH = 0.2  # table lengths from the goal line
_SQUARELY = 0.7  # the least share of the shot's speed that the paddle meets. A glance may still go in.
_BETWEEN_SAVES = 8.0  # s, so that they stay rare


class Highlight(NamedTuple):
    power: float = 0.0  # of the puck as it leaves a paddle, or as it meets anything else
    is_great_save: bool = False
    has_banked: bool = False  # since the puck was last struck


def power_of(speed: float, table: Table) -> float:
    """From 0 for any soft shot to 1 for the hardest."""
    return min(1.0, max(0.0, (speed / table.surface.longer_side - _SOFT) / (_HARDEST - _SOFT)))


def sides_at_match_point(frame: Frame, table: Table) -> list[Side]:
    """Those whom a goal would make the winner. A match to one point has no match point."""
    lead = max(frame.score)
    points = table.rules.points  # tuning may have lowered them to less than the lead
    if lead == 0 or (lead >= points and not frame.in_play):
        return []
    return [side for side, goals in zip(SIDES, frame.score, strict=True) if goals == lead >= points - 1]


class HighlightFinder:
    """Give it every event, in order."""

    def __init__(self) -> None:
        self._last: Event | None = None  # that changed the puck's course
        self._striker: Side | None = None
        self._saved_at = -math.inf  # s

    def of(self, event: Event, table: Table) -> Highlight:
        if event.kind not in ("serve", "strike", "goal", *_BOUNCES):
            return Highlight()
        last, self._last = self._last, event
        velocity = _velocity_between(last, event, table)
        if event.kind != "strike":
            has_banked = last is not None and last.kind in _BOUNCES
            if event.kind == "serve":
                self._striker = None
                return Highlight()
            return Highlight(power_of(max(abs(velocity), event.speed), table), has_banked=has_banked)

        # A strike's speed is how fast the two closed, and the puck's own part of that is turned round.
        leaving = strike_gain(table) * event.speed - min(abs(velocity), event.speed)
        is_others_shot = self._striker not in (None, event.side)
        is_due = abs(event.time - self._saved_at) > _BETWEEN_SAVES
        is_great_save = is_others_shot and is_due and _stops_a_great_shot(event, velocity, table)
        self._striker = event.side
        if is_great_save:
            self._saved_at = event.time
        return Highlight(power_of(min(leaving, table.puck.max_speed), table), is_great_save)


def _velocity_between(last: Event | None, event: Event, table: Table) -> Vector:
    """Zero if it cannot be told."""
    if last is None or event.time <= last.time:
        return Vector(0.0, 0.0)
    flight = event.position - last.position
    is_long_enough = abs(flight) > _SHORTEST_FLIGHT * table.surface.longer_side
    return flight / (event.time - last.time) if is_long_enough else Vector(0.0, 0.0)


def _stops_a_great_shot(strike: Event, velocity: Vector, table: Table) -> bool:
    side = SIDES.index(strike.side or "near")
    end = END_SIGNS[side]
    to_goal_line = table.surface.length / 2 - end * strike.position.y
    is_great = power_of(abs(velocity), table) >= _GREAT_SHOT and strike.speed >= _SQUARELY * abs(velocity)
    if not (is_great and end * velocity.y > 0 and to_goal_line < _LAST_DITCH * table.surface.length):
        return False
    x = strike.position.x + velocity.x * to_goal_line / abs(velocity.y)
    return any(mouth.left < x < mouth.right for mouth in layout_of(table).goals[side])
