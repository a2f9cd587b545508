"""How fast two bots play here and in another checkout: `python -m benchmarks.pace FOLDER [BOT...]`.

The two take turns at a few seconds of play, so both meet the same load. Time is CPU time.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

import click
import numpy as np

from shufflepuck import Match, load_bot, load_table

_TICKS_PER_TURN = 2500
_RESAMPLES = 200  # for the ratio's error


def play_turns(name: str, seed: int) -> None:
    """For each line of input, play a turn, and print the seconds played and those that it took."""
    table = load_table("classic")
    match = None
    for _ in sys.stdin:
        if match is None or match.over:
            seed += 2
            match, near, far = Match(table, seed), load_bot(name, seed), load_bot(name, seed + 1)
        played, started = match.time, time.process_time()
        for _ in range(_TICKS_PER_TURN):
            if match.tick(near.act(match.view("near")), far.act(match.view("far"))) and match.over:
                break
        print(match.time - played, time.process_time() - started, flush=True)


def _start_player(checkout: Path, name: str, seed: int) -> subprocess.Popen[str]:
    program = f"import runpy; runpy.run_path({__file__!r})['play_turns']({name!r}, {seed})"
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    pipe = subprocess.PIPE
    command = [sys.executable, "-c", program]
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, cwd=checkout, env=environment)


def _take_turn(player: subprocess.Popen[str]) -> list[float]:
    assert player.stdin and player.stdout
    print(file=player.stdin, flush=True)
    return [float(word) for word in player.stdout.readline().split()]


@click.command()
@click.argument("other", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.argument("bots", nargs=-1)
@click.option("--turns", default=30)
@click.option("--seed", default=0, help="Tune on seeds below 1000, and report on others.")
def main(other: Path, bots: tuple[str, ...], turns: int, seed: int) -> None:
    this = Path(__file__).resolve().parent.parent
    for name in bots or ("pip", "echo", "vesper"):
        with _start_player(other, name, seed) as theirs, _start_player(this, name, seed) as ours:
            _, *timed = [[_take_turn(theirs), _take_turn(ours)] for _ in range(1 + turns)]  # one loads them
        played, taken = np.array(timed).transpose(2, 0, 1)  # each by turn, and then by checkout
        there, here = played.sum(axis=0) / taken.sum(axis=0)
        picks = np.random.default_rng(seed).integers(turns, size=(_RESAMPLES, turns))
        paces = played[picks].sum(axis=1) / taken[picks].sum(axis=1)
        ratio = f"{here / there:.2f} ± {np.std(paces[:, 1] / paces[:, 0]):.2f}"
        print(
            f"{name}: {here:.0f} times real time here and {there:.0f} there, a ratio of {ratio}", flush=True
        )


if __name__ == "__main__":
    main()
