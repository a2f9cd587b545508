"""A second adversary, which learns its trick: `python -m benchmarks.learner [--generations N] [--seed N]`.

A small policy sees the table with a person's delay, and an evolution strategy trains it against the champion.
It also learns where it wants the puck put down. It shares no code with `benchmarks.routines`, and it too uses
only the public API.
"""

import contextlib
import itertools
import math
from collections import deque

import click
import numpy as np
from numpy.typing import NDArray

from shufflepuck import Command, Match, Table, View, load_bot, load_table

Genes = NDArray[np.float64]

_TICKS_PER_SECOND = 250
_TICKS_PER_STEP = 10
_STEP = _TICKS_PER_STEP / _TICKS_PER_SECOND  # s between decisions
_DELAY_STEPS = 4  # 160 ms

_INPUTS = 12
_HIDDEN = 4
_OUTPUTS = 3  # the paddle's x, y and angle
_SHAPES = ((2,), (_OUTPUTS, _INPUTS), (_HIDDEN, _INPUTS), (_OUTPUTS, _HIDDEN))
_GENES = sum(math.prod(shape) for shape in _SHAPES)
_STRIDE = 0.25  # m for each unit of output
_BEHIND = 0.25j  # m: where the paddle starts, from the puck
_BEATS = (0.4, 0.8)  # s into a point: it has a sense of rhythm, as a step in its inputs at each of these
_FAST = 5.0  # m/s, to scale its inputs

_PAUSE_STEPS = 10  # between points
_WARNINGS = (0.0, 0.32)  # s for which the puck lies there before the policy may move
_TRAINING_SECONDS = 2.4  # of each point
_LONGEST_POINT = 30.0  # s
_POINTS_IN_TRAINING = 4  # against one champion, who learns as they go
_BROOD = 30
_PARENTS = 8
_FIRST_SPREAD = 0.35
_LEAST_SPREAD = 0.02
_FORGETTING = 0.3  # share of the spread that is renewed in each generation
_FOR_A_THREAT = 0.3  # goals that the best possible shot is worth, if it is saved
_NEAR_MISS = 0.3  # m
_FINALISTS = 4
_TRIAL_POINTS = 20
_TEST_POINTS = 100


class Policy:
    """One hidden layer beside a linear one. It steers from where the puck was put down."""

    def __init__(self, genes: Genes, table: Table) -> None:
        ends = np.cumsum([math.prod(shape) for shape in _SHAPES])
        layers = [
            part.reshape(shape) for part, shape in zip(np.split(genes, ends[:-1]), _SHAPES, strict=True)
        ]
        (across, back), self._direct, self._inward, self._outward = layers
        x = math.tanh(across) * (table.surface.width / 2 - 2 * table.puck.radius)
        y = -table.surface.length / 2 / (1 + math.exp(1.5 - 2 * back))
        self.spot = complex(x, max(y, 2 * _BEHIND.imag - table.surface.length / 2))

    def command(self, seen: View, seconds: float) -> Command:
        puck = complex(*seen.puck.position)
        velocity = complex(*seen.puck.velocity) / _FAST
        moved = puck - self.spot
        inputs = np.array(
            [
                1.0,
                *(2.0 * (seconds >= beat) for beat in _BEATS),
                2.0 * (abs(moved) > seen.table.puck.radius),
                moved.real,
                moved.imag,
                velocity.real,
                velocity.imag,
                _FAST * seen.opponent.position.x,
                _FAST * (seen.opponent.position.y - seen.table.surface.length * 0.4),
                seen.opponent.velocity.x / _FAST,
                self.spot.real,
            ]
        )
        x, y, angle = self._direct @ inputs + self._outward @ np.tanh(self._inward @ inputs)
        target = self.spot - _BEHIND + _STRIDE * complex(x, y)
        return Command((target.real, target.imag), angle / 2)


def play(genes: Genes, table: Table, points: int, seconds: float, seed: int, warning: float) -> list[float]:
    """For each point against one champion: 1 for a goal, or else a little for its best threat."""
    match, champion, policy = Match(table, seed), load_bot("vesper", seed), Policy(genes, table)

    def step(command: Command) -> View:
        for _ in range(_TICKS_PER_STEP):
            match.tick(command, champion.act(match.view("far")))
        return match.view("near")

    def point() -> float:
        start = policy.spot - _BEHIND
        for waited in range(round(_LONGEST_POINT / _STEP)):
            step(Command((start.real, start.imag)))
            if waited >= _PAUSE_STEPS:
                with contextlib.suppress(ValueError):  # the champion's paddle is in the way
                    match.place_puck((policy.spot.real, policy.spot.imag))
                    break
        for _ in range(round(warning / _STEP)):
            step(Command((start.real, start.imag)))
        first = match.view("near")
        sights = deque([first], maxlen=_DELAY_STEPS + 1)
        best_threat = 0.0
        for steps in range(round(seconds / _STEP)):
            view = step(policy.command(sights[0], steps * _STEP))
            sights.append(view)
            if not view.in_play:
                break
            best_threat = max(best_threat, _threat(view))
        return 1.0 if match.score[0] > first.score[0] else _FOR_A_THREAT * best_threat

    return [point() for _ in range(points)]


def _threat(view: View) -> float:
    """From 0 to 1: a fast puck that is heading for the goal, straight or off a rail, counts most."""
    (x, y), (vx, vy), _, _ = view.puck
    table = view.table
    if vy <= 0:
        return 0.0
    arrival = abs(x + vx * (table.surface.length / 2 - y) / vy)
    miss = min(arrival, abs(arrival - table.surface.width)) - table.goal.width / 2
    return vy / table.puck.max_speed / (1 + max(0.0, miss) / _NEAR_MISS)


def train(table: Table, generations: int, rng: np.random.Generator, warning: float) -> Genes:
    """The cross-entropy method. The first point of a series counts least, since any trick may work once."""
    mean, spread = np.zeros(_GENES), np.full(_GENES, _FIRST_SPREAD)
    weights = np.minimum(np.arange(1, _POINTS_IN_TRAINING + 1), 2)
    champions = []
    for _ in range(generations):
        brood = mean + spread * rng.standard_normal((_BROOD, _GENES))
        seed = int(rng.integers(2**31))
        fitness = np.array(
            [
                weights @ play(genes, table, _POINTS_IN_TRAINING, _TRAINING_SECONDS, seed, warning)
                for genes in brood
            ]
        )
        parents = brood[np.argsort(-fitness)[:_PARENTS]]
        champions.append((fitness.max(), parents[0]))
        mean = parents.mean(axis=0)
        spread = np.maximum(spread + _FORGETTING * (parents.std(axis=0) - spread), _LEAST_SPREAD)

    champions.sort(key=lambda champion: champion[0], reverse=True)
    finalists = [mean, *(genes for _, genes in champions[:_FINALISTS])]
    seed = int(rng.integers(2**31))
    return max(
        finalists, key=lambda genes: sum(play(genes, table, _TRIAL_POINTS, _LONGEST_POINT, seed, warning))
    )


@click.command()
@click.option("--table", "tables", multiple=True, default=("classic", "cafe"))
@click.option("--generations", default=25)
@click.option("--seed", default=0, help="Tune on seeds below 1000, and report on others.")
@click.option("--warning", "warnings", multiple=True, default=_WARNINGS, help="Seconds before it may move.")
def main(tables: tuple[str, ...], generations: int, seed: int, warnings: tuple[float, ...]) -> None:
    for name, warning in itertools.product(tables, warnings):
        table, rng = load_table(name, {"rules.points": 999}), np.random.default_rng(seed)
        genes = train(table, generations, rng, warning)
        goals = play(genes, table, _TEST_POINTS, _LONGEST_POINT, int(rng.integers(2**31)), warning).count(1.0)
        print(f"{table.name}, after {warning} s: {goals} of {_TEST_POINTS} on a fresh champion", flush=True)


if __name__ == "__main__":
    main()
