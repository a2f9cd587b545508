"""What is worth telling about a match afterwards."""

import math
from dataclasses import dataclass, field

from shufflepuck.match.controls import exact_motions
from shufflepuck.match.match import Match
from shufflepuck.match.messages import SIDES, Event, Side


@dataclass
class Statistics:
    """Lists are [near, far]. A rally counts the turns taken at the puck."""

    fastest_shot: list[float] = field(default_factory=lambda: [0.0, 0.0])
    fouls: list[int] = field(default_factory=lambda: [0, 0])
    own_goals: list[int] = field(default_factory=lambda: [0, 0])
    last_shot: float = 0.0
    longest_rally: int = 0
    _rally: int = 0
    _striker: Side | None = None

    def count(self, match: Match, events: list[Event]) -> None:
        for event in events:
            side = SIDES.index(event.side or "near")
            if event.kind == "strike":
                self.last_shot = math.hypot(*exact_motions(match)[0][2:4])
                self.fastest_shot[side] = max(self.fastest_shot[side], self.last_shot)
                self._rally += event.side != self._striker
                self._striker, self.longest_rally = event.side, max(self.longest_rally, self._rally)
            elif event.kind == "serve":
                self._rally, self._striker = 0, None
            elif event.kind == "foul":
                self.fouls[side] += 1
            elif event.kind == "own_goal":
                self.own_goals[side] += 1
