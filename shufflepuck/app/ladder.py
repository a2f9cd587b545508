"""The rounds of the tournament, as matches to play."""

from shufflepuck.app.fixture import Fixture
from shufflepuck.app.modes import Mode
from shufflepuck.bots.roster import ROSTER
from shufflepuck.table.files.library import DEFAULT_TABLE

_TABLES = {"bollard": "pinball", "moxie": "windmill", "echo": "quarry", "carom": "cafe"}

ROUNDS = {
    opponent: Fixture(Mode.TOURNAMENT, _TABLES.get(opponent, DEFAULT_TABLE), opponent) for opponent in ROSTER
}
