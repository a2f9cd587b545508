"""Set pieces for a bot, which plays the near end against a paddle parked in a far corner."""

import cmath
import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from shufflepuck import Command, Event, Table, load_bot, load_table
from shufflepuck.match.hosted import HostedMatch
from shufflepuck.match.messages import TICK
from shufflepuck.physics import Vector
from shufflepuck.table.shot import Moment, shoot


class Drill:
    def __init__(self, bot: str, table: Table, seed: int = 0) -> None:
        self.match, self.bot = HostedMatch(table, seed), load_bot(bot, seed)
        self.parked = Command((9, -9))

    def place(self, position: complex, velocity: complex = 0j) -> None:
        self.match.place_puck(Vector(position.real, position.imag), Vector(velocity.real, velocity.imag))

    def run(self, seconds: float) -> Iterator[list[Event]]:
        for _ in range(round(seconds / TICK)):
            yield self.match.tick(self.bot.act(self.match.view("near")), self.parked)

    def clears(self, seconds: float) -> bool:
        """Whether the puck crosses the centre line in time, and before it is in the bot's own goal."""
        for _ in self.run(seconds):
            view = self.match.view("near")
            if view.puck.position.y > 0 or not view.in_play:
                return view.in_play
        return False


class Shot(NamedTuple):
    origin: complex
    velocity: complex


@dataclass
class Barrage:
    """One shot, repeated at one bot. The puck lies on its spot for half a second before each."""

    bot: str
    shot: Shot
    seed: int = 0

    def goals(self, repeats: int) -> int:
        drill = Drill(self.bot, load_table("classic", {"rules.points": 999}), self.seed)
        drill.parked = Command((math.copysign(9, self.shot.origin.real), -9))
        return sum(self._scores(drill) for _ in range(repeats))

    def _scores(self, drill: Drill) -> bool:
        drill.place(self.shot.origin)
        list(drill.run(0.5))
        drill.place(*self.shot)
        before = drill.match.score[1]
        has_crossed = False
        for _ in drill.run(4):
            view = drill.match.view("near")
            has_crossed |= view.puck.position.y < 0
            if not view.in_play or (has_crossed and view.puck.position.y > 0):
                break
        list(drill.run(0.3))
        return drill.match.score[1] > before and drill.match.view("near").puck.position.y < 0


def shots_on_target(count: int, seed: int = 0) -> list[Shot]:
    """Random shots from the far half that would score in an empty goal. Half are at the full 8 m/s."""
    rng, table = random.Random(seed), load_table("classic")
    shots: list[Shot] = []
    while len(shots) < count:
        origin = complex(rng.uniform(-0.55, 0.55), 0.05 + rng.random() ** 2)
        velocity = cmath.rect(min(8, rng.uniform(1, 15)), rng.uniform(-math.pi + 0.3, -0.3))
        flight = shoot(
            table, Moment(0, origin.real, origin.imag, velocity.real, velocity.imag, 0, 0), 2, stride=50
        )
        if (
            flight.outcome == "goal"
            and all(moment.vy <= 0 for moment in flight.path[:-2])
            and flight.path[-1].y < 0
        ):
            shots.append(Shot(origin, velocity))
    return shots
