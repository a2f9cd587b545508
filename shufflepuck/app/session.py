"""A match as the window plays it: a runner, joined to its players, its live table and its recording."""

import random
from dataclasses import replace
from pathlib import Path

from shufflepuck.desktop.inputs import Inputs
from shufflepuck.match import Event
from shufflepuck.match.frame import Frame
from shufflepuck.match.internal import InternalMatch
from shufflepuck.match.messages import Side
from shufflepuck.physics import Vector
from shufflepuck.runner import match_options
from shufflepuck.runner.history import History
from shufflepuck.runner.human import Human
from shufflepuck.runner.paddle_prediction import with_paddle_at_hand
from shufflepuck.runner.players import Parked, Players
from shufflepuck.runner.runner import MatchRunner
from shufflepuck.runner.setup import MatchSetup
from shufflepuck.runner.statistics import Statistics
from shufflepuck.storage.recording import MatchRecording
from shufflepuck.table import Table
from shufflepuck.table.files.hot_reload import LiveTable

_SEEDS = 2**31
_MOST_TOSSES = 30
_POLL = 0.25  # s between looks at the table's files
_ENDLESS_POINTS = 10**9


class Session:
    def __init__(self, setup: MatchSetup, live: LiveTable | None = None) -> None:
        """Raises `TableError` or `BotError`, and `OSError` for a recording that the user asked for."""
        self.setup = setup
        self.traits = setup.mode.traits
        self.live = live or LiveTable(setup.table, setup.overrides)
        seed, self.match = self._seeded_match()
        self.players = Players(setup, self.match, seed)
        self.names = self.players.names  # near, far
        self.history = History(self.match)
        self.statistics = Statistics(self.match)
        self.runner = MatchRunner(self.match, *self.players.both, [self.history, self.statistics])
        self.is_parked = False  # both paddles wait in a corner, out of a practice shot's way
        self._until_poll = _POLL
        self._recording: MatchRecording | None = None
        if setup.record or self.traits.is_recorded:
            self._recording = MatchRecording(self.match, seed, self.names, setup.record)
            self.runner.listeners.append(self._recording)

    @property
    def table(self) -> Table:
        return self.match.table

    @property
    def people(self) -> dict[Side, Human]:
        return self.players.people

    @property
    def frame(self) -> Frame:
        """What to draw now."""
        return self.history.frame(self.runner.blend)

    def frame_ahead(self, motion: complex = 0j) -> Frame:
        """The frame with the near player's paddle where the hand is, after that much more of the mouse."""
        return with_paddle_at_hand(self.frame, self.table, self.people.get("near"), motion)

    @property
    def with_options(self) -> match_options.AppliedOptions:
        """The live table, as the match options make it."""
        return match_options.apply_options(self.setup.options, self.live.table)

    def advance(
        self, inputs: Inputs, sensitivity: float, elapsed: float, rightward: complex = 1
    ) -> list[Event]:
        """Play a frame of `elapsed` seconds, and return what happened.

        `rightward` is the direction on the table that the screen shows as right.
        """
        self.players.steer(inputs, sensitivity, rightward, self.runner.time, elapsed)
        self.runner.players = (Parked(), Parked()) if self.is_parked else self.players.both
        return self.runner.advance(elapsed)

    def place_puck(self, position: Vector, velocity: Vector) -> None:
        """For practice: a recording would not show it. Raises `ValueError` if the place is taken."""
        self.match.place_puck(position, velocity)
        self.players.let_go()
        self.history.cut_to_present()

    def follow_table(self, elapsed: float) -> list[str]:
        """Apply any change of the file or the sliders. Returns notices for the player."""
        notices = [self._poll_file(elapsed), self._recording.take_notice() if self._recording else None]
        table = self._table_to_play()
        if table != self.match.table:
            self.match.retune(table)
            self.history.cut_to_present()
            if self._recording:
                self._recording.retuned()
        return [notice for notice in notices if notice]

    def close(self) -> Path | None:
        """Returns the file of its replay, if one has just been finished."""
        return self._recording.close() if self._recording else None

    def _seeded_match(self) -> tuple[int, InternalMatch]:
        """The seed decides who serves. Against a bot, a fresh one is picked that lets the player begin."""
        table = self._table_to_play()
        if self.setup.seed is not None:
            return self.setup.seed, InternalMatch(table, self.setup.seed)
        rng = random.SystemRandom()
        must_serve = self.traits.captures_mouse and self.traits.has_opponent
        for _ in range(_MOST_TOSSES):
            seed = rng.randrange(_SEEDS)
            match = InternalMatch(table, seed)
            if match.frame().puck.y < 0 or not must_serve:
                break
        return seed, match

    def _table_to_play(self) -> Table:
        """The live table, under the match options and the mode's own rules."""
        table = self.with_options.table if self.traits.can_be_tuned else Table()
        rules = table.rules
        if self.traits.is_endless:
            rules = replace(rules, points=_ENDLESS_POINTS)
        if not self.traits.is_timed:
            rules = replace(rules, shot_clock=0)
        return replace(table, rules=rules)

    def _poll_file(self, elapsed: float) -> str | None:
        """Returns a notice if it was read again."""
        self._until_poll -= elapsed
        if self._until_poll > 0:
            return None
        self._until_poll = _POLL
        return f"Reloaded {self.live.path.name}" if self.live.poll() and not self.live.error else None
