"""Where on a table a puck and a paddle can go, worked out on a lattice of points."""

import functools
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shufflepuck.physics import Vector
from shufflepuck.physics.maths import lengths
from shufflepuck.physics.outlines import Box, Circle, Outline
from shufflepuck.table.geometry.layout import END_SIGNS, FAR, NEAR, layout_of
from shufflepuck.table.geometry.paddle import paddle_limits, paddle_of
from shufflepuck.table.geometry.pieces import SOLID_ROLES, Piece, Role
from shufflepuck.table.geometry.transforms import geometry_of
from shufflepuck.table.schema import Table

Field = NDArray[Any]  # a value for each point, indexed [row, column], near end first

_SPACING = 0.015  # m between points, unless the puck is tiny or the table vast
_MOST_POINTS = 300_000
_FEW_BOXES = 1000  # up to here, it is quickest to measure each one out to the horizon
_SHORTEST_REACH = 12  # spacings
_SNUG = 1e-6  # m: with no more room than this, a body does not fit

# A paddle starts this far from its goal line, or less on a short table, but never touching that line.
_START_DEPTH = 0.2  # m
_START_DEPTHS_PER_HALF = 6
_LEAST_START_DEPTH = 1.5  # paddle radii

# What a serve spot costs, per metre: being off the middle of the half costs 1 across, and this along.
_COST_OF_DEPTH = 2
_COST_OF_CRAMP = 10  # for too little room to get the paddle round the puck


@dataclass(frozen=True)
class Half:
    """One player's part of the table."""

    start: Vector
    serve_spots: Field  # rows of x and y, best first
    paddle_area: Field  # where the paddle's centre can get to

    @property
    def best_serve_spot(self) -> Vector:
        return Vector(*self.serve_spots[0].tolist())


class Floorplan:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.xs, self.ys = _lattice(table)
        self.x, self.y = np.meshgrid(self.xs, self.ys)
        self.spacing = float(max(self.xs[1] - self.xs[0], self.ys[1] - self.ys[0]))
        self.horizon = table.puck.radius + 2 * paddle_of(table).radius + self.spacing

        layout = layout_of(table)
        solids = layout.with_role(*SOLID_ROLES)
        sweeps = self._distances(
            piece.sweep for piece in (*layout.moving_blocks, *layout.with_role(Role.FENCE))
        )
        self.room = self._distances(_always_covered(piece) for piece in solids if not piece.track)
        self.still_room = np.minimum(self.room, sweeps)  # to anything that is solid at any time
        self.hole_room = self._distances(piece.outline for piece in layout.with_role(Role.HOLE))

        self.puck_fits = (self.room > table.puck.radius + _SNUG) & (self.hole_room > _SNUG)
        # Moves from each point to the near goal and to the far goal.
        self.to_goal = tuple(spread(self.puck_fits, self.y == end) for end in (self.ys[0], self.ys[-1]))
        self.in_play = np.isfinite(self.to_goal[NEAR]) & np.isfinite(self.to_goal[FAR])

    def index(self, x: float, y: float) -> tuple[int, int]:
        """The row and column of the nearest point."""
        last_row, last_column = len(self.ys) - 1, len(self.xs) - 1
        row = round((y / self.table.surface.length + 0.5) * last_row)
        column = round((x / self.table.surface.width + 0.5) * last_column)
        return min(max(row, 0), last_row), min(max(column, 0), last_column)

    def window(self, position: Vector, reach: Vector) -> tuple[slice, slice]:
        """The rows and columns that lie within `reach` of a position."""
        bottom, left = self.index(position.x - reach.x, position.y - reach.y)
        top, right = self.index(position.x + reach.x, position.y + reach.y)
        return slice(bottom, top + 1), slice(left, right + 1)

    @functools.cached_property
    def halves(self) -> tuple[Half | None, Half | None]:
        """Near and far. None where there is no room to play."""
        return self._half(NEAR), self._half(FAR)

    def _half(self, side: int) -> Half | None:
        limits = paddle_limits(self.table)
        depth = self.y * END_SIGNS[side]  # from the centre line, toward this side's goal
        is_within_limits = (depth > -limits.front) & (depth < -limits.back)
        paddle_fits = is_within_limits & (self.still_room > paddle_of(self.table).radius + _SNUG)

        starts = self._starts(side, depth, paddle_fits)
        if len(starts) == 0:
            return None
        start = Vector(*starts[0].tolist())
        paddle_area = np.isfinite(spread(paddle_fits, (self.x == start.x) & (self.y == start.y)))
        serve_spots = self._serve_spots(side, depth, paddle_area, start)
        if len(serve_spots) == 0:
            return None
        return Half(start, serve_spots, paddle_area)

    def _starts(self, side: int, depth: Field, paddle_fits: Field) -> Field:
        """Where a paddle may start. The best place is just in front of its goal."""
        radius = paddle_of(self.table).radius
        end = self.ys[-1]
        goal_x = layout_of(self.table).goals[side][0].centre
        from_goal_line = max(min(_START_DEPTH, end / _START_DEPTHS_PER_HALF), _LEAST_START_DEPTH * radius)
        cost = lengths(self.x - goal_x, depth - (end - from_goal_line))
        return self._best_first(paddle_fits & self.in_play & (depth > radius), cost)

    def _serve_spots(self, side: int, depth: Field, paddle_area: Field, start: Vector) -> Field:
        """A good spot is near the middle of the half, and leaves room to get round the puck."""
        puck_radius = self.table.puck.radius
        room = np.minimum(self.still_room, self.hole_room)
        from_paddle = lengths(self.x - start.x, self.y - start.y)
        is_clear_of_paddle = from_paddle > paddle_of(self.table).radius + puck_radius + _SNUG
        is_clear = is_clear_of_paddle & (room > puck_radius + _SNUG) & (depth > puck_radius)

        goal_x = layout_of(self.table).goals[side][0].centre
        off_middle = lengths(self.x - goal_x / 2, _COST_OF_DEPTH * (depth - self.ys[-1] / 2))
        cramp = self.horizon - room
        return self._best_first(paddle_area & self.in_play & is_clear, off_middle + _COST_OF_CRAMP * cramp)

    def _best_first(self, allowed: Field, cost: Field) -> Field:
        points = np.stack([self.x[allowed], self.y[allowed]], axis=1)
        return points[cost[allowed].argsort(kind="stable")]

    def _distances(self, outlines: Iterable[Outline]) -> Field:
        """From each point to the nearest outline, up to the horizon."""
        boxes: list[Outline] = []
        others: list[Outline] = []
        for outline in outlines:
            is_upright_box = isinstance(outline, Box) and not outline.angle
            (boxes if is_upright_box else others).append(outline)
        field = self._distances_to_boxes(boxes)
        self._lower(field, others, self.horizon)
        return field

    def _distances_to_boxes(self, boxes: list[Outline]) -> Field:
        """On a crowded map, most are hemmed in by others. So they all start short, and few go on further."""
        field = np.full(self.x.shape, self.horizon)
        reach = _SHORTEST_REACH * self.spacing
        while len(boxes) > _FEW_BOXES and reach < self.horizon:
            self._lower(field, boxes, reach)
            boxes = [box for box in boxes if not self._is_hemmed_in(field, box, reach)]
            reach *= 2
        self._lower(field, boxes, self.horizon)
        return field

    def _is_hemmed_in(self, field: Field, box: Outline, reach: float) -> bool:
        """Whether others are clearly nearer to every point at that reach from it, and so to all beyond."""
        nearest, own = self._around(field, box, reach)
        return not np.any((own > reach - self.spacing) & (own < nearest + 2 * self.spacing))

    def _lower(self, field: Field, outlines: list[Outline], reach: float) -> None:
        for outline in outlines:
            nearest, own = self._around(field, outline, reach)
            np.minimum(nearest, own, out=nearest)

    def _around(self, field: Field, outline: Outline, reach: float) -> tuple[Field, Field]:
        """The part of a field that is within reach of an outline, and those points' distances from it."""
        half = Vector(outline.radius, outline.radius) if outline.angle else outline.half_size
        rows, columns = self.window(outline.position, Vector(half.x + reach, half.y + reach))
        return field[rows, columns], outline.distance(self.xs[None, columns], self.ys[rows, None])


_cached_floorplan = functools.lru_cache(maxsize=8)(Floorplan)


def floorplan_of(table: Table) -> Floorplan:
    return _cached_floorplan(geometry_of(table))


def half_of(table: Table, side: int) -> Half:
    half = floorplan_of(table).halves[side]
    if half is None:
        raise ValueError("table has no room to play on: get one from load_table, which checks that")
    return half


def spread(passable: Field, sources: Field) -> Field:
    """The number of moves from the sources to each point; inf where there is no way.

    Every other move may be diagonal, which comes within a tenth of the true distance.
    """
    width = passable.shape[1] + 2  # with a border, so that no move wraps round to another row
    unvisited = np.pad(passable, 1).ravel()
    moves = np.full(unvisited.shape, math.inf)
    straight = np.array([1, -1, width, -width])
    any_way = np.concatenate([straight, [width + 1, width - 1, 1 - width, -1 - width]])
    front = np.flatnonzero(np.pad(sources & passable, 1))
    count = 0
    while len(front):
        moves[front] = count
        unvisited[front] = False
        steps = straight if count % 2 == 0 else any_way
        ahead = (front[:, None] + steps).ravel()
        front = np.unique(ahead[unvisited[ahead]])
        count += 1
    return moves.reshape(-1, width)[1:-1, 1:-1]


def _always_covered(piece: Piece) -> Outline:
    """Of a windmill, that is only its hub."""
    if piece.spin:
        return Circle(piece.outline.position, min(piece.outline.half_size))
    return piece.outline


def _lattice(table: Table) -> tuple[Field, Field]:
    """The points' xs and ys. On a map, they include the middle of every corridor."""
    width, length = table.surface.width, table.surface.length
    finest_allowed = math.sqrt(width * length / _MOST_POINTS)
    spacing = max(min(_SPACING, table.puck.radius / 2), finest_allowed)
    if table.map:
        half_tile = table.map.tile / 2
        spacing = half_tile / max(1, round(half_tile / spacing))
    return _evenly_about_zero(width, spacing), _evenly_about_zero(length, spacing)


def _evenly_about_zero(span: float, spacing: float) -> Field:
    each_side = max(1, round(span / spacing / 2))
    return np.linspace(-span / 2, span / 2, 2 * each_side + 1)
