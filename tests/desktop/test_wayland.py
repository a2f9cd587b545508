"""The game on a real Wayland compositor. That runs in a window of its own, which xdotool works."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import pytest

from shufflepuck.desktop.window_system import choose_window_system
from tests.desktop.remote import Remote

DESKTOP = (800, 500)


@pytest.fixture
def wayland(display):
    """The environment of a desktop with no X11 at all."""
    if not shutil.which("weston"):
        pytest.skip("needs Weston: sudo apt-get install weston libwayland-egl1 libwayland-cursor0")
    command = ["weston", "--backend=x11-backend.so", "--socket=nested", "--use-pixman", "--no-config"]
    command += ["--idle-time=0", f"--width={DESKTOP[0]}", f"--height={DESKTOP[1]}"]
    with tempfile.TemporaryDirectory() as runtime:  # pytest's own folders are too deep for a socket
        environment = {**os.environ, "DISPLAY": display, "XDG_RUNTIME_DIR": runtime}
        environment.pop("WAYLAND_DISPLAY", None)
        with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as compositor:
            while not Path(runtime, "nested").exists():
                assert compositor.poll() is None
                time.sleep(0.02)
            yield {"XDG_RUNTIME_DIR": runtime, "WAYLAND_DISPLAY": "nested", "DISPLAY": ""}
            compositor.terminate()


class WaylandRemote(Remote):
    def take_window(self):
        self.window = self.xdotool("search", "--class", "weston").split()[0]
        self.xdotool("windowfocus", "--sync", self.window)


@pytest.mark.slow
def test_the_game_is_played_on_wayland_and_when_hidden_pauses_and_can_be_stopped(display, wayland, tmp_path):
    arguments = ["play", "--table", "cafe", "--size", "640x400", "--seed", 1]
    with WaylandRemote(display, tmp_path, *arguments, FRAME_SECONDS="0.1", **wayland) as game:
        assert game.state["on_wayland"]
        game.xdotool("keydown", "Left")
        game.until(lambda state: state["paddle"][0][0] < -0.2)
        game.xdotool("keyup", "Left")

        game.key("F11")
        game.until(lambda state: state["drawn_size"] == list(DESKTOP))
        game.frames(5)
        red, green, blue = np.asarray(game.picture())[310:360, 360:440].mean(axis=(0, 1))
        assert green > max(red, blue)  # the café's baize

        game.key("Escape")
        game.point(10, 10)  # GLFW learns where the pointer is from its first move after coming in
        game.click("Resume")
        paused = game.on("Play")
        game.until(lambda state: state["match"]["time"] > paused["match"]["time"])
        for _ in range(6):
            game.xdotool("mousemove_relative", 30, 0)
            game.frames()
        game.until(lambda state: state["paddle"][0][0] > 0)

        game.key("F11")
        game.until(lambda state: state["size"] == [640, 400])

        game.minimise()
        hidden = game.on("Pause")
        assert game.frames(10)["match"]["time"] == hidden["match"]["time"]
        game.process.send_signal(signal.SIGINT)
        assert game.exit_code() == 1
        assert game.process.stderr.read().strip() == "Aborted!"


@pytest.mark.parametrize(
    ("displays", "variant"),
    [
        ({"WAYLAND_DISPLAY": "wayland-0"}, "wayland"),
        ({"DISPLAY": ":0", "XDG_SESSION_TYPE": "wayland"}, "x11"),
        ({"DISPLAY": ":0", "WAYLAND_DISPLAY": "wayland-0"}, None),
        ({"DISPLAY": ":0", "PYGLFW_LIBRARY_VARIANT": "wayland"}, "wayland"),
    ],
)
def test_the_only_window_system_with_a_display_is_chosen(displays, variant, monkeypatch):
    monkeypatch.setattr(os, "environ", dict(displays))
    choose_window_system()
    assert os.environ.get("PYGLFW_LIBRARY_VARIANT") == variant
