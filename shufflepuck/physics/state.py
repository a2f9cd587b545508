"""The records that the kernel works on. Each class declares the fields of one numpy record type."""

from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from shufflepuck.physics.constants import MAX_CONTACTS

NOBODY = -1
DEFAULT_GROUP = 1
ALL_GROUPS = -1
LOG_CAPACITY = 256


class BodyRow(Protocol):
    x: float
    y: float
    vx: float
    vy: float
    angle: float
    spin: float

    clock: float  # how far into the cycle the position has been advanced
    pace: float  # no point of the outline moves faster
    clearance: float  # it can travel this far and meet nothing
    radius: float  # a block's is that of its enclosing circle
    inv_mass: float
    max_speed: float
    is_block: int
    is_driven: int
    effort: int  # contacts solved in this cycle
    hits: int  # impacts in a row with no flight between them
    flight: float  # distance since the last impact

    index: int
    group: int  # two bodies meet if each one's `group` has a bit in the other's `sees`
    sees: int
    caught_by: int
    is_trap: int  # it catches a body whose centre enters it
    is_mover: int
    cell: int
    next_in_cell: int
    last_search: int

    half_width: float
    half_depth: float
    cos: float
    sin: float
    inv_inertia: float
    restitution: float
    friction: float

    next_time: float  # the forecast: when in this cycle it meets `partner`
    partner: int
    partner_effort: int  # the forecast is stale once the partner's effort differs
    is_due: int

    target_x: float
    target_y: float
    target_angle: float  # NaN: the hand only keeps the body from turning
    glide: int  # cycles until the aim reaches the target
    aim_x: float
    aim_y: float
    aim_angle: float
    hand_speed: float
    hand_force: float
    push_x: float  # what hands and resting contacts added to the motion in this cycle
    push_y: float
    push_spin: float


class HeadRow(Protocol):
    cycle: int
    last_cycle: int
    mid_cycle: int  # the log filled up, and the cycle resumes at `now`
    now: float  # seconds into the cycle
    fastest: float  # the highest pace in this cycle
    due_count: int
    member_count: int
    log_count: int
    searches: int

    decay: float  # the share of its speed that drag leaves a body after half a cycle
    grip: float  # the speed that friction takes in half a cycle

    grid_x: float
    grid_y: float
    cells_per_metre: float
    columns: int
    rows: int
    horizon: float  # the most clearance that a body is given
    largest_mover: float


class ContactRow(Protocol):
    """Two bodies' nearest points. The normal points from `a` to `b`."""

    a: int
    b: int
    gap: float
    nx: float
    ny: float
    lever: float  # torque on `a` per unit of normal force; `b` is always round
    reach_a: float  # from each centre to the contact, along the normal
    reach_b: float
    friction: float
    demand: float  # the solver makes the separation grow by at least this
    impulse: float
    trial: float
    is_active: int


class CellRow(Protocol):
    first_fixed: int  # a range of `State.fixed`
    end_fixed: int
    first_mover: int  # a list linked by `next_in_cell`


class LogRow(Protocol):
    time: float
    a: int
    b: int
    x: float
    y: float
    nx: float
    ny: float
    speed: float


def _record_type(row: type) -> np.dtype[Any]:
    return np.dtype(
        (np.record, [(name, {float: "f8", int: "i8"}[kind]) for name, kind in row.__annotations__.items()])
    )


BODY, HEAD, CONTACT, CELL, LOG = map(_record_type, (BodyRow, HeadRow, ContactRow, CellRow, LogRow))
Rows = NDArray[Any]


class State(NamedTuple):
    """All that a world is. The kernel allocates nothing, so its working space is here too."""

    head: Rows
    bodies: Rows
    movers: Rows  # the bodies that move or may move
    cells: Rows
    fixed: Rows  # the other bodies, cell by cell
    due: Rows  # the movers with an impact forecast
    found: Rows  # the result of a grid search
    members: Rows  # the bodies whose motion the current response changes
    contacts: Rows
    matrix: Rows
    log: Rows


def new_state(head: Rows, bodies: Rows, movers: Rows, cells: Rows, fixed: Rows) -> State:
    contacts = min(MAX_CONTACTS, len(movers) * len(bodies) + 1)
    return State(
        head,
        bodies,
        movers,
        cells,
        fixed,
        due=np.zeros(len(movers), np.int64),
        found=np.zeros(len(bodies), np.int64),
        members=np.zeros(contacts + 1, np.int64),
        contacts=np.zeros(contacts, CONTACT),
        matrix=np.zeros((contacts, contacts)),
        log=np.zeros(LOG_CAPACITY, LOG),
    )
