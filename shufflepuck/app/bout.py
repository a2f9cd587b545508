"""A match as the window plays it: its players, its live table, its recording and its statistics."""

import random
from collections import deque
from dataclasses import replace

from shufflepuck.app import lead, options, shelf
from shufflepuck.app.clock import Ticker
from shufflepuck.app.fixture import Fixture
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.modes import Mode
from shufflepuck.app.players import PARKED, Players
from shufflepuck.app.ranking import Ranking
from shufflepuck.app.receipts import Ending
from shufflepuck.match import Event
from shufflepuck.match.frame import Frame, between
from shufflepuck.match.hosted import HostedMatch
from shufflepuck.match.messages import TICK
from shufflepuck.match.statistics import Statistics
from shufflepuck.physics import Vector
from shufflepuck.replay import Recorder, Reel
from shufflepuck.table import Table
from shufflepuck.table.files.live import LiveTable

__all__ = ["Bout", "Fixture", "Mode"]

_SEEDS = 2**31
_MOST_TOSSES = 30
_POLL = 0.25  # s between looks at the table's files
_MEMORY = round(3 / TICK)  # ticks kept for the slow-motion replay
_ENDLESS_POINTS = 10**9


class Bout:
    def __init__(self, fixture: Fixture, live: LiveTable | None = None) -> None:
        """Raises `TableError` or `BotError`, and `OSError` for a recording that the user asked for."""
        self.fixture = fixture
        self.traits = fixture.mode.traits
        self.live = live or LiveTable(fixture.table, fixture.overrides)
        seed, self.match = self._seeded_match()
        self.statistics = Statistics()
        self.ranking = Ranking(fixture, self.match.table)
        self.is_parked = False  # both paddles wait in a corner, out of a practice shot's way
        self.players = Players(fixture, self.match, seed)
        self._ticker = Ticker()
        self._frames: deque[Frame] = deque(maxlen=_MEMORY)
        self._events: deque[Event] = deque(maxlen=_MEMORY)
        self._until_poll = _POLL
        self._notices: list[str] = []
        self._recorder = self._start_recording(seed)
        self._cut_to_present()

    @property
    def names(self) -> tuple[str, str]:
        """Near, far."""
        return self.players.names

    @property
    def frame(self) -> Frame:
        """What to draw now, blended between the last two ticks."""
        return between(self._frames[-2], self._frames[-1], self._ticker.blend)

    def frame_ahead(self, sweeps: complex = 0j) -> Frame:
        """The frame with the near player's paddle where the hand is, after that much more of the mouse."""
        person = self.players.people.get("near")
        if person is None or person.uses_buttons or person.is_striking or self.is_parked:
            return self.frame
        return lead.with_near_paddle_toward(person.target_after(sweeps), self.frame, self.match.table)

    @property
    def with_options(self) -> options.Outcome:
        """The live table, as the match options make it."""
        return options.applied(self.fixture.options, self.live.table)

    @property
    def wins_a_round(self) -> bool:
        return self.ranking.counts and self.match.winner == "near"

    @property
    def is_match_point(self) -> bool:
        return not self.match.over and max(self.match.score) + 1 >= self.match.table.rules.points

    def last_moments(self) -> Reel:
        one_for_each_tick = {frame.time: frame for frame in self._frames}
        frames = list(one_for_each_tick.values())
        return Reel(self.names, len(frames), frames.__getitem__, list(self._events), [(0, self.match.table)])

    def advance(
        self, inputs: Inputs, sensitivity: float, elapsed: float, rightward: complex = 1
    ) -> list[Event]:
        """Play the ticks that fall in a frame of `elapsed` seconds, and return what happened.

        `rightward` is the direction on the table that the screen shows as right.
        """
        self.players.steer(inputs, sensitivity, rightward, elapsed)
        events = []
        for share in self._ticker.advance(elapsed):
            events += self._tick(share)
        return events

    def place_puck(self, position: Vector, velocity: Vector) -> None:
        """For practice: a recording would not show it. Raises `ValueError` if the place is taken."""
        self.match.place_puck(position, velocity)
        self.players.let_go()
        self._cut_to_present()

    def follow_table(self, elapsed: float) -> list[str]:
        """Apply any change of the file or the sliders. Returns notices for the player."""
        self._poll_file(elapsed)
        table = self._table_to_play()
        if table != self.match.table:
            self._retune(table)
        if self._recorder and self._recorder.error:
            self._notices.append(self._recorder.error)
            self._recorder = None
        notices = self._notices
        self._notices = []
        return notices

    def close(self) -> None:
        recorder = self._recorder
        if recorder is None:
            return
        self._recorder = None
        recorder.close()
        if not self.fixture.record:
            shelf.shelve(recorder.path, self._ending())

    def _seeded_match(self) -> tuple[int, HostedMatch]:
        """The seed decides who serves. Against a bot, a fresh one is picked that lets the player begin."""
        table = self._table_to_play()
        if self.fixture.seed is not None:
            return self.fixture.seed, HostedMatch(table, self.fixture.seed)
        dice = random.SystemRandom()
        must_serve = self.traits.captures_mouse and self.traits.has_opponent
        for _ in range(_MOST_TOSSES):
            seed = dice.randrange(_SEEDS)
            match = HostedMatch(table, seed)
            if match.frame().puck.y < 0 or not must_serve:
                break
        return seed, match

    def _ending(self) -> Ending:
        if self.match.over:
            return "finished"
        return "unfinished" if any(self.match.score) else "goalless"

    def _tick(self, share: float) -> list[Event]:
        near, far = (PARKED, PARKED) if self.is_parked else self.players.commands(share)
        events = self.match.tick(near, far)
        self._frames.append(self.match.frame())
        self._events += events
        self.statistics.count(self.match, events)
        self.ranking.ticked()
        if self._recorder:
            self._recorder.ticked(near, far, events)
        return events

    def _table_to_play(self) -> Table:
        """The live table, under the match options and the mode's own rules."""
        table = self.with_options.table if self.traits.can_be_tuned else Table()
        rules = table.rules
        if self.traits.is_endless:
            rules = replace(rules, points=_ENDLESS_POINTS)
        if not self.traits.is_timed:
            rules = replace(rules, shot_clock=0)
        return replace(table, rules=rules)

    def _poll_file(self, elapsed: float) -> None:
        self._until_poll -= elapsed
        if self._until_poll <= 0:
            self._until_poll = _POLL
            if self.live.poll() and not self.live.error:
                self._notices.append(f"Reloaded {self.live.path.name}")

    def _retune(self, table: Table) -> None:
        if not self.match.over:
            self.ranking.retuned(table)
        self.match.retune(table)
        self._cut_to_present()
        if self._recorder:
            self._recorder.retuned()

    def _cut_to_present(self) -> None:
        """Show the match as it now stands, with no blend from how it stood before."""
        frame = self.match.frame()
        self._frames += [frame, frame]

    def _start_recording(self, seed: int) -> Recorder | None:
        if self.fixture.record:
            return Recorder(self.fixture.record, self.match, seed, self.names)
        if not self.traits.is_recorded:
            return None
        try:
            return Recorder(shelf.new_path(), self.match, seed, self.names)
        except OSError as error:
            self._notices.append(f"Playing without saving a replay ({error.strerror}).")
            return None
