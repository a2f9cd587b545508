"""Many matches on one table, each stored as only its moving bodies and its tally.

They take turns on a `Workbench`, where the rules play them as they would any match.
"""

from typing import NamedTuple

import numpy as np

from shufflepuck.match.hosted import HostedMatch
from shufflepuck.match.messages import Event
from shufflepuck.match.rink import Rink
from shufflepuck.match.sounding import as_events
from shufflepuck.match.state import MatchState, unread_events
from shufflepuck.physics.compiler import inlined
from shufflepuck.physics.records import Rows
from shufflepuck.physics.stack import Stack, load_world, stack_of, store_world


class Batch(NamedTuple):
    worlds: Stack
    tallies: Rows


def batch_of(state: MatchState, count: int) -> Batch:
    """So many copies of one match."""
    return Batch(stack_of(state.world, count), np.repeat(state.tally, count))


class Workbench(HostedMatch):
    """A face over whichever match of a batch was last loaded into its state. Each thread needs its own."""

    def __init__(self, rink: Rink) -> None:
        self._rink = rink
        self._state = rink.new_state(seed=0)

    @property
    def state(self) -> MatchState:
        return self._state

    def events(self) -> list[Event]:
        """What has happened in the match since it was loaded."""
        return as_events(unread_events(self._state))


@inlined
def load_match(batch: Batch, match: int, state: MatchState) -> None:
    load_world(batch.worlds, match, state.world)
    state.tally[0] = batch.tallies[match]
    state.tally[0].event_count = 0


@inlined
def store_match(batch: Batch, match: int, state: MatchState) -> None:
    store_world(batch.worlds, match, state.world)
    batch.tallies[match] = state.tally[0]
