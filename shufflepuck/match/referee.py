"""The shot clock, and the watch for a puck that nobody can play."""

from typing import Literal

from shufflepuck.match.messages import TICK
from shufflepuck.physics import Vector, extras
from shufflepuck.table import Table
from shufflepuck.table.geometry.floorplan import floorplan_of, half_of
from shufflepuck.table.geometry.layout import FAR, NEAR

_STILL = 0.03  # m/s
_PATIENCE = round(1.0 / TICK)  # ticks for which a puck lies still before its place is judged


class Referee:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.side = NEAR  # whose half the puck is in
        self._held = self._still = 0  # ticks

    @property
    def seconds_left(self) -> float | None:
        clock = self.table.rules.shot_clock
        return max(0.0, clock - self._held * TICK) if clock else None

    def restart(self, side: int) -> None:
        self.side, self._held, self._still = side, 0, 0

    def watch(self, puck: extras.Motion) -> Literal["foul", "dead"] | None:
        """Called each tick. A foul is against `side`; a dead puck is nobody's fault."""
        x, y, vx, vy, _, _ = puck
        side = NEAR if y < 0 else FAR if y > 0 else self.side
        if side != self.side:
            self.restart(side)
        self._held += 1
        self._still = self._still + 1 if vx * vx + vy * vy < _STILL * _STILL else 0
        if (
            self._still
            and self._still % _PATIENCE == 0
            and not any(self._reaches(s, x, y) for s in (NEAR, FAR))
        ):
            return "dead"
        if 0 < self.table.rules.shot_clock <= self._held * TICK:
            on_the_line = abs(y) < self.table.puck.radius
            return "foul" if self._reaches(side, x, y) and not on_the_line else "dead"
        return None

    def _reaches(self, side: int, x: float, y: float) -> bool:
        return floorplan_of(self.table).can_reach(half_of(self.table, side), Vector(x, y))
