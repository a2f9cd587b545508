"""A measured strike, for players with keys or a gamepad. It only moves the hand's target, as a mouse does.

The paddle lines up behind the puck for as long as the button is held, and swings through it on release.
Points and directions are complex numbers, in the player's own frame.
"""

import cmath
import enum
import math

from shufflepuck.match import Command, View
from shufflepuck.match.messages import TICK
from shufflepuck.table import Table
from shufflepuck.table.geometry.layout import FAR, layout_of
from shufflepuck.table.geometry.paddle import clamp_to_limits, paddle_limits, paddle_of
from shufflepuck.table.shot import strike_gain

# Lengths are in table lengths, so that a strike feels the same on a table of any size.
_SHOT_SPEED = 2.0  # a second, at which a resting puck leaves
_HARD_SHOT_SPEED = 3.2
_REACH = 0.14  # from the paddle's edge to the puck's
_FOLLOW_THROUGH = 0.03
_SLOW = 0.4  # a second: a faster puck cannot be lined up on, and is struck at once
_STEPPING_SPEED = 1.2  # a second, toward the puck or away from it while lining up

_FORWARD = 1j
_WIDEST_AIM = math.radians(70)  # to either side of straight ahead
_CIRCLING_SPEED = 14.0  # rad/s round the puck
_LEAST_TURNING = 0.25  # rad/s of the aim, at the start of a press, so that a tap is a fine adjustment
_MOST_TURNING = 1.4  # rad/s
_TURNING_UP = 0.6  # s from the one to the other
_RUN_UP = 0.035  # s of the swing before it meets the puck, in which the paddle gets up to speed
_SETTLING = 0.03  # s for the paddle to catch up with its target before the swing


class _Phase(enum.Enum):
    AIMING = enum.auto()
    LINING_UP = enum.auto()  # the button has been let go
    SWINGING = enum.auto()
    OVER = enum.auto()


def first_aim(view: View) -> complex | None:
    """The way that a strike would send the puck, or None if it is out of reach.

    That is the line from the paddle through the puck, unless it leads backward. Then it is at the goal.
    """
    table = view.table
    puck = complex(*view.puck.position)
    to_puck = puck - complex(*view.me.position)
    is_in_reach = abs(to_puck) < _clearance(table) + _REACH * table.surface.longer_side
    if not (view.in_play and is_in_reach and puck.imag < table.puck.radius and to_puck):
        return None
    if _is_ahead(to_puck):
        return to_puck / abs(to_puck)
    if not is_slow(view):
        return None
    to_goal = complex(layout_of(table).goals[FAR][0].centre, table.surface.length / 2) - puck
    return to_goal / abs(to_goal)


class Strike:
    def __init__(self, view: View, aim: complex) -> None:
        self.aim = aim
        self.target = complex(*view.me.position)
        self._offset = self.target - complex(*view.puck.position)  # from the puck to the target
        self._phase = _Phase.AIMING
        self._is_hard = False
        self._leftward = 0.0  # the last frame's push
        self._turning_for = 0.0  # s
        self._settled_for = 0.0  # s
        self._swing_left = 0.0  # m
        self._drift = 0j  # the puck's velocity across the swing, which the paddle keeps up with

    @property
    def is_aiming(self) -> bool:
        return self._phase is _Phase.AIMING

    @property
    def is_over(self) -> bool:
        return self._phase is _Phase.OVER

    def steer(self, push: complex, is_held: bool, is_hard: bool, elapsed: float) -> None:
        """Once a frame. `push` is from the keys or the stick, and swings the aim toward its own side."""
        if not self.is_aiming:
            return
        self._is_hard = is_hard
        if not is_held:
            self._phase = _Phase.LINING_UP
            return
        leftward = (push / _FORWARD).imag
        is_same_turn = leftward * self._leftward > 0
        self._turning_for = self._turning_for + elapsed if is_same_turn else 0.0
        self._leftward = leftward
        eagerness = min(1.0, self._turning_for / _TURNING_UP)
        rate = _LEAST_TURNING + (_MOST_TURNING - _LEAST_TURNING) * eagerness
        turned = self.aim * cmath.rect(1, leftward * rate * elapsed)
        if _is_ahead(turned):
            self.aim = turned

    def command(self, view: View) -> Command:
        """Once a tick."""
        if not view.in_play:
            self._phase = _Phase.OVER
        elif self._phase is _Phase.SWINGING:
            self._swing(view)
        elif self._phase is not _Phase.OVER:
            self._prepare(view)
        x, y = clamp_to_limits(paddle_limits(view.table), self.target.real, self.target.imag)
        self.target = complex(x, y)
        return Command((x, y), cmath.phase(self.aim / _FORWARD))

    def _prepare(self, view: View) -> None:
        puck = complex(*view.puck.position)
        to_puck = puck - complex(*view.me.position)
        is_lost = puck.imag > view.table.puck.radius
        if is_lost or not (is_slow(view) or _is_ahead(to_puck)):
            self._phase = _Phase.OVER
        elif not is_slow(view):
            self.aim = to_puck / abs(to_puck)
            self._begin_swing(view)
        else:
            self._line_up(view)

    def _line_up(self, view: View) -> None:
        """Go round the puck, never through it, to a run-up behind it."""
        length = view.table.surface.longer_side
        to_turn = cmath.phase(-self.aim / self._offset)
        to_step = _clearance(view.table) + _RUN_UP * self._swing_speed(view.table) - abs(self._offset)
        turn = _limited(to_turn, _CIRCLING_SPEED * TICK)
        step = _limited(to_step, _STEPPING_SPEED * length * TICK)
        self._offset = cmath.rect(abs(self._offset) + step, cmath.phase(self._offset) + turn)
        self.target = complex(*view.puck.position) + self._offset_within_limits(view)
        has_arrived = turn == to_turn and step == to_step
        self._settled_for = self._settled_for + TICK if has_arrived else 0.0
        if self._phase is _Phase.LINING_UP and self._settled_for >= _SETTLING:
            self._begin_swing(view)

    def _offset_within_limits(self, view: View) -> complex:
        """By a rail there may be no room behind the puck. Then the paddle slides along it instead."""
        limits = paddle_limits(view.table)
        puck = complex(*view.puck.position)
        wanted = puck + self._offset
        x, y = clamp_to_limits(limits, wanted.real, wanted.imag)
        offset = complex(x, y) - puck
        distance = abs(self._offset)
        if x != wanted.real and y == wanted.imag and abs(offset.real) < distance:
            along = math.sqrt(distance**2 - offset.real**2)
            return complex(offset.real, math.copysign(along, offset.imag))
        return offset

    def _begin_swing(self, view: View) -> None:
        to_puck = complex(*view.puck.position) - self.target
        if not paddle_of(view.table).turns and to_puck:  # a round paddle sends it along their line of centres
            self.aim = to_puck / abs(to_puck)
        self._phase = _Phase.SWINGING
        self._drift = (complex(*view.puck.velocity) / self.aim).imag * 1j * self.aim
        touching = paddle_of(view.table).half_depth + view.table.puck.radius
        self._swing_left = abs(to_puck) - touching + _FOLLOW_THROUGH * view.table.surface.longer_side
        self._swing(view)

    def _swing_speed(self, table: Table) -> float:
        shot_speed = (_HARD_SHOT_SPEED if self._is_hard else _SHOT_SPEED) * table.surface.longer_side
        return min(min(shot_speed, table.puck.max_speed) / strike_gain(table), table.paddle.max_speed)

    def _swing(self, view: View) -> None:
        speed = self._swing_speed(view.table)
        self.target += (self.aim * speed + self._drift) * TICK
        oncoming = max(0.0, -(complex(*view.puck.velocity) / self.aim).real)
        self._swing_left -= (speed + oncoming) * TICK
        if self._swing_left <= 0:
            self._phase = _Phase.OVER


def _clearance(table: Table) -> float:
    """How far apart their centres must be for the paddle to go round the puck, however it is turned."""
    return paddle_of(table).radius + table.puck.radius


def is_slow(view: View) -> bool:
    return math.hypot(*view.puck.velocity) < _SLOW * view.table.surface.longer_side


def _is_ahead(way: complex) -> bool:
    return abs(cmath.phase(way / _FORWARD)) <= _WIDEST_AIM


def _limited(amount: float, most: float) -> float:
    return min(max(amount, -most), most)
