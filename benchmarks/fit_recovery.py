"""How well a fit recovers known values, and whether its errors are honest.

    python -m benchmarks.fit_recovery [SEEDS] [FILMING] [FIRST_SEED]

Each seed draws a table's five values, and films a dozen 2-second shots on it with the tests' independent
simulator. The fit starts from `classic`. FILMING is `plain`, `angle`, `phone`, `slanted` (by up to
35°, in pixels) or `wide` (the same, through a wide lens).
"""

import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np

from shufflepuck import load_table
from shufflepuck.fit.parameters import Estimate
from shufflepuck.fit.reading.files import read_recordings
from shufflepuck.fit.segmenting.pipeline import segment
from shufflepuck.fit.solving.estimates import estimate
from tests.fit.simulator import Truth, View, as_csv, film

USUAL_SEEDS = 200
MOST_SLANT = 35  # degrees
LOWEST = Truth(restitution=0.55, rail_friction=0.05, tangential_restitution=0.0, friction=0.002, drag=0.02)
HIGHEST = Truth(restitution=0.92, rail_friction=0.35, tangential_restitution=0.5, friction=0.03, drag=0.3)
GOALS = {"rails.restitution": 0.01, "surface.friction": 0.002, "surface.drag": 0.02}


class Filming(NamedTuple):
    rate: float  # Hz
    noise: float  # m
    header: str
    barrel: float | None = None  # of a slanted camera's lens


FILMINGS = {
    "plain": Filming(60, 0.0005, "run,time,x,y"),
    "angle": Filming(60, 0.0005, "run,time,x,y,angle"),
    "phone": Filming(30, 0.002, "run,time,x,y"),
    "slanted": Filming(60, 0.0005, "run,time,x,y", barrel=0.0),
    "wide": Filming(60, 0.0005, "run,time,x,y", barrel=0.12),
}


def truth_of(seed: int) -> Truth:
    return Truth(*np.random.default_rng([seed, 1]).uniform(LOWEST, HIGHEST).tolist())


def fitted(seed: int, filming: Filming) -> dict[str, Estimate]:
    """As the command fits it, but without going on to measure the miss."""
    rows = film(truth_of(seed), seed, rate=filming.rate, noise=filming.noise)
    if filming.barrel is not None:
        slant, bearing, roll = np.random.default_rng([seed, 2]).uniform(0, [MOST_SLANT, 360, 360])
        rows = View(slant, bearing, roll, barrel=filming.barrel).seen(rows)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "shots.csv"
        path.write_text(as_csv(rows, filming.header))
        recordings = read_recordings([path])
    table = load_table("classic")
    trajectories = segment(recordings, table, advance=lambda share: None).trajectories
    return estimate(trajectories, table, advance=lambda share: None)


def summary(key: str, fits: dict[int, dict[str, Estimate]]) -> str:
    determined = [(seed, fit[key]) for seed, fit in fits.items() if fit[key].error is not None]
    text = f"{key}: determined in {len(determined)} of {len(fits)}"
    if not determined:
        return text
    misses = np.array([abs(found.value - truth_of(seed).by_key()[key]) for seed, found in determined])
    errors = np.array([found.error for _, found in determined])
    text += f", off by {np.median(misses):.2g} at the median and {misses.max():.2g} at worst"
    if key in GOALS:
        text += f", within {GOALS[key]} in {np.count_nonzero(misses <= GOALS[key])}"
    return f"{text}, within two errors in {np.mean(misses <= 2 * errors):.1%}"


def main(seeds: str = str(USUAL_SEEDS), filming: str = "plain", first_seed: str = "0") -> None:
    if not (seeds + first_seed).isdigit() or filming not in FILMINGS:
        sys.exit(__doc__)
    first = int(first_seed)
    fits = {seed: fitted(seed, FILMINGS[filming]) for seed in range(first, first + int(seeds))}
    for key in LOWEST.by_key():
        print(summary(key, fits))


if __name__ == "__main__":
    main(*sys.argv[1:4])
