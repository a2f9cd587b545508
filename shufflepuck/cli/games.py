"""Playing many games between bots, on all cores."""

import contextlib
import multiprocessing
import os
import random
import signal
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import NamedTuple

from shufflepuck.bots.loading import BotError, display_name, load_bot
from shufflepuck.match.game import Result, play_game
from shufflepuck.match.hosted import HostedMatch
from shufflepuck.match.rulebook import rulebook
from shufflepuck.replay import Recorder
from shufflepuck.table import Table


class Pairing(NamedTuple):
    near: str
    far: str
    table: Table
    seed: int  # all that is random in the game follows from it, so it is the same in any process
    record: Path | None = None


def pairings(near: str, far: str, table: Table, games: int, seed: int) -> list[Pairing]:
    return [
        Pairing(near, far, table, random.Random(f"{seed} {number}").randrange(2**31))
        for number in range(games)
    ]


def play_pairing(pairing: Pairing) -> Result:
    with contextlib.redirect_stdout(sys.stderr):  # a user's bot may print
        match = HostedMatch(pairing.table, pairing.seed)
        near = load_bot(pairing.near, pairing.seed)
        far = load_bot(pairing.far, pairing.seed + 1)
        if not pairing.record:
            return play_game(match, near, far)
        names = display_name(pairing.near), display_name(pairing.far)
        with contextlib.closing(Recorder(pairing.record, match, pairing.seed, names)) as recorder:
            result = play_game(match, near, far, recorder.ticked)
        if recorder.error:
            print(recorder.error)
        return result


def _leave_interrupts_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def play_all(games: Sequence[Pairing], jobs: int | None = None) -> Iterator[Result]:
    """The results, in the order of the games."""
    rulebook()  # compiled once here, not once in each worker
    workers = min(jobs or os.cpu_count() or 1, len(games))
    if workers == 1:
        yield from map(play_pairing, games)
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _leave_interrupts_to_the_parent)
    try:
        yield from pool.map(play_pairing, games)
    except BrokenProcessPool:
        raise BotError(
            "a bot ended the process that played its game. Run with --jobs 1 to see where."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)
