"""Delayed sight, for the opponents, for users' bots and for the learning environments.

A delay line is a ring of slots, and the functions here say which to fill and which to read at each tick.
`LateViews` keeps views in the slots. The environments compile the same functions, and keep arrays there.
"""

import math
from typing import NamedTuple

from shufflepuck.match import Bot, Command, View
from shufflepuck.match.messages import TICK
from shufflepuck.physics.compiler import inlined

LONGEST_DELAY_MS = 10_000

_ROUNDING = 1e-9  # s


class DelayLine(NamedTuple):
    """Both numbers are in ticks. Ticks count from 0, and the sight of tick 0 must always be kept."""

    longest_delay: int
    stride: int = 1  # the line is read at the multiples of this, so only one sight in so many is needed


def delay_in_ticks(seconds: float) -> int:
    """Rounded up."""
    return math.ceil((seconds - _ROUNDING) / TICK)


@inlined
def slot_count(line: DelayLine) -> int:
    return line.longest_delay // line.stride + 1


@inlined
def will_be_read(line: DelayLine, tick: int, delay: int) -> bool:
    return (tick + delay) % line.stride == 0


@inlined
def slot_to_fill(line: DelayLine, tick: int) -> int:
    strides = (tick + line.stride - 1) // line.stride  # rounded up, so that tick 0 has a slot to itself
    return strides % slot_count(line)


@inlined
def slot_to_read(line: DelayLine, tick: int, delay: int) -> int:
    """Until the delay has passed, a player sees the first tick."""
    return slot_to_fill(line, max(0, tick - delay))


class LateViews:
    """A delay line of views. It keeps one in each stride, and so may show one up to a stride too late."""

    def __init__(self, line: DelayLine) -> None:
        self.next_tick = 0  # whose view it wants
        self._line = line
        self._views: dict[int, View] = {}  # by slot

    def keep(self, tick: int, view: View) -> None:
        """The view also stands for any earlier one that it wanted and was not given."""
        while self.next_tick <= tick:
            self._views[slot_to_fill(self._line, self.next_tick)] = view
            self.next_tick += self._line.stride

    def seen_at(self, tick: int, delay: int) -> View:
        """The line's longest delay must be a whole number of strides, and no less than this one."""
        since_kept = (tick - delay) % self._line.stride
        return self._views[slot_to_read(self._line, tick, delay + since_kept)]


class DelayedBot:
    """Any bot, made to see the table late. It still knows the time, and feels its own paddle as it is now."""

    def __init__(self, bot: Bot, delay_ms: int) -> None:
        self._bot = bot
        self._delay = delay_in_ticks(delay_ms / 1000)
        self._views = LateViews(DelayLine(self._delay))

    def act(self, view: View) -> Command:
        tick = self._views.next_tick
        self._views.keep(tick, view)
        seen = self._views.seen_at(tick, self._delay)
        return self._bot.act(seen._replace(time=view.time, me=view.me))
