"""Running the game in a window: the start-up, then a frame at a time."""

import atexit
import contextlib
import gc
import math
import os
import statistics
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from shufflepuck.app.game import Game
from shufflepuck.audio.device import AudioDevice
from shufflepuck.bots.kernel.rollout import load_kernels
from shufflepuck.desktop.bot_watchdog import bot_watchdog
from shufflepuck.desktop.frame_pacing import FramePacer, frame_length
from shufflepuck.desktop.window import Window
from shufflepuck.render import palette
from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.render.gl.gpu import Gpu, Size
from shufflepuck.render.shader_warmup import warm_up_shaders

_USUAL_COMPILE = 22.0  # s
_SHORTEST_COMPILE = 6.0  # s
_USUAL_LOAD = 1.5  # s: a longer wait means that the kernel is being compiled
_PROGRESS_FRAME = 0.08  # s
_CAFE_SOUNDS_DELAY = 1.0  # s, so that making them does not compete with the first frames
_BAR_WIDTH = 380  # in the canvas's units
_BAR_HEIGHT = 8
_TITLE_COLOUR = "#ff5a9c"
_SMALLEST_LAYOUT = 16  # pixels


@dataclass(frozen=True)
class LaunchOptions:
    size: Size = (1280, 720)
    lockstep: bool = False
    frames: int | None = None  # quit after this many, run without a limit on their rate
    forced: dict[str, object] = field(default_factory=dict)
    bot_file: Path | None = None  # of a user's bot, which may hang


def run(options: LaunchOptions, opening: Callable[[Game], object] | None = None) -> dict[str, float]:
    """`opening` may send the game to a first screen. Returns the times of any counted frames, in ms."""
    window = Window(options.size)
    gpu = Gpu(window.context)
    forced = {**options.forced, "game_speed": 1.0} if options.lockstep else options.forced
    game = Game(gpu, forced)
    game.key_caps = window.key_caps
    game.navigator.late_motion = window.motion_since_poll
    game.online.clipboard = window
    speaker = AudioDevice(game.mixer)
    cafe_sounds = threading.Timer(_CAFE_SOUNDS_DELAY, _load_cafe_sounds, args=[speaker, game])
    try:
        started = time.perf_counter()
        if not _show_loading_screen(window, game.canvas):
            return {}
        if time.perf_counter() - started > _SHORTEST_COMPILE:  # then the driver's cache is empty too
            warm_up_shaders(gpu, window.screen)
        with bot_watchdog(window, options.bot_file) if options.bot_file else contextlib.nullcontext():
            if opening:
                opening(game)
            cafe_sounds.start()
            times = _main_loop(window, game, options)
    finally:
        cafe_sounds.cancel()
        speaker.close()
        game.close()
        window.close()
    return _summary(times) if times else {}


def _summary(times: list[float]) -> dict[str, float]:
    milliseconds = sorted(1000 * seconds for seconds in times)
    rank_of_p99 = math.ceil(0.99 * len(milliseconds))
    return {"median": statistics.median(milliseconds), "p99": milliseconds[rank_of_p99 - 1]}


def _show_loading_screen(window: Window, canvas: Canvas) -> bool:
    """Keep the window alive while another thread loads the kernel or, the first time, compiles it.

    Returns whether the player stayed.
    """
    started = time.perf_counter()
    is_loaded = threading.Event()
    threading.Thread(target=_load_kernel, args=[is_loaded], daemon=True).start()
    exit_code = 1
    try:
        while not is_loaded.is_set():
            if window.poll().consume("back") or window.is_closing:
                exit_code = 0
                return False
            if min(window.size) > 0:
                _show_progress(window, canvas, time.perf_counter() - started)
            is_loaded.wait(_PROGRESS_FRAME)
        return True
    finally:
        if not is_loaded.is_set():  # the compiler cannot be stopped, and may crash if Python shuts down
            atexit.register(os._exit, exit_code)


def _load_kernel(is_loaded: threading.Event) -> None:
    with contextlib.suppress(Exception):  # the main thread meets any error again, at its first match
        load_kernels()
    is_loaded.set()


def _load_cafe_sounds(speaker: AudioDevice, game: Game) -> None:
    """The game does not wait for these. They fade in once they are made."""
    if speaker.is_open():
        game.soundscape.load()


def _show_progress(window: Window, canvas: Canvas, waited: float) -> None:
    window.screen.viewport = 0, 0, *window.size
    window.screen.use()
    window.screen.clear(*palette.srgb(palette.PANEL))
    canvas.begin(window.size)
    _draw_progress(canvas, waited)
    canvas.draw()
    window.show()


def _draw_progress(canvas: Canvas, waited: float) -> None:
    x, y = canvas.width / 2, canvas.height / 2
    canvas.text("ShufflePuck", x, y - 50, 64, _TITLE_COLOUR, bold=True, align=0.5)
    share = math.tanh(1.6 * waited / _USUAL_COMPILE)  # nine tenths by the usual time, and never full
    filled = _BAR_HEIGHT + (_BAR_WIDTH - _BAR_HEIGHT) * share
    left, top = x - _BAR_WIDTH / 2, y + 20
    canvas.panel(Rect(left, top, _BAR_WIDTH, _BAR_HEIGHT), palette.BUTTON)
    canvas.panel(Rect(left, top, filled, _BAR_HEIGHT), palette.NEAR)
    if waited > _USUAL_LOAD:
        canvas.text("Compiling the physics. This happens only once.", x, y + 64, 18, palette.MUTED, align=0.5)


def _main_loop(window: Window, game: Game, options: LaunchOptions) -> list[float]:
    times: list[float] = []
    pacer = FramePacer(window.has_vsync)
    window.set_fullscreen(game.settings.fullscreen)
    _run_frame(window, game, 0.0)  # the first frame draws the room, and is not a frame of play
    gc.freeze()  # a full collection of all that is loaded by now would drop frames
    started = time.perf_counter()  # on Windows, `monotonic` may tick only 64 times a second
    measured = 0.0
    elapsed = frame_length(measured, options.lockstep)
    while not (window.is_closing or game.navigator.wants_to_quit or len(times) == options.frames):
        drawn = _run_frame(window, game, elapsed)
        shown = time.perf_counter()
        if not options.frames:
            time.sleep(max(0.0, pacer.next_start(started, drawn, shown, window.refresh_rate) - shown))
        ended = time.perf_counter()
        elapsed = frame_length(ended - started, options.lockstep, before=measured)
        measured = ended - started
        started = ended
        if options.frames:
            times.append(measured)
    return times


def _run_frame(window: Window, game: Game, elapsed: float) -> float:
    """Returns when its drawing was finished, which is before any wait for the screen."""
    inputs = window.poll(game.settings.controls)
    if window.gamepads.notices and not game.ui.notices.waiting:  # each waits its turn
        game.ui.notify(window.gamepads.notices.pop(0))
    game.display.refresh_rate = window.refresh_rate
    width, height = window.size
    game.update(inputs, elapsed, (max(width, _SMALLEST_LAYOUT), max(height, _SMALLEST_LAYOUT)))
    window.set_fullscreen(game.settings.fullscreen)
    window.capture_mouse(game.screen.captures_mouse)
    if min(window.size) == 0:
        return time.perf_counter()
    game.draw(window.screen, window.size)
    window.context.finish()
    drawn = time.perf_counter()
    window.show()
    window.context.finish()  # or the driver would queue up frames, each of them staler than the last
    return drawn
