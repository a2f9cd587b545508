"""What is worth telling about a match afterwards."""

import math
from dataclasses import dataclass, field

from shufflepuck.match.match import Match
from shufflepuck.match.messages import SIDES, Event
from shufflepuck.physics import Vector
from shufflepuck.table.shot import strike_gain

# A strike is a shot if the paddle's own motion gives the puck at least this share of its speed.
# Otherwise it is a block, and the speed is the other player's doing.
_PADDLES_SHARE = 0.5
_AT_REST = Vector(0.0, 0.0)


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
    _paddle_velocities: tuple[Vector, Vector] = (_AT_REST, _AT_REST)  # before this tick, in the table's frame

    def count(self, match: Match, events: list[Event]) -> None:
        """Call after each tick, with what it returned. Only the shots need the ticks that have no events."""
        view = match.view("near")
        for event in events:
            if event.side is None:
                continue
            side = SIDES.index(event.side)
            if event.kind == "strike":
                self._count_turn(side)
                self._count_shot(side, view.puck.velocity, strike_gain(match.table))
            elif event.kind == "serve":
                self._rally = 0
                self._striker = None
            elif event.kind == "foul":
                self.fouls[side] += 1
            elif event.kind == "own_goal":
                self.own_goals[side] += 1
        self._paddle_velocities = view.me.velocity, view.opponent.velocity

    def _count_shot(self, side: int, puck: Vector, gain: float) -> None:
        """`puck` is its velocity after the strike, and `gain` its speed per unit of the paddle's."""
        speed = math.hypot(*puck)
        if speed == 0:
            return
        paddle = self._paddle_velocities[side]
        paddle_speed_along_shot = (paddle.x * puck.x + paddle.y * puck.y) / speed
        if gain * paddle_speed_along_shot >= _PADDLES_SHARE * speed:
            self.last_shot = speed
            self.fastest_shot[side] = max(self.fastest_shot[side], speed)

    def _count_turn(self, side: int) -> None:
        if side != self._striker:
            self._striker = side
            self._rally += 1
            self.longest_rally = max(self.longest_rally, self._rally)
