"""Many matches on one table, each stored as only its moving bodies and its scoreboard.

They take turns in one `ScratchMatch`, where the rules play them as they would any match.
"""

from typing import NamedTuple

import numpy as np

from shufflepuck.match.events import as_events
from shufflepuck.match.internal import InternalMatch
from shufflepuck.match.messages import Event
from shufflepuck.match.prepared_table import PreparedTable
from shufflepuck.match.state import MatchState, unread_events
from shufflepuck.physics.batch import WorldBatch, load_world, store_world, world_batch_of
from shufflepuck.physics.compiler import inlined
from shufflepuck.physics.records import Rows


class Batch(NamedTuple):
    worlds: WorldBatch
    scoreboards: Rows


def batch_of(state: MatchState, count: int) -> Batch:
    """So many copies of one match."""
    return Batch(world_batch_of(state.world, count), np.repeat(state.scoreboard, count))


class ScratchMatch(InternalMatch):
    """A face over whichever match of a batch was last loaded into its state. Each thread needs its own."""

    def __init__(self, prepared: PreparedTable) -> None:
        self._prepared = prepared
        self._state = prepared.new_state(seed=0)

    @property
    def state(self) -> MatchState:
        return self._state

    def events(self) -> list[Event]:
        """What has happened in the match since it was loaded."""
        return as_events(unread_events(self._state))


@inlined
def load_match(batch: Batch, match: int, state: MatchState) -> None:
    load_world(batch.worlds, match, state.world)
    state.scoreboard[0] = batch.scoreboards[match]
    state.scoreboard[0].event_count = 0


@inlined
def store_match(batch: Batch, match: int, state: MatchState) -> None:
    store_world(batch.worlds, match, state.world)
    batch.scoreboards[match] = state.scoreboard[0]
