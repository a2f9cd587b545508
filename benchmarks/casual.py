"""A scripted stand-in for a casual player. It shares no code with the roster."""

import random
from collections import deque

from shufflepuck import Command, View

TICK = 0.004  # s
DELAY = 0.25  # s
ARM_SPEED = 2.5  # m/s
NO_LENGTH = 1e-9  # m

LOOK_AHEAD = 0.05  # s past the present, for which it guesses the puck's place
TOO_FAST = 1.0  # m/s: it only guards against a faster puck
GUARD_DEPTH = 0.16  # m from its goal line
TRACKING = 0.25  # share of the puck's way from side to side that it follows on guard

STAND_OFF = 0.17  # m behind the puck, or beside it on the way there
LEAST_DEPTH = 0.06  # m from its goal line
LEVEL = 0.05  # m: less far behind the puck than this, it could knock the puck backward
LINED_UP = 0.02  # m
SHOVE = 0.1  # s
REST = 0.5  # s from the start of one shove until it lines up again
AIM_SCATTER = 0.2  # m to either side of the goal's middle


class Casual:
    """Sees the puck 250 ms late and guesses its path by eye. Lines up behind a slow puck, and shoves it."""

    def __init__(self) -> None:
        self.views: deque[View] = deque(maxlen=round(DELAY / TICK) + 1)
        self.arm: complex | None = None
        self.aim = 0.0
        self.shove_to = 0j
        self.shoves_until = 0.0
        self.rests_until = 0.0

    def act(self, view: View) -> Command:
        self.views.append(view)
        if self.arm is None:
            self.arm = complex(*view.me.position)
        way = self._destination(view.time, self.arm) - self.arm
        self.arm += way * min(1.0, ARM_SPEED * TICK / max(abs(way), NO_LENGTH))
        return Command((self.arm.real, self.arm.imag))

    def _destination(self, now: float, arm: complex) -> complex:
        if now < self.shoves_until:
            return self.shove_to
        seen = self.views[0]
        depth = seen.table.surface.length / 2
        side = seen.table.surface.width / 2 - seen.table.puck.radius
        velocity = complex(*seen.puck.velocity)
        unbounced = complex(*seen.puck.position) + velocity * (DELAY + LOOK_AHEAD)
        puck = complex(_folded(unbounced.real, side), unbounced.imag)

        is_playable = seen.in_play and puck.imag <= 0 and abs(velocity) <= TOO_FAST
        if now < self.rests_until or not is_playable:
            return complex(puck.real * TRACKING, GUARD_DEPTH - depth)

        to_goal = complex(self.aim, depth) - puck
        behind = puck - STAND_OFF * (to_goal / abs(to_goal))
        behind = complex(min(side, max(-side, behind.real)), max(LEAST_DEPTH - depth, behind.imag))
        if abs(arm - behind) < LINED_UP:
            self._start_shove(now, through=2 * puck - arm)
        is_in_front = arm.imag > max(puck.imag - LEVEL, behind.imag + LINED_UP)
        if is_in_front:
            toward_middle = STAND_OFF if puck.real < 0 else -STAND_OFF
            return behind + toward_middle
        return behind

    def _start_shove(self, now: float, through: complex) -> None:
        self.shove_to = through
        self.shoves_until = now + SHOVE
        self.rests_until = now + REST
        self.aim = random.uniform(-AIM_SCATTER, AIM_SCATTER)


def _folded(x: float, side: float) -> float:
    """Where a puck would be that had bounced perfectly between -side and side, and not gone on to x."""
    there_and_back = 4 * side
    return abs((x - side) % there_and_back - 2 * side) - side
