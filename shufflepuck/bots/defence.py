"""Where to stand: before a shot, and against one."""

import math

from shufflepuck.bots.kernel.rollout import SAMPLE_GAP
from shufflepuck.bots.navigation import Terrain
from shufflepuck.bots.prediction import PuckPath
from shufflepuck.bots.situation import Situation
from shufflepuck.bots.vectors import FORWARD, nearest_on_line, position_of
from shufflepuck.table.geometry.pieces import Role

DEEP = 0.06  # share of its half, from the goal line: where it waits for a shot off a rail

_HARMLESS = 0.3  # m/s: a slower puck is a danger only if it is seen to go in
_NEAR_MISS = 0.1  # m: a puck this near a post is treated as on target, since the bot may be wrong
_GOAL_FRONT = 2.5  # puck radii from the goal line: a puck within it is at the goal
_GOAL_SHIFT = 0.3  # the point that it guards follows the puck across this share of the mouth
_COVERED = 0.8  # share of the paddle's half width that it counts on, beside a post
_NO_LENGTH = 1e-6  # m

_LOOSE_FOR = 3.0  # s
_RUNNING = 0.8  # m/s along the table: a slower puck can be struck
_STOPS_AT = 0.25  # share of its half, from the goal line

_BLOCKING_STRETCH = 40  # samples before the goal, among which it looks for a place to block

# A place to block costs 1 for each metre from its guard line, and these on top.
_COST_OF_MISSING = 2  # per m by which the paddle's limits keep it off the puck's path
_COST_OF_LATENESS = 2  # per s

# It means to be there early, by the time that the puck takes to cover this distance.
_HEAD_START = 0.1  # m
_CREEP = 0.5  # m/s added to the puck's speed, so that the time stays short for a slow one


def guard_spot(situation: Situation, puck: complex) -> complex:
    """On the line from the goal to the puck, which halves the angle that a shot has."""
    terrain, skills = situation.terrain, situation.skills
    mouth = terrain.own_goals[0]
    across = (puck.real - mouth.centre) * skills.tracking
    shift = _GOAL_SHIFT * across * mouth.width / terrain.table.surface.width
    goal = complex(mouth.centre + shift, -terrain.depth)
    to_puck = complex(mouth.centre + across, puck.imag) - goal
    outward = to_puck / max(abs(to_puck), _NO_LENGTH)
    return terrain.nearest_allowed(goal + outward * skills.guard_depth * terrain.depth)


def on_line_to_goal(terrain: Terrain, puck: complex, y: float) -> complex:
    """Where a straight shot at the middle of its goal would cross that y, or as near as it can stand."""
    goal = complex(terrain.own_goals[0].centre, -terrain.depth)
    share = (y - goal.imag) / max(puck.imag - goal.imag, _NO_LENGTH)
    return terrain.nearest_allowed(goal + (puck - goal) * share)


def crossing_of(path: PuckPath, y: float) -> complex | None:
    """Where the puck first comes down across that y, or would have but for a bounce just before it."""
    for x_now, y_now, vx, vy, _, _ in path.samples:
        if vy < 0 and y_now + vy * SAMPLE_GAP <= y:
            return complex(x_now + vx * (y - y_now) / vy, y)
    return None


def spot_on_path(terrain: Terrain, path: PuckPath, depth: float) -> complex | None:
    """Where to stand in a shot's way, that share of its half out from the goal line."""
    crossing = crossing_of(path, terrain.y_from_goal(depth))
    return None if crossing is None else terrain.nearest_allowed(crossing)


def spot_covering(terrain: Terrain, path: PuckPath, depth: float) -> complex | None:
    """As `spot_on_path`, for a shot that is only guessed at. It guards no ground outside its posts."""
    crossing = crossing_of(path, terrain.y_from_goal(depth))
    arrival = crossing_of(path, terrain.table.puck.radius - terrain.depth)
    if crossing is None or arrival is None:
        return None
    mouth = min(terrain.own_goals, key=lambda mouth: abs(mouth.centre - arrival.real))
    leeway = max(0.0, mouth.width / 2 - terrain.table.puck.radius - _COVERED * terrain.paddle.half_width)
    inside = min(mouth.centre + leeway, max(mouth.centre - leeway, arrival.real))
    return terrain.nearest_allowed(crossing + inside - arrival.real)


def spot_to_stop_loose_puck(situation: Situation) -> complex | None:
    """In the way of a puck that nobody has touched for long. On ice, it could run by a rail for ever."""
    if situation.now < situation.perception.loose_since + _LOOSE_FOR:
        return None
    if abs(situation.path.velocity_at(situation.now).imag) < _RUNNING:
        return None
    return spot_on_path(situation.terrain, situation.path, _STOPS_AT)


def is_on_target(terrain: Terrain, path: PuckPath) -> bool:
    arrival = crossing_of(path, terrain.table.puck.radius - terrain.depth)
    return arrival is not None and is_at_own_goal(terrain, arrival.real, arrival.imag)


def is_at_own_goal(terrain: Terrain, x: float, y: float) -> bool:
    if y >= _GOAL_FRONT * terrain.table.puck.radius - terrain.depth:
        return False
    return any(mouth.left - _NEAR_MISS < x < mouth.right + _NEAR_MISS for mouth in terrain.own_goals)


def find_danger(situation: Situation) -> int | None:
    """The index of the path's first sample at which the puck is at one of the bot's goals."""
    terrain, path = situation.terrain, situation.path
    for index in range(path.index_at(situation.now), len(path.samples)):
        x, y, vx, vy, _, _ = path.samples[index]
        # It looks a little ahead, since a fast puck is in and out of the goal's front between samples.
        if vy < -_HARMLESS and is_at_own_goal(terrain, x + vx * SAMPLE_GAP / 2, y + vy * SAMPLE_GAP):
            return index
    if path.ending is Role.NEAR_GOAL:
        return len(path.samples) - 1
    return None


def face_offset(terrain: Terrain) -> complex:
    """From a paddle's centre to the puck that it blocks. A slanting one must meet a flat paddle's face."""
    return FORWARD * (terrain.paddle.half_depth + terrain.table.puck.radius) if terrain.paddle.turns else 0j


def spot_meeting(terrain: Terrain, path: PuckPath, y: float) -> complex | None:
    """Where a paddle on that y would meet the puck with the middle of its face, within its limits or not."""
    ahead = face_offset(terrain)
    crossing = crossing_of(path, y + ahead.imag)
    return None if crossing is None else crossing - ahead


def block_spot(situation: Situation, danger: int) -> complex | None:
    """The point on the puck's way to the goal that is easiest to be at first."""
    terrain, skills, path = situation.terrain, situation.skills, situation.path
    on_guard_line = complex(situation.paddle.real, terrain.y_from_goal(skills.guard_depth))
    first = max(path.index_at(situation.now), danger - _BLOCKING_STRETCH)
    last = min(danger, len(path.samples) - 2)
    ahead = face_offset(terrain)
    best = None
    lowest_cost = math.inf
    for index in range(first, last + 1):
        start = position_of(path.samples[index]) - ahead
        end = position_of(path.samples[index + 1]) - ahead
        if end.imag >= 0:
            continue
        on_path = nearest_on_line(start, end, on_guard_line)
        spot = terrain.within_limits(on_path)

        puck_speed = abs(end - start) / SAMPLE_GAP
        time_needed = abs(spot - situation.paddle) / skills.move_speed
        time_left = path.time_of(index) - situation.now
        lateness = max(0.0, time_needed - time_left + _HEAD_START / (_CREEP + puck_speed))
        cost = (
            abs(spot - on_guard_line) + _COST_OF_MISSING * abs(spot - on_path) + _COST_OF_LATENESS * lateness
        )
        if cost < lowest_cost and terrain.allows(spot):
            best = spot
            lowest_cost = cost
    return best
