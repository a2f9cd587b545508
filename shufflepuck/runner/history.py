"""The last few seconds of a match: to draw between two ticks, and to show again in slow motion."""

from collections import deque

from shufflepuck.match import Command, Event
from shufflepuck.match.frame import Frame, between
from shufflepuck.match.internal import InternalMatch
from shufflepuck.match.messages import TICK
from shufflepuck.replay import Playback

_TICKS_KEPT = round(3 / TICK)


class History:
    """A listener."""

    def __init__(self, match: InternalMatch) -> None:
        self._match = match
        self._frames: deque[Frame] = deque(maxlen=_TICKS_KEPT)
        self._events: deque[Event] = deque(maxlen=_TICKS_KEPT)
        self.cut_to_present()

    def on_tick(self, near: Command, far: Command, events: list[Event]) -> None:
        self._frames.append(self._match.frame())
        self._events += events

    def cut_to_present(self) -> None:
        """Show the match as it now stands, with no blend from how it stood before."""
        frame = self._match.frame()
        self._frames += [frame, frame]

    def frame(self, blend: float) -> Frame:
        """That share of the way from the tick before last to the last."""
        return between(self._frames[-2], self._frames[-1], blend)

    def last_moments(self, names: tuple[str, str]) -> Playback:
        one_for_each_tick = {frame.time: frame for frame in self._frames}
        frames = list(one_for_each_tick.values())
        return Playback(names, len(frames), frames.__getitem__, list(self._events), [(0, self._match.table)])
