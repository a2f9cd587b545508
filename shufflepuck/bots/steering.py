"""Moving the paddle's target between strokes: to where it is sent, and round walls and the puck."""

import cmath
import math

from shufflepuck.bots.navigation import Terrain
from shufflepuck.bots.prediction import PuckPath
from shufflepuck.bots.vectors import nearest_on_line, turn_by
from shufflepuck.match.messages import TICK

_STEADY = 0.006  # m: it ignores a smaller change of mind
_EASING = 0.05  # s: when it is in no hurry, it slows as it arrives
_ARRIVED = 2e-4  # m

# A paddle that trails its target by more than these two together is held up by something.
_SLACK = 0.05  # m
_TRAILING = 0.03  # s of the target's travel

# Going round the puck.
_FORESIGHT = 0.15  # s: the furthest ahead that it looks for the puck
_FAR_OFF = 0.5  # m: a puck that stays further away than this is not in the way yet
_WIDEST_SPREAD = 0.04  # m added to a moving puck's radius, for the ground that it covers
_NO_LENGTH = 1e-9  # m
_AIR = 0.025  # m kept between the paddle and the puck
_GRAZE = 0.97  # clearances: a line that comes no nearer than this is clear of the puck
_TIGHTEST_ARC = 0.85  # clearances: a side of the puck is open if there is room for this arc
_ARC_STEPS = 6  # an arc is tested at the points between this many steps
_DETOUR = 1.1  # clearances from the puck to a waypoint
_DETOUR_LEAD = 0.45  # rad: a waypoint is this far round the puck, past the tangent


class PaddleSteering:
    def __init__(self, position: complex, speed: float) -> None:
        self.position = position  # what the bot commands: the paddle trails it
        self.angle = 0.0
        self.destination = position
        self.speed = speed
        self.is_urgent = False
        self.is_moving = False  # it has yet to reach its waypoint
        self._waypoint = position

    @property
    def has_a_clear_way(self) -> bool:
        return self._waypoint == self.destination

    def head_for(self, destination: complex, angle: float = 0.0, *, is_urgent: bool = False) -> None:
        if abs(destination - self.destination) > _STEADY:
            self.destination = destination
        self.angle = angle
        self.is_urgent = is_urgent

    def line_up(self, destination: complex, angle: float) -> None:
        """For a stroke, where every millimetre counts."""
        self.destination = destination
        self.angle = angle
        self.is_urgent = True

    def stop_at(self, position: complex) -> None:
        self.position = position
        self._waypoint = position

    def go_round_walls(self, terrain: Terrain, paddle: complex) -> None:
        """Choose the next waypoint to the destination."""
        is_held_up = abs(paddle - self.position) > _SLACK + _TRAILING * self.speed
        if is_held_up:
            self.position = paddle
        self._waypoint = terrain.waypoint(self.position, self.destination)
        self.is_moving = abs(self._waypoint - self.position) > _ARRIVED

    def go_round_puck(self, terrain: Terrain, path: PuckPath, now: float) -> None:
        """Move the waypoint aside, if the puck is in the way or soon will be."""
        puck = path.position_at(now)
        if abs(puck - self.position) > _FAR_OFF + abs(path.velocity_at(now)) * _FORESIGHT:
            return
        arrival = now + min(_FORESIGHT, abs(puck - self.position) / self.speed)
        puck_on_arrival = path.position_at(arrival)
        trail = puck - puck_on_arrival
        spread = min(abs(trail) / 2, _WIDEST_SPREAD)
        middle = puck_on_arrival + trail * spread / max(abs(trail), _NO_LENGTH)
        clearance = terrain.paddle.radius + terrain.table.puck.radius + spread + _AIR
        self._waypoint = _detour(terrain, self.position, self._waypoint, middle, clearance)
        self.is_moving = abs(self._waypoint - self.position) > _ARRIVED

    def move(self) -> None:
        """One tick's travel toward the waypoint."""
        way = self._waypoint - self.position
        distance = abs(way)
        self.is_moving = distance > _ARRIVED
        if self.is_moving:
            is_easing = not self.is_urgent and distance < self.speed * _EASING
            share = TICK / _EASING if is_easing else self.speed * TICK / distance
            self.position += way if share > 1 else way * share


def _detour(terrain: Terrain, start: complex, end: complex, puck: complex, clearance: float) -> complex:
    """`end` or, if the line there comes within `clearance` of the puck, a point beside the puck."""
    to_start = start - puck
    to_end = end - puck
    if 0 < abs(to_end) < clearance - _AIR:  # it would end up touching the puck
        to_end *= clearance / abs(to_end)
        end = puck + to_end
    if to_start == 0 or to_end == 0:
        return end
    closest = abs(nearest_on_line(start, end, puck) - puck)
    if closest >= min(clearance, abs(to_start), abs(to_end)) * _GRAZE:
        return end

    outward = clearance * to_start / abs(to_start)
    sweep = _open_sweep(terrain, puck, outward, short_way=cmath.phase(to_end / to_start))
    to_tangent = math.acos(min(1.0, clearance / abs(to_start)))
    onward = turn_by(math.copysign(to_tangent + _DETOUR_LEAD, sweep))
    return terrain.within_limits(puck + _DETOUR * outward * onward)


def _open_sweep(terrain: Terrain, puck: complex, outward: complex, short_way: float) -> float:
    """The angle to go round the puck by. That is the short way, unless only the long way has room."""
    long_way = short_way - math.copysign(math.tau, short_way)
    for sweep in (short_way, long_way):
        turns = (turn_by(sweep * step / _ARC_STEPS) for step in range(1, _ARC_STEPS))
        if all(terrain.allows(puck + _TIGHTEST_ARC * outward * turn) for turn in turns):
            return sweep
    return short_way
