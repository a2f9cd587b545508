"""Whether each opponent's hint is true: `python -m benchmarks.hints [GOALS]`.

Each class is one scripted person, who either follows the hint or does not, and is otherwise the same.
"""

import functools
import math
import sys
from typing import NamedTuple

from benchmarks.bouts import Tally, play_goals
from benchmarks.people import Aim, Expert, Novice, Person, Regular
from shufflepuck import View, load_bot, load_table
from shufflepuck.cli.common import print_table

_USUAL_GOALS = 300


class Pupil(Person):
    def __init__(self, seed: int, *, follows: bool) -> None:
        super().__init__(seed)
        self.follows = follows

    def either_side(self) -> int:
        return self.rng.choice((-1, 1))


class HitsHard(Pupil, Novice):
    """Or pats the puck."""

    _PAT = 0.45  # share of the hand's speed

    def choose_aim(self, puck: complex) -> Aim:
        return super().choose_aim(puck)._replace(effort=1.0 if self.follows else self._PAT)


class TakesItsTime(Pupil, Novice):
    """Early in the match it holds the puck for as long as the shot clock allows. Or it plays on as ever."""

    _EARLY = 45.0  # s
    _HOLDS_FOR = 5.0  # s
    _since = 0.0

    def decide(self, now: float, seen: View) -> None:
        if seen.puck.position.y > 0 or not seen.in_play:
            self._since = now
        super().decide(now, seen)

    def _swing(self, now: float, through: complex, speed: float) -> None:
        is_leaving = self.puck_in(1.0).imag > 0
        is_stalling = self.follows and now < min(self._EARLY, self._since + self._HOLDS_FOR)
        if is_leaving or not is_stalling:
            super()._swing(now, through, speed)


class AimsInsideAPost(Pupil, Regular):
    """Or at the middle half of the goal."""

    _INSIDE = 0.9
    _MIDDLE = 0.5

    def choose_aim(self, puck: complex) -> Aim:
        if self.follows:
            return Aim(self.target(self._INSIDE * self.either_side()))
        return Aim(self.target(self.rng.uniform(-self._MIDDLE, self._MIDDLE)))


class Banks(Pupil, Regular):
    """Or shoots straight."""

    def choose_aim(self, puck: complex) -> Aim:
        return Aim(self.target(self.rng.uniform(-1, 1), self.either_side() if self.follows else 0))


class RepliesAtOnce(Pupil, Regular):
    """Or first takes a breath, for two and a half seconds from the puck's arrival."""

    _BREATH = 2.5  # s
    _since = 0.0

    def decide(self, now: float, seen: View) -> None:
        if seen.puck.position.y > 0:
            self._since = now
        super().decide(now, seen)

    def _swing(self, now: float, through: complex, speed: float) -> None:
        is_leaving = self.puck_in(0.5).imag > 0
        if self.follows or is_leaving or now > self._since + self._BREATH:
            super()._swing(now, through, speed)


class SavesItsPace(Pupil, Regular):
    """It plays softly from deep in its half, and hard only from near the line. Or always hard."""

    _SOFT = 0.3  # share of the hand's speed
    _NEAR_THE_LINE = 0.55  # share of its half

    def choose_aim(self, puck: complex) -> Aim:
        is_deep = puck.imag < -self._NEAR_THE_LINE * self.ground.depth
        return super().choose_aim(puck)._replace(effort=self._SOFT if self.follows and is_deep else 1.0)


class CommitsToAPost(Pupil, Regular):
    """It notes the side that the other paddle first settles on, and holds to that until the puck comes."""

    _STILL = 0.3  # m/s
    _TO_THE_POST = 0.55  # share of the mouth's half width
    _side = 0.0

    def first_wind_up(self, seen: View) -> float:
        if seen.puck.position.y < 0 or not seen.in_play:
            self._side = 0.0
        elif not self._side and math.hypot(*seen.opponent.velocity) < self._STILL:
            side = self.wind_up_side(seen)
            self._side = side if abs(side) == 1 else 0.0
        return self._side

    def by_post(self, side: float, depth: float) -> complex:
        mouth = self.ground.own_goal
        return complex(mouth.centre + side * self._TO_THE_POST * mouth.width / 2, depth)


class DoubtsTheWindUp(CommitsToAPost):
    """It guards the side that the first wind-up does not show. Or it believes what it sees."""

    def guard_spot(self, seen: View, puck: complex) -> complex:
        side = self.first_wind_up(seen)
        return self.by_post(-side if self.follows else side, super().guard_spot(seen, puck).imag)


class GuardsThePost(CommitsToAPost):
    """It stays deep, on the side of the wind-up. Or it stands out in the middle, as for a straight shot."""

    _DEEP = 0.07  # m from its goal line
    _OUT = 0.3  # m
    _TO_THE_POST = 0.35

    def guard_spot(self, seen: View, puck: complex) -> complex:
        if self.follows:
            return self.by_post(self.wind_up_side(seen), self._DEEP - self.ground.depth)
        return self.by_post(0, self._OUT - self.ground.depth)


class ShowsOneShotAndPlaysAnother(Pupil, Expert):
    """It lines up straight, then steps across and banks at once. Or it lines up for the bank all along."""

    _SHOWS_FOR = 0.3  # s
    _bank: Aim | None = None

    def choose_aim(self, puck: complex) -> Aim:
        bank = Aim(self.target(self.rng.uniform(-0.5, 0.5), self.either_side()))
        self._bank = bank
        return Aim(self.target(0)) if self.follows and abs(self.seen_velocity) < 0.3 else bank

    def is_ready(self, now: float) -> bool:
        if self._bank is None or self.aim is not self._bank or not self.follows:
            has_shown = now >= self.lined_up_since + self._SHOWS_FOR
            if has_shown and self.follows:
                self.aim = self._bank
                return False
            return has_shown
        return True


class Lesson(NamedTuple):
    pupil: type[Pupil]
    points: int = 7  # of a game


LESSONS = {
    "pip": Lesson(HitsHard),
    "mallow": Lesson(TakesItsTime, points=3),  # the hint is about the opening
    "bollard": Lesson(AimsInsideAPost),
    "tusk": Lesson(Banks),
    "moxie": Lesson(RepliesAtOnce),
    "echo": Lesson(SavesItsPace),
    "juke": Lesson(DoubtsTheWindUp),
    "carom": Lesson(GuardsThePost),
    "vesper": Lesson(ShowsOneShotAndPlaysAnother),
}


def lesson(opponent: str, goals: int, *, follows: bool, seed: int = 0) -> Tally:
    pupil, points = LESSONS[opponent]
    table = load_table("classic", {"rules.points": points})
    players = functools.partial(pupil, follows=follows), functools.partial(load_bot, opponent)
    return play_goals(*players, table, goals, seed)


def main() -> None:
    goals = int(sys.argv[1]) if len(sys.argv) > 1 else _USUAL_GOALS
    rows = []
    for opponent in sys.argv[2:] or LESSONS:
        tallies = [lesson(opponent, goals, follows=follows) for follows in (True, False)]
        rows.append([opponent, *(tally.share_in_words for tally in tallies)])
    print_table(["Opponent", "Following the hint", "Not following it"], rows)


if __name__ == "__main__":
    main()
