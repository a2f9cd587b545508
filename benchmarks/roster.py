"""The opponents' figures: `python -m benchmarks.roster [PART...] [--size N] [--seed N]`, on one core."""

import functools
import itertools
import statistics
import tempfile
import time
from pathlib import Path

import click

from benchmarks.drills import ENDLESS, Drill
from benchmarks.games import BotFactory, Totals, play_games, play_goals
from benchmarks.population import difference, standing, thirds
from benchmarks.scripted_players import Novice, Regular
from shufflepuck import Match, load_bot, load_table
from shufflepuck.bots.roster import ROSTER
from shufflepuck.bots.tournament import ROUNDS
from shufflepuck.table.files.library import is_shipped, known_tables
from tests.maps import MAPS

WEAKEST, *_, CHAMPION = ROSTER
UPPER_HALF = list(ROSTER)[len(ROSTER) // 2 :]

_USUAL_SIZE = 100  # games for each pair of the ladder. The other parts scale with it.
_GOALS_PER_PLAYER = 14  # at least, in each round of the curve
_SEEDS_PER_RUN = 1000
_GAMES_PER_SELF_PLAY = 50
_GAMES_PER_CORNER_SEED = 2
_AWKWARD_PLACES = (0.56 - 1.16j, -0.35 - 1.16j, -0.56 - 0.6j)  # a corner, the end rail and a side rail

_THINKING_PER_GAME = 3  # s of play
_TICKS_PER_FRAME = 4


def bot(name: str) -> BotFactory:
    return functools.partial(load_bot, name)


def report(line: str) -> None:
    print(line, flush=True)


def curve(size: int, seed: int) -> None:
    """A population of `size` players, on each round's own table."""
    weakest, middle, strongest = thirds(range(seed * _SEEDS_PER_RUN, seed * _SEEDS_PER_RUN + size))
    before = None
    for opponent, table in ROUNDS:
        fared = standing(middle, bot(opponent), load_table(table), _GOALS_PER_PLAYER)
        step = f"; a step of {difference(before, fared)}" if before else ""
        report(f"The middle third against {opponent} on {table}: {fared}{step}")
        before = fared
    first, *_, last = ROUNDS
    for name, players, (opponent, table) in (("weakest", weakest, first), ("strongest", strongest, last)):
        fared = standing(players, bot(opponent), load_table(table), goals_each=1)
        report(f"The {name} third against {opponent} on {table}: {fared}")
    totals = play_goals(Novice, bot(first.opponent), load_table(first.table), size, seed)
    report(f"The novice won {totals.wins[0]} of {totals.games} games, and {totals.share_in_words} goals")


def ladder(size: int, seed: int) -> None:
    """Each opponent against the one below, on classic."""
    played = {}
    for weaker, stronger in itertools.pairwise(ROSTER):
        totals = play_games(bot(stronger), bot(weaker), load_table("classic"), size, seed)
        played[stronger, weaker] = totals
        games_won = f"{totals.wins[0]} of {size} games"
        report(f"{stronger} beat {weaker} in {games_won}, with {totals.share_in_words} goals")
    for name in UPPER_HALF:
        sides = [(totals, pair.index(name)) for pair, totals in played.items() if name in pair]
        _report_mistakes(name, sides)
    in_doubt = [pair for pair, totals in played.items() if totals.share - 2 * totals.share_error <= 0.5]
    for stronger, weaker in in_doubt:
        report(f"IN DOUBT: {stronger} is not two standard errors ahead of {weaker}")
    if not in_doubt:
        report("Each opponent is more than two standard errors ahead of the one below")


def _report_mistakes(name: str, sides: list[tuple[Totals, int]]) -> None:
    conceded = sum(totals.goals[1 - side] for totals, side in sides)
    own_goals = sum(totals.own_goals[side] for totals, side in sides)
    fouls = sum(totals.fouls[side] for totals, side in sides)
    report(f"{name} conceded {conceded}, with {own_goals / max(conceded, 1):.1%} own goals and {fouls} fouls")


def sparring(size: int, seed: int) -> None:
    """One long match for each person, against a partner who follows them."""
    table = load_table("classic", {"rules.points": size})
    for person in (Novice, Regular):
        totals = play_games(person, bot("sparring"), table, games=1, seed=seed)
        report(f"{person.__name__} against sparring: {totals.share_in_words} goals")


def every_table(size: int, seed: int) -> None:
    """Each opponent against itself."""
    games = max(1, size // _GAMES_PER_SELF_PLAY)
    for table in (name for name, path in known_tables().items() if is_shipped(path)):
        results = [play_games(bot(name), bot(name), load_table(table), games, seed) for name in ROSTER]
        decided = sum(sum(totals.wins) for totals in results)
        slowest = max(totals.seconds / games for totals in results)
        report(f"{table}: {decided} of {games * len(ROSTER)} games ended; the slowest took {slowest:.0f} s")


def corridor(size: int, seed: int) -> None:
    """The weakest against itself, on a map whose goals are round a corner."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "corridor.txt"
        file.write_text(MAPS["corridor"])
        table = load_table(file)
    totals = play_goals(bot(WEAKEST), bot(WEAKEST), table, size, seed)
    report(f"{WEAKEST} in a corridor: {sum(totals.own_goals)} of {sum(totals.goals)} goals were own goals")


def corners(size: int, seed: int) -> None:
    table = load_table("classic")
    seeds = range(seed, seed + size // _GAMES_PER_CORNER_SEED)
    cleared = []
    for name, place, drill_seed in itertools.product(ROSTER, _AWKWARD_PLACES, seeds):
        drill = Drill(name, table, drill_seed)
        drill.place(place)
        cleared.append(drill.clears(table.rules.shot_clock))
    report(f"From a corner or a rail, {cleared.count(True)} of {len(cleared)} resting pucks crossed in time")


def thinking(size: int, seed: int) -> None:
    """In CPU time. The clock is read round each thought, which slows the match a little."""
    match = Match(load_table("classic", ENDLESS))
    near = load_bot(CHAMPION, seed)
    far = load_bot(CHAMPION, seed + 1)
    tick_costs = []  # s
    started = time.thread_time()
    while match.time < size * _THINKING_PER_GAME:
        view = match.view("far")
        before = time.thread_time()
        command = far.act(view)
        tick_costs.append(time.thread_time() - before)
        match.tick(near.act(match.view("near")), command)
    pace = match.time / (time.thread_time() - started)

    frame_starts = range(0, len(tick_costs), _TICKS_PER_FRAME)
    frame_costs = [sum(tick_costs[start : start + _TICKS_PER_FRAME]) for start in frame_starts]
    p99_ms = 1000 * statistics.quantiles(frame_costs, n=100)[-1]
    report(f"{CHAMPION} against itself: {pace:.0f} times real time; thinking p99 {p99_ms:.2f} ms a frame")


PARTS = {part.__name__: part for part in (thinking, curve, ladder, sparring, every_table, corridor, corners)}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--size", default=_USUAL_SIZE, help="Games for each pair of the ladder. The other parts scale.")
@click.option("--seed", default=0, help="Tune on seeds below 1000, and report on others.")
def main(parts: tuple[str, ...], size: int, seed: int) -> None:
    for part in parts or PARTS:
        PARTS[part](size, seed)


if __name__ == "__main__":
    main()
