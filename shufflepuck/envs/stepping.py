"""The compiled half of a batch of points: starting them, and playing them by the game's own rules."""

import functools
import math
from collections.abc import Callable
from typing import NamedTuple

from shufflepuck.bots.late_sight import slot_to_fill, slot_to_read, will_be_read
from shufflepuck.envs.actions import command_of
from shufflepuck.envs.drone import drone_command, start_drone
from shufflepuck.envs.observations import observe
from shufflepuck.envs.options import checked_options
from shufflepuck.envs.state import FarPlayer, OpeningRow, PointsState, new_points
from shufflepuck.match import rules
from shufflepuck.match.batch import Batch, load_match, store_match
from shufflepuck.match.dice import draw, roll
from shufflepuck.match.messages import SIDES, Steps
from shufflepuck.match.rink import Rink
from shufflepuck.match.rulebook import rules_compiler
from shufflepuck.match.serving import put_in_play, serve
from shufflepuck.match.state import MatchState, TallyRow
from shufflepuck.match.tally import is_in_play
from shufflepuck.physics.compiler import inlined
from shufflepuck.physics.maths import cos_sin
from shufflepuck.physics.operations import kinematics_of
from shufflepuck.physics.records import Rows
from shufflepuck.table import Table
from shufflepuck.table.geometry.layout import FAR, NEAR

NO_COMMAND: Steps = (0, 0, 0)

_SIDE_COUNT = len(SIDES)
_FASTEST_START = 0.25  # of the puck's top speed


class Stepper(NamedTuple):
    """Each function works in a workbench's state, and leaves the last match that it has played there."""

    start: Callable[[PointsState, MatchState, Rows], None]
    play: Callable[[PointsState, MatchState, int, int, int, Steps], None]
    load: Callable[[Batch, int, MatchState], None]


@functools.cache
def stepper() -> Stepper:
    """The first call ever on a machine compiles them."""
    rink = Rink(Table())
    points = new_points(rink, checked_options(table=Table()), FarPlayer.DRONE, count=1)
    state = rink.new_state(seed=0)
    compiler = rules_compiler("bots", "envs")
    return Stepper(
        start=compiler.entry_point(_start_points, points, state, points.has_ended),
        play=compiler.entry_point(_play_points, points, state, 0, 0, 0, NO_COMMAND),
        load=compiler.entry_point(load_match, points.matches, 0, state),
    )


def _start_points(points: PointsState, state: MatchState, is_chosen: Rows) -> None:
    for point in range(len(is_chosen)):
        if not is_chosen[point]:
            continue
        load_match(points.format.unserved, 0, state)
        _open(points, point, state)
        start_drone(points.drones[point], state.setup)
        _keep_sight(points, point, state)
        _report(points, point, state)
        points.has_ended[point] = False
        store_match(points.matches, point, state)


def _play_points(
    points: PointsState, state: MatchState, first: int, end: int, ticks: int, bots_command: Steps
) -> None:
    """Play some ticks of a range of points. What is reported holds only at the end of a step."""
    line = points.format.delay_line
    for point in range(first, end):
        if points.has_ended[point]:
            continue
        load_match(points.matches, point, state)
        near = command_of(points.actions[NEAR, point], state.setup.paddle_limits)
        far = bots_command
        if points.format.far_player == FarPlayer.LEARNER:
            far = command_of(points.actions[FAR, point], state.setup.paddle_limits)
        for _ in range(ticks):
            if points.format.far_player == FarPlayer.DRONE:
                far = drone_command(points.drones[point], state)
            rules.tick(state, near, far)
            if will_be_read(line, state.tally[0].ticks, line.longest_delay):
                _keep_sight(points, point, state)
        _report(points, point, state)
        store_match(points.matches, point, state)


@inlined
def _open(points: PointsState, point: int, state: MatchState) -> None:
    """Put the puck in play, and toss for the next point."""
    opening: OpeningRow = points.openings[point]
    tally: TallyRow = state.tally[0]
    tally.server = tally.first_server = opening.server
    tally.dice = opening.dice
    serve(state)
    dice = tally.dice
    if points.format.has_random_start:
        dice = _throw_puck(state, dice, _FASTEST_START * points.format.scales.puck_speed)
    opening.dice, opening.server = roll(dice, _SIDE_COUNT)


@inlined
def _throw_puck(state: MatchState, dice: int, fastest: float) -> int:
    """From any clear place in the server's half, in any direction. Returns the dice."""
    spots = state.setup.serve_spots[state.tally[0].server]
    dice, spot = roll(dice, len(spots))
    dice, speed = draw(dice, 0.0, fastest)
    dice, heading = draw(dice, 0.0, math.tau)
    cos, sin = cos_sin(heading)
    put_in_play(state, (spots[spot, 0], spots[spot, 1], speed * cos, speed * sin, 0.0, 0.0))
    return dice


@inlined
def _keep_sight(points: PointsState, point: int, state: MatchState) -> None:
    slot = slot_to_fill(points.format.delay_line, state.tally[0].ticks)
    for row, body in enumerate(points.format.moving_bodies):
        for column, value in enumerate(kinematics_of(state.world.bodies, body)):
            points.sights[point, slot, row, column] = value
    points.seen_in_play[point, slot] = is_in_play(state.tally[0])


@inlined
def _report(points: PointsState, point: int, state: MatchState) -> None:
    tally: TallyRow = state.tally[0]
    is_decided = tally.near_score != tally.far_score
    points.rewards[point] = tally.near_score - tally.far_score
    points.terminated[point] = is_decided
    is_out_of_time = not is_decided and tally.ticks >= points.format.longest_point
    points.truncated[point] = is_out_of_time or tally.ticks >= points.format.step_limit

    line = points.format.delay_line
    slot = slot_to_read(line, tally.ticks, line.longest_delay)
    sight = points.sights[point, slot]
    in_play = points.seen_in_play[point, slot]
    for side in range(len(points.observations)):
        me = kinematics_of(state.world.bodies, state.setup.paddles[side])
        observe(points.observations[side, point], points.format.scales, side, sight, me, in_play)
