"""All that a world is: arrays of plain records."""

from typing import NamedTuple

import numpy as np

from shufflepuck.physics.constants import MAX_CONTACTS
from shufflepuck.physics.records import CONTACT, LOG, Rows, copy_rows

LOG_CAPACITY = 256

Kinematics = tuple[float, float, float, float, float, float]  # x, y, vx, vy, angle and spin
AT_REST: Kinematics = (0.0, 0.0, 0.0, 0.0, 0.0, 0.0)


class State(NamedTuple):
    # What a cycle changes.
    head: Rows
    bodies: Rows
    cells: Rows

    # What is replaced, and never changed, so that copies can share it.
    zones: Rows
    movers: Rows  # the bodies that move or may move; unsigned, which spares the check for negative indices
    fixed: Rows  # the other bodies, cell by cell

    # Working space, since the kernel allocates nothing. It holds nothing between steps.
    due: Rows  # the movers with an impact forecast
    found: Rows  # the result of a grid search
    cell_lists: Rows  # the first mover of each cell that it looks in
    members: Rows  # the bodies whose motion the current response changes
    contacts: Rows
    matrix: Rows
    log: Rows


def new_state(head: Rows, bodies: Rows, cells: Rows, zones: Rows, movers: Rows, fixed: Rows) -> State:
    return State(
        head,
        bodies,
        cells,
        zones,
        movers,
        fixed,
        due=np.empty(len(movers), np.int64),
        found=np.empty(len(bodies), np.int64),
        cell_lists=np.empty(len(movers) + 1, np.int64),
        members=np.empty(len(movers), np.int64),
        contacts=np.empty(MAX_CONTACTS, CONTACT),
        matrix=np.empty((MAX_CONTACTS, MAX_CONTACTS)),
        log=np.empty(LOG_CAPACITY, LOG),
    )


def copy_state(state: State) -> State:
    """An independent state with the same future."""
    head, bodies, cells = copy_rows(state.head), copy_rows(state.bodies), copy_rows(state.cells)
    return new_state(head, bodies, cells, state.zones, state.movers, state.fixed)
