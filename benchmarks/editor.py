"""What the editor costs a frame, with and without the balance being measured: `python -m benchmarks.editor`.

It times all of a frame but the drawing, which is the part that competes with another thread for Python.
On Linux it leaves out the time for which the frame waited for a core, so that a busy machine can measure it.
"""

import os
import statistics
import tempfile
import time
from pathlib import Path

from shufflepuck.app.game import Game
from shufflepuck.app.screens.editor import EditorScreen
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.editor.document import Document
from shufflepuck.render.gl.gpu import Gpu, offscreen_context
from shufflepuck.table.files.library import find_table

FRAME = 1 / 60  # s
ROUNDS = 3
SCHEDULING = Path("/proc/thread-self/schedstat")


def waited_for_a_core() -> float:
    """In s, by this thread so far."""
    return int(SCHEDULING.read_text().split()[1]) / 1e9 if SCHEDULING.exists() else 0.0


def timed_frame(game: Game) -> float:
    """In ms. Then it waits out the frame."""
    waited = waited_for_a_core()
    started = time.perf_counter()
    game.update(Inputs(), FRAME, (1280, 720))
    taken = time.perf_counter() - started
    waited = waited_for_a_core() - waited
    time.sleep(max(0.0, FRAME - taken))
    return 1000 * (taken - waited)


def main() -> None:
    game = Game(Gpu(offscreen_context()))
    game.editing.edit(Document(find_table("hourglass")))
    screen = game.screen
    assert isinstance(screen, EditorScreen)
    times: dict[str, list[float]] = {"at rest": [], "measuring": []}
    for number in range(ROUNDS):
        screen.document.editor.set({"goal.width": 0.3 + 0.02 * number})
        timed_frame(game)
        while screen.analyser.is_busy:
            times["measuring"].append(timed_frame(game))
        while len(times["at rest"]) < len(times["measuring"]):
            times["at rest"].append(timed_frame(game))
    game.close()
    for name, taken in times.items():
        percentiles = statistics.quantiles(taken, n=100)
        print(f"{name}: median {percentiles[49]:.1f} ms, p99 {percentiles[98]:.1f} ms, {len(taken)} frames")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SHUFFLEPUCK_HOME"] = folder
        main()
