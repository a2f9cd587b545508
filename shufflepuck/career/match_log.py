"""A match as a list of its goals, written up from its events alone. The player is at the near end."""

from collections.abc import Iterable
from typing import NamedTuple

from shufflepuck.career.records import Record, Score
from shufflepuck.match import Event
from shufflepuck.table import Table
from shufflepuck.table.geometry.layout import FAR, NEAR, layout_of

_HARD_SHOT = 4.0  # m/s at which the puck meets the paddle
_SIDE_RAIL = 0.8  # of the way from the middle to a side: a wall that is met further out is a side rail


class LoggedShot(NamedTuple):
    """The puck's flight from one strike."""

    strike: Event
    reply_time: float | None  # s since the other side's last touch, if it made one in this point
    banks: tuple[str, ...] = ()  # the side rails met, each "left" or "right" as the player sees them


class LoggedGoal(NamedTuple):
    is_players: bool
    score: Score  # once it has counted
    seconds: float  # from the serve
    speed: float  # m/s, into the goal
    off_centre: float  # from 0 in the middle of the goal to 1 at a post
    rally: int  # turns at the puck
    shot: LoggedShot | None  # the scorer's last, or None if the scorer never struck
    is_own_goal: bool = False

    @property
    def banks(self) -> tuple[str, ...]:
        return self.shot.banks if self.shot else ()


class MatchLog:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.goals: list[LoggedGoal] = []
        self.score: Score = (0, 0)
        self.has_won: bool | None = None  # None until the match is over
        self.longest_rally = 0
        self.hard_saves = 0  # the opponent's hard shots that the player has sent back
        self.most_returns = 0  # of the opponent's shots, with no goal conceded between them
        self._returns = 0
        self._start_point(0.0)

    @property
    def scored(self) -> list[LoggedGoal]:
        """The player's goals, without those that the opponent put in for them."""
        return [goal for goal in self.goals if goal.is_players and not goal.is_own_goal and goal.shot]

    def follow(self, events: Iterable[Event]) -> None:
        for event in events:
            if event.kind == "serve":
                self._start_point(event.time)
            elif event.kind == "strike":
                self._note_strike(event)
            elif event.kind == "rail":
                self._note_rail(event)
            elif event.kind == "goal":
                self._note_goal(event)
            elif event.kind == "own_goal":
                self.goals[-1] = self.goals[-1]._replace(is_own_goal=True)
            elif event.kind == "over":
                self.has_won = event.side == "near"

    def as_record(self) -> Record:
        """Of this match alone, once it is over."""
        wins, losses = (1, 0) if self.has_won else (0, 1)
        return Record(
            wins,
            losses,
            losses_in_a_row=losses,
            best_score=self.score,
            fastest_goal=min((round(goal.seconds, 2) for goal in self.scored), default=None),
            longest_rally=self.longest_rally,
        )

    def _start_point(self, time: float) -> None:
        self._served_at = time
        self._shots: list[LoggedShot] = []  # one for each turn at the puck
        self._blocked_speed = 0.0  # m/s, at the player's first touch of this turn

    def _note_strike(self, strike: Event) -> None:
        """Touches by one side that follow each other are one turn, and the last of them is its shot."""
        if self._shots and self._shots[-1].strike.side == strike.side:
            self._shots.pop()
        elif strike.side == "near":
            self._blocked_speed = strike.speed
        elif len(self._shots) >= 2:
            self._note_return()
        reply_time = strike.time - self._shots[-1].strike.time if self._shots else None
        self._shots.append(LoggedShot(strike, reply_time))
        self.longest_rally = max(self.longest_rally, len(self._shots))

    def _note_return(self) -> None:
        """The player has met the opponent's shot, and it has got back to the far end."""
        self._returns += 1
        self.most_returns = max(self.most_returns, self._returns)
        if self._blocked_speed >= _HARD_SHOT:
            self.hard_saves += 1

    def _note_rail(self, bounce: Event) -> None:
        across = bounce.position.x / (self.table.surface.width / 2)
        if self._shots and abs(across) > _SIDE_RAIL:
            shot = self._shots[-1]
            self._shots[-1] = shot._replace(banks=(*shot.banks, "left" if across < 0 else "right"))

    def _note_goal(self, goal: Event) -> None:
        mine, theirs = self.score
        is_players = goal.side == "near"
        self.score = (mine + 1, theirs) if is_players else (mine, theirs + 1)
        if not is_players:
            self._returns = 0
        scorers_shots = [shot for shot in self._shots if shot.strike.side == goal.side]
        mouths = layout_of(self.table).goals[FAR if is_players else NEAR]
        self.goals.append(
            LoggedGoal(
                is_players,
                self.score,
                seconds=goal.time - self._served_at,
                speed=goal.speed,
                off_centre=min(abs(goal.position.x - mouth.centre) / (mouth.width / 2) for mouth in mouths),
                rally=len(self._shots),
                shot=scorers_shots[-1] if scorers_shots else None,
            )
        )
