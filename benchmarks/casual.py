"""A scripted stand-in for a casual player. It shares no code with the roster."""

import random
from collections import deque

from shufflepuck import Command, View

DELAY, HAND_SPEED, TICK = 0.25, 2.5, 0.004


class Casual:
    """Sees the puck 250 ms late and guesses its path by eye. Lines up behind a slow puck, and shoves it."""

    def __init__(self) -> None:
        self.views: deque[View] = deque(maxlen=round(DELAY / TICK) + 1)
        self.hand: complex | None = None
        self.shove = 0j
        self.shove_until = self.rest_until = 0.0
        self.aim = 0.0

    def act(self, view: View) -> Command:
        self.views.append(view)
        hand = complex(*view.me.position) if self.hand is None else self.hand
        way = self._destination(view, hand) - hand
        self.hand = hand = hand + way * min(1.0, HAND_SPEED * TICK / max(abs(way), 1e-9))
        return Command((hand.real, hand.imag))

    def _destination(self, view: View, hand: complex) -> complex:
        if view.time < self.shove_until:
            return self.shove
        seen, depth = self.views[0], view.table.surface.length / 2
        side = view.table.surface.width / 2 - view.table.puck.radius
        velocity = complex(*seen.puck.velocity)
        puck = complex(*seen.puck.position) + velocity * (DELAY + 0.05)
        puck = complex(abs((puck.real - side) % (4 * side) - 2 * side) - side, puck.imag)
        if view.time < self.rest_until or not seen.in_play or puck.imag > 0 or abs(velocity) > 1:
            return complex(puck.real / 4, 0.16 - depth)
        line = complex(self.aim, depth) - puck
        line /= abs(line)
        behind = puck - 0.17 * line
        behind = complex(min(side, max(-side, behind.real)), max(0.06 - depth, behind.imag))
        if abs(hand - behind) < 0.02:
            self.shove, self.shove_until, self.rest_until = 2 * puck - hand, view.time + 0.1, view.time + 0.5
            self.aim = random.uniform(-0.2, 0.2)
        is_in_front = hand.imag > max(puck.imag - 0.05, behind.imag + 0.02)
        return behind + (0.17 if puck.real < 0 else -0.17) * is_in_front
