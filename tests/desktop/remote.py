"""Drives the real window with xdotool.

The game draws a frame only when a test asks for one, so a loaded machine changes nothing but the wait.
"""

import ctypes
import json
import os
import subprocess
import sys
import time

from PIL import ImageGrab

from tests.app.driving import way_to

FOR_EVER = 100_000  # frames


class Remote:
    def __init__(self, display, folder, *arguments, prefix=(), left=0, **environment):
        self._left = left
        self._display = display
        self._environment = {**os.environ, "DISPLAY": display}
        self._environment.pop("WAYLAND_DISPLAY", None)
        self._state = folder / "state.json"
        self._state.unlink(missing_ok=True)
        self._allowed = folder / "allowed"  # its size is the number of the last frame that may be drawn
        self._allowed.write_bytes(b"")
        python = os.environ.get("GAME_PYTHON", sys.executable)  # .ci/wine names one for Windows
        command = [*prefix, python, "-m", "tests.desktop.probe", self._state, *map(str, arguments)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        self.process = subprocess.Popen(command, env=self._environment | environment, text=True, **pipes)

    def __enter__(self):
        try:
            self.until(lambda state: state["frame"] > 0)
            self.take_window()
            self.frames()
        except BaseException:
            self.__exit__()
            raise
        return self

    def take_window(self):
        self.window = max(self.xdotool("search", "--name", "ShufflePuck").split(), key=int)  # the newest
        self.xdotool("windowmove", self.window, self._left, 0)
        self.focus()

    def focus(self):
        self.xdotool("windowfocus", "--sync", self.window)

    def run_freely(self):
        """As a game over a network must, or the other end would take it for lost."""
        self._allow(FOR_EVER)

    def hold(self, keys, seconds):
        self.xdotool("keydown", *keys, "sleep", seconds, "keyup", *keys)

    def __exit__(self, *_):
        self.process.kill()
        self._allow(FOR_EVER)  # with a user's bot, the window's own process must see that it is orphaned
        self.process.communicate()

    def xdotool(self, *arguments):
        return subprocess.check_output(["xdotool", *map(str, arguments)], env=self._environment, text=True)

    @property
    def state(self):
        return json.loads(self._state.read_text())

    def until(self, condition):
        deadline = time.monotonic() + 180  # only so that a failure ends; a first start compiles
        while True:
            state = self.state if self._state.exists() else None
            if state and condition(state):
                return state
            assert self.process.poll() is None, self.process.stderr.read()
            assert time.monotonic() < deadline, state
            if state:
                self._allow(state["frame"] + 1)
            time.sleep(0.002)

    def _allow(self, frame):
        os.truncate(self._allowed, max(frame, self._allowed.stat().st_size))

    def exit_code(self):
        self._allow(FOR_EVER)
        return self.process.wait(180)

    def frames(self, count=2):
        """By default, one in which the game takes its input, and one that shows what came of it."""
        start = self.state["frame"]
        return self.until(lambda state: state["frame"] >= start + count)

    def on(self, screen):
        self.until(lambda state: state["screen"] == screen)
        return self.frames()

    def key(self, *names):
        for name in names:
            self.xdotool("key", name)
            self.frames()

    def point(self, x, y):
        self.xdotool("mousemove", "--window", self.window, round(x), round(y))
        self.frames(1)

    def report_position(self, x, y):
        """As an absolute pointer does. `point` only warps the pointer, which makes no raw event."""
        xlib, xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        xlib.XOpenDisplay.restype = ctypes.c_void_p
        display = ctypes.c_void_p(xlib.XOpenDisplay(self._display.encode()))
        xtest.XTestFakeMotionEvent(display, 0, x, y, ctypes.c_ulong(0))
        xlib.XCloseDisplay(display)
        self.frames()

    def minimise(self):
        self._state.with_name("minimise").touch()

    def click(self, widget, across=0.5, wait=True):
        for group in way_to(widget, self.state["widgets"])[:-1]:
            self.click(group)
        x, y, width, height = self.until(lambda state: widget in state["widgets"])["widgets"][widget]
        self.point(x + across * width, y + height / 2)
        self.xdotool("mousedown", 1, "mouseup", 1)
        return self.frames() if wait else None

    def resize(self, width, height):
        self.xdotool("windowsize", self.window, width, height)
        self.until(lambda state: state["drawn_size"] == [width, height])
        self.frames()

    def picture(self):
        width, height = self.state["size"]
        return ImageGrab.grab((self._left, 0, self._left + width, height), xdisplay=self._display)
