"""The rounds of the tournament."""

from shufflepuck.app.bout import Fixture, Mode
from shufflepuck.bots.roster import ROSTER

_TABLES = ("classic", "pinball", "windmill", "quarry", "cafe", "classic")

ROUNDS = [Fixture(Mode.TOURNAMENT, table, opponent) for table, opponent in zip(_TABLES, ROSTER, strict=True)]
