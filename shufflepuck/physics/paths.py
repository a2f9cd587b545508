"""The stretches of the bodies' paths that may cross a zone's edge. `crossings` works out whether they do."""

from typing import NamedTuple, Protocol

import numpy as np

from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import BACKOFF, CYCLE
from shufflepuck.physics.maths import length
from shufflepuck.physics.records import BodyRow, HeadRow, Rows, ZoneRow, record_type
from shufflepuck.physics.state import LOG_CAPACITY


class PathRow(Protocol):
    """A centre's way from one change of its motion to the next, within one cycle."""

    body: int
    cycle: int
    start: float  # s into the cycle
    end: float
    x: float  # at the start
    y: float
    vx: float  # before the cycle's forces
    vy: float
    end_x: float
    end_y: float
    is_parabola: bool  # steady forces had the body to themselves for the whole cycle


class WatchRow(Protocol):
    path_count: int


PATH = record_type(PathRow)
WATCH = record_type(WatchRow)


class Watch(NamedTuple):
    zones: Rows

    # Working space. It holds nothing between steps.
    head: Rows
    open_paths: Rows  # one for each body
    paths: Rows  # those that have ended near an edge


def new_watch(zones: Rows, body_count: int) -> Watch:
    return Watch(
        zones, np.zeros(1, WATCH), np.empty(body_count, PATH), np.empty(body_count + LOG_CAPACITY, PATH)
    )


@inlined
def has_room(watch: Watch) -> bool:
    """For every body's path to end."""
    return bool(watch.head[0].path_count + len(watch.open_paths) <= len(watch.paths))


@inlined
def start_path(watch: Watch, head: HeadRow, body: BodyRow) -> None:
    """As a cycle begins."""
    path: PathRow = watch.open_paths[body.index]
    path.body, path.cycle, path.start = body.index, head.cycle, 0.0
    path.x, path.y, path.vx, path.vy = body.x, body.y, body.vx, body.vy
    path.is_parabola = not body.is_driven


@kernel
def end_path(watch: Watch, body: BodyRow, now: float) -> None:
    """The body's next path starts from here."""
    path: PathRow = watch.open_paths[body.index]
    path.end, path.end_x, path.end_y = now, body.x, body.y
    path.is_parabola &= now == CYCLE
    if _is_near_an_edge(path, watch.zones):
        watch.paths[watch.head[0].path_count] = path
        watch.head[0].path_count += 1
    path.start, path.x, path.y, path.is_parabola = now, body.x, body.y, False


@inlined
def _is_near_an_edge(path: PathRow, zones: Rows) -> bool:
    distance = length(path.end_x - path.x, path.end_y - path.y)
    is_near = False
    for zone in zones:
        is_near |= abs(distance_to_edge(zone, path.x, path.y)) <= distance + BACKOFF
    return is_near and distance > 0.0


@inlined
def distance_to_edge(zone: ZoneRow, x: float, y: float) -> float:
    """It is negative inside."""
    past_x = abs(x - zone.x) - (zone.half_width - zone.corner_radius)
    past_y = abs(y - zone.y) - (zone.half_depth - zone.corner_radius)
    return length(max(past_x, 0.0), max(past_y, 0.0)) + min(max(past_x, past_y), 0.0) - zone.corner_radius
