"""Follows a match against a patron, and enters it in the career: challenges, records and the tournament."""

import functools
from collections.abc import Callable

from shufflepuck.career import rewards
from shufflepuck.career.challenges import CHALLENGES, Challenge
from shufflepuck.career.match_log import MatchLog
from shufflepuck.career.progress import Progress
from shufflepuck.career.records import Record
from shufflepuck.match import Command, Event, Match
from shufflepuck.table import Table, load_table


@functools.cache
def standard_table(name: str) -> Table:
    """A shipped table as this run first read it, so that no later edit of its file becomes the standard."""
    return load_table(name)


class CareerListener:
    """A match counts only on a `standard` table, unchanged throughout: any other could be made easy."""

    def __init__(
        self,
        match: Match,
        opponent: str,
        standard: Table | None,
        is_round: bool,
        progress: Callable[[], Progress],
    ) -> None:
        self.opponent = opponent
        self.is_round = is_round  # of the tournament
        self.log = MatchLog(match.table)
        self.met: list[Challenge] = []  # for the first time, in this match
        self.won: list[rewards.Reward] = []  # by those
        self.new_bests: list[str] = []  # the names of the fields of `Record` that this match has bettered
        self.losses_in_a_row = 0  # the player's, once this match is in the records
        self._match = match
        self._standard = standard
        self._progress = progress
        self._was_played_changed = False

    @property
    def counts(self) -> bool:
        """A change of the table is forgiven if it is undone before the next tick, or comes after the end."""
        return not self._was_played_changed and (self._is_over or self._match.table == self._standard)

    @property
    def wins_a_round(self) -> bool:
        return self.is_round and self.counts and self.log.has_won is True

    @property
    def _is_over(self) -> bool:
        return self.log.has_won is not None

    def on_tick(self, near: Command, far: Command, events: list[Event]) -> None:
        """A challenge is kept from the moment that it is met, and the rest once the match is over."""
        if self._is_over:
            return
        self._was_played_changed = not self.counts
        self.log.table = self._match.table
        self.log.follow(events)
        if events and self.counts:
            self._check_challenges(self._progress())
            if self._is_over:
                self._enter_result(self._progress())

    def _check_challenges(self, progress: Progress) -> None:
        for challenge in CHALLENGES[self.opponent]:
            if challenge.key not in progress.challenges and challenge.is_met(self.log):
                owned = rewards.earned(progress)
                progress.challenges |= {challenge.key}
                self.met.append(challenge)
                self.won += [reward for reward in rewards.earned(progress) if reward not in owned]

    def _enter_result(self, progress: Progress) -> None:
        before = progress.record_against(self.opponent)
        after = before.followed_by(self.log.as_record())
        progress.records[self.opponent] = after
        self.losses_in_a_row = after.losses_in_a_row
        self.new_bests = _bettered(before, after)
        if self.wins_a_round:
            progress.win_round(self.opponent)


def _bettered(before: Record, after: Record) -> list[str]:
    """A first figure has bettered nothing."""
    bests = ("best_score", "fastest_goal", "longest_rally")
    return [best for best in bests if getattr(before, best) and getattr(after, best) != getattr(before, best)]
