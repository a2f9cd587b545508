"""What a learner sees. The environments run these functions compiled, and a `PolicyBot` as they are."""

from typing import NamedTuple

import gymnasium
import numpy as np

from shufflepuck.match import View
from shufflepuck.match.frame import FIRST_BLOCK
from shufflepuck.match.scoreboard import other_side
from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.maths import cos_sin
from shufflepuck.physics.records import Rows
from shufflepuck.physics.state import Kinematics
from shufflepuck.table import Table
from shufflepuck.table.geometry.layout import END_SIGNS, NEAR, layout_of
from shufflepuck.table.geometry.paddle import paddle_of
from shufflepuck.table.schema import Block

# A sight has a row of kinematics for each moving body, in a frame's order.
_PUCK_ROW = 0
_FIRST_PADDLE_ROW = 1

# An observation is made of flights (x, y, vx and vy) and turns (two numbers for the angle, and the spin).
_FLIGHT = 4
_TURN = 3

# Where each part starts. These are on every table, and turning paddles and moving blocks follow.
_PUCK = 0
_PUCK_SPIN = 4
_ME = 5
_OPPONENT = 9
_IN_PLAY = 13
_COMMON_SIZE = 14


class Scales(NamedTuple):
    """What counts as 1. A spin is taken as the speed of the body's rim."""

    half_width: float
    half_length: float
    puck_speed: float  # also for blocks
    paddle_speed: float
    puck_radius: float
    paddle_radius: float
    paddle_turns: bool
    block_radii: Rows  # of each moving block


def scales_of(table: Table) -> Scales:
    paddle = paddle_of(table)
    return Scales(
        half_width=table.surface.width / 2,
        half_length=table.surface.length / 2,
        puck_speed=float(table.puck.max_speed),
        paddle_speed=float(table.paddle.max_speed),
        puck_radius=float(table.puck.radius),
        paddle_radius=float(paddle.radius),
        paddle_turns=paddle.turns,
        block_radii=np.array([block.outline.radius for block in layout_of(table).moving_blocks], float),
    )


def observation_size(scales: Scales) -> int:
    of_paddles = 2 * _TURN if scales.paddle_turns else 0
    return _COMMON_SIZE + of_paddles + len(scales.block_radii) * (_FLIGHT + _TURN)


def observation_space(scales: Scales) -> gymnasium.spaces.Box:
    return gymnasium.spaces.Box(-1.0, 1.0, (observation_size(scales),), np.float32)


def observation_of(view: View, scales: Scales) -> Rows:
    blocks = [motion for motion, block in zip(view.blocks, view.table.block, strict=True) if _moves(block)]
    motions = view.puck, view.me, view.opponent, *blocks
    sight = np.array([(*one.position, *one.velocity, one.angle, one.spin) for one in motions], float)
    observation = np.empty(observation_size(scales), np.float32)
    observe(observation, scales, NEAR, sight, _row(sight, _FIRST_PADDLE_ROW), view.in_play)
    return observation


def _moves(block: Block) -> bool:
    return block.spin != 0 or block.track is not None


@inlined
def observe(out: Rows, scales: Scales, side: int, sight: Rows, me: Kinematics, in_play: bool) -> None:
    """The sight may be an old one, but a player always feels its own paddle as it is now."""
    puck = _row(sight, _PUCK_ROW)
    opponent = _row(sight, _FIRST_PADDLE_ROW + other_side(side))
    _write_flight(out, _PUCK, scales, side, puck, scales.puck_speed)
    out[_PUCK_SPIN] = _scaled_spin(puck, scales.puck_radius, scales.puck_speed)
    _write_flight(out, _ME, scales, side, me, scales.paddle_speed)
    _write_flight(out, _OPPONENT, scales, side, opponent, scales.paddle_speed)
    out[_IN_PLAY] = 1.0 if in_play else 0.0

    column = _COMMON_SIZE
    if scales.paddle_turns:
        for paddle in (me, opponent):
            _write_turn(out, column, paddle, scales.paddle_radius, scales.paddle_speed)
            column += _TURN
    for number, radius in enumerate(scales.block_radii):
        block = _row(sight, FIRST_BLOCK + number)
        _write_flight(out, column, scales, side, block, scales.puck_speed)
        _write_turn(out, column + _FLIGHT, block, radius, scales.puck_speed)
        column += _FLIGHT + _TURN


@inlined
def _row(sight: Rows, row: int) -> Kinematics:
    return sight[row, 0], sight[row, 1], sight[row, 2], sight[row, 3], sight[row, 4], sight[row, 5]


@inlined
def _write_flight(
    out: Rows, column: int, scales: Scales, side: int, body: Kinematics, top_speed: float
) -> None:
    x, y, vx, vy, _, _ = body
    to_own_frame = -END_SIGNS[side]
    out[column] = within_one(to_own_frame * x / scales.half_width)
    out[column + 1] = within_one(to_own_frame * y / scales.half_length)
    out[column + 2] = within_one(to_own_frame * vx / top_speed)
    out[column + 3] = within_one(to_own_frame * vy / top_speed)


@kernel
def _write_turn(out: Rows, column: int, body: Kinematics, radius: float, top_speed: float) -> None:
    """A block looks the same after half a turn, and so do the cosine and the sine of twice its angle."""
    _, _, _, _, angle, _ = body
    out[column], out[column + 1] = cos_sin(2 * angle)
    out[column + 2] = _scaled_spin(body, radius, top_speed)


@inlined
def _scaled_spin(body: Kinematics, radius: float, top_speed: float) -> float:
    _, _, _, _, _, spin = body
    return within_one(spin * radius / top_speed)


@inlined
def within_one(value: float) -> float:
    return min(max(value, -1.0), 1.0)
