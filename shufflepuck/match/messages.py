"""What passes between a match and its players."""

import math
from typing import Literal, NamedTuple, Protocol

from shufflepuck.physics import Vector
from shufflepuck.physics.constants import CYCLE
from shufflepuck.table import Table

CYCLES_PER_TICK = 4
TICK = CYCLES_PER_TICK * CYCLE  # s

Side = Literal["near", "far"]
SIDES: tuple[Side, Side] = ("near", "far")

# Commands are rounded to this many steps per metre or radian, so that a replay stores them exactly.
STEPS = 2**16
_FURTHEST = 1000.0  # m


class Command(NamedTuple):
    """Where a player wants the paddle, in that player's own frame. `angle` turns a block paddle."""

    target: tuple[float, float]
    angle: float = 0.0


class Motion(NamedTuple):
    position: Vector
    velocity: Vector
    angle: float
    spin: float


class View(NamedTuple):
    """The table as one player sees it, from the near end."""

    time: float
    score: tuple[int, int]  # mine, theirs
    table: Table
    puck: Motion
    me: Motion
    opponent: Motion
    in_play: bool = True  # False from a goal, a drop or a foul until the next serve


class Event(NamedTuple):
    """Something that happened, in the table's frame. docs/bots.md lists the kinds."""

    kind: Literal["strike", "rail", "post", "serve", "goal", "own_goal", "hole", "foul", "dead", "over"]
    time: float
    side: Side | None
    position: Vector
    speed: float = 0.0


class Bot(Protocol):
    def act(self, view: View) -> Command: ...


def in_steps(command: Command) -> tuple[int, int, int]:
    """A command's x, y and angle as whole numbers. Raises `ValueError` for anything but a sound command."""
    try:
        (x, y), angle = command.target, command.angle
        if not (abs(x) < _FURTHEST > abs(y)):
            x, y = (
                max(-_FURTHEST, min(value, _FURTHEST)) if math.isfinite(value) else value for value in (x, y)
            )
        if not abs(angle) < math.tau:
            angle = math.remainder(angle, math.tau)
        return round(x * STEPS), round(y * STEPS), round(angle * STEPS)
    except (AttributeError, TypeError, ValueError, OverflowError):
        raise ValueError(
            f"a command must be Command(target=(x, y), angle=0) with finite numbers, not {command!r:.200}"
        ) from None
