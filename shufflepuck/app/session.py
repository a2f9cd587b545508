"""A match as the window plays it: a runner, joined to its players, its live table and its recording."""

import random
from dataclasses import replace

from shufflepuck.desktop.inputs import Inputs
from shufflepuck.match import Event
from shufflepuck.match.frame import Frame
from shufflepuck.match.internal import InternalMatch
from shufflepuck.physics import Vector
from shufflepuck.replay import Recorder
from shufflepuck.runner import match_options
from shufflepuck.runner.history import History
from shufflepuck.runner.paddle_prediction import with_near_paddle_toward
from shufflepuck.runner.players import Parked, Players
from shufflepuck.runner.runner import MatchRunner
from shufflepuck.runner.setup import MatchSetup
from shufflepuck.runner.statistics import Statistics
from shufflepuck.storage import replay_store
from shufflepuck.storage.replay_receipts import Ending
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
        self._notices: list[str] = []
        self._recorder = self._start_recording(seed)
        if self._recorder:
            self.runner.listeners.append(self._recorder)

    @property
    def frame(self) -> Frame:
        """What to draw now."""
        return self.history.frame(self.runner.blend)

    def frame_ahead(self, motion: complex = 0j) -> Frame:
        """The frame with the near player's paddle where the hand is, after that much more of the mouse."""
        person = self.players.people.get("near")
        if person is None or person.uses_buttons or person.is_striking:
            return self.frame
        return with_near_paddle_toward(person.target_after(motion), self.frame, self.match.table)

    @property
    def with_options(self) -> match_options.AppliedOptions:
        """The live table, as the match options make it."""
        return match_options.apply_options(self.setup.options, self.live.table)

    @property
    def is_match_point(self) -> bool:
        return not self.match.over and max(self.match.score) + 1 >= self.match.table.rules.points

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
        self._poll_file(elapsed)
        table = self._table_to_play()
        if table != self.match.table:
            self.match.retune(table)
            self.history.cut_to_present()
            if self._recorder:
                self._recorder.retuned()
        if self._recorder and self._recorder.error:
            self._notices.append(self._recorder.error)
            self.close()
        notices = self._notices
        self._notices = []
        return notices

    def close(self) -> None:
        """End the recording."""
        recorder = self._recorder
        if recorder is None:
            return
        self._recorder = None
        self.runner.listeners.remove(recorder)
        recorder.close()
        if not self.setup.record:
            replay_store.add_and_prune(recorder.path, self._ending())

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

    def _ending(self) -> Ending:
        if self.match.over:
            return "finished"
        return "unfinished" if any(self.match.score) else "goalless"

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

    def _start_recording(self, seed: int) -> Recorder | None:
        if self.setup.record:
            return Recorder(self.setup.record, self.match, seed, self.names)
        if not self.traits.is_recorded:
            return None
        try:
            return Recorder(replay_store.new_path(), self.match, seed, self.names)
        except OSError as error:
            self._notices.append(f"Playing without saving a replay ({error.strerror}).")
            return None
