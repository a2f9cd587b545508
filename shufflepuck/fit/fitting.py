"""A whole fit, from recordings to values and the verdict on them."""

from collections.abc import Callable
from typing import NamedTuple

from shufflepuck.fit.cross_validation import (
    AHEAD,
    Comparison,
    Miss,
    comparison_of,
    comparisons_of,
    median_of,
    misses_of,
)
from shufflepuck.fit.parameters import PARAMETERS, Estimate, values_in, values_of
from shufflepuck.fit.samples import Recording
from shufflepuck.fit.segmenting.pipeline import segment
from shufflepuck.fit.segmenting.trajectories import shot_count
from shufflepuck.fit.solving.estimates import estimate
from shufflepuck.table import Table

# Shares of the work.
_SEGMENTING = 0.2
_ESTIMATING = 0.35
_VALIDATING = 0.45

_NOTICEABLE = 1.0  # mm
_TO_PLACE = (
    "film shots that bounce off each of the four rails, at two places or more, since the bounces show where "
    "the table lies. Or give its corners with --corners."
)

Progress = Callable[[str, float], None]  # is told what is going on, and each share of the work as it is done


class Fit(NamedTuple):
    estimates: dict[str, Estimate]  # by key
    misses: list[Miss]  # on shots that were left out
    comparisons: list[Comparison]  # by fits that left them out, unless there are no misses
    shots: int
    bounces: int
    notes: list[str]

    @property
    def basis(self) -> str:
        return f"{_counted(self.shots, 'shot')} with {_counted(self.bounces, 'bounce')}"

    @property
    def miss(self) -> Miss | None:
        return median_of(self.misses) if self.misses else None

    @property
    def what_was_predicted(self) -> str:
        """Only if there are misses."""
        through = " through a bounce" if self.misses[0].is_through_a_bounce else ""
        return f"{AHEAD:g} s ahead{through}"

    @property
    def verdict(self) -> str:
        miss = self.miss
        if miss is None:
            return "The miss was not measured, since too little can be left out. Film more shots, and longer."
        left_out = "shots" if self.shots > 1 else "halves of the shot"
        verdict = (
            f"On {left_out} left out of the fit, the median miss {self.what_was_predicted} is "
            f"{miss.before:.1f} mm before and {miss.after:.1f} mm after."
        )
        if miss.after > miss.before + _NOTICEABLE:
            return f"{verdict} So the starting values did better. Film more shots, all with the same puck."
        return verdict

    @property
    def advice(self) -> list[str]:
        """For the values that the shots cannot determine."""
        keys_by_advice: dict[str, list[str]] = {}
        for parameter in PARAMETERS:
            found = self.estimates[parameter.key]
            if found.error is None:
                advice = _TO_PLACE if found.is_unplaced else parameter.advice
                keys_by_advice.setdefault(advice, []).append(parameter.key)
        return [f"To determine {' and '.join(keys)}, {advice}" for advice, keys in keys_by_advice.items()]


def fit_table(recordings: list[Recording], table: Table, progress: Progress) -> Fit:
    """The table gives the sizes and the starting values. Raises `RecordingError`."""
    _, trajectories, notes = segment(
        recordings, table, lambda share: progress("Finding bounces", share * _SEGMENTING)
    )
    estimates = estimate(trajectories, table, lambda share: progress("Fitting", share * _ESTIMATING))
    comparisons = comparisons_of(
        trajectories, table, estimates, lambda share: progress("Checking", share * _VALIDATING)
    )
    misses = misses_of(comparisons)
    if not misses:
        before, after = values_in(table), values_of(estimates)
        comparisons = [
            comparison_of(trajectory, before, after, table.puck.radius) for trajectory in trajectories
        ]
    bounces = sum(len(trajectory.bounce_times) for trajectory in trajectories)
    return Fit(estimates, misses, comparisons, shot_count(trajectories), bounces, notes)


def _counted(count: int, thing: str) -> str:
    return f"1 {thing}" if count == 1 else f"{count} {thing}s"
