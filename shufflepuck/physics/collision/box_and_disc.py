"""A box and a disc. The disc's centre meets the box grown by the disc's radius."""

import math

from shufflepuck.physics.collision.basics import Flight, Separation, safe_time, stopping_gap, time_to_circle
from shufflepuck.physics.compiler import deferred, inlined, kernel
from shufflepuck.physics.constants import BACKOFF, MAX_ADVANCES, NEVER, TOUCH
from shufflepuck.physics.maths import cos_sin, length
from shufflepuck.physics.motion import from_local, to_local
from shufflepuck.physics.records import BodyRow


@kernel
def from_box(box: BodyRow, x: float, y: float) -> Separation:
    """The signed distance from a box to a point, and the outward normal."""
    local_x, local_y = to_local(box.cos, box.sin, x - box.x, y - box.y)
    distance, local_nx, local_ny = _from_box_locally(box, local_x, local_y)
    nx, ny = from_local(box.cos, box.sin, local_nx, local_ny)
    return distance, nx, ny


@inlined
def is_from_corner(box: BodyRow, nx: float, ny: float) -> bool:
    """Whether a normal is that of a corner, and not of a face."""
    across, along = to_local(box.cos, box.sin, nx, ny)
    return abs(across * along) > BACKOFF


@kernel
def time_from_box(box: BodyRow, disc: BodyRow, radius: float, within: float) -> float:
    """Seconds until just before they meet. Past `within`, any later time may be returned."""
    x, y = to_local(box.cos, box.sin, disc.x - box.x, disc.y - box.y)
    vx, vy = to_local(box.cos, box.sin, disc.vx - box.vx, disc.vy - box.vy)
    if box.spin != 0.0:
        return _time_to_turning_box(box, (x, y, vx, vy), radius, within)
    # Two faces look at the disc, and it may also meet any corner.
    to_side = _time_to_face((x, y, vx, vy), box.half_width, box.half_depth, radius)
    to_end = _time_to_face((y, x, vy, vx), box.half_depth, box.half_width, radius)
    earliest = min(to_side, to_end)
    for corner_x in (-box.half_width, box.half_width):
        for corner_y in (-box.half_depth, box.half_depth):
            earliest = min(earliest, time_to_circle((x - corner_x, y - corner_y, vx, vy), radius))
    return earliest


@inlined
def _from_box_locally(box: BodyRow, x: float, y: float) -> Separation:
    past_side = abs(x) - box.half_width
    past_end = abs(y) - box.half_depth
    if past_side > 0.0 and past_end > 0.0:
        distance = length(past_side, past_end)
        return distance, math.copysign(past_side / distance, x), math.copysign(past_end / distance, y)
    if past_side > past_end:
        return past_side, math.copysign(1.0, x), 0.0
    return past_end, 0.0, math.copysign(1.0, y)


@kernel
def _time_to_face(flight: Flight, half_depth: float, half_span: float, radius: float) -> float:
    """The flight's first axis runs across the face, and its second along it."""
    across, along, v_across, v_along = flight
    if v_across == 0.0:
        return NEVER
    approach = abs(v_across)
    gap = (across if v_across < 0.0 else -across) - half_depth - radius
    time = max(0.0, (gap - stopping_gap(gap, approach)) / approach)
    if v_along != 0.0:
        passes_middle = -along / v_along
        half_stay = half_span / abs(v_along)
        time = max(time, passes_middle - half_stay)
        if time > passes_middle + half_stay:
            return NEVER
    elif abs(along) > half_span:
        return NEVER
    is_behind_face = gap - approach * time < -radius - TOUCH
    return NEVER if is_behind_face else time


@deferred
def _time_to_turning_box(box: BodyRow, flight: Flight, radius: float, within: float) -> float:
    """Conservative advancement: each step is one that the gap cannot close in, whatever the turn does."""
    start_x, start_y, start_vx, start_vy = flight
    spin = box.spin
    speed = length(start_vx, start_vy)
    # In the box's frame the point's path bends, by at most the centrifugal and Coriolis terms.
    bending = spin * spin * (length(start_x, start_y) + speed * within) + 2.0 * abs(spin) * speed
    time = 0.0
    for _ in range(MAX_ADVANCES):
        cos, sin = cos_sin(spin * time)
        x, y = to_local(cos, sin, start_x + start_vx * time, start_y + start_vy * time)
        vx, vy = to_local(cos, sin, start_vx, start_vy)
        distance, nx, ny = _from_box_locally(box, x, y)
        approach = -(nx * (vx + spin * y) + ny * (vy - spin * x))
        step = safe_time(distance - radius, approach, bending)
        time += step
        if step == 0.0 or time > within:
            break
    return time
