"""All that a world is: arrays of plain records."""

from typing import NamedTuple

import numpy as np

from shufflepuck.physics.compiler import inlined
from shufflepuck.physics.constants import MAX_CONTACTS
from shufflepuck.physics.records import Rows, copy_rows
from shufflepuck.physics.rows import CONTACT, LOG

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
    movers: Rows  # the bodies that move or may move
    fixed: Rows  # the other bodies, cell by cell

    # Working space, since the kernel allocates nothing. It holds nothing between steps.
    due: Rows  # the movers with an impact forecast
    found: Rows  # the result of a grid search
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
        members=np.empty(MAX_CONTACTS + 2, np.int64),
        contacts=np.empty(MAX_CONTACTS, CONTACT),
        matrix=np.empty((MAX_CONTACTS, MAX_CONTACTS)),
        log=np.empty(LOG_CAPACITY, LOG),
    )


def copy_state(state: State) -> State:
    """An independent state with the same future."""
    head, bodies, cells = copy_rows(state.head), copy_rows(state.bodies), copy_rows(state.cells)
    return new_state(head, bodies, cells, state.zones, state.movers, state.fixed)


class Stack(NamedTuple):
    """Worlds that differ only in their motion. Each array's first axis counts them."""

    heads: Rows
    bodies: Rows
    cells: Rows
    shared: State  # for all that does not change, and for the working space


def stack_states(states: list[State]) -> Stack:
    return Stack(
        heads=np.stack([state.head for state in states]),
        bodies=np.stack([state.bodies for state in states]),
        cells=np.stack([state.cells for state in states]),
        shared=copy_state(states[0]),
    )


@inlined
def state_in(stack: Stack, world: int) -> State:
    shared = stack.shared
    return State(
        head=stack.heads[world],
        bodies=stack.bodies[world],
        cells=stack.cells[world],
        zones=shared.zones,
        movers=shared.movers,
        fixed=shared.fixed,
        due=shared.due,
        found=shared.found,
        members=shared.members,
        contacts=shared.contacts,
        matrix=shared.matrix,
        log=shared.log,
    )
