"""The hints about the controls fade once the player is playing, and come back for one who seems lost."""

import math

from shufflepuck.match.frame import Pose
from shufflepuck.render.gl.transforms import clamp

_SHOWN_FOR = 7.0  # s from the start of play
_IDLE = 5.0  # s without a move of the paddle
_LEAST_MOVE = 0.01  # m
_FADING_TIME = 0.8  # s


class FadingHints:
    def __init__(self) -> None:
        self.opacity = 1.0
        self._age = 0.0  # s
        self._moved_at = 0.0  # s
        self._moved_to = 0.0, 0.0

    def advance(self, paddle: Pose, elapsed: float) -> None:
        self._age += elapsed
        if math.dist(self._moved_to, (paddle.x, paddle.y)) > _LEAST_MOVE:
            self._moved_at = self._age
            self._moved_to = paddle.x, paddle.y
        are_wanted = self._age < _SHOWN_FOR or self._age > self._moved_at + _IDLE
        self.opacity = clamp(self.opacity + (1 if are_wanted else -1) * elapsed / _FADING_TIME)
