"""One end's copies of a match: the confirmed one, which listeners hear, and a guess at the present."""

from array import array
from collections.abc import Sequence

from shufflepuck.match import Bot, Command, Event, View
from shufflepuck.match.frame import Frame
from shufflepuck.match.internal import InternalMatch
from shufflepuck.match.messages import STEPS, TICK, Side, Steps, in_steps
from shufflepuck.runner.runner import MatchRunner
from shufflepuck.table import Table

CHECK_EVERY = 50  # ticks between checksums
_TICKS_KEPT = round(3 / TICK)  # of frames and events
_CHECKSUM_BITS = 0xFFFFFFFF


class CommandLog:
    """One side's commands so far. As a player, it gives them again in order."""

    def __init__(self) -> None:
        self._steps = array("i")
        self._played = 0

    def __len__(self) -> int:
        return len(self._steps) // 3

    def __getitem__(self, tick: int) -> Steps:
        x, y, angle = self._steps[3 * tick : 3 * tick + 3]
        return x, y, angle

    def append(self, steps: Steps) -> None:
        self._steps.extend(steps)

    def act(self, view: View) -> Command:
        self._played += 1
        return _as_command(self[self._played - 1])


class RollbackMatch:
    """A tick is confirmed once both its commands are known. Until then, the other hand is taken to rest."""

    def __init__(self, table: Table, seed: int, side: Side) -> None:
        self.side = side
        self.seed = seed
        self.confirmed = InternalMatch(table, seed)
        self.predicted = self.confirmed.copy()
        self.local = CommandLog()
        self.remote = CommandLog()
        near, far = (self.local, self.remote) if side == "near" else (self.remote, self.local)
        self.runner = MatchRunner(self.confirmed, near, far)
        self.confirmed_ticks = 0
        self.final_tick: int | None = None  # the number of ticks that it took to win
        self.checksums = [self.confirmed.checksum() & _CHECKSUM_BITS]  # after each `CHECK_EVERY` ticks
        # By the number of ticks played, as they are now thought to be.
        self.frames: dict[int, Frame] = {0: self.confirmed.frame()}
        self.events: dict[int, list[Event]] = {}
        self.rollbacks = 0
        self.ticks_replayed = 0
        other_paddle = self.confirmed.view("far" if side == "near" else "near").me
        self._guess = in_steps(Command(other_paddle.position))
        self._is_guess_wrong = False

    def receive(self, first: int, commands: Sequence[Steps]) -> None:
        """The other side's, from that tick on. Those that are known already cannot be changed."""
        if first > len(self.remote):
            return
        for steps in commands[len(self.remote) - first :]:
            if steps != self._guess and len(self.remote) < len(self.local):
                self._is_guess_wrong = True
            self.remote.append(steps)
            self._guess = steps

    def play_until(self, ticks: int, player: Bot) -> None:
        """Put right what was guessed wrongly, and then let the local player play on."""
        if self._is_guess_wrong:
            self._roll_back()
        for tick in range(len(self.local), ticks):
            self.local.append(in_steps(player.act(self.predicted.view(self.side))))
            self._predict(tick)
            self.frames.pop(tick - _TICKS_KEPT, None)
            self.events.pop(tick - _TICKS_KEPT, None)
        self._confirm()

    def _roll_back(self) -> None:
        self._is_guess_wrong = False
        self.rollbacks += 1
        self.ticks_replayed += len(self.local) - self.confirmed_ticks
        self.predicted.load(self.confirmed.save())
        for tick in range(self.confirmed_ticks, len(self.local)):
            self._predict(tick)

    def _predict(self, tick: int) -> None:
        mine = _as_command(self.local[tick])
        theirs = _as_command(self.remote[tick] if tick < len(self.remote) else self._guess)
        near, far = (mine, theirs) if self.side == "near" else (theirs, mine)
        self.events[tick + 1] = self.predicted.tick(near, far)
        self.frames[tick + 1] = self.predicted.frame()

    def _confirm(self) -> None:
        while self.confirmed_ticks < min(len(self.local), len(self.remote)):
            events = self.runner.tick()
            self.confirmed_ticks += 1
            if any(event.kind == "over" for event in events):
                self.final_tick = self.confirmed_ticks
            if self.confirmed_ticks % CHECK_EVERY == 0:
                self.checksums.append(self.confirmed.checksum() & _CHECKSUM_BITS)


def _as_command(steps: Steps) -> Command:
    x, y, angle = steps
    return Command((x / STEPS, y / STEPS), angle / STEPS)
