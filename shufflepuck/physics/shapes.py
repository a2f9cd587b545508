"""Writing an outline into a body's row, and reading it back."""

import math

from shufflepuck.physics.maths import cos_sin
from shufflepuck.physics.motion import turn_to
from shufflepuck.physics.outlines import Arc, Box, Circle, Outline, Track
from shufflepuck.physics.rows import BodyRow, Shape
from shufflepuck.physics.vector import Vector

NOUNS = {Shape.DISC: "disc", Shape.BLOCK: "block", Shape.ARC: "arc", Shape.TRACK: "track"}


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
