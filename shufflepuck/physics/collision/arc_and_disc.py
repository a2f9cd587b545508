"""An arc and a disc. The disc meets the inside of the curve, its outside, or one of its two ends."""

import math

from shufflepuck.physics.collision.basics import Flight, Separation, from_origin, note_contact, time_to_circle
from shufflepuck.physics.collision.boxes import sharp_point
from shufflepuck.physics.compiler import deferred, inlined, kernel
from shufflepuck.physics.constants import BACKOFF, CREEP, GRAZE, NEVER, SAME_WALL, SINK, TOUCH
from shufflepuck.physics.maths import length
from shufflepuck.physics.motion import to_local
from shufflepuck.physics.records import BodyRow, Rows


@inlined
def end_count(arc: BodyRow) -> int:
    is_full_ring = arc.end_cos == -1.0 and arc.end_sin == 0.0
    return 0 if is_full_ring else 2


@kernel
def spans(arc: BodyRow, x: float, y: float) -> bool:
    """Whether the arc lies in a direction from its centre."""
    across, along = to_local(arc.cos, arc.sin, x, y)
    return across * arc.end_sin >= abs(along) * arc.end_cos


@deferred
def distance_from_arc(arc: BodyRow, x: float, y: float) -> float:
    if spans(arc, x - arc.x, y - arc.y):
        return abs(length(x - arc.x, y - arc.y) - arc.radius)
    first_x, first_y = sharp_point(arc, 0)
    last_x, last_y = sharp_point(arc, 1)
    return min(length(x - first_x, y - first_y), length(x - last_x, y - last_y))


@deferred
def time_from_arc(arc: BodyRow, disc: BodyRow) -> float:
    flight = disc.x - arc.x, disc.y - arc.y, disc.vx, disc.vy
    is_outside = length(disc.x - arc.x, disc.y - arc.y) > arc.radius
    earliest = NEVER
    # A disc may graze an end and then sink in just past it, so the curve is also tried a little deeper.
    for depth in (0.0, 2.0 * GRAZE):
        to_inside = _time_to_leave_circle(flight, arc.radius - disc.radius + depth, is_outside)
        to_outside = time_to_circle(flight, arc.radius + disc.radius - depth) if is_outside else NEVER
        for time in (to_inside, to_outside):
            if time < earliest and spans(
                arc, disc.x - arc.x + disc.vx * time, disc.y - arc.y + disc.vy * time
            ):
                earliest = time
    for end in range(end_count(arc)):
        x, y = sharp_point(arc, end)
        earliest = min(earliest, time_to_circle((disc.x - x, disc.y - y, disc.vx, disc.vy), disc.radius))
    return earliest


@deferred
def contacts_of_arc_and_disc(contacts: Rows, count: int, arc: BodyRow, disc: BodyRow, within: float) -> int:
    distance, out_x, out_y = from_origin(disc.x - arc.x, disc.y - arc.y)
    side = -1.0 if distance < arc.radius else 1.0
    faces_curve = spans(arc, out_x, out_y)
    if faces_curve:
        separation = abs(distance - arc.radius) - disc.radius, side * out_x, side * out_y
        before = count
        count = _note_touch(contacts, count, separation, disc, within)
        if count > before:
            contacts[before].is_hollow = side < 0.0
    for end in range(end_count(arc)):
        x, y = sharp_point(arc, end)
        to_end, nx, ny = from_origin(disc.x - x, disc.y - y)
        is_flush_with_curve = faces_curve and side * (nx * out_x + ny * out_y) > SAME_WALL
        if not is_flush_with_curve:
            before = count
            count = _note_touch(contacts, count, (to_end - disc.radius, nx, ny), disc, within)
            if count > before:
                contacts[before].is_corner = True
    return count


@inlined
def _note_touch(contacts: Rows, count: int, separation: Separation, disc: BodyRow, within: float) -> int:
    _, nx, ny = separation
    return note_contact(
        contacts, count, separation, disc.x - nx * disc.radius, disc.y - ny * disc.radius, within
    )


@kernel
def _time_to_leave_circle(flight: Flight, radius: float, is_outside_arc: bool) -> float:
    """Until a point meets the inside of a circle about the origin. It may first have to enter it."""
    x, y, vx, vy = flight
    speed = length(vx, vy)
    if speed == 0.0 or radius <= 0.0:
        return NEVER
    to_nearest_pass = -(x * vx + y * vy) / speed
    miss = abs(x * vy - y * vx) / speed
    stop = radius - BACKOFF
    if miss > radius - 2.0 * BACKOFF:  # it only skims the circle, and is let sink a little
        stop = min(miss, radius + TOUCH) + SINK
    if miss >= stop:
        return NEVER
    to_stop = to_nearest_pass + math.sqrt((stop - miss) * (stop + miss))
    if to_stop > 0.0:
        return to_stop / speed
    is_pressing = not is_outside_arc and -to_nearest_pass * speed > CREEP * stop
    return 0.0 if is_pressing else NEVER
