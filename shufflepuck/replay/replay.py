"""A replay that has been read."""

import bisect
import functools
from dataclasses import dataclass
from typing import NamedTuple

from shufflepuck.match import Event
from shufflepuck.match.frame import Frame, Pose
from shufflepuck.match.messages import TICK
from shufflepuck.replay.format import ARITHMETIC
from shufflepuck.replay.reel import Reel
from shufflepuck.replay.rows import Rows, frame_in
from shufflepuck.table import Table
from shufflepuck.table.geometry.layout import layout_of


class Stretch(NamedTuple):
    """The play on one table. Live tuning starts a new stretch."""

    ticks_before: int
    table: Table
    rows: Rows


@dataclass(frozen=True)
class Replay:
    names: tuple[str, str]
    seed: int
    engine: str  # the release and the system that recorded it
    arithmetic: int
    stretches: list[Stretch]
    events: list[Event]
    is_cut_short: bool  # the file ends in a partial or damaged chunk

    @property
    def has_our_arithmetic(self) -> bool:
        """If not, its commands give another match here, and it can only be watched."""
        return self.arithmetic == ARITHMETIC

    @property
    def score(self) -> tuple[int, int]:
        return self.reel.frame(self.reel.ticks - 1).score

    @functools.cached_property
    def reel(self) -> Reel:
        ticks = sum(len(stretch.rows) for stretch in self.stretches)
        tables = [(stretch.ticks_before, stretch.table) for stretch in self.stretches]
        return Reel(self.names, ticks, self._frame, self.events, tables)

    def _frame(self, index: int) -> Frame:
        started = bisect.bisect(self.stretches, index, key=lambda stretch: stretch.ticks_before)
        stretch = self.stretches[started - 1]
        frame = frame_in(stretch.rows[index - stretch.ticks_before], (index + 1) * TICK)
        return frame if frame.blocks else _with_windmills(frame, stretch.table)


def _with_windmills(frame: Frame, table: Table) -> Frame:
    """Format 1 stored no windmills, since their poses follow from the time."""
    outlines = [piece.outline_at(frame.time) for piece in layout_of(table).moving_blocks]
    return frame._replace(poses=(*frame.poses, *(Pose(*one.position, one.angle) for one in outlines)))
