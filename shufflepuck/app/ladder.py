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

    def win_round(self) -> None:
        self.beaten += 1
        if self.beaten == len(ROUNDS):
            self.titles += 1
