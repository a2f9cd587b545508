"""Where on a table a puck and a paddle can go, worked out on a lattice of points."""

import functools
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shufflepuck.physics import Vector
from shufflepuck.table.geometry.layout import NEAR, Shape, geometry_of, layout_of, paddle_depth, paddle_radius
from shufflepuck.table.schema import Table

Field = NDArray[Any]  # a value for each point, indexed [row, column], near end first

_SPACING = 0.015  # m
_MOST_POINTS = 300_000
_SNUG = 1e-6  # m: with no more room than this, a body does not fit


@dataclass(frozen=True)
class Half:
    """One player's part of the table."""

    start: Vector
    serve_spots: Field  # rows of x and y, best first
    paddle_area: Field  # where the paddle's centre can get to


class Floorplan:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.xs, self.ys = _lattice(table)
        self.spacing = float(max(self.xs[1] - self.xs[0], self.ys[1] - self.ys[0]))
        self.x, self.y = np.meshgrid(self.xs, self.ys)
        layout = layout_of(table)
        solids = layout.of_kind("wall", "block", "post")
        self.horizon = table.puck.radius + 2 * paddle_radius(table) + self.spacing
        hubs = [Shape("post", one.position, min(one.size) / 2) for one in solids if one.spin and one.size]
        self.room = self._distances([one for one in solids if not one.spin] + hubs)
        self.still_room = np.minimum(self.room, self._distances(one.sweep for one in solids if one.spin))
        self.hole_room = self._distances(layout.of_kind("hole"))
        self.puck_fits = (self.room > table.puck.radius + _SNUG) & (self.hole_room > _SNUG)
        # Moves from each point to the near goal and to the far goal.
        self.to_goal = tuple(spread(self.puck_fits, self.y == end) for end in (self.ys[0], self.ys[-1]))
        self.in_play = np.isfinite(self.to_goal[0]) & np.isfinite(self.to_goal[1])

    def index(self, x: float, y: float) -> tuple[int, int]:
        """The row and column of the nearest point."""
        rows, columns = len(self.ys) - 1, len(self.xs) - 1
        row, column = (
            round((y / self.table.surface.length + 0.5) * rows),
            round((x / self.table.surface.width + 0.5) * columns),
        )
        return min(max(row, 0), rows), min(max(column, 0), columns)

    def window(self, position: Vector, reach: Vector) -> tuple[slice, slice]:
        bottom, left = self.index(position.x - reach.x, position.y - reach.y)
        top, right = self.index(position.x + reach.x, position.y + reach.y)
        return slice(bottom, top + 1), slice(left, right + 1)

    def can_reach(self, half: Half, position: Vector) -> bool:
        """Whether the half's paddle can touch a puck that lies there."""
        reach = paddle_radius(self.table) + self.table.puck.radius + self.spacing / 2
        window = self.window(position, Vector(reach, reach))
        is_near = np.hypot(self.x[window] - position.x, self.y[window] - position.y) <= reach
        return abs(position.y) <= self.ys[-1] and bool((half.paddle_area[window] & is_near).any())

    @functools.cached_property
    def halves(self) -> tuple[Half | None, Half | None]:
        """Near and far. None where there is no room to play."""
        return self._half(0), self._half(1)

    def _half(self, side: int) -> Half | None:
        table, radius = self.table, paddle_radius(self.table)
        sign = -1 if side == NEAR else 1
        depth, end = self.y * sign, self.ys[-1]
        goal_x = layout_of(table).goals[side][0].centre
        fits = (self.still_room > radius + _SNUG) & (depth > paddle_depth(table)) & (depth < end - radius)
        from_home = np.hypot(self.x - goal_x, depth - (end - max(min(0.2, end / 6), 1.5 * radius)))
        homes = self._best_first(fits & self.in_play & (depth > radius), from_home)
        if not len(homes):
            return None
        start = Vector(*homes[0].tolist())
        area = np.isfinite(spread(fits, (self.x == start.x) & (self.y == start.y)))

        apart = np.hypot(self.x - start.x, self.y - start.y) > radius + table.puck.radius + _SNUG
        room = np.minimum(self.still_room, self.hole_room)
        free = area & self.in_play & apart & (room > table.puck.radius + _SNUG) & (depth > table.puck.radius)
        # A good spot is near the middle of the half, and leaves room to get round the puck.
        cramp = self.horizon - room
        spots = self._best_first(free, np.hypot(self.x - goal_x / 2, 2 * (depth - end / 2)) + 10 * cramp)
        return Half(start, spots, area) if len(spots) else None

    def _best_first(self, allowed: Field, cost: Field) -> Field:
        return np.stack([self.x[allowed], self.y[allowed]], axis=1)[cost[allowed].argsort(kind="stable")]

    def _distances(self, shapes: Iterable[Shape]) -> Field:
        """From each point to the nearest shape, up to the horizon."""
        field = np.full(self.x.shape, self.horizon)
        for shape in shapes:
            x, y = (shape.radius, shape.radius) if shape.angle else shape.half_size
            rows, columns = self.window(shape.position, Vector(x + self.horizon, y + self.horizon))
            part = field[rows, columns]
            np.minimum(part, shape.distance(self.xs[None, columns], self.ys[rows, None]), out=part)
        return field


_cached_floorplan = functools.lru_cache(maxsize=8)(Floorplan)


def floorplan_of(table: Table) -> Floorplan:
    return _cached_floorplan(geometry_of(table))


def spread(passable: Field, sources: Field) -> Field:
    """The number of moves from the sources to each point; inf where there is no way.

    Every other move may be diagonal, which comes within a tenth of the true distance.
    """
    width = passable.shape[1] + 2
    unvisited = np.pad(passable, 1).ravel()
    moves = np.full(unvisited.shape, math.inf)
    straight = np.array([1, -1, width, -width])
    steps = straight, np.concatenate([straight, [width + 1, width - 1, 1 - width, -1 - width]])
    front, count = np.flatnonzero(np.pad(sources & passable, 1)), 0
    while len(front):
        moves[front], unvisited[front] = count, False
        ahead = (front[:, None] + steps[count % 2]).ravel()
        front, count = np.unique(ahead[unvisited[ahead]]), count + 1
    return moves.reshape(-1, width)[1:-1, 1:-1]


def _lattice(table: Table) -> tuple[Field, Field]:
    """On a map, the points include the middle of every corridor."""
    width, length = table.surface.width, table.surface.length
    spacing = max(min(_SPACING, table.puck.radius / 2), math.sqrt(width * length / _MOST_POINTS))
    if table.map:
        spacing = table.map.tile / 2 / max(1, round(table.map.tile / 2 / spacing))
    xs, ys = (
        np.linspace(-side / 2, side / 2, 2 * max(1, round(side / spacing / 2)) + 1)
        for side in (width, length)
    )
    return xs, ys
