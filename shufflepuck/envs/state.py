"""All that a batch of points is, as plain records. Each point is the first of a match of its own."""

import enum
from typing import NamedTuple, Protocol

import numpy as np

from shufflepuck.bots.late_sight import DelayLine, delay_in_ticks, slot_count
from shufflepuck.envs.actions import action_size
from shufflepuck.envs.drone import DRONE
from shufflepuck.envs.observations import Scales, observation_size, scales_of
from shufflepuck.envs.options import Options
from shufflepuck.match.batch import Batch, batch_of
from shufflepuck.match.messages import SIDES, TICK
from shufflepuck.match.rink import Rink
from shufflepuck.physics.records import Rows, record_type
from shufflepuck.physics.state import AT_REST

_ROUNDING = 1e-9  # s


class FarPlayer(enum.IntEnum):
    """Where the far paddle's commands come from."""

    LEARNER = enum.auto()  # actions, as the near paddle's do
    DRONE = enum.auto()
    BOT = enum.auto()  # Python, tick by tick


class OpeningRow(Protocol):
    """What decides how the next point begins."""

    server: int
    dice: int


OPENING = record_type(OpeningRow)


class Format(NamedTuple):
    """How every point is played. It never changes."""

    unserved: Batch  # the one match that every point starts as
    moving_bodies: Rows
    scales: Scales
    far_player: int
    delay_line: DelayLine  # read once a step, and always at its longest delay
    longest_point: float  # ticks, perhaps infinitely many
    step_limit: float  # ticks, likewise. As with Gymnasium's TimeLimit, it truncates even a decided point.
    has_random_start: bool


class PointsState(NamedTuple):
    format: Format

    # By point.
    matches: Batch
    openings: Rows
    drones: Rows
    rewards: Rows  # the near player's
    terminated: Rows
    truncated: Rows
    has_ended: Rows  # in an earlier step, so that it now waits to be started again

    # By point, and then by slot of the delay line.
    sights: Rows
    seen_in_play: Rows

    # By side, for each side that is a learner's, and then by point.
    actions: Rows
    observations: Rows


def new_points(rink: Rink, options: Options, far_player: FarPlayer, count: int) -> PointsState:
    """They have all ended, and wait to be started."""
    unserved = rink.new_state(seed=0)
    format = Format(
        unserved=batch_of(unserved, 1),
        moving_bodies=np.array(rink.moving_bodies, np.int64),
        scales=scales_of(options.table),
        far_player=far_player.value,
        delay_line=DelayLine(delay_in_ticks(options.delay_ms / 1000), stride=options.ticks),
        longest_point=(options.max_seconds - _ROUNDING) / TICK,
        step_limit=float(options.max_steps * options.ticks),
        has_random_start=options.random_start,
    )
    learners = len(SIDES) if far_player is FarPlayer.LEARNER else 1
    slots = slot_count(format.delay_line)
    return PointsState(
        format=format,
        matches=batch_of(unserved, count),
        openings=np.zeros(count, OPENING),
        drones=np.zeros(count, DRONE),
        rewards=np.zeros(count),
        terminated=np.zeros(count, bool),
        truncated=np.zeros(count, bool),
        has_ended=np.ones(count, bool),
        sights=np.zeros((count, slots, len(rink.moving_bodies), len(AT_REST))),
        seen_in_play=np.zeros((count, slots), bool),
        actions=np.zeros((learners, count, action_size(options.table))),
        observations=np.zeros((learners, count, observation_size(format.scales)), np.float32),
    )
