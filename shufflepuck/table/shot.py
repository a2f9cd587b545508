"""One puck on a table with no paddles, and what a table's numbers mean for play."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from shufflepuck.physics import Body, Vector, World
from shufflepuck.physics.constants import CYCLES_PER_SECOND
from shufflepuck.physics.impacts import LoggedImpact
from shufflepuck.physics.outlines import Box
from shufflepuck.table.bodies import TableBodies
from shufflepuck.table.geometry.layout import END_SIGNS, layout_of, material_of
from shufflepuck.table.geometry.pieces import Role
from shufflepuck.table.schema import Table

_ROUNDING = 1e-9  # m: a puck that is this far into a wall only touches it
_LONGEST_TRIAL = 600  # s
_GLIDE_STRIDE = 10  # cycles between looks at a gliding puck
_GLIDE_ENDS = 1e-6  # m/s
_RAILS_STRIDE = 100  # cycles between looks at a puck between two rails
_RAILS_END = 1e-3  # m/s
_RAIL_SIZE = 1.0  # m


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
    impacts: list[LoggedImpact]  # the puck's
    blockers: list[Vector]  # where each is at the end


def is_free(table: Table, position: Vector) -> bool:
    """Whether the puck can lie there at the start of a match."""
    if abs(position.x) > table.surface.width / 2 or abs(position.y) > table.surface.length / 2:
        return False
    radius = table.puck.radius
    solids = layout_of(table).solids_near(Box(position, Vector(0, 0)), radius)
    return all(solid.outline.distance(*position) >= radius - _ROUNDING for solid in solids)


def shoot(
    table: Table, start: Moment, seconds: float, stride: int = 1, most_impacts: float = math.inf
) -> Shot:
    """Follow the puck until it stops, scores, drops or reaches a limit, sampling every `stride` cycles."""
    bodies = TableBodies(table, start.time)
    outcome, path, impacts = _follow(bodies, start, seconds, stride, most_impacts)
    ends = [bodies.simulation.kinematics(blocker) for blocker in bodies.blockers]
    return Shot(outcome, path, impacts, [Vector(x, y) for x, y, *_ in ends])


def _follow(
    bodies: TableBodies, start: Moment, seconds: float, stride: int, most_impacts: float
) -> tuple[str, list[Moment], list[LoggedImpact]]:
    simulation, puck = bodies.simulation, bodies.puck
    simulation.place(puck, (start.x, start.y, 0.0, 0.0, start.angle, start.spin))
    simulation.set_velocity(puck, Vector(start.vx, start.vy))
    path = [Moment(0.0, *simulation.kinematics(puck))]
    impacts: list[LoggedImpact] = []
    cycles = round(seconds * CYCLES_PER_SECOND)
    for done in range(0, cycles, stride):
        new_impacts = simulation.step(min(stride, cycles - done))
        now = Moment(simulation.time, *simulation.kinematics(puck))
        for impact in new_impacts:
            if impact.a == simulation.catcher_of(puck):
                # The trap has stopped the puck, but a shot ends with the motion that it came in with.
                path.append(path[-1]._replace(time=impact.time, x=now.x, y=now.y))
                return "hole" if bodies.puck_caught_by() is Role.HOLE else "goal", path, impacts
            if puck in (impact.a, impact.b):
                impacts.append(impact)
        path.append(now)
        if _has_stopped(bodies, now):
            return "stopped", path, impacts
        if len(impacts) >= most_impacts:
            break
    return "moving", path, impacts


def _has_stopped(bodies: TableBodies, puck: Moment) -> bool:
    return not (puck.vx or puck.vy or puck.spin or is_in_way_of_a_block(bodies, puck.x, puck.y))


def is_in_way_of_a_block(bodies: TableBodies, x: float, y: float) -> bool:
    """Whether a puck that rests there is about to be struck by a windmill, or by a sliding blocker."""
    sweeps = (bodies.blocks[body].sweep for body in bodies.moving_blocks if _is_moving(bodies, body))
    return any(sweep.distance(x, y) < bodies.table.puck.radius for sweep in sweeps)


def _is_moving(bodies: TableBodies, body: int) -> bool:
    _, _, vx, vy, _, spin = bodies.simulation.kinematics(body)
    return any((vx, vy, spin))


def glide(table: Table, speed: float) -> tuple[float, float]:
    """The distance and time in which a puck stops on an endless surface. Both are inf past ten minutes."""
    world, puck = _lone_puck(table, speed)
    while world.time < _LONGEST_TRIAL:
        world.step(_GLIDE_STRIDE)
        if puck.velocity.x < _GLIDE_ENDS:
            return puck.position.x, world.time
    return math.inf, math.inf


def speed_after_rails(table: Table, speed: float, rails: int) -> float:
    """What is left of a shot from mid-table, square across it, just after that many rails."""
    world, puck = _lone_puck(table, speed)
    for sign in END_SIGNS:
        x = sign * (table.surface.width + _RAIL_SIZE) / 2
        world.add_block(position=(x, 0), size=(_RAIL_SIZE, _RAIL_SIZE), **material_of(table.rails)._asdict())
    impacts = []
    while abs(puck.velocity.x) > _RAILS_END and world.time < _LONGEST_TRIAL:
        impacts += world.step(_RAILS_STRIDE)
        if len(impacts) >= rails:
            return impacts[rails - 1].speed * table.rails.restitution
    return 0.0


def _lone_puck(table: Table, speed: float) -> tuple[World, Body]:
    """The table's surface, with no end to it, and its puck moving along x."""
    world = World(table.surface.friction, table.surface.drag)
    puck = world.add_disc(
        position=(0, 0), radius=table.puck.radius, mass=table.puck.mass, velocity=(speed, 0)
    )
    return world, puck


def hardest_shot(table: Table) -> float:
    """The speed of a resting puck after a square hit at the paddle's top speed."""
    return min(table.puck.max_speed, table.paddle.max_speed * strike_gain(table))


def strike_gain(table: Table) -> float:
    """A resting puck's speed after a square hit, per unit of the paddle's."""
    return (1 + table.paddle.restitution) * table.paddle.mass / (table.paddle.mass + table.puck.mass)
