"""The opponents' figures: `python -m benchmarks.roster [GAMES]`. It takes about 20 core-minutes."""

import itertools
import random
import statistics
import sys
import time
from concurrent.futures import Executor, ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from benchmarks.drills import ENDLESS, TOP_SPEED, Barrage, Drill, Shot, shots_on_target
from shufflepuck import Match, load_bot, load_table
from shufflepuck.bots.roster import ROSTER
from shufflepuck.cli.common import print_table
from shufflepuck.cli.games import pairings, play_all
from shufflepuck.match.game import Result
from shufflepuck.match.tally import other_side
from shufflepuck.table.files.library import is_shipped, known_tables

CASUAL = f"{Path(__file__).with_name('casual.py')}:Casual"
WEAKEST, *_, CHAMPION = ROSTER
UPPER_HALF = list(ROSTER)[len(ROSTER) // 2 :]

_USUAL_GAMES = 100  # for each pair of the ladder. The other parts scale with it.
_SEED = 7

# The search for the best shot has three rounds: random shots, shots bred from the best, and a final.
_SHOTS_PER_GAME = 10
_GAMES_PER_PARENT = 4
_CHILDREN = 6  # of each parent
_GAMES_PER_FINALIST = 8
_FIRST_REPEATS = 6
_BRED_REPEATS = 20
_FINAL_REPEATS = 100
_SPEED_MUTATION = 0.03  # share of the speed
_HEADING_MUTATION = 0.01  # rad

_GAMES_PER_SELF_PLAY = 50
_GAMES_PER_CORNER_SEED = 2
_AWKWARD_PLACES = (0.56 - 1.16j, -0.35 - 1.16j, -0.56 - 0.6j)  # a corner, the end rail and a side rail

_THINKING_TIME = 300  # s of play
_TICKS_PER_FRAME = 4

Ladder = dict[tuple[str, str], list[Result]]  # by the near and the far bot


class Trial(NamedTuple):
    goals: int
    shot: Shot


def series(near: str, far: str, games: int, table: str = "classic") -> list[Result]:
    return list(play_all(pairings(near, far, load_table(table), games, seed=_SEED)))


def ladder(games: int) -> None:
    pairs = [(stronger, weaker) for weaker, stronger in itertools.pairwise(ROSTER)]
    pairs += [(CASUAL, WEAKEST), (CASUAL, CHAMPION)]
    played = {(near, far): series(near, far, games) for near, far in pairs}
    rows = []
    for (near, far), results in played.items():
        winners = [game.winner for game in results]
        rows.append([near.replace(CASUAL, "casual"), far, winners.count("near"), winners.count("far")])
    print_table(["Near", "Far", "Near wins", "Far wins"], rows)
    mistakes = [_mistakes(bot, played) for bot in UPPER_HALF]
    print_table(["Bot", "Conceded", "Own goals", "Fouls per game"], mistakes)


def _mistakes(bot: str, played: Ladder) -> list[object]:
    conceded = 0
    own_goals = 0
    fouls = []
    for pair, results in played.items():
        if bot not in pair:
            continue
        side = pair.index(bot)
        for game in results:
            conceded += game.score[other_side(side)]
            own_goals += game.own_goals[side]
            fouls.append(game.fouls[side])
    share = own_goals / max(conceded, 1)
    return [bot, conceded, f"{own_goals} ({share:.1%})", f"{statistics.mean(fouls):.2f}"]


def best_shot(games: int) -> None:
    """Try many shots a few times each, breed from the best, and repeat the winners 100 times."""
    rng = random.Random(1)
    with ProcessPoolExecutor() as pool:
        first = _best_first(pool, shots_on_target(_SHOTS_PER_GAME * games), _FIRST_REPEATS)
        parents = first[: games // _GAMES_PER_PARENT]
        children = [_mutated(parent.shot, rng) for parent in parents for _ in range(_CHILDREN)]
        bred = _best_first(pool, children, _BRED_REPEATS)
        finalists = [trial.shot for trial in bred[: 1 + games // _GAMES_PER_FINALIST]]
        best = _best_first(pool, finalists, _FINAL_REPEATS)[0]
    print(
        f"Of {len(first) + len(bred)} shots searched, the best scored {best.goals} of {_FINAL_REPEATS} "
        f"on {CHAMPION}: {best.shot}"
    )


def _best_first(pool: Executor, shots: list[Shot], repeats: int) -> list[Trial]:
    seeds = range(len(shots))
    trials = pool.map(_try_shot, shots, itertools.repeat(repeats), seeds)
    return sorted(trials, key=lambda trial: trial.goals, reverse=True)


def _try_shot(shot: Shot, repeats: int, seed: int) -> Trial:
    return Trial(Barrage(CHAMPION, shot, seed).goals(repeats), shot)


def _mutated(shot: Shot, rng: random.Random) -> Shot:
    velocity = shot.velocity * complex(rng.gauss(1, _SPEED_MUTATION), rng.gauss(0, _HEADING_MUTATION))
    return Shot(shot.origin, velocity * min(1, TOP_SPEED / abs(velocity)))


def every_table(games: int) -> None:
    games_each = max(1, games // _GAMES_PER_SELF_PLAY)
    shipped = [name for name, path in known_tables().items() if is_shipped(path)]
    rows = []
    for table in shipped:
        results = [game for bot in ROSTER for game in series(bot, bot, games_each, table)]
        undecided = [game for game in results if game.winner is None]
        seconds = [game.seconds for game in results]
        rows.append([table, len(results), len(undecided), f"{min(seconds):.0f} to {max(seconds):.0f}"])
    print_table(["Each bot against itself", "Games", "Undecided", "Seconds"], rows)


def corners(games: int) -> None:
    table = load_table("classic")
    seeds = range(games // _GAMES_PER_CORNER_SEED)
    cleared = []
    for bot, place, seed in itertools.product(ROSTER, _AWKWARD_PLACES, seeds):
        drill = Drill(bot, table, seed)
        drill.place(place)
        cleared.append(drill.clears(table.rules.shot_clock))
    print(f"From a corner or a rail, {cleared.count(True)} of {len(cleared)} resting pucks crossed in time")


def thinking() -> None:
    """On one core."""
    match = Match(load_table("classic", ENDLESS))
    near = load_bot(CHAMPION)
    far = load_bot(CHAMPION, seed=1)
    tick_costs = []  # s
    started = time.perf_counter()
    while match.time < _THINKING_TIME:
        view = match.view("far")
        before = time.perf_counter()
        command = far.act(view)
        tick_costs.append(time.perf_counter() - before)
        match.tick(near.act(match.view("near")), command)
    pace = match.time / (time.perf_counter() - started)

    frame_starts = range(0, len(tick_costs), _TICKS_PER_FRAME)
    frame_costs = [sum(tick_costs[start : start + _TICKS_PER_FRAME]) for start in frame_starts]
    p99_ms = 1000 * statistics.quantiles(frame_costs, n=100)[-1]
    print(f"{CHAMPION} against itself: {pace:.0f} times real time; thinking p99 {p99_ms:.2f} ms a frame")


def main() -> None:
    games = int(sys.argv[1]) if len(sys.argv) > 1 else _USUAL_GAMES
    thinking()
    for part in (ladder, best_shot, every_table, corners):
        print(flush=True)
        part(games)


if __name__ == "__main__":
    main()
