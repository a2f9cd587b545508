"""One puck on a table with no paddles, and what a table's numbers mean for play."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from shufflepuck.physics import Impact, Vector, World, extras
from shufflepuck.physics.constants import CYCLES_PER_SECOND
from shufflepuck.table.geometry.layout import layout_of
from shufflepuck.table.geometry.pieces import SOLID_ROLES, Role
from shufflepuck.table.schema import Table
from shufflepuck.table.world import build_world


class Moment(NamedTuple):
    time: float
    x: float
    y: float
    vx: float
    vy: float
    angle: float
    spin: float


@dataclass(frozen=True)
class Shot:
    outcome: str  # stopped, goal, hole or moving
    path: list[Moment]
    impacts: list[Impact]


def is_free(table: Table, position: Vector, time: float = 0.0) -> bool:
    """Whether the puck can lie there."""
    is_inside = abs(position.x) <= table.surface.width / 2 and abs(position.y) <= table.surface.length / 2
    return is_inside and all(
        shape.outline_at(time).distance(*position) >= table.puck.radius - 1e-9
        for shape in layout_of(table).with_role(*SOLID_ROLES)
        if math.dist(shape.outline.position, position) <= shape.outline.radius + table.puck.radius
    )


def shoot(table: Table, start: Moment, seconds: float, stride: int = 1) -> Shot:
    """Follow the puck until it stops, scores or drops, or time is up, sampling every `stride` cycles."""
    world, puck, roles, windmills = build_world(table, start.time)
    puck.velocity = start.vx, start.vy
    extras.place(puck, (start.x, start.y, *puck.velocity, start.angle, start.spin))
    read = extras.motion_reader(puck)
    path = [Moment(0.0, *read())]
    impacts: list[Impact] = []
    cycles = round(seconds * CYCLES_PER_SECOND)
    for done in range(0, cycles, stride):
        for impact in world.step(min(stride, cycles - done)):
            if impact.a is extras.caught_by(puck):
                # The trap has stopped the puck, but a shot ends with the motion that it came in with.
                path.append(path[-1]._replace(time=impact.time, x=puck.position.x, y=puck.position.y))
                return Shot("hole" if roles[impact.a] is Role.HOLE else "goal", path, impacts)
            impacts.append(impact)
        path.append(now := Moment(world.time, *read()))
        in_sweep = any(shape.sweep.distance(now.x, now.y) < table.puck.radius for _, shape in windmills)
        if not (now.vx or now.vy or now.spin or in_sweep):
            return Shot("stopped", path, impacts)
    return Shot("moving", path, impacts)


def glide(table: Table, speed: float) -> tuple[float, float]:
    """The distance and time in which a puck stops on an endless surface. Both are inf past ten minutes."""
    world = World(table.surface.friction, table.surface.drag)
    puck = world.add_disc(
        position=(0, 0), radius=table.puck.radius, mass=table.puck.mass, velocity=(speed, 0)
    )
    step, read = extras.stepper(world), extras.motion_reader(puck)
    for _ in range(60_000):
        step(10)
        if read()[2] < 1e-6:
            return puck.position.x, world.time
    return math.inf, math.inf


def speed_after_rails(table: Table, speed: float, rails: int) -> float:
    """What is left of a shot from mid-table, square across it, just after that many rails."""
    world = World(table.surface.friction, table.surface.drag)
    for sign in (-1, 1):
        world.add_block(position=(sign * (table.surface.width + 1) / 2, 0), size=(1, 1), **vars(table.rails))
    puck = world.add_disc(
        position=(0, 0), radius=table.puck.radius, mass=table.puck.mass, velocity=(speed, 0)
    )
    while abs(puck.velocity.x) > 1e-3 and world.time < 600:
        for impact in world.step(100):
            rails -= 1
            if rails == 0:
                return impact.speed * table.rails.restitution
    return 0.0


def strike_gain(table: Table) -> float:
    """A resting puck's speed after a square hit, per unit of the paddle's."""
    return (1 + table.paddle.restitution) * table.paddle.mass / (table.paddle.mass + table.puck.mass)
