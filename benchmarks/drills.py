"""Set pieces for a bot, which plays the near end against a paddle parked in a far corner."""

import cmath
import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from shufflepuck import Command, Event, Table, load_bot, load_table
from shufflepuck.match.internal import InternalMatch
from shufflepuck.match.messages import TICK
from shufflepuck.physics import Vector
from shufflepuck.table.shot import Moment, shoot

ENDLESS = {"rules.points": 999}
TOP_SPEED = 8.0  # m/s, of the shots that are tried

_OFF_THE_TABLE = 9.0  # m: a paddle that is sent this far stops in a corner

# One shot of a barrage.
_ON_THE_SPOT = 0.5  # s
_LONGEST_FLIGHT = 4.0  # s
_AFTERMATH = 0.3  # s, in which the bot gets to see how it ended

# Random shots.
_WIDEST_ORIGIN = 0.55  # m to either side
_NEAREST_ORIGIN = 0.05  # m past the centre line. The rest are within a metre of that, and most are near.
_SPEEDS = (1.0, 15.0)  # m/s, before the cut to TOP_SPEED
_LEAST_SLANT = 0.3  # rad from straight across
_TRIAL = 2  # s
_TRIAL_STRIDE = 50  # cycles between the moments of a trial


class Drill:
    def __init__(self, bot: str, table: Table, seed: int = 0) -> None:
        self.match = InternalMatch(table, seed)
        self.bot = load_bot(bot, seed)
        self.parked = Command((_OFF_THE_TABLE, -_OFF_THE_TABLE))

    def place(self, position: complex, velocity: complex = 0j) -> None:
        self.match.place_puck(Vector(position.real, position.imag), Vector(velocity.real, velocity.imag))

    def run(self, seconds: float) -> Iterator[list[Event]]:
        for _ in range(round(seconds / TICK)):
            yield self.match.tick(self.bot.act(self.match.view("near")), self.parked)

    def wait(self, seconds: float) -> None:
        for _ in self.run(seconds):
            pass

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
        drill = Drill(self.bot, load_table("classic", ENDLESS), self.seed)
        # The far player's frame is turned round, so this is the corner away from the shot.
        drill.parked = Command((math.copysign(_OFF_THE_TABLE, self.shot.origin.real), -_OFF_THE_TABLE))
        return [self._scores(drill) for _ in range(repeats)].count(True)

    def _scores(self, drill: Drill) -> bool:
        drill.place(self.shot.origin)
        drill.wait(_ON_THE_SPOT)
        drill.place(self.shot.origin, self.shot.velocity)
        _, conceded_before = drill.match.score
        has_crossed = False
        for _ in drill.run(_LONGEST_FLIGHT):
            view = drill.match.view("near")
            has_crossed = has_crossed or view.puck.position.y < 0
            is_returned = has_crossed and view.puck.position.y > 0
            if is_returned or not view.in_play:
                break
        drill.wait(_AFTERMATH)
        _, conceded = drill.match.score
        return conceded > conceded_before and drill.match.view("near").puck.position.y < 0


def shots_on_target(count: int, seed: int = 0) -> list[Shot]:
    """Random shots from the far half that would score in an empty goal. Half are at TOP_SPEED."""
    rng = random.Random(seed)
    table = load_table("classic")
    shots: list[Shot] = []
    while len(shots) < count:
        shot = _random_shot(rng)
        if _goes_in(table, shot):
            shots.append(shot)
    return shots


def _random_shot(rng: random.Random) -> Shot:
    x = rng.uniform(-_WIDEST_ORIGIN, _WIDEST_ORIGIN)
    y = _NEAREST_ORIGIN + rng.random() ** 2
    speed = min(TOP_SPEED, rng.uniform(*_SPEEDS))
    heading = rng.uniform(-math.pi + _LEAST_SLANT, -_LEAST_SLANT)
    return Shot(complex(x, y), cmath.rect(speed, heading))


def _goes_in(table: Table, shot: Shot) -> bool:
    """Into the near goal, and with no trip back up the table first."""
    origin, velocity = shot
    start = Moment(0, origin.real, origin.imag, velocity.real, velocity.imag, 0, 0)
    flight = shoot(table, start, _TRIAL, stride=_TRIAL_STRIDE)
    approach = flight.path[:-2]  # it may rattle between the posts at the end
    is_direct = all(moment.vy <= 0 for moment in approach)
    return flight.outcome == "goal" and is_direct and flight.path[-1].y < 0
