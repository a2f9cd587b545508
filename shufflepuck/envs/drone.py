"""The drone: a simple compiled player, cheap enough to train against a million times.

It guards its goal until the puck is slow in its half. Then it gets behind the puck, and swings through it
toward a random point of the far end. It predicts no bounce, and knows of no obstacle. It plays the far end,
but works in its own frame, as every player does.
"""

from typing import Protocol

from shufflepuck.match.messages import STEPS, TICK, Steps
from shufflepuck.match.rng import draw
from shufflepuck.match.scoreboard import is_in_play
from shufflepuck.match.state import MatchState, Setup
from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.maths import length
from shufflepuck.physics.motion import from_local, to_local
from shufflepuck.physics.operations import kinematics_of
from shufflepuck.physics.records import record_type
from shufflepuck.table.geometry.layout import FAR, NEAR
from shufflepuck.table.geometry.paddle import clamp_to_limits

Point = tuple[float, float]

_MOVE = round(0.04 / TICK)  # ticks from one thought to the next

_GUARDING_SPEED = 1.2  # m/s
_FOLLOWING = 0.4  # the share of the puck's way across the table that it follows, while it guards
_PLAYABLE_SPEED = 1.2  # m/s: it goes out for a slower puck

_APPROACH_SPEED = 2.0  # m/s
_LEAD = 0.06  # s by which it aims ahead of a moving puck
_BACKSWING = 1.5  # times the distance at which the paddle touches the puck
_LINED_UP = 0.15  # of that distance
_PATIENCE = round(1.5 / TICK)  # ticks, after which it swings from wherever it has got to

_SWING = round(0.1 / TICK)  # ticks
_SLOWEST_SWING = 1.2  # m/s
_FASTEST_SWING = 4.0  # m/s
_SCATTER = 0.35  # half widths of the table, to either side of its mark
_BANK_CHANCE = 0.3
_TINY = 1e-9  # m, added to a length that may be zero


class DroneRow(Protocol):
    dice: int
    x: float  # where its hand is
    y: float
    vx: float  # of its present move
    vy: float
    ticks_left: int  # of that move
    mark: float  # the x on the far goal line that its next shot is for; past a rail for a bank
    power: float  # m/s of its next swing
    waited: int  # ticks that it has spent in getting behind the puck


DRONE = record_type(DroneRow)


@inlined
def start_drone(drone: DroneRow, setup: Setup) -> None:
    drone.x, drone.y = _home(setup)
    drone.waited = 0
    drone.ticks_left = 0
    _choose_shot(drone, setup)


@inlined
def drone_command(drone: DroneRow, state: MatchState) -> Steps:
    """For one tick."""
    if drone.ticks_left == 0:
        _think(drone, state)
    drone.ticks_left -= 1
    x, y = drone.x + drone.vx * TICK, drone.y + drone.vy * TICK
    drone.x, drone.y = clamp_to_limits(state.setup.paddle_limits, x, y)
    return round(drone.x * STEPS), round(drone.y * STEPS), 0


@inlined
def _think(drone: DroneRow, state: MatchState) -> None:
    """Choose the hand's next move."""
    setup = state.setup
    x, y, vx, vy, _, _ = kinematics_of(state.world.bodies, setup.puck)
    is_playable = y > -setup.puck_radius and length(vx, vy) < _PLAYABLE_SPEED
    if is_playable and is_in_play(state.scoreboard[0]):
        _attack(drone, setup, (-x - vx * _LEAD, -y - vy * _LEAD))
    else:
        _guard(drone, setup, -x)


@inlined
def _guard(drone: DroneRow, setup: Setup, puck_x: float) -> None:
    drone.waited = 0
    home_x, home_y = _home(setup)
    is_home = drone.y <= home_y + setup.paddle_radius
    speed = _GUARDING_SPEED if is_home else _APPROACH_SPEED
    _move_toward(drone, (home_x + _FOLLOWING * (puck_x - home_x), home_y), speed)


@inlined
def _attack(drone: DroneRow, setup: Setup, puck: Point) -> None:
    drone.waited += _MOVE
    puck_x, puck_y = puck
    touching = setup.paddle_radius + setup.puck_radius
    backswing = _BACKSWING * touching
    far_end = setup.paddle_radius - setup.paddle_limits.back
    cos, sin = _direction(drone.mark - puck_x, far_end - puck_y)
    ahead, aside = to_local(cos, sin, drone.x - puck_x, drone.y - puck_y)

    # From in front of the puck it goes round, and not through it.
    way_round = backswing if aside > 0 else -backswing
    if ahead < -touching / 2:
        offset_x, offset_y = from_local(cos, sin, -backswing, 0.0)
    elif abs(aside) < touching:
        offset_x, offset_y = from_local(cos, sin, ahead, way_round)
    else:
        offset_x, offset_y = from_local(cos, sin, -backswing, way_round)
    x, y = clamp_to_limits(setup.paddle_limits, puck_x + offset_x, puck_y + offset_y)
    _move_toward(drone, (x, y), _APPROACH_SPEED)

    is_lined_up = drone.y < puck_y and length(x - drone.x, y - drone.y) < _LINED_UP * touching
    if (is_lined_up and ahead < -touching / 2) or drone.waited > _PATIENCE:
        _start_swing(drone, setup, puck)


@kernel
def _start_swing(drone: DroneRow, setup: Setup, puck: Point) -> None:
    puck_x, puck_y = puck
    cos, sin = _direction(puck_x - drone.x, puck_y - drone.y)
    drone.vx = cos * drone.power
    drone.vy = sin * drone.power
    drone.ticks_left = _SWING
    drone.waited = 0
    _choose_shot(drone, setup)


@kernel
def _choose_shot(drone: DroneRow, setup: Setup) -> None:
    half_width = setup.paddle_limits.side + setup.paddle_radius
    goal_x = -setup.paddle_starts[NEAR].x  # a paddle starts before the middle of its goal
    drone.dice, route = draw(drone.dice, -1.0, 1.0)
    if abs(route) < _BANK_CHANCE:
        rail_x = half_width if route > 0 else -half_width
        goal_x = 2 * rail_x - goal_x  # its image in that rail
    drone.dice, miss = draw(drone.dice, -_SCATTER, _SCATTER)
    drone.mark = goal_x + miss * half_width
    drone.dice, drone.power = draw(drone.dice, _SLOWEST_SWING, _FASTEST_SWING)


@inlined
def _move_toward(drone: DroneRow, place: Point, speed: float) -> None:
    x, y = place
    seconds = max(_MOVE * TICK, length(x - drone.x, y - drone.y) / speed)
    drone.vx = (x - drone.x) / seconds
    drone.vy = (y - drone.y) / seconds
    drone.ticks_left = _MOVE


@inlined
def _home(setup: Setup) -> Point:
    start = setup.paddle_starts[FAR]
    return -start.x, -start.y


@inlined
def _direction(x: float, y: float) -> Point:
    distance = length(x, y) + _TINY
    return x / distance, y / distance
