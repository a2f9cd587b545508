"""An arc and a box. A corner meets either side of the curve, a face its outside, and an end any face."""

import math

from shufflepuck.physics.collision.arc_and_disc import distance_from_arc, end_count, spans
from shufflepuck.physics.collision.basics import Separation, approach_at, from_origin, note_contact, safe_time
from shufflepuck.physics.collision.box_and_disc import from_box, is_from_corner
from shufflepuck.physics.collision.boxes import CORNERS, FACES, face_of, parting_face, sharp_point
from shufflepuck.physics.compiler import deferred, inlined, kernel
from shufflepuck.physics.constants import DEEPEST, NEVER
from shufflepuck.physics.records import BodyRow, Rows

_FAR_SIDE = 2.0 * DEEPEST  # m: a corner that is further through the curve is simply on its other side


@deferred
def gap_of_arc_and_box(arc: BodyRow, box: BodyRow) -> float:
    if _cuts_through(arc, box):
        return -min(box.half_width, box.half_depth)
    gap, _, _ = _face_from_curve(arc, box)
    for corner in range(CORNERS):
        x, y = sharp_point(box, corner)
        if spans(arc, x - arc.x, y - arc.y):
            gap = min(gap, _corner_from_circle(arc, box, x, y)[0])
    for end in range(end_count(arc)):
        x, y = sharp_point(arc, end)
        gap = min(gap, from_box(box, x, y)[0])
    return gap


@kernel
def safe_time_of_arc_and_box(arc: BodyRow, box: BodyRow, bending: float) -> float:
    time = NEVER
    gap, nx, ny = _face_from_curve(arc, box)
    if gap < NEVER:
        time = safe_time(gap, approach_at(arc, box, arc.x, arc.y, nx, ny), bending)
    for corner in range(CORNERS):
        x, y = sharp_point(box, corner)
        until_reached = _corner_time(arc, box, x, y, bending)
        if not spans(arc, x - arc.x, y - arc.y):  # it may cross the circle there, well away from the arc
            until_reached = max(
                until_reached, distance_from_arc(arc, x, y) / box.pace, DEEPEST / 4.0 / box.pace
            )
        time = min(time, until_reached)
    for end in range(end_count(arc)):
        time = min(time, parting_face(box, arc, (end, end + 1), bending)[0])
    return time


@deferred
def contacts_of_arc_and_box(contacts: Rows, count: int, arc: BodyRow, box: BodyRow, within: float) -> int:
    gap, nx, ny = _face_from_curve(arc, box)
    count = note_contact(
        contacts, count, (gap, nx, ny), arc.x + nx * arc.radius, arc.y + ny * arc.radius, within
    )
    for corner in range(CORNERS):
        x, y = sharp_point(box, corner)
        if spans(arc, x - arc.x, y - arc.y):
            count = note_contact(contacts, count, _corner_from_circle(arc, box, x, y), x, y, within)
    for end in range(end_count(arc)):
        x, y = sharp_point(arc, end)
        if from_box(box, x, y)[0] <= 2.0 * within:
            _, gap, face = parting_face(box, arc, (end, end + 1), 0.0)
            nx, ny, _, _ = face_of(box, face)
            count = note_contact(contacts, count, (gap, -nx, -ny), x, y, within)
    return count


@kernel
def _face_from_curve(arc: BodyRow, box: BodyRow) -> Separation:
    """From the outside of the curve to a face that looks at it. The gap is infinite if no face does."""
    distance, nx, ny = from_box(box, arc.x, arc.y)
    gap = distance - arc.radius
    is_facing = gap > -_FAR_SIDE and spans(arc, -nx, -ny) and not is_from_corner(box, nx, ny)
    return gap if is_facing else NEVER, -nx, -ny


@kernel
def _corner_from_circle(arc: BodyRow, box: BodyRow, x: float, y: float) -> Separation:
    """The curve has no thickness, so a corner that touches it belongs to the side where its box is."""
    distance, out_x, out_y = from_origin(x - arc.x, y - arc.y)
    height = distance - arc.radius
    if abs(height) < _FAR_SIDE:
        side = math.copysign(1.0, (box.x - x) * out_x + (box.y - y) * out_y)
    else:
        side = math.copysign(1.0, height)
    return side * height, side * out_x, side * out_y


@inlined
def _corner_time(arc: BodyRow, box: BodyRow, x: float, y: float, bending: float) -> float:
    gap, nx, ny = _corner_from_circle(arc, box, x, y)
    approach = approach_at(arc, box, x, y, nx, ny)
    is_inside = nx * (x - arc.x) + ny * (y - arc.y) <= 0.0
    if not is_inside:
        return safe_time(gap, approach, bending)
    # Inside, the wall curves toward the corner. (R² - d²) / 2R is at most the gap, and its bending is known.
    depth = gap / arc.radius
    return safe_time(
        gap * (1.0 - depth / 2.0), approach * (1.0 - depth), bending + box.pace * box.pace / arc.radius
    )


@inlined
def _cuts_through(arc: BodyRow, box: BodyRow) -> bool:
    """Whether the curve crosses an edge of the box, by more than a resting contact can sink."""
    for face in range(FACES):
        nx, ny, offset, half_span = face_of(box, face)
        height = (box.x - arc.x) * nx + (box.y - arc.y) * ny + offset - DEEPEST  # of the edge over the centre
        if abs(height) >= arc.radius:
            continue
        half_chord = math.sqrt((arc.radius - height) * (arc.radius + height))
        middle = (box.y - arc.y) * nx - (box.x - arc.x) * ny
        for along in (-half_chord, half_chord):
            is_on_edge = abs(along - middle) < half_span - DEEPEST
            if is_on_edge and spans(arc, height * nx - along * ny, height * ny + along * nx):
                return True
    return False
