"""Whether each opponent's hint is true on its own table: `python -m benchmarks.hints [OPPONENT...]`.

Each class is one scripted person, who either follows the hint or does not, and is otherwise the same.
A lesson repeats the moment that the hint is about: the puck is put down, and play goes on for a few seconds.
"""

import contextlib
import functools
import math
import random
from collections.abc import Callable
from typing import NamedTuple

import click

from benchmarks.drills import ENDLESS
from benchmarks.games import play_games
from benchmarks.scripted_players import DRIFTING, TICK, Aim, Expert, Novice, Person, Regular
from shufflepuck import Match, View, load_bot, load_table
from shufflepuck.bots.roster import ROSTER
from shufflepuck.bots.tournament import ROUNDS

_WIDEST_SPOT = 0.3  # m to either side
_STOPPED_AT = -0.7  # m
_BREATHER = 0.5  # s after a goal
_OPENING_POINTS = 3
_TRIES_PER_OPENING = 10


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

    _EARLY = 25.0  # s
    _FORESIGHT = 1.0  # s
    _HOLDS_FOR = 5.0  # s
    _since = 0.0

    def decide(self, now: float, seen: View) -> None:
        if seen.puck.position.y > 0 or not seen.in_play:
            self._since = now
        super().decide(now, seen)

    def _swing(self, now: float, through: complex, speed: float) -> None:
        is_leaving = self.puck_in(self._FORESIGHT).imag > 0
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
    """Or first takes a breath over each shot."""

    _BREATH = 2.2  # s

    def is_ready(self, now: float) -> bool:
        return self.follows or now >= self.lined_up_since + self._BREATH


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


class ChangesCorners(Pupil, Regular):
    """Or keeps to one."""

    _INSIDE = 0.8  # share of the way from the middle of the goal to a post
    _side = 1

    def choose_aim(self, puck: complex) -> Aim:
        return Aim(self.target(self._side * self._INSIDE))

    def _swing(self, now: float, through: complex, speed: float) -> None:
        if self.follows:
            self._side = -self._side
        super()._swing(now, through, speed)


class ShowsOneShotAndPlaysAnother(Pupil, Expert):
    """It shows a bank into one corner, then shoots straight at the other. Or it shows that shot all along."""

    _SHOWS_FOR = 0.4  # s
    _INSIDE = 0.85  # share of the way from the middle of the goal to a post
    _true_aim: Aim | None = None

    def choose_aim(self, puck: complex) -> Aim:
        side = self.either_side()
        self._true_aim = Aim(self.target(-side * self._INSIDE))
        is_feinting = self.follows and abs(self.seen_velocity) < DRIFTING
        return Aim(self.target(side * self._INSIDE, side)) if is_feinting else self._true_aim

    def is_ready(self, now: float) -> bool:
        has_shown = now >= self.lined_up_since + self._SHOWS_FOR
        if not self.follows:
            return has_shown
        has_stepped_across = self.aim is self._true_aim
        if has_shown:
            self.aim = self._true_aim
        return has_stepped_across

    def _swing(self, now: float, through: complex, speed: float) -> None:
        """A long follow-through, so that the paddle meets the puck at the hand's full speed."""
        super()._swing(now, through + (through - self.arm), speed)


class Lesson(NamedTuple):
    pupil: type[Pupil]
    puck_at: float  # m: the y of each set piece's puck, which is below 0 if the pupil has it
    seconds: float  # of each set piece, unless a goal ends it
    stops_shot: bool = False  # the opponent's shot is stopped dead for the pupil, as a soft block would


LESSONS = {
    "pip": Lesson(HitsHard, puck_at=-0.6, seconds=3),
    "bollard": Lesson(AimsInsideAPost, puck_at=-0.4, seconds=1.5),
    "tusk": Lesson(Banks, puck_at=-0.6, seconds=1.8),
    "moxie": Lesson(RepliesAtOnce, puck_at=0.6, seconds=5, stops_shot=True),
    "echo": Lesson(ChangesCorners, puck_at=-0.5, seconds=1.6),
    "juke": Lesson(DoubtsTheWindUp, puck_at=0.4, seconds=1.8),
    "carom": Lesson(GuardsThePost, puck_at=0.6, seconds=1.6),
    "vesper": Lesson(ShowsOneShotAndPlaysAnother, puck_at=-0.15, seconds=1.8),
}


def goals_in_lesson(opponent: str, table: str, tries: int, *, follows: bool, seed: int) -> tuple[int, int]:
    """The pupil's and the opponent's."""
    if opponent == "mallow":
        return _goals_in_openings(table, tries, follows=follows, seed=seed)
    lesson = LESSONS[opponent]
    match = Match(load_table(table, ENDLESS), seed)
    near, far = lesson.pupil(seed, follows=follows), load_bot(opponent, seed)
    rng = random.Random(seed)

    def play(seconds: float, until: Callable[[View], bool]) -> None:
        for _ in range(round(seconds / TICK)):
            view = match.view("near")
            if until(view):
                return
            match.tick(near.act(view), far.act(match.view("far")))

    for _ in range(tries):
        _put_down_puck(match, lesson.puck_at, rng)
        if lesson.stops_shot:
            play(lesson.seconds, until=lambda view: view.puck.position.y < _STOPPED_AT)
            _put_down_puck(match, _STOPPED_AT, rng)
        play(lesson.seconds, until=lambda view: not view.in_play)
        play(_BREATHER, until=lambda view: view.in_play)
    return match.score


def _put_down_puck(match: Match, y: float, rng: random.Random) -> None:
    while True:
        with contextlib.suppress(ValueError):  # a paddle is there
            return match.place_puck((rng.uniform(-_WIDEST_SPOT, _WIDEST_SPOT), y))


def _goals_in_openings(table_name: str, tries: int, *, follows: bool, seed: int) -> tuple[int, int]:
    """Mallow's hint is about how a match starts, so its lesson is short games."""
    table = load_table(table_name, {"rules.points": _OPENING_POINTS})
    pupil = functools.partial(TakesItsTime, follows=follows)
    totals = play_games(
        pupil, functools.partial(load_bot, "mallow"), table, tries // _TRIES_PER_OPENING, seed
    )
    scored, conceded = totals.goals
    return scored, conceded


@click.command()
@click.argument("opponents", nargs=-1, type=click.Choice(list(ROSTER)))
@click.option("--tries", default=100)
@click.option("--seed", default=0, help="Tune on seeds below 1000, and report on others.")
def main(opponents: tuple[str, ...], tries: int, seed: int) -> None:
    for opponent in opponents or ROSTER:
        table = dict(ROUNDS)[opponent]
        following, ignoring = (
            goals_in_lesson(opponent, table, tries, follows=follows, seed=seed) for follows in (True, False)
        )
        print(f"{opponent} on {table}: {following} by following the hint, and {ignoring} by not", flush=True)


if __name__ == "__main__":
    main()
