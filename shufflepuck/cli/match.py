"""The `match` command."""

import contextlib
import dataclasses
import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click
import numpy as np

from shufflepuck.bots import load_bot
from shufflepuck.bots.delay import LONGEST_DELAY_MS
from shufflepuck.cli import console
from shufflepuck.cli.bot_games import ScheduledGame, play_all, schedule_games
from shufflepuck.cli.command import CheckedCommand, Void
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
from shufflepuck.match.messages import SIDES
from shufflepuck.runner.runner import Result
from shufflepuck.table import load_table

_LISTED_GAMES = 20

ResultsByPair = dict[tuple[int, int], list[Result]]  # by the indexes of the near bot and the far one


class Standing(NamedTuple):
    """Its fields are the keys of the JSON report."""

    bot: str
    rating: int
    uncertainty: int
    wins: int
    losses: int


_DELAY_WITH_NO_BOT_FILE = Void(
    lambda given: given["delay"] > 0 and not any(map(bot_file, given["bots"])),
    "--delay slows only bots from files, and none is playing. Leave it out, or name a file.py:Class.",
)


@click.command(cls=CheckedCommand, voids=[_DELAY_WITH_NO_BOT_FILE])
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
    with writing(record) if record else contextlib.nullcontext():
        results = _play(schedule, jobs)
    if len(bots) > 2:
        by_pair = {pair: results[index * games : (index + 1) * games] for index, pair in enumerate(pairs)}
        _report_round_robin(bots, by_pair, as_json)
    elif as_json:
        console.print_json(_document(results))
    else:
        _report_pair(bots, results)


def _play(schedule: list[ScheduledGame], jobs: int | None) -> list[Result]:
    from rich.console import Console
    from rich.progress import track

    console.load_engine()
    stderr = Console(stderr=True)
    with contextlib.closing(play_all(schedule, jobs)) as results:
        is_hidden = not stderr.is_terminal
        tracked = track(results, "Playing", len(schedule), console=stderr, transient=True, disable=is_hidden)
        return list(tracked)


def _wins(results: list[Result]) -> list[int]:
    winners = [result.winner for result in results]
    return [winners.count(side) for side in SIDES]


def _undecided(results: list[Result]) -> int:
    return len(results) - sum(_wins(results))


def _document(results: list[Result]) -> dict[str, Any]:
    return {"wins": _wins(results), "games": [dataclasses.asdict(result) for result in results]}


def _report_pair(bots: tuple[str, ...], results: list[Result]) -> None:
    if len(results) <= _LISTED_GAMES:
        _list_games(bots, results)
    goals = np.sum([game.score for game in results], axis=0)
    fouls = np.sum([game.fouls for game in results], axis=0)
    own_goals = np.sum([game.own_goals for game in results], axis=0)
    console.print_table(
        ["Bot", "End", "Wins", "Goals", "Fouls", "Own goals"],
        zip(bots, SIDES, _wins(results), goals, fouls, own_goals, strict=True),
    )
    if undecided := _undecided(results):
        console.say(f"\n{undecided} undecided after 20 minutes of play.")


def _list_games(bots: tuple[str, ...], results: list[Result]) -> None:
    rows = []
    for number, game in enumerate(results, 1):
        winner = bots[SIDES.index(game.winner)] if game.winner else "nobody"
        seconds = f"{game.seconds:.0f}"
        rows.append(
            (number, _dashed(game.score), winner, seconds, _dashed(game.fouls), _dashed(game.own_goals))
        )
    console.print_table(["Game", "Score", "Winner", "Seconds", "Fouls", "Own goals"], rows)
    console.say()


def _dashed(counts: Sequence[int]) -> str:
    near, far = counts
    return f"{near}-{far}"


def _report_round_robin(bots: tuple[str, ...], by_pair: ResultsByPair, as_json: bool) -> None:
    standings = _standings(bots, by_pair)
    if as_json:
        pairs = [
            {"bots": [bots[near], bots[far]], **_document(results)}
            for (near, far), results in by_pair.items()
        ]
        console.print_json({"ratings": [standing._asdict() for standing in standings], "pairs": pairs})
        return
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
