"""A recording, played."""

import math
from collections.abc import Callable
from typing import Any

import matplotlib
import numpy as np
from matplotlib.animation import FuncAnimation
from matplotlib.figure import Figure

from shufflepuck.physics.recording import Recording
from shufflepuck.plot.world import Plan

_FRAME_LENGTH = 0.04  # s: a GIF counts in hundredths
# A recording is slowed down or sped up if it would not last between these.
_SHORTEST = 1.0  # s
_LONGEST = 20.0  # s
_MS = 1000  # in a second


def animate(recording: Recording) -> FuncAnimation:
    """Return an animation, to `save`, to play with `pyplot.show`, or to end a notebook's cell with."""
    if not isinstance(recording, Recording):
        raise TypeError(f"animate takes a recording from world.record, not a {type(recording).__name__}")
    times = recording.times
    samples, frame_length, speed = _frames_of(len(times), float(times[-1] - times[0]))
    plan = Plan(recording.world, recording.motions, None, with_crowd_paths=False)
    pace = "" if speed == 1 else f"   (at {speed:.3g} times real speed)"
    clock = plan.axes.set_title("", loc="left", y=1, family="monospace", size="medium")

    def show(sample: int) -> tuple[()]:
        plan.show(sample)
        clock.set_text(f"t = {times[sample]:.3f} s{pace}")
        return ()

    figure = plan.axes.figure
    assert isinstance(figure, Figure)
    show(0)
    figure.draw_without_rendering()
    figure.set_layout_engine(None)  # laying out each frame anew would take longer than drawing it
    return _Animation(figure, show, samples, frame_length)


def _frames_of(count: int, duration: float) -> tuple[list[int], float, float]:
    """The samples to show, the seconds for which each is shown, and the speed over real time."""
    if count == 1:
        return [0], _FRAME_LENGTH, 1
    playing_time = float(np.clip(duration, _SHORTEST, _LONGEST))
    sample_length = playing_time / (count - 1)
    stride = max(1, round(_FRAME_LENGTH / sample_length))
    return (
        [*range(0, count - 1, stride), count - 1],
        stride * sample_length,
        round(duration / playing_time, 9),
    )


class _Animation(FuncAnimation):
    """It plays with no more ado, in a script and in a notebook."""

    def __init__(
        self, figure: Figure, show: Callable[[int], Any], samples: list[int], seconds: float
    ) -> None:
        super().__init__(figure, show, samples, interval=seconds * _MS)
        self._figure = figure
        self._is_saving = False
        # A figure does not keep its animation alive, so `animate(recording); show()` would stand still.
        figure.canvas.mpl_connect("close_event", lambda _: self)

    def save(self, *arguments: Any, **options: Any) -> None:
        self._is_saving = True
        try:
            super().save(*arguments, **options)
        finally:
            self._is_saving = False

    def _post_draw(self, framedata: int, blit: bool) -> None:
        """Saving draws each frame anyway, so drawing it for the screen too would double the wait."""
        if not self._is_saving:
            self._figure.canvas.draw_idle()

    def _repr_html_(self) -> str:
        from matplotlib import pyplot

        pyplot.close(self._figure)  # or the notebook would show a still picture too
        with matplotlib.rc_context({"animation.embed_limit": math.inf}):  # or the end might be left out
            return self.to_jshtml()
