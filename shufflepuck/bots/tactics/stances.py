"""Where to wait for shots from one place, judged by where they have gone, and by what has stopped them."""

import math
from collections import deque
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

from shufflepuck.bots import defence
from shufflepuck.bots.perception import SeenShot
from shufflepuck.bots.situation import LONGEST_SHOT, Situation

_DEPTHS = (0.05, 0.1, 0.18, 0.3, 0.45, 0.6, 0.75)  # shares of its half, from the goal line
_OFFSET = (0.015, 0.04)  # m off a shot's line, so that the puck does not go back as it came

_TRIALS_REMEMBERED = 30
_USUAL_TRIALS_REMEMBERED = 8
_LEAK = 3  # more goals past its usual guard than past stances: then any stance is worth a try
_SHOTS_EXPECTED = 6  # the latest, and as many of the latest goals

# A risk is the chance that the next shot scores.
_LEAST_RISK = 0.1  # of a stance that it has not tried
_MOST_RISK = 0.7
_RISK_OF_STRAYING = 0.15  # per m from its usual place, which leaves the goal open to other shots
_EDGE = 6  # the power by which the risk grows, out to the end of its reach
_WORTH_OF_A_GUESS = 2  # trials
_WORTH_OF_ELSEWHERE = 8  # trials, at most
_BENEFIT_OF_DOUBT = 2  # saves that are added to the usual guard's record
_SAME_STANCE = 0.04  # m: a trial this far from a stance tells a third as much about it
_GETTING_GOING = 0.015  # s
_SCRAMBLE = 0.5  # share of its speed that it counts on, once it has seen the shot


@dataclass
class _Trial:
    shot: SeenShot
    stance: complex | None
    has_scored: bool = False


class _Crossing(NamedTuple):
    """A shot, as it passes one depth."""

    spot: complex  # where the paddle would meet it squarely
    reach: float  # m to either side, from which it could still get there


class ShootingPlace:
    """Somewhere that the other player has shot from. It keeps a stance for as long as that holds."""

    def __init__(self, origin: complex) -> None:
        self.origin = origin  # of the latest shot
        self.stance: complex | None = None  # with none, it guards as usual
        self.goals = 0
        self._trials: deque[_Trial] = deque(maxlen=_TRIALS_REMEMBERED)
        self._usual_trials: deque[_Trial] = deque(maxlen=_USUAL_TRIALS_REMEMBERED)  # with no stance

    @property
    def last_shot(self) -> SeenShot:
        return self._trials[-1].shot

    def note_shot(self, shot: SeenShot) -> None:
        self.origin = shot.origin
        self._trials.append(_Trial(shot, self.stance))
        if self.stance is None:
            self._usual_trials.append(self._trials[-1])

    def note_second_touch(self, shot: SeenShot) -> None:
        self._trials[-1].shot = shot

    @property
    def usual_results(self) -> list[bool]:
        """Whether each of the latest shots scored, of those against which it took no stance."""
        return [trial.has_scored for trial in self._usual_trials]

    def note_goal(self) -> None:
        self._trials[-1].has_scored = True
        self.goals += 1

    def choose_stance(self, situation: Situation, elsewhere: list[bool]) -> None:
        """Take whichever now seems safest, or none. `elsewhere` has the usual results of the other places."""
        goals = [trial for trial in self._trials if trial.has_scored]
        past_stances = sum(trial.stance is not None for trial in goals)
        past_usual = len(goals) - past_stances
        # Against a player who varies the shot, there is always another stance that looks good and is not. So
        # the usual guard gets another chance, though ever more seldom as it is beaten too.
        if past_stances > sum(self.usual_results) ** 2:
            self.stance = None
            return
        stance, risk = min(self._risks_of_stances(situation), key=itemgetter(1))
        is_leaking = past_usual >= past_stances + _LEAK
        self.stance = stance if is_leaking or risk < self._usual_risk(elsewhere) else None

    def _usual_risk(self, elsewhere: list[bool]) -> float:
        """If its usual guard holds elsewhere, then a goal from here was probably luck."""
        here = self.usual_results
        worth = min(len(elsewhere), _WORTH_OF_ELSEWHERE)
        goals = sum(here) + worth * sum(elsewhere) / max(len(elsewhere), 1)
        return goals / (len(here) + worth + _BENEFIT_OF_DOUBT)

    def _risks_of_stances(self, situation: Situation) -> list[tuple[complex, float]]:
        """Of some in the way of each shot that it expects, or between two, and of the present one."""
        goals = [trial for trial in self._trials if trial.has_scored]
        expected = list(self._trials)[-_SHOTS_EXPECTED:] + goals[-_SHOTS_EXPECTED:]
        routes = [_crossings(situation, trial.shot) for trial in expected]
        usual = defence.guard_spot(situation, self.origin)
        rng, risks = situation.rng, []
        for crossings in zip(*routes, strict=True):  # at one depth
            spots = sorted({crossing.spot for crossing in crossings}, key=lambda spot: spot.real)
            between = [(end + spot) / 2 for end in (spots[0], spots[-1]) for spot in spots[::2]]
            for spot in spots + between:
                offset = rng.choice((-1, 1)) * rng.uniform(*_OFFSET)
                stance = situation.terrain.nearest_allowed(spot + offset)
                guess = _guessed_risk(stance, crossings) + _RISK_OF_STRAYING * abs(stance - usual)
                risks.append((stance, self._risk_of(stance, guess)))
        if self.stance is not None:
            risks.append((self.stance, self._risk_of(self.stance, guess=_MOST_RISK)))
        return risks

    def _risk_of(self, stance: complex, guess: float) -> float:
        """The other player may answer a stance with another shot, so trials count for more than a guess."""
        goals, trials = guess * _WORTH_OF_A_GUESS, float(_WORTH_OF_A_GUESS)
        for trial in self._trials:
            if trial.stance is not None:
                likeness = math.exp(-abs(trial.stance - stance) / _SAME_STANCE)
                goals += likeness * trial.has_scored
                trials += likeness
        return goals / trials


def _guessed_risk(stance: complex, crossings: tuple[_Crossing, ...]) -> float:
    misses = [min(1.0, abs(crossing.spot - stance) / crossing.reach) ** _EDGE for crossing in crossings]
    return _LEAST_RISK + (_MOST_RISK - _LEAST_RISK) * sum(misses) / len(misses)


def _crossings(situation: Situation, shot: SeenShot) -> list[_Crossing]:
    """One for each depth. Where the shot does not get that far, the straight line to goal stands in."""
    terrain, skills = situation.terrain, situation.skills
    path = situation.predict_shot(shot.launch, LONGEST_SHOT)
    ahead = defence.face_offset(terrain)
    crossings = []
    for depth in _DEPTHS:
        y = ahead.imag + terrain.y_from_goal(depth)
        crossing = defence.crossing_of(path, y)
        if crossing is None:
            crossing = defence.on_line_to_goal(terrain, shot.origin, y)
        seconds = (y - shot.launch.position.y) / shot.launch.velocity.y
        scramble = _SCRAMBLE * skills.move_speed * max(0.0, seconds - skills.delay - _GETTING_GOING)
        reach = terrain.paddle.half_width + terrain.table.puck.radius + scramble
        crossings.append(_Crossing(crossing - ahead, reach))
    return crossings
