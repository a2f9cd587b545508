"""Rounded corners. Each curves from a side rail to an end rail, or to a goal that reaches into it."""

import math
from typing import NamedTuple

import numpy as np

from shufflepuck.physics import Vector
from shufflepuck.physics.maths import Numbers, lengths
from shufflepuck.physics.outlines import Arc, Box
from shufflepuck.table.geometry.shapes import slope_angle

_QUARTER_TURN = math.pi / 2
_ROUNDING = 1e-6  # m: a goal that comes this near to a side rail, or to a curve, ends just there


class Rounding(Arc):
    """An arc that is solid behind."""

    def distance(self, x: Numbers, y: Numbers) -> Numbers:
        """From points to the curve, and negative behind it."""
        to_curve = super().distance(x, y)
        is_outside = lengths(x - self.position.x, y - self.position.y) > self.radius
        return np.where(is_outside & self.spans(x, y), -to_curve, to_curve)


class Corner(NamedTuple):
    """Its lengths are from the table's centre toward this corner, and so the same in all four."""

    signs: Vector  # of its x and its y
    tip: Vector  # where the rails would meet if they were straight
    radius: float
    goal_post: float  # the x of the nearest goal's edge

    @property
    def centre(self) -> Vector:
        return Vector(self.tip.x - self.radius, self.tip.y - self.radius)

    @property
    def is_rounded(self) -> bool:
        """Where a goal runs up to the side rail, there is no corner to round."""
        return self.radius > 0 and self.goal_post < self.tip.x - _ROUNDING

    @property
    def meets_goal(self) -> bool:
        return self.goal_post > self.centre.x + _ROUNDING

    @property
    def end(self) -> Vector:
        """Where the curve meets the end rail, or the goal."""
        if not self.meets_goal:
            return Vector(self.centre.x, self.tip.y)
        across = self.goal_post - self.centre.x
        along = math.sqrt((self.radius - across) * (self.radius + across))
        return Vector(self.goal_post, self.centre.y + along)

    @property
    def curve(self) -> Rounding:
        span = _QUARTER_TURN
        if self.meets_goal:
            span = slope_angle(self.end.x - self.centre.x, self.end.y - self.centre.y)
        at_side_rail = 0.0 if self.signs.x > 0 else math.pi
        is_counter_clockwise = self.signs.x == self.signs.y
        start = at_side_rail if is_counter_clockwise else at_side_rail - span
        return Rounding(self.on_table(self.centre), self.radius, start, span)

    def jamb(self, border: float) -> Box:
        """The wall from a curve that meets a goal to the back of that goal. It shuts off what lies behind."""
        back = self.tip.y + border
        middle = Vector((self.end.x + self.tip.x) / 2, (self.end.y + back) / 2)
        return Box(self.on_table(middle), Vector(self.tip.x - self.end.x, back - self.end.y))

    def on_table(self, point: Vector) -> Vector:
        return Vector(self.signs.x * point.x, self.signs.y * point.y)
