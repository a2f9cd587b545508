"""From a movement of the mouse to the frame that shows it: `python -m benchmarks.latency [WxH]`.

It runs `shufflepuck play` on an X display, moves the real pointer, and watches the paddle in the window's
pixels. So it counts all that lies between the two, except for the mouse's own cable and the monitor.
"""

import contextlib
import ctypes
import ctypes.util
import itertools
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from shufflepuck import Match, load_table
from shufflepuck.match.messages import TICK
from shufflepuck.render.cameras import fitted
from shufflepuck.render.room.stage import Stage

TABLE = load_table("classic")
FLICKS = 100
FLICK = 20  # counts of the mouse, all at once
SWEEPS = 10
SWEEP_LENGTH = 240  # counts
SWEEP_SPEED = 500  # counts a second, which moves the paddle at 1.1 m/s
ASIDE = 220  # counts, which take the paddle out of the stretch that is watched
WATCHED = 0.19  # of the window's width, to each side of its middle

LOOK_EVERY = 0.0005  # s
SETTLING = 0.15  # s
WARMING_UP = 4.0  # s, in which the picture is finished and the quality is picked
LONGEST_WAIT = 2.0  # s
CHANGED = 90  # in the sum of a pixel's three colours
MOVED = 1.0  # pixels

_ALL_PLANES = ctypes.c_ulong(-1)
_WHOLE_PIXELS = 2  # Xlib's ZPixmap
_BYTES_PER_PIXEL = 4


class _Image(ctypes.Structure):
    """The start of Xlib's XImage."""

    _fields_ = (
        ("width", ctypes.c_int),
        ("height", ctypes.c_int),
        ("offset", ctypes.c_int),
        ("format", ctypes.c_int),
        ("data", ctypes.c_void_p),
    )


class XDisplay:
    """xdotool takes milliseconds to start, which is too long for timing a frame, so this calls Xlib."""

    def __init__(self) -> None:
        self._xlib = ctypes.CDLL(ctypes.util.find_library("X11"))
        self._xtest = ctypes.CDLL(ctypes.util.find_library("Xtst"))
        self._xlib.XOpenDisplay.restype = ctypes.c_void_p
        self._xlib.XGetImage.restype = ctypes.POINTER(_Image)
        self._display = ctypes.c_void_p(self._xlib.XOpenDisplay(None))
        if not self._display:
            raise SystemExit("There is no X display. Run this under xvfb-run.")
        self.root: int = self._xlib.XDefaultRootWindow(self._display)

    def move_mouse(self, counts: int) -> None:
        """To the right."""
        self._xtest.XTestFakeRelativeMotionEvent(self._display, counts, 0, ctypes.c_ulong(0))
        self._xlib.XFlush(self._display)

    def row_of(self, window: int, y: int, width: int) -> NDArray[np.int16]:
        """The blue, green and red of each pixel, as they are on the screen now."""
        image = self._xlib.XGetImage(
            self._display, ctypes.c_ulong(window), 0, y, width, 1, _ALL_PLANES, _WHOLE_PIXELS
        )
        content = ctypes.string_at(image.contents.data, width * _BYTES_PER_PIXEL)
        self._xlib.XDestroyImage(image)
        return np.frombuffer(content, np.uint8).reshape(width, _BYTES_PER_PIXEL)[:, :3].astype(np.int16)


class PaddleFinder:
    """Finds the near paddle in one row of pixels, by how that row differs from the bare table."""

    def __init__(self, window: int, size: tuple[int, int]) -> None:
        self.display = XDisplay()
        self._window = window
        self._width, height = size
        _, y = Match(TABLE).view("near").me.position
        camera = fitted(Stage.of(TABLE), "player", self._width / height)
        [(_, up)] = camera.to_screen(np.array([(0, y, 0.01, 1)]))
        self._y = round((1 - up) * height)
        self._is_watched = abs(np.arange(self._width) / self._width - 0.5) < WATCHED
        self.settle(ASIDE)
        self._bare = self.display.row_of(window, self._y, self._width)
        self.settle(-ASIDE)

    def settle(self, counts: int) -> None:
        self.display.move_mouse(counts)
        time.sleep(4 * SETTLING)

    def paddle(self) -> float:
        """Its middle, in pixels from the left."""
        row = self.display.row_of(self._window, self._y, self._width)
        [covered] = np.nonzero((abs(row - self._bare).sum(axis=1) > CHANGED) & self._is_watched)
        return float(covered[0] + covered[-1]) / 2


def flick(finder: PaddleFinder, counts: int) -> float:
    """Seconds from a sudden movement until the paddle is seen to have moved."""
    before = finder.paddle()
    moved_at = time.perf_counter()
    finder.display.move_mouse(counts)
    while abs(finder.paddle() - before) < MOVED:
        if time.perf_counter() - moved_at > LONGEST_WAIT:
            raise SystemExit("The paddle does not follow the mouse.")
        time.sleep(LOOK_EVERY)
    return time.perf_counter() - moved_at


def sweep(finder: PaddleFinder, way: int) -> tuple[list[float], list[float]]:
    """Move steadily. Returns the time between frames, and how old each was when it appeared, in seconds."""
    start = finder.paddle()
    sightings = [(0.0, start)]
    sent = 0
    started = time.perf_counter()
    while sent < SWEEP_LENGTH:
        due = min(SWEEP_LENGTH, round((time.perf_counter() - started) * SWEEP_SPEED))
        if due > sent:
            finder.display.move_mouse(way * (due - sent))
            sent = due
        place = finder.paddle()
        if place != sightings[-1][1]:
            sightings.append((time.perf_counter() - started, place))
        time.sleep(LOOK_EVERY)
    time.sleep(2 * SETTLING)
    seconds_per_pixel = SWEEP_LENGTH / SWEEP_SPEED / (finder.paddle() - start)
    under_way = sightings[3:]
    gaps = [later - earlier for (earlier, _), (later, _) in itertools.pairwise(under_way)]
    ages = [seen_at - (place - start) * seconds_per_pixel for seen_at, place in under_way]
    return gaps, ages


@contextlib.contextmanager
def playing(size: str) -> Iterator[int]:
    """The window of a match in which the player has the serve, so that nothing else crosses the row."""
    seed = next(seed for seed in itertools.count() if Match(TABLE, seed).view("near").puck.position.y < 0)
    command = [sys.executable, "-m", "shufflepuck", "play", "--size", size, "--seed", str(seed), "--mute"]
    command += ["--set", "rules.shot_clock=0"]
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(command, env={**os.environ, "SHUFFLEPUCK_HOME": home}) as game,
    ):
        try:
            find = ["xdotool", "search", "--sync", "--onlyvisible", "--name", "ShufflePuck"]
            window = subprocess.check_output(find, text=True).split()[0]
            subprocess.check_call(["xdotool", "windowmove", window, "0", "0", "windowfocus", window])
            while not os.path.isdir(os.path.join(home, "replays")):  # the match has begun once it records
                time.sleep(SETTLING)
            time.sleep(WARMING_UP)
            yield int(window)
        finally:
            game.terminate()


def in_ms(seconds: list[float]) -> str:
    *_, slow = statistics.quantiles(seconds, n=20, method="inclusive")
    return f"median {1000 * statistics.median(seconds):.1f} ms, 95th percentile {1000 * slow:.1f} ms"


def main(size: str = "1280x720") -> None:
    width, height = (int(side) for side in size.split("x"))
    dice = random.Random(1)
    delays: list[float] = []
    frames: list[float] = []
    ages: list[float] = []
    with playing(size) as window:
        finder = PaddleFinder(window, (width, height))
        for way in itertools.islice(itertools.cycle((1, -1)), FLICKS):
            delays.append(flick(finder, way * FLICK))
            time.sleep(SETTLING * dice.uniform(1, 1.5))  # so that the next falls anywhere in a frame
        finder.settle(-SWEEP_LENGTH // 2)
        for way in itertools.islice(itertools.cycle((1, -1)), SWEEPS):
            new_frames, new_ages = sweep(finder, way)
            frames += new_frames
            ages += new_ages
    print(f"A frame at {size}: {in_ms(frames)}")
    print(f"One frame and one tick: {1000 * (statistics.median(frames) + TICK):.1f} ms")
    print(f"From a flick to the first frame that shows it: {in_ms(delays)}")
    print(f"How far a new frame trails a steady hand: {in_ms(ages)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
