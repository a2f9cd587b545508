"""What to draw and to sound of a match whose last few ticks are a guess.

The other player's strike is always a surprise, so a puck that is drawn at the present would be seen to pass
through that paddle and jump. Instead, the puck's *time* is blended: it is a confirmed time near the other
paddle, and the present near one's own. So it keeps its true path, and is never late where one hits it.
"""

import math

from shufflepuck.match import Event
from shufflepuck.match.frame import Frame, Pose, between
from shufflepuck.match.messages import TICK
from shufflepuck.net.rollback import RollbackMatch
from shufflepuck.table.geometry.paddle import paddle_of

# From a paddle's edge to the puck's, in table lengths.
OWN_REACH = 0.06
_OTHER_REACH = 0.19

_RECOVERY = 1.5  # s in which the delay eases back after a late datagram
_SAME_TIME = 0.1  # s by which a rollback may move an impact
_SAME_PLACE = 0.05  # m, likewise
_CLOSE_ENOUGH = 0.05  # ticks
_IMPACTS = {"strike", "rail", "post", "bumper", "curve", "blocker", "stop"}


class Smoother:
    """Call `update` for each frame. Its times count ticks, with fractions, and never run backwards."""

    def __init__(self, match: RollbackMatch) -> None:
        table = match.confirmed.table
        length = table.surface.longer_side
        touching = paddle_of(table).radius + table.puck.radius
        self.frame = match.frames[0]
        self.present = 0.0
        self.puck_time = 0.0
        self._match = match
        self._own_reach = touching + OWN_REACH * length
        self._other_reach = touching + _OTHER_REACH * length
        self._delay = 0.0
        self._settled = 0.0  # a confirmed time that advances evenly
        self._guessed_until = 0  # the tick up to which impacts have been sounded
        self._confirmed_until = 0  # likewise for all events
        self._sounded_early: list[Event] = []

    def update(self, clock: float) -> list[Event]:
        """`clock` is in seconds. Returns the events to sound and show, none of which ever comes twice."""
        self._advance_times(max(0.0, clock / TICK - 1))  # local play is drawn a tick behind its clock too
        own, _ = self._paddles(self._frame_at(self.present))
        _, other = self._paddles(self._frame_at(self._settled))
        last_in_play = self._last_sure_time()
        self._advance_puck(own, other, last_in_play)
        drawn = self._frame_at(min(self.puck_time, last_in_play))
        near, far = (own, other) if self._match.side == "near" else (other, own)
        events = self._events_until(math.ceil(self.puck_time))
        self.frame = drawn._replace(
            time=self.present * TICK,
            poses=(drawn.puck, near, far, *drawn.blocks),
            score=self._match.frames[self._confirmed_until].score,
        )
        return events

    def _advance_times(self, present: float) -> None:
        unconfirmed = max(0.0, present - self._match.confirmed_ticks)
        easing = min(1.0, (present - self.present) * TICK / _RECOVERY)
        self._delay = max(unconfirmed, self._delay + (unconfirmed - self._delay) * easing)
        self._settled = max(self._settled, present - self._delay)
        self.present = present

    def _last_sure_time(self) -> float:
        """The puck waits on the goal line until the goal is confirmed, so that none is ever taken back."""
        frames = self._match.frames
        for tick in range(self._match.confirmed_ticks, math.ceil(self.present)):
            if frames[tick].in_play and not frames[tick + 1].in_play:
                return tick
        return self.present

    def _advance_puck(self, own: Pose, other: Pose, latest: float) -> None:
        """A tick at a time, until it is as recent as its place between the paddles asks."""
        time = max(self.puck_time, self._settled)
        if self._nearness(latest, own, other) == 1:  # it has come within reach, however fast
            time = max(time, latest)
        while time < latest:
            wanted = self._settled + self._nearness(time, own, other) * (self.present - self._settled)
            if wanted < time + _CLOSE_ENOUGH and wanted < latest:
                break
            time = min(time + 1, wanted, latest)
        self.puck_time = time

    def _nearness(self, time: float, own: Pose, other: Pose) -> float:
        """From 0 within the other player's reach to 1 within one's own."""
        frame = self._frame_at(time)
        puck = frame.puck
        to_own = math.hypot(puck.x - own.x, puck.y - own.y) - self._own_reach
        to_other = max(0.0, math.hypot(puck.x - other.x, puck.y - other.y) - self._other_reach)
        return to_other / (to_other + to_own) if frame.in_play and to_own > 0 else 1.0

    def _events_until(self, drawn_tick: int) -> list[Event]:
        """An impact sounds as it is drawn. All else waits until it is confirmed."""
        match = self._match
        events = []
        confirmed_tick = min(drawn_tick, match.confirmed_ticks)
        for tick in range(self._confirmed_until + 1, confirmed_tick + 1):
            events += [event for event in match.events[tick] if not self._has_sounded(event)]
        for tick in range(max(self._guessed_until, confirmed_tick) + 1, drawn_tick + 1):
            for event in match.events[tick]:
                if event.kind in _IMPACTS and not self._has_sounded(event):
                    self._sounded_early.append(event)
                    events.append(event)
        self._confirmed_until = confirmed_tick
        self._guessed_until = drawn_tick
        oldest = confirmed_tick * TICK - _SAME_TIME
        self._sounded_early = [event for event in self._sounded_early if event.time > oldest]
        return events

    def _has_sounded(self, event: Event) -> bool:
        return any(
            (early.kind, early.side) == (event.kind, event.side)
            and abs(early.time - event.time) < _SAME_TIME
            and abs(early.position - event.position) < _SAME_PLACE
            for early in self._sounded_early
        )

    def _frame_at(self, time: float) -> Frame:
        tick = math.ceil(time)
        frames = self._match.frames
        return frames[tick] if tick == time else between(frames[tick - 1], frames[tick], time - tick + 1)

    def _paddles(self, frame: Frame) -> tuple[Pose, Pose]:
        """One's own, and the other."""
        return (frame.near, frame.far) if self._match.side == "near" else (frame.far, frame.near)
