"""When two bodies in free flight will meet."""

import math

from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.constants import BACKOFF, CREEP, GRAZE, MAX_ADVANCES, NEVER, SINK, TOUCH
from shufflepuck.physics.geometry import from_box, is_box, margin, to_local
from shufflepuck.physics.maths import cos_sin, length, square
from shufflepuck.physics.state import BodyRow


@kernel
def time_to_impact(a: BodyRow, b: BodyRow, within: float) -> float:
    """Seconds until just before an ordered pair meets. Past `within`, any later time may be returned."""
    x, y, vx, vy = b.x - a.x, b.y - a.y, b.vx - a.vx, b.vy - a.vy
    radius = margin(a, b)
    if not is_box(a, b):
        return _time_to_circle(x, y, vx, vy, a.radius + radius)
    x, y = to_local(a.cos, a.sin, x, y)
    vx, vy = to_local(a.cos, a.sin, vx, vy)
    if a.spin != 0.0:
        return _time_to_turning_box(a, (x, y, vx, vy), radius, within)
    # A point against the box grown by the radius: two of its faces look at the point, and four corners.
    earliest = min(
        _time_to_face((x, y, vx, vy), a.half_width, a.half_depth, radius),
        _time_to_face((y, x, vy, vx), a.half_depth, a.half_width, radius),
    )
    for corner_x in (-a.half_width, a.half_width):
        for corner_y in (-a.half_depth, a.half_depth):
            earliest = min(earliest, _time_to_circle(x - corner_x, y - corner_y, vx, vy, radius))
    return earliest


Flight = tuple[float, float, float, float]  # a point's position and velocity


@inlined
def _stopping_gap(gap: float, approach: float) -> float:
    """The gap at which to respond: just before contact or, for a resting pair, a little deeper."""
    return BACKOFF if gap > 2.0 * BACKOFF or approach > CREEP else min(gap, 0.0) - SINK


@kernel
def _time_to_circle(x: float, y: float, vx: float, vy: float, radius: float) -> float:
    closing = -(x * vx + y * vy)
    speed_squared = vx * vx + vy * vy
    miss_squared = square(x * vy - y * vx)  # the nearest pass, squared, times speed_squared
    if closing <= 0.0 or miss_squared >= square(max(radius - GRAZE, 0.0)) * speed_squared:
        return NEVER
    distance = length(x, y)
    stop = radius + _stopping_gap(distance - radius, closing / distance)
    if distance <= stop:
        return 0.0
    discriminant = stop * stop * speed_squared - miss_squared
    if discriminant < 0.0:
        return NEVER
    return (distance - stop) * (distance + stop) / (closing + math.sqrt(discriminant))


@kernel
def _time_to_face(flight: Flight, half_depth: float, half_span: float, radius: float) -> float:
    """The flight's first axis runs across the face, and its second along it."""
    across, along, v_across, v_along = flight
    if v_across == 0.0:
        return NEVER
    approach = abs(v_across)
    gap = (across if v_across < 0.0 else -across) - half_depth - radius
    time = max(0.0, (gap - _stopping_gap(gap, approach)) / approach)
    if v_along != 0.0:
        middle, half_stay = -along / v_along, half_span / abs(v_along)
        time = max(time, middle - half_stay)
        if time > middle + half_stay:
            return NEVER
    elif abs(along) > half_span:
        return NEVER
    is_behind_face = gap - approach * time < -radius - TOUCH
    return NEVER if is_behind_face else time


@kernel
def _time_to_turning_box(box: BodyRow, flight: Flight, radius: float, within: float) -> float:
    """Conservative advancement: each step is one that the gap cannot close in, whatever the turn does."""
    start_x, start_y, start_vx, start_vy = flight
    spin, speed = box.spin, length(start_vx, start_vy)
    # In the box's frame the point's path bends, by at most the centrifugal and Coriolis terms.
    bending = spin * spin * (length(start_x, start_y) + speed * within) + 2.0 * abs(spin) * speed
    time = 0.0
    for _ in range(MAX_ADVANCES):
        cos, sin = cos_sin(spin * time)
        x, y = to_local(cos, sin, start_x + start_vx * time, start_y + start_vy * time)
        vx, vy = to_local(cos, sin, start_vx, start_vy)
        distance, nx, ny = from_box(box, x, y)
        gap = distance - radius
        approach = -(nx * (vx + spin * y) + ny * (vy - spin * x))
        if gap <= 2.0 * BACKOFF and approach > CREEP:
            break
        room = gap - _stopping_gap(gap, approach)
        closing = approach + math.sqrt(approach * approach + 2.0 * bending * room)
        if 2.0 * room >= closing * (within - time):
            return NEVER
        time += 2.0 * room / closing
    return time
