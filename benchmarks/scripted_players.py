"""A scripted person, and three with fixed gifts. They share no code with the roster.

They are a yardstick, so they are frozen: tune the opponents, and never these. Points are complex numbers.
"""

import cmath
import math
import random
from collections import deque
from typing import NamedTuple

from shufflepuck import Command, Table, View
from shufflepuck.table.geometry.floorplan import floorplan_of, half_of
from shufflepuck.table.geometry.layout import NEAR, layout_of
from shufflepuck.table.geometry.paddle import paddle_limits, paddle_of
from shufflepuck.table.shot import strike_gain

TICK = 0.004  # s
GLANCE = 0.02  # s between decisions
NO_LENGTH = 1e-9  # m
JOLT = 0.15  # m/s of change between glances: the puck is on a new flight
CARRYING = 0.6  # share of the hand's speed, between strokes

GUARD_DEPTH = 0.15  # m from the goal line
TRACKING = 0.4  # share of the mouth's half width by which it follows a puck at the rail
LEAN = 0.5  # share of the mouth's half width by which the best reader leans to a wind-up
CLEAR_WIND_UP = 0.08  # rad off the middle of the goal: that earns the whole lean
WIND_UP_WITHIN = 0.4  # m from the puck
NEAR_MISS = 0.12  # m outside a post: it still blocks
LAST_CHANCE = 0.8  # s: a puck that is nearer the goal than this is blocked, not struck
DRIFTING = 0.3  # m/s: a slower puck is no threat, and can be lined up on at leisure

RUN_UP = 0.11  # m
SHORT_RUN_UP = 0.03  # m, where there is no room for more
FOLLOW_THROUGH = 0.04  # m
PADDLE_LAG = 0.02  # s
LINED_UP = 0.01  # m
AIR = 0.03  # m kept from the puck on the way round it
SWERVES = (0, 0.3, -0.3, 0.7, -0.7, 1.1, -1.1, 1.6, 2.0, 2.4)  # rad off its aim, outward first, to find room
TRIES_FOR_A_CLEAR_SHOT = 8
PROBES = 30  # along a shot


class Gifts(NamedTuple):
    delay: float  # s: how late it sees
    hand_speed: float  # m/s
    aim_error: float  # rad
    eye_error: float  # rad, in the puck's heading
    settling: float  # s for which it stands lined up on a slow puck
    volleys_below: float  # m/s
    banks: float  # share of its shots
    reading: float  # from 0 to 1: how far it leans to the other player's wind-up


class Aim(NamedTuple):
    target: complex  # in the far goal, or in its mirror image beyond a rail
    effort: float = 1.0  # share of the hand's speed


class Ground:
    """What anybody can see of a table."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.depth = table.surface.length / 2
        self.side = table.surface.width / 2 - table.puck.radius  # for the puck's centre
        own_goals, far_goals = layout_of(table).goals
        self.own_goal = own_goals[0]
        self.far_goal = far_goals[0]
        self.berth = paddle_of(table).half_depth + table.puck.radius
        self._limits = paddle_limits(table)
        self._floor = floorplan_of(table)
        self._paddle_area = half_of(table, NEAR).paddle_area

    def can_stand(self, point: complex) -> bool:
        limits = self._limits
        if abs(point.real) > limits.side or not limits.back <= point.imag <= limits.front:
            return False
        return bool(self._paddle_area[self._floor.index(point.real, point.imag)])

    def is_at_own_goal(self, puck: complex, heading: complex) -> bool:
        if heading.imag >= 0:
            return False
        x = puck.real - heading.real * (puck.imag + self.depth) / heading.imag
        return self.own_goal.left - NEAR_MISS < x < self.own_goal.right + NEAR_MISS

    def folded(self, x: float) -> float:
        """Where a puck is that would have gone on to x, but for the rails."""
        while abs(x) > self.side:
            rail = math.copysign(self.side, x)
            x = rail - (x - rail) * self.table.rails.restitution
        return x

    def is_clear(self, puck: complex, target: complex) -> bool:
        """Whether a shot misses every obstacle and hole, away from the rails."""
        floor, radius = self._floor, self.table.puck.radius
        for probe in range(1, PROBES):
            point = puck + (target - puck) * probe / PROBES
            x = self.folded(point.real)
            if abs(x) < self.side - radius and abs(point.imag) < self.depth - 2 * radius:
                index = floor.index(x, point.imag)
                if floor.still_room[index] < radius or floor.hole_room[index] <= 0:
                    return False
        return True


class Person:
    """Guards the goal by eye. Gets behind a puck that is slow enough, lines up, and swings through it."""

    gifts: Gifts

    def __init__(self, seed: int | None = None) -> None:
        self.rng = random.Random(random.random() if seed is None else seed)
        self.views: deque[View] = deque(maxlen=round(self.gifts.delay / TICK) + 1)
        self.arm = 0j
        self.destination = 0j
        self.speed = 0.0
        self.angle = 0.0
        self.next_glance = 0.0
        self.blind_until = 0.0  # it has yet to see what its stroke did
        self.lined_up_since = math.inf
        self.aim: Aim | None = None
        self.slip = 1 + 0j  # the turn that this shot's error gives it
        self.seen_velocity = 0j
        self.eye_turn = 1 + 0j  # the turn that this flight's error gives the puck

    def act(self, view: View) -> Command:
        if not self.views:
            self.ground = Ground(view.table)
            self.arm = complex(*view.me.position)
        self.views.append(view)
        if view.time >= self.next_glance:
            self.next_glance = view.time + GLANCE - TICK / 2
            self.decide(view.time, self.views[0])
        way = self.destination - self.arm
        if way:
            self.arm += way * min(1.0, self.speed * TICK / abs(way))
        return Command((self.arm.real, self.arm.imag), self.angle)

    def decide(self, now: float, seen: View) -> None:
        self._watch(seen)
        self.speed = CARRYING * self.gifts.hand_speed
        self.angle = 0.0
        if now < self.blind_until or not seen.in_play:
            self._stand_at(self.guard_spot(seen, 0j))
            return
        puck = self.puck_in(self.gifts.delay)
        is_slow = abs(self.seen_velocity) < self.gifts.volleys_below
        block = self._block_spot(is_slow)
        if block is not None:
            self._stand_at(block)
        elif is_slow and puck.imag < 0:
            self.attack(now, puck)
        else:
            self._stand_at(self.guard_spot(seen, puck))
        if self.aim is None and now >= self.blind_until and puck.imag < self.arm.imag:
            self.destination = self._way_round(puck, self.destination)

    # Seeing.

    def _watch(self, seen: View) -> None:
        velocity = complex(*seen.puck.velocity)
        if abs(velocity - self.seen_velocity) > JOLT:
            self.eye_turn = cmath.rect(1, self.rng.gauss(0, self.gifts.eye_error))
        self.seen_velocity = velocity

    def puck_in(self, seconds: float) -> complex:
        """Its guess, that long after what it sees."""
        unbounced = complex(*self.views[0].puck.position) + self.seen_velocity * self.eye_turn * seconds
        back = self.ground.table.puck.radius - self.ground.depth
        return complex(self.ground.folded(unbounced.real), back + abs(unbounced.imag - back))

    def wind_up_side(self, seen: View) -> float:
        """From -1 to 1: the side of its goal that the other paddle is lined up for, or 0 if it is not."""
        puck = complex(*seen.puck.position)
        line = puck - complex(*seen.opponent.position)
        if puck.imag < 0 or line.imag >= 0 or abs(line) > WIND_UP_WITHIN:
            return 0.0
        to_goal = complex(self.ground.own_goal.centre, -self.ground.depth) - puck
        return min(1.0, max(-1.0, cmath.phase(line / to_goal) / CLEAR_WIND_UP))

    # Defending.

    def guard_spot(self, seen: View, puck: complex) -> complex:
        mouth = self.ground.own_goal
        following = TRACKING * (puck.real - mouth.centre) / self.ground.side
        leaning = LEAN * self.gifts.reading * self.wind_up_side(seen)
        x = mouth.centre + (leaning or following) * mouth.width / 2
        return complex(x, GUARD_DEPTH - self.ground.depth)

    def _block_spot(self, is_slow: bool) -> complex | None:
        approach = -(self.seen_velocity * self.eye_turn).imag
        if approach < DRIFTING:
            return None
        line = GUARD_DEPTH - self.ground.depth
        seconds = (self.views[0].puck.position.y - line) / approach
        if seconds < 0 or (is_slow and seconds > self.gifts.delay + LAST_CHANCE):
            return None
        x = self.puck_in(seconds).real
        mouth = self.ground.own_goal
        is_on_target = mouth.left - NEAR_MISS < x < mouth.right + NEAR_MISS
        return complex(x, line) if is_on_target else None

    def _stand_at(self, spot: complex) -> None:
        self.aim = None
        self.lined_up_since = math.inf
        self.destination = spot

    # Attacking.

    def choose_aim(self, puck: complex) -> Aim:
        for _ in range(TRIES_FOR_A_CLEAR_SHOT):
            rail = self.rng.choice((-1, 1)) if self.rng.random() < self.gifts.banks else 0
            aim = Aim(self.target(self.rng.uniform(-1, 1), rail))
            if self.ground.is_clear(puck, aim.target):
                break
        return aim

    def target(self, across: float, rail: int = 0) -> complex:
        """`across` runs from -1 to 1 between the posts. `rail` is -1 or 1 for a bank, or 0 for none."""
        ground = self.ground
        x = ground.far_goal.centre + across * (ground.far_goal.width / 2 - ground.table.puck.radius)
        if rail:
            x = rail * ground.side + (rail * ground.side - x) / math.sqrt(ground.table.rails.restitution)
        return complex(x, ground.depth)

    def attack(self, now: float, puck: complex) -> None:
        if self.aim is None:
            self.aim = self.choose_aim(puck)
            self.slip = cmath.rect(1, self.rng.gauss(0, self.gifts.aim_error))
        swing_speed = self.aim.effort * self.gifts.hand_speed
        meeting = self.puck_in(self.gifts.delay + RUN_UP / swing_speed + PADDLE_LAG)
        heading = _unit(self.aim.target - meeting) * self.slip
        outgoing = heading * swing_speed * strike_gain(self.ground.table)
        normal, behind = self._room_to_swing(meeting, _unit(outgoing - self.seen_velocity))
        self.angle = math.remainder(cmath.phase(normal) - math.pi / 2, math.pi)
        self.destination = self._way_round(puck, behind)

        if abs(self.arm - behind) > LINED_UP + abs(self.seen_velocity) * GLANCE:
            self.lined_up_since = math.inf
            return
        self.lined_up_since = min(self.lined_up_since, now)
        if abs(self.seen_velocity) > DRIFTING or self.is_ready(now):
            self._swing(now, meeting + normal * (FOLLOW_THROUGH - self.ground.berth), swing_speed)

    def is_ready(self, now: float) -> bool:
        return now >= self.lined_up_since + self.gifts.settling

    def _swing(self, now: float, through: complex, speed: float) -> None:
        self._stand_at(through)
        self.speed = speed
        self.next_glance = now + abs(through - self.arm) / speed + PADDLE_LAG
        self.blind_until = self.next_glance + self.gifts.delay

    def _room_to_swing(self, puck: complex, wanted: complex) -> tuple[complex, complex]:
        """The direction nearest to the wanted one that it can hit along, and where that swing starts."""
        ground = self.ground
        outward = -1 if puck.real > ground.own_goal.centre else 1
        for swerve in SWERVES:
            normal = wanted * cmath.rect(1, outward * swerve)
            for run_up in (RUN_UP, SHORT_RUN_UP):
                behind = puck - normal * (ground.berth + run_up)
                if ground.can_stand(behind) and not ground.is_at_own_goal(puck, normal):
                    return normal, behind
        away_from_goal = complex(-outward, 0)
        return away_from_goal, puck - away_from_goal * (ground.berth + SHORT_RUN_UP)

    def _way_round(self, puck: complex, end: complex) -> complex:
        """`end`, or a point beside the puck if that is in the way."""
        way = end - self.arm
        ahead = (puck - self.arm) / _unit(way)  # along the way, and to the left of it
        berth = paddle_of(self.ground.table).half_width + self.ground.table.puck.radius + AIR
        if not 0 < ahead.real < abs(way) or abs(ahead.imag) > berth - AIR / 2:
            return end
        aside = _unit(way) * complex(0, -math.copysign(berth + AIR, ahead.imag))
        return puck + aside if self.ground.can_stand(puck + aside) else puck - aside


def _unit(direction: complex) -> complex:
    return direction / abs(direction) if abs(direction) > NO_LENGTH else 1j


class Novice(Person):
    gifts = Gifts(
        delay=0.28,
        hand_speed=2.0,
        aim_error=0.06,
        eye_error=0.08,
        settling=0.25,
        volleys_below=1.0,
        banks=0.1,
        reading=0.0,
    )


class Regular(Person):
    gifts = Gifts(
        delay=0.2,
        hand_speed=4.0,
        aim_error=0.03,
        eye_error=0.04,
        settling=0.15,
        volleys_below=1.4,
        banks=0.3,
        reading=0.6,
    )


class Expert(Person):
    gifts = Gifts(
        delay=0.16,
        hand_speed=6.0,
        aim_error=0.015,
        eye_error=0.02,
        settling=0.08,
        volleys_below=1.8,
        banks=0.45,
        reading=1.0,
    )
