"""A whole fit, from recordings to values and the verdict on them."""

from collections.abc import Callable
from typing import NamedTuple

from shufflepuck.fit.judging import AHEAD, Miss, Trial, median_of, misses_of, trial_of, trials_of
from shufflepuck.fit.samples import Recording
from shufflepuck.fit.solving.estimating import estimate
from shufflepuck.fit.surveying.passages import shot_count
from shufflepuck.fit.surveying.survey import survey
from shufflepuck.fit.values import UNKNOWNS, Estimate, values_in, values_of
from shufflepuck.table import Table

# Shares of the work.
_SURVEYING = 0.2
_ESTIMATING = 0.35
_JUDGING = 0.45

_NOTICEABLE = 1.0  # mm

Progress = Callable[[str, float], None]  # is told what is going on, and each share of the work as it is done


class Fit(NamedTuple):
    estimates: dict[str, Estimate]  # by key
    misses: list[Miss]  # on shots that were left out
    trials: list[Trial]  # by fits that left them out, unless there are no misses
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
    def challenge(self) -> str:
        """What was predicted, if there are misses."""
        through = " through a bounce" if self.misses[0].is_through_a_bounce else ""
        return f"{AHEAD:g} s ahead{through}"

    @property
    def verdict(self) -> str:
        miss = self.miss
        if miss is None:
            return "The miss was not measured, since too little can be left out. Film more shots, and longer."
        left_out = "shots" if self.shots > 1 else "halves of the shot"
        verdict = (
            f"On {left_out} left out of the fit, the median miss {self.challenge} is "
            f"{miss.before:.1f} mm before and {miss.after:.1f} mm after."
        )
        if miss.after > miss.before + _NOTICEABLE:
            return f"{verdict} So the starting values did better. Film more shots, all with the same puck."
        return verdict

    @property
    def advice(self) -> list[str]:
        """For the values that the shots cannot determine."""
        keys_by_advice: dict[str, list[str]] = {}
        for unknown in UNKNOWNS:
            if self.estimates[unknown.key].error is None:
                keys_by_advice.setdefault(unknown.advice, []).append(unknown.key)
        return [f"To determine {' and '.join(keys)}, {advice}" for advice, keys in keys_by_advice.items()]


def fit_table(recordings: list[Recording], table: Table, progress: Progress) -> Fit:
    """The table gives the sizes and the starting values. Raises `RecordingError`."""
    passages, notes = survey(recordings, table, lambda share: progress("Finding bounces", share * _SURVEYING))
    estimates = estimate(passages, table, lambda share: progress("Fitting", share * _ESTIMATING))
    trials = trials_of(passages, table, estimates, lambda share: progress("Checking", share * _JUDGING))
    misses = misses_of(trials)
    if not misses:
        before, after = values_in(table), values_of(estimates)
        trials = [trial_of(passage, before, after, table.puck.radius) for passage in passages]
    bounces = sum(len(passage.bounce_times) for passage in passages)
    return Fit(estimates, misses, trials, shot_count(passages), bounces, notes)


def _counted(count: int, thing: str) -> str:
    return f"1 {thing}" if count == 1 else f"{count} {thing}s"
