"""How a figure feels about the match."""

from shufflepuck.match import Event
from shufflepuck.match.messages import Side
from shufflepuck.render.gl.transforms import clamp

_ACTS = {"goal": ("gloat", "wince"), "over": ("win", "loss")}  # for good news, and for bad
_LASTS = {"goal": 2.0, "over": 12.0}  # s
_FADING_TIME = 0.5  # s, at the end of that


class Mood:
    def __init__(self, supports: Side = "far") -> None:
        self.act = ""  # which shows it
        self._supports = supports
        self._is_glad = False
        self._time_left = 0.0  # s

    @property
    def strength(self) -> float:
        """From 0 to 1."""
        return clamp(self._time_left / _FADING_TIME)

    @property
    def feeling(self) -> float:
        """From -1, gloom, to 1, joy."""
        return self.strength if self._is_glad else -self.strength

    def react(self, event: Event) -> None:
        if event.kind in _ACTS:
            glad, sorry = _ACTS[event.kind]
            self._is_glad = event.side == self._supports
            self.act = glad if self._is_glad else sorry
            self._time_left = _LASTS[event.kind]

    def forget(self) -> None:
        self._time_left = 0.0

    def advance(self, elapsed: float) -> None:
        self._time_left = max(0.0, self._time_left - elapsed)
