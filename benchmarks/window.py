"""Frame times on every table, in a real window: `python -m benchmarks.window [OTHER]`, on an X display.

With the path of another checkout, the two take turns on each table that both have.
`benchmarks.changes` times the room, and each change of view. `benchmarks.start` times the start.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

THIS = Path(__file__).parent.parent
PLAY = [sys.executable, "-m", "shufflepuck", "play", "--demo", "--seed", "2", "--json"]
FRAMES = 1000
FRAMES_AT_HIGH_QUALITY = 200


def frame_times(checkout: Path, frames: int, *arguments: str) -> str:
    with tempfile.TemporaryDirectory() as home:
        environment = {**os.environ, "SHUFFLEPUCK_HOME": home, "PYTHONPATH": str(checkout)}
        command = [*PLAY, "--frames", str(frames), *arguments]
        times = json.loads(subprocess.check_output(command, env=environment, cwd=checkout))["frame_ms"]
    median, p99 = times["median"], times["p99"]
    return f"median {median:.1f} ms, p99 {p99:.1f} ms, ratio {p99 / median:.2f}"


def main(other: Path | None = None) -> None:
    for file in sorted((THIS / "tables").glob("*.toml")):
        line = f"{file.stem}: {frame_times(THIS, FRAMES, '--table', file.stem)}"
        if other and (other / "tables" / file.name).exists():
            line += f"; the other: {frame_times(other, FRAMES, '--table', file.stem)}"
        print(line, flush=True)
    print(f"classic, high: {frame_times(THIS, FRAMES_AT_HIGH_QUALITY, '--quality', 'high')}")


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
