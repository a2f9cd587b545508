"""Start-up and frame times in a real window: `python -m benchmarks.window`, on an X display.

`benchmarks.changes` times the room, and each change of view.
"""

import json
import os
import subprocess
import sys
import tempfile
import time

PLAY = [sys.executable, "-m", "shufflepuck", "play", "--demo", "--seed", "1", "--json"]
FIND_WINDOW = ["xdotool", "search", "--onlyvisible", "--name", "ShufflePuck"]


def start_up(label: str, environment: dict[str, str]) -> None:
    started = time.perf_counter()
    with subprocess.Popen([*PLAY, "--frames", "1"], env=environment, stdout=subprocess.DEVNULL):
        while subprocess.call(FIND_WINDOW, stdout=subprocess.DEVNULL) != 0:
            time.sleep(0.05)
        shown = time.perf_counter() - started
    played = time.perf_counter() - started
    print(f"{label}: a window at {shown:.1f} s; a frame of play by {played:.1f} s")


def frames(environment: dict[str, str], *arguments: str) -> None:
    report = subprocess.check_output([*PLAY, "--frames", "400", *arguments], env=environment)
    times = json.loads(report)["frame_ms"]
    print(f"{' '.join(arguments)}: median {times['median']:.1f} ms, p99 {times['p99']:.1f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        fresh = {**os.environ, "XDG_CACHE_HOME": folder, "SHUFFLEPUCK_HOME": folder}
        fresh.pop("PYTHONDONTWRITEBYTECODE", None)  # a player's Python keeps its bytecode
        start_up("First start", fresh)
        start_up("Later start", fresh)
        for table in ("classic", "cafe", "quarry"):
            frames(fresh, "--table", table)
        frames(fresh, "--quality", "high")
