"""How a person moves the paddle: from the mouse, the keys or a gamepad to a command for each tick."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from shufflepuck.desktop.inputs import DeviceState
from shufflepuck.match import Command, Match, View
from shufflepuck.match.messages import TICK, Side
from shufflepuck.runner.strike import Strike, first_aim, is_slow
from shufflepuck.table.geometry.paddle import clamp_to_limits, paddle_limits

MOUSE_REACH = 2 / 3  # table lengths per unit of the mouse's motion
_KEY_SPEED = 0.75  # table lengths per second
_STICK_SPEED = 1.5  # table lengths per second
_HARD_SPEED = 1.9  # table lengths per second
_KEY_EASING = 0.05  # s
_NOTCH = math.radians(12)  # of turn, for each notch of the wheel
_TURN_SPEED = 4.5  # rad/s
_MOST_TURN = math.radians(85)
_TURNS = {"turn left": 1, "turn right": -1}


class Steering(NamedTuple):
    """One player's share of a frame's input. Directions are as on the screen."""

    devices: Sequence[DeviceState]
    motion: complex = 0j  # of the mouse, in mouse units, times the sensitivity
    wheel: float = 0.0  # notches


class Human:
    """`steer` once a frame, then `act` for each tick. A frame's motion is spread over its ticks."""

    def __init__(self, match: Match, side: Side) -> None:
        self._match = match
        self._side = side
        self.target = complex(*match.view(side).me.position)
        self.uses_buttons = False  # the keys or a gamepad have moved the paddle since the mouse last did
        self._target_before = self.target
        self._angle = 0.0
        self._angle_before = 0.0
        self._frame_start = 0.0  # s, in the match's time
        self._frame_length = TICK  # s
        self._velocity = 0j  # from keys and sticks, in table lengths per second
        self._rightward = 1 + 0j  # the screen's right, in this player's own frame
        self._strike: Strike | None = None
        self._wants_to_aim = False  # the button is held, and no strike has come of it yet

    @property
    def is_striking(self) -> bool:
        return self._strike is not None

    @property
    def aim(self) -> complex | None:
        """Where the strike button would send the puck now, in this player's own frame."""
        if self._strike:
            return self._strike.aim if self._strike.is_aiming else None
        if not self.uses_buttons:
            return None
        return first_aim(self._match.view(self._side))

    def steer(self, steering: Steering, rightward: complex, time: float, elapsed: float) -> None:
        """For the frame that starts at `time`. `rightward` is the table's direction that shows as right."""
        self._frame_start = time
        self._frame_length = elapsed
        self._rightward = rightward if self._side == "near" else -rightward
        self._target_before = self.target
        self._angle_before = self._angle
        if steering.motion:
            self.uses_buttons = False
        elif any(device.held or device.stick for device in steering.devices):
            self.uses_buttons = True
        self._use_strike_button(steering.devices, elapsed)
        if self._strike is None:
            self._move(steering, elapsed)
            self._turn(steering, elapsed)

    def act(self, view: View) -> Command:
        if self._strike:
            return self._strike_on(self._strike, view)
        share = (view.time + TICK - self._frame_start) / self._frame_length  # at this tick's end
        target = self._target_before + (self.target - self._target_before) * share
        angle = self._angle_before + (self._angle - self._angle_before) * share
        return Command((target.real, target.imag), angle)

    def target_after(self, motion: complex) -> complex:
        """Where the target would be after this much more motion on the screen."""
        table = self._match.table
        moved = self.target + self._rightward * table.surface.longer_side * MOUSE_REACH * motion
        return complex(*clamp_to_limits(paddle_limits(table), moved.real, moved.imag))

    def let_go(self) -> None:
        """Drop any strike, as when play stops or the puck is put somewhere else."""
        self._strike = None
        self._wants_to_aim = False
        self._velocity = 0j

    def _use_strike_button(self, devices: Sequence[DeviceState], elapsed: float) -> None:
        is_held = any("confirm" in device.held for device in devices)
        is_fresh = any("confirm" in device.pressed for device in devices)
        self._wants_to_aim = is_fresh or (self._wants_to_aim and is_held)
        if self._wants_to_aim and self._strike is None:
            view = self._match.view(self._side)
            aim = first_aim(view)
            if aim and (is_fresh or is_slow(view)):  # holding the button does not make saves by itself
                self.let_go()
                self._strike = Strike(view, aim)
        if self._strike:
            push = self._rightward * sum(device.heading for device in devices)
            is_hard = any("hard" in device.held for device in devices)
            self._strike.steer(push, is_held, is_hard, elapsed)

    def _strike_on(self, strike: Strike, view: View) -> Command:
        command = strike.command(view)
        self.target = strike.target
        self._target_before = strike.target
        if strike.is_over:
            self._strike = None
        return command

    def _move(self, steering: Steering, elapsed: float) -> None:
        wanted_velocity = sum(device.heading * _top_speed(device) for device in steering.devices)
        easing = -math.expm1(-elapsed / _KEY_EASING)
        self._velocity += (wanted_velocity - self._velocity) * easing
        self.target = self.target_after(steering.motion + self._velocity * elapsed / MOUSE_REACH)

    def _turn(self, steering: Steering, elapsed: float) -> None:
        held = [meaning for device in steering.devices for meaning in device.held]
        if "square" in held:
            self._angle = 0.0
            return
        turning = sum(_TURNS.get(meaning, 0) for meaning in held)
        turned = self._angle + steering.wheel * _NOTCH + turning * _TURN_SPEED * elapsed
        self._angle = min(max(turned, -_MOST_TURN), _MOST_TURN)


def _top_speed(device: DeviceState) -> float:
    if "hard" in device.held:
        return _HARD_SPEED
    return _KEY_SPEED if device.stick is None else _STICK_SPEED
