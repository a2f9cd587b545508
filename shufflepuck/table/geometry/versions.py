"""Other versions of a table: as the far player sees it, and stripped to its shapes."""

from dataclasses import replace
from typing import Any, TypeVar

from shufflepuck.physics import Vector
from shufflepuck.table.geometry.layout import FAR, layout_of
from shufflepuck.table.schema import Block, Hole, Post, Table, Zone

Obstacle = TypeVar("Obstacle", Block, Post, Hole, Zone)

_ANY_MASS = 1.0  # kg


def turned_round(table: Table) -> Table:
    """The table as the far player sees it."""
    blocks = tuple(_with_track_turned(block) for block in _turned(table.block))
    turned = replace(
        table, block=blocks, post=_turned(table.post), hole=_turned(table.hole), zone=_turned(table.zone)
    )
    if table.map is None:
        return turned
    goal = replace(table.goal, width=layout_of(table).goals[FAR][0].width)
    return replace(turned, goal=goal, map=replace(table.map, rows=table.map.rows[::-1]))


def _turned(obstacles: tuple[Obstacle, ...]) -> tuple[Obstacle, ...]:
    return tuple(replace(one, position=_opposite(one.position)) for one in obstacles)


def _with_track_turned(block: Block) -> Block:
    if block.track is None:
        return block
    start, end = block.track
    return replace(block, track=(_opposite(start), _opposite(end)))


def _opposite(point: Vector) -> Vector:
    return Vector(-point.x, -point.y)


def geometry_of(table: Table) -> Table:
    """The table with all but its shapes set to the defaults. Equal geometries share a floor plan.

    Zones are left out, since they are in nothing's way.
    """
    plain = Table()
    material: dict[str, Any] = {"restitution": plain.rails.restitution, "friction": plain.rails.friction}
    paddle = table.paddle
    return replace(
        plain,
        surface=replace(plain.surface, width=table.surface.width, length=table.surface.length),
        rails=replace(plain.rails, corner_radius=table.rails.corner_radius),
        goal=replace(plain.goal, width=table.goal.width),
        puck=replace(plain.puck, radius=table.puck.radius),
        paddle=replace(plain.paddle, shape=paddle.shape, radius=paddle.radius, size=paddle.size),
        block=tuple(
            replace(block, mass=_ANY_MASS if block.track else None, **material) for block in table.block
        ),
        post=tuple(replace(post, **material) for post in table.post),
        hole=table.hole,
        map=replace(table.map, file=None) if table.map else None,
    )
