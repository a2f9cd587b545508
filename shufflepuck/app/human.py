"""A person's hand on the paddle."""

import math
from collections.abc import Sequence

from shufflepuck.app.inputs import Controls, Inputs
from shufflepuck.match import Command, View
from shufflepuck.table.geometry.paddle import clamp_to_limits, paddle_limits

MOUSE_REACH = 2 / 3  # table lengths per window height of mouse motion
_KEY_SPEED, _HARD_SPEED, _STICK_SPEED = 0.75, 1.9, 1.5  # table lengths per second
_KEY_EASING = 0.05  # s
_NOTCH = math.radians(12)
_TURN_SPEED = 4.5  # rad/s
_MOST_TURN = math.radians(85)


class Human:
    """`steer` once a frame, then `command_at` for each tick: a frame's motion is spread over its ticks."""

    def __init__(self, view: View, faces: int = 1) -> None:
        """`faces` is -1 for a far player, who sees the table from the other end."""
        self._faces = faces
        self._before = self.target = complex(*view.me.position)
        self._angle_before = self._angle = 0.0
        self._velocity = 0j

    def steer(
        self, view: View, mouse: Inputs, devices: Sequence[Controls], sensitivity: float, elapsed: float
    ) -> None:
        size = max(view.table.surface.length, view.table.surface.width)
        wanted, turning, is_squared = 0j, 0, mouse.took("right click")
        for device in devices:
            is_hard = bool(device.held & {"hard", "confirm"})
            wanted += device.heading * (
                _HARD_SPEED if is_hard else _KEY_SPEED if device.stick is None else _STICK_SPEED
            )
            turning += ("turn left" in device.held) - ("turn right" in device.held)
            is_squared |= "square" in device.held
        self._velocity += (wanted - self._velocity) * -math.expm1(-elapsed / _KEY_EASING)

        moved = self.target + self._faces * size * (
            mouse.motion * MOUSE_REACH * sensitivity + self._velocity * elapsed
        )
        self._before = self.target
        self.target = complex(*clamp_to_limits(paddle_limits(view.table), moved.real, moved.imag))
        turned = self._angle + mouse.wheel * _NOTCH + turning * _TURN_SPEED * elapsed
        self._angle_before, self._angle = (
            self._angle,
            0.0 if is_squared else min(max(turned, -_MOST_TURN), _MOST_TURN),
        )

    def command_at(self, share: float) -> Command:
        target = self._before + (self.target - self._before) * share
        return Command(
            (target.real, target.imag), self._angle_before + (self._angle - self._angle_before) * share
        )
