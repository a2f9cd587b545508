"""A whole fit, from recordings to values, and what is said and written about it."""

import math
import textwrap
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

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
from shufflepuck.fit.placing.camera import RunOnTable
from shufflepuck.fit.samples import Recording, frame_length
from shufflepuck.fit.segmenting.pipeline import segment
from shufflepuck.fit.segmenting.trajectories import Trajectory, glides_of, shot_count
from shufflepuck.fit.solving.estimates import estimate
from shufflepuck.table import Table
from shufflepuck.table.files.writing import commented

# Shares of the work.
_SEGMENTING = 0.2
_ESTIMATING = 0.35
_VALIDATING = 0.45

_NOTICEABLE = 1.0  # mm
_COMMENT_WIDTH = 100  # characters
_TO_PLACE = (
    "film shots that bounce off each of the four rails, at two places or more, since the bounces show where "
    "the table lies. Or give its corners with --corners."
)

Progress = Callable[[str, float], None]  # is told what is going on, and each share of the work as it is done


class Fit(NamedTuple):
    estimates: dict[str, Estimate]  # by key
    misses: list[Miss]  # on shots that were left out
    comparisons: list[Comparison]  # by fits that left them out, unless there are no misses
    runs: list[RunOnTable]
    trajectories: list[Trajectory]
    notes: list[str]

    @property
    def shots(self) -> int:
        return shot_count(self.trajectories)

    @property
    def is_to_scale(self) -> bool:
        return all(run.placement.is_to_scale for run in self.runs)

    @property
    def overview(self) -> str:
        """What was seen, so that a wrong clock or scale is plain."""
        recordings = {id(run.recording): run.recording for run in self.runs}.values()
        rates = sorted({round(1 / frame_length(recording.runs)) for recording in recordings})
        rate = f"{rates[0]} to {rates[-1]}" if len(rates) > 1 else rates[0]
        seconds = sum(recording.seconds or _tracked_seconds(recording) for recording in recordings)
        to_scale = [trajectory for trajectory in self.trajectories if trajectory.placement.is_to_scale]
        speeds = [math.hypot(*glide.motion.first) for glide in glides_of(to_scale)]
        speed = f"a top speed of {max(speeds):.1f} m/s" if speeds else "no known scale"
        return f"Saw {seconds:.1f} s at {rate} frames a second: {_counted(self.shots, 'shot')}, with {speed}."

    @property
    def basis(self) -> str:
        bounces = sum(len(trajectory.bounce_times) for trajectory in self.trajectories)
        return f"{_counted(self.shots, 'shot')} with {_counted(bounces, 'bounce')}"

    def report_rows(self, start: Table) -> list[list[str]]:
        """For each value: its key, its value in the starting table, the fitted one and its error."""
        starting = values_in(start)
        return [
            [key, f"{starting[key]:g}", found.shown_value, found.shown_error]
            for key, found in self.estimates.items()
        ]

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

    def table_text(self, table: Table) -> str:
        """With comments that say how well each value is known. The table already has the fitted values."""
        key_width = max(map(len, self.estimates))
        lines = [f"Fitted to {self.basis}. Each ± is one standard error.", ""]
        for key, found in self.estimates.items():
            lines.append(f"  {key:<{key_width}}  {found.shown_value} {found.shown_error}")
        for paragraph in [self.verdict, *self.advice]:
            lines += ["", *textwrap.wrap(paragraph, _COMMENT_WIDTH)]
        heading = "".join(f"# {line}".rstrip() + "\n" for line in lines)
        return f"{heading}\n{commented(table)}"

    def tracks_text(self) -> str:
        """As CSV that a fit can read: in metres on the table if the scale is known, and in any pixels."""
        has_metres = self.is_to_scale
        has_pixels = not has_metres or not any(run.recording.length_unit for run in self.runs)
        lines = [
            "run,time (s)"
            + ",table x (m),table y (m)" * has_metres
            + ",picture x (px),picture y (px)" * has_pixels
        ]
        for number, run in enumerate(self.runs, 1):
            seen = run.tracked.positions
            columns = [run.tracked.times] + [run.to_table(seen)] * has_metres + [seen] * has_pixels
            rows = np.column_stack(columns)
            lines += [",".join([str(number), *(f"{cell:.5f}" for cell in row)]) for row in rows.tolist()]
        return "\n".join(lines) + "\n"


def fit_table(recordings: list[Recording], table: Table, progress: Progress) -> Fit:
    """The table gives the sizes and the starting values. Raises `RecordingError`."""
    runs, trajectories, notes = segment(
        recordings, table, lambda share: progress("Finding bounces", share * _SEGMENTING)
    )
    estimates = estimate(trajectories, table, lambda share: progress("Fitting", share * _ESTIMATING))
    comparisons = comparisons_of(
        trajectories, table, estimates, lambda share: progress("Checking", share * _VALIDATING)
    )
    misses = misses_of(comparisons)
    if not misses:
        before, after = values_in(table), values_of(estimates)
        comparisons = [comparison_of(trajectory, before, after, table) for trajectory in trajectories]
    return Fit(estimates, misses, comparisons, runs, trajectories, notes)


def _tracked_seconds(recording: Recording) -> float:
    """A clock that goes back has started again for another shot."""
    steps = [np.diff(run.times) for run in recording.runs]
    return float(np.maximum(np.concatenate(steps), 0).sum()) + len(steps) * frame_length(recording.runs)


def _counted(count: int, thing: str) -> str:
    return f"1 {thing}" if count == 1 else f"{count} {thing}s"
