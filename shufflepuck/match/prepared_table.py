"""A table made ready for matches."""

import functools
import random

import numpy as np

from shufflepuck.match.checksum import checksum_of
from shufflepuck.match.rng import new_dice
from shufflepuck.match.state import (
    EVENT,
    EVENT_CAPACITY,
    NO_SIDE,
    SCOREBOARD,
    MatchState,
    PaddleReach,
    ScoreboardRow,
    Setup,
)
from shufflepuck.physics.records import Rows
from shufflepuck.physics.state import copy_state
from shufflepuck.table import Table
from shufflepuck.table.bodies import TableBodies
from shufflepuck.table.geometry.floorplan import floorplan_of, half_of
from shufflepuck.table.geometry.layout import FAR, NEAR, layout_of
from shufflepuck.table.geometry.mirror import with_twins
from shufflepuck.table.geometry.paddle import paddle_limits, paddle_of
from shufflepuck.table.geometry.transforms import turned_round
from shufflepuck.table.geometry.zones import feel_of

_LATTICE_ERROR = 1.5  # spacings from a corner to the nearest point of the floor plan that is clear of it


class PreparedTable:
    """It never changes, so any number of matches may share one."""

    def __init__(self, table: Table, time: float = 0.0) -> None:
        """Windmills stand as they do `time` seconds into a match."""
        bodies = TableBodies(table, time, paddle_sides=(NEAR, FAR))
        self.table = table
        whole = with_twins(table)  # so that no player need know of mirrors
        self.tables = whole, turned_round(whole)  # as each side sees it
        self.blocks = tuple(bodies.blocks)
        self.moving_bodies = (bodies.puck, *bodies.paddles, *bodies.moving_blocks)
        self.windmills = tuple(bodies.windmills)
        self.setup = _setup_of(bodies)
        self._world = bodies.simulation.state

    @functools.cached_property
    def checksum(self) -> int:
        """Of the parts of a match's state that no tick changes."""
        return checksum_of((self.setup, self._world.zones, self._world.movers, self._world.fixed))

    def new_state(self, seed: int) -> MatchState:
        """A match that is waiting for its first serve."""
        return MatchState(
            copy_state(self._world), new_scoreboard(seed), np.zeros(EVENT_CAPACITY, EVENT), self.setup
        )

    def carry_over(self, state: MatchState) -> MatchState:
        """The same score and clocks on this table, with the bodies at their starts."""
        return state._replace(world=copy_state(self._world), setup=self.setup)


def new_scoreboard(seed: int) -> Rows:
    """All that a seed decides: who serves first, and how the dice fall."""
    seeded = random.Random(seed)
    rows = np.zeros(1, SCOREBOARD)
    scoreboard: ScoreboardRow = rows[0]
    scoreboard.server = scoreboard.first_server = seeded.choice((NEAR, FAR))
    scoreboard.dice = new_dice(seeded)
    scoreboard.winner = scoreboard.last_striker = NO_SIDE
    return rows


def _setup_of(bodies: TableBodies) -> Setup:
    """The compiled rules take exactly these types, so each number is converted."""
    table = bodies.table
    paddle = paddle_of(table)
    near, far = half_of(table, NEAR), half_of(table, FAR)
    return Setup(
        roles=np.array(bodies.roles, np.int64),
        zone_feels=np.array([feel_of(table, zone) for zone in layout_of(table).zones], np.int64),
        puck=bodies.puck,
        paddles=(bodies.paddles[NEAR], bodies.paddles[FAR]),
        puck_radius=float(table.puck.radius),
        paddle_radius=float(paddle.radius),
        paddle_turns=paddle.turns,
        paddle_limits=paddle_limits(table),
        paddle_starts=(near.start, far.start),
        serve_spots=(near.serve_spots, far.serve_spots),
        reach=reach_of(table),
        points=int(table.rules.points),
        serves_alternate=table.rules.serve == "alternate",
        shot_clock=float(table.rules.shot_clock),
    )


def reach_of(table: Table) -> PaddleReach:
    paddle, plan = paddle_of(table), floorplan_of(table)
    near, far = half_of(table, NEAR), half_of(table, FAR)
    # On a vast table the lattice is coarse, and a paddle gets much nearer than the points show.
    coarseness = max(0.0, _LATTICE_ERROR * plan.spacing - table.puck.radius)
    # A round paddle can nudge a puck that it is level with. A flat one needs room to get its face behind it.
    room_behind = table.puck.radius if paddle.turns else 0.0
    return PaddleReach(
        xs=plan.xs,
        ys=plan.ys,
        paddle_areas=(np.ascontiguousarray(near.paddle_area), np.ascontiguousarray(far.paddle_area)),
        distance=max(paddle.half_width, paddle.half_depth) + table.puck.radius + coarseness,
        is_goal_column=(plan.room[0] > 0, plan.room[-1] > 0),
        deepest=-paddle_limits(table).back - room_behind,
    )
