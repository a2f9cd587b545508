"""What a bot sees, late, and what it remembers: the puck, the other paddle's aim, and past shots."""

import math
from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from shufflepuck.bots.delay import DelayLine, LateViews, delay_in_ticks
from shufflepuck.bots.vectors import FORWARD, turn_by
from shufflepuck.match import Motion, View
from shufflepuck.match.messages import TICK
from shufflepuck.table.geometry.paddle import paddle_of

_TIRING = 45.0  # s of unbroken rally in which errors double, so that no point lasts for ever
_MOST_FATIGUE = 4.0  # times its errors when fresh
_IMPACT = 0.1  # m/s within a tick: the puck has hit something
_ONE_STROKE = 0.08  # s: touches within this time are one shot
_AFTERMATH = 3.0  # s: a goal is put down to every shot of its rally within this time, or to the last
_GOALS_REMEMBERED = 16
_SHOTS_REMEMBERED = 12
_FLIGHTS_REMEMBERED = 24
_SAME_START = 0.2  # m between two flights that are alike
_SAME_VELOCITY = 0.1  # share of the speed by which their velocities may differ
_SIGHT = DelayLine(longest_delay=225, stride=3)  # 0.9 s is the reaction of the slowest, at its most tired
_TOUCHING = 0.06  # m: a puck that changes course this near to a paddle was hit by it
_ROUNDING = TICK / 1000

# Reading the other paddle's aim.
_FASTEST_PUCK = 1.2  # m/s: nobody lines up on a faster one
_FURTHEST = 0.7  # m between the paddle and the puck
_STEADY = 0.5  # m/s: a paddle that moves faster across the line is only passing by
_LEAST_SLANT = 0.3  # the share of a shot's speed that must be toward the bot's end
_SWINGING = 1.0  # m/s toward the puck


@dataclass(eq=False)
class SeenShot:
    """A shot by the other player."""

    time: float
    origin: complex
    launch: Motion  # the puck as it left the paddle
    speed_before: float = 0.0  # m/s, of the puck
    is_second_touch: bool = False  # their last shot was still on its way
    is_banked: bool = False

    @property
    def speed(self) -> float:
        return math.hypot(*self.launch.velocity)


class SeenFlight(NamedTuple):
    """The puck, just after it hit something. A bounce right beside a paddle passes for a touch."""

    time: float
    puck: Motion
    is_by_me: bool
    is_by_opponent: bool


class Perception:
    def __init__(self, first: View) -> None:
        self.seen = first
        self.saw_impact = False  # it saw the puck's flight change at its last look
        self.flight_start = first.time
        self.holding_since = first.time  # when the puck came into its half
        self.loose_since = first.time  # when a paddle last touched the puck
        self.fatigue = 1.0  # errors are this many times as large as when it is fresh
        self.shots: deque[SeenShot] = deque(maxlen=_SHOTS_REMEMBERED)
        self.conceded: deque[SeenShot] = deque(maxlen=_GOALS_REMEMBERED)
        self.incoming: SeenShot | None = None  # until it is blocked, or turns back
        self.flights: deque[SeenFlight] = deque(maxlen=_FLIGHTS_REMEMBERED)
        self.last_goal: list[SeenFlight] = []  # the flights that led to the latest goal against it
        self.next_impact = math.inf  # when it will see a change of flight that has already happened
        self.reaction_time = 0.0  # s
        self._latest = first
        self._start = first.time
        self._next_sight = first.time
        self._views = LateViews(_SIGHT)
        self._unseen_impacts: deque[tuple[View, View]] = deque()  # the views before and after each
        self._rally_start = first.time

    @property
    def last_shot(self) -> SeenShot | None:
        return self.shots[-1] if self.shots else None

    def goals_like(self, shot: SeenShot) -> list[SeenShot]:
        return [goal for goal in self.conceded if are_alike(shot.launch, goal.launch)]

    def take_in(self, view: View) -> None:
        """Called at every tick. It keeps what it will see a reaction time later."""
        before, self._latest = self._latest, view
        if math.dist(view.puck.velocity, before.puck.velocity) > _IMPACT or view.in_play != before.in_play:
            self._unseen_impacts.append((before, view))
            self._expect_next_impact()
        if view.time >= self._next_sight:
            self._views.keep(round((view.time - self._start) / TICK), view)
            self._next_sight = self._start + self._views.next_tick * TICK - _ROUNDING

    def look(self, now: float, delay: float) -> None:
        """See the table as it was a reaction time ago, and all that has happened since the last look."""
        self.fatigue = min(_MOST_FATIGUE, 1 + (now - self._rally_start) / _TIRING)
        ticks_late = min(delay_in_ticks(delay * math.sqrt(self.fatigue)), _SIGHT.longest_delay)
        self.reaction_time = ticks_late * TICK
        earlier = self.seen
        self._see(self._views.seen_at(round((now - self._start) / TICK), ticks_late))
        latest_visible = now - self.reaction_time + _ROUNDING
        impacts = []
        while self._unseen_impacts and self._unseen_impacts[0][1].time <= latest_visible:
            impacts.append(self._unseen_impacts.popleft())
            self._see(impacts[-1][1])
        if self.seen.score != earlier.score:
            self._notice_goal(earlier, self.seen)
        self.saw_impact = bool(impacts)
        for before, after in impacts:
            self._notice_impact(before, after)
        self._expect_next_impact()
        self._follow_puck(self.seen)

    def _see(self, view: View) -> None:
        """Its sight never goes back, though it may have been drawn ahead to an impact."""
        if view.time > self.seen.time:
            self.seen = view

    def _expect_next_impact(self) -> None:
        self.next_impact = math.inf
        if self._unseen_impacts:
            _, after = self._unseen_impacts[0]
            self.next_impact = after.time + self.reaction_time - _ROUNDING

    def _follow_puck(self, seen: View) -> None:
        (_, y), (vx, vy), _, _ = seen.puck
        if y > 0 and vx == 0 and vy == 0:  # a breather
            self._rally_start = seen.time
        if y > 0 or not seen.in_play:
            self.holding_since = seen.time
        if (y > 0 and vy > 0) or not seen.in_play:
            self.incoming = None

    def _notice_goal(self, before: View, after: View) -> None:
        shots = [shot for shot in self.shots if shot.time > self._rally_start]
        since = max(self._rally_start, after.time - _AFTERMATH)
        self._rally_start = after.time
        _, theirs_before = before.score
        _, theirs = after.score
        if theirs > theirs_before:
            culprits = [shot for shot in shots if shot.time > since] or shots[-1:]
            self.conceded.extend(shot for shot in culprits if shot not in self.conceded)
            self.last_goal = [flight for flight in self.flights if flight.time > since]

    def _notice_impact(self, before: View, after: View) -> None:
        """The puck was struck, or it bounced."""
        self.flight_start = after.time
        is_by_me, is_by_opponent = _is_touching(after, after.me), _is_touching(after, after.opponent)
        self.flights.append(SeenFlight(after.time, after.puck, is_by_me, is_by_opponent))
        if is_by_me or is_by_opponent or not before.in_play:
            self.loose_since = after.time
        if after.puck.velocity.y < 0:
            self._follow_shot(before, after, is_by_opponent)
        if is_by_me and not is_by_opponent:
            self.incoming = None

    def _follow_shot(self, before: View, after: View, is_by_opponent: bool) -> None:
        """An impact has left the puck coming its way."""
        position = complex(*after.puck.position)
        velocity = complex(*after.puck.velocity)
        speed_before = math.hypot(*before.puck.velocity)
        has_sped_up = abs(velocity) > speed_before + _IMPACT
        is_in_their_reach = position.imag > -after.table.puck.radius
        is_followed_through = self.incoming is not None and after.time < self.incoming.time + _ONE_STROKE
        if self.incoming and is_followed_through and is_by_opponent:
            self.incoming.launch = after.puck
        elif has_sped_up and is_in_their_reach:
            origin, is_second_touch = complex(*before.puck.position), self.incoming is not None
            self.incoming = SeenShot(after.time, origin, after.puck, speed_before, is_second_touch)
            self.shots.append(self.incoming)
        elif self.incoming and velocity.real * before.puck.velocity.x < 0:
            is_at_a_rail = abs(position.real) > after.table.surface.width / 4
            self.incoming.is_banked = self.incoming.is_banked or is_at_a_rail


def are_alike(one: Motion, other: Motion) -> bool:
    """Whether a player would take two flights for the same."""
    if math.dist(one.position, other.position) >= _SAME_START:
        return False
    return math.dist(one.velocity, other.velocity) < _SAME_VELOCITY * math.hypot(*one.velocity)


def _is_touching(view: View, paddle: Motion) -> bool:
    reach = paddle_of(view.table).radius + view.table.puck.radius + _TOUCHING
    return math.dist(view.puck.position, paddle.position) < reach


def opponent_aim(view: View) -> complex | None:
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
