"""Frame times in a real window: `python -m benchmarks.window`, on an X display.

`benchmarks.changes` times the room, and each change of view. `benchmarks.start` times the start.
"""

import json
import os
import subprocess
import sys
import tempfile

PLAY = [sys.executable, "-m", "shufflepuck", "play", "--demo", "--seed", "1", "--json"]


def frames(environment: dict[str, str], *arguments: str) -> None:
    report = subprocess.check_output([*PLAY, "--frames", "400", *arguments], env=environment)
    times = json.loads(report)["frame_ms"]
    print(f"{' '.join(arguments)}: median {times['median']:.1f} ms, p99 {times['p99']:.1f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        fresh = {**os.environ, "SHUFFLEPUCK_HOME": folder}
        for table in ("classic", "cafe", "quarry"):
            frames(fresh, "--table", table)
        frames(fresh, "--quality", "high")
