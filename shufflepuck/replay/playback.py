"""Play that can be watched at any speed, with no simulation."""

import bisect
import functools
from collections.abc import Callable
from dataclasses import dataclass

from shufflepuck.match import Event
from shufflepuck.match.frame import Frame, between, from_far_end
from shufflepuck.match.messages import TICK, Side
from shufflepuck.table import Table
from shufflepuck.table.geometry.transforms import turned_round

_OTHER_SIDE: dict[Side | None, Side | None] = {"near": "far", "far": "near", None: None}


def heard_at_far_end(events: list[Event]) -> list[Event]:
    return [event._replace(side=_OTHER_SIDE[event.side], position=-event.position) for event in events]


@dataclass(frozen=True)
class Playback:
    names: tuple[str, str]
    ticks: int
    frame: Callable[[int], Frame]  # after each tick, from 0
    events: list[Event]  # in time order
    tables: list[tuple[int, Table]]  # each with the number of ticks before it

    @property
    def start(self) -> float:
        return self.frame(0).time

    @property
    def end(self) -> float:
        return self.frame(self.ticks - 1).time

    @functools.cached_property
    def goals(self) -> list[Event]:
        return [event for event in self.events if event.kind == "goal"]

    @functools.cached_property
    def winner(self) -> Side | None:
        """None if the match was left before its end."""
        return next((event.side for event in self.events if event.kind == "over"), None)

    def frame_at(self, time: float) -> Frame:
        last = self.ticks - 1
        place = min(max((time - self.start) / TICK, 0), last)
        index = int(place)
        return between(self.frame(index), self.frame(min(index + 1, last)), place - index)

    def table_at(self, time: float) -> Table:
        middle_of_tick = time / TICK - 0.5
        started = bisect.bisect(self.tables, middle_of_tick, key=lambda entry: entry[0])
        _, table = self.tables[max(0, started - 1)]
        return table

    def events_between(self, start: float, end: float) -> list[Event]:
        return self.events[self._events_until(start) : self._events_until(end)]

    def from_far_end(self) -> "Playback":
        near, far = self.names
        return Playback(
            (far, near),
            self.ticks,
            lambda tick: from_far_end(self.frame(tick)),
            heard_at_far_end(self.events),
            [(tick, turned_round(table)) for tick, table in self.tables],
        )

    def _events_until(self, time: float) -> int:
        return bisect.bisect(self.events, time, key=lambda event: event.time)
