"""What a bot sees, late, and what it remembers."""

from collections import deque
from dataclasses import dataclass

from shufflepuck.bots.roster import Style
from shufflepuck.match import View

_TIRING = 45.0  # s of unbroken rally in which errors double, so that no point lasts for ever
_MOST_TIRED = 4.0
_JOLT = 0.1  # m/s within a tick: the puck has hit something
_SAME_SPOT = 0.3  # m
_SAME_ROUTE = 0.08  # m


@dataclass
class SeenShot:
    """A shot by the other player."""

    origin: complex
    speed: float
    banked: bool = False
    passed: complex | None = None  # where it came by the bot's goal


class Perception:
    def __init__(self, style: Style, first: View) -> None:
        self.seen = first
        self.jolted = True  # the puck's flight has just changed
        self.flight_start = self.holding_since = first.time
        self.fatigue = 1.0
        self.last_shot: SeenShot | None = None
        self._style = style
        self._pending: deque[View] = deque()
        self._rally_start = first.time
        self._shot: SeenShot | None = None  # the one now on its way
        self._conceded: deque[SeenShot] = deque(maxlen=8)

    def look(self, view: View) -> None:
        self._pending.append(view)
        self.fatigue = min(_MOST_TIRED, 1 + (view.time - self._rally_start) / _TIRING)
        before, self.jolted = self.seen, False
        while (
            self._pending
            and self._pending[0].time <= view.time - self._style.delay * self.fatigue**0.5 + 1e-9
        ):
            self.seen = self._pending.popleft()
        if self.seen is not before:
            self._compare(before, self.seen)

    def _compare(self, before: View, now: View) -> None:
        position, velocity = complex(*now.puck.position), complex(*now.puck.velocity)
        self.jolted = now.in_play != before.in_play or abs(velocity - complex(*before.puck.velocity)) > _JOLT
        if now.score != before.score or (position.imag > 0 and not velocity):
            self._rally_start = now.time
        if position.imag > 0 or not now.in_play:
            self.holding_since = now.time
        if now.score[1] > before.score[1] and self._shot and self._shot.passed is not None:
            self._conceded.append(self._shot)
        if self.jolted:
            self.flight_start = now.time
            gained_speed = abs(velocity) > abs(complex(*before.puck.velocity)) + _JOLT
            if gained_speed and position.imag > -now.table.puck.radius and velocity.imag < 0:
                self.last_shot = self._shot = SeenShot(position, abs(velocity))
            elif self._shot and self._shot.passed is None:
                self._shot.banked |= velocity.imag < 0
        if self._shot and self._shot.passed is None and velocity.imag < 0:
            line = -now.table.surface.length * 0.42
            if position.imag < line <= before.puck.position.y:
                self._shot.passed = position + velocity * (line - position.imag) / velocity.imag
        if velocity.imag > 0 < position.imag or not now.in_play:
            self._shot = None

    def feared_spot(self, puck: complex | None) -> complex | None:
        """Where shots from about there (with None, from anywhere) have come by often enough to be learned."""
        spots = [
            shot.passed
            for shot in self._conceded
            if shot.passed is not None and (puck is None or abs(shot.origin - puck) < _SAME_SPOT)
        ]
        alike = [spot for spot in spots if abs(spot - spots[-1]) < _SAME_ROUTE]
        return alike[-1] if len(alike) >= self._style.learns_after else None
