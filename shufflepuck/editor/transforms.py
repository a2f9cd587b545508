"""Moving, turning and resizing an obstacle of any kind, and stretching a whole table."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from shufflepuck.editor.snapping import tidy, tidy_point
from shufflepuck.physics import Vector
from shufflepuck.physics.outlines import Track
from shufflepuck.table import Table
from shufflepuck.table.files.map_checks import fit_to_map
from shufflepuck.table.schema import FULL_TURN, OBSTACLES, Arc, Block, Obstacle, Wall, Zone, value_of

QUARTER_TURN = FULL_TURN / 4


def direction(degrees: float) -> Vector:
    return Vector(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))


def bearing(way: Vector) -> float:
    """In degrees, counter-clockwise from the right."""
    return math.degrees(math.atan2(way.y, way.x))


def rotated(way: Vector, degrees: float) -> Vector:
    cos, sin = direction(degrees)
    return Vector(way.x * cos - way.y * sin, way.x * sin + way.y * cos)


def anchors_of(obstacle: Obstacle) -> tuple[Vector, ...]:
    """The points by which it snaps, and to which others snap."""
    return obstacle.points if isinstance(obstacle, Wall) else (obstacle.position,)


def centre_of(obstacle: Obstacle) -> Vector:
    """What it turns about. That of an arc is its centre of mass, so that it turns where it stands."""
    if isinstance(obstacle, Arc):
        half = math.radians(obstacle.span_degrees) / 2
        outward = direction(obstacle.start_degrees + obstacle.span_degrees / 2)
        return obstacle.position + obstacle.radius * math.sin(half) / half * outward
    anchors = anchors_of(obstacle)
    return sum(anchors, Vector(0, 0)) / len(anchors)


def moved(obstacle: Obstacle, offset: Vector) -> Obstacle:
    return _with_points(obstacle, lambda point: point + offset)


def turned(obstacle: Obstacle, degrees: float) -> Obstacle:
    """Counter-clockwise. A rectangular zone has no angle, so it turns only by quarters."""
    centre = centre_of(obstacle)
    match obstacle:
        case Zone(size=Vector(width, depth)) if round(degrees / QUARTER_TURN) % 2:
            return replace(obstacle, size=Vector(depth, width))
        case Arc():
            obstacle = with_ends(obstacle, obstacle.start_degrees + degrees, obstacle.span_degrees)
        case Block():
            angle = math.remainder(obstacle.angle_degrees + degrees, FULL_TURN)
            obstacle = replace(obstacle, angle_degrees=tidy(angle))
        case Wall():
            pass
        case _:
            return obstacle
    return _with_points(obstacle, lambda point: centre + rotated(point - centre, degrees))


def with_ends(arc: Arc, start: float, span: float) -> Arc:
    start = tidy(start % FULL_TURN)
    return replace(arc, start_degrees=start, end_degrees=tidy(start + span))


def grown(obstacle: Obstacle, extra: float) -> Obstacle:
    """It reaches that much further from its centre, and keeps its proportions."""
    if isinstance(obstacle, Wall):
        centre = centre_of(obstacle)
        factor = max(0.0, 1 + extra / max(abs(point - centre) for point in obstacle.points))
        return _with_points(obstacle, lambda point: centre + factor * (point - centre))
    size, radius = getattr(obstacle, "size", None), getattr(obstacle, "radius", 0.0)
    changes: dict[str, Any] = (
        {"size": tidy_point(size * (1 + 2 * extra / max(size)))} if size else {"radius": tidy(radius + extra)}
    )
    return replace(obstacle, **changes)


def with_track(block: Block, start: Vector, end: Vector) -> Block:
    """It stays on its track."""
    position = Track(start, end).nearest(block.position) if start != end else start
    return replace(block, position=tidy_point(position), track=(start, end))


def _with_points(obstacle: Obstacle, change: Callable[[Vector], Vector]) -> Obstacle:
    if isinstance(obstacle, Wall):
        return replace(obstacle, points=tuple(tidy_point(change(point)) for point in obstacle.points))
    obstacle = replace(obstacle, position=tidy_point(change(obstacle.position)))
    if isinstance(obstacle, Block) and obstacle.track:
        start, end = (tidy_point(change(point)) for point in obstacle.track)
        return with_track(obstacle, start, end)
    return obstacle


def with_setting(table: Table, dotted: str, value: Any) -> Table:
    """The obstacles spread out with the surface, so that a wall which met a rail still does."""
    changed = _with_value(table, dotted, value)
    if changed.map and dotted == "map.tile":
        sizes: dict[str, Any] = {"map": {"tile": value}}
        fit_to_map(sizes, changed.map.rows.split())
        surface, goal = replace(table.surface, **sizes["surface"]), replace(table.goal, **sizes["goal"])
        changed = replace(changed, surface=surface, goal=goal)
    old, new = table.surface, changed.surface
    if (old.width, old.length) == (new.width, new.length):
        return changed
    if not table.map and (table.goal.width == old.width or table.goal.width > new.width):
        changed = _with_value(changed, "goal.width", new.width)
    roundest = min(new.width, new.length) / 2
    if table.rails.corner_radius > roundest:
        changed = _with_value(changed, "rails.corner_radius", roundest)

    def spread(point: Vector) -> Vector:
        return Vector(point.x * new.width / old.width, point.y * new.length / old.length)

    obstacles: dict[str, Any] = {
        kind: tuple(_with_points(obstacle, spread) for obstacle in getattr(table, kind)) for kind in OBSTACLES
    }
    return replace(changed, **obstacles)


def _with_value(table: Table, dotted: str, value: Any) -> Table:
    section, _, name = dotted.rpartition(".")
    if section:
        return replace(table, **{section: replace(value_of(table, section), **{name: value})})
    return replace(table, **{name: value})
