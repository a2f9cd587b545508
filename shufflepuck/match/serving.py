"""Taking the puck out of play, and putting it back."""

import math

from shufflepuck.match.events import report
from shufflepuck.match.messages import TICK
from shufflepuck.match.rng import roll
from shufflepuck.match.state import NO_CORNER, NO_SIDE, EventKind, MatchState, ScoreboardRow
from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.maths import length
from shufflepuck.physics.operations import kinematics_of, place, set_aside
from shufflepuck.physics.records import Rows
from shufflepuck.physics.state import Kinematics
from shufflepuck.table.geometry.layout import FAR, NEAR

PAUSE = round(1.0 / TICK)  # ticks from a goal, a drop or a foul to the next serve

# The dice pick among the best serve spots: one in so many of them, up to a limit.
_SPOTS_PER_CHOICE = 20
_MOST_CHOICES = 40
_NO_SPOT = -1
_ROUNDING = 1e-6  # m kept between a served puck and a paddle


@inlined
def stop_play(state: MatchState, next_server: int) -> None:
    scoreboard: ScoreboardRow = state.scoreboard[0]
    set_aside(state.world.bodies, state.setup.puck)
    scoreboard.server = next_server
    scoreboard.pause = PAUSE


@kernel
def serve(state: MatchState) -> None:
    scoreboard: ScoreboardRow = state.scoreboard[0]
    spots = state.setup.serve_spots[scoreboard.server]
    choices = min(_MOST_CHOICES, math.ceil(len(spots) / _SPOTS_PER_CHOICE))
    scoreboard.dice, first = roll(scoreboard.dice, choices)
    spot = _first_clear_spot(state, spots, first)
    if spot == _NO_SPOT:
        _send_paddles_home(state)
        spot = first
    put_in_play(state, (spots[spot, 0], spots[spot, 1], 0.0, 0.0, 0.0, 0.0))
    report(state, EventKind.SERVE, scoreboard.server)


@inlined
def _first_clear_spot(state: MatchState, spots: Rows, first: int) -> int:
    for attempt in range(len(spots)):
        spot = (first + attempt) % len(spots)
        if _is_clear_of_paddles(state, spots[spot, 0], spots[spot, 1]):
            return spot
    return _NO_SPOT


@inlined
def _send_paddles_home(state: MatchState) -> None:
    """For a cramped table, where they can cover every spot. At their starts they are clear of them all."""
    for side in (NEAR, FAR):
        start = state.setup.paddle_starts[side]
        paddle = state.setup.paddles[side]
        _, _, _, _, angle, _ = kinematics_of(state.world.bodies, paddle)
        place(state.world.bodies, paddle, (start.x, start.y, 0.0, 0.0, angle, 0.0))


@inlined
def put_in_play(state: MatchState, puck: Kinematics) -> None:
    scoreboard: ScoreboardRow = state.scoreboard[0]
    place(state.world.bodies, state.setup.puck, puck)
    _, y, _, _, _, _ = puck
    scoreboard.pause = 0
    scoreboard.last_striker = NO_SIDE
    scoreboard.corner = NO_CORNER
    scoreboard.unreached = 0
    scoreboard.kicks = 0
    restart_clock(scoreboard, NEAR if y < 0 else FAR)


@inlined
def restart_clock(scoreboard: ScoreboardRow, puck_side: int) -> None:
    scoreboard.puck_side = puck_side
    scoreboard.held = 0
    scoreboard.still = 0


@inlined
def _is_clear_of_paddles(state: MatchState, x: float, y: float) -> bool:
    setup = state.setup
    for paddle in setup.paddles:
        paddle_x, paddle_y, _, _, _, _ = kinematics_of(state.world.bodies, paddle)
        if length(x - paddle_x, y - paddle_y) <= setup.paddle_radius + setup.puck_radius + _ROUNDING:
            return False
    return True
