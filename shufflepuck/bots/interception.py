"""When to meet the puck: the moments at which it is in reach, and whether there is time to get ready."""

from collections.abc import Iterator
from typing import NamedTuple

from shufflepuck.bots.kernel.rollout import SAMPLE_GAP
from shufflepuck.bots.prediction import PuckPath
from shufflepuck.bots.shot_search import CHECKING_STEPS, STEPS_PER_TICK
from shufflepuck.bots.situation import SHOT_SPEED, Situation
from shufflepuck.bots.tell import TELL_LEAD
from shufflepuck.bots.vectors import is_moving
from shufflepuck.match.messages import TICK

_STRIDE = 2  # samples between the intercepts that it considers
_REACH = 0.9  # puck radii past the centre line
_TOO_NEAR_GOAL = 0.4  # s: a puck that is nearer the goal than this is blocked, not struck
_LONGEST_TRIP = 3.0  # s to a puck that has stopped

_SWING = 0.08  # s
_DIGGING = 0.3  # s for the extra candidates that a puck by a wall needs
_WAY_ROUND = 2.5  # clearances of extra travel, to get behind a puck that the paddle is not behind yet
_WAY_ASIDE = 0.7  # clearances of extra travel, to line up on one that it is behind

_ROLLING = 0.15  # m/s: a faster puck may leave a wall by itself
_COMING_CLEAR = 1.2  # s for which it is given the chance to


class Intercept(NamedTuple):
    """A moment at which the puck will be within reach."""

    time: float
    puck: complex
    velocity: complex
    spare: float  # s that are left once the paddle has got there


def intercepts(situation: Situation, move_speed: float, danger: int | None) -> Iterator[Intercept]:
    """Soonest first."""
    path, now = situation.path, situation.now
    reach = situation.table.puck.radius * _REACH
    is_under_fire = path.velocity_at(now).imag < -SHOT_SPEED
    last = len(path.samples) - 1
    for index in range(path.index_at(now), _horizon(path, danger), _STRIDE):
        x, y, vx, vy, _, _ = path.samples[min(index, last)]
        if y > reach:
            continue
        if is_under_fire and vy > 0:
            return  # it does not leave the goal on the hope of a rebound
        puck = complex(x, y)
        time = path.time_of(index)
        spare = time - now - abs(puck - situation.paddle) / move_speed
        if spare > _SWING:
            yield Intercept(time, puck, complex(vx, vy), spare)


def can_strike(situation: Situation, move_speed: float, intercept: Intercept) -> bool:
    """Whether there is time to choose a stroke and play it, and no better reason to wait."""
    terrain, skills = situation.terrain, situation.skills
    clearance = terrain.paddle.radius + terrain.table.puck.radius
    is_behind_puck = intercept.puck.imag >= situation.paddle.imag + clearance
    detour = clearance * (_WAY_ASIDE if is_behind_puck else _WAY_ROUND)
    thinking = (skills.candidates + CHECKING_STEPS) / STEPS_PER_TICK * TICK
    time_to_wind_up = intercept.spare - thinking - detour / move_speed - _SWING
    has_time_to_tell = intercept.time - situation.now > thinking + TELL_LEAD
    if not has_time_to_tell or time_to_wind_up <= skills.windup:
        return False
    if not terrain.is_cramped(intercept.puck):
        return True
    may_come_clear = abs(intercept.velocity) > _ROLLING and intercept.time < situation.now + _COMING_CLEAR
    return not may_come_clear and time_to_wind_up > _DIGGING


def _horizon(path: PuckPath, danger: int | None) -> int:
    """The index from which on there is no intercept. For a puck that stops, that is past the last sample."""
    if danger is not None:
        return danger - round(_TOO_NEAR_GOAL / SAMPLE_GAP)
    comes_to_rest = path.ending is None and not is_moving(path.samples[-1])
    if comes_to_rest:
        return len(path.samples) + round(_LONGEST_TRIP / SAMPLE_GAP)
    return len(path.samples)
