"""The match options, and what they make of a table."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from shufflepuck.bots.sparring import HIGHEST_LEVEL, LOWEST_LEVEL
from shufflepuck.table import Table, TableError
from shufflepuck.table.files.load import table_from_data
from shufflepuck.table.geometry.layout import layout_of
from shufflepuck.table.schema import as_data

_PADDLE_SCALES = {"small": 0.75, "large": 1.3, "huge": 1.6}
_LEVEL_STEP = 10

# What each option may be, besides None.
CHOICES: dict[str, tuple[Any, ...]] = {
    "points": (1, 3, 5, 7, 11, 15, 21),
    "shot_clock": (0, 5, 7, 10, 15),  # s, and 0 turns it off
    "paddle_size": tuple(_PADDLE_SCALES),
    "blocker": (True, False),
    "rounded_corners": (True, False),
    "sparring_level": tuple(range(LOWEST_LEVEL, HIGHEST_LEVEL + 1, _LEVEL_STEP)),
}

# These are shares of the table's width.
_BLOCKER_WIDTH = 0.16
_BLOCKER_DEPTH = 0.05
_BLOCKER_TRAVEL = 0.3  # to each side
_CORNER_RADIUS = 0.2
_BLOCKER_MASS = 2  # pucks


@dataclass(frozen=True)
class MatchOptions:
    """None leaves a thing as the table has it, and lets the sparring partner follow the player's level."""

    points: int | None = None
    shot_clock: int | None = None
    paddle_size: str | None = None
    blocker: bool | None = None
    rounded_corners: bool | None = None
    sparring_level: int | None = None


class AppliedOptions(NamedTuple):
    table: Table
    changed: tuple[str, ...] = ()  # the names of the options that have made a difference
    misfits: tuple[str, ...] = ()  # and of those that are left out, since this table has no room for them


@functools.lru_cache(maxsize=8)
def apply_options(options: MatchOptions, table: Table) -> AppliedOptions:
    changed = []
    misfits = []
    for name, change in _CHANGES.items():
        value = getattr(options, name)
        if value is None:
            continue
        try:
            altered = change(table, value)
        except TableError:
            misfits.append(name)
            continue
        if altered != table:
            changed.append(name)
            table = altered
    return AppliedOptions(table, tuple(changed), tuple(misfits))


def _with_points(table: Table, points: int) -> Table:
    return replace(table, rules=replace(table.rules, points=points))


def _with_shot_clock(table: Table, seconds: int) -> Table:
    return replace(table, rules=replace(table.rules, shot_clock=float(seconds)))


def _with_paddle_size(table: Table, size: str) -> Table:
    scale = _PADDLE_SCALES[size]
    data = as_data(table)
    if table.paddle.shape == "block":
        data["paddle"]["size"] = (scale * table.paddle.size.x, table.paddle.size.y)
    else:
        data["paddle"]["radius"] = scale * table.paddle.radius
    return _checked(data)


def _with_blocker(table: Table, is_wanted: bool) -> Table:
    if is_wanted == any(block.track for block in table.block):
        return table
    data = as_data(table)
    data["block"] = [block for block in data["block"] if "track" not in block]
    if is_wanted:
        width = table.surface.width
        blocker = {
            "position": (0, 0),
            "size": (_BLOCKER_WIDTH * width, _BLOCKER_DEPTH * width),
            "mass": _BLOCKER_MASS * table.puck.mass,
            "track": ((-_BLOCKER_TRAVEL * width, 0), (_BLOCKER_TRAVEL * width, 0)),
        }
        data["block"].append(blocker)
    return _checked(data)


def _with_rounded_corners(table: Table, are_wanted: bool) -> Table:
    if are_wanted == bool(layout_of(table).corners):
        return table
    data = as_data(table)
    shorter_side = min(table.surface.width, table.surface.length)
    data["rails"]["corner_radius"] = _CORNER_RADIUS * shorter_side if are_wanted else 0
    altered = _checked(data)
    if are_wanted and not layout_of(altered).corners:
        raise TableError("its goals run up to the side rails, which leaves no corner to round")
    return altered


def _checked(data: dict[str, Any]) -> Table:
    """Raises `TableError` if it cannot be played on."""
    return table_from_data(data, "the match options")


_CHANGES: dict[str, Callable[[Table, Any], Table]] = {
    "points": _with_points,
    "shot_clock": _with_shot_clock,
    "paddle_size": _with_paddle_size,
    "blocker": _with_blocker,
    "rounded_corners": _with_rounded_corners,
}
