"""The rounds of the tournament, as matches to play."""

from shufflepuck.app.fixture import Fixture
from shufflepuck.app.modes import Mode
from shufflepuck.bots import rounds

ROUNDS = {opponent: Fixture(Mode.TOURNAMENT, table, opponent) for opponent, table in rounds.ROUNDS}
