"""Checks that a table, each of whose values is sound, can be played as a whole."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from shufflepuck.physics import Vector
from shufflepuck.physics.outlines import Arc, Box, Outline
from shufflepuck.table.errors import BadKeyError, BadTileError
from shufflepuck.table.geometry.floorplan import Floorplan, floorplan_of
from shufflepuck.table.geometry.layout import END_SIGNS, FAR, NEAR, Placed, layout_of, obstacles
from shufflepuck.table.geometry.paddle import paddle_of
from shufflepuck.table.geometry.pieces import Piece, Role
from shufflepuck.table.geometry.shapes import corners_of, gap_beside, lane_of, points_round
from shufflepuck.table.schema import Map, Table, Wall

_ROUNDING = 1e-9  # m by which a goal or a corner may be too large for its table
_LEAST_SLACK = 1e-5  # m by which a goal, or the room beside a blocker, must be wider than the puck
_SIDEWAYS_COST = 1e-3  # so small that it only chooses among points that are equally far up the table
_FIRST_INNER_TILE = 2  # rows and columns count from 1, and the first lies outside the surface
_IN_THE_WAY = ("block", "post", "hole", "wall", "arc", "rails.corner_radius")
_SIDE_NAMES = {NEAR: "near", FAR: "far"}


def check_playable(table: Table) -> None:
    for fault in faults(table):
        raise fault


def faults(table: Table) -> Iterator[BadKeyError | BadTileError]:
    """The first of each obstacle, and of the floor. With a fault in the table's sizes, there is only that."""
    if fault := _fault_of(_check_sizes, table):
        yield fault
        return
    for placed in obstacles(table):
        if fault := _fault_of(_check_obstacle, table, placed):
            yield fault
    if fault := _fault_of(_check_floor, table):
        yield fault


def _fault_of(check: Callable[..., None], *arguments: object) -> BadKeyError | BadTileError | None:
    try:
        check(*arguments)
    except (BadKeyError, BadTileError) as fault:
        return fault
    return None


def _check_sizes(table: Table) -> None:
    _check_fits(table, "puck.radius", table.puck.radius)
    _check_fits(table, paddle_of(table).size_key, paddle_of(table).radius)
    _check_goal_fits(table)
    _check_corners_fit(table)
    for side in (NEAR, FAR):
        _check_goal_takes_puck(table, side)


def _check_floor(table: Table) -> None:
    _check_goals_are_joined(table)
    for side in (NEAR, FAR):
        _check_room_for_paddle(table, side)


def _check_fits(table: Table, key: str, radius: float) -> None:
    room = min(table.surface.width, table.surface.length / 2)
    if 2 * radius < room:
        return
    fault = f"{key} makes it {2 * radius:g} m across, and half the table has only {room:g} m."
    if table.map:
        raise _tile_fault(table, table.map, Vector(0, 0), f"{fault} Make it smaller, or map.tile larger.")
    raise BadKeyError(f"{fault} Make it smaller, or the surface larger.", key, "surface")


def _check_goal_fits(table: Table) -> None:
    if table.goal.width > table.surface.width + _ROUNDING:
        raise BadKeyError(
            f"goal.width is {table.goal.width:g} m, more than the table. "
            f"Use {table.surface.width:g} at most.",
            "goal.width",
            "surface.width",
        )


def _check_corners_fit(table: Table) -> None:
    largest = min(table.surface.width, table.surface.length) / 2
    if table.rails.corner_radius > largest + _ROUNDING:
        raise BadKeyError(
            f"rails.corner_radius is {table.rails.corner_radius:g} m, so two corners would overlap. "
            f"Use {largest:g} at most, which is half the table's shorter side.",
            "rails.corner_radius",
            "surface.width",
            "surface.length",
        )


def _check_goal_takes_puck(table: Table, side: int) -> None:
    narrowest = layout_of(table).goals[side][-1]
    puck_width = 2 * table.puck.radius
    if narrowest.width > puck_width + _LEAST_SLACK:
        return
    fault = f"is {narrowest.width:.3g} m wide, too narrow for the {puck_width:g} m puck. Widen it."
    if table.map:
        half_tile = table.map.tile / 2
        end_row_y = END_SIGNS[side] * (table.surface.length / 2 + half_tile)
        first_tile = Vector(narrowest.left + half_tile, end_row_y)
        raise _tile_fault(table, table.map, first_tile, f"this goal {fault}")
    raise BadKeyError(f"goal.width: the goal {fault}", "goal.width", "puck.radius")


def _check_obstacle(table: Table, placed: Placed) -> None:
    _check_is_on_table(table, placed)
    for piece in placed.pieces:
        if piece.role is not Role.ZONE:
            _check_spares_serve_spots(table, placed, piece)
        if piece.track:
            _check_cannot_pin(table, placed, piece, lane_of(piece.outline, piece.track))
        if piece.spin:
            _check_cannot_crush(table, placed, piece)
            _check_tip_speed(table, placed.name, piece)


def _check_is_on_table(table: Table, placed: Placed) -> None:
    half_size = Vector(table.surface.width / 2, table.surface.length / 2)
    if any(_may_reach(piece.outline, half_size) for piece in placed.pieces):
        return
    key = _key_of_place(placed)
    what = "curve" if isinstance(placed.pieces[0].outline, Arc) else key.rpartition(".")[2]
    raise BadKeyError(
        f"{placed.label} is off the table. "
        f"Keep its {what} within ±{half_size.x:g} m across and ±{half_size.y:g} m along.",
        key,
    )


def _may_reach(outline: Outline, half_size: Vector) -> bool:
    """Whether any of it may lie on a surface of that size."""
    if isinstance(outline, Arc):
        xs, ys = points_round(outline).T
        return bool(np.any((abs(xs) <= half_size.x) & (abs(ys) <= half_size.y)))
    x, y = outline.position
    return abs(x) <= half_size.x + outline.radius and abs(y) <= half_size.y + outline.radius


def _key_of_place(placed: Placed) -> str:
    return f"{placed.name}.points" if isinstance(placed.obstacle, Wall) else f"{placed.name}.position"


def _check_spares_serve_spots(table: Table, placed: Placed, piece: Piece) -> None:
    if table.map:  # a map's serve spots go wherever there is room
        return
    for sign in END_SIGNS:
        serve_y = sign * table.surface.length / 4
        if piece.sweep.distance(0, serve_y) <= table.puck.radius:
            spot = f"the serve spot at (0, {serve_y:g})"
            if piece.track:
                message = f"{placed.label} can slide onto {spot}. Move its track."
                raise BadKeyError(message, f"{placed.name}.track")
            message = f"{placed.label} is on {spot}. Move it, or make it smaller."
            raise BadKeyError(message, _key_of_place(placed))


def _check_cannot_pin(table: Table, placed: Placed, blocker: Piece, lane: Box) -> None:
    """With room all round its lane, it can shut no way either. Paddles are kept out of that lane."""
    needed = 2 * table.puck.radius
    furthest_along = max(abs(corner.y) for corner in corners_of(lane))
    gaps = [(table.surface.length / 2 - furthest_along, "a goal line")]
    if abs(lane.position.x) > table.surface.width / 2:
        gaps.append((0.0, "a wall"))
    for solid in _solids_near(table, blocker, lane, needed):
        gaps.append((gap_beside(lane, solid.sweep), solid.role.noun))
    gap, obstruction = min(gaps)
    if gap <= needed + _LEAST_SLACK:
        raise BadKeyError(
            f"blocker {placed.label} could pin the puck against {obstruction}: its lane leaves "
            f"{max(0, gap):.3f} m, and the puck needs over {needed:.3f} m. Shorten its track, or move it.",
            f"{placed.name}.track",
            f"{placed.name}.size",
            "puck.radius",
            "surface.width",
        )


def _solids_near(table: Table, mover: Piece, box: Box, gap: float) -> list[Piece]:
    """All but the mover itself that leave little more than the gap beside its box, and maybe some more."""
    solids = layout_of(table).solids_near(box, gap + 2 * _LEAST_SLACK)
    solids.remove(mover)
    return solids


def _check_cannot_crush(table: Table, placed: Placed, windmill: Piece) -> None:
    needed = 2 * max(table.puck.radius, paddle_of(table).radius)
    distance, obstruction = _nearest_obstruction(table, windmill, needed)
    gap = distance - windmill.outline.radius
    if gap <= needed:
        raise BadKeyError(
            f"windmill {placed.label} could crush a puck or a paddle against {obstruction}: its sweep leaves "
            f"{max(0, gap):.3f} m, and they need over {needed:.3f} m. Move it or shorten it.",
            f"{placed.name}.position",
        )


def _nearest_obstruction(table: Table, windmill: Piece, gap: float) -> tuple[float, str]:
    """Its distance from the hub, and what it is. Solids that leave more than the gap may be overlooked."""
    hub = windmill.outline.position
    obstructions = [(table.surface.length / 2 - abs(hub.y), "a goal line")]
    for solid in _solids_near(table, windmill, Box(hub, Vector(0, 0)), windmill.outline.radius + gap):
        obstructions.append((float(solid.sweep.distance(hub.x, hub.y)), solid.role.noun))
    return min(obstructions)


def _check_tip_speed(table: Table, name: str, windmill: Piece) -> None:
    if abs(windmill.spin) * windmill.outline.radius >= table.puck.max_speed:
        fastest = table.puck.max_speed / windmill.outline.radius
        raise BadKeyError(
            f"the tips of windmill {name} would outrun puck.max_speed. "
            f"Keep its spin under {fastest:.3g} rad/s.",
            f"{name}.spin",
        )


def _check_goals_are_joined(table: Table) -> None:
    plan = floorplan_of(table)
    if not plan.in_play.any():
        message = (
            f"the way between the goals ends. Open a path wider than the {2 * table.puck.radius:g} m puck."
        )
        raise _fault_at(table, _dead_end(table, plan), message, *_IN_THE_WAY, "puck.radius", "goal.width")


def _dead_end(table: Table, plan: Floorplan) -> Vector:
    """The point just past the furthest that a puck can get from the near goal."""
    goal_x = layout_of(table).goals[NEAR][0].centre
    is_reached = np.isfinite(plan.to_goal[NEAR])
    if not is_reached.any():
        return Vector(goal_x, plan.ys[0])
    progress = plan.y - _SIDEWAYS_COST * abs(plan.x - goal_x)
    furthest = np.where(is_reached, progress, -math.inf).argmax()
    return Vector(plan.x.flat[furthest], plan.y.flat[furthest] + table.puck.radius + plan.spacing)


def _check_room_for_paddle(table: Table, side: int) -> None:
    if floorplan_of(table).halves[side] is not None:
        return
    paddle = paddle_of(table)
    message = (
        f"the {_SIDE_NAMES[side]} half has no room for a {2 * paddle.radius:.3g} m paddle "
        f"beside the puck. Clear some floor, or reduce {paddle.size_key}."
    )
    goal_x = layout_of(table).goals[side][0].centre
    middle_of_half = Vector(goal_x, END_SIGNS[side] * table.surface.length / 4)
    raise _fault_at(table, middle_of_half, message, paddle.size_key, "puck.radius", "surface", *_IN_THE_WAY)


def _fault_at(table: Table, point: Vector, message: str, *keys: str) -> Exception:
    """On a map, the tile at that point is blamed. On any other table, the keys are."""
    if table.map:
        return _tile_fault(table, table.map, point, message)
    return BadKeyError(f"at ({point.x:.2f}, {point.y:.2f}), {message}", *keys, place=point)


def _tile_fault(table: Table, tile_map: Map, point: Vector, message: str) -> BadTileError:
    tiles_down = math.floor((table.surface.length / 2 - point.y) / tile_map.tile)
    tiles_across = math.floor((point.x + table.surface.width / 2) / tile_map.tile)
    return BadTileError(message, _FIRST_INNER_TILE + tiles_down, _FIRST_INNER_TILE + tiles_across, point)
