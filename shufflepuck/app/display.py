"""Keeps the scene in step with what the screens ask to show, and picks the quality."""

import statistics
import time
from collections.abc import Sequence
from typing import NamedTuple

import moderngl

from shufflepuck.match import Event
from shufflepuck.match.frame import Frame
from shufflepuck.render.gl.gpu import Gpu, Size
from shufflepuck.render.scene import Guide, Look, Scene, appearance
from shufflepuck.table import Table

_RESIZE_SETTLES = 0.25  # s


class Showing(NamedTuple):
    table: Table
    opponent: str
    frame: Frame
    elapsed: float  # of the match's own time, which a pause stops
    events: Sequence[Event] = ()
    guides: Sequence[Guide] = ()
    covered_below: float = 0.0  # the share of the window's height that the screen covers


class AutoQuality:
    """Starts low. Tries high if low is very quick, and keeps it only if that is quick too."""

    _FRAMES = 20
    _SECONDS_ALLOWED = (0.004, 0.012)  # at low to try high, and at high to stay

    def __init__(self) -> None:
        self.choice, self.is_settled = "low", False
        self._times: list[float] = []

    def record(self, seconds: float) -> None:
        self._times.append(seconds)
        if len(self._times) == self._FRAMES:
            was_high = self.choice == "high"
            is_quick = statistics.median(self._times) < self._SECONDS_ALLOWED[was_high]
            self.choice, self.is_settled, self._times = (
                "high" if is_quick else "low",
                was_high or not is_quick,
                [],
            )


class Display:
    def __init__(self, gpu: Gpu) -> None:
        self.scene: Scene | None = None
        self._gpu = gpu
        self._auto = AutoQuality()
        self._size: Size = (0, 0)
        self._resized_at = 0.0

    def draw(
        self,
        target: moderngl.Framebuffer,
        size: Size,
        showing: Showing,
        camera: str,
        quality: str,
        is_calm: bool,
    ) -> None:
        is_measured = quality == "auto" and not self._auto.is_settled
        scene = self._scene(
            Look(
                appearance(showing.table),
                size,
                camera,
                self._auto.choice if quality == "auto" else quality,
                showing.covered_below,
            )
        )
        scene.set_opponent(showing.opponent)
        scene.keep_time(showing.frame.time)
        scene.effects.is_calm = is_calm
        scene.react(showing.events)
        if is_measured:
            self._gpu.context.finish()
        started = time.perf_counter()
        scene.draw(target, size, showing.frame, showing.elapsed, showing.guides)
        if is_measured:
            self._gpu.context.finish()
            self._auto.record(time.perf_counter() - started)

    def release(self) -> None:
        if self.scene:
            self.scene.release()
            self.scene = None

    def _scene(self, look: Look) -> Scene:
        if look.size != self._size:
            self._size, self._resized_at = look.size, time.monotonic()
        is_resizing = time.monotonic() - self._resized_at < _RESIZE_SETTLES
        if self.scene is None or self.scene.look != (
            look._replace(size=self.scene.look.size) if is_resizing else look
        ):
            self.release()
            self.scene = Scene(self._gpu, look)
        return self.scene
