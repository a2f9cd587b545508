"""The room's lighting follows the match: a goal floods it with colour, and at match point it goes down.

A change spreads outwards from the table, so that each frame has only two narrow bands to light anew.
"""

import math
from typing import NamedTuple

from shufflepuck.match import Event
from shufflepuck.render import palette
from shufflepuck.render.gl.shader import Uniforms

_FLOOD_TIME = 0.7  # s from a goal until the colour begins to go
_SWEEP_TIME = 0.42  # s
_SOFT_EDGE = 0.035  # of the way from the middle of the picture to its side


class Lighting(NamedTuple):
    level: float = 1.0  # of the usual lamps
    flood: str = palette.BLACK  # the colour of rays of light
    on_patrons: float = 1.0  # as a multiple of their usual brightness


USUAL = Lighting()
_MATCH_POINT = Lighting(level=0.36, on_patrons=0.4)
_GOALS = {side: Lighting(0.55, colour, on_patrons=3.5) for side, colour in palette.SIDE_COLOURS.items()}
_WINS = {"near": _GOALS["near"]._replace(flood="#ffb830"), "far": _GOALS["far"]}


class Sweep(NamedTuple):
    """One lighting gives way to another. A reach is 0 in the picture's middle, and 1 at its sides."""

    before: Lighting = USUAL
    after: Lighting = USUAL
    progress: float = 1.0

    @property
    def is_usual(self) -> bool:
        return self.after == USUAL and self.progress == 1

    @property
    def edge(self) -> tuple[float, float]:
        """The reach within which all is as `after`, and that past which all is as `before`."""
        outer = self.progress * (1 + _SOFT_EDGE)
        return outer - _SOFT_EDGE, outer

    @property
    def uniforms(self) -> Uniforms:
        """As house_lights.frag takes them."""
        before, after = (
            (*palette.srgb(lighting.flood), lighting.level) for lighting in (self.before, self.after)
        )
        return {"before": before, "after": after, "edge": self.edge}

    def changed_since(self, drawn: "Sweep") -> tuple[float, float]:
        """The least and the greatest reach at which a picture with that lighting is out of date."""
        _, outer = self.edge
        if drawn.before == self.before and drawn.progress <= self.progress:
            inner, _ = drawn.edge
            return max(0.0, inner) if drawn.after == self.after else 0.0, outer
        return (0.0, outer) if (drawn.after, drawn.progress) == (self.before, 1) else (0.0, 1.0)


class HouseLights:
    def __init__(self) -> None:
        self.sweep = Sweep()
        self._is_new = True
        self._flood = USUAL
        self._flood_left = 0.0  # s

    def react(self, event: Event) -> None:
        if event.side and event.kind == "goal":
            self._flood, self._flood_left = _GOALS[event.side], _FLOOD_TIME
        elif event.side and event.kind == "over":
            self._flood, self._flood_left = _WINS[event.side], math.inf
            if self.sweep.after == _GOALS[event.side]:  # in slow motion, its goal came in an earlier frame
                self.sweep = self.sweep._replace(after=self._flood)

    def advance(self, elapsed: float, is_match_point: bool) -> None:
        if self._is_new and is_match_point:  # as after a jump back in a replay: they were down already
            self.sweep = Sweep(after=_MATCH_POINT)
        self._is_new = False
        sweep = self.sweep
        wanted = self._flood if self._flood_left > 0 else _MATCH_POINT if is_match_point else USUAL
        if sweep.progress == 1 and wanted != sweep.after:
            sweep = Sweep(sweep.after, wanted, 0.0)
        self.sweep = sweep._replace(progress=min(1.0, sweep.progress + elapsed / _SWEEP_TIME))
        self._flood_left -= elapsed
