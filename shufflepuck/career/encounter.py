"""One match against a patron, as the career sees it: what is said, and what goes into the records."""

import random
from collections.abc import Sequence

from shufflepuck.career import rewards
from shufflepuck.career.challenges import CHALLENGES, Challenge
from shufflepuck.career.chronicle import Chronicle
from shufflepuck.career.progress import Progress
from shufflepuck.career.records import Record
from shufflepuck.career.remarks import Talker
from shufflepuck.characters.script import script_of
from shufflepuck.match import Event
from shufflepuck.table import Table


class Encounter:
    def __init__(self, opponent: str, table: Table, dice: random.Random) -> None:
        self.opponent = opponent
        self.chronicle = Chronicle(table)
        self.talker = Talker(script_of(opponent), dice)
        self.met: list[Challenge] = []  # for the first time, in this match
        self.won: list[rewards.Reward] = []  # by those
        self.new_bests: list[str] = []  # the names of the fields of `Record` that this match has bettered
        self.losses_in_a_row = 0  # the player's, once this match is in the records

    def follow(self, events: Sequence[Event], progress: Progress, is_standard: bool) -> None:
        """A challenge is kept from the moment that it is met, and the records once the match is over.

        On a table that is not a standard one, anything could be made easy, so nothing counts.
        """
        if not events or self.chronicle.has_won is not None:
            return
        self.chronicle.follow(events)
        if not is_standard:
            return
        self._check_challenges(progress)
        if self.chronicle.has_won is not None:
            self._enter_in_records(progress)

    def _check_challenges(self, progress: Progress) -> None:
        for challenge in CHALLENGES[self.opponent]:
            if challenge.key not in progress.challenges and challenge.is_met(self.chronicle):
                owned = rewards.earned(progress)
                progress.challenges |= {challenge.key}
                self.met.append(challenge)
                self.won += [reward for reward in rewards.earned(progress) if reward not in owned]

    def _enter_in_records(self, progress: Progress) -> None:
        before = progress.record_against(self.opponent)
        after = before.followed_by(self.chronicle.as_record())
        progress.records[self.opponent] = after
        self.losses_in_a_row = after.losses_in_a_row
        self.new_bests = _bettered(before, after)


def _bettered(before: Record, after: Record) -> list[str]:
    """A first figure has bettered nothing."""
    bests = ("best_score", "fastest_goal", "longest_rally")
    return [best for best in bests if getattr(before, best) and getattr(after, best) != getattr(before, best)]
