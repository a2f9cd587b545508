"""What passes between a match and its players."""

import math
from typing import Literal, NamedTuple, Protocol

from shufflepuck.physics import Vector
from shufflepuck.physics.constants import CYCLE
from shufflepuck.table import Table

CYCLES_PER_TICK = 4
TICK = CYCLES_PER_TICK * CYCLE  # s

# Views and commands are made at every tick. This makes a named tuple in half the time of its own constructor.
build = tuple.__new__

Side = Literal["near", "far"]
SIDES: tuple[Side, Side] = ("near", "far")
Kind = Literal[
    "strike",
    "rail",
    "post",
    "bumper",
    "curve",
    "blocker",
    "stop",
    "ice",
    "cloth",
    "serve",
    "goal",
    "own_goal",
    "hole",
    "foul",
    "dead",
    "over",
]

# Commands are rounded to this many steps per metre or radian, so that a replay stores them exactly.
STEPS = 2**16
Steps = tuple[int, int, int]  # a command's x, y and angle, so rounded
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
    blocks: tuple[Motion, ...] = ()  # one for each of the table's blocks


class Event(NamedTuple):
    """Something that happened, in the table's frame. docs/bots.md lists the kinds."""

    kind: Kind
    time: float
    side: Side | None
    position: Vector
    speed: float = 0.0


class Bot(Protocol):
    def act(self, view: View) -> Command: ...


def in_steps(command: Command) -> Steps:
    """Raises `ValueError` for anything but a sound command."""
    try:
        x, y = command.target
        angle = command.angle
        if abs(angle) >= math.tau:
            angle = math.remainder(angle, math.tau)
        if abs(x) > _FURTHEST or abs(y) > _FURTHEST:
            x, y = _brought_near(x), _brought_near(y)
        return round(x * STEPS), round(y * STEPS), round(angle * STEPS)
    except (AttributeError, TypeError, ValueError, OverflowError):  # rounding refuses NaN and infinity
        raise ValueError(
            f"a command must be Command(target=(x, y), angle=0) with finite numbers, not {command!r:.200}"
        ) from None


def _brought_near(length: float) -> float:
    return min(_FURTHEST, max(-_FURTHEST, length)) if math.isfinite(length) else length
