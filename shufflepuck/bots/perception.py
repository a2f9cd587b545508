"""What a bot sees, late, and what it remembers."""

import math
from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from shufflepuck.match import View

_TIRING = 45.0  # s of unbroken rally in which errors double, so that no point lasts for ever
_MOST_FATIGUE = 4.0  # times its errors when fresh
_JOLT = 0.1  # m/s within a tick: the puck has hit something
_DEFENCE_LINE = 0.42  # table lengths behind the centre line: where it notes a shot's passing
_GOALS_REMEMBERED = 8
_ROUNDING = 1e-9  # s


@dataclass
class SeenShot:
    """A shot by the other player."""

    origin: complex
    speed: float
    is_banked: bool = False
    passed: complex | None = None  # where it came by the bot's goal


class Concession(NamedTuple):
    """A shot that scored on the bot."""

    origin: complex
    passed: complex


class Eyes:
    def __init__(self, first: View) -> None:
        self.seen = first
        self.is_jolted = False  # it has seen the puck's flight change in this tick
        self.flight_start = first.time
        self.holding_since = first.time  # when the puck came into its half
        self.fatigue = 1.0  # errors are this many times as large as when it is fresh
        self.last_shot: SeenShot | None = None
        self.conceded: deque[Concession] = deque(maxlen=_GOALS_REMEMBERED)
        self._unseen: deque[View] = deque()
        self._rally_start = first.time
        self._incoming: SeenShot | None = None

    def look(self, view: View, delay: float) -> None:
        """Take in this tick's view, and see the one from a reaction time ago."""
        self._unseen.append(view)
        self.fatigue = min(_MOST_FATIGUE, 1 + (view.time - self._rally_start) / _TIRING)
        sees_up_to = view.time - delay * math.sqrt(self.fatigue) + _ROUNDING
        before = self.seen
        while self._unseen and self._unseen[0].time <= sees_up_to:
            self.seen = self._unseen.popleft()
        self.is_jolted = False
        if self.seen is not before:
            self._notice_changes(before, self.seen)

    def _notice_changes(self, before: View, after: View) -> None:
        (_, y), (vx, vy), _, _ = after.puck
        vx_before, vy_before = before.puck.velocity
        if after.score != before.score:
            self._notice_goal(before, after)
        if y > 0 and vx == 0 and vy == 0:  # a breather
            self._rally_start = after.time
        if y > 0 or not after.in_play:
            self.holding_since = after.time

        if after.in_play != before.in_play or math.hypot(vx - vx_before, vy - vy_before) > _JOLT:
            self._notice_jolt(before, after)
        if self._incoming:
            self._follow_shot(self._incoming, before, after)

    def _notice_goal(self, before: View, after: View) -> None:
        self._rally_start = after.time
        _, theirs_before = before.score
        _, theirs = after.score
        shot = self._incoming
        if theirs > theirs_before and shot and shot.passed is not None:
            self.conceded.append(Concession(shot.origin, shot.passed))

    def _notice_jolt(self, before: View, after: View) -> None:
        """The puck was struck, or it bounced."""
        self.is_jolted = True
        self.flight_start = after.time
        position = complex(*after.puck.position)
        velocity = complex(*after.puck.velocity)
        if velocity.imag >= 0:
            return
        has_sped_up = abs(velocity) > abs(complex(*before.puck.velocity)) + _JOLT
        is_in_their_reach = position.imag > -after.table.puck.radius
        if has_sped_up and is_in_their_reach:
            self._incoming = SeenShot(position, abs(velocity))
            self.last_shot = self._incoming
        elif self._incoming and self._incoming.passed is None:
            self._incoming.is_banked = True

    def _follow_shot(self, shot: SeenShot, before: View, after: View) -> None:
        position = complex(*after.puck.position)
        velocity = complex(*after.puck.velocity)
        line = -after.table.surface.length * _DEFENCE_LINE
        has_just_passed = velocity.imag < 0 and position.imag < line <= before.puck.position.y
        if has_just_passed and shot.passed is None:
            shot.passed = position + velocity * (line - position.imag) / velocity.imag
        is_returned = position.imag > 0 and velocity.imag > 0
        if is_returned or not after.in_play:
            self._incoming = None
