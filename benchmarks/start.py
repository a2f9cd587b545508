"""How soon the game answers, beside another checkout: `python -m benchmarks.start OTHER [ROUNDS]`.

It needs an X display of 1280x720. It runs `shufflepuck play` and moves the real pointer. The clock stops when
the window's pixels have shown the paddle go right with the mouse, and then turn back with it.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.latency import XDisplay
from shufflepuck.cli.console import print_table

PLAY = ["-m", "shufflepuck", "play", "--seed", "1"]
FIRST_STEP = """
from shufflepuck import World
world = World()
world.add_disc(position=(0, 0), radius=0.04, mass=0.03, velocity=(1, 0))
world.step()
"""
LATER_STARTS = 3  # after each first one

WIDTH = 1280  # pixels
PADDLE_ROW = 592  # pixels from the top
TABLE_COLUMNS = slice(400, 900)
OUTLINE = 90  # the sum of a pixel's colours is less than this only in the paddle's outline
BLUE = 30  # by which the table has more blue than red
MOVED = 3  # pixels
LOOK_EVERY = 0.01  # s, and the mouse moves by one count each time
LONGEST_START = 600.0  # s


def paddle_edge(display: XDisplay) -> int | None:
    """The column of its left edge, if the table is on show."""
    row = display.row_of(display.root, PADDLE_ROW, WIDTH)[TABLE_COLUMNS]
    [outline] = np.nonzero(row.sum(axis=1) < OUTLINE)
    blue, _, red = np.median(row, axis=0)
    return int(outline[0]) if len(outline) and blue - red > BLUE else None


def push_paddle(display: XDisplay, way: int, game: subprocess.Popen[bytes]) -> None:
    """Move the mouse until the paddle is seen to go that way."""
    deadline = time.perf_counter() + LONGEST_START
    hindmost = None
    while game.poll() is None and time.perf_counter() < deadline:
        display.move_mouse(way)
        time.sleep(LOOK_EVERY)
        if (edge := paddle_edge(display)) is not None:
            hindmost = way * edge if hindmost is None else min(hindmost, way * edge)
            if way * edge - hindmost >= MOVED:
                return
    raise SystemExit("The paddle was not seen to follow the mouse.")


def until_paddle_answers(display: XDisplay, checkout: Path, environment: dict[str, str]) -> float:
    display.move_mouse(-WIDTH)
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, *PLAY], cwd=checkout, env=environment) as game:
        try:
            push_paddle(display, 1, game)
            push_paddle(display, -1, game)
            return time.perf_counter() - started
        finally:
            game.terminate()


def until_done(checkout: Path, environment: dict[str, str], *arguments: str) -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, *arguments], cwd=checkout, env=environment, check=True)
    return time.perf_counter() - started


def as_new(folder: Path, checkout: Path, bytecode: Path) -> dict[str, str]:
    """With no settings and no caches, not even the graphics driver's. But installing has made bytecode."""
    environment = {
        **os.environ,
        "PYTHONPATH": str(checkout),
        "PYTHONPYCACHEPREFIX": str(bytecode),
        "XDG_CACHE_HOME": str(folder),
        "SHUFFLEPUCK_HOME": str(folder / "home"),
    }
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    return environment


def make_bytecode(checkout: Path, bytecode: Path) -> None:
    """Of all that a start imports, by starting once with the usual caches."""
    environment = as_new(bytecode, checkout, bytecode) | {
        "XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME", "")
    }
    until_done(checkout, environment, *PLAY, "--frames", "1")
    until_done(checkout, environment, "-c", "import numba; numba.njit(lambda x: min(x, 0))(1)")


def main(other: str, rounds: str = "3") -> None:
    display = XDisplay()
    checkouts = Path(other).resolve(), Path(__file__).parent.parent
    times: dict[str, tuple[list[float], list[float]]] = {}

    def note(label: str, checkout: Path, seconds: float) -> None:
        times.setdefault(label, ([], []))[checkouts.index(checkout)].append(seconds)
        print(f"{label}, {checkout}: {seconds:.2f} s", file=sys.stderr)

    with tempfile.TemporaryDirectory() as scratch:
        bytecode = Path(scratch)

        def fresh() -> dict[Path, dict[str, str]]:
            return {each: as_new(Path(tempfile.mkdtemp(dir=scratch)), each, bytecode) for each in checkouts}

        for checkout in checkouts:
            make_bytecode(checkout, bytecode)
        for _ in range(int(rounds)):  # the two take turns, so that both meet the same noise
            environments = fresh()
            for label in ("First start", *["Later start"] * LATER_STARTS):
                for checkout, environment in environments.items():
                    note(label, checkout, until_paddle_answers(display, checkout, environment))
            environments = fresh()
            for label in ("A script's first step", "The script again"):
                for checkout, environment in environments.items():
                    note(label, checkout, until_done(checkout, environment, "-c", FIRST_STEP))

    rows = []
    for label, both in times.items():
        theirs, ours = map(statistics.median, both)
        rows.append([label, f"{theirs:.2f} s", f"{ours:.2f} s", f"{theirs / ours:.2f}"])
    print_table(["Median", "The other", "This checkout", "Times as fast"], rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
