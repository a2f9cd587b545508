"""All that a bot knows and believes at one tick. The brain keeps it up to date, and tactics read it."""

import math
import random

from shufflepuck.bots.navigation import terrain_of
from shufflepuck.bots.perception import Perception
from shufflepuck.bots.prediction import PredictionError, PuckPath, PuckPredictor
from shufflepuck.bots.skills import Skills
from shufflepuck.match import Motion, View
from shufflepuck.table import Table

SHOT_SPEED = 2.0  # m/s: a faster puck is a shot, and not just a loose one

_PATIENCE = 1.5  # s with the puck, after which it hurries ever more, for fear of the shot clock

# Its errors are divided by its attention, which starts at 1 with each flight and grows by these.
_ATTENTION_FROM_WATCHING = 6  # per s of the flight
_ATTENTION_FROM_HURRY = 2  # per s of hurry


class Situation:
    def __init__(self, skills: Skills, rng: random.Random, view: View) -> None:
        self.skills = skills
        self.rng = rng
        self.now = view.time
        self._me = view.me
        self.perception = Perception(view)
        self.path = PuckPath(view.time, [(*view.puck.position, 0.0, 0.0, 0.0, 0.0)])  # as it believes
        self.set_table(view.table)
        self.start_flight()

    @property
    def paddle(self) -> complex:
        """Its own, which it feels with no delay."""
        return complex(*self._me.position)

    @property
    def is_puck_away(self) -> bool:
        """Whether it sees the puck in the far half, and not coming."""
        puck = self.perception.seen.puck
        return puck.position.y > 0 and puck.velocity.y >= 0

    @property
    def hurry(self) -> float:
        """Seconds for which it has had the puck for too long."""
        return max(0.0, self.now - self.perception.holding_since - _PATIENCE)

    def set_table(self, table: Table) -> None:
        self.table = table
        self.terrain = terrain_of(table)
        self.predictor = PuckPredictor(table)

    def look(self, view: View) -> None:
        self.now = view.time
        self._me = view.me
        self.perception.look(view, self.skills.delay)

    def start_flight(self) -> None:
        """Draw what stays the same until the puck next hits something."""
        self._errors = PredictionError(self.rng)
        self.roll = self.rng.random()  # from 0 to 1, for tactics that act on only some flights

    def predict(self) -> None:
        """Renew the path. A slow puck, or one that it has watched for long, is judged better."""
        perception, seen = self.perception, self.perception.seen
        watched_for = seen.time - perception.flight_start
        attention = 1 + _ATTENTION_FROM_WATCHING * watched_for + _ATTENTION_FROM_HURRY * self.hurry
        difficulty = min(1.0, math.hypot(*seen.puck.velocity) / SHOT_SPEED)
        error_size = self.skills.misjudgement * perception.fatigue * difficulty / attention
        self.path = self.predictor.flight(seen.puck, seen.time, self._errors, error_size, seen.blocks)

    def predict_shot(self, puck: Motion) -> PuckPath:
        """The path of a shot that has not been played, or not this time."""
        return self.predictor.flight(puck, self.now, self._errors, 0.0, self.perception.seen.blocks)
