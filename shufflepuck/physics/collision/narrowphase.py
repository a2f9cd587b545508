"""The narrow phase: any ordered pair's gap, time of impact and contacts, each found by the pair's shapes."""

from shufflepuck.physics.collision.arc_and_box import (
    contacts_of_arc_and_box,
    gap_of_arc_and_box,
    safe_time_of_arc_and_box,
)
from shufflepuck.physics.collision.arc_and_disc import (
    contacts_of_arc_and_disc,
    distance_from_arc,
    time_from_arc,
)
from shufflepuck.physics.collision.basics import from_origin, note_contact, time_to_circle
from shufflepuck.physics.collision.box_and_disc import from_box, is_from_corner, time_from_box
from shufflepuck.physics.collision.boxes import contacts_of_boxes, gap_of_boxes, safe_time_of_boxes
from shufflepuck.physics.collision.filtering import (
    ShapePair,
    can_meet,
    in_order,
    is_guided,
    margin,
    shape_pair_of,
    shows_corners,
)
from shufflepuck.physics.collision.tracks import contacts_of_track, gap_to_stop, time_to_stop
from shufflepuck.physics.compiler import deferred, inlined, kernel
from shufflepuck.physics.constants import MAX_ADVANCES, TOUCH
from shufflepuck.physics.material import friction_of
from shufflepuck.physics.maths import length, square
from shufflepuck.physics.motion import keep_pose, shift_from_kept, to_local
from shufflepuck.physics.records import NOBODY, BodyRow, ContactRow, Rows, Shape


@inlined
def gap_of_discs(a: BodyRow, b: BodyRow) -> float:
    return length(b.x - a.x, b.y - a.y) - a.radius - margin(a, b)


@kernel
def gap_between(a: BodyRow, b: BodyRow) -> float:
    """At most their distance, exact when they touch, and negative when they overlap."""
    shapes = shape_pair_of(a, b)
    if shapes == ShapePair.DISCS:
        return gap_of_discs(a, b)
    if shapes == ShapePair.BOX_AND_DISC:
        return from_box(a, b.x, b.y)[0] - margin(a, b)
    if shapes == ShapePair.DISC_AND_BOX:
        return from_box(b, a.x, a.y)[0] - a.radius
    if shapes == ShapePair.BOXES:
        return gap_of_boxes(a, b)
    if shapes == ShapePair.ARC_AND_DISC:
        return distance_from_arc(a, b.x, b.y) - b.radius
    if shapes == ShapePair.ARC_AND_BOX:
        return gap_of_arc_and_box(a, b)
    return gap_to_stop(a, b)


@kernel
def time_to_impact(a: BodyRow, b: BodyRow, within: float) -> float:
    """Seconds until just before they meet in free flight. Past `within`, any later time may be returned."""
    shapes = shape_pair_of(a, b)
    if shapes == ShapePair.DISCS:
        return time_to_circle((b.x - a.x, b.y - a.y, b.vx - a.vx, b.vy - a.vy), a.radius + margin(a, b))
    if shapes == ShapePair.BOX_AND_DISC:
        return time_from_box(a, b, margin(a, b), within)
    if shapes == ShapePair.DISC_AND_BOX:
        return time_from_box(b, a, a.radius, within)
    if shapes == ShapePair.ARC_AND_DISC:
        return time_from_arc(a, b)
    if shapes == ShapePair.TRACK_AND_RIDER:
        return time_to_stop(a, b)
    return _time_by_safe_steps(a, b, within)


@kernel
def find_contacts(contacts: Rows, count: int, a: BodyRow, b: BodyRow, within: float) -> int:
    """Add the pair's contacts that have a gap of at most `within`, and return the new count."""
    shapes = shape_pair_of(a, b)
    first = count
    if shapes == ShapePair.BOXES:
        count = contacts_of_boxes(contacts, count, a, b, within)
    elif shapes == ShapePair.ARC_AND_DISC:
        count = contacts_of_arc_and_disc(contacts, count, a, b, within)
    elif shapes == ShapePair.ARC_AND_BOX:
        count = contacts_of_arc_and_box(contacts, count, a, b, within)
    elif shapes == ShapePair.TRACK_AND_RIDER:
        count = contacts_of_track(contacts, count, a, b, within)
    else:
        count = _contact_with_disc(contacts, count, a, b, within)
    for slot in range(first, count):
        _complete(contacts[slot], a, b)
    return count


def first_overlap(bodies: Rows, index: int, only_immovable: bool) -> int:
    """A body that the given one is inside of, or NOBODY."""
    body = bodies[index]
    for other in bodies:
        if other.index == index or not can_meet(body, other) or body.is_trap or other.is_trap:
            continue
        a, b = in_order(body, other)
        if (a.inv_mass == 0.0 or not only_immovable) and gap_between(a, b) < -TOUCH:
            return int(other.index)
    return NOBODY


@deferred
def _time_by_safe_steps(a: BodyRow, b: BodyRow, within: float) -> float:
    """Conservative advancement: move both on by times in which they cannot meet, then put them back."""
    # As either body sees it, a point of the other accelerates by at most its centrifugal and Coriolis terms.
    turning = abs(a.spin) + abs(b.spin)
    speed = length(b.vx - a.vx, b.vy - a.vy)
    furthest = length(b.x - a.x, b.y - a.y) + a.radius + b.radius + speed * within
    bending = square(turning) * furthest + 2.0 * turning * speed

    keep_pose(a)
    keep_pose(b)
    time = 0.0
    for _ in range(MAX_ADVANCES):
        is_arc = a.kind == Shape.ARC
        step = safe_time_of_arc_and_box(a, b, bending) if is_arc else safe_time_of_boxes(a, b, bending)
        time += step
        if step == 0.0 or time > within:
            break
        _fly_from_kept(a, time)
        _fly_from_kept(b, time)
    _fly_from_kept(a, 0.0)
    _fly_from_kept(b, 0.0)
    return time


@inlined
def _fly_from_kept(body: BodyRow, time: float) -> None:
    shift_from_kept(body, body.vx * time, body.vy * time, body.spin * time)


@inlined
def _contact_with_disc(contacts: Rows, count: int, a: BodyRow, b: BodyRow, within: float) -> int:
    """The one contact of a disc with a box or another disc."""
    if shows_corners(b, a):
        distance, nx, ny = from_box(b, a.x, a.y)
        x, y = a.x - nx * a.radius, a.y - ny * a.radius
        return note_contact(contacts, count, (distance - a.radius, -nx, -ny), x, y, within)
    is_box = shows_corners(a, b)
    distance, nx, ny = from_box(a, b.x, b.y) if is_box else from_origin(b.x - a.x, b.y - a.y)
    radius = margin(a, b)
    gap = distance - radius if is_box else distance - a.radius - radius
    new_count = note_contact(contacts, count, (gap, nx, ny), b.x - nx * radius, b.y - ny * radius, within)
    if new_count > count:
        contacts[count].is_corner = is_box and is_from_corner(a, nx, ny)
    return new_count


@inlined
def _complete(contact: ContactRow, a: BodyRow, b: BodyRow) -> None:
    """Fill in what follows from a contact's place and its two bodies."""
    contact.a, contact.b = a.index, b.index
    a_is_box, b_is_box = shows_corners(a, b), shows_corners(b, a)
    a_along, a_across = to_local(contact.nx, contact.ny, contact.x - a.x, contact.y - a.y)
    b_along, b_across = to_local(contact.nx, contact.ny, contact.x - b.x, contact.y - b.y)
    contact.reach_a = a_along
    contact.reach_b = -b_along
    contact.lever_a = -a_across if a_is_box else 0.0
    contact.lever_b = -b_across if b_is_box else 0.0
    is_cylinder = (a.kind == Shape.BLOCK and not a_is_box) or (b.kind == Shape.BLOCK and not b_is_box)
    is_slippery = is_cylinder or is_guided(a, b) or a.kind == Shape.TRACK
    contact.friction = 0.0 if is_slippery else friction_of(a, b)
