"""Other versions of a table: as the far player sees it, and stripped to its shapes."""

from dataclasses import replace
from typing import TypeVar

from shufflepuck.physics import Vector
from shufflepuck.table.geometry.layout import FAR, layout_of
from shufflepuck.table.schema import Block, Hole, Post, Table

Obstacle = TypeVar("Obstacle", Block, Post, Hole)


def turned_round(table: Table) -> Table:
    """The table as the far player sees it."""
    turned = replace(table, block=_turned(table.block), post=_turned(table.post), hole=_turned(table.hole))
    if table.map is None:
        return turned
    goal = replace(table.goal, width=layout_of(table).goals[FAR][0].width)
    return replace(turned, goal=goal, map=replace(table.map, rows=table.map.rows[::-1]))


def _turned(obstacles: tuple[Obstacle, ...]) -> tuple[Obstacle, ...]:
    return tuple(replace(one, position=Vector(-one.position.x, -one.position.y)) for one in obstacles)


def geometry_of(table: Table) -> Table:
    """The table with all but its shapes set to the defaults. Equal geometries share a floor plan."""
    plain = Table()
    material = vars(plain.rails)
    paddle = table.paddle
    return replace(
        plain,
        surface=replace(plain.surface, width=table.surface.width, length=table.surface.length),
        goal=replace(plain.goal, width=table.goal.width),
        puck=replace(plain.puck, radius=table.puck.radius),
        paddle=replace(plain.paddle, shape=paddle.shape, radius=paddle.radius, size=paddle.size),
        block=tuple(replace(block, **material) for block in table.block),
        post=tuple(replace(post, **material) for post in table.post),
        hole=table.hole,
        map=replace(table.map, file=None) if table.map else None,
    )
