"""The rounds of the tournament, and how far up them the player is."""

from dataclasses import dataclass

from shufflepuck.app.fixture import Fixture
from shufflepuck.app.modes import Mode
from shufflepuck.bots.roster import ROSTER

_TABLES = ("classic", "pinball", "windmill", "quarry", "cafe", "classic")

ROUNDS = [Fixture(Mode.TOURNAMENT, table, opponent) for table, opponent in zip(_TABLES, ROSTER, strict=True)]


@dataclass
class Progress:
    beaten: int = 0  # rounds of the current tournament
    titles: int = 0  # tournaments won

    def is_sound(self) -> bool:
        return 0 <= self.beaten <= len(ROUNDS) and self.titles >= 0

    def win_round(self, opponent: str) -> None:
        rounds_won = list(ROSTER).index(opponent) + 1
        self.beaten = max(self.beaten, rounds_won)
        if rounds_won == len(ROUNDS):
            self.titles += 1

    def merged(self, before: "Progress", stored: "Progress") -> "Progress":
        """`stored`, with what has been won here since `before`. If both have moved on, the further counts."""
        if self.beaten == before.beaten:
            beaten = stored.beaten
        elif stored.beaten == before.beaten:
            beaten = self.beaten
        else:
            beaten = max(self.beaten, stored.beaten)
        return Progress(beaten, stored.titles + self.titles - before.titles)
