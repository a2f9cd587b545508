"""What is drawn of a match at one moment."""

import math
from typing import NamedTuple

from shufflepuck.table import Table
from shufflepuck.table.geometry.floorplan import half_of
from shufflepuck.table.geometry.layout import FAR, NEAR, layout_of

# The moving bodies come in this order: the puck, each side's paddle, then the table's moving blocks.
_PUCK = 0
_FIRST_PADDLE = 1
FIRST_BLOCK = 3


class Pose(NamedTuple):
    x: float
    y: float
    angle: float


class Frame(NamedTuple):
    """A replay stores one of these for each tick."""

    time: float
    poses: tuple[Pose, ...]  # of each moving body
    score: tuple[int, int]
    in_play: bool
    shot_clock: float | None  # seconds left for the side that the puck is on

    @property
    def puck(self) -> Pose:
        return self.poses[_PUCK]

    @property
    def near(self) -> Pose:
        return self.poses[_FIRST_PADDLE + NEAR]

    @property
    def far(self) -> Pose:
        return self.poses[_FIRST_PADDLE + FAR]

    @property
    def blocks(self) -> tuple[Pose, ...]:
        """One for each of the layout's `moving_blocks`."""
        return self.poses[FIRST_BLOCK:]


def still_frame(table: Table) -> Frame:
    """The table as a match might begin. Unlike a match, this needs no compiled code."""
    near, far = half_of(table, NEAR), half_of(table, FAR)
    poses = [Pose(*place, 0.0) for place in (near.best_serve_spot, near.start, far.start)]
    return Frame(0.0, (*poses, *block_poses(table)), score=(0, 0), in_play=True, shot_clock=None)


def block_poses(table: Table, time: float = 0.0) -> list[Pose]:
    """Of the moving blocks, that many seconds into a match in which nothing has hit them."""
    outlines = [piece.outline_at(time) for piece in layout_of(table).moving_blocks]
    return [Pose(*outline.position, outline.angle) for outline in outlines]


def from_far_end(frame: Frame) -> Frame:
    """As the far player sees it. Every body looks the same after half a turn, so angles stay."""
    poses = (frame.puck, frame.far, frame.near, *frame.blocks)
    near_score, far_score = frame.score
    return frame._replace(
        poses=tuple(Pose(-x, -y, angle) for x, y, angle in poses), score=(far_score, near_score)
    )


def between(earlier: Frame, later: Frame, share: float) -> Frame:
    """A frame part of the way from one to another."""
    time = earlier.time + (later.time - earlier.time) * share
    if len(earlier.poses) != len(later.poses):  # the table was changed between them
        return later._replace(time=time)
    poses = [_blend(start, end, share) for start, end in zip(earlier.poses, later.poses, strict=True)]
    if not earlier.in_play:
        poses[_PUCK] = later.puck  # a puck that has just been served does not fly to its spot
    return later._replace(time=time, poses=tuple(poses))


def _blend(start: Pose, end: Pose, share: float) -> Pose:
    turn = math.remainder(end.angle - start.angle, math.tau)  # a change of table drops whole turns
    return Pose(
        start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share, start.angle + turn * share
    )
