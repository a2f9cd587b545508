"""One swing of the paddle, and the swing that gives the puck a wanted velocity."""

import cmath
import math
from typing import NamedTuple

from shufflepuck.bots.navigation import Terrain
from shufflepuck.bots.vectors import QUARTER_TURN, turn_by
from shufflepuck.match.messages import TICK
from shufflepuck.physics.constants import CYCLE, MOTOR_BRAKING, MOTOR_GLIDE, MOTOR_LAG
from shufflepuck.table import Table
from shufflepuck.table.shot import strike_gain

_RUN_UPS = (0.16, 0.1, 0.05, 0.02)  # m: the longest that there is room for is used
_LONGEST_SWING = 0.12  # s
_SLOWEST_SWING = 1e-3  # m/s
_FOLLOW_THROUGH = 0.012  # s
_WAIT_FOR_REBOUND = 0.24  # s

# Where a paddle may meet the puck, in paddle widths from the middle of its face, best first.
_SPOTS_ON_A_BLOCK = (0.0, 0.25, -0.25, 0.45, -0.45)
_SPOTS_ON_A_DISC = (0.0,)


class Stroke(NamedTuple):
    contact: complex  # the paddle's centre when it meets the puck
    velocity: complex
    angle: float
    start: float  # s into the match, when the swing begins
    hit: float  # s into the match, when it meets the puck
    lead: float  # s: how far the target runs ahead, since the paddle trails it
    waits: bool  # a wall is near, so the paddle keeps still until any rebound is past
    withdraws: bool = False  # it pulls straight back, to let a cornered puck out

    @property
    def drawn_back(self) -> complex:
        """Where the swing begins."""
        return self.contact - self.velocity * (self.hit - self.start)

    @property
    def end(self) -> float:
        followed_through = self.hit + _FOLLOW_THROUGH
        return followed_through + _WAIT_FOR_REBOUND if self.waits else followed_through

    def target_at(self, time: float) -> complex:
        since_hit = time - self.hit
        if self.withdraws and since_hit > TICK / 2:
            return self.drawn_back
        return self.contact + self.velocity * (min(since_hit, _FOLLOW_THROUGH) + self.lead)

    def turned(self, about: complex, angle: float) -> "Stroke":
        turn = turn_by(angle)
        return self._replace(
            contact=about + (self.contact - about) * turn,
            velocity=self.velocity * turn,
            angle=self.angle + angle,
        )


def stroke_to_send(
    terrain: Terrain, puck: complex, incoming: complex, outgoing: complex, hit: float
) -> Stroke | None:
    """The stroke that changes the puck's velocity from `incoming` to `outgoing`, if there is room for it."""
    change = outgoing - incoming * 2 / 3  # a disc that friction sets rolling keeps two thirds of its slip
    if change == 0:
        return None
    normal = change / abs(change)
    speed_before = (incoming / normal).real  # both along the normal
    speed_after = (outgoing / normal).real
    needed = speed_before + (speed_after - speed_before) / strike_gain(terrain.table)
    speed = min(needed, terrain.table.paddle.max_speed)
    return stroke_along(terrain, puck, normal, normal * speed, hit)


def stroke_along(
    terrain: Terrain, puck: complex, normal: complex, velocity: complex, hit: float
) -> Stroke | None:
    """The stroke that touches the puck along `normal`, if there is room for it."""
    paddle = terrain.paddle
    speed = max(abs(velocity), _SLOWEST_SWING)
    square_on = puck - normal * (paddle.half_depth + terrain.table.puck.radius)
    angle = math.remainder(cmath.phase(normal) - math.pi / 2, math.pi)
    lead = _trailing_time(terrain.table, speed)
    width = 2 * paddle.half_width
    spots = _SPOTS_ON_A_BLOCK if paddle.turns else _SPOTS_ON_A_DISC
    for spot in spots:
        contact = square_on + QUARTER_TURN * normal * spot * width
        if not terrain.allows(contact):
            continue
        for run_up in _RUN_UPS:
            seconds = min(run_up / speed, _LONGEST_SWING)
            start = hit - max(1, round(seconds / TICK)) * TICK
            stroke = Stroke(contact, velocity, angle, start, hit, lead, waits=terrain.is_cramped(puck))
            if terrain.is_open(stroke.drawn_back, contact):
                return stroke
    return None


def _trailing_time(table: Table, speed: float) -> float:
    """How long after a steadily moving target the engine's hand brings the paddle by."""
    braking = MOTOR_BRAKING * table.paddle.max_force / table.paddle.mass
    return MOTOR_LAG + MOTOR_GLIDE * CYCLE + speed / (2 * braking)
