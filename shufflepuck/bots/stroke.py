"""One swing of the paddle, and the swing that gives the puck a wanted velocity."""

import cmath
import math
from typing import NamedTuple

from shufflepuck.bots.navigation import Terrain
from shufflepuck.match.messages import TICK
from shufflepuck.physics.constants import CYCLE, HAND_BRAKING, HAND_GLIDE, HAND_LAG
from shufflepuck.table.geometry.paddle import paddle_of
from shufflepuck.table.shot import strike_gain

_RUN_UPS = (0.16, 0.1, 0.05, 0.02)  # m: the longest that there is room for is used
_LONGEST_SWING = 0.12  # s
_FOLLOW_THROUGH = 0.012  # s
_WAIT_FOR_REBOUND = 0.24  # s


class Stroke(NamedTuple):
    contact: complex  # the paddle's centre when it meets the puck
    velocity: complex
    angle: float
    start: float
    hit: float
    lead: float  # s: how far the target runs ahead, since the paddle trails it
    waits: bool  # a wall is near, so the hand keeps still until any rebound is past
    withdraws: bool = False  # it pulls straight back, to let a cornered puck out

    @property
    def drawn_back(self) -> complex:
        return self.contact - self.velocity * (self.hit - self.start)

    @property
    def end(self) -> float:
        return self.hit + _FOLLOW_THROUGH + self.waits * _WAIT_FOR_REBOUND

    def target_at(self, time: float) -> complex:
        if self.withdraws and time > self.hit + TICK / 2:
            return self.drawn_back
        return self.contact + self.velocity * (min(time - self.hit, _FOLLOW_THROUGH) + self.lead)

    def turned(self, about: complex, angle: float) -> "Stroke":
        turn = cmath.rect(1, angle)
        return self._replace(
            contact=about + (self.contact - about) * turn,
            velocity=self.velocity * turn,
            angle=self.angle + angle,
        )


def sending(
    terrain: Terrain, puck: complex, incoming: complex, outgoing: complex, hit: float
) -> Stroke | None:
    """The stroke that changes the puck's velocity from `incoming` to `outgoing`, if there is room for it."""
    change = outgoing - incoming * 2 / 3  # a disc that grips keeps two thirds of its slip
    if not change:
        return None
    normal = change / abs(change)
    before, after = (incoming / normal).real, (outgoing / normal).real
    speed = min(before + (after - before) / strike_gain(terrain.table), terrain.table.paddle.max_speed)
    return swinging(terrain, puck, normal, normal * speed, hit)


def swinging(
    terrain: Terrain, puck: complex, normal: complex, velocity: complex, hit: float
) -> Stroke | None:
    """The stroke that touches the puck along `normal`, if there is room for it."""
    table, speed = terrain.table, max(abs(velocity), 1e-3)
    square_on = puck - normal * (paddle_of(table).half_depth + table.puck.radius)
    along_face = (0.0, 0.25, -0.25, 0.45, -0.45) if paddle_of(table).turns else (0.0,)
    braking = HAND_BRAKING * table.paddle.max_force / table.paddle.mass
    lead = HAND_LAG + HAND_GLIDE * CYCLE + speed / (2 * braking)
    angle = math.remainder(cmath.phase(normal) - math.pi / 2, math.pi)
    for share in along_face:
        contact = square_on + 1j * normal * share * table.paddle.size.x
        for run_up in _RUN_UPS if terrain.allows(contact) else ():
            ticks = max(1, round(min(run_up / speed, _LONGEST_SWING) / TICK))
            stroke = Stroke(contact, velocity, angle, hit - ticks * TICK, hit, lead, terrain.is_cramped(puck))
            if terrain.is_open(stroke.drawn_back, contact):
                return stroke
    return None
