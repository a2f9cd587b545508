"""What is worth telling about a match afterwards."""

import math
from dataclasses import dataclass, field

from shufflepuck.match.match import Match
from shufflepuck.match.messages import SIDES, Event


@dataclass
class Statistics:
    """Lists are [near, far]. A rally counts the turns taken at the puck."""

    fastest_shot: list[float] = field(default_factory=lambda: [0.0, 0.0])
    fouls: list[int] = field(default_factory=lambda: [0, 0])
    own_goals: list[int] = field(default_factory=lambda: [0, 0])
    last_shot: float = 0.0
    longest_rally: int = 0
    _rally: int = 0
    _striker: int | None = None

    def count(self, match: Match, events: list[Event]) -> None:
        """Call after each tick, with what it returned."""
        for event in events:
            if event.side is None:
                continue
            side = SIDES.index(event.side)
            if event.kind == "strike":
                self._count_strike(side, math.hypot(*match.view("near").puck.velocity))
            elif event.kind == "serve":
                self._rally = 0
                self._striker = None
            elif event.kind == "foul":
                self.fouls[side] += 1
            elif event.kind == "own_goal":
                self.own_goals[side] += 1

    def _count_strike(self, side: int, puck_speed: float) -> None:
        self.last_shot = puck_speed
        self.fastest_shot[side] = max(self.fastest_shot[side], puck_speed)
        if side != self._striker:
            self._striker = side
            self._rally += 1
            self.longest_rally = max(self.longest_rally, self._rally)
