"""All that a match is, as plain records. Sides are numbers here: NEAR is 0 and FAR is 1."""

import enum
from typing import NamedTuple, Protocol

from shufflepuck.match.messages import Side
from shufflepuck.physics.records import Rows, copy_rows, record_type
from shufflepuck.physics.state import State, copy_state
from shufflepuck.physics.vector import Vector
from shufflepuck.table.geometry.layout import FAR, NEAR
from shufflepuck.table.geometry.paddle import PaddleLimits

NO_SIDE = -1
SIDE_NAMES: dict[int, Side | None] = {NEAR: "near", FAR: "far", NO_SIDE: None}
NO_CORNER = -1
EVENT_CAPACITY = 256  # between two readings


class EventKind(enum.IntEnum):
    """The `kind` of a public `Event` is the name of one of these, in small letters."""

    # These can come thick and fast.
    STRIKE = enum.auto()
    RAIL = enum.auto()
    POST = enum.auto()
    BUMPER = enum.auto()
    CURVE = enum.auto()
    BLOCKER = enum.auto()
    STOP = enum.auto()
    ICE = enum.auto()
    CLOTH = enum.auto()

    # These are the calls, from SERVE on.
    SERVE = enum.auto()
    GOAL = enum.auto()
    OWN_GOAL = enum.auto()
    HOLE = enum.auto()
    FOUL = enum.auto()
    DEAD = enum.auto()
    OVER = enum.auto()


class ScoreboardRow(Protocol):
    """All that changes in a match, apart from its bodies."""

    ticks: int
    near_score: int
    far_score: int
    winner: int  # NO_SIDE until the match is over
    dice: int
    event_count: int

    first_server: int
    server: int  # of this point or, during a pause, of the next
    pause: int  # ticks until the next serve

    last_striker: int  # NO_SIDE until a paddle has touched the served puck
    save_ends: float  # s: until then, the last striker's touches belong to one save
    was_save: bool

    puck_side: int  # whose half the puck is in
    held: int  # ticks for which it has been in that half
    still: int  # ticks for which it has lain still
    unreached: int  # ticks since it was last seen within a paddle's reach
    kicks: int  # that bumpers have given it since it was served or struck
    first_kick: int  # the tick of the first of those
    last_kick: int

    corner: int  # the body of the curve that it is going round, or NO_CORNER
    feel: int  # of the surface under it


class EventRow(Protocol):
    kind: int
    time: float
    side: int
    x: float
    y: float
    speed: float


SCOREBOARD = record_type(ScoreboardRow)
EVENT = record_type(EventRow)


class PaddleReach(NamedTuple):
    """Where the paddles can get to, on the floor plan's lattice."""

    xs: Rows
    ys: Rows
    paddle_areas: tuple[Rows, Rows]  # by side, then by row and column
    distance: float  # from a paddle's centre to that of a puck which it can touch
    is_goal_column: tuple[Rows, Rows]  # by side, then by column
    deepest: float  # before a goal, no paddle gets behind a puck that is further from the centre line


class Setup(NamedTuple):
    """What the rules know of the table. Play never changes it, so copies of a match share it."""

    roles: Rows  # of each body
    zone_feels: Rows  # of each zone
    puck: int
    paddles: tuple[int, int]
    puck_radius: float
    paddle_radius: float
    paddle_turns: bool
    paddle_limits: PaddleLimits
    paddle_starts: tuple[Vector, Vector]
    serve_spots: tuple[Rows, Rows]  # by side: rows of x and y, best first
    reach: PaddleReach
    points: int
    serves_alternate: bool
    shot_clock: float  # s, or 0 for none


class MatchState(NamedTuple):
    world: State
    scoreboard: Rows  # one row
    events: Rows  # the first `event_count` have happened since they were last read
    setup: Setup


def copy_match_state(state: MatchState) -> MatchState:
    return MatchState(
        copy_state(state.world), copy_rows(state.scoreboard), copy_rows(state.events), state.setup
    )


def changing_rows(state: MatchState) -> tuple[Rows, ...]:
    """All that a tick changes, apart from the events and from working space."""
    return state.world.head, state.world.bodies, state.world.cells, state.scoreboard


def unread_events(state: MatchState) -> Rows:
    return state.events[: state.scoreboard["event_count"][0]]
