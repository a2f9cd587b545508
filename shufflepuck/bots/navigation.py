"""Getting the paddle about: round walls, and round the puck."""

import cmath
import functools
import math

import numpy as np

from shufflepuck.table import Table
from shufflepuck.table.geometry.floorplan import floorplan_of, half_of, spread
from shufflepuck.table.geometry.layout import FAR, NEAR, layout_of
from shufflepuck.table.geometry.paddle import clamp_to_limits, paddle_limits, paddle_of

_HEADINGS = np.exp(1j * np.linspace(0, math.tau, 48, endpoint=False))
_BERTH = 0.025  # m of air kept between the paddle and a puck that it goes round


class Terrain:
    """What a bot knows of its table's shape."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.depth = table.surface.length / 2
        self.own_goals, self.far_goals = layout_of(table).goals
        self.home = complex(*half_of(table, NEAR).start)
        self._plan = plan = floorplan_of(table)
        self._limits = paddle_limits(table)
        area = half_of(table, NEAR).paddle_area
        side, back, front = self._limits
        within_limits = (abs(plan.x) < side - 1e-5) & (plan.y > back + 1e-5) & (plan.y < front - 1e-5)
        self._blocked = within_limits & ~area
        self._is_plain = not self._blocked.any()
        if not self._is_plain:
            self._blocked |= ~within_limits & ~_grown(_grown(area))
            self._homeward = _downhill(spread(area, (plan.x == self.home.real) & (plan.y == self.home.imag)))

    def within_limits(self, point: complex) -> complex:
        return complex(*clamp_to_limits(self._limits, point.real, point.imag))

    def allows(self, point: complex) -> bool:
        """Whether the paddle's centre can be there."""
        side, back, front = self._limits
        if not (-side <= point.real <= side and back <= point.imag <= front):
            return False
        return self._is_plain or not self._blocked[self._plan.index(point.real, point.imag)]

    def is_open(self, start: complex, end: complex) -> bool:
        steps = 1 if self._is_plain else 1 + int(abs(end - start) / (2 * self._plan.spacing))
        return all(self.allows(start + (end - start) * step / steps) for step in range(steps + 1))

    def nearest_allowed(self, point: complex) -> complex:
        """The point or, if the paddle cannot be there, the first one that it can on the line home."""
        point = self.within_limits(point)
        return next(
            (near for k in range(10) if self.allows(near := point + (self.home - point) * k / 10)), self.home
        )

    def to_far_goal(self, x: float, y: float) -> float:
        """Metres for the puck, round any walls."""
        return float(self._plan.to_goal[FAR][self._plan.index(x, y)]) * self._plan.spacing

    def room_at(self, x: float, y: float) -> float:
        return float(self._plan.still_room[self._plan.index(x, y)])

    def is_cramped(self, puck: complex) -> bool:
        """Whether a wall or a goal line keeps the paddle from getting all round the puck."""
        room = min(self.room_at(puck.real, puck.imag), puck.imag + self.depth)
        return room < 1.5 * paddle_of(self.table).radius + self.table.puck.radius

    def open_heading(self, puck: complex) -> complex:
        """The direction in which a straight, clear run gets the puck nearest to the far goal."""
        plan = self._plan
        points = puck + _HEADINGS[:, None] * np.arange(1, 60) * 2 * plan.spacing
        rows = np.rint(np.interp(points.imag, plan.ys, np.arange(len(plan.ys)))).astype(int)
        columns = np.rint(np.interp(points.real, plan.xs, np.arange(len(plan.xs)))).astype(int)
        moves = plan.to_goal[FAR][rows, columns]
        is_clear = np.isfinite(moves).cumprod(axis=1)
        return complex(_HEADINGS[np.where(is_clear, moves, math.inf).min(axis=1).argmin()])

    def waypoint(self, start: complex, end: complex) -> complex:
        """The furthest point in sight along a way from start to end."""
        if self._is_plain or self.is_open(start := self.within_limits(start), end):
            return end
        out, back = self._way_home(start), self._way_home(end)
        while len(out) > 1 and len(back) > 1 and out[-2] == back[-2]:
            del out[-1], back[-1]
        way = out + back[::-1]
        for index in [*range(len(way) - 1, 3, -max(1, len(way) // 8)), min(3, len(way) - 1)]:
            point = complex(self._plan.x.flat[way[index]], self._plan.y.flat[way[index]])
            if self.is_open(start, point):
                break
        return point

    def _way_home(self, point: complex) -> list[int]:
        row, column = self._plan.index(point.real, point.imag)
        way = [row * len(self._plan.xs) + column]
        while (onward := self._homeward[way[-1]]) != way[-1]:
            way.append(onward)
        return way

    def round_the_puck(self, start: complex, end: complex, puck: complex, spread: float) -> complex:
        """`end` or, if the puck is in the way, a point beside the puck, on a side that has room."""
        berth = paddle_of(self.table).radius + self.table.puck.radius + spread + _BERTH
        here, there = start - puck, end - puck
        if 0 < abs(there) < berth - _BERTH:
            there *= berth / abs(there)
            end = puck + there
        if (
            not (here and there)
            or abs(nearest_on_line(start, end, puck) - puck) >= min(berth, abs(here), abs(there)) * 0.97
        ):
            return end
        turn = cmath.phase(there / here)
        outward = berth * here / abs(here)
        for sweep in (turn, turn - math.copysign(math.tau, turn)):
            if all(self.allows(puck + 0.85 * outward * cmath.rect(1, sweep * k / 6)) for k in range(1, 6)):
                turn = sweep
                break
        tangent = math.acos(min(1.0, berth / abs(here)))
        return self.within_limits(puck + 1.1 * outward * cmath.rect(1, math.copysign(tangent + 0.45, turn)))


terrain_of = functools.lru_cache(maxsize=4)(Terrain)


def nearest_on_line(start: complex, end: complex, point: complex) -> complex:
    line = end - start
    return start + line * min(1.0, max(0.0, ((point - start) / line).real)) if line else start


def _neighbours(field: np.ndarray, outside: float) -> list[np.ndarray]:
    """The field as seen one step away in each of nine directions, staying put first."""
    padded = np.pad(field, 1, constant_values=outside)
    rows, columns = field.shape
    return [padded[row : row + rows, column : column + columns] for row in (1, 0, 2) for column in (1, 0, 2)]


def _grown(area: np.ndarray) -> np.ndarray:
    return np.asarray(np.any(_neighbours(area, False), axis=0))


def _downhill(moves: np.ndarray) -> list[int]:
    """For each point, the flat index of its lowest neighbour."""
    choice = np.argmin(_neighbours(moves, math.inf), axis=0)
    indices = np.arange(moves.size).reshape(moves.shape)
    return list(np.choose(choice, _neighbours(indices, 0)).ravel().tolist())
