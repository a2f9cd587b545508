"""`shufflepuck fit` on TU Darmstadt's recording of a real table: `python -m benchmarks.fit_real FILE.csv`.

The file has the columns run, time, x, y and angle, in s, m and rad, with its origin at the table's centre.
Nothing here shares code with the fit, which is run as a command. The cases are chosen from the recording
alone, and every model gets the same cases, the same start and the same rails. Only the five values differ.
"""

import json
import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from shufflepuck import World, load_table
from shufflepuck.table.schema import value_of
from tests.fit.simulator import View

Array = NDArray[np.float64]
Values = dict[str, float]

WIDTH = 1.038  # m
LENGTH = 1.948  # m
RADIUS = 0.03165  # m
REACH = np.array([WIDTH, LENGTH]) / 2 - RADIUS  # of the puck's centre
FIRST_GUESS = {"rails.restitution": 0.6}
COLUMNS = ("run", "time", "x", "y", "angle")
SLANTED = View(slant=20, bearing=30)

AHEAD = 0.35  # s from the last sample that is seen to the place that is predicted
BETWEEN_CASES = 0.05  # s
SEEN = 0.1  # s of samples give the start
AROUND_THE_END = 0.04  # s of samples, to each side, give the true end
FEWEST_SEEN = 6
FEWEST_AROUND_THE_END = 4
STRAIGHT = 0.002  # m: samples that stray further from a line, as a root mean square, make no case
SLOWEST = 0.3  # m/s
AT_THE_RAIL = 0.03  # m
STRUCK = 1.05  # a puck whose speed grows by more than this factor has been struck

RESAMPLINGS = 2000
COPIES = (1, 2, 4)  # of the recording, for the timing


class Line(NamedTuple):
    time: float
    position: Array
    velocity: Array


class Case(NamedTuple):
    run: int
    start: Line
    spin: float
    end_time: float
    end: Array


def line_through(samples: Array, fewest: int) -> Line | None:
    if len(samples) < fewest:
        return None
    middle = samples[:, 1].mean()
    times, positions = samples[:, 1] - middle, samples[:, 2:4]
    velocity, position = np.polyfit(times, positions, 1)
    misses = np.linalg.norm(position + np.outer(times, velocity) - positions, axis=1)
    return Line(middle, position, velocity) if math.sqrt(np.mean(misses**2)) <= STRAIGHT else None


def spin_of(samples: Array) -> float:
    turns = np.diff(np.unwrap(samples[:, 4]))
    return float(np.median(turns / np.diff(samples[:, 1])))


def is_one_bounce(start: Line, end: Line, between: Array) -> bool:
    """The puck has turned back along just one axis, at the rail that it was heading for, and unstruck."""
    [reversed_axes] = np.nonzero(start.velocity * end.velocity < 0)
    if len(reversed_axes) != 1 or np.linalg.norm(end.velocity) > STRUCK * np.linalg.norm(start.velocity):
        return False
    [axis] = reversed_axes
    furthest = np.max(between[:, 2 + axis] * np.sign(start.velocity[axis]))
    return bool(abs(furthest - REACH[axis]) <= AT_THE_RAIL)


def cases_in(run: Array) -> Iterator[Case]:
    is_fresh = np.any(np.diff(run[:, 2:4], axis=0, prepend=np.nan) != 0, axis=1)  # lost frames are repeats
    run = run[is_fresh]
    times = run[:, 1]
    for now in np.arange(times[0] + SEEN, times[-1] - AHEAD, BETWEEN_CASES):
        then = now + AHEAD
        seen = run[(now - SEEN <= times) & (times <= now)]
        start = line_through(seen, FEWEST_SEEN)
        end = line_through(run[abs(times - then) <= AROUND_THE_END], FEWEST_AROUND_THE_END)
        if start is None or end is None or np.linalg.norm(start.velocity) < SLOWEST:
            continue
        if is_one_bounce(start, end, run[(now < times) & (times < then)]):
            true_end = end.position + end.velocity * (then - end.time)
            yield Case(int(run[0, 0]), start, spin_of(seen), float(then), true_end)


def miss_mm(case: Case, values: Values) -> float:
    """On a table with no goals, as the recorded one was played."""
    world = World(values["surface.friction"], values["surface.drag"])
    for x, y in ((WIDTH + LENGTH, 0), (-WIDTH - LENGTH, 0), (0, 2 * LENGTH), (0, -2 * LENGTH)):
        world.add_block(
            position=(x / 2, y / 2),
            size=(LENGTH, LENGTH),
            restitution=values["rails.restitution"],
            friction=values["rails.friction"],
            tangential_restitution=values["rails.tangential_restitution"],
        )
    position = np.clip(case.start.position, -REACH + 1e-6, REACH - 1e-6)
    puck = world.add_disc(
        position=tuple(position), velocity=tuple(case.start.velocity), spin=case.spin, radius=RADIUS, mass=1
    )
    duration = case.end_time - case.start.time
    world.step(round(duration * 1000))
    predicted = np.array(puck.position) + np.array(puck.velocity) * (duration - world.time)
    return 1000 * math.dist(predicted, case.end)


def fitted(rows: Array, has_angle: bool = True) -> tuple[Values, float]:
    """The values that the command gives for these rows, and the seconds that it takes."""
    settings = {"surface.width": WIDTH, "surface.length": LENGTH, "puck.radius": RADIUS} | FIRST_GUESS
    columns = COLUMNS if has_angle else COLUMNS[:-1]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "shots.csv"
        np.savetxt(path, rows[:, : len(columns)], "%.8g", ",", header=",".join(columns), comments="")
        command = [sys.executable, "-m", "shufflepuck", "fit", str(path), "--json"]
        command += [f"--set={key}={value}" for key, value in settings.items()]
        started = time.perf_counter()
        document = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
        seconds = time.perf_counter() - started
    return {key: estimate["value"] for key, estimate in document["values"].items()}, seconds


def figures(misses: Array) -> Array:
    return np.percentile(misses, [50, 90])


def gain_interval(misses: Array, baseline: Array, runs: NDArray[np.int64]) -> Array:
    """The middle 95% of the gains in the median and in the 90th percentile, with whole runs resampled."""
    rng = np.random.default_rng(0)
    by_run = [np.flatnonzero(runs == run) for run in np.unique(runs)]
    gains = []
    for _ in range(RESAMPLINGS):
        drawn = np.concatenate([by_run[index] for index in rng.integers(len(by_run), size=len(by_run))])
        gains.append(1 - figures(misses[drawn]) / figures(baseline[drawn]))
    return np.percentile(gains, [2.5, 97.5], axis=0).T


def compare_models(rows: Array) -> None:
    """The even runs are predicted by a fit to the odd ones, and the odd ones by a fit to the even."""
    cases = [case for run in np.unique(rows[:, 0]) for case in cases_in(rows[rows[:, 0] == run])]
    runs = np.array([case.run for case in cases])
    halves = [rows[rows[:, 0] % 2 != parity] for parity in (0, 1)]
    with_angle = [fitted(half)[0] for half in halves]
    classic = {key: value_of(load_table("classic"), key) for key in with_angle[0]}
    models = {
        "classic": [classic] * 2,
        "first guess": [classic | FIRST_GUESS] * 2,
        "fitted": with_angle,
        "fitted with no angle": [fitted(half, has_angle=False)[0] for half in halves],
        "fitted in pixels, through a slant": [
            fitted(SLANTED.seen(half), has_angle=False)[0] for half in halves
        ],
    }
    print(f"{len(cases)} cases in {len(set(runs))} runs")
    baseline = np.array([miss_mm(case, classic) for case in cases])
    for name, by_parity in models.items():
        misses = np.array([miss_mm(case, by_parity[case.run % 2]) for case in cases])
        gains = 1 - figures(misses) / figures(baseline)
        intervals = gain_interval(misses, baseline, runs)
        print(name)
        for label, miss, gain, (low, high) in zip(
            ("median", "90th percentile"), figures(misses), gains, intervals, strict=True
        ):
            print(f"  {label}: {miss:.1f} mm, {gain:.1%} below classic's ({low:.0%} to {high:.0%})")
        print(f"  {by_parity[0]}\n  {by_parity[1]}", flush=True)


def time_it(rows: Array) -> None:
    shift = np.array([rows[:, 0].max(), 0, 0, 0, 0])  # gives each copy's runs numbers of their own
    for copies in COPIES:
        used_before = os.times().children_user
        _, seconds = fitted(np.vstack([rows + copy * shift for copy in range(copies)]))
        used = os.times().children_user - used_before
        print(f"{copies * len(rows):,} rows: {seconds:.1f} s, with {used:.1f} s of CPU time", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    recording = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1)
    compare_models(recording)
    time_it(recording)
