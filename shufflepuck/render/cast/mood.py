"""How a figure feels about the match."""

import math

from shufflepuck.match import Event
from shufflepuck.render.gl.transforms import clamp

_STIRRED_BY = {"goal": 1.0, "over": 3.0}  # the level that each kind of event leaves
_CALMING = 0.45  # of that level, lost each second
_FULLY_SHOWN = 0.5  # the level below which a feeling starts to fade from view


class Mood:
    """That of the far side's player."""

    def __init__(self) -> None:
        self._level = 0.0  # positive after winning something, and negative after losing

    @property
    def feeling(self) -> float:
        """What shows, from -1 to 1."""
        return clamp(self._level / _FULLY_SHOWN, -1.0, 1.0)

    @property
    def joy(self) -> float:
        return max(self.feeling, 0.0)

    @property
    def gloom(self) -> float:
        return max(-self.feeling, 0.0)

    def react(self, event: Event) -> None:
        if event.kind in _STIRRED_BY:
            level = _STIRRED_BY[event.kind]
            self._level = level if event.side == "far" else -level

    def advance(self, elapsed: float) -> None:
        calmer = max(0.0, abs(self._level) - _CALMING * elapsed)
        self._level = math.copysign(calmer, self._level)
