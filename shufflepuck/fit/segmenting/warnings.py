"""Refusals of recordings that cannot be right, and notes on those that are unlikely."""

import math

import numpy as np

from shufflepuck.fit.errors import RecordingError
from shufflepuck.fit.placing.adjustment import shape_doubt
from shufflepuck.fit.placing.camera import Camera, as_points
from shufflepuck.fit.placing.placement import Placement
from shufflepuck.fit.samples import Recording, Samples, frame_length, joined
from shufflepuck.table import Table

_LONGEST_FRAME = 0.15  # s
_SHORTEST_FRAME = 1e-4  # s
_MOST_NOISE = 0.03  # of the table's length
_SLOW_MOTION = 1.2  # m/s: nearly any real shot is faster
_SAME_SIZE = 0.03  # a greater difference, which no slant explains, is worth a note
_CLEARLY = 3.0  # standard deviations
_TRUE_RATE = "give the rate at which it was filmed, and not that at which it plays, with --fps."


def check_clock(recording: Recording) -> None:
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


def check_noise(name: str, stretches: list[Samples], table: Table) -> None:
    if stretches and np.median(joined(stretches).noise) > _MOST_NOISE * table.surface.length:
        raise RecordingError(
            f"{name}: the points jump about from row to row, and follow no path. Check that the tracker "
            "stayed on the puck, and that the rows of different shots have different run numbers."
        )


def check_speed(name: str, speeds: list[float], table: Table) -> None:
    usual, limit = np.median(speeds), table.puck.max_speed
    if usual > limit:
        raise RecordingError(
            f"{name}: the puck's usual speed is {usual:.3g} m/s, but puck.max_speed is {limit:g} m/s. "
            f"Check the unit in the time's header, and {_TRUE_RATE} Or else raise puck.max_speed with --set."
        )


def notes_on_speed(speeds: list[float]) -> list[str]:
    if max(speeds) >= _SLOW_MOTION:
        return []
    return [f"The puck never passes {max(speeds):.2g} m/s. If this is slow motion, {_TRUE_RATE}"]


def notes_on_size(name: str, placement: Placement, table: Table) -> list[str]:
    """The table's size is the fit's ruler, so only a file's own unit, or square pixels, can check it."""
    camera = placement.camera
    is_measured = placement.is_known[:2] & placement.is_known[2:]  # across, and along
    ends = as_points(np.diag(placement.reach))
    spans = abs(camera.from_table(ends) - camera.from_table(-ends)) + 2 * table.puck.radius
    given = np.array([table.surface.width, table.surface.length])
    if placement.has_unit:
        slant = abs(camera.tilt) * table.surface.length
        is_off = is_measured & (abs(np.log(spans / given)) > _SAME_SIZE + slant)
        mends = [
            f"--set surface.{key}={span:.3f}"
            for key, span in zip(np.array(["width", "length"])[is_off], spans[is_off], strict=True)
        ]
        if mends:
            return [
                f"{name}: the fit took the table to be {given[0]:g} by {given[1]:g} m, but the file's own "
                f"scale disagrees. If that scale is right, add {' '.join(mends)}, and check puck.radius."
            ]
    elif is_measured.all() and _is_misshapen(camera):
        return [
            f"{name}: the fit took the table to be {given[0]:g} by {given[1]:g} m, but it looks "
            f"{spans[1] / spans[0]:.2f} times as long as it is wide. Measure it between the rails, and add "
            "--set surface.width=... --set surface.length=..."
        ]
    return []


def _is_misshapen(camera: Camera) -> bool:
    return abs(camera.foreshortening) > _SAME_SIZE / 2 + _CLEARLY * shape_doubt(camera, tilt_variance=0.0)
