"""The `match` command."""

import contextlib
import dataclasses
import itertools
import sys
from pathlib import Path
from typing import Any

import click
import numpy as np

from shufflepuck.bots import load_bot
from shufflepuck.cli import common
from shufflepuck.cli.common import json_option, set_option, table_option
from shufflepuck.cli.games import Pairing, pairings, play_all
from shufflepuck.cli.ratings import MEAN, ratings
from shufflepuck.match.game import Result
from shufflepuck.match.messages import SIDES
from shufflepuck.table import load_table

_LISTED_GAMES = 20


@click.command()
@click.argument("bots", nargs=-1, metavar="BOT BOT [BOT...]")
@table_option
@set_option
@click.option(
    "--games", default=1, type=click.IntRange(1, 100_000), metavar="N", show_default=True, help="Per pair."
)
@click.option("--seed", default=0, type=common.SEED, metavar="N", help="The same seed gives the same games.")
@click.option("--jobs", type=click.IntRange(1, 256), metavar="N", help="Processes. By default, one per core.")
@click.option("--record", type=common.OUTPUT_FILE, help="Write a replay of the first game there.")
@json_option
def match(bots: tuple[str, ...], table: str, overrides: dict[str, str], as_json: bool, **given: Any) -> None:
    """Play bots against each other, with no window.

    A BOT is an opponent's name or file.py:Class. The first plays the near end.
    Three or more play a round robin.
    """
    if len(bots) < 2:
        raise click.UsageError("Name at least two bots, as in `shufflepuck match pip vesper`.")
    loaded, count = load_table(table, overrides), given["games"]
    with contextlib.redirect_stdout(sys.stderr):
        for bot in bots:
            load_bot(bot)
    pairs = list(itertools.combinations(range(len(bots)), 2))
    games = [game for a, b in pairs for game in pairings(bots[a], bots[b], loaded, count, given["seed"])]
    games[0] = games[0]._replace(record=given["record"])
    results = _play(games, given["jobs"], given["record"])
    by_pair = {pair: results[index * count :][:count] for index, pair in enumerate(pairs)}
    if len(bots) > 2:
        _report_round_robin(bots, by_pair, as_json)
    elif as_json:
        common.print_json(_document(results))
    else:
        _report_pair(bots, results)


def _play(games: list[Pairing], jobs: int | None, record: Path | None) -> list[Result]:
    from rich.console import Console
    from rich.progress import track

    common.load_engine()
    console = Console(stderr=True)
    with common.writing(record) if record else contextlib.nullcontext():
        return list(
            track(
                play_all(games, jobs),
                "Playing",
                len(games),
                console=console,
                transient=True,
                disable=not console.is_terminal,
            )
        )


def _wins(results: list[Result]) -> list[int]:
    return [sum(result.winner == side for result in results) for side in SIDES]


def _document(results: list[Result]) -> dict[str, Any]:
    return {"wins": _wins(results), "games": [dataclasses.asdict(result) for result in results]}


def _report_pair(bots: tuple[str, ...], results: list[Result]) -> None:
    def dashed(pair: Any) -> str:
        return f"{pair[0]}-{pair[1]}"

    if len(results) <= _LISTED_GAMES:
        rows = [
            (
                n,
                dashed(game.score),
                bots[SIDES.index(game.winner)] if game.winner else "nobody",
                f"{game.seconds:.0f}",
                dashed(game.fouls),
                dashed(game.own_goals),
            )
            for n, game in enumerate(results, 1)
        ]
        common.print_table(["Game", "Score", "Winner", "Seconds", "Fouls", "Own goals"], rows)
        common.say()
    totals = [
        np.sum([getattr(game, name) for game in results], axis=0) for name in ("score", "fouls", "own_goals")
    ]
    common.print_table(
        ["Bot", "End", "Wins", "Goals", "Fouls", "Own goals"],
        zip(bots, SIDES, _wins(results), *totals, strict=True),
    )
    if undecided := len(results) - sum(_wins(results)):
        common.say(f"\n{undecided} undecided after 20 minutes of play.")


def _report_round_robin(
    bots: tuple[str, ...], by_pair: dict[tuple[int, int], list[Result]], as_json: bool
) -> None:
    wins, undecided = np.zeros((2, len(bots), len(bots)))
    for (a, b), results in by_pair.items():
        wins[a, b], wins[b, a] = _wins(results)
        undecided[a, b] = undecided[b, a] = len(results) - sum(_wins(results))
    standings = [
        {
            "bot": bots[i],
            "rating": round(rating),
            "uncertainty": round(error),
            "wins": int(wins[i].sum()),
            "losses": int(wins[:, i].sum()),
        }
        for i, (rating, error) in sorted(
            enumerate(ratings(wins + undecided / 2)), key=lambda entry: -entry[1][0]
        )
    ]
    if as_json:
        pairs = [{"bots": [bots[a], bots[b]], **_document(results)} for (a, b), results in by_pair.items()]
        common.print_json({"ratings": standings, "pairs": pairs})
    else:
        rows = [
            (one["bot"], f"{one['rating']} ± {one['uncertainty']}", one["wins"], one["losses"])
            for one in standings
        ]
        common.print_table(["Bot", "Rating", "Wins", "Losses"], rows)
        common.say(f"\nElo ratings about a mean of {MEAN}, each with one standard error.")
