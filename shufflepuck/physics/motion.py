"""Free flight: within a cycle, a body keeps its velocity and spin from one impact to the next."""

from shufflepuck.physics.compiler import inlined, kernel
from shufflepuck.physics.maths import cos_sin, length
from shufflepuck.physics.records import BodyRow, Shape


@inlined
def advance(body: BodyRow, now: float) -> None:
    """Bring a body up to `now`. Each is advanced only when it is looked at, so an impact is local work."""
    elapsed = now - body.clock
    body.clock = now
    body.x += body.vx * elapsed
    body.y += body.vy * elapsed
    body.angle += body.spin * elapsed
    body.clearance -= body.pace * elapsed
    body.flight += body.pace * elapsed
    if body.spin * elapsed != 0.0 and body.kind == Shape.BLOCK:
        turn_to(body, body.angle)


@kernel
def turn_to(body: BodyRow, angle: float) -> None:
    body.angle = angle
    body.cos, body.sin = cos_sin(angle + body.base_angle)


@inlined
def keep_pose(body: BodyRow) -> None:
    """Note where a body is, before other poses are tried."""
    body.kept_x, body.kept_y, body.kept_angle = body.x, body.y, body.angle


@kernel
def shift_from_kept(body: BodyRow, x: float, y: float, turn: float) -> None:
    body.x = body.kept_x + x
    body.y = body.kept_y + y
    if body.angle != body.kept_angle + turn:
        turn_to(body, body.kept_angle + turn)


@inlined
def update_pace(body: BodyRow) -> None:
    body.pace = length(body.vx, body.vy)
    if body.kind == Shape.BLOCK:
        body.pace += abs(body.spin) * body.radius


@inlined
def limit_speed(body: BodyRow) -> None:
    if body.vx * body.vx + body.vy * body.vy > body.max_speed * body.max_speed:
        share = body.max_speed / length(body.vx, body.vy)
        body.vx *= share
        body.vy *= share


@inlined
def halt(body: BodyRow) -> None:
    if body.inv_mass > 0.0:
        body.vx = body.vy = body.spin = 0.0


@inlined
def is_unstoppable(body: BodyRow) -> bool:
    """Whether it is an infinite mass on the move."""
    return body.inv_mass == 0.0 and body.pace > 0.0


@inlined
def along_track(body: BodyRow, x: float, y: float) -> tuple[float, float]:
    """The part of a vector that a body is free to follow."""
    if not body.is_on_track:
        return x, y
    along = x * body.track_x + y * body.track_y
    return along * body.track_x, along * body.track_y


@inlined
def keep_on_track(body: BodyRow) -> None:
    """Large impulses that nearly cancel leave a rider some speed across its track, by rounding."""
    if body.is_on_track:
        _, across = to_local(body.track_x, body.track_y, body.vx, body.vy)
        body.vx += across * body.track_y
        body.vy -= across * body.track_x


@inlined
def velocity_at(body: BodyRow, x: float, y: float) -> tuple[float, float]:
    """That of a point which is carried along by the body."""
    return body.vx - body.spin * (y - body.y), body.vy + body.spin * (x - body.x)


@inlined
def to_local(cos: float, sin: float, x: float, y: float) -> tuple[float, float]:
    """A vector, as seen from axes that are turned by an angle."""
    return x * cos + y * sin, y * cos - x * sin


@inlined
def from_local(cos: float, sin: float, x: float, y: float) -> tuple[float, float]:
    return x * cos - y * sin, y * cos + x * sin
