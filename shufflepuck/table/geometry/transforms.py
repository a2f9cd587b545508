"""A table transformed: turned round for the far player, or stripped to its shapes."""

from dataclasses import replace
from typing import Any

from shufflepuck.table.geometry.layout import FAR, layout_of
from shufflepuck.table.geometry.mirror import mirrored
from shufflepuck.table.schema import OBSTACLES, Table, inherited_values

_ANY_MASS = 1.0  # kg
_ANY_KICK = 1.0  # m/s


def turned_round(table: Table) -> Table:
    """The table as the far player sees it."""
    obstacles: dict[str, Any] = {
        name: tuple(mirrored(obstacle, "turn") for obstacle in getattr(table, name)) for name in OBSTACLES
    }
    turned = replace(table, **obstacles)
    if table.map is None:
        return turned
    goal = replace(table.goal, width=layout_of(table).goals[FAR][0].width)
    return replace(turned, goal=goal, map=replace(table.map, rows=table.map.rows[::-1]))


def geometry_of(table: Table) -> Table:
    """The table with all but its shapes set to the defaults. Equal geometries share a floor plan.

    Zones are left out, since they are in nothing's way.
    """
    plain = Table()
    paddle = table.paddle
    obstacles: dict[str, Any] = {
        name: tuple(_stripped(obstacle, plain) for obstacle in getattr(table, name))
        for name in OBSTACLES.keys() - {"zone"}
    }
    return replace(
        plain,
        surface=replace(plain.surface, width=table.surface.width, length=table.surface.length),
        rails=replace(plain.rails, corner_radius=table.rails.corner_radius),
        goal=replace(plain.goal, width=table.goal.width),
        puck=replace(plain.puck, radius=table.puck.radius),
        paddle=replace(plain.paddle, shape=paddle.shape, radius=paddle.radius, size=paddle.size),
        map=replace(table.map, file=None) if table.map else None,
        mirror=table.mirror,
        **obstacles,
    )


def _stripped(obstacle: Any, plain: Table) -> Any:
    defaults = inherited_values(plain, type(obstacle))
    if getattr(obstacle, "mass", None):
        defaults["mass"] = _ANY_MASS
    if getattr(obstacle, "kick", None):
        defaults["kick"] = _ANY_KICK
    return replace(obstacle, **defaults)
