"""The environments' speed beside the bare physics, and their memory.

Run `python -m benchmarks.learning`, perhaps with the names of some of the parts that its last lines list.
"""

import itertools
import random
import statistics
import sys
import time
import tracemalloc
from collections.abc import Callable, Mapping
from typing import Any

import gymnasium
import numpy as np

from benchmarks import scenes
from benchmarks.real_job import OurJob
from shufflepuck import load_table, table_world
from shufflepuck.cli.console import print_table
from shufflepuck.envs import parallel_env
from shufflepuck.envs.options import TICKS_PER_STEP
from shufflepuck.match.messages import CYCLES_PER_TICK
from shufflepuck.physics.constants import CYCLES_PER_SECOND
from shufflepuck.table.files.library import is_shipped, known_tables

ID = "shufflepuck.envs:ShufflePuck-v0"
ENVS = 1024
ROUNDS = 31
CYCLES_PER_STEP = TICKS_PER_STEP * CYCLES_PER_TICK

_STEPS_PER_ROUND = 20  # of a batch
_BARE_CYCLES = 400_000  # in a round
_SHOT_SPEED = 4.0  # m/s
_WARM_UP = 300  # steps, after which the points are at all stages
_ACTION_SETS = 257
_FEW_ENVS = 256

Runner = Callable[[], float]  # it runs one round, and returns its steps a second


def race(runners: Mapping[str, Runner], rounds: int = ROUNDS) -> dict[str, list[float]]:
    """They take turns, so that all meet the same noise."""
    rates: dict[str, list[float]] = {name: [] for name in runners}
    for _ in range(rounds):
        for name, run in runners.items():
            rates[name].append(run())
    return rates


def median_ratio(rates: list[float], others: list[float]) -> float:
    return statistics.median(rate / other for rate, other in zip(rates, others, strict=True))


def puck_alone(table: str = "classic") -> Runner:
    """`World.step` with no paddles. Each second the puck gets a fresh shot."""
    world, puck = table_world(load_table(table))
    start = puck.position
    rng = random.Random(1)

    def run() -> float:
        seconds = 0.0
        for _ in range(_BARE_CYCLES // CYCLES_PER_SECOND):
            puck.position = start
            puck.velocity = scenes.shot(_SHOT_SPEED, rng.uniform(-1, 1)).velocity
            started = time.perf_counter()
            world.step(CYCLES_PER_SECOND)
            seconds += time.perf_counter() - started
        return _BARE_CYCLES / CYCLES_PER_STEP / seconds

    return run


def puck_and_paddles() -> Runner:
    """The real job of `benchmarks.physics`."""
    job = OurJob()
    return lambda: _BARE_CYCLES / CYCLES_PER_STEP / job.seconds_for(_BARE_CYCLES)


class RandomBatch:
    """A vector environment under random actions, which are drawn beforehand."""

    def __init__(self, count: int = ENVS, **options: Any) -> None:
        self._env = gymnasium.make_vec(ID, num_envs=count, **options)
        self._env.action_space.seed(0)
        self._actions = itertools.cycle([self._env.action_space.sample() for _ in range(_ACTION_SETS)])
        self.observations, _ = self._env.reset(seed=0)
        self.points = 0
        self.play(_WARM_UP)

    def play(self, steps: int) -> None:
        for _ in range(steps):
            self.observations, _, terminated, truncated, _ = self._env.step(next(self._actions))
            self.points += int(np.count_nonzero(terminated | truncated))

    def run(self) -> float:
        started = time.perf_counter()
        self.play(_STEPS_PER_ROUND)
        return _STEPS_PER_ROUND * self._env.num_envs / (time.perf_counter() - started)


def speed() -> None:
    one, two = RandomBatch(threads=1), RandomBatch(threads=2)
    runners = {
        "World.step, the puck alone": puck_alone(),
        "World.step, with two driven paddles": puck_and_paddles(),
        "The batch, one thread": one.run,
        "The batch, two threads": two.run,
    }
    rates = race(runners)
    alone, with_paddles, one_thread, _ = rates.values()
    rows = [
        [
            name,
            f"{statistics.median(each):,.0f}",
            *(f"{median_ratio(each, peer):.2f}" for peer in (alone, with_paddles, one_thread)),
        ]
        for name, each in rates.items()
    ]
    print_table(["classic", "Steps a second", "To the puck alone", "To the paddles", "To one thread"], rows)
    is_same = np.array_equal(one.observations, two.observations) and one.points == two.points
    print(f"After {one.points} points, one thread and two {'agree' if is_same else 'DISAGREE'} bit for bit.")


def tables() -> None:
    """A few crushed pucks take much of the time, so these are means, and not medians."""
    rows = []
    for table in (name for name, path in known_tables().items() if is_shipped(path)):
        runners = {"alone": puck_alone(table), "batch": RandomBatch(_FEW_ENVS, table=table, threads=1).run}
        alone, batch = map(statistics.harmonic_mean, race(runners, rounds=15).values())
        rows.append([table, f"{batch:,.0f}", f"{batch / alone:.2f}"])
    print_table([f"{_FEW_ENVS} environments, one thread", "Steps a second", "To the puck alone"], rows)


def single_runner(opponent: str, steps: int) -> Runner:
    env = gymnasium.make(ID, opponent=opponent)
    env.action_space.seed(0)
    env.reset(seed=0)

    def run() -> float:
        actions = [env.action_space.sample() for _ in range(steps)]
        started = time.perf_counter()
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return steps / (time.perf_counter() - started)

    return run


def parallel_runner(steps: int) -> Runner:
    env = parallel_env()
    env.reset(seed=0)
    rng = np.random.default_rng(0)

    def run() -> float:
        actions = rng.uniform(-1, 1, (steps, 2, 2))
        started = time.perf_counter()
        for near, far in actions:
            env.step({"near": near, "far": far})
            if not env.agents:
                env.reset()
        return steps / (time.perf_counter() - started)

    return run


def singles() -> None:
    runners = {
        "One environment, against the drone": single_runner("drone", 2000),
        "One environment, against Pip": single_runner("pip", 1000),
        "PettingZoo": parallel_runner(2000),
    }
    rows = [[name, f"{statistics.median(each):,.0f}"] for name, each in race(runners, rounds=9).items()]
    print_table(["classic", "Steps a second"], rows)


def bytes_per_environment(**options: Any) -> float:
    """What one more costs, and so without the table that they all share."""
    gymnasium.make_vec(ID, num_envs=1, **options).reset(seed=0)  # fills the caches
    sizes = []
    for count in (ENVS, 2 * ENVS):
        tracemalloc.start()
        env = gymnasium.make_vec(ID, num_envs=count, threads=1, **options)
        env.reset(seed=0)
        sizes.append(tracemalloc.get_traced_memory()[0])
        tracemalloc.stop()
    return (sizes[1] - sizes[0]) / ENVS


def memory() -> None:
    cases: dict[str, dict[str, Any]] = {
        "classic": {},
        "classic, seen 200 ms late": {"delay_ms": 200},
        "quarry, a tile map": {"table": "quarry"},
        "windmill, with a moving block": {"table": "windmill"},
    }
    rows = [[name, f"{bytes_per_environment(**options):,.0f}"] for name, options in cases.items()]
    print_table(["Table", "Bytes per environment"], rows)

    tracemalloc.start()
    batch = RandomBatch(threads=1)
    for _ in range(3):
        batch.play(1000)
        held, _ = tracemalloc.get_traced_memory()
        print(f"After {batch.points} points, the batch and its actions hold {held / 1000:,.0f} kB.")
    tracemalloc.stop()


PARTS = {"speed": speed, "tables": tables, "singles": singles, "memory": memory}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
