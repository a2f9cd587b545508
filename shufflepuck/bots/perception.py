"""What a bot sees, late, and what it remembers."""

import cmath
import math
from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from shufflepuck.bots.late_sight import DelayedViews
from shufflepuck.bots.lineup import line_up
from shufflepuck.match import Motion, View

_TIRING = 45.0  # s of unbroken rally in which errors double, so that no point lasts for ever
_MOST_FATIGUE = 4.0  # times its errors when fresh
_JOLT = 0.1  # m/s within a tick: the puck has hit something
_APPROACH_LINE = 0.1  # table lengths behind the centre line: where it notes a shot's flight
_WIND_UP = 0.4  # s before a shot, in which a line-up belongs to it
_LINE_UPS_REMEMBERED = 20
_GOALS_REMEMBERED = 12


@dataclass
class SeenShot:
    """A shot by the other player."""

    origin: complex
    speed: float
    side: int  # -1 or 1: it set off to the left or the right of the line to the middle of the bot's end
    line_ups: tuple[complex, ...]  # the headings that the paddle showed just before
    is_banked: bool = False
    approach: Motion | None = None  # the puck as it came into the bot's half


class Concession(NamedTuple):
    """A shot that scored on the bot."""

    origin: complex
    line_ups: tuple[complex, ...]
    approach: Motion


class Eyes:
    def __init__(self, first: View) -> None:
        self.seen = first
        self.is_jolted = False  # it has seen the puck's flight change in this tick
        self.flight_start = first.time
        self.holding_since = first.time  # when the puck came into its half
        self.fatigue = 1.0  # errors are this many times as large as when it is fresh
        self.last_shot: SeenShot | None = None
        self.conceded: deque[Concession] = deque(maxlen=_GOALS_REMEMBERED)
        self.line_up: complex | None = None  # as it was last watched
        self._line_ups: deque[tuple[float, complex]] = deque(maxlen=_LINE_UPS_REMEMBERED)  # with their times
        self._views = DelayedViews()
        self._rally_start = first.time
        self._incoming: SeenShot | None = None

    def look(self, view: View, delay: float) -> None:
        """Take in this tick's view, and see the one from a reaction time ago."""
        self.fatigue = min(_MOST_FATIGUE, 1 + (view.time - self._rally_start) / _TIRING)
        before = self.seen
        self.seen = self._views.see(view, delay * math.sqrt(self.fatigue))
        self.is_jolted = False
        if self.seen is not before:
            self._notice_changes(before, self.seen)

    def watch_line_up(self) -> complex | None:
        """The heading that the other paddle is seen lined up for. Only some opponents look."""
        self.line_up = line_up(self.seen)
        if self.line_up is not None:
            self._line_ups.append((self.seen.time, self.line_up))
        return self.line_up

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
            self._follow_shot(self._incoming, after)

    def _notice_goal(self, before: View, after: View) -> None:
        self._rally_start = after.time
        _, theirs_before = before.score
        _, theirs = after.score
        shot = self._incoming
        if theirs > theirs_before and shot and shot.approach:
            self.conceded.append(Concession(shot.origin, shot.line_ups, shot.approach))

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
            shown = tuple(heading for time, heading in self._line_ups if time > after.time - _WIND_UP)
            to_middle = complex(0, -after.table.surface.length / 2) - position
            side = 1 if cmath.phase(velocity / to_middle) > 0 else -1
            self._incoming = SeenShot(complex(*before.puck.position), abs(velocity), side, shown)
            self.last_shot = self._incoming
        elif self._incoming and velocity.real * before.puck.velocity.x < 0:
            is_at_a_rail = abs(position.real) > after.table.surface.width / 4
            self._incoming.is_banked = self._incoming.is_banked or is_at_a_rail

    def _follow_shot(self, shot: SeenShot, seen: View) -> None:
        y, vy = seen.puck.position.y, seen.puck.velocity.y
        if shot.approach is None and vy < 0 and y < -seen.table.surface.length * _APPROACH_LINE:
            shot.approach = seen.puck
        is_returned = y > 0 and vy > 0
        if is_returned or not seen.in_play:
            self._incoming = None
