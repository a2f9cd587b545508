"""Set pieces for a bot, which plays the near end against a paddle parked in a far corner."""

from collections.abc import Iterator

from shufflepuck import Command, Event, Table, load_bot
from shufflepuck.match.internal import InternalMatch
from shufflepuck.match.messages import TICK
from shufflepuck.physics import Vector

ENDLESS = {"rules.points": 999}

_OFF_THE_TABLE = 9.0  # m: a paddle that is sent this far stops in a corner


class Drill:
    def __init__(self, bot: str, table: Table, seed: int = 0) -> None:
        self.match = InternalMatch(table, seed)
        self.bot = load_bot(bot, seed)
        self.parked = Command((_OFF_THE_TABLE, -_OFF_THE_TABLE))

    def place(self, position: complex, velocity: complex = 0j) -> None:
        self.match.place_puck(Vector(position.real, position.imag), Vector(velocity.real, velocity.imag))

    def run(self, seconds: float) -> Iterator[list[Event]]:
        for _ in range(round(seconds / TICK)):
            yield self.match.tick(self.bot.act(self.match.view("near")), self.parked)

    def wait(self, seconds: float) -> None:
        for _ in self.run(seconds):
            pass

    def clears(self, seconds: float) -> bool:
        """Whether the puck crosses the centre line in time, and before it is in the bot's own goal."""
        for _ in self.run(seconds):
            view = self.match.view("near")
            if view.puck.position.y > 0 or not view.in_play:
                return view.in_play
        return False
