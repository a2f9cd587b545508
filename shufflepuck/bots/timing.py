"""When to meet the puck: the first moment at which it is in reach, and there is time to get ready."""

from typing import Literal, NamedTuple

from shufflepuck.bots.attack import IDEAS_PER_TICK
from shufflepuck.bots.navigation import Terrain
from shufflepuck.bots.prediction import STEP, Path
from shufflepuck.bots.roster import Style
from shufflepuck.match.messages import TICK
from shufflepuck.table.geometry.paddle import paddle_of

SHOT_SPEED = 2.0  # m/s: a faster puck is a shot, and not just a loose one

_LAST_CHANCE = 0.4  # s: a puck that is nearer the goal than this is blocked, not struck
_LONGEST_TRIP = 3.0  # s to a puck that has stopped
_DIGGING = 0.3  # s for the extra ideas that a puck by a wall needs
_COMING_CLEAR = 1.2  # s for which a rolling puck is given the chance to leave a wall by itself
_SWING = 0.08  # s
_TRAP = 0.14  # s


class Chance(NamedTuple):
    kind: Literal["strike", "trap"]
    time: float


class Timing(NamedTuple):
    terrain: Terrain
    style: Style
    path: Path
    now: float
    paddle: complex
    hand_speed: float

    def first_chance(self, danger: int | None, fastest_volley: float, may_trap: bool) -> Chance | None:
        path = self.path
        is_under_fire = path.velocity_at(self.now).imag < -SHOT_SPEED
        for index in range(path.index_at(self.now), self._horizon(danger), 2):
            x, y, vx, vy, _, _ = path.samples[min(index, len(path.samples) - 1)]
            if y > self.terrain.table.puck.radius * 0.9:
                continue
            if is_under_fire and vy > 0:
                return None  # it does not leave the goal on the hope of a rebound
            puck, speed, time = complex(x, y), abs(complex(vx, vy)), path.time_of(index)
            spare = time - self.now - abs(puck - self.paddle) / self.hand_speed
            if speed <= fastest_volley:
                if spare > self._preparation(puck) and not self._will_come_clear(puck, speed, time):
                    return Chance("strike", time)
            elif may_trap and vy < 0 and spare > _TRAP and self.paddle.imag < y < -0.45 * self.terrain.depth:
                return Chance("trap", time)
        return None

    def _horizon(self, danger: int | None) -> int:
        if danger is not None:
            return danger - round(_LAST_CHANCE / STEP)
        comes_to_rest = not self.path.ending and self.path.samples[-1][2:4] == (0, 0)
        return len(self.path.samples) + comes_to_rest * round(_LONGEST_TRIP / STEP)

    def _preparation(self, puck: complex) -> float:
        table, style = self.terrain.table, self.style
        berth = paddle_of(table).radius + table.puck.radius
        detour = berth * (2.5 if puck.imag < self.paddle.imag + berth else 0.7)
        windup = max(_DIGGING, style.windup) if self.terrain.is_cramped(puck) else style.windup
        return style.ideas / IDEAS_PER_TICK * TICK + detour / self.hand_speed + windup + _SWING

    def _will_come_clear(self, puck: complex, speed: float, time: float) -> bool:
        return speed > 0.15 and time < self.now + _COMING_CLEAR and self.terrain.is_cramped(puck)
