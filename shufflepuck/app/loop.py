"""Running the game in a window: the start-up, then a frame at a time."""

import gc
import math
import os
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field

from shufflepuck.app.clock import frame_length
from shufflepuck.app.game import Game
from shufflepuck.app.screens.title import Title
from shufflepuck.app.window import Window
from shufflepuck.audio.speaker import Speaker
from shufflepuck.match.rulebook import rulebook
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box, Canvas
from shufflepuck.render.gl.gpu import Gpu, Size

_USUAL_COMPILE = 12.0  # s


@dataclass(frozen=True)
class Options:
    size: Size = (1280, 720)
    lockstep: bool = False
    frames: int | None = None  # quit after this many, run without a limit on their rate
    forced: dict[str, object] = field(default_factory=dict)


def run(options: Options, opening: Callable[[Game], object] | None = None) -> dict[str, float]:
    """`opening` may send the game to a first screen. Returns the times of any counted frames, in ms."""
    window = Window(options.size)
    game = Game(Gpu(window.context), Title(), options.forced)
    speaker = Speaker(game.mixer)
    try:
        _load(window, game.canvas)
        if opening:
            opening(game)
        times = _play(window, game, options)
    finally:
        speaker.close()
        game.close()
        window.close()
    if not times:
        return {}
    return {
        "median": 1000 * statistics.median(times),
        "p99": 1000 * sorted(times)[math.ceil(0.99 * len(times)) - 1],
    }


def _load(window: Window, canvas: Canvas) -> None:
    """Keep the window alive while another thread loads the kernel or, the first time, compiles it."""
    started = time.monotonic()
    loading = ThreadPoolExecutor(1).submit(rulebook)
    while not loading.done():
        if window.poll().took("back") or window.is_closing:
            os._exit(0)  # the compiler cannot be interrupted, and nothing is open that needs saving
        if min(window.size):
            window.screen.viewport = 0, 0, *window.size
            window.screen.use()
            window.screen.clear(*palette.srgb(palette.PANEL))
            canvas.begin(window.size)
            _progress(canvas, time.monotonic() - started)
            canvas.draw()
            window.show()
        wait([loading], timeout=0.08)
    loading.result()


def _progress(canvas: Canvas, waited: float) -> None:
    x, y = canvas.width / 2, canvas.height / 2
    canvas.text("ShufflePuck", x, y - 50, 64, "#ff5a9c", bold=True, align=0.5)
    canvas.panel(Box(x - 190, y + 20, 380, 8), palette.BUTTON)
    canvas.panel(Box(x - 190, y + 20, 8 + 372 * math.tanh(1.6 * waited / _USUAL_COMPILE), 8), palette.NEAR)
    if waited > 1.5:
        canvas.text("Compiling the physics. This happens only once.", x, y + 64, 18, palette.MUTED, align=0.5)


def _play(window: Window, game: Game, options: Options) -> list[float]:
    times: list[float] = []
    shortest = 0.0 if options.frames else 0.97 / window.refresh_rate  # vsync may not hold the rate down
    window.set_fullscreen(game.settings.fullscreen)
    _frame(window, game, 0.0)  # the first frame draws the room, and is not a frame of play
    gc.freeze()  # a full collection of all that is loaded by now would drop frames
    last, measured = time.monotonic(), 0.0
    while not (window.is_closing or game.wants_to_quit or len(times) == options.frames):
        _frame(window, game, frame_length(measured, options.lockstep))
        time.sleep(max(0.0, last + shortest - time.monotonic()))
        now = time.monotonic()
        last, measured = now, now - last
        if options.frames:
            times.append(measured)
    return times


def _frame(window: Window, game: Game, elapsed: float) -> None:
    inputs, (width, height) = window.poll(), window.size
    game.update(inputs, elapsed, (max(width, 16), max(height, 16)))
    window.set_fullscreen(game.settings.fullscreen)
    window.capture_mouse(game.screen.captures_mouse)
    if min(window.size) > 0:
        game.draw(window.screen, window.size)
        window.show()
