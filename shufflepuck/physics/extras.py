"""What the game needs of a world beyond its public face: groups, traps, and quick unchecked access."""

import struct
from collections.abc import Callable
from functools import partial

from shufflepuck.physics.body import Body
from shufflepuck.physics.constants import HAND_GLIDE
from shufflepuck.physics.engine import engine
from shufflepuck.physics.state import BODY, DEFAULT_GROUP, LOG_CAPACITY, NOBODY
from shufflepuck.physics.vector import Vector
from shufflepuck.physics.world import MOTION

Motion = tuple[float, ...]  # x, y, vx, vy, angle, spin
Sample = tuple[float, float, float, float, int]  # x, y, vx, vy, impacts so far

_TARGET = struct.Struct("3dq")  # the fields of a BodyRow from target_x to glide
_TARGET_OFFSET = (BODY.fields or {})["target_x"][1]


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


def motion_reader(body: Body) -> Callable[[], Motion]:
    """Valid until another body is added to the world."""
    return partial(MOTION.unpack_from, body._world._bytes, body._index * BODY.itemsize)


def place(body: Body, motion: Motion) -> None:
    """Set a body's whole motion, with no checks."""
    x, y, vx, vy, angle, spin = motion
    body._write_pose(Vector(x, y), angle)
    row = body._row
    row.vx, row.vy, row.spin = vx, vy, spin


def retarget(body: Body, x: float, y: float, angle: float) -> None:
    """Give a driven body a new target, with no checks."""
    _TARGET.pack_into(body._world._bytes, body._index * BODY.itemsize + _TARGET_OFFSET, x, y, angle, HAND_GLIDE)


def trace(body: Body, count: int, stride: int) -> list[Sample]:
    """Run the body's world, and sample the body now and every `stride` cycles, until it stops."""
    world = body._world
    run, state, read = engine().run, world._state or world._index(), motion_reader(body)
    samples = []
    impacts = 0
    for _ in range(count):
        x, y, vx, vy, _, _ = read()
        samples.append((x, y, vx, vy, impacts))
        if not (vx or vy):
            break
        impacts += (logged := run(state, stride))
        while logged == LOG_CAPACITY:
            impacts += (logged := run(state, 0))
    return samples
