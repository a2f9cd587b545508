"""A box and some sharp points: the corners of another box, or one end of an arc.

They are apart as long as some face has all the other's points in front of it. That is the separating
axis theorem. A face that the points only graze still parts them, so a box slides over a seam.
"""

import math

from shufflepuck.physics.collision.basics import approach_at, note_contact, safe_time
from shufflepuck.physics.compiler import deferred, inlined, kernel
from shufflepuck.physics.constants import GRAZE, NEVER
from shufflepuck.physics.motion import from_local, to_local
from shufflepuck.physics.records import BodyRow, Rows, Shape

FACES = CORNERS = 4
Points = tuple[int, int]  # a range of a body's sharp points
ALL_CORNERS: Points = (0, CORNERS)

# Counter-clockwise. Face i lies between corner i and the next.
_FACE_X = (1.0, 0.0, -1.0, 0.0)
_FACE_Y = (0.0, 1.0, 0.0, -1.0)
_CORNER_X = (1.0, 1.0, -1.0, -1.0)
_CORNER_Y = (-1.0, 1.0, 1.0, -1.0)


@inlined
def sharp_point(body: BodyRow, index: int) -> tuple[float, float]:
    """A corner of a box, or an end of an arc."""
    if body.kind == Shape.ARC:
        local_x, local_y = body.radius * body.end_cos, body.radius * body.end_sin * _CORNER_Y[index]
    else:
        local_x, local_y = body.half_width * _CORNER_X[index], body.half_depth * _CORNER_Y[index]
    x, y = from_local(body.cos, body.sin, local_x, local_y)
    return body.x + x, body.y + y


@inlined
def face_of(box: BodyRow, face: int) -> tuple[float, float, float, float]:
    """A face's outward normal, its distance from the centre, and half its length."""
    nx, ny = from_local(box.cos, box.sin, _FACE_X[face], _FACE_Y[face])
    if face % 2 == 0:
        return nx, ny, box.half_width, box.half_depth
    return nx, ny, box.half_depth, box.half_width


@deferred
def gap_of_boxes(a: BodyRow, b: BodyRow) -> float:
    """At most their distance, and exact when they touch. If they overlap, it is minus the least depth."""
    return max(_gap_by_faces(a, b), _gap_by_faces(b, a))


@kernel
def parting_face(box: BodyRow, other: BodyRow, points: Points, bending: float) -> tuple[float, float, int]:
    """The time, the gap and the number of the face that keeps the points out for longest.

    If the points are behind every face, it is the one that they are least far behind.
    """
    best_time, best_gap, best_face = -NEVER, -NEVER, 0
    for face in range(FACES):
        nx, ny, offset, _ = face_of(box, face)
        gap = NEVER
        for index in range(points[0], points[1]):
            x, y = sharp_point(other, index)
            gap = min(gap, (x - box.x) * nx + (y - box.y) * ny - offset)
        # The time is slow to find, and does not count in choosing among faces that the points are behind.
        time = _safe_time_of_face(box, face, other, points, bending) if gap > -GRAZE else 0.0
        if is_better_face(time, gap, best_time, best_gap):
            best_time, best_gap, best_face = time, gap, face
    if best_gap <= -GRAZE:
        best_time = _safe_time_of_face(box, best_face, other, points, bending)
    return best_time, best_gap, best_face


@kernel
def _safe_time_of_face(box: BodyRow, face: int, other: BodyRow, points: Points, bending: float) -> float:
    nx, ny, offset, _ = face_of(box, face)
    time = NEVER
    for index in range(points[0], points[1]):
        x, y = sharp_point(other, index)
        height = (x - box.x) * nx + (y - box.y) * ny - offset
        time = min(time, safe_time(height, approach_at(box, other, x, y, nx, ny), bending))
    return time


@inlined
def is_better_face(time: float, gap: float, other_time: float, other_gap: float) -> bool:
    both_part_them = gap > -GRAZE and other_gap > -GRAZE
    if both_part_them and time != other_time:
        return time > other_time
    return gap > other_gap


@inlined
def safe_time_of_boxes(a: BodyRow, b: BodyRow, bending: float) -> float:
    time_a, gap_a, _ = parting_face(a, b, ALL_CORNERS, bending)
    time_b, gap_b, _ = parting_face(b, a, ALL_CORNERS, bending)
    return time_b if is_better_face(time_b, gap_b, time_a, gap_a) else time_a


@deferred
def contacts_of_boxes(contacts: Rows, count: int, a: BodyRow, b: BodyRow, within: float) -> int:
    """At most two: the ends of the stretch where one box's edge lies along the other's face."""
    time_a, gap_a, face_a = parting_face(a, b, ALL_CORNERS, 0.0)
    time_b, gap_b, face_b = parting_face(b, a, ALL_CORNERS, 0.0)
    if max(gap_a, gap_b) > within:
        return count
    if is_better_face(time_b, gap_b, time_a, gap_a):
        box, other, face, to_b = b, a, face_b, -1.0
    else:
        box, other, face, to_b = a, b, face_a, 1.0
    nx, ny, offset, half_span = face_of(box, face)
    edge = _face_toward(other, -nx, -ny)
    for start, end in ((edge, (edge + 1) % CORNERS), ((edge + 1) % CORNERS, edge)):
        x, y = sharp_point(other, start)
        end_x, end_y = sharp_point(other, end)
        _, along = to_local(nx, ny, x - box.x, y - box.y)
        _, end_along = to_local(nx, ny, end_x - box.x, end_y - box.y)
        if abs(along) > half_span:  # go along the edge to where the face begins
            share = min(1.0, max(0.0, (math.copysign(half_span, along) - along) / (end_along - along)))
            x += (end_x - x) * share
            y += (end_y - y) * share
        gap = (x - box.x) * nx + (y - box.y) * ny - offset
        count = note_contact(contacts, count, (gap, to_b * nx, to_b * ny), x, y, within)
    return count


@inlined
def _gap_by_faces(box: BodyRow, other: BodyRow) -> float:
    x, y = to_local(box.cos, box.sin, other.x - box.x, other.y - box.y)
    cos, sin = to_local(box.cos, box.sin, other.cos, other.sin)
    past_side = abs(x) - box.half_width - other.half_width * abs(cos) - other.half_depth * abs(sin)
    past_end = abs(y) - box.half_depth - other.half_width * abs(sin) - other.half_depth * abs(cos)
    return max(past_side, past_end)


@inlined
def _face_toward(box: BodyRow, x: float, y: float) -> int:
    """The face whose normal is nearest to a direction."""
    across, along = to_local(box.cos, box.sin, x, y)
    if abs(across) > abs(along):
        return 0 if across > 0.0 else 2
    return 1 if along > 0.0 else 3
