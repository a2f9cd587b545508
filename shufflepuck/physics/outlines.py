"""The outlines that a body can have, with their measures, and how each is stored in a body's record."""

import math
from typing import NamedTuple

import numpy as np

from shufflepuck.physics.maths import Numbers, cos_sin, length, lengths, square
from shufflepuck.physics.motion import to_local, turn_to
from shufflepuck.physics.records import BodyRow, Shape, ZoneRow
from shufflepuck.physics.vector import Vector


class Circle(NamedTuple):
    position: Vector
    radius: float

    @property
    def angle(self) -> float:
        return 0.0

    @property
    def half_size(self) -> Vector:
        return Vector(self.radius, self.radius)

    @property
    def corner_radius(self) -> float:
        """A circle is a square whose corners are fully rounded."""
        return self.radius

    def distance(self, x: Numbers, y: Numbers) -> Numbers:
        """From points to the outline, and negative inside it."""
        return lengths(x - self.position.x, y - self.position.y) - self.radius


class Box(NamedTuple):
    position: Vector  # of its centre
    size: Vector
    angle: float = 0.0

    @property
    def radius(self) -> float:
        """That of the circle which encloses it."""
        return length(*self.size) / 2

    @property
    def half_size(self) -> Vector:
        return Vector(self.size.x / 2, self.size.y / 2)

    @property
    def corner_radius(self) -> float:
        return 0.0

    def distance(self, x: Numbers, y: Numbers) -> Numbers:
        """From points to the outline, and negative inside it."""
        across, along = x - self.position.x, y - self.position.y
        if self.angle:
            cos, sin = cos_sin(self.angle)
            across, along = to_local(cos, sin, across, along)
        past_side = abs(across) - self.size.x / 2
        past_end = abs(along) - self.size.y / 2
        outside = lengths(np.maximum(past_side, 0), np.maximum(past_end, 0))
        inside = np.minimum(np.maximum(past_side, past_end), 0)
        return outside + inside


class Arc(NamedTuple):
    """A curve of no thickness, counter-clockwise from `start`."""

    position: Vector  # of its circle's centre
    radius: float
    start: float = 0.0  # rad
    span: float = math.tau  # rad

    @property
    def angle(self) -> float:
        return 0.0

    @property
    def half_size(self) -> Vector:
        return Vector(self.radius, self.radius)

    @property
    def corner_radius(self) -> float:
        return self.radius

    def point_at(self, angle: float) -> Vector:
        cos, sin = cos_sin(angle)
        return Vector(self.position.x + self.radius * cos, self.position.y + self.radius * sin)

    def spans(self, x: Numbers, y: Numbers) -> Numbers:
        """Whether the curve lies in the direction of points, as seen from its centre."""
        cos, sin = cos_sin(self.start + self.span / 2)
        across, along = to_local(cos, sin, x - self.position.x, y - self.position.y)
        end_cos, end_sin = cos_sin(self.span / 2)
        return across * end_sin >= abs(along) * end_cos

    def distance(self, x: Numbers, y: Numbers) -> Numbers:
        """From points to the curve."""
        to_circle = abs(lengths(x - self.position.x, y - self.position.y) - self.radius)
        first, last = self.point_at(self.start), self.point_at(self.start + self.span)
        to_end = np.minimum(lengths(x - first.x, y - first.y), lengths(x - last.x, y - last.y))
        return np.where(self.spans(x, y), to_circle, to_end)


Outline = Circle | Box | Arc


class Track(NamedTuple):
    """The segment on which a rider's centre stays."""

    start: Vector
    end: Vector

    @property
    def position(self) -> Vector:
        """Its middle."""
        return Vector((self.start.x + self.end.x) / 2, (self.start.y + self.end.y) / 2)

    @property
    def radius(self) -> float:
        """Half its length."""
        return length(self.end.x - self.start.x, self.end.y - self.start.y) / 2

    @property
    def direction(self) -> Vector:
        whole = 2 * self.radius
        return Vector((self.end.x - self.start.x) / whole, (self.end.y - self.start.y) / whole)

    def nearest(self, point: Vector) -> Vector:
        middle, direction = self.position, self.direction
        along = (point.x - middle.x) * direction.x + (point.y - middle.y) * direction.y
        along = min(max(along, -self.radius), self.radius)
        return Vector(middle.x + along * direction.x, middle.y + along * direction.y)


def write_outline(body: BodyRow, outline: Outline | Track) -> None:
    body.x, body.y = outline.position
    body.radius = outline.radius
    match outline:
        case Circle():
            body.kind = Shape.DISC
            body.half_width = body.half_depth = outline.radius
            body.cos = 1.0
        case Box():
            body.kind = Shape.BLOCK
            body.half_width, body.half_depth = outline.half_size
            turn_to(body, outline.angle)
        case Arc():
            body.kind = Shape.ARC
            body.base_angle = outline.start + outline.span / 2
            body.end_cos, body.end_sin = (
                (-1.0, 0.0) if outline.span >= math.tau else cos_sin(outline.span / 2)
            )
            turn_to(body, 0.0)
        case Track():
            body.kind = Shape.TRACK
            body.half_width = outline.radius
            body.cos, body.sin = outline.direction


def track_of(stops: BodyRow) -> Track:
    x, y = float(stops.half_width * stops.cos), float(stops.half_width * stops.sin)
    return Track(
        Vector(float(stops.x) - x, float(stops.y) - y), Vector(float(stops.x) + x, float(stops.y) + y)
    )


def inverse_inertia_of(body: BodyRow) -> float:
    """Of a solid cylinder or box, from its mass and its radius."""
    return (3 if body.kind == Shape.BLOCK else 2) * body.inv_mass / square(body.radius)


def ends_of(arc: BodyRow) -> tuple[float, float]:
    """The angles at which it starts and ends."""
    half_span = math.atan2(arc.end_sin, arc.end_cos)
    return float(arc.base_angle - half_span), float(arc.base_angle + half_span)


def write_zone_outline(zone: ZoneRow, outline: Circle | Box) -> None:
    zone.x, zone.y = outline.position
    zone.half_width, zone.half_depth = outline.half_size
    zone.corner_radius = outline.corner_radius


def zone_outline_of(zone: ZoneRow) -> Circle | Box:
    position = Vector(float(zone.x), float(zone.y))
    if zone.corner_radius > 0:
        return Circle(position, float(zone.corner_radius))
    return Box(position, Vector(2 * float(zone.half_width), 2 * float(zone.half_depth)))
