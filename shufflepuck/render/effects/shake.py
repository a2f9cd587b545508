"""The shake of the whole picture."""

import math

_HARDEST = 0.008  # as a share of the window's height
_DYING_AWAY = 9.0  # 1/s
_RATE_ACROSS = 95.0  # rad/s
_RATE_UP = 71.0  # rad/s


class Shake:
    def __init__(self) -> None:
        self._clock = 0.0  # s
        self._strength = 0.0  # from 0 to 1

    @property
    def offset(self) -> tuple[float, float]:
        reach = _HARDEST * self._strength
        return reach * math.sin(self._clock * _RATE_ACROSS), reach * math.cos(self._clock * _RATE_UP)

    def start(self, strength: float) -> None:
        self._strength = max(self._strength, strength)

    def advance(self, elapsed: float) -> None:
        self._clock += elapsed
        self._strength *= math.exp(-_DYING_AWAY * elapsed)
