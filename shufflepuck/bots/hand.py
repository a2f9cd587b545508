"""A bot's hand between strokes: it goes where it is sent, round walls and round the puck."""

from shufflepuck.bots.navigation import Terrain
from shufflepuck.bots.prediction import Path
from shufflepuck.match.messages import TICK

_STEADY = 0.006  # m: it ignores a smaller change of mind
_EASING = 0.05  # s: when it is in no hurry, it slows as it arrives
_WIDEST_SPREAD = 0.04  # m
_FORESIGHT = 0.15  # s: the furthest ahead that it looks for the puck


class Hand:
    def __init__(self, position: complex, speed: float) -> None:
        self.position = self.destination = self._waypoint = position
        self.speed = speed
        self.angle = 0.0
        self.is_urgent = False

    def head_for(self, destination: complex, is_urgent: bool = False) -> None:
        if abs(destination - self.destination) > _STEADY:
            self.destination = destination
        self.is_urgent, self.angle = is_urgent, 0.0

    def line_up(self, destination: complex, angle: float) -> None:
        """For a stroke, where every millimetre counts."""
        self.destination, self.angle, self.is_urgent = destination, angle, True

    def rest_at(self, position: complex) -> None:
        self.position = self._waypoint = position

    def find_way(self, terrain: Terrain, paddle: complex, now: float, puck: Path | None) -> None:
        """`puck` is its expected path, if it is to be avoided."""
        is_held_up = abs(paddle - self.position) > 0.05 + 0.03 * self.speed
        if is_held_up:
            self.position = paddle
        self._waypoint = terrain.waypoint(self.position, self.destination)
        if puck:
            arrival = now + min(_FORESIGHT, abs(puck.position_at(now) - self.position) / self.speed)
            later = puck.position_at(arrival)
            behind = puck.position_at(now) - later  # the ground that it covers meanwhile is avoided too
            spread = min(abs(behind) / 2, _WIDEST_SPREAD)
            middle = later + behind * spread / max(abs(behind), 1e-9)
            self._waypoint = terrain.round_the_puck(self.position, self._waypoint, middle, spread)

    def move(self) -> None:
        way = self._waypoint - self.position
        distance = abs(way)
        if distance > 1e-4:
            speed = self.speed if self.is_urgent else min(self.speed, distance / _EASING)
            self.position += way * min(1.0, speed * TICK / distance)
