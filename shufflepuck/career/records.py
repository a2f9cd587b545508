"""The player's record against one opponent."""

from typing import Annotated

import msgspec

Count = Annotated[int, msgspec.Meta(ge=0)]
Seconds = Annotated[float, msgspec.Meta(ge=0, le=1e9)]
Score = tuple[Count, Count]  # the player's points, then the opponent's


class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    wins: Count = 0
    losses: Count = 0
    losses_in_a_row: Count = 0
    best_score: Score | None = None
    fastest_goal: Seconds | None = None  # from the serve
    longest_rally: Count = 0  # turns at the puck

    def followed_by(self, later: "Record") -> "Record":
        """The record of these matches and then of some more."""
        unbroken_losses = 0 if later.wins else self.losses_in_a_row
        scores = [score for score in (self.best_score, later.best_score) if score is not None]
        goals = [seconds for seconds in (self.fastest_goal, later.fastest_goal) if seconds is not None]
        return Record(
            wins=self.wins + later.wins,
            losses=self.losses + later.losses,
            losses_in_a_row=unbroken_losses + later.losses_in_a_row,
            best_score=max(scores, key=_merit, default=None),
            fastest_goal=min(goals, default=None),
            longest_rally=max(self.longest_rally, later.longest_rally),
        )

    def merged(self, before: "Record", stored: "Record") -> "Record":
        """`stored`, with the matches that have been played here since `before`."""
        wins = self.wins - before.wins
        losses = self.losses - before.losses
        losses_in_a_row = self.losses_in_a_row if wins else losses
        since = Record(wins, losses, losses_in_a_row, self.best_score, self.fastest_goal, self.longest_rally)
        return stored.followed_by(since)


def _merit(score: Score) -> tuple[int, int]:
    """The better margin is the better score. Of two with one margin, it is the one with more points."""
    mine, theirs = score
    return mine - theirs, mine
