"""How far up the tournament the player is. Rounds go by their opponent's name, since a roster can grow."""

from dataclasses import dataclass

from shufflepuck.bots.roster import ROSTER

OPPONENTS = tuple(ROSTER)  # weakest first
CHAMPION = OPPONENTS[-1]


@dataclass(frozen=True)
class TournamentRun:
    """One go at the tournament.

    Every round up to the one `reached` is open. So an opponent who joins the roster below it may be played,
    but never stands in the way.
    """

    beaten: frozenset[str] = frozenset()
    reached: str = OPPONENTS[0]

    @property
    def is_finished(self) -> bool:
        return CHAMPION in self.beaten

    def is_open(self, opponent: str) -> bool:
        """Whether this round is still to be won, and may be played now."""
        return opponent not in self.beaten and _rank(opponent) <= _rank(self.reached)

    def after_beating(self, opponent: str) -> "TournamentRun":
        following = CHAMPION if opponent == CHAMPION else OPPONENTS[_rank(opponent) + 1]
        return self.joined(TournamentRun(frozenset([opponent]), following))

    def joined(self, other: "TournamentRun") -> "TournamentRun":
        return TournamentRun(self.beaten | other.beaten, max(self.reached, other.reached, key=_rank))

    def merged(self, before: "TournamentRun", stored: "TournamentRun") -> "TournamentRun":
        """`stored`, with what has happened here since `before`. If both have moved on, all wins count."""
        if self == before:
            return stored
        if stored == before:
            return self
        return self.joined(stored)


def _rank(opponent: str) -> int:
    return OPPONENTS.index(opponent)
