"""All that a bot knows and believes. The brain keeps it up to date, and tactics read it."""

import math
import random

from shufflepuck.bots.navigation import terrain_of
from shufflepuck.bots.perception import Perception
from shufflepuck.bots.prediction import LONGEST_PATH, PredictionError, PuckPath, PuckPredictor
from shufflepuck.bots.skills import Skills
from shufflepuck.match import Motion, View
from shufflepuck.table import Table

SHOT_SPEED = 2.0  # m/s: a faster puck is a shot, and not just a loose one
LONGEST_SHOT = 6  # table lengths: one that zigzags from rail to rail goes a long way

_PATIENCE = 1.5  # s with the puck, after which it hurries ever more, for fear of the shot clock

# Prediction is its dearest thought, so it looks no further and no oftener than it needs to.
_FAR_OFF = 0.6  # s: it has no time to strike a puck that will be in the other half by then
_SHORT_HORIZON = 0.5  # s, for a puck that is very fast, going away or far off
_SHOT_LENGTH = 1.5  # table lengths for which it follows an imagined shot
_PATH_KEEPS = 0.45  # share of its horizon, while the puck stays within these of it
_SAME_PLACE = 0.004  # m
_SAME_VELOCITY = 0.025  # m/s
_LOOSELY = 8  # times those, at leisure

# Its errors are divided by its attention, which starts at 1 with each flight and grows by these.
_ATTENTION_FROM_WATCHING = 6  # per s of the flight
_ATTENTION_FROM_HURRY = 2  # per s of hurry


class Situation:
    def __init__(self, skills: Skills, rng: random.Random, view: View) -> None:
        self.skills = skills
        self.rng = rng
        self.now = view.time
        self._feel(view.me)
        self.perception = Perception(view)
        self.path = _at_rest(view)  # as it believes
        self._predicted: PuckPath | None = None  # the path, while it is worth keeping
        self._predicted_until = view.time
        self._was_at_leisure = False
        self.set_table(view.table)
        self.start_flight()

    @property
    def is_puck_away(self) -> bool:
        """Whether it sees the puck in the far half, and not coming."""
        puck = self.perception.seen.puck
        return puck.position.y > 0 and puck.velocity.y >= 0

    @property
    def is_at_leisure(self) -> bool:
        """Whether it sees the puck flying away, or out of its reach for some time to come."""
        (_, y), (_, vy), _, _ = self.perception.seen.puck
        return vy > SHOT_SPEED or y + vy * _FAR_OFF > 0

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
        self._feel(view.me)
        self.perception.look(view.time, self.skills.delay)

    def _feel(self, me: Motion) -> None:
        """It knows its own paddle with no delay."""
        self.paddle = complex(*me.position)
        self.paddle_angle = me.angle

    def start_flight(self) -> None:
        """Draw what stays the same until the puck next hits something."""
        self._errors = PredictionError(self.rng)
        self._predicted = None
        self.knows_the_flight = False  # a tactic may say so, and then it does not misjudge the puck
        self.roll = self.rng.random()  # from 0 to 1, for tactics that act on only some flights

    def predict(self) -> None:
        """Renew the path. A slow puck, or one that it has watched for long, is judged better."""
        perception, seen = self.perception, self.perception.seen
        if not seen.in_play:
            self.path = _at_rest(seen)
            return
        if self._is_path_still_true():
            return
        watched_for = seen.time - perception.flight_start
        attention = 1 + _ATTENTION_FROM_WATCHING * watched_for + _ATTENTION_FROM_HURRY * self.hurry
        speed = math.hypot(*seen.puck.velocity)
        difficulty = 0.0 if self.knows_the_flight else min(1.0, speed / SHOT_SPEED)
        error_size = self.skills.misjudgement * perception.fatigue * difficulty / attention
        horizon = max(_SHORT_HORIZON, LONGEST_PATH * SHOT_SPEED / max(speed, SHOT_SPEED))
        if self.is_at_leisure:
            horizon = _SHORT_HORIZON
        self.path = self.predictor.flight(
            seen.puck, seen.time, self._errors, error_size, seen.blocks, horizon
        )
        self._predicted = self.path
        self._was_at_leisure = self.is_at_leisure
        self._predicted_until = seen.time + horizon * _PATH_KEEPS

    def _is_path_still_true(self) -> bool:
        """Whether the puck is doing what was expected, and the path still reaches far enough ahead."""
        path, seen = self.path, self.perception.seen
        if path is not self._predicted or seen.time > self._predicted_until:
            return False
        position, velocity = complex(*seen.puck.position), complex(*seen.puck.velocity)
        if self.is_at_leisure != self._was_at_leisure:
            return False
        tolerance = _LOOSELY if self.is_at_leisure else 1.0
        is_in_place = abs(path.position_at(seen.time) - position) < tolerance * _SAME_PLACE
        return is_in_place and abs(path.velocity_at(seen.time) - velocity) < tolerance * _SAME_VELOCITY

    def predict_shot(self, puck: Motion, table_lengths: float = _SHOT_LENGTH) -> PuckPath:
        """The path of a shot that has not been played, or not this time, for about that far."""
        horizon = table_lengths * self.table.surface.length / max(math.hypot(*puck.velocity), SHOT_SPEED)
        return self.predictor.flight(puck, self.now, self._errors, 0.0, self.perception.seen.blocks, horizon)


def _at_rest(view: View) -> PuckPath:
    return PuckPath(view.time, [(*view.puck.position, 0.0, 0.0, 0.0, 0.0)])
