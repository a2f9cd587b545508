"""The shots that are played from one end: from where, toward what, and how hard.

A shot depends only on its place, so the two ends play the same ones wherever both have room. Those on the
left are the mirror images of those on the right, which is fair to a table that is flipped or turned.
"""

import math
from typing import NamedTuple

import numpy as np

from shufflepuck.match.scoreboard import other_side
from shufflepuck.physics.records import Rows
from shufflepuck.table import Table
from shufflepuck.table.geometry.floorplan import floorplan_of, half_of
from shufflepuck.table.geometry.layout import END_SIGNS, layout_of
from shufflepuck.table.shot import hardest_shot

SHOTS_PER_END = 3000

# Most shots are aimed, as a player's are. Unaimed ones alone would not notice a post before a goal,
# which turns about as many of them in as it keeps out.
_DIRECT = 0.5  # the share that are aimed at a goal,
_BANKED = 0.3  # and at a goal by way of a side rail. The rest fan out up the table.
_AIM_ERROR = math.radians(6)  # at most, to either side
_FAN = math.radians(75)
_SPEEDS = (0.1, 0.8)  # shares of the hardest shot
_LEAST_RESTITUTION = 0.3  # nobody allows for more loss than this in aiming off a rail
_CLEARANCE = 1e-6  # m round the puck, so that rounding allows no place at one end only
_LATEST = 10.0  # s into a match, which sets how the windmills stand

# The multiples of such numbers, less their whole parts, cover 0 to 1 more evenly than random draws do.
_STEPS = np.sqrt([2, 3, 5, 7, 11, 13])


class Shots(NamedTuple):
    """In the table's frame, with a row for each shot."""

    positions: Rows
    velocities: Rows
    times: Rows


def shots_from(table: Table, side: int) -> Shots:
    x, y, hands, numbers = _places(table, side)
    draws = numbers[:, None] * _STEPS % 1
    chosen = draws[:, 0].argsort(kind="stable")[:SHOTS_PER_END]
    x, y, hands = x[chosen], y[chosen], hands[chosen]
    _, kind, goal, error, pace, moment = draws[chosen].T

    to_table = -END_SIGNS[side]
    centres = np.sort([to_table * mouth.centre for mouth in layout_of(table).goals[other_side(side)]])
    from_own_hand = (goal * len(centres)).astype(int)
    goal_x = centres[np.where(hands > 0, -1 - from_own_hand, from_own_hand)]
    rail = np.where(kind < _DIRECT + _BANKED / 2, hands, -hands)
    rail_x = rail * (table.surface.width / 2 - table.puck.radius)
    past_rail = rail_x + (rail_x - goal_x) / max(table.rails.restitution, _LEAST_RESTITUTION)
    aimed = np.arctan2(np.where(kind < _DIRECT, goal_x, past_rail) - x, table.surface.length / 2 - y)
    spread = hands * (2 * error - 1)
    headings = np.where(kind < _DIRECT + _BANKED, aimed + _AIM_ERROR * spread, _FAN * spread)

    speeds = hardest_shot(table) * np.interp(pace, (0, 1), _SPEEDS)
    velocities = np.column_stack([speeds * np.sin(headings), speeds * np.cos(headings)])
    return Shots(to_table * np.column_stack([x, y]), to_table * velocities, _LATEST * moment)


def _places(table: Table, side: int) -> tuple[Rows, Rows, Rows, Rows]:
    """The x and y of enough places to shoot from, as that side sees them, with each one's hand and number.

    A hand is -1 on the left and 1 on the right. A place has the number of its mirror image.
    """
    plan = floorplan_of(table)
    is_clear = np.minimum(plan.still_room, plan.hole_room) > table.puck.radius + _CLEARANCE
    is_allowed = half_of(table, side).paddle_area & plan.in_play & is_clear
    turn = -END_SIGNS[side]
    is_allowed = is_allowed[::turn, ::turn]

    middle = len(plan.xs) // 2
    left, right = np.argwhere(is_allowed[:, middle::-1]), np.argwhere(is_allowed[:, middle:])
    hands = np.repeat([-1, 1], [len(left), len(right)])
    rows, from_middle = np.concatenate([left, right]).T
    rounds = math.ceil(SHOTS_PER_END / len(rows))  # with little room, each place has several shots
    numbers = rows * (middle + 1) + from_middle + is_allowed.size * np.arange(rounds)[:, None]
    x, y = hands * plan.xs[middle + from_middle], plan.ys[rows]
    return np.tile(x, rounds), np.tile(y, rounds), np.tile(hands, rounds), numbers.ravel()
