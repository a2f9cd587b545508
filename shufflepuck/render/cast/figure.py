"""The opponent across the table: its arm follows the paddle, and its eyes the puck."""

import math

import numpy as np

from shufflepuck.render.cast.characters import CHARACTERS, GUEST
from shufflepuck.render.gl.gpu import Model, Pool
from shufflepuck.render.gl.meshes import RUBBER, STEEL, Array, ball, cylinder, lathe, merge, move, turn
from shufflepuck.render.room.stage import FLOOR

Placed = tuple[Model, Array]

_ARM = 0.7  # each half of an arm, as a share of the shoulders' height, until it telescopes
_CALMING = 0.45  # mood lost per second


class Figure:
    def __init__(self, pool: Pool, name: str) -> None:
        self.character = character = CHARACTERS.get(name.lower(), GUEST)
        head, body = character.build(character)
        half_width, height = character.shoulders
        limb = character.limb
        body += [
            cylinder(0.035, character.neck, RUBBER, sides=12).at(z=height),
            ball(1.7 * limb, character.accent, 12).at(half_width, 0, height).paired(),
            lathe([(0.2, FLOOR), (0.06, FLOOR + 0.1), (0.06, -0.15)], RUBBER, 8),
        ]
        self._head, self._body = pool.model(merge(head)), pool.model(merge(body))
        sleeve = lathe([(limb, 0), (limb, 0.7), (0.9 * limb, 0.72), (0.6 * limb, 0.73)], character.shell, 12)
        self._limb = pool.model(merge([sleeve, lathe([(0.55 * limb, 0.7), (0.55 * limb, 1)], STEEL, 8)]))
        self._elbow = pool.model(ball(1.2 * limb, STEEL, 12))
        self._hand = pool.model(ball(0.012 + limb, character.accent, 12))
        self.mood = 0.0  # 1 after winning a point, -1 after losing one
        self.expression = (0.0, 0.0, 0.0, 1.0)
        self._clock = self._x = self._lean = 0.0
        self._gaze = np.zeros(2)

    def pose(self, elapsed: float, stand: float, grip: Array, puck: Array) -> list[Placed]:
        """Move on by `elapsed` seconds. It stands at y = `stand`, with its hand at `grip`."""
        character = self.character
        self._clock += elapsed
        self.mood -= math.copysign(min(abs(self.mood), _CALMING * elapsed), self.mood)
        feeling = math.copysign(min(1.0, 2 * abs(self.mood)), self.mood)
        joy, gloom = max(feeling, 0), max(-feeling, 0)
        follow = -math.expm1(-9 * elapsed)
        self._x += (0.6 * grip[0] + 0.06 - self._x) * follow
        self._lean += (min(0.6, max(0.0, 0.62 * (stand - grip[1] - 0.45))) - self._lean) * follow
        look = np.array(
            [(puck[0] - self._x) / (0.35 + 0.5 * abs(stand - puck[1])), min(0.3, 0.6 * (stand - puck[1]) - 1)]
        )
        self._gaze += (np.clip(look, -1, 1) - self._gaze) * -math.expm1(-18 * elapsed)
        is_blinking = self._clock % 3.7 > 3.58
        self.expression = (self._gaze[0], self._gaze[1], feeling, 0.15 if is_blinking else 1.0)

        sway = math.sin(self._clock * (1.5 + character.fidget)) * 0.004 * (1 + character.fidget)
        hop = 0.035 * joy * abs(math.sin(self._clock * 9)) - 0.03 * gloom
        body = (
            turn("x", self._lean + 0.12 * gloom)
            @ turn("y", 2 * sway + 0.25 * (grip[0] - self._x))
            @ move(self._x, stand, sway + hop)
        )
        half_width, height = character.shoulders
        nod = 0.3 * gloom - 0.16 * self._gaze[1] - 0.85 * self._lean - 0.12 - 0.15 * joy
        shake = 0.35 * self._gaze[0] + 0.3 * gloom * math.sin(self._clock * 10)
        head = turn("x", nod) @ turn("z", shake) @ move(0, 0, height + character.neck) @ body

        playing, free = ((np.array([side * half_width, 0, height, 1]) @ body)[:3] for side in (-1, 1))
        resting = np.array([self._x + half_width + 0.1, stand - 0.2, 0.075])
        cheering = free + np.array([0.16, -0.05, 0.3 + 0.04 * math.sin(self._clock * 14)])
        arms = self._arm(playing, grip, -1) + self._arm(free, resting + (cheering - resting) * joy, 1)
        return [(self._head, head), *arms, (self._body, body)]

    def _arm(self, shoulder: Array, hand: Array, side: int) -> list[Placed]:
        span = hand - shoulder
        reach = max(math.hypot(*span), 1e-6)
        outward = np.array([side, 0.6, -0.1])
        outward -= span * (outward @ span) / reach**2
        bend = math.sqrt(max(_ARM * self.character.shoulders[1], 0.52 * reach) ** 2 - reach**2 / 4)
        elbow = shoulder + span / 2 + outward * bend / max(math.hypot(*outward), 1e-6)
        limbs = [(self._limb, _spanning(shoulder, elbow)), (self._limb, _spanning(elbow, hand))]
        return [(self._hand, move(*hand)), (self._elbow, move(*elbow)), *limbs]


def _spanning(start: Array, end: Array) -> Array:
    """The matrix that takes z from 0 to 1 onto a line, and keeps thickness."""
    x, y, z = (end - start).tolist()
    flat, length = max(math.hypot(x, y), 1e-9), max(math.hypot(x, y, z), 1e-9)
    rise = z / flat / length
    return np.array(
        [(-y / flat, x / flat, 0, 0), (-x * rise, -y * rise, flat / length, 0), (x, y, z, 0), (*start, 1)]
    )
