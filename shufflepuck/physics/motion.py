"""Free flight: within a cycle, a body keeps its velocity and spin from one impact to the next."""

from shufflepuck.physics.compiler import inlined
from shufflepuck.physics.maths import cos_sin, length
from shufflepuck.physics.state import BodyRow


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
    if body.is_block and body.spin * elapsed != 0.0:
        turn_to(body, body.angle)


@inlined
def turn_to(body: BodyRow, angle: float) -> None:
    body.angle = angle
    body.cos, body.sin = cos_sin(angle)


@inlined
def update_pace(body: BodyRow) -> None:
    body.pace = length(body.vx, body.vy)
    if body.is_block:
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
