"""The plain records that the kernel and Python both work on: a body, a contact, a zone and the rest.

A class with annotated fields declares a record, and `record_type` makes the numpy type from it. Code
reads fields by name only, so their order matters only to speed.
"""

import enum
import inspect
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[Any]

NOBODY = -1
DEFAULT_GROUP = 1
ALL_GROUPS = -1
NO_GROUPS = 0
NO_CLEARANCE = -1.0  # m: the body gets a forecast before it moves again

_NUMPY_TYPES = {float: np.float64, int: np.int64, bool: np.bool_}


def record_type(declaration: type) -> np.dtype[Any]:
    fields = [
        (name, _NUMPY_TYPES[kind])
        for part in declaration.__mro__
        for name, kind in inspect.get_annotations(part).items()
    ]
    return np.dtype((np.record, np.dtype(fields, align=True)))


def bytes_of(rows: Rows) -> NDArray[np.uint8]:
    """The rows' own memory. Copying that is ten times as quick as numpy's copy, which goes field by field."""
    return rows.view(np.uint8)


def copy_rows(rows: Rows) -> Rows:
    return np.ndarray(rows.shape, rows.dtype, bytearray(bytes_of(rows)))


def join_rows(parts: list[Rows]) -> Rows:
    """As `np.concatenate`, but as quickly as `copy_rows`."""
    return (
        parts[0]
        if len(parts) == 1
        else np.frombuffer(np.concatenate([*map(bytes_of, parts)]), parts[0].dtype)
    )


class Shape(enum.IntEnum):
    DISC = enum.auto()
    BLOCK = enum.auto()
    ARC = enum.auto()
    TRACK = enum.auto()  # the two stops at the ends of a track, which only its rider meets


class BodyState(Protocol):
    """The part of a body that a cycle may change."""

    # The aim of its motor, which glides toward the target.
    aim_x: float
    aim_y: float
    aim_angle: float
    glide: int  # cycles until the aim reaches the target

    # Its contacts.
    push_x: float  # what motors and resting contacts added to the motion in this cycle
    push_y: float
    push_spin: float
    kept_x: float  # the pose to go back to, while another is tried
    kept_y: float
    kept_angle: float
    hits: int  # impacts in a row with no flight between them
    caught_by: int
    kickable_from: float  # the time after which a bumper kicks it again

    # The axes of its outline.
    cos: float  # of `angle + base_angle`
    sin: float

    # Its forecast, and its place in the grid.
    last_search: int
    next_time: float  # when in this cycle it meets `partner`
    partner: int
    partner_effort: int  # the forecast is stale once the partner's effort differs
    effort: int  # spent on it in this cycle
    cell: int
    sees: int  # two bodies meet if each one's `group` has a bit in the other's `sees`

    # Its motion, which every cycle needs.
    is_caught: bool
    is_due: bool  # it is listed in `State.due`
    is_touched: bool  # a motor or a contact has acted on it in this cycle
    is_running: bool  # the last thing that it did was to run along a curve
    was_jammed: bool  # in the last cycle in which it was touched
    angle: float
    spin: float
    flight: float  # distance since the last impact
    clock: float  # how far into the cycle the position has been advanced
    vx: float
    vy: float
    x: float
    y: float
    pace: float  # no point of the outline moves faster
    clearance: float  # it can travel this far and meet nothing
    next_in_cell: int


class BodyConstants(Protocol):
    """The part of a body that no cycle changes. It is set from outside, between cycles."""

    # What every cycle needs.
    is_driven: bool
    is_mover: bool
    is_trap: bool  # it catches a body whose centre enters it
    is_on_track: bool
    swerves: bool  # gravity bends its flight
    kind: int  # of shape. numpy keeps the name `shape` for itself.
    radius: float  # a block's is that of its enclosing circle
    max_speed: float
    inv_mass: float
    index: int
    group: int

    # Its outline, and its track.
    half_width: float
    half_depth: float
    base_angle: float  # an arc's x axis runs through its middle
    end_cos: float  # of the angle from an arc's middle to its ends
    end_sin: float
    rider: int  # of a track
    track_x: float  # a rider's direction of travel
    track_y: float

    # Its inertia and its material.
    mass: float
    inv_inertia: float
    restitution: float
    friction: float
    tangential_restitution: float
    kick: float

    # Its motor.
    target_x: float
    target_y: float
    target_angle: float  # NaN: the motor only keeps the body from turning
    motor_speed: float
    motor_force: float


class BodyRow(BodyState, BodyConstants, Protocol):
    """The two parts lie end to end. What every cycle needs is where they meet, to spare a crowd's cache."""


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

    friction: float
    drag: float
    is_slowing: bool  # there is friction or drag somewhere
    decay: float  # the share of its speed that drag leaves a body after half a cycle
    slowing: float  # the speed that friction takes in half a cycle

    grid_x: float
    grid_y: float
    cells_per_metre: float
    columns: int
    rows: int
    horizon: float  # the furthest that a mover strays from the point by which it is in the grid
    largest_mover: float
    is_crowd: bool  # there are many free bodies, and no gravity


class ZoneRow(Protocol):
    """A box with rounded corners, which can be a plain box or a circle."""

    x: float
    y: float
    half_width: float
    half_depth: float
    corner_radius: float
    friction: float  # NaN: that of the world's own surface
    drag: float
    decay: float
    slowing: float


class ContactRow(Protocol):
    """A place where two bodies touch. The normal points from `a` to `b`."""

    a: int
    b: int
    gap: float
    x: float
    y: float
    nx: float
    ny: float
    is_corner: bool  # a disc touches a corner of `a`, which may be only a seam
    is_hollow: bool  # a disc touches the inside of a curve
    lever_a: float  # torque on each body per unit of force along the normal
    lever_b: float
    reach_a: float  # from each centre to the contact, along the normal
    reach_b: float
    friction: float
    demand: float  # the solver makes the separation grow by at least this
    impulse: float
    trial: float
    is_active: bool

    # What only a resting contact under gravity needs.
    rub: float  # friction's impulse
    allowed: float  # the most approach speed
    allowed_slip: float  # the slip that friction leaves if it holds
    approach_before: float  # the approach before the impulses, if `a` is an arc
    next_remembered: int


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
    impulse: float
    is_running: bool  # `b` starts to run along a curve


BODY = record_type(BodyRow)
HEAD = record_type(HeadRow)
ZONE = record_type(ZoneRow)
CONTACT = record_type(ContactRow)
CELL = record_type(CellRow)
LOG = record_type(LogRow)
