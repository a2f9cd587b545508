"""How a person moves the paddle."""

import math
from collections.abc import Sequence

from shufflepuck.app.inputs import Controls, Inputs
from shufflepuck.match import Command, View
from shufflepuck.table import Table
from shufflepuck.table.geometry.paddle import clamp_to_limits, paddle_limits

MOUSE_REACH = 2 / 3  # table lengths per sweep of the mouse
_KEY_SPEED = 0.75  # table lengths per second
_STICK_SPEED = 1.5  # table lengths per second
_HARD_SPEED = 1.9  # table lengths per second
_KEY_EASING = 0.05  # s
_NOTCH = math.radians(12)  # of turn, for each notch of the wheel
_TURN_SPEED = 4.5  # rad/s
_MOST_TURN = math.radians(85)
_TURNS = {"turn left": 1, "turn right": -1}


class Human:
    """`steer` once a frame, then `command_at` for each tick: a frame's motion is spread over its ticks."""

    def __init__(self, view: View, faces: int = 1) -> None:
        """`faces` is -1 for a far player, who sees the table from the other end."""
        self._faces = faces
        self.target = complex(*view.me.position)
        self._target_before = self.target
        self._angle = 0.0
        self._angle_before = 0.0
        self._velocity = 0j  # from keys and sticks, in table lengths per second

    def steer(
        self, view: View, mouse: Inputs, devices: Sequence[Controls], sensitivity: float, elapsed: float
    ) -> None:
        self._move(view.table, mouse.motion * MOUSE_REACH * sensitivity, devices, elapsed)
        self._turn(mouse, devices, elapsed)

    def command_at(self, share: float) -> Command:
        """The command for a tick that falls this far through the frame."""
        target = self._target_before + (self.target - self._target_before) * share
        angle = self._angle_before + (self._angle - self._angle_before) * share
        return Command((target.real, target.imag), angle)

    def _move(self, table: Table, by_mouse: complex, devices: Sequence[Controls], elapsed: float) -> None:
        wanted_velocity = sum(device.heading * _top_speed(device) for device in devices)
        easing = -math.expm1(-elapsed / _KEY_EASING)
        self._velocity += (wanted_velocity - self._velocity) * easing

        table_length = max(table.surface.length, table.surface.width)
        moved = self.target + self._faces * table_length * (by_mouse + self._velocity * elapsed)
        self._target_before = self.target
        self.target = complex(*clamp_to_limits(paddle_limits(table), moved.real, moved.imag))

    def _turn(self, mouse: Inputs, devices: Sequence[Controls], elapsed: float) -> None:
        self._angle_before = self._angle
        if mouse.took("right click") or any("square" in device.held for device in devices):
            self._angle = 0.0
            return
        turning = sum(way for device in devices for meaning, way in _TURNS.items() if meaning in device.held)
        turned = self._angle + mouse.wheel * _NOTCH + turning * _TURN_SPEED * elapsed
        self._angle = min(max(turned, -_MOST_TURN), _MOST_TURN)


def _top_speed(device: Controls) -> float:
    if device.held & {"hard", "confirm"}:
        return _HARD_SPEED
    return _KEY_SPEED if device.stick is None else _STICK_SPEED
