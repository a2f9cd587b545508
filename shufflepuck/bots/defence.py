"""Where to stand: before a shot, and against one."""

import math

from shufflepuck.bots.navigation import Terrain, nearest_on_line
from shufflepuck.bots.prediction import STEP, Path
from shufflepuck.bots.roster import Style
from shufflepuck.table.geometry.pieces import Role

_HARMLESS = 0.3  # m/s: a slower puck is a danger only if it is seen to go in
_NEAR_MISS = 0.1  # m: a puck this near a post is treated as on target, since the bot may be wrong


def guard_spot(terrain: Terrain, style: Style, puck: complex) -> complex:
    """On the line from the goal to the puck, which halves the angle that a shot has."""
    mouth = terrain.own_goals[0]
    across = (puck.real - mouth.centre) * style.tracking
    goal = complex(mouth.centre + 0.3 * across * mouth.width / terrain.table.surface.width, -terrain.depth)
    toward = complex(mouth.centre + across, puck.imag) - goal
    return terrain.nearest_allowed(goal + toward / max(abs(toward), 1e-6) * style.guard_depth * terrain.depth)


def is_near_goal(terrain: Terrain, x: float, y: float) -> bool:
    return y < 2.5 * terrain.table.puck.radius - terrain.depth and any(
        mouth.left - _NEAR_MISS < x < mouth.right + _NEAR_MISS for mouth in terrain.own_goals
    )


def danger_index(terrain: Terrain, path: Path, now: float) -> int | None:
    """The first sample at which the puck is at one of the bot's goals."""
    for index in range(path.index_at(now), len(path.samples)):
        x, y, vx, vy, _, _ = path.samples[index]
        if vy < -_HARMLESS and is_near_goal(terrain, x + vx * STEP / 2, y + vy * STEP):
            return index
    return len(path.samples) - 1 if path.ending is Role.NEAR_GOAL else None


def interception(
    terrain: Terrain, style: Style, path: Path, danger: int, now: float, paddle: complex
) -> complex | None:
    """The point on the puck's way to the goal that is easiest to be at first."""
    post = complex(paddle.real, -terrain.depth * (1 - style.guard_depth))
    best, lowest = None, math.inf
    for index in range(max(path.index_at(now), danger - 40), min(danger + 1, len(path.samples) - 1)):
        start, end = (complex(x, y) for x, y, *_ in path.samples[index : index + 2])
        if end.imag < 0:
            on_path = nearest_on_line(start, end, post)
            spot = terrain.within_limits(on_path)
            lateness = (
                abs(spot - paddle) / style.hand_speed
                - (path.time_of(index) - now)
                + 0.1 / (0.5 + abs(end - start) * 50)
            )
            cost = abs(spot - post) + 2 * abs(spot - on_path) + 2 * max(0.0, lateness)
            if cost < lowest and terrain.allows(spot):
                best, lowest = spot, cost
    return best
