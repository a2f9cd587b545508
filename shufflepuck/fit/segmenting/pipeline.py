"""From recordings, each in a frame of its own, to trajectories on the table."""

import itertools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from shufflepuck.fit.errors import RecordingError
from shufflepuck.fit.samples import LINE, Array, Recording, Samples, curve_through
from shufflepuck.fit.segmenting import warnings
from shufflepuck.fit.segmenting.calibration import Placement, place, skew_of
from shufflepuck.fit.segmenting.cleaning import frame_length, stretches_of
from shufflepuck.fit.segmenting.flights import Kink, flights_in, kink_between
from shufflepuck.fit.segmenting.spins import angle_unit_of, in_radians
from shufflepuck.fit.segmenting.trajectories import PlacedRun, Trajectory, placed_run_of, trajectories_in
from shufflepuck.table import Table

_OWN_ORIGINS = 1.5  # if runs show this many times the bounces one by one as together, their origins differ


class Segmentation(NamedTuple):
    trajectories: list[Trajectory]
    notes: list[str]


class _Run(NamedTuple):
    flights: list[Samples]
    kinks: list[Kink]

    def turned(self, angle: float) -> "_Run":
        return _Run([flight.turned(angle) for flight in self.flights], [k.turned(angle) for k in self.kinks])


def segment(recordings: list[Recording], table: Table, advance: Callable[[float], None]) -> Segmentation:
    """`advance` is told each share of the work as it is done. Raises `RecordingError`."""
    sample_count = sum(len(run) for recording in recordings for run in recording.runs)
    runs_by_file = [
        _runs_in(recording, table, lambda samples: advance(samples / sample_count))
        for recording in recordings
    ]
    all_runs = list(itertools.chain(*runs_by_file))
    common_skew = skew_of(_kinks_of(all_runs)) or 0.0

    placed_runs: list[PlacedRun] = []
    all_placements: list[Placement] = []
    notes: list[str] = []
    for recording, runs in zip(recordings, runs_by_file, strict=True):
        if not runs:
            notes.append(f"{recording.name}: nothing was used, since the puck never glides freely in it.")
            continue
        skew = skew_of(_kinks_of(runs)) or common_skew
        warnings.check_skew(recording.name, skew)
        own_placed_runs = []
        for group, placement in _placed([run.turned(-skew) for run in runs], table):
            warnings.check_size(recording.name, _positions_of(group), placement, table)
            own_placed_runs += [placed_run_of(run.flights, placement, table) for run in group]
            all_placements.append(placement)
        warnings.check_speed(recording.name, _speeds_of(runs), table)
        bounces = [bounce for placed_run in own_placed_runs for bounce in placed_run.bounces if bounce]
        angle_unit, note = angle_unit_of(recording, bounces, table.puck.radius)
        notes += [note] if note else []
        for placed_run in own_placed_runs:
            placed_runs.append(
                placed_run._replace(flights=[in_radians(part, angle_unit) for part in placed_run.flights])
            )

    trajectories = trajectories_in(placed_runs)
    if not trajectories:
        raise RecordingError(
            f"{recordings[0].name}: the puck never glides freely for long enough to measure. "
            "Track every frame from just after a strike, for a second or more."
        )
    notes += warnings.notes_on_size(all_placements, table)
    notes += warnings.notes_on_speed(_speeds_of(all_runs))
    return Segmentation(trajectories, notes)


def _runs_in(recording: Recording, table: Table, count_samples: Callable[[int], None]) -> list[_Run]:
    frame = frame_length(recording.runs)
    warnings.check_clock(recording, frame)
    warnings.check_travel(recording, table)
    stretches_by_run = [stretches_of(samples, frame) for samples in recording.runs]
    warnings.check_noise(recording.name, list(itertools.chain(*stretches_by_run)), table)
    runs = []
    for samples, stretches in zip(recording.runs, stretches_by_run, strict=True):
        flights = []
        for stretch in stretches:
            flights += flights_in(stretch)
            count_samples(len(stretch))
        count_samples(len(samples) - sum(map(len, stretches)))  # those that were dropped
        kinks = [kink_between(*pair) for pair in itertools.pairwise(flights)]
        if flights:
            runs.append(_Run(flights, [kink for kink in kinks if kink]))
    return runs


def _placed(runs: list[_Run], table: Table) -> list[tuple[list[_Run], Placement]]:
    """A file's runs share an origin, unless a tracker has given each its own."""
    together = place(_kinks_of(runs), _positions_of(runs), table)
    apart = [place(run.kinks, _positions_of([run]), table) for run in runs]
    if sum(placement.bounces.sum() for placement in apart) > _OWN_ORIGINS * together.bounces.sum():
        return [([run], placement) for run, placement in zip(runs, apart, strict=True)]
    return [(runs, together)]


def _kinks_of(runs: list[_Run]) -> list[Kink]:
    return [kink for run in runs for kink in run.kinks]


def _positions_of(runs: list[_Run]) -> Array:
    return np.concatenate([flight.positions for run in runs for flight in run.flights])


def _speeds_of(runs: list[_Run]) -> list[float]:
    return [curve_through(flight, LINE).speed for run in runs for flight in run.flights]
