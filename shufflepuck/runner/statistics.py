"""What is worth telling about a match afterwards."""

import math

from shufflepuck.match.match import Match
from shufflepuck.match.messages import SIDES, Command, Event
from shufflepuck.physics import Vector
from shufflepuck.table.shot import strike_gain

# A strike is a shot if the paddle's own motion gives the puck at least this share of its speed.
# Otherwise it is a block, and the speed is the other player's doing.
_PADDLES_SHARE = 0.5
_AT_REST = Vector(0.0, 0.0)


class Statistics:
    """A listener. Lists are [near, far]. A rally counts the turns taken at the puck."""

    def __init__(self, match: Match) -> None:
        self.fastest_shot = [0.0, 0.0]  # m/s
        self.fouls = [0, 0]
        self.last_shot = 0.0  # m/s
        self.longest_rally = 0
        self._match = match
        self._rally = 0
        self._striker: int | None = None
        self._paddle_velocities = _AT_REST, _AT_REST  # before this tick, in the table's frame

    def on_tick(self, near: Command, far: Command, events: list[Event]) -> None:
        view = self._match.view("near")
        for event in events:
            if event.side is None:
                continue
            side = SIDES.index(event.side)
            if event.kind == "strike":
                self._count_turn(side)
                self._count_shot(side, view.puck.velocity, strike_gain(view.table))
            elif event.kind == "serve":
                self._rally = 0
                self._striker = None
            elif event.kind == "foul":
                self.fouls[side] += 1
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
