"""What a goal and match point cost: `python -m benchmarks.moments`, on an X display.

It plays the same match at 1280x720 in every run, and counts the CPU time of all threads in each frame.
"""

import gc
import os
import statistics
import tempfile
import time
from collections import defaultdict

from shufflepuck.app.game import Game
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.desktop.window import Window
from shufflepuck.match.highlights import sides_at_match_point
from shufflepuck.render.gl.gpu import Gpu
from shufflepuck.render.shader_warmup import warm_up_shaders
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.setup import MatchSetup

SIZE = (1280, 720)
FRAME_LENGTH = 0.02  # s
POINTS = 3
SETTLING = 1.5  # s of the match, which are not counted


def frame_times(window: Window, game: Game) -> dict[str, list[float]]:
    """In ms, by what was happening."""
    game.navigator.begin(MatchSetup(Mode.DEMO, "classic", "moxie", {"rules.points": POINTS}, seed=1))
    session = game.session
    assert session
    times = defaultdict(list)
    while not session.match.over:
        started = time.process_time()
        game.update(Inputs(), FRAME_LENGTH, SIZE)
        game.draw(window.screen, SIZE)
        window.show()
        window.context.finish()
        spent = 1000 * (time.process_time() - started)
        if session.match.time > SETTLING and game.display.is_settled:
            in_play = "Match point" if sides_at_match_point(session.frame, session.table) else "Play"
            times[in_play if session.frame.in_play else "After a goal"].append(spent)
            times["All"].append(spent)
    return times


def main() -> None:
    window = Window(SIZE)
    gpu = Gpu(window.context)
    warm_up_shaders(gpu, window.screen)
    game = Game(gpu, {"quality": "low", "offers_lesson": False})
    gc.freeze()
    for kind, times in sorted(frame_times(window, game).items()):
        *_, p99 = statistics.quantiles(times, n=100, method="inclusive")
        median = statistics.median(times)
        print(f"{kind}: median {median:.1f} ms, p99 {p99:.1f} ms, most {max(times):.1f} ms, of {len(times)}")
    game.close()
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SHUFFLEPUCK_HOME"] = home
        main()
