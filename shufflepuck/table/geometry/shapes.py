"""Plane geometry: the angle of a line, the box that a blocker sweeps along its track, and gaps beside it."""

import math

import numpy as np

from shufflepuck.physics import Vector
from shufflepuck.physics.maths import cos_sin
from shufflepuck.physics.motion import from_local, to_local
from shufflepuck.physics.outlines import Arc, Box, Circle, Outline, Track
from shufflepuck.physics.records import Rows

_HALVINGS = 60  # which is past a float's last bit
_CLOSE_TOGETHER = 0.001  # m between points that stand for a curve


def slope_angle(x: float, y: float) -> float:
    """The angle of a line through the origin and this point, from 0 up to half a turn.

    It has the same bits on every machine, which a system's own atan2 has not.
    """
    if y == 0:
        return 0.0
    if y < 0:
        x, y = -x, -y
    low, high = 0.0, math.pi
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        cos, sin = cos_sin(middle)
        if cos * y > sin * x:
            low = middle
        else:
            high = middle
    return high


def lane_of(outline: Outline, track: Track) -> Box:
    """The box that an outline sweeps along a track."""
    angle = slope_angle(*track.direction)
    cos, sin = cos_sin(outline.angle - angle)
    width, depth = 2 * outline.half_size.x, 2 * outline.half_size.y
    along = width * abs(cos) + depth * abs(sin)
    across = width * abs(sin) + depth * abs(cos)
    return Box(track.position, Vector(2 * track.radius + along, across), angle)


def corners_of(box: Box) -> list[Vector]:
    """Counter-clockwise."""
    right, top = box.half_size
    cos, sin = cos_sin(box.angle)
    own = (right, top), (-right, top), (-right, -top), (right, -top)
    offsets = [from_local(cos, sin, across, along) for across, along in own]
    return [Vector(box.position.x + x, box.position.y + y) for x, y in offsets]


def gap_beside(lane: Box, other: Outline) -> float:
    """The least distance between the two. It is 0 or less if they overlap."""
    if isinstance(other, Circle):
        return float(lane.distance(*other.position)) - other.radius
    if isinstance(other, Arc):
        return min(_from_corners(lane, other), float(np.min(lane.distance(*points_round(other).T))))
    if _is_past_a_side(lane, other) or _is_past_a_side(other, lane):
        return min(_from_corners(lane, other), _from_corners(other, lane))
    return 0.0


def points_round(outline: Outline, gap: float = _CLOSE_TOGETHER) -> Rows:
    """Rows of x and y along an outline, at most that far apart. Its corners and ends are among them."""
    if isinstance(outline, Box):
        corners = corners_of(outline)
        sides = zip(corners, [*corners[1:], corners[0]], strict=True)
        return np.concatenate(
            [np.linspace(a, b, 1 + int(abs(b - a) / gap), endpoint=False) for a, b in sides]
        )
    arc = outline if isinstance(outline, Arc) else Arc(outline.position, outline.radius)
    angles = np.linspace(arc.start, arc.start + arc.span, 2 + int(arc.span * arc.radius / gap))
    x, y = arc.position
    return np.column_stack([x + arc.radius * np.cos(angles), y + arc.radius * np.sin(angles)])


def _from_corners(box: Box, other: Outline) -> float:
    return min(float(other.distance(*corner)) for corner in corners_of(box))


def _is_past_a_side(box: Box, other: Box) -> bool:
    """Whether all of the other box lies beyond one side of this one. Of two that are apart, one does."""
    cos, sin = cos_sin(box.angle)
    corners = [to_local(cos, sin, x - box.position.x, y - box.position.y) for x, y in corners_of(other)]
    return any(
        min(places) > half or max(places) < -half
        for places, half in zip(zip(*corners, strict=True), box.half_size, strict=True)
    )
