"""From recordings to trajectories on the table, refusing what cannot be right and noting what is unlikely."""

import itertools
import math
from typing import NamedTuple

import numpy as np

from shufflepuck.fit.placing.adjustment import shape_doubt
from shufflepuck.fit.placing.camera import Placement, RunOnTable, as_points
from shufflepuck.fit.placing.grouping import drafts_of
from shufflepuck.fit.placing.rail_search import reach_of
from shufflepuck.fit.placing.survey import Survey
from shufflepuck.fit.samples import (
    LINE,
    Recording,
    RecordingError,
    ReportProgress,
    Samples,
    curve_through,
    frame_length,
    joined,
)
from shufflepuck.fit.segmenting import copies
from shufflepuck.fit.segmenting.spins import RecordedBounce, angle_unit_of, in_radians
from shufflepuck.fit.segmenting.trajectories import Trajectory, bounces_in, on_plain_surface, trajectories_in
from shufflepuck.table import Table

_LONGEST_FRAME = 0.15  # s
_SHORTEST_FRAME = 1e-4  # s
_MOST_NOISE = 0.03  # of the table's length
_SLOW_MOTION = 1.2  # m/s: nearly any real shot is faster
_SAME_SIZE = 0.03  # a greater difference, which no slant explains, is worth a note
_CLEARLY = 3.0  # standard deviations
_TRUE_RATE = "give the rate at which it was filmed, and not that at which it plays, with --fps."


class Segmentation(NamedTuple):
    runs: list[RunOnTable]
    trajectories: list[Trajectory]
    notes: list[str]


def segment(recordings: list[Recording], table: Table, advance: ReportProgress) -> Segmentation:
    """Raises `RecordingError`."""
    first_name = recordings[0].name
    recordings, notes = copies.without_copies(recordings)
    share = 1 / max(2 * len(recordings), 1)  # each is gone through twice
    surveys = []
    for recording in recordings:
        _check_clock(recording)
        survey = Survey([recording], table)
        _check_noise(recording.name, survey.stretches, table)
        surveys += [survey] if survey.runs else []
        advance(share if survey.runs else 2 * share)

    runs: list[RunOnTable] = []
    for survey, draft in drafts_of(surveys, table):
        runs += survey.placed(draft)
        notes += _notes_on_size(survey.recordings[0].name, runs[-1].placement, table)
        advance(share * len(survey.recordings))

    used: list[RunOnTable] = []
    earlier_bounces: list[RecordedBounce] = []
    for recording in recordings:
        own = [run for run in runs if run.recording is recording and run.flights]
        if not own:
            notes.append(f"{recording.name}: nothing was used, since the puck never glides freely in it.")
            continue
        _check_speed(recording.name, _speeds_of(own), table)
        own = [on_plain_surface(run, table) for run in own]
        bounces = [bounce for run in own for bounce in bounces_in(run, table) if bounce]
        if copies.are_tracked_again(bounces, earlier_bounces):
            notes.append(copies.note_on_copy(recording))
            continue
        earlier_bounces += bounces
        angle_unit, note = angle_unit_of(recording, bounces, table.puck.radius)
        notes += [note] if note else []
        used += [run._replace(flights=[in_radians(part, angle_unit) for part in run.flights]) for run in own]

    trajectories = trajectories_in(used, table)
    if not trajectories:
        raise RecordingError(
            f"{first_name}: the puck never glides freely for long enough to measure. "
            "Record every frame from just after a strike, for a second or more."
        )
    return Segmentation(used, trajectories, notes + _notes_on_speed(_speeds_of(used)))


def _speeds_of(runs: list[RunOnTable]) -> list[float]:
    return [curve_through(flight, LINE).speed for run in runs for flight in run.flights]


def _check_clock(recording: Recording) -> None:
    name, frame = recording.name, frame_length(recording.runs)
    if math.isnan(frame):
        raise RecordingError(f"{name}: the time never moves on within a run. Give each row its frame's time.")
    if frame > _LONGEST_FRAME:
        raise RecordingError(
            f"{name}: the rows are {frame:.3g} s apart, which is too long to follow a puck. If the times are "
            "in milliseconds, head them 'time (ms)'. If they count frames, give the frame rate with --fps. "
            "Otherwise track every frame."
        )
    if frame < _SHORTEST_FRAME:
        raise RecordingError(
            f"{name}: the rows are only {frame:.3g} s apart. "
            "If the times are in seconds, head them 'time (s)'."
        )


def _check_noise(name: str, stretches: list[Samples], table: Table) -> None:
    if stretches and np.median(joined(stretches).noise) > _MOST_NOISE * table.surface.length:
        raise RecordingError(
            f"{name}: the points jump about from row to row, and follow no path. Check that the tracker "
            "stayed on the puck, and that the rows of different shots have different run numbers."
        )


def _check_speed(name: str, speeds: list[float], table: Table) -> None:
    usual, limit = np.median(speeds), table.puck.max_speed
    if usual > limit:
        raise RecordingError(
            f"{name}: the puck's usual speed is {usual:.3g} m/s, but puck.max_speed is {limit:g} m/s. "
            f"Check the unit in the time's header, and {_TRUE_RATE} Or else raise puck.max_speed with --set."
        )


def _notes_on_speed(speeds: list[float]) -> list[str]:
    if max(speeds) >= _SLOW_MOTION:
        return []
    return [f"The puck never passes {max(speeds):.2g} m/s. If this is slow motion, {_TRUE_RATE}"]


def _notes_on_size(name: str, placement: Placement, table: Table) -> list[str]:
    """The table's size is the fit's ruler, so only a file's own unit, or square pixels, can check it."""
    camera = placement.camera
    is_measured = placement.is_known[:2] & placement.is_known[2:]  # across, and along
    ends = as_points(np.diag(reach_of(table)))
    spans = abs(camera.from_table(ends) - camera.from_table(-ends)) + 2 * table.puck.radius
    given = np.array([table.surface.width, table.surface.length])
    is_misshapen = abs(camera.foreshortening) > _SAME_SIZE / 2 + _CLEARLY * shape_doubt(camera, 0.0)
    taken = f"{name}: the fit took the table to be {given[0]:g} by {given[1]:g} m"
    if placement.has_unit:
        slant = abs(camera.tilt) * table.surface.length
        is_off = is_measured & (abs(np.log(spans / given)) > _SAME_SIZE + slant)
        mends = [f"--set surface.width={spans[0]:.3f}", f"--set surface.length={spans[1]:.3f}"]
        if is_off.any():
            return [
                f"{taken}, but the file's own scale disagrees. If that scale is right, add "
                f"{' '.join(itertools.compress(mends, is_off))}, and check puck.radius."
            ]
    elif is_measured.all() and is_misshapen:
        return [
            f"{taken}, but it looks {spans[1] / spans[0]:.2f} times as long as it is wide. Measure it "
            "between the rails, and add --set surface.width=... --set surface.length=..."
        ]
    return []
