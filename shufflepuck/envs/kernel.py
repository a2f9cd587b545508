"""A batch of episodes as plain records, and the compiled functions that start and play them.

Each episode is the first point of a match of its own, played by the game's own rules.
"""

import enum
import functools
import math
from typing import NamedTuple, Protocol

import numpy as np

from shufflepuck.bots.delay import (
    DelayLine,
    delay_in_ticks,
    slot_count,
    slot_to_fill,
    slot_to_read,
    will_be_read,
)
from shufflepuck.envs.actions import action_size, command_of
from shufflepuck.envs.drone import DRONE, drone_command, start_drone
from shufflepuck.envs.observations import Scales, observation_size, observe, scales_of
from shufflepuck.envs.options import EnvOptions, checked_options
from shufflepuck.match import rules
from shufflepuck.match.batch import Batch, batch_of, load_match, store_match
from shufflepuck.match.entry_points import RULES_PACKAGES, example_state
from shufflepuck.match.messages import SIDES, TICK, Steps
from shufflepuck.match.prepared_table import PreparedTable
from shufflepuck.match.rng import draw, roll
from shufflepuck.match.scoreboard import is_in_play
from shufflepuck.match.serving import put_in_play, serve
from shufflepuck.match.state import MatchState, ScoreboardRow
from shufflepuck.physics.compiler import EntryPoint, EntryPoints, inlined
from shufflepuck.physics.maths import cos_sin
from shufflepuck.physics.operations import kinematics_of
from shufflepuck.physics.records import Rows, record_type
from shufflepuck.physics.state import AT_REST
from shufflepuck.table import Table
from shufflepuck.table.geometry.layout import FAR, NEAR

_ROUNDING = 1e-9  # s

NO_COMMAND: Steps = (0, 0, 0)

_SIDE_COUNT = len(SIDES)
_FASTEST_START = 0.25  # of the puck's top speed


class FarPlayer(enum.IntEnum):
    """Where the far paddle's commands come from."""

    LEARNER = enum.auto()  # actions, as the near paddle's do
    DRONE = enum.auto()
    BOT = enum.auto()  # Python, tick by tick


class OpeningRow(Protocol):
    """What decides how the next episode begins."""

    server: int
    dice: int


OPENING = record_type(OpeningRow)


class EpisodeConfig(NamedTuple):
    """How every episode is played. It never changes."""

    unserved: Batch  # the one match that every episode starts as
    moving_bodies: Rows
    scales: Scales
    far_player: int
    delay_line: DelayLine  # read once a step, and always at its longest delay
    time_limit: float  # ticks, perhaps infinitely many
    step_limit: float  # ticks, likewise. As with Gymnasium's TimeLimit, it truncates even a decided episode.
    has_random_start: bool


class EpisodesState(NamedTuple):
    config: EpisodeConfig

    # By episode.
    matches: Batch
    openings: Rows
    drones: Rows
    rewards: Rows  # the near player's
    terminated: Rows
    truncated: Rows
    has_ended: Rows  # in an earlier step, so that it now waits to be started again

    # By episode, and then by slot of the delay line.
    sights: Rows
    seen_in_play: Rows

    # By side, for each side that is a learner's, and then by episode.
    actions: Rows
    observations: Rows


def new_episodes(
    prepared: PreparedTable, options: EnvOptions, far_player: FarPlayer, count: int
) -> EpisodesState:
    """They have all ended, and wait to be started."""
    unserved = prepared.new_state(seed=0)
    config = EpisodeConfig(
        unserved=batch_of(unserved, 1),
        moving_bodies=np.array(prepared.moving_bodies, np.int64),
        scales=scales_of(options.table),
        far_player=far_player.value,
        delay_line=DelayLine(delay_in_ticks(options.delay_ms / 1000), stride=options.ticks),
        time_limit=(options.max_seconds - _ROUNDING) / TICK,
        step_limit=float(options.max_steps * options.ticks),
        has_random_start=options.random_start,
    )
    learners = len(SIDES) if far_player is FarPlayer.LEARNER else 1
    slots = slot_count(config.delay_line)
    return EpisodesState(
        config=config,
        matches=batch_of(unserved, count),
        openings=np.zeros(count, OPENING),
        drones=np.zeros(count, DRONE),
        rewards=np.zeros(count),
        terminated=np.zeros(count, bool),
        truncated=np.zeros(count, bool),
        has_ended=np.ones(count, bool),
        sights=np.zeros((count, slots, len(prepared.moving_bodies), len(AT_REST))),
        seen_in_play=np.zeros((count, slots), bool),
        actions=np.zeros((learners, count, action_size(options.table))),
        observations=np.zeros((learners, count, observation_size(config.scales)), np.float32),
    )


def _start_episodes(episodes: EpisodesState, state: MatchState, is_chosen: Rows) -> None:
    for episode in range(len(is_chosen)):
        if not is_chosen[episode]:
            continue
        load_match(episodes.config.unserved, 0, state)
        _open(episodes, episode, state)
        start_drone(episodes.drones[episode], state.setup)
        _keep_sight(episodes, episode, state)
        _report(episodes, episode, state)
        episodes.has_ended[episode] = False
        store_match(episodes.matches, episode, state)


def _play_episodes(
    episodes: EpisodesState, state: MatchState, first: int, end: int, ticks: int, bots_command: Steps
) -> None:
    """Play some ticks of a range of episodes. What is reported holds only at the end of a step."""
    line = episodes.config.delay_line
    for episode in range(first, end):
        if episodes.has_ended[episode]:
            continue
        load_match(episodes.matches, episode, state)
        near = command_of(episodes.actions[NEAR, episode], state.setup.paddle_limits)
        far = bots_command
        if episodes.config.far_player == FarPlayer.LEARNER:
            far = command_of(episodes.actions[FAR, episode], state.setup.paddle_limits)
        for _ in range(ticks):
            if episodes.config.far_player == FarPlayer.DRONE:
                far = drone_command(episodes.drones[episode], state)
            rules.tick(state, near, far)
            if will_be_read(line, state.scoreboard[0].ticks, line.longest_delay):
                _keep_sight(episodes, episode, state)
        _report(episodes, episode, state)
        store_match(episodes.matches, episode, state)


@inlined
def _open(episodes: EpisodesState, episode: int, state: MatchState) -> None:
    """Put the puck in play, and toss for the next episode."""
    opening: OpeningRow = episodes.openings[episode]
    scoreboard: ScoreboardRow = state.scoreboard[0]
    scoreboard.server = scoreboard.first_server = opening.server
    scoreboard.dice = opening.dice
    serve(state)
    dice = scoreboard.dice
    if episodes.config.has_random_start:
        dice = _throw_puck(state, dice, _FASTEST_START * episodes.config.scales.puck_speed)
    opening.dice, opening.server = roll(dice, _SIDE_COUNT)


@inlined
def _throw_puck(state: MatchState, dice: int, fastest: float) -> int:
    """From any clear place in the server's half, in any direction. Returns the dice."""
    spots = state.setup.serve_spots[state.scoreboard[0].server]
    dice, spot = roll(dice, len(spots))
    dice, speed = draw(dice, 0.0, fastest)
    dice, heading = draw(dice, 0.0, math.tau)
    cos, sin = cos_sin(heading)
    put_in_play(state, (spots[spot, 0], spots[spot, 1], speed * cos, speed * sin, 0.0, 0.0))
    return dice


@inlined
def _keep_sight(episodes: EpisodesState, episode: int, state: MatchState) -> None:
    slot = slot_to_fill(episodes.config.delay_line, state.scoreboard[0].ticks)
    for row, body in enumerate(episodes.config.moving_bodies):
        for column, value in enumerate(kinematics_of(state.world.bodies, body)):
            episodes.sights[episode, slot, row, column] = value
    episodes.seen_in_play[episode, slot] = is_in_play(state.scoreboard[0])


@inlined
def _report(episodes: EpisodesState, episode: int, state: MatchState) -> None:
    scoreboard: ScoreboardRow = state.scoreboard[0]
    is_decided = scoreboard.near_score != scoreboard.far_score
    episodes.rewards[episode] = scoreboard.near_score - scoreboard.far_score
    episodes.terminated[episode] = is_decided
    is_out_of_time = not is_decided and scoreboard.ticks >= episodes.config.time_limit
    episodes.truncated[episode] = is_out_of_time or scoreboard.ticks >= episodes.config.step_limit

    line = episodes.config.delay_line
    slot = slot_to_read(line, scoreboard.ticks, line.longest_delay)
    sight = episodes.sights[episode, slot]
    in_play = episodes.seen_in_play[episode, slot]
    for side in range(len(episodes.observations)):
        me = kinematics_of(state.world.bodies, state.setup.paddles[side])
        observe(episodes.observations[side, episode], episodes.config.scales, side, sight, me, in_play)


def _example_episodes() -> EpisodesState:
    return new_episodes(PreparedTable(Table()), checked_options(table=Table()), FarPlayer.DRONE, count=1)


class Stepper(EntryPoints, packages=[*RULES_PACKAGES, "bots", "envs"]):
    """Each function works in a scratch match's state, and leaves the last match that it has played there."""

    start = EntryPoint(_start_episodes, lambda: (_example_episodes(), example_state(), np.zeros(1, bool)))
    play = EntryPoint(_play_episodes, lambda: (_example_episodes(), example_state(), 0, 0, 0, NO_COMMAND))
    fetch = EntryPoint(load_match, lambda: (_example_episodes().matches, 0, example_state()))


stepper = functools.cache(Stepper)
