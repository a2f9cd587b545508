"""Two bots playing a whole game, with no window."""

from collections.abc import Callable
from dataclasses import dataclass

from shufflepuck.match.match import Match
from shufflepuck.match.messages import TICK, Bot, Command, Event, Side
from shufflepuck.match.statistics import Statistics

LONGEST_GAME = 20 * 60  # s: a game that is undecided by then has no winner


@dataclass(frozen=True)
class Result:
    score: tuple[int, int]
    winner: Side | None
    seconds: float
    fouls: list[int]
    own_goals: list[int]


Observer = Callable[[Command, Command, list[Event]], None]


def play_game(match: Match, near: Bot, far: Bot, observer: Observer | None = None) -> Result:
    statistics = Statistics()
    for _ in range(round(LONGEST_GAME / TICK)):
        commands = near.act(match.view("near")), far.act(match.view("far"))
        events = match.tick(*commands)
        if observer:
            observer(*commands, events)
        if events:
            statistics.count(match, events)
            if match.over:
                break
    return Result(match.score, match.winner, match.time, statistics.fouls, statistics.own_goals)
