"""A match as the window plays it: its players, its live table, its recording and its statistics."""

import enum
import random
import time
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from shufflepuck.app.clock import Ticker
from shufflepuck.app.human import Human
from shufflepuck.app.inputs import Inputs
from shufflepuck.bots.loading import display_name, load_bot
from shufflepuck.files import unused_path, user_folder
from shufflepuck.match import Bot, Command, Event
from shufflepuck.match.frame import Frame, between
from shufflepuck.match.hosted import HostedMatch
from shufflepuck.match.messages import SIDES, TICK
from shufflepuck.match.statistics import Statistics
from shufflepuck.replay import SUFFIX, Recorder, Reel
from shufflepuck.table import Table
from shufflepuck.table.files.live import LiveTable

KEPT_REPLAYS = 8
_AUTOMATIC = "????-??-?? ??.??.??*"  # a replay that the user has renamed is never deleted
_DEMO_PLAYER = "carom"
_GRACE = 1.2  # s for the player to find the paddle before the opponent starts
_POLL = 0.25  # s between looks at the table's files
_MEMORY = round(3 / TICK)  # ticks kept for the slow-motion replay
_PARKED = Command((99, -99))


class Mode(enum.Enum):
    SINGLE, TOURNAMENT, PRACTICE, TWO_PLAYERS, DEMO = range(5)


@dataclass(frozen=True)
class Fixture:
    """Which match to play."""

    mode: Mode
    table: str
    opponent: str
    overrides: Mapping[str, Any] = field(default_factory=dict)
    seed: int | None = None
    record: Path | None = None

    def again(self) -> "Fixture":
        return replace(self, seed=None, record=self.record and unused_path(self.record))


def kept_replays(pattern: str = "*") -> list[Path]:
    """The replays in the user's folder, newest first."""
    return sorted(
        (user_folder() / "replays").glob(pattern + SUFFIX), key=lambda path: path.stem, reverse=True
    )


class Bout:
    def __init__(self, fixture: Fixture, live: LiveTable | None = None) -> None:
        """Raises `TableError` or `BotError`, and `OSError` for a recording that the user asked for."""
        self.fixture = fixture
        self.live = live or LiveTable(fixture.table, fixture.overrides)
        seed = random.SystemRandom().randrange(2**31) if fixture.seed is None else fixture.seed
        self.match = match = HostedMatch(self._table(), seed)
        self.statistics = Statistics()
        self.is_parked = False  # both paddles wait in a corner, out of a practice shot's way
        self._bots_start = _GRACE if fixture.mode in (Mode.SINGLE, Mode.TOURNAMENT) else 0.0
        opponent = display_name(fixture.opponent)
        names = {
            Mode.DEMO: (display_name(_DEMO_PLAYER), opponent),
            Mode.TWO_PLAYERS: ("Player 1", "Player 2"),
        }
        self.names = names.get(fixture.mode, ("You", opponent))
        self.players: tuple[Human | Bot, Human | Bot] = (
            load_bot(_DEMO_PLAYER, seed + 1) if fixture.mode is Mode.DEMO else Human(match.view("near")),
            Human(match.view("far"), -1)
            if fixture.mode is Mode.TWO_PLAYERS
            else load_bot(fixture.opponent, seed),
        )
        self._ticker = Ticker()
        self._frames = deque([match.frame()] * 2, maxlen=_MEMORY)
        self._events: deque[Event] = deque(maxlen=_MEMORY)
        self._until_poll = _POLL
        self._notices: list[str] = []
        self._recorder = self._start_recording(seed)

    @property
    def frame(self) -> Frame:
        return between(self._frames[-2], self._frames[-1], self._ticker.blend)

    @property
    def wins_a_round(self) -> bool:
        near, far = self.match.score
        return self.fixture.mode is Mode.TOURNAMENT and self.match.over and near > far

    def last_moments(self) -> Reel:
        frames = list({frame.time: frame for frame in self._frames}.values())  # one for each tick
        return Reel(self.names, len(frames), frames.__getitem__, list(self._events), [(0, self.match.table)])

    def advance(self, inputs: Inputs, sensitivity: float, elapsed: float) -> list[Event]:
        match, happened = self.match, []
        self._steer_humans(inputs, sensitivity, elapsed)
        for share in self._ticker.advance(elapsed):
            near, far = (self._command(side, share) for side in range(2))
            events = match.tick(near, far)
            self._frames.append(match.frame())
            self.statistics.count(match, events)
            happened += events
            if self._recorder:
                self._recorder.ticked(near, far, events)
        self._events += happened
        return happened

    def follow_table(self, elapsed: float) -> list[str]:
        """Apply any change of the file or the sliders. Returns notices for the player."""
        self._until_poll -= elapsed
        if self._until_poll <= 0:
            self._until_poll = _POLL
            if self.live.poll() and not self.live.error:
                self._notices.append(f"Reloaded {self.live.path.name}")
        if (table := self._table()) != self.match.table:
            self.match.retune(table)
            self._frames += [self.match.frame()] * 2
            if self._recorder:
                self._recorder.retuned()
        if self._recorder and self._recorder.error:
            self._notices.append(self._recorder.error)
            self._recorder = None
        notices, self._notices = self._notices, []
        return notices

    def close(self) -> None:
        if recorder := self._recorder:
            recorder.close()
            self._recorder = None
            if not self.fixture.record:  # a match that was left before its first goal pushes no other out
                for path in (
                    kept_replays(_AUTOMATIC)[KEPT_REPLAYS:] if any(self.match.score) else [recorder.path]
                ):
                    path.unlink(missing_ok=True)

    def _table(self) -> Table:
        table = self.live.table
        if self.fixture.mode is Mode.PRACTICE:
            return replace(table, rules=replace(table.rules, points=10**9, shot_clock=0))
        return table

    def _steer_humans(self, inputs: Inputs, sensitivity: float, elapsed: float) -> None:
        """With two players, the near one has the mouse and any second gamepad."""
        near, far = self.players
        devices = [inputs.keyboard, *inputs.gamepads]
        if isinstance(far, Human):
            far.steer(self.match.view("far"), Inputs(), devices[:2], sensitivity, elapsed)
            devices = devices[2:]
        if isinstance(near, Human):
            near.steer(self.match.view("near"), inputs, devices, sensitivity, elapsed)

    def _command(self, side: int, share: float) -> Command:
        player = self.players[side]
        if self.is_parked:
            return _PARKED
        if isinstance(player, Human):
            return player.command_at(share)
        view = self.match.view(SIDES[side])
        return player.act(view) if view.time >= self._bots_start else Command(view.me.position)

    def _start_recording(self, seed: int) -> Recorder | None:
        if self.fixture.record and self.fixture.mode is not Mode.PRACTICE:
            return Recorder(self.fixture.record, self.match, seed, self.names)
        if self.fixture.mode in (Mode.DEMO, Mode.PRACTICE):
            return None
        try:
            (folder := user_folder() / "replays").mkdir(parents=True, exist_ok=True)
            return Recorder(
                unused_path(folder / f"{time.strftime('%Y-%m-%d %H.%M.%S')}{SUFFIX}"),
                self.match,
                seed,
                self.names,
            )
        except OSError as error:
            self._notices.append(f"Playing without saving a replay ({error.strerror}).")
            return None
