"""Observations and actions worked out from views and tables, by the manual's words alone."""

import math

import gymnasium
import numpy as np

from shufflepuck import Command

ID = "shufflepuck.envs:ShufflePuck-v0"
HOME = np.array([0, -0.8])  # an action that guards the goal
SIDES = ("near", "far")
ALL_BLOCKS = """
[[block]]
position = [-0.4, 0.6]
size = [0.1, 0.02]

[[block]]
position = [0, -0.15]
size = [0.2, 0.04]
mass = 0.1
track = [[-0.3, -0.15], [0.35, -0.15]]

[[block]]
position = [0.1, 0.2]
size = [0.2, 0.02]
spin = 2

[paddle]
shape = "block"
"""


def single(**options):
    return gymnasium.make(ID, **options)


def batch(count, **options):
    return gymnasium.make_vec(ID, num_envs=count, **options)


def seen(view):
    table = view.table

    def flight(body, top_speed):
        (x, y), (vx, vy) = body.position, body.velocity
        return [x / (table.surface.width / 2), y / (table.surface.length / 2), vx / top_speed, vy / top_speed]

    def turn(body, size, top_speed):
        rim_speed = body.spin * math.hypot(*size) / 2
        return [math.cos(2 * body.angle), math.sin(2 * body.angle), rim_speed / top_speed]

    puck_speed, paddle_speed = table.puck.max_speed, table.paddle.max_speed
    values = [*flight(view.puck, puck_speed), view.puck.spin * table.puck.radius / puck_speed]
    values += [*flight(view.me, paddle_speed), *flight(view.opponent, paddle_speed), view.in_play]
    if table.paddle.shape == "block":
        values += turn(view.me, table.paddle.size, paddle_speed)
        values += turn(view.opponent, table.paddle.size, paddle_speed)
    for body, block in zip(view.blocks, table.block, strict=True):
        if block.spin or block.track:
            values += flight(body, puck_speed) + turn(body, block.size, puck_speed)
    return np.clip(values, -1, 1)


def is_seen(observation, view):
    """To within the rounding of float32."""
    return observation.dtype == np.float32 and np.abs(observation - seen(view)).max() < 1e-7


def command_for(action, table):
    paddle = table.paddle
    is_block = paddle.shape == "block"
    radius = math.hypot(*paddle.size) / 2 if is_block else paddle.radius
    back, front = radius - table.surface.length / 2, -paddle.size[1] / 2 if is_block else -radius
    across, along, *turn = np.clip(np.asarray(action, float), -1, 1)
    place = across * (table.surface.width / 2 - radius), back + (along + 1) / 2 * (front - back)
    return Command(place, turn[0] * math.pi / 2 if is_block else 0)


def chaser(observations):
    """A policy that gets behind the puck and hits it, so that things happen on any table."""
    observations = np.asarray(observations, float)
    x, y, my_x, my_y = observations[:, [0, 1, 5, 6]].T
    is_behind = (my_y < y) & (abs(my_x - x) < 0.08)
    along = np.where(y > 0, -0.8, 2 * y + np.where(is_behind, 1.4, 0.7))
    actions = np.stack([1.08 * x + 0.01, along], axis=1)
    has_turning_paddle = (observations.shape[1] - 14) % 7 == 6
    return np.column_stack([actions, x / 2]) if has_turning_paddle else actions


def chase(observation):
    return chaser([observation])[0]
