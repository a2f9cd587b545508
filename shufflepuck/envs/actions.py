"""What a learner does: it names a place in its own half for the paddle, and an angle if that turns."""

import math
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np

from shufflepuck.envs.observations import within_one
from shufflepuck.match.messages import STEPS, Steps
from shufflepuck.physics.compiler import inlined
from shufflepuck.physics.records import Rows
from shufflepuck.table import Table
from shufflepuck.table.geometry.paddle import PaddleLimits, paddle_of

Policy = Callable[[Rows], Any]  # from a batch of observations to a batch of actions

_PLACE_SIZE = 2
_PLACE_AND_ANGLE_SIZE = 3
_WIDEST_ANGLE = math.pi / 2  # to either side, which is every angle that a block can show
_REAL_KINDS = "fiu"  # numpy's letters for floats and integers


def action_size(table: Table) -> int:
    return _PLACE_AND_ANGLE_SIZE if paddle_of(table).turns else _PLACE_SIZE


def action_space(table: Table) -> gymnasium.spaces.Box:
    return gymnasium.spaces.Box(-1.0, 1.0, (action_size(table),), np.float32)


def checked_actions(name: str, actions: Any, shape: tuple[int, ...]) -> Rows:
    """Raises `ValueError` for anything but finite numbers in that shape."""
    try:
        array = np.asarray(actions)
    except ValueError:  # its rows differ in length
        array = None
    if array is None or array.dtype.kind not in _REAL_KINDS:
        raise ValueError(f"{name} must be numbers in an array of shape {shape}, not {actions!r:.200}")
    if array.shape != shape:
        raise ValueError(f"{name} must have the shape {shape}, not {array.shape}")
    is_finite = np.isfinite(array)
    if not is_finite.all():
        place = np.argwhere(~is_finite)[0].tolist()
        raise ValueError(
            f"{name} must be finite, but the value at {place} is {array[tuple(place)]}. "
            "A policy that gives NaN has usually diverged: try a lower learning rate."
        )
    return array


@inlined
def command_of(action: Rows, limits: PaddleLimits) -> Steps:
    """From -1 to 1, an action spans all the places that the paddle may go."""
    x = within_one(action[0]) * limits.side
    y = limits.back + (within_one(action[1]) + 1) / 2 * (limits.front - limits.back)
    angle = within_one(action[_PLACE_SIZE]) * _WIDEST_ANGLE if len(action) > _PLACE_SIZE else 0.0
    return round(x * STEPS), round(y * STEPS), round(angle * STEPS)
