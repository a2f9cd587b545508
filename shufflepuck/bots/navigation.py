"""What a bot knows of its table's shape: where the paddle can be, and the ways round the walls."""

import functools
import math
from typing import Any

import numpy as np

from shufflepuck.table import Table
from shufflepuck.table.geometry.floorplan import Field, floorplan_of, half_of, spread
from shufflepuck.table.geometry.layout import FAR, NEAR, layout_of
from shufflepuck.table.geometry.paddle import clamp_to_limits, paddle_limits, paddle_of

_EDGE = 1e-5  # m: a lattice point this near to the paddle's limits says nothing about walls
_ROOM_TO_PASS = 1.5  # paddle radii between the puck and a wall
_PROBE_GAP = 2  # lattice spacings between the points at which a line is tested
_STEPS_HOME = 10  # points tried on the line home, for one that the paddle can be at

# The rays along which it looks for a clear run.
_RAY_HEADINGS = np.exp(1j * np.linspace(0, math.tau, 48, endpoint=False))
_RAY_PROBES = np.arange(1, 60)

# Of the lattice points along a route, it tries about this many as waypoints, and none nearer than this.
_WAYPOINTS_TRIED = 8
_NEAREST_WAYPOINT = 3  # steps


class Terrain:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.paddle = paddle_of(table)
        self.depth = table.surface.length / 2  # of each half
        self.own_goals, self.far_goals = layout_of(table).goals
        self.home = complex(*half_of(table, NEAR).start)
        self._floor = floorplan_of(table)
        self._limits = paddle_limits(table)

        floor, limits = self._floor, self._limits
        reachable = half_of(table, NEAR).paddle_area
        is_between_rails = abs(floor.x) < limits.side - _EDGE
        is_between_lines = (floor.y > limits.back + _EDGE) & (floor.y < limits.front - _EDGE)
        is_within_limits = is_between_rails & is_between_lines
        self._blocked = is_within_limits & ~reachable
        self._is_plain = not self._blocked.any()  # then the limits say it all
        if not self._is_plain:
            # A paddle at its limit rounds to a lattice point beyond it, which is open if floor is near.
            self._blocked |= ~is_within_limits & ~_grown(_grown(reachable))
            is_home = (floor.x == self.home.real) & (floor.y == self.home.imag)
            self._homeward = _downhill(spread(reachable, is_home))

    def __reduce__(self) -> tuple[Any, ...]:
        """Nothing here changes, so a copy or a pickle needs only the table."""
        return terrain_of, (self.table,)

    def y_from_goal(self, share: float) -> float:
        """The y that is that share of its half out from its own goal line."""
        return -self.depth * (1 - share)

    def within_limits(self, point: complex) -> complex:
        return complex(*clamp_to_limits(self._limits, point.real, point.imag))

    def allows(self, point: complex) -> bool:
        """Whether the paddle's centre can be there."""
        x, y = point.real, point.imag
        if clamp_to_limits(self._limits, x, y) != (x, y):
            return False
        return self._is_plain or not self._blocked[self._floor.index(x, y)]

    def is_open(self, start: complex, end: complex) -> bool:
        """Whether the paddle can go straight from one point to the other."""
        steps = 1
        if not self._is_plain:
            steps += int(abs(end - start) / (_PROBE_GAP * self._floor.spacing))
        return all(self.allows(start + (end - start) * step / steps) for step in range(steps + 1))

    def nearest_allowed(self, point: complex) -> complex:
        """The point or, if the paddle cannot be there, the first one that it can on the line home."""
        point = self.within_limits(point)
        for step in range(_STEPS_HOME):
            nearer_home = point + (self.home - point) * step / _STEPS_HOME
            if self.allows(nearer_home):
                return nearer_home
        return self.home

    def to_far_goal(self, puck: complex) -> float:
        """Metres for the puck, round any walls."""
        moves = self._floor.to_goal[FAR][self._floor.index(puck.real, puck.imag)]
        return float(moves) * self._floor.spacing

    def room_at(self, point: complex) -> float:
        """Metres to the nearest wall, up to the floor plan's horizon."""
        return float(self._floor.still_room[self._floor.index(point.real, point.imag)])

    def is_cramped(self, puck: complex) -> bool:
        """Whether a wall or a goal line keeps the paddle from getting all round the puck."""
        room = min(self.room_at(puck), puck.imag + self.depth)
        return room < _ROOM_TO_PASS * self.paddle.radius + self.table.puck.radius

    def open_heading(self, puck: complex) -> complex:
        """The direction in which a straight, clear run gets the puck nearest to the far goal."""
        floor = self._floor
        rays = puck + _RAY_HEADINGS[:, None] * _RAY_PROBES * _PROBE_GAP * floor.spacing
        rows = _nearest_indices(rays.imag, floor.ys)
        columns = _nearest_indices(rays.real, floor.xs)
        moves_left = floor.to_goal[FAR][rows, columns]
        is_before_any_wall = np.logical_and.accumulate(np.isfinite(moves_left), axis=1)
        fewest_on_each_ray = np.where(is_before_any_wall, moves_left, math.inf).min(axis=1)
        return complex(_RAY_HEADINGS[fewest_on_each_ray.argmin()])

    def waypoint(self, start: complex, end: complex) -> complex:
        """The furthest point in sight along a route from start to end."""
        if self._is_plain:
            return end
        start = self.within_limits(start)
        if self.is_open(start, end):
            return end
        route = self._route(start, end)
        last = len(route) - 1
        stride = max(1, len(route) // _WAYPOINTS_TRIED)
        for step in range(last, _NEAREST_WAYPOINT, -stride):
            point = self._point_at(route[step])
            if self.is_open(start, point):
                return point
        return self._point_at(route[min(_NEAREST_WAYPOINT, last)])

    def _route(self, start: complex, end: complex) -> list[int]:
        """Flat lattice indices: homeward from the start until it joins the end's own route, then up that."""
        from_start = self._route_home(start)
        from_end = self._route_home(end)
        while len(from_start) > 1 and len(from_end) > 1 and from_start[-2] == from_end[-2]:
            from_start.pop()
            from_end.pop()
        return from_start + from_end[::-1]

    def _route_home(self, point: complex) -> list[int]:
        row, column = self._floor.index(point.real, point.imag)
        here = row * len(self._floor.xs) + column
        route = [here]
        while self._homeward[here] != here:
            here = self._homeward[here]
            route.append(here)
        return route

    def _point_at(self, flat_index: int) -> complex:
        return complex(self._floor.x.flat[flat_index], self._floor.y.flat[flat_index])


@functools.lru_cache(maxsize=4)
def terrain_of(table: Table) -> Terrain:
    return Terrain(table)


def _nearest_indices(values: Field, axis: Field) -> Field:
    """For each value, the index of the nearest entry of a lattice's axis."""
    return np.asarray(np.rint(np.interp(values, axis, np.arange(len(axis)))), int)


def _neighbours(field: Field, outside: float) -> list[Field]:
    """The field as seen one step away in each of nine directions, staying put first."""
    padded = np.pad(field, 1, constant_values=outside)
    rows, columns = field.shape
    offsets = (1, 0, 2)
    return [padded[row : row + rows, column : column + columns] for row in offsets for column in offsets]


def _grown(area: Field) -> Field:
    """The area, and every point next to it."""
    return np.asarray(np.any(_neighbours(area, outside=False), axis=0))


def _downhill(moves: Field) -> list[int]:
    """For each point, the flat index of its lowest neighbour."""
    lowest = np.argmin(_neighbours(moves, outside=math.inf), axis=0)
    indices = np.arange(moves.size).reshape(moves.shape)
    return list(np.choose(lowest, _neighbours(indices, outside=0)).ravel().tolist())
