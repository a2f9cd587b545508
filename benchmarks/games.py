"""Two players through many goals, which measures their shares far sooner than counting games does."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from shufflepuck import Bot, Match, Table
from shufflepuck.match.messages import SIDES, TICK
from shufflepuck.runner.runner import LONGEST_GAME

BotFactory = Callable[[int], Bot]  # makes a player from a seed


@dataclass
class Totals:
    """Lists are [near, far]."""

    goals: list[int] = field(default_factory=lambda: [0, 0])
    wins: list[int] = field(default_factory=lambda: [0, 0])
    own_goals: list[int] = field(default_factory=lambda: [0, 0])
    fouls: list[int] = field(default_factory=lambda: [0, 0])
    games: int = 0
    seconds: float = 0.0

    @property
    def share(self) -> float:
        """The near player's, of the goals."""
        return self.goals[0] / max(1, sum(self.goals))

    @property
    def share_error(self) -> float:
        """One standard error."""
        return math.sqrt(self.share * (1 - self.share) / max(1, sum(self.goals)))

    @property
    def share_in_words(self) -> str:
        return f"{100 * self.share:.0f} ± {100 * self.share_error:.0f}% of {sum(self.goals)}"

    @property
    def seconds_per_goal(self) -> float:
        return self.seconds / max(1, sum(self.goals))

    def play_game(self, near: BotFactory, far: BotFactory, table: Table, seed: int) -> None:
        match = Match(table, seed)
        near_player, far_player = near(2 * seed), far(2 * seed + 1)
        counts = {"goal": self.goals, "over": self.wins, "own_goal": self.own_goals, "foul": self.fouls}
        for _ in range(round(LONGEST_GAME / TICK)):
            events = match.tick(near_player.act(match.view("near")), far_player.act(match.view("far")))
            for event in events:
                if event.side and event.kind in counts:
                    counts[event.kind][SIDES.index(event.side)] += 1
            if events and match.over:
                break
        self.games += 1
        self.seconds += match.time


def play_goals(near: BotFactory, far: BotFactory, table: Table, goals: int, seed: int = 0) -> Totals:
    """Whole games, until they hold that many goals."""
    totals = Totals()
    while sum(totals.goals) < goals:
        totals.play_game(near, far, table, seed + totals.games)
    return totals


def play_games(near: BotFactory, far: BotFactory, table: Table, games: int, seed: int = 0) -> Totals:
    totals = Totals()
    for game in range(games):
        totals.play_game(near, far, table, seed + game)
    return totals
