"""The opponents' figures: `python -m benchmarks.roster [GAMES]`. It takes about 20 core-minutes."""

import itertools
import random
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.drills import Barrage, Drill, Shot, shots_on_target
from shufflepuck import Match, load_bot, load_table
from shufflepuck.bots.roster import ROSTER
from shufflepuck.cli.common import print_table
from shufflepuck.cli.games import pairings, play_all
from shufflepuck.match.game import Result
from shufflepuck.match.messages import SIDES
from shufflepuck.table.files.library import is_shipped, known_tables

CASUAL = f"{Path(__file__).with_name('casual.py')}:Casual"
WEAKEST, *_, CHAMPION = ROSTER


def series(near: str, far: str, games: int, table: str = "classic") -> list[Result]:
    return list(play_all(pairings(near, far, load_table(table), games, seed=7)))


def ladder(games: int) -> None:
    pairs = [(stronger, weaker) for weaker, stronger in itertools.pairwise(ROSTER)]
    played = {pair: series(*pair, games) for pair in [*pairs, (CASUAL, WEAKEST), (CASUAL, CHAMPION)]}
    rows = [
        [
            near.replace(CASUAL, "casual"),
            far,
            *(sum(game.winner == side for game in results) for side in SIDES),
        ]
        for (near, far), results in played.items()
    ]
    print_table(["Near", "Far", "Near wins", "Far wins"], rows)
    rows = []
    for bot in list(ROSTER)[len(ROSTER) // 2 :]:
        own = [(game, pair.index(bot)) for pair, results in played.items() if bot in pair for game in results]
        conceded, own_goals = (
            sum(game.score[1 - side] for game, side in own),
            sum(game.own_goals[side] for game, side in own),
        )
        fouls = statistics.mean(game.fouls[side] for game, side in own)
        rows.append([bot, conceded, f"{own_goals} ({own_goals / max(conceded, 1):.1%})", f"{fouls:.2f}"])
    print_table(["Bot", "Conceded", "Own goals", "Fouls per game"], rows)


def _goals(shot: Shot, repeats: int, seed: int = 0) -> int:
    return Barrage(CHAMPION, shot, seed).goals(repeats)


def best_shot(games: int) -> None:
    """Try many shots a few times each, breed from the best, and repeat the winners 100 times."""
    rng = random.Random(1)
    with ProcessPoolExecutor() as pool:

        def ranked(shots: list[Shot], repeats: int) -> list[tuple[int, Shot]]:
            goals = pool.map(_goals, shots, itertools.repeat(repeats), range(len(shots)))
            return sorted(zip(goals, shots, strict=True), key=lambda entry: -entry[0])

        def mutated(shot: Shot) -> Shot:
            velocity = shot.velocity * complex(rng.gauss(1, 0.03), rng.gauss(0, 0.01))
            return Shot(shot.origin, velocity * min(1, 8 / abs(velocity)))

        first = ranked(shots_on_target(10 * games), 6)
        bred = ranked([mutated(shot) for _, shot in first[: games // 4] for _ in range(6)], 20)
        goals, shot = ranked([shot for _, shot in bred[: 1 + games // 8]], 100)[0]
    print(f"Of {len(first) + len(bred)} shots searched, the best scored {goals} of 100 on {CHAMPION}: {shot}")


def every_table(games: int) -> None:
    rows = []
    for table in (name for name, path in known_tables().items() if is_shipped(path)):
        results = [game for bot in ROSTER for game in series(bot, bot, max(1, games // 50), table)]
        seconds = [game.seconds for game in results]
        rows.append(
            [
                table,
                len(results),
                sum(not game.winner for game in results),
                f"{min(seconds):.0f} to {max(seconds):.0f}",
            ]
        )
    print_table(["Each bot against itself", "Games", "Undecided", "Seconds"], rows)


def corners(games: int) -> None:
    table, cleared = load_table("classic"), []
    for bot, place, seed in itertools.product(
        ROSTER, (0.56 - 1.16j, -0.35 - 1.16j, -0.56 - 0.6j), range(games // 2)
    ):
        drill = Drill(bot, table, seed)
        drill.place(place)
        cleared.append(drill.clears(table.rules.shot_clock))
    print(f"From a corner or a rail, {sum(cleared)} of {len(cleared)} resting pucks crossed in time")


def thinking(_: int) -> None:
    """On one core. A frame is four ticks."""
    match, near, far = (
        Match(load_table("classic", {"rules.points": 999})),
        load_bot(CHAMPION),
        load_bot(CHAMPION, 1),
    )
    ticks, started = [], time.perf_counter()
    while match.time < 300:
        view, before = match.view("far"), time.perf_counter()
        command = far.act(view)
        ticks.append(time.perf_counter() - before)
        match.tick(near.act(match.view("near")), command)
    frames = [1000 * sum(ticks[start : start + 4]) for start in range(0, len(ticks), 4)]
    pace, worst = match.time / (time.perf_counter() - started), statistics.quantiles(frames, n=100)[-1]
    print(f"{CHAMPION} against itself: {pace:.0f} times real time; thinking p99 {worst:.2f} ms a frame")


if __name__ == "__main__":
    for part in (thinking, ladder, best_shot, every_table, corners):
        part(int(sys.argv[1]) if sys.argv[1:] else 100)
        print(flush=True)
