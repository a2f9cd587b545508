"""The records that the kernel works on. Each class declares the fields of one numpy record type."""

from typing import NamedTuple, Protocol

import numpy as np

from shufflepuck.physics.compiler import inlined
from shufflepuck.physics.constants import MAX_CONTACTS
from shufflepuck.physics.records import Rows, copy_rows, record_type

NOBODY = -1
DEFAULT_GROUP = 1
ALL_GROUPS = -1
NO_GROUPS = 0
NO_CLEARANCE = -1.0  # m: the body gets a forecast before it moves again
LOG_CAPACITY = 256

Kinematics = tuple[float, float, float, float, float, float]  # x, y, vx, vy, angle and spin
AT_REST: Kinematics = (0.0, 0.0, 0.0, 0.0, 0.0, 0.0)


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
    is_block: bool
    is_driven: bool
    effort: int  # contacts solved in this cycle
    hits: int  # impacts in a row with no flight between them
    flight: float  # distance since the last impact

    index: int
    group: int  # two bodies meet if each one's `group` has a bit in the other's `sees`
    sees: int
    caught_by: int
    is_trap: bool  # it catches a body whose centre enters it
    is_mover: bool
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
    is_due: bool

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
    mid_cycle: bool  # the log filled up, and the cycle resumes at `now`
    now: float  # seconds into the cycle
    fastest: float  # the highest pace in this cycle
    due_count: int
    member_count: int
    log_count: int
    searches: int

    decay: float  # the share of its speed that drag leaves a body after half a cycle
    slowing: float  # the speed that friction takes in half a cycle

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
    is_active: bool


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


BODY = record_type(BodyRow)
HEAD = record_type(HeadRow)
CONTACT = record_type(ContactRow)
CELL = record_type(CellRow)
LOG = record_type(LogRow)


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
        due=np.empty(len(movers), np.int64),
        found=np.empty(len(bodies), np.int64),
        members=np.empty(contacts + 1, np.int64),
        contacts=np.empty(contacts, CONTACT),
        matrix=np.empty((contacts, contacts)),
        log=np.empty(LOG_CAPACITY, LOG),
    )


def copy_state(state: State) -> State:
    """An independent state with the same future. The working space holds nothing between steps."""
    return new_state(
        copy_rows(state.head), copy_rows(state.bodies), state.movers, copy_rows(state.cells), state.fixed
    )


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
        movers=shared.movers,
        fixed=shared.fixed,
        due=shared.due,
        found=shared.found,
        members=shared.members,
        contacts=shared.contacts,
        matrix=shared.matrix,
        log=shared.log,
    )
