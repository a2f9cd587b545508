"""Plays a match, for the window and the arena alike: players give commands, and listeners hear each tick."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from shufflepuck.match import Bot, Command, Event, Match
from shufflepuck.match.messages import SIDES, TICK, Kind, Side

LONGEST_GAME = 20 * 60  # s: a game between bots that is undecided by then has no winner
_ROUNDING = 1e-9  # ticks: a frame of exactly four ticks must not come out as three


class Listener(Protocol):
    """It hears only confirmed ticks, so it may do what cannot be undone, such as to play a sound."""

    def on_tick(self, near: Command, far: Command, events: list[Event]) -> None:
        """The match stands as that tick has left it."""


@dataclass(frozen=True)
class Result:
    """Lists are [near, far]."""

    score: tuple[int, int]
    winner: Side | None
    seconds: float
    fouls: list[int]
    own_goals: list[int]


class MatchRunner:
    """A player is anything that acts on a view as a bot does, and so a person is one too."""

    def __init__(self, match: Match, near: Bot, far: Bot, listeners: Iterable[Listener] = ()) -> None:
        self.match = match
        self.players = near, far
        self.listeners = list(listeners)  # they hear in this order
        self._since_tick = 0.0  # s

    @property
    def time(self) -> float:
        """The clock, which is less than a tick ahead of the match."""
        return self.match.time + self._since_tick

    @property
    def blend(self) -> float:
        """How far the picture should be from the tick before last to the last."""
        return max(0.0, self._since_tick / TICK)

    def tick(self) -> list[Event]:
        match = self.match
        near_player, far_player = self.players
        near = near_player.act(match.view("near"))
        far = far_player.act(match.view("far"))
        events = match.tick(near, far)
        for listener in self.listeners:
            listener.on_tick(near, far, events)
        return events

    def advance(self, elapsed: float) -> list[Event]:
        """Play the ticks that fall in the next `elapsed` seconds, and return what happened."""
        ticks = int((self._since_tick + elapsed) / TICK + _ROUNDING)
        self._since_tick += elapsed - ticks * TICK
        return [event for _ in range(ticks) for event in self.tick()]

    def play_to_end(self) -> Result:
        """As fast as the players can."""
        match = self.match
        events: list[Event] = []
        for _ in range(round(LONGEST_GAME / TICK)):
            latest = self.tick()
            events += latest
            if latest and match.over:
                break
        fouls = _count_by_side(events, "foul")
        return Result(match.score, match.winner, match.time, fouls, _count_by_side(events, "own_goal"))


def _count_by_side(events: list[Event], kind: Kind) -> list[int]:
    sides = [event.side for event in events if event.kind == kind]
    return [sides.count(side) for side in SIDES]
