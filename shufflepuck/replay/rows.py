"""A tick as a row of whole numbers: the commands, each moving body's pose, the scoreboard and a digest."""

import itertools
import struct
import zlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from shufflepuck.match import Command
from shufflepuck.match.frame import Frame, Pose
from shufflepuck.match.internal import InternalMatch
from shufflepuck.match.messages import STEPS, TICK, in_steps

Rows = NDArray[np.int32]

_COMMAND_COLUMNS = 6
_CLOSING_COLUMNS = 5  # the two scores, whether the puck is in play, the shot clock, and the digest
_POSE_COLUMNS = len(Pose._fields)
_POSE_STEPS = 4096  # per metre or radian
_NO_CLOCK = -1
_DIGEST_BITS = 0xFFFF


def column_count(bodies: int) -> int:
    return _COMMAND_COLUMNS + _POSE_COLUMNS * bodies + _CLOSING_COLUMNS


def row_of(match: InternalMatch, near: Command, far: Command) -> list[int]:
    """The tick that has just been played with these commands."""
    frame = match.frame()
    poses = [round(value * _POSE_STEPS) for pose in frame.poses for value in pose]
    clock = _NO_CLOCK if frame.shot_clock is None else round(frame.shot_clock / TICK)
    return [*in_steps(near), *in_steps(far), *poses, *frame.score, int(frame.in_play), clock, _digest(match)]


def commands_in(row: Sequence[int]) -> tuple[Command, Command]:
    x, y, angle, far_x, far_y, far_angle = (steps / STEPS for steps in row[:_COMMAND_COLUMNS])
    return Command((x, y), angle), Command((far_x, far_y), far_angle)


def frame_in(row: Rows, time: float) -> Frame:
    poses = row[_COMMAND_COLUMNS:-_CLOSING_COLUMNS].reshape(-1, _POSE_COLUMNS) / _POSE_STEPS
    near_score, far_score, in_play, clock, _ = row[-_CLOSING_COLUMNS:].tolist()
    return Frame(
        time=time,
        poses=tuple(Pose(*pose) for pose in poses.tolist()),
        score=(near_score, far_score),
        in_play=bool(in_play),
        shot_clock=None if clock < 0 else clock * TICK,
    )


def _digest(match: InternalMatch) -> int:
    """Sixteen bits that depend on every bit of the motion."""
    values = list(itertools.chain.from_iterable(match.kinematics()))
    return zlib.crc32(struct.pack(f"<{len(values)}d", *values)) & _DIGEST_BITS
