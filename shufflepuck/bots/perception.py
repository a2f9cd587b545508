"""What a bot sees, late, and what it remembers: the puck, the other paddle's aim, and past shots."""

import cmath
import math
from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from shufflepuck.bots.delay import DelayedViews
from shufflepuck.bots.vectors import FORWARD, turn_by
from shufflepuck.match import Motion, View
from shufflepuck.table.geometry.paddle import paddle_of

_TIRING = 45.0  # s of unbroken rally in which errors double, so that no point lasts for ever
_MOST_FATIGUE = 4.0  # times its errors when fresh
_IMPACT = 0.1  # m/s within a tick: the puck has hit something
_APPROACH_LINE = 0.1  # table lengths behind the centre line: where it notes a shot's flight
_WIND_UP = 0.4  # s before a shot, in which a line-up belongs to it
_AIMS_REMEMBERED = 20
_GOALS_REMEMBERED = 12

# Reading the other paddle's aim.
_FASTEST_PUCK = 1.2  # m/s: nobody lines up on a faster one
_FURTHEST = 0.7  # m between the paddle and the puck
_STEADY = 0.5  # m/s: a paddle that moves faster across the line is only passing by
_LEAST_SLANT = 0.3  # the share of a shot's speed that must be toward the bot's end
_SWINGING = 1.0  # m/s toward the puck


@dataclass
class SeenShot:
    """A shot by the other player."""

    origin: complex
    speed: float
    side: int  # -1 or 1: it set off to the left or the right of the line to the middle of the bot's end
    aims: tuple[complex, ...]  # the headings that the paddle showed just before
    is_banked: bool = False
    approach: Motion | None = None  # the puck as it came into the bot's half


class ConcededGoal(NamedTuple):
    """A shot that scored on the bot."""

    origin: complex
    aims: tuple[complex, ...]
    approach: Motion


class Perception:
    def __init__(self, first: View) -> None:
        self.seen = first
        self.saw_impact = False  # it has seen the puck's flight change in this tick
        self.flight_start = first.time
        self.holding_since = first.time  # when the puck came into its half
        self.fatigue = 1.0  # errors are this many times as large as when it is fresh
        self.last_shot: SeenShot | None = None
        self.conceded: deque[ConcededGoal] = deque(maxlen=_GOALS_REMEMBERED)
        self.opponent_aim: complex | None = None  # as it was last watched
        self._aims: deque[tuple[float, complex]] = deque(maxlen=_AIMS_REMEMBERED)  # with their times
        self._views = DelayedViews()
        self._rally_start = first.time
        self._incoming: SeenShot | None = None

    def look(self, view: View, delay: float) -> None:
        """Take in this tick's view, and see the one from a reaction time ago."""
        self.fatigue = min(_MOST_FATIGUE, 1 + (view.time - self._rally_start) / _TIRING)
        before = self.seen
        self.seen = self._views.see(view, delay * math.sqrt(self.fatigue))
        self.saw_impact = False
        if self.seen is not before:
            self._notice_changes(before, self.seen)

    def watch_aim(self) -> complex | None:
        """The heading that the other paddle is seen lined up for. Only some opponents look."""
        self.opponent_aim = _opponent_aim(self.seen)
        if self.opponent_aim is not None:
            self._aims.append((self.seen.time, self.opponent_aim))
        return self.opponent_aim

    def _notice_changes(self, before: View, after: View) -> None:
        (_, y), (vx, vy), _, _ = after.puck
        vx_before, vy_before = before.puck.velocity
        if after.score != before.score:
            self._notice_goal(before, after)
        if y > 0 and vx == 0 and vy == 0:  # a breather
            self._rally_start = after.time
        if y > 0 or not after.in_play:
            self.holding_since = after.time

        if after.in_play != before.in_play or math.hypot(vx - vx_before, vy - vy_before) > _IMPACT:
            self._notice_impact(before, after)
        if self._incoming:
            self._follow_shot(self._incoming, after)

    def _notice_goal(self, before: View, after: View) -> None:
        self._rally_start = after.time
        _, theirs_before = before.score
        _, theirs = after.score
        shot = self._incoming
        if theirs > theirs_before and shot and shot.approach:
            self.conceded.append(ConcededGoal(shot.origin, shot.aims, shot.approach))

    def _notice_impact(self, before: View, after: View) -> None:
        """The puck was struck, or it bounced."""
        self.saw_impact = True
        self.flight_start = after.time
        position = complex(*after.puck.position)
        velocity = complex(*after.puck.velocity)
        if velocity.imag >= 0:
            return
        has_sped_up = abs(velocity) > abs(complex(*before.puck.velocity)) + _IMPACT
        is_in_their_reach = position.imag > -after.table.puck.radius
        if has_sped_up and is_in_their_reach:
            shown = tuple(heading for time, heading in self._aims if time > after.time - _WIND_UP)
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


def _opponent_aim(view: View) -> complex | None:
    """The direction in which the other paddle stands ready to send the puck, if it does."""
    puck_velocity = complex(*view.puck.velocity)
    line = complex(*view.puck.position) - complex(*view.opponent.position)
    is_theirs = view.in_play and view.puck.position.y > -view.table.puck.radius
    if not is_theirs or abs(puck_velocity) > _FASTEST_PUCK or not 0 < abs(line) < _FURTHEST:
        return None

    heading = line / abs(line)
    closing = (complex(*view.opponent.velocity) - puck_velocity) / heading  # along the line, and across it
    if abs(closing.imag) > _STEADY and closing.real < max(_SWINGING, abs(closing.imag)):
        return None
    if paddle_of(view.table).turns:
        heading = _face_toward(heading, view.opponent.angle)
    return heading if heading.imag < -_LEAST_SLANT else None


def _face_toward(heading: complex, angle: float) -> complex:
    """A flat paddle sends the puck square off whichever face meets it."""
    face = FORWARD * turn_by(angle)
    return face if (face / heading).real > 0 else -face
