"""The handles round a selected obstacle, and what dragging each one does."""

import enum
import functools
import itertools
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from shufflepuck.editor import transforms
from shufflepuck.editor.snapping import Grid, tidy_point
from shufflepuck.editor.transforms import QUARTER_TURN, bearing, direction, rotated
from shufflepuck.physics import Vector
from shufflepuck.table.schema import FULL_TURN, Arc, Block, Obstacle, Wall, Zone

# In reaches of the pointer. Handles stand off, so that a small obstacle can still be taken by its body.
_STAND_OFF = 1.0
_BESIDE_A_LINE = 1.8
_TURNING_ARM = 3.6
_CORNERS = ((1, 1), (-1, 1), (-1, -1), (1, -1))

Drag = Callable[[Vector, Grid], Obstacle]


class Purpose(enum.Enum):
    MOVE = "move it"
    SIZE = "resize it"
    TURN = "turn it"
    POINT = "move this point"
    NEW_POINT = "add a point"


class Handle(NamedTuple):
    purpose: Purpose
    place: Vector  # where it is shown
    held: Vector  # the point of the obstacle that follows it
    drag: Drag  # gives the obstacle, with that point taken to another


def body_of(obstacle: Obstacle, near: Vector) -> Handle:
    """All of it, held by its nearest anchor."""
    anchor = min(transforms.anchors_of(obstacle), key=lambda point: abs(point - near))
    return Handle(
        Purpose.MOVE, near, anchor, lambda to, grid: transforms.moved(obstacle, grid.point(to) - anchor)
    )


def handles_of(obstacle: Obstacle, reach: float) -> list[Handle]:
    """`reach` is how near the pointer must come to a thing, in metres."""
    match obstacle:
        case Wall():
            return _wall_handles(obstacle, reach)
        case Arc():
            return _arc_handles(obstacle, reach)
        case Block():
            return [*_box_handles(obstacle, obstacle.size, reach), *_track_handles(obstacle)]
        case Zone(size=Vector() as size):
            return _box_handles(obstacle, size, reach)
    return [_radius_handle(obstacle, direction(QUARTER_TURN / 2), _STAND_OFF * reach)]


def _radius_handle(obstacle: Any, way: Vector, stand_off: float) -> Handle:
    def drag(to: Vector, grid: Grid) -> Any:
        return replace(obstacle, radius=grid.size(abs(to - obstacle.position)))

    edge = obstacle.position + obstacle.radius * way
    return Handle(Purpose.SIZE, edge + stand_off * way, edge, drag)


def _turning_handle(obstacle: Obstacle, place: Vector, angle: float) -> Handle:
    """`angle` is the obstacle's own, which is what snaps."""
    centre = transforms.centre_of(obstacle)

    def drag(to: Vector, grid: Grid) -> Obstacle:
        swung = bearing(to - centre) - bearing(place - centre)
        return transforms.turned(obstacle, grid.angle(angle + swung) - angle)

    return Handle(Purpose.TURN, place, place, drag)


def _box_handles(box: Block | Zone, size: Vector, reach: float) -> list[Handle]:
    angle = getattr(box, "angle_degrees", 0.0)
    keeps_its_centre = isinstance(box, Block) and bool(box.spin or box.track)

    def corner(signs: tuple[int, int], size: Vector, centre: Vector = box.position) -> Vector:
        return centre + rotated(Vector(signs[0] * size.x, signs[1] * size.y) / 2, angle)

    def drag(signs: tuple[int, int], to: Vector, grid: Grid) -> Obstacle:
        """The opposite corner stays where it is."""
        fixed = box.position if keeps_its_centre else corner(signs, -size)
        across, along = rotated(to - fixed, -angle) * (2 if keeps_its_centre else 1)
        new_size = Vector(2 * grid.size(signs[0] * across / 2), 2 * grid.size(signs[1] * along / 2))
        position = box.position if keeps_its_centre else tidy_point(corner(signs, new_size, fixed))
        return replace(box, position=position, size=new_size)

    around = size + Vector(reach, reach) * 1.5 * _STAND_OFF
    corners = [
        Handle(Purpose.SIZE, corner(signs, around), corner(signs, size), functools.partial(drag, signs))
        for signs in _CORNERS
    ]
    arm = (size.y / 2 + _TURNING_ARM * reach) * direction(angle + QUARTER_TURN)
    return [*corners, _turning_handle(box, box.position + arm, angle)]


def _track_handles(block: Block) -> list[Handle]:
    if block.track is None:
        return []
    start, end = block.track
    return [
        Handle(
            Purpose.POINT, start, start, lambda to, grid: transforms.with_track(block, grid.point(to), end)
        ),
        Handle(Purpose.POINT, end, end, lambda to, grid: transforms.with_track(block, start, grid.point(to))),
    ]


def _arc_handles(arc: Arc, reach: float) -> list[Handle]:
    start, end = arc.start_degrees, arc.start_degrees + arc.span_degrees

    def drag_start(to: Vector, grid: Grid) -> Obstacle:
        angle = grid.angle(bearing(to - arc.position))
        return transforms.with_ends(arc, angle, (end - angle) % FULL_TURN or FULL_TURN)

    def drag_end(to: Vector, grid: Grid) -> Obstacle:
        angle = grid.angle(bearing(to - arc.position))
        return transforms.with_ends(arc, start, (angle - start) % FULL_TURN or FULL_TURN)

    first, last = (arc.position + arc.radius * direction(angle) for angle in (start, end))
    outward = direction((start + end) / 2)
    arm = (arc.radius + (_BESIDE_A_LINE + _TURNING_ARM) * reach) * outward
    return [
        Handle(Purpose.POINT, last, last, drag_end),
        Handle(Purpose.POINT, first, first, drag_start),
        _radius_handle(arc, outward, _BESIDE_A_LINE * reach),
        _turning_handle(arc, arc.position + arm, start),
    ]


def _wall_handles(wall: Wall, reach: float) -> list[Handle]:
    points = wall.points

    def drag(before: int, after: int, to: Vector, grid: Grid) -> Obstacle:
        """A point that is dropped on its neighbour becomes one with it."""
        chain = [*points[:before], grid.point(to), *points[after:]]
        return replace(wall, points=tuple(point for point, _ in itertools.groupby(chain)))

    handles = [
        Handle(Purpose.POINT, point, point, functools.partial(drag, index, index + 1))
        for index, point in enumerate(points)
    ]
    for index, (start, end) in enumerate(itertools.pairwise(points), 1):
        middle = (start + end) / 2
        beside = (wall.thickness / 2 + _BESIDE_A_LINE * reach) * direction(
            bearing(end - start) - QUARTER_TURN
        )
        handles.append(
            Handle(Purpose.NEW_POINT, middle + beside, middle, functools.partial(drag, index, index))
        )
    angle = bearing(points[-1] - points[0])
    centre, up = transforms.centre_of(wall), direction(angle + QUARTER_TURN)
    height = max(up.dot(point - centre) for point in points)
    return [*handles, _turning_handle(wall, centre + (height + _TURNING_ARM * reach) * up, angle)]
