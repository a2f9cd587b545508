"""What the game needs of a world beyond its public face: groups, traps, and quick unchecked access."""

import math
import struct
from collections.abc import Callable
from functools import partial

from shufflepuck.physics.body import Body
from shufflepuck.physics.constants import HAND_GLIDE
from shufflepuck.physics.engine import engine
from shufflepuck.physics.state import ALL_GROUPS, BODY, DEFAULT_GROUP, LOG_CAPACITY, NOBODY
from shufflepuck.physics.world import MOTION, World

Motion = tuple[float, ...]  # x, y, vx, vy, angle, spin

# Runs of a BodyRow's fields. Packing one is ten times quicker than setting a field through numpy.
_OFFSETS = {name: field[1] for name, field in (BODY.fields or {}).items()}
_TARGET = struct.Struct("3dq")  # target_x to glide
_AIM = struct.Struct("3d")  # aim_x to aim_angle
_TURN = struct.Struct("2d")  # cos and sin
_CLEARANCE = struct.Struct("d")
_CATCH = struct.Struct("2q")  # sees and caught_by


def join_group(body: Body, group: int) -> None:
    """Move a body out of the default group. Groups are single bits."""
    body._row.group = group
    body._disturb()


def stop_only(body: Body, groups: int) -> None:
    """Let all bodies outside these groups pass through a body."""
    body._row.sees = groups
    body._disturb()


def make_trap(body: Body) -> None:
    """Make a fixed body catch any body of the default group whose centre enters it.

    That is reported as an impact. The caught body stops, and meets nothing until it is placed again.
    """
    body._row.is_trap = 1
    stop_only(body, DEFAULT_GROUP)


def caught_by(body: Body) -> Body | None:
    index = body._row.caught_by
    return None if index == NOBODY else body._world._bodies[index]


def set_aside(body: Body) -> None:
    """Stop a body, as if it had caught itself."""
    row = body._row
    row.caught_by, row.sees = row.index, 0
    row.vx = row.vy = row.spin = 0.0


def motion_of(body: Body) -> Motion:
    return body._world._motion(body._index)


def motion_reader(body: Body) -> Callable[[], Motion]:
    """A quicker `motion_of`, for loops. Valid until another body is added to the world."""
    return partial(MOTION.unpack_from, body._world._bytes, body._index * BODY.itemsize)


def place(body: Body, motion: Motion) -> None:
    """Set a mover's whole motion, with no checks. If a hand holds it, the hand starts from there."""
    x, y, _, _, angle, _ = motion
    memory, start = body._world._bytes, body._index * BODY.itemsize
    MOTION.pack_into(memory, start, *motion)
    _TURN.pack_into(memory, start + _OFFSETS["cos"], math.cos(angle), math.sin(angle))
    _AIM.pack_into(memory, start + _OFFSETS["aim_x"], x, y, angle)
    _CLEARANCE.pack_into(memory, start + _OFFSETS["clearance"], -1.0)
    _CATCH.pack_into(memory, start + _OFFSETS["sees"], ALL_GROUPS, NOBODY)


def retarget(body: Body, x: float, y: float, angle: float) -> None:
    """Give a driven body a new target, with no checks."""
    start = body._index * BODY.itemsize + _OFFSETS["target_x"]
    _TARGET.pack_into(body._world._bytes, start, x, y, angle, HAND_GLIDE)


def stepper(world: World) -> Callable[[int], int]:
    """A `step` that only counts the impacts. Valid until a fixed body is added or moved."""
    run, state = engine().run, world._state or world._index()

    def step(cycles: int) -> int:
        impacts = logged = run(state, cycles)
        while logged == LOG_CAPACITY:
            impacts += (logged := run(state, 0))
        return impacts

    return step
