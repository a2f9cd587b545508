"""The most that any five values gain on `fit_real`'s cases: `python -m benchmarks.fit_ceiling FILE.csv`.

The values are tuned on the very cases that judge them, and for one figure at a time. A fit sees neither the
cases nor the figure, so it cannot expect to do better.
"""

import math
import sys

import numpy as np
from scipy import optimize

from benchmarks.fit_real import RADIUS, REACH, Array, Case, Values, cases_in, miss_mm
from shufflepuck import load_table
from shufflepuck.fit.parameters import material_from, surface_from, values_in
from shufflepuck.fit.worlds import TableWorld

RANGES = {
    "rails.restitution": (0.74, 0.88),
    "rails.friction": (0.1, 0.35),
    "rails.tangential_restitution": (0.0, 0.7),
    "surface.friction": (0.0, 0.03),
    "surface.drag": (0.0, 0.3),
}
PERCENTILES = {"median": 50, "90th percentile": 90}
CANDIDATES_PER_VALUE = 5
GENERATIONS = 35


def quick_misses(cases: list[Case], values: Values) -> list[float]:
    """Like `miss_mm`, but with one world for all the cases."""
    enclosure = TableWorld(surface_from(values), material_from(values), RADIUS, REACH)
    misses = []
    for _, start, spin, end_time, end in cases:
        [predicted] = enclosure.follow(
            start.position, start.velocity, spin, np.array([end_time - start.time])
        )
        misses.append(math.dist(predicted, end))
    return misses


def best_for(percentile: float, cases: list[Case]) -> Values:
    def named(numbers: Array) -> Values:
        return dict(zip(RANGES, numbers.round(4).tolist(), strict=True))

    result = optimize.differential_evolution(
        lambda numbers: np.percentile(quick_misses(cases, named(numbers)), percentile),
        list(RANGES.values()),
        popsize=CANDIDATES_PER_VALUE,
        maxiter=GENERATIONS,
        tol=0,
        polish=False,
        seed=1,
    )
    return named(result.x)


def main(path: str) -> None:
    rows = np.loadtxt(path, delimiter=",", skiprows=1)
    cases = [case for run in np.unique(rows[:, 0]) for case in cases_in(rows[rows[:, 0] == run])]
    classic = values_in(load_table("classic"))
    baseline = [miss_mm(case, classic) for case in cases]
    for aim, aimed_percentile in PERCENTILES.items():
        values = best_for(aimed_percentile, cases)
        misses = [miss_mm(case, values) for case in cases]
        print(f"Tuned for the {aim}: {values}")
        for name, percentile in PERCENTILES.items():
            miss = np.percentile(misses, percentile)
            gain = 1 - miss / np.percentile(baseline, percentile)
            print(f"  {name}: {miss:.1f} mm, {gain:.1%} below classic's", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
