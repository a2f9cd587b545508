"""The real command. After each frame it writes what it shows to a file, and waits for `Remote` to go on.

PRETEND alters GLFW. FRAME_SECONDS fixes how much play each frame gets.
"""

import itertools
import json
import os
import signal
import sys
import time
from pathlib import Path
from types import SimpleNamespace

from shufflepuck.app.game import Game
from shufflepuck.cli import main
from shufflepuck.desktop.window_system import choose_window_system

choose_window_system()

import glfw  # noqa: E402

from shufflepuck.app import main_loop  # noqa: E402


def describe(game, size):
    window = glfw.get_current_context()
    view = game.session and game.session.match.view("near")
    scale = game.canvas.scale
    return {
        "screen": type(game.screen).__name__.removesuffix("Screen"),
        "size": size,
        "drawn_size": game.display.scene.view.size,
        "widgets": {name: [value * scale for value in box] for name, box in game.ui.boxes.items()},
        "words": game.canvas.words,
        "place": glfw.get_window_pos(window),
        "on_wayland": glfw.get_platform() == glfw.PLATFORM_WAYLAND,
        "captured": glfw.get_input_mode(window, glfw.CURSOR) == glfw.CURSOR_DISABLED,
        "raw_mouse": bool(glfw.get_input_mode(window, glfw.RAW_MOUSE_MOTION)),
        "refresh_rate": game.display.refresh_rate,
        "key_caps": game.key_caps,
        "match": view and {"time": view.time, "score": view.score, "in_play": view.in_play},
        "puck": view and view.puck,
        "paddle": view and view.me,
    }


def report_to(path):
    draw = Game.draw
    frames = itertools.count()

    def draw_and_report(game, target, size):
        draw(game, target, size)
        draft = path.with_suffix(".new")
        frame = next(frames)
        draft.write_text(json.dumps({"frame": frame, **describe(game, size)}))
        draft.replace(path)
        while path.with_name("allowed").stat().st_size <= frame:
            time.sleep(0.002)
        if (request := path.with_name("minimise")).exists():  # Weston has no key for it
            request.unlink()
            glfw.iconify_window(glfw.get_current_context())

    Game.draw = draw_and_report


def pretend_capture_is_refused():
    glfw.set_input_mode = lambda *_: None


def pretend_double_density():
    """As on a HiDPI screen, the window's own units are two pixels each."""
    get_size = glfw.get_window_size
    get_cursor = glfw.get_cursor_pos
    set_callback = glfw.set_cursor_pos_callback

    def set_halving_callback(window, callback):
        set_callback(window, lambda handle, x, y: callback(handle, x / 2, y / 2))

    glfw.get_window_size = lambda window: [side // 2 for side in get_size(window)]
    glfw.get_cursor_pos = lambda window: [place / 2 for place in get_cursor(window)]
    glfw.set_cursor_pos_callback = set_halving_callback


def pretend_second_screen():
    """The right half of the display is a screen of 144 Hz."""
    glfw.get_monitors = lambda: ["left", "right"]
    glfw.get_monitor_workarea = lambda monitor: (0 if monitor == "left" else 960, 0, 960, 900)
    glfw.get_video_mode = lambda monitor: SimpleNamespace(refresh_rate=75 if monitor == "left" else 144)


PRETENCES = {
    "nothing": lambda: None,
    "capture refused": pretend_capture_is_refused,
    "2x framebuffer": pretend_double_density,
    "second screen": pretend_second_screen,
}

# With a user's bot the window is in another process, which imports this file as __mp_main__.
if __name__ in ("__main__", "__mp_main__"):
    PRETENCES[os.environ.get("PRETEND", "nothing")]()
    report_to(Path(sys.argv[1]))
    if "FRAME_SECONDS" in os.environ:
        main_loop.frame_length = lambda *_, **__: float(os.environ["FRAME_SECONDS"])
if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job starts without it
    main(sys.argv[2:])
