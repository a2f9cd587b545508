"""A table's shapes as bodies in a `World`."""

from typing import Any, NamedTuple

from shufflepuck.physics import Body, World, extras
from shufflepuck.physics.outlines import Circle
from shufflepuck.table.geometry.floorplan import half_of
from shufflepuck.table.geometry.layout import FAR, NEAR, layout_of
from shufflepuck.table.geometry.paddle import paddle_of
from shufflepuck.table.geometry.pieces import Piece, Role
from shufflepuck.table.schema import Table

_PADDLE_GROUPS = (2, 4)  # near and far
_ANY_FRICTION = 1e3  # a pair takes the lower, so the puck has no material of its own


class TableWorld(NamedTuple):
    world: World
    puck: Body
    roles: dict[Body, Role]
    windmills: list[tuple[Body, Piece]]


def table_world(table: Table) -> tuple[World, Body]:
    """A table's world with no match and no paddles, and its puck, at rest on the near serve spot.

    Goals and holes catch the puck: it stops there until its position is set again.
    """
    built = build_world(table)
    return built.world, built.puck


def build_world(table: Table, time: float = 0.0, with_fences: bool = False) -> TableWorld:
    """Windmills stand as they do `time` seconds into a match."""
    world = World(table.surface.friction, table.surface.drag)
    layout = layout_of(table)
    roles: dict[Body, Role] = {}
    windmills = []
    for shape in layout.with_role(Role.WALL, Role.BLOCK, Role.POST, Role.HOLE):
        body = _add(world, shape, time)
        roles[body] = shape.role
        if shape.role is Role.HOLE:
            extras.make_trap(body)
        if shape.spin:
            windmills.append((body, shape))
    for sign, role in ((-1, Role.NEAR_GOAL), (1, Role.FAR_GOAL)):
        # The puck is in once the whole of it has crossed the line.
        net = _add_band(world, table, sign * (table.surface.length / 2 + table.puck.radius), sign)
        extras.make_trap(net)
        roles[net] = role
    if with_fences:
        _add_fences(world, table)
    puck = world.add_disc(
        position=half_of(table, NEAR).serve_spots[0], friction=_ANY_FRICTION, **vars(table.puck)
    )
    return TableWorld(world, puck, roles, windmills)


def add_paddle(world: World, table: Table, side: int) -> Body:
    """Add a paddle, held by a hand at its start, to a world that was built with fences."""
    paddle = table.paddle
    build: dict[str, Any] = {
        "mass": paddle.mass,
        "restitution": paddle.restitution,
        "friction": paddle.friction,
    }
    start = half_of(table, side).start
    if paddle_of(table).turns:
        body = world.add_block(position=start, size=paddle.size, **build)
    else:
        body = world.add_disc(position=start, radius=paddle.radius, **build)
    extras.join_group(body, _PADDLE_GROUPS[side])
    body.drive(start, 0, max_speed=paddle.max_speed, max_force=paddle.max_force)
    return body


def turn_windmills(built: TableWorld, time: float) -> None:
    for body, shape in built.windmills:
        extras.place(body, (*shape.outline.position, 0, 0, shape.outline_at(time).angle, shape.spin))


def _add(world: World, piece: Piece, time: float = 0.0) -> Body:
    outline, material = piece.outline_at(time), piece.material._asdict()
    if isinstance(outline, Circle):
        return world.add_disc(position=outline.position, radius=outline.radius, **material)
    return world.add_block(
        position=outline.position, size=outline.size, angle=outline.angle, spin=piece.spin, **material
    )


def _add_band(world: World, table: Table, edge: float, direction: int) -> Body:
    """A block across the whole table, from y = `edge` in the given direction."""
    depth = layout_of(table).border
    return world.add_block(
        position=(0, edge + direction * depth / 2), size=(table.surface.width + depth, depth)
    )


def _add_fences(world: World, table: Table) -> None:
    """Hold each paddle between its goal line and the centre line."""
    for side, sign in ((NEAR, -1), (FAR, 1)):
        centre_line = -sign * (paddle_of(table).radius - paddle_of(table).half_depth)
        for edge, direction in ((centre_line, -sign), (sign * table.surface.length / 2, sign)):
            extras.stop_only(_add_band(world, table, edge, direction), _PADDLE_GROUPS[side])
    for shape in layout_of(table).with_role(Role.FENCE):
        extras.stop_only(_add(world, shape), sum(_PADDLE_GROUPS))
