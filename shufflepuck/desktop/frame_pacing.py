"""How much play a frame gets, and when to begin it."""

from collections import deque

_SHORTEST_FRAME = 0.97  # of the screen's period, so that vsync sets the pace where it works
_MARGIN = 0.003  # s to spare, for the desktop's own work and a late waking
_REMEMBERED_FRAMES = 30

_ORDINARY_FRAME = 0.016  # s
_LONGEST_FRAME = 0.1  # s
_STALL = 4  # times as long as the frame before


def frame_length(measured: float, lockstep: bool, before: float = _ORDINARY_FRAME) -> float:
    """How much play a frame gets, given how long the last one took, and the one before that.

    Lost time stays lost. Play carries on after a stall as if there had been none,
    and on a machine that is always slow it slows in proportion.
    """
    is_stall = measured > _LONGEST_FRAME and measured > _STALL * before
    if lockstep or is_stall:
        return _ORDINARY_FRAME
    return min(measured, _LONGEST_FRAME)


class FramePacer:
    """Begins a frame as late as still has it ready for the screen, so that its input is fresh.

    Times are in seconds, on any one clock.
    """

    def __init__(self, has_vsync: bool) -> None:
        self._shortest_frame = _SHORTEST_FRAME if has_vsync else 1.0
        self._costs: deque[float] = deque(maxlen=_REMEMBERED_FRAMES)

    def next_start(self, started: float, drawn: float, shown: float, refresh_rate: float) -> float:
        """Given when the last frame was begun, was finished, and reached the screen.

        With vsync, a frame that is begun at once waits for the screen while its input goes stale.
        """
        period = 1 / refresh_rate
        self._costs.append(drawn - started)
        just_in_time = shown + period - max(self._costs) - _MARGIN
        return max(just_in_time, started + self._shortest_frame * period)
