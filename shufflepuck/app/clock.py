"""From real time to whole ticks."""

from shufflepuck.match.messages import TICK

_ORDINARY_FRAME = 0.016  # s
_LONGEST_FRAME = 0.1  # s
_STALL = 4  # times as long as the frame before
_ROUNDING = 1e-9  # ticks: a frame of exactly four ticks must not come out as three


def frame_length(measured: float, lockstep: bool, before: float = _ORDINARY_FRAME) -> float:
    """How much play a frame gets, given how long the last one took, and the one before that.

    Lost time stays lost. Play carries on after a stall as if there had been none,
    and on a machine that is always slow it slows in proportion.
    """
    is_stall = measured > _LONGEST_FRAME and measured > _STALL * before
    if lockstep or is_stall:
        return _ORDINARY_FRAME
    return min(measured, _LONGEST_FRAME)


class Ticker:
    def __init__(self) -> None:
        self._spare = 0.0  # seconds since the last tick

    @property
    def blend(self) -> float:
        """How far the picture should be from the tick before last to the last."""
        return max(0.0, self._spare / TICK)

    def advance(self, elapsed: float) -> list[float]:
        """For each tick that falls in this frame, how far through the frame it falls."""
        count = int((self._spare + elapsed) / TICK + _ROUNDING)
        shares = [((index + 1) * TICK - self._spare) / elapsed for index in range(count)]
        self._spare += elapsed - count * TICK
        return shares
