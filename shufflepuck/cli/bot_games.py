"""Playing many games between bots, on all cores."""

import contextlib
import functools
import itertools
import os
import random
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from shufflepuck.bots.delay import DelayedBot
from shufflepuck.bots.kernel.rollout import load_kernels
from shufflepuck.bots.loading import display_name, load_bot
from shufflepuck.cli.options import bot_file
from shufflepuck.cli.workers import run_tasks
from shufflepuck.match import Bot
from shufflepuck.match.internal import InternalMatch
from shufflepuck.replay import Recorder
from shufflepuck.runner.runner import MatchRunner, Result
from shufflepuck.table import Table

NumberedResult = tuple[int, Result]  # with the index of its game


class ScheduledGame(NamedTuple):
    near: str
    far: str
    table: Table
    seed: int  # all that is random in the game follows from it, so it is the same in any process
    record: Path | None = None
    delay_ms: int = 0  # how late the bots from files see the table


def schedule_games(near: str, far: str, table: Table, games: int, seed: int) -> list[ScheduledGame]:
    return [
        ScheduledGame(near, far, table, random.Random(f"{seed} {number}").randrange(2**31))
        for number in range(games)
    ]


def play_scheduled_game(game: ScheduledGame) -> Result:
    match = InternalMatch(game.table, game.seed)
    near = _player(game.near, game.seed, game.delay_ms)
    far = _player(game.far, game.seed + 1, game.delay_ms)
    if not game.record:
        return MatchRunner(match, near, far).play_to_end()
    names = display_name(game.near), display_name(game.far)
    with contextlib.closing(Recorder(game.record, match, game.seed, names)) as recorder:
        result = MatchRunner(match, near, far, [recorder]).play_to_end()
    if recorder.error:
        print(recorder.error, file=sys.stderr)
    elif recorder.path != game.record:
        print(f"{game.record} was in use, so the replay is {recorder.path}.", file=sys.stderr)
    return result


def _player(name: str, seed: int, delay_ms: int) -> Bot:
    bot = load_bot(name, seed)
    return DelayedBot(bot, delay_ms) if delay_ms and bot_file(name) else bot


def play_all(
    games: Sequence[ScheduledGame], jobs: int | None = None
) -> Generator[NumberedResult, None, None]:
    """Each game's index and result, as it ends. Closing the generator stops the games."""
    load_kernels()  # compiled once here, not once in each worker
    processes = min(jobs or os.cpu_count() or 1, len(games))
    bots = {bot for game in games for bot in (game.near, game.far)}
    users_bots = sorted(bot for bot in bots if bot_file(bot))
    if processes == 1 and not users_bots:
        yield from enumerate(map(play_scheduled_game, games))
        return
    # A mistake in any bot shows at once, and not when its first game comes up.
    checks = [functools.partial(_check_bot, bot) for bot in users_bots]
    plays = (functools.partial(_play_numbered, index, game) for index, game in enumerate(games))
    tasks: Iterator[Callable[[], NumberedResult | None]] = itertools.chain(checks, plays)
    with contextlib.closing(run_tasks(tasks, processes, users_bots)) as outcomes:
        yield from (outcome for outcome in outcomes if outcome is not None)


def _play_numbered(index: int, game: ScheduledGame) -> NumberedResult:
    return index, play_scheduled_game(game)


def _check_bot(name: str) -> None:
    load_bot(name)
