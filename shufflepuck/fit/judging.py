"""Cross-validation: how far the engine's predictions miss, before a fit and after it, on shots left out."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from shufflepuck.fit.rigs import Enclosure
from shufflepuck.fit.samples import LINE, Array, Curve, curve_through
from shufflepuck.fit.solving.estimating import Advance, best_values
from shufflepuck.fit.solving.rails import RailsProblem, chains_of, recorded_spins
from shufflepuck.fit.solving.surface import SurfaceProblem
from shufflepuck.fit.surveying.cleaning import FEWEST_IN_A_FLIGHT
from shufflepuck.fit.surveying.passages import Passage, glides_of, halves_of, shot_count
from shufflepuck.fit.values import Estimate, material_from, surface_from, values_in
from shufflepuck.table import Table

_GLIMPSE = 0.1  # s
_ROUNDS = 2  # since the spins and the forecasts depend on each other

AHEAD = 0.35  # s from the end of a glimpse to the place that is predicted

_FOLDS = 3
_NEAR_ENOUGH = 0.05  # s between that time and a sample
_MM = 1000  # in a metre


class Glimpse(NamedTuple):
    """A few samples, from which a prediction starts."""

    leg: int  # its place in the passage
    motion: Curve
    end: float  # s


def glimpses_of(passage: Passage) -> Iterator[Glimpse]:
    """One after another, all along it."""
    for leg, glide in enumerate(passage.glides):
        samples = glide.samples
        count = min(round((samples.end - samples.start) / _GLIMPSE), len(samples) // FEWEST_IN_A_FLIGHT)
        for indices in np.array_split(np.arange(len(samples)), max(count, 1)):
            yield Glimpse(leg, curve_through(samples[indices], LINE), samples[indices].end)


class Predictor:
    """The engine with one set of values, ready for one passage.

    If no angle was recorded, the puck starts with whatever spin suits these values best.
    """

    def __init__(self, values: Mapping[str, float], passage: Passage, radius: float) -> None:
        surface, material = surface_from(values), material_from(values)
        self._enclosure = Enclosure(surface, material, radius, passage.reach)
        self._glides = glides_of([passage])
        self._spins = recorded_spins(self._glides)
        for _ in range(_ROUNDS):
            self._forecasts = SurfaceProblem(self._glides, self._spins, radius).forecasts(surface)
            of_rails = RailsProblem(chains_of([passage], self._forecasts), radius)
            self._spins = of_rails.spins(of_rails.suited_to(material))

    def positions(self, glimpse: Glimpse, times: Array) -> Array:
        glide, motion = self._glides[glimpse.leg], glimpse.motion
        share_gone = (motion.time - glide.start) / (glide.end - glide.start)
        spin = self._spins[glimpse.leg] * self._forecasts[glimpse.leg].spin_kept ** max(share_gone, 0.0)
        return self._enclosure.follow(motion.position, motion.velocity, spin, times - motion.time)


class Trial(NamedTuple):
    """A passage, with the starting values and with those of a fit."""

    passage: Passage
    before: Predictor
    after: Predictor


class Miss(NamedTuple):
    """In mm."""

    before: float
    after: float
    is_through_a_bounce: bool


def trials_of(
    passages: list[Passage], table: Table, estimates: Mapping[str, Estimate], advance: Advance
) -> list[Trial]:
    """Each part of the shots is left out in turn. Only values that the whole fit determined are changed."""
    radius = table.puck.radius
    before = values_in(table)
    folds = _folds_of(passages)
    trials = []
    for left_out in folds:
        others = [passage for fold in folds if fold is not left_out for passage in fold]
        fitted = best_values(others, radius, lambda share: advance(share / len(folds)))
        after = before | {key: value for key, value in fitted.items() if estimates[key].error is not None}
        trials += [trial_of(passage, before, after, radius) for passage in left_out]
    return trials


def trial_of(
    passage: Passage, before: Mapping[str, float], after: Mapping[str, float], radius: float
) -> Trial:
    return Trial(passage, Predictor(before, passage, radius), Predictor(after, passage, radius))


def _folds_of(passages: list[Passage]) -> list[list[Passage]]:
    """A lone shot is cut in two, if it is long enough."""
    if shot_count(passages) == 1:
        halves = halves_of(passages)
        return halves if all(halves) else []
    count = min(_FOLDS, shot_count(passages))
    return [[passage for passage in passages if passage.shot % count == fold] for fold in range(count)]


def misses_of(trials: list[Trial]) -> list[Miss]:
    """Those of the predictions through a bounce, or all if none goes through one."""
    misses = [miss for trial in trials for miss in _misses_in(trial)]
    return [miss for miss in misses if miss.is_through_a_bounce] or misses


def median_of(misses: list[Miss]) -> Miss:
    before, after = np.median([(miss.before, miss.after) for miss in misses], axis=0).tolist()
    return Miss(before, after, misses[0].is_through_a_bounce)


def _misses_in(trial: Trial) -> Iterator[Miss]:
    samples = trial.passage.samples
    bounce_times = trial.passage.bounce_times
    for glimpse in glimpses_of(trial.passage):
        wanted = glimpse.end + AHEAD
        nearest = int(np.searchsorted(samples.times, wanted))
        if nearest == len(samples) or samples.times[nearest] - wanted > _NEAR_ENOUGH:
            continue
        target = samples[nearest : nearest + 1]
        before, after = (
            _MM * math.dist(predictor.positions(glimpse, target.times)[0], target.positions[0])
            for predictor in (trial.before, trial.after)
        )
        yield Miss(before, after, any(glimpse.end < time < target.end for time in bounce_times))
