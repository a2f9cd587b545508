"""Many matches on one table, ticked in one compiled loop by the same rules as a `Match`."""

import functools
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from shufflepuck.match import rules, serving
from shufflepuck.match.match import as_events
from shufflepuck.match.messages import Event
from shufflepuck.match.rink import Rink
from shufflepuck.match.rulebook import rules_compiler
from shufflepuck.match.state import MatchState, Setup
from shufflepuck.physics.compiler import inlined
from shufflepuck.physics.engine import engine
from shufflepuck.physics.records import Rows
from shufflepuck.physics.state import Kinematics, Stack, stack_states, state_in
from shufflepuck.table import Table
from shufflepuck.table.geometry.layout import FAR, NEAR


class BatchState(NamedTuple):
    """The records of a `MatchState`, with a first axis that counts the matches."""

    worlds: Stack
    tallies: Rows
    events: Rows
    setup: Setup


class Batch:
    def __init__(self, table: Table, seeds: Sequence[int]) -> None:
        self._rink = Rink(table)
        states = [self._rink.new_state(seed) for seed in seeds]
        for state in states:
            serving.serve(state)
        self._state = BatchState(
            worlds=stack_states([state.world for state in states]),
            tallies=np.stack([state.tally for state in states]),
            events=np.stack([state.events for state in states]),
            setup=self._rink.setup,
        )

    def tick(self, commands: Rows) -> None:
        """`commands` holds `Steps`, indexed by match and then by side."""
        expected = len(self._state.tallies), 2, 3
        if commands.shape != expected:
            raise ValueError(f"commands must have the shape {expected}, not {commands.shape}")
        _compiled_tick_all()(self._state, np.ascontiguousarray(commands, np.int64))

    def take_events(self, match: int) -> list[Event]:
        """What has happened in one match since this was last asked."""
        counts = self._state.tallies["event_count"]
        events = as_events(self._state.events[match, : counts[match, 0]])
        counts[match] = 0
        return events

    def kinematics(self, match: int) -> list[Kinematics]:
        """The exact motion of each of one match's moving bodies, in a frame's order."""
        bodies = _match_in(self._state, match).world.bodies
        return [engine().kinematics_of(bodies, body) for body in self._rink.moving_bodies]


@functools.cache
def _compiled_tick_all() -> Callable[[BatchState, Rows], None]:
    example = Batch(Table(), seeds=[0])._state
    return rules_compiler().entry_point(_tick_all, example, np.zeros((1, 2, 3), np.int64))


def _tick_all(batch: BatchState, commands: Rows) -> None:
    for match in range(len(commands)):
        near, far = commands[match, NEAR], commands[match, FAR]
        rules.tick(_match_in(batch, match), (near[0], near[1], near[2]), (far[0], far[1], far[2]))


@inlined
def _match_in(batch: BatchState, match: int) -> MatchState:
    return MatchState(state_in(batch.worlds, match), batch.tallies[match], batch.events[match], batch.setup)
