"""The `match` command."""

import contextlib
import dataclasses
import itertools
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click
import numpy as np

from shufflepuck.bots import load_bot
from shufflepuck.bots.delay import LONGEST_DELAY_MS
from shufflepuck.cli import console
from shufflepuck.cli.bot_games import ScheduledGame, play_all, schedule_games
from shufflepuck.cli.command import CheckedCommand, IneffectiveOption
from shufflepuck.cli.options import (
    BOT,
    SEED,
    bot_file,
    json_option,
    set_option,
    table_option,
)
from shufflepuck.cli.output_files import (
    REPLAY,
    writing,
)
from shufflepuck.cli.ratings import MEAN, ratings
from shufflepuck.files import printable
from shufflepuck.match.messages import SIDES
from shufflepuck.runner.runner import Result
from shufflepuck.table import load_table

ResultsByPair = dict[tuple[int, int], list[Result]]  # by the indexes of the near bot and the far one


class Standing(NamedTuple):
    """Its fields are the keys of the JSON report."""

    bot: str
    rating: int
    uncertainty: int
    wins: int
    losses: int


_DELAY_WITH_NO_BOT_FILE = IneffectiveOption(
    lambda given: given["delay"] > 0 and not any(map(bot_file, given["bots"])),
    "--delay slows only bots from files, and none is playing. Leave it out, or name a file.py:Class.",
)


@click.command(cls=CheckedCommand, ineffective=[_DELAY_WITH_NO_BOT_FILE])
@click.argument("bots", nargs=-1, type=BOT, metavar="BOT BOT [BOT...]")
@table_option
@set_option
@click.option(
    "--games", default=1, type=click.IntRange(1, 100_000), metavar="N", show_default=True, help="Per pair."
)
@click.option("--seed", default=0, type=SEED, metavar="N", help="The same seed gives the same games.")
@click.option("--jobs", type=click.IntRange(1, 256), metavar="N", help="Processes. By default, one per core.")
@click.option("--record", type=REPLAY, help="Write a replay of the first game there.")
@click.option(
    "--delay",
    default=0,
    type=click.IntRange(0, LONGEST_DELAY_MS),
    metavar="MS",
    help="Bots from files see the table this late, as the opponents do.",
)
@json_option
def match(
    bots: tuple[str, ...],
    table: str,
    overrides: dict[str, str],
    games: int,
    seed: int,
    jobs: int | None,
    record: Path | None,
    delay: int,
    as_json: bool,
) -> None:
    """Play bots against each other, with no window.

    A BOT is an opponent's name, sparring, sparring:LEVEL or file.py:Class. The first plays the near end.
    Three or more play a round robin.
    """
    if len(bots) < 2:
        raise click.UsageError("Name at least two bots, as in `shufflepuck match pip vesper`.")
    loaded = load_table(table, overrides)
    for bot in bots:
        if not bot_file(bot):  # a user's is checked where it runs
            load_bot(bot)
    pairs = list(itertools.combinations(range(len(bots)), 2))
    schedule = [
        game for near, far in pairs for game in schedule_games(bots[near], bots[far], loaded, games, seed)
    ]
    schedule = [game._replace(delay_ms=delay) for game in schedule]
    schedule[0] = schedule[0]._replace(record=record)
    finished: dict[int, Result] = {}  # by the index in the schedule
    console.load_engine()
    try:
        recording = writing(record) if record else contextlib.nullcontext()
        with recording, contextlib.closing(play_all(schedule, jobs)) as played:
            for index, result in played:
                finished[index] = result
                line = f"Game {index + 1} of {len(schedule)}: {_in_words(schedule[index], result)}"
                click.echo(printable(line), err=as_json)  # with --json, the document stands alone
    finally:  # however it ends, the finished games are reported
        if finished:
            by_pair: ResultsByPair = {pair: [] for pair in pairs}
            for index in sorted(finished):
                by_pair[pairs[index // games]].append(finished[index])
            _report(bots, by_pair, len(schedule) - len(finished), as_json)


def _in_words(game: ScheduledGame, result: Result) -> str:
    ending = "in" if result.winner else "undecided after"
    return (
        f"{game.near} {_dashed(result.score)} {game.far}, {ending} {result.seconds:.0f} s, "
        f"with fouls {_dashed(result.fouls)} and own goals {_dashed(result.own_goals)}"
    )


def _report(bots: tuple[str, ...], by_pair: ResultsByPair, unplayed: int, as_json: bool) -> None:
    if as_json:
        document = _round_robin_document(bots, by_pair) if len(bots) > 2 else _document(by_pair[0, 1])
        console.print_json({**document, "unplayed": unplayed})
        return
    console.say()
    if len(bots) > 2:
        _report_round_robin(bots, by_pair)
    else:
        _report_pair(bots, by_pair[0, 1])
    if unplayed:
        console.say(f"Stopped early, with {unplayed} of the games unplayed.")


def _wins(results: list[Result]) -> list[int]:
    winners = [result.winner for result in results]
    return [winners.count(side) for side in SIDES]


def _undecided(results: list[Result]) -> int:
    return len(results) - sum(_wins(results))


def _winning_share(results: list[Result]) -> tuple[float, float]:
    """The near bot's, and its standard error. An undecided game is half a win.

    The error is that of Laplace's rule, which does not take a few wins and no losses for a certainty.
    """
    wins = _wins(results)[0] + _undecided(results) / 2
    smoothed = (wins + 1) / (len(results) + 2)
    return wins / len(results), math.sqrt(smoothed * (1 - smoothed) / (len(results) + 3))


def _document(results: list[Result]) -> dict[str, Any]:
    share, error = _winning_share(results) if results else (None, None)
    games = [dataclasses.asdict(result) for result in results]
    return {"wins": _wins(results), "share": share, "share_error": error, "games": games}


def _report_pair(bots: tuple[str, ...], results: list[Result]) -> None:
    goals = np.sum([game.score for game in results], axis=0)
    fouls = np.sum([game.fouls for game in results], axis=0)
    own_goals = np.sum([game.own_goals for game in results], axis=0)
    console.print_table(
        ["Bot", "End", "Wins", "Goals", "Fouls", "Own goals"],
        zip(bots, SIDES, _wins(results), goals, fouls, own_goals, strict=True),
    )
    share, error = _winning_share(results)
    console.say(f"\n{bots[0]} won {100 * share:.0f} ± {100 * error:.0f}% of the games (one standard error).")
    if undecided := _undecided(results):
        console.say(f"{undecided} undecided after 20 minutes of play, which count half.")


def _dashed(counts: Sequence[int]) -> str:
    near, far = counts
    return f"{near}-{far}"


def _round_robin_document(bots: tuple[str, ...], by_pair: ResultsByPair) -> dict[str, Any]:
    pairs = [
        {"bots": [bots[near], bots[far]], **_document(results)} for (near, far), results in by_pair.items()
    ]
    return {"ratings": [standing._asdict() for standing in _standings(bots, by_pair)], "pairs": pairs}


def _report_round_robin(bots: tuple[str, ...], by_pair: ResultsByPair) -> None:
    standings = _standings(bots, by_pair)
    rows = [(bot, f"{rating} ± {error}", wins, losses) for bot, rating, error, wins, losses in standings]
    console.print_table(["Bot", "Rating", "Wins", "Losses"], rows)
    console.say(f"\nElo ratings about a mean of {MEAN}, each with one standard error.")


def _standings(bots: tuple[str, ...], by_pair: ResultsByPair) -> list[Standing]:
    """The best first. In the ratings, an undecided game is half a win for each bot."""
    wins = np.zeros((len(bots), len(bots)))  # of each row's bot over each column's
    undecided = np.zeros_like(wins)
    for (near, far), results in by_pair.items():
        wins[near, far], wins[far, near] = _wins(results)
        undecided[near, far] = undecided[far, near] = _undecided(results)
    rated = ratings(wins + undecided / 2)
    standings = []
    for index in sorted(range(len(bots)), key=lambda index: rated[index].elo, reverse=True):
        elo, error = rated[index]
        won = int(wins[index].sum())
        lost = int(wins[:, index].sum())
        standings.append(Standing(bots[index], round(elo), round(error), won, lost))
    return standings
