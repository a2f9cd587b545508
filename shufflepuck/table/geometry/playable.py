"""Checks that a table, each of whose values is sound, can be played as a whole."""

import math

import numpy as np

from shufflepuck.table.errors import BadKeyError, BadTileError
from shufflepuck.table.geometry.floorplan import floorplan_of
from shufflepuck.table.geometry.layout import FAR, NEAR, layout_of, obstacles
from shufflepuck.table.geometry.paddle import paddle_of
from shufflepuck.table.geometry.pieces import SOLID_ROLES, Piece
from shufflepuck.table.schema import OBSTACLES, Table


def check_playable(table: Table) -> None:
    _check_sizes(table)
    _check_goals(table)
    names = [f"{kind}.{number + 1}" for kind in OBSTACLES for number in range(len(getattr(table, kind)))]
    for name, piece in zip(names, obstacles(table), strict=True):
        _check_place(table, name, piece)
        if piece.spin:
            _check_windmill(table, name, piece)
    _check_paths(table)


def _fault_at(table: Table, x: float, y: float, message: str, *keys: str) -> Exception:
    if not table.map:
        return BadKeyError(f"at ({x:.2f}, {y:.2f}), {message}", *keys)
    row, column = (
        (table.surface.length / 2 - y) / table.map.tile,
        (x + table.surface.width / 2) / table.map.tile,
    )
    return BadTileError(message, math.floor(row) + 2, math.floor(column) + 2)


def _check_sizes(table: Table) -> None:
    room = min(table.surface.width, table.surface.length / 2)
    for key, radius in (
        ("puck.radius", table.puck.radius),
        (paddle_of(table).size_key, paddle_of(table).radius),
    ):
        if 2 * radius >= room:
            message = (
                f"{key} makes it {2 * radius:g} m across, and half the table has only {room:g} m. "
                f"Make it smaller, or {'map.tile' if table.map else 'the surface'} larger."
            )
            raise _fault_at(table, 0, 0, message) if table.map else BadKeyError(message, key, "surface")


def _check_goals(table: Table) -> None:
    if table.goal.width > table.surface.width + 1e-9:
        message = (
            f"goal.width is {table.goal.width:g} m, more than the table. Use {table.surface.width:g} at most."
        )
        raise BadKeyError(message, "goal.width", "surface.width")
    for sign, mouths in zip((-1, 1), layout_of(table).goals, strict=True):
        mouth, puck = mouths[-1], 2 * table.puck.radius
        if mouth.width <= puck + 1e-5:
            message = f"is {mouth.width:.3g} m wide, too narrow for the {puck:g} m puck. Widen it."
            if not table.map:
                raise BadKeyError(f"goal.width: the goal {message}", "goal.width", "puck.radius")
            inside = table.map.tile / 2
            raise _fault_at(
                table, mouth.left + inside, sign * (table.surface.length / 2 + inside), f"this goal {message}"
            )


def _check_place(table: Table, name: str, piece: Piece) -> None:
    x, y = table.surface.width / 2, table.surface.length / 2
    position, radius = piece.outline.position, piece.outline.radius
    if abs(position.x) > x + radius or abs(position.y) > y + radius:
        message = f"{name} is off the table. Keep its position within ±{x:g} m across and ±{y:g} m along."
        raise BadKeyError(message, f"{name}.position")
    for serve in () if table.map else (-y / 2, y / 2):  # a map's serve spots go wherever there is room
        if piece.sweep.distance(0, serve) <= table.puck.radius:
            message = f"{name} is on the serve spot at (0, {serve:g}). Move it, or make it smaller."
            raise BadKeyError(message, f"{name}.position")


def _check_windmill(table: Table, name: str, windmill: Piece) -> None:
    needed = 2 * max(table.puck.radius, paddle_of(table).radius)
    others = layout_of(table).with_role(*SOLID_ROLES)
    others.remove(windmill)
    gaps = [
        (other.sweep.distance(*windmill.outline.position), other.role.name.lower())
        for other in _around(windmill, others, needed)
    ]
    distance, kind = min([*gaps, (table.surface.length / 2 - abs(windmill.outline.position.y), "goal line")])
    if distance - windmill.outline.radius <= needed:
        message = (
            f"windmill {name} could crush a puck or a paddle against a {kind}: its sweep leaves "
            f"{max(0, distance - windmill.outline.radius):.3f} m, and they need over {needed:.3f} m. "
            "Move it or shorten it."
        )
        raise BadKeyError(message, f"{name}.position")
    if abs(windmill.spin) * windmill.outline.radius >= table.puck.max_speed:
        most = table.puck.max_speed / windmill.outline.radius
        message = (
            f"the tips of windmill {name} would outrun puck.max_speed. Keep its spin under {most:.3g} rad/s."
        )
        raise BadKeyError(message, f"{name}.spin")


def _around(piece: Piece, others: list[Piece], gap: float) -> list[Piece]:
    centre, reach = piece.outline.position, piece.outline.radius + gap
    return [
        other for other in others if math.dist(centre, other.outline.position) <= reach + other.outline.radius
    ]


def _check_paths(table: Table) -> None:
    plan = floorplan_of(table)
    if not plan.in_play.any():
        reached = np.isfinite(plan.to_goal[NEAR])
        x, y = layout_of(table).goals[NEAR][0].centre, plan.ys[0]
        if reached.any():
            furthest = np.where(reached, plan.y - 1e-3 * abs(plan.x - x), -math.inf).argmax()
            x, y = plan.x.flat[furthest], plan.y.flat[furthest] + table.puck.radius + plan.spacing
        message = (
            f"the way between the goals ends. Open a path wider than the {2 * table.puck.radius:g} m puck."
        )
        raise _fault_at(table, x, y, message, *OBSTACLES, "puck.radius", "goal.width")
    for side, name, sign in ((NEAR, "near", -1), (FAR, "far", 1)):
        if plan.halves[side] is None:
            message = (
                f"the {name} half has no room for a {2 * paddle_of(table).radius:.3g} m paddle "
                f"beside the puck. Clear some floor, or reduce {paddle_of(table).size_key}."
            )
            x, y = layout_of(table).goals[side][0].centre, sign * table.surface.length / 4
            raise _fault_at(
                table, x, y, message, paddle_of(table).size_key, "puck.radius", "surface", *OBSTACLES
            )
