"""From recordings, each in a frame of its own, to trajectories on the table."""

from collections.abc import Callable
from typing import NamedTuple

from shufflepuck.fit.errors import RecordingError
from shufflepuck.fit.placing.grouping import drafts_of
from shufflepuck.fit.placing.placement import RunOnTable
from shufflepuck.fit.placing.survey import Survey
from shufflepuck.fit.samples import LINE, Recording, curve_through
from shufflepuck.fit.segmenting import copies, warnings
from shufflepuck.fit.segmenting.spins import RecordedBounce, angle_unit_of, in_radians
from shufflepuck.fit.segmenting.trajectories import PlacedRun, Trajectory, placed_run_of, trajectories_in
from shufflepuck.table import Table


class Segmentation(NamedTuple):
    runs: list[RunOnTable]
    trajectories: list[Trajectory]
    notes: list[str]


def segment(recordings: list[Recording], table: Table, advance: Callable[[float], None]) -> Segmentation:
    """`advance` is told each share of the work as it is done. Raises `RecordingError`."""
    recordings, notes = copies.without_copies(recordings)
    share = 1 / (2 * len(recordings))  # each is gone through twice
    surveys = []
    for recording in recordings:
        warnings.check_clock(recording)
        survey = Survey([recording], table)
        warnings.check_noise(recording.name, survey.stretches, table)
        surveys += [survey] if survey.runs else []
        advance(share if survey.runs else 2 * share)

    runs: list[RunOnTable] = []
    for survey, draft in drafts_of(surveys, table):
        runs += survey.placed(draft)
        notes += warnings.notes_on_size(survey.recordings[0].name, runs[-1].placement, table)
        advance(share * len(survey.recordings))

    placed_runs: list[PlacedRun] = []
    earlier_bounces: list[RecordedBounce] = []
    for recording in recordings:
        own = [run for run in runs if run.recording is recording and run.flights]
        if not own:
            notes.append(f"{recording.name}: nothing was used, since the puck never glides freely in it.")
            continue
        warnings.check_speed(recording.name, _speeds_of(own), table)
        own_placed = [placed_run_of(run, table) for run in own]
        bounces = [bounce for placed_run in own_placed for bounce in placed_run.bounces if bounce]
        if copies.are_tracked_again(bounces, earlier_bounces):
            notes.append(copies.note_on_copy(recording))
            continue
        earlier_bounces += bounces
        angle_unit, note = angle_unit_of(recording, bounces, table.puck.radius)
        notes += [note] if note else []
        placed_runs += [
            placed_run._replace(flights=[in_radians(part, angle_unit) for part in placed_run.flights])
            for placed_run in own_placed
        ]

    trajectories = trajectories_in(placed_runs)
    if not trajectories:
        raise RecordingError(
            f"{recordings[0].name}: the puck never glides freely for long enough to measure. "
            "Record every frame from just after a strike, for a second or more."
        )
    return Segmentation(runs, trajectories, notes + warnings.notes_on_speed(_speeds_of(runs)))


def _speeds_of(runs: list[RunOnTable]) -> list[float]:
    return [curve_through(flight, LINE).speed for run in runs for flight in run.flights]
