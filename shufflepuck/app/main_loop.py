"""Running the game in a window: the start-up, then a frame at a time."""

import contextlib
import gc
import math
import statistics
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from shufflepuck.app.game import Game
from shufflepuck.app.loading_screen import LoadingScreen, PlayerLeft
from shufflepuck.audio.device import AudioDevice
from shufflepuck.bots.kernel.rollout import prepare_kernels
from shufflepuck.desktop.bot_watchdog import bot_watchdog
from shufflepuck.desktop.frame_pacing import FramePacer, frame_length
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.desktop.window import Window
from shufflepuck.physics.compiler import while_waiting
from shufflepuck.render.figures.mesh_cache import preload_meshes
from shufflepuck.render.gl.gpu import Gpu, Size

_EXTRAS_DELAY = 1.0  # s, so that making them does not compete with the first frames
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
    game.lobby.is_physics_ready = prepare_kernels
    speaker = AudioDevice(game.mixer)
    extras = threading.Timer(_EXTRAS_DELAY, _load_extras, args=[speaker, game])
    loading = LoadingScreen(window, gpu)
    times = []
    try:
        with contextlib.suppress(PlayerLeft), while_waiting(loading.wait_for_physics):
            loading.open()
            if not prepare_kernels():
                if opening:
                    loading.wait_for_physics()
                else:  # the café needs no physics
                    _finish_first_picture(window, game)
            with bot_watchdog(window, options.bot_file) if options.bot_file else contextlib.nullcontext():
                if opening:
                    opening(game)
                extras.start()
                times = _main_loop(window, game, options)
    finally:
        extras.cancel()
        speaker.close()
        game.close()
        window.close()
    return _summary(times) if times else {}


def _summary(times: list[float]) -> dict[str, float]:
    milliseconds = sorted(1000 * seconds for seconds in times)
    rank_of_p99 = math.ceil(0.99 * len(milliseconds))
    return {"median": statistics.median(milliseconds), "p99": milliseconds[rank_of_p99 - 1]}


def _finish_first_picture(window: Window, game: Game) -> None:
    """Unseen. Beside the compiler, a sketch would be slow to sharpen, and it is the player's first sight."""
    if min(window.size) > _SMALLEST_LAYOUT:
        game.update(Inputs(), 0.0, window.size)
        game.draw(window.screen, window.size)
        game.display.finish_draft()


def _load_extras(speaker: AudioDevice, game: Game) -> None:
    """The game does not wait for these. The café's sounds fade in once they are made."""
    preload_meshes()
    if speaker.is_open():
        game.soundscape.load()


def _main_loop(window: Window, game: Game, options: LaunchOptions) -> list[float]:
    times: list[float] = []
    pacer = FramePacer(window.has_vsync)
    window.set_fullscreen(game.settings.fullscreen)
    _run_frame(window, game, 0.0)  # the first frame draws the room, and is not a frame of play
    if options.frames:  # nor are those that finish it
        while game.display.is_blurred and min(window.size) > 0:  # a hidden window draws nothing
            _run_frame(window, game, 0.0)
        game.display.finish_draft()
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
