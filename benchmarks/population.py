"""Players made from a seed, who differ in their gifts and in their habits. The roster is judged by them.

Points are complex numbers.
"""

import math
import random
import statistics
from collections.abc import Sequence
from typing import NamedTuple

from benchmarks.games import BotFactory, Totals
from benchmarks.scripted_players import DRIFTING, NEAR_MISS, Gifts, Person, Regular
from shufflepuck import Table, View, load_table

# The least and the most gifted. Each gift of a player lies between them, and near to that player's talent.
_LEAST = Gifts(
    delay=0.3,
    hand_speed=1.8,
    aim_error=0.065,
    eye_error=0.085,
    settling=0.0,
    volleys_below=0.0,
    banks=0.0,
    reading=0.0,
)
_MOST = _LEAST._replace(delay=0.14, hand_speed=6.5, aim_error=0.012, eye_error=0.015, reading=1.0)
_UNEVENNESS = 0.2  # the typical gap between one gift and the talent, both from 0 to 1

# Habits owe nothing to talent.
_SETTLING = (0.0, 0.6)  # s
_VOLLEYS_BELOW = (0.8, 1.8)  # m/s
_BANKS = (0.0, 0.7)
_GUARD_DEPTH = (0.08, 0.4)  # m
_TRACKING = (0.0, 0.8)
_FOLLOW_THROUGH = (0.0, 0.15)  # m
_STAYS_FOR = (0.0, 0.0, 0.15, 0.4)  # s
_CHASES_CHANCE = 0.4

_CHASES_BELOW = 3.0  # m/s
_CHASES_FOR = 1.5  # s after its own stroke
_CHASES_WITHIN = 0.6  # share of its half, from the centre line

_RANKING_TABLES = ("classic", "cafe")
_RANKING_POINTS = 7


class Habits(NamedTuple):
    guard_depth: float  # m from its goal line
    tracking: float  # share of the mouth's half width by which it follows a puck at the rail
    follow_through: float  # m more than the least
    stays_for: float  # s, where its swing ends
    chases: bool  # it goes for a rebound that is too fast for its usual stroke


class Profile(NamedTuple):
    gifts: Gifts
    habits: Habits

    def player(self, seed: int) -> "Player":
        return Player(self, seed)


class Player(Person):
    def __init__(self, profile: Profile, seed: int) -> None:
        self.gifts, self.habits = profile
        super().__init__(seed)
        self._struck_at = -math.inf

    def decide(self, now: float, seen: View) -> None:
        super().decide(now, seen)
        is_rebound = self.blind_until <= now < self._struck_at + _CHASES_FOR and seen.in_play
        if self.habits.chases and is_rebound and self.gifts.volleys_below <= abs(self.seen_velocity):
            self._chase(now)

    def _chase(self, now: float) -> None:
        puck = self.puck_in(self.gifts.delay)
        is_in_reach = -_CHASES_WITHIN * self.ground.depth < puck.imag < 0 and self.arm.imag < puck.imag
        if is_in_reach and abs(self.seen_velocity) < _CHASES_BELOW:
            self.attack(now, puck)

    def guard_spot(self, seen: View, puck: complex) -> complex:
        mouth = self.ground.own_goal
        x = super().guard_spot(seen, complex(mouth.centre, 0)).real  # any lean to a wind-up
        if x == mouth.centre:
            x += self.habits.tracking * (puck.real - mouth.centre) / self.ground.side * mouth.width / 2
        return complex(x, self.habits.guard_depth - self.ground.depth)

    def _block_spot(self, is_slow: bool) -> complex | None:
        """On its own guard line, unless the puck will be past that before it can act."""
        deep_spot = super()._block_spot(is_slow)
        if deep_spot is None:
            return None
        line = self.habits.guard_depth - self.ground.depth
        approach = max(DRIFTING, -(self.seen_velocity * self.eye_turn).imag)
        seconds = (self.views[0].puck.position.y - line) / approach
        x = self.puck_in(seconds).real
        mouth = self.ground.own_goal
        is_before_goal = mouth.left - NEAR_MISS < x < mouth.right + NEAR_MISS
        return complex(x, line) if is_before_goal and seconds > self.gifts.delay else deep_spot

    def _swing(self, now: float, through: complex, speed: float) -> None:
        way = through - self.arm
        further = way * self.habits.follow_through / abs(way) if way else 0j
        super()._swing(now, through + further, speed)
        self._struck_at = now
        self.next_glance += self.habits.stays_for


def profile_of(seed: int) -> Profile:
    rng = random.Random(f"player {seed}")
    talent = rng.random()

    def gift(least: float, most: float) -> float:
        return least + (most - least) * min(1.0, max(0.0, rng.gauss(talent, _UNEVENNESS)))

    gifts = Gifts(*map(gift, _LEAST, _MOST))._replace(
        settling=rng.uniform(*_SETTLING),
        volleys_below=rng.uniform(*_VOLLEYS_BELOW),
        banks=rng.uniform(*_BANKS),
    )
    habits = Habits(
        guard_depth=rng.uniform(*_GUARD_DEPTH),
        tracking=rng.uniform(*_TRACKING),
        follow_through=rng.uniform(*_FOLLOW_THROUGH),
        stays_for=rng.choice(_STAYS_FOR),
        chases=rng.random() < _CHASES_CHANCE,
    )
    return Profile(gifts, habits)


def thirds(seeds: Sequence[int]) -> list[list[int]]:
    """The weakest, the middle and the strongest. The scripted regular ranks them, and not the roster."""

    def strength(seed: int) -> float:
        totals = Totals()
        for name in _RANKING_TABLES:
            table = load_table(name, {"rules.points": _RANKING_POINTS})
            totals.play_game(profile_of(seed).player, Regular, table, seed)
        return totals.share

    ranked = sorted(seeds, key=strength)
    third = len(ranked) // 3
    return [ranked[:third], ranked[third : len(ranked) - third], ranked[len(ranked) - third :]]


class Standing(NamedTuple):
    """How some players fared against one opponent."""

    shares: list[float]  # of the goals, for each player
    goals: int
    seconds: float

    @property
    def share(self) -> float:
        return statistics.mean(self.shares)

    def __str__(self) -> str:
        """The error is taken between the players, since their habits matter more than the luck of a goal."""
        error = statistics.stdev(self.shares) / math.sqrt(len(self.shares))
        pace = f"{self.seconds / self.goals:.0f} s a goal"
        return f"{100 * self.share:.0f} ± {100 * error:.0f}% of {self.goals} goals, {pace}"


def difference(first: Standing, second: Standing) -> str:
    """Of the same players, so each is compared with itself."""
    gaps = [100 * (one - other) for one, other in zip(first.shares, second.shares, strict=True)]
    return f"{statistics.mean(gaps):.0f} ± {statistics.stdev(gaps) / math.sqrt(len(gaps)):.0f} points"


def standing(seeds: Sequence[int], opponent: BotFactory, table: Table, goals_each: int) -> Standing:
    """Each plays whole games by the table's own rules, until they hold that many goals."""
    results = []
    for seed in seeds:
        totals = Totals()
        while sum(totals.goals) < goals_each:
            totals.play_game(profile_of(seed).player, opponent, table, 100 * seed + totals.games)
        results.append(totals)
    goals = sum(sum(totals.goals) for totals in results)
    return Standing([totals.share for totals in results], goals, sum(totals.seconds for totals in results))
