"""Many worlds that differ only in their motion, each stored as no more than that.

To be run, a world is loaded into a whole `State`, and stored again afterwards. A cycle leaves nothing in a
fixed body that a later one depends on, so all the worlds can take turns with one set of walls.
"""

from typing import NamedTuple

import numpy as np

from shufflepuck.physics.compiler import inlined
from shufflepuck.physics.records import NOBODY, Rows
from shufflepuck.physics.state import State


class WorldBatch(NamedTuple):
    """Each array's first axis counts the worlds, and its second the movers."""

    heads: Rows
    movers: Rows
    first_in_cell: Rows  # the mover that heads the list of this one's cell


def world_batch_of(state: State, count: int) -> WorldBatch:
    """So many copies of one world."""
    movers = state.bodies[state.movers]
    return WorldBatch(
        heads=np.repeat(state.head, count),
        movers=np.tile(movers, (count, 1)),
        first_in_cell=np.tile(state.cells["first_mover"][movers["cell"]], (count, 1)),
    )


@inlined
def load_world(batch: WorldBatch, world: int, state: State) -> None:
    searches = state.head[0].searches  # the fixed bodies are marked with this count, so it stays with them
    state.head[0] = batch.heads[world]
    state.head[0].searches = searches
    for index in state.movers:
        state.cells[state.bodies[index].cell].first_mover = NOBODY
    for slot, index in enumerate(state.movers):
        state.bodies[index] = batch.movers[world, slot]
        state.cells[state.bodies[index].cell].first_mover = batch.first_in_cell[world, slot]


@inlined
def store_world(batch: WorldBatch, world: int, state: State) -> None:
    batch.heads[world] = state.head[0]
    for slot, index in enumerate(state.movers):
        batch.movers[world, slot] = state.bodies[index]
        batch.first_in_cell[world, slot] = state.cells[state.bodies[index].cell].first_mover
