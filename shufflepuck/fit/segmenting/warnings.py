"""Refusals of units and axes that cannot be right for the table, and warnings of those that are unlikely."""

import math

import numpy as np

from shufflepuck.fit.errors import RecordingError
from shufflepuck.fit.samples import ACROSS, ALONG, Array, Recording, Samples, joined
from shufflepuck.fit.segmenting.calibration import Placement, reach_of
from shufflepuck.table import Table
from shufflepuck.table.units import METRES

_LONGEST_FRAME = 0.15  # s
_SHORTEST_FRAME = 1e-4  # s
_MOST_SKEW = math.radians(5)  # less is put right without a word
_LEAST_TRAVEL = 0.05  # of the table's width
_MOST_NOISE = 0.03  # likewise
_SLOW_MOTION = 0.8  # m/s: nearly any real shot is faster

# The puck's range, as a share of what the table allows.
_LARGEST = 1.25
_SMALLEST = 0.6  # between two rails that it meets
_SAME_SIZE = 0.03  # a greater difference is worth a note
_STRAYS = 0.5  # per cent of the samples, at each extreme
_FEWEST_TO_MEASURE = 2  # bounces off each of two rails

_SMALLER_UNITS = {"mm": "millimetres", "cm": "centimetres", "in": "inches", "ft": "feet"}
_LIKELY_FILL = 0.7  # a unit in which the paths fill less of the table, both ways, is no likely one
_SIZE_KEYS = ("surface.width", "surface.length")
_RAIL_NAMES = ("side", "end")
_CHECK_THE_SIZE = (
    "check the tracker's calibration, and give your table's size with "
    "--set surface.width=... --set surface.length=..."
)
_TRUE_RATE = "give the tracker the rate at which the video was filmed, and not that at which it plays."


def check_clock(recording: Recording, frame: float) -> None:
    name = recording.name
    if math.isnan(frame):
        raise RecordingError(f"{name}: the time never moves on within a run. Give each row its frame's time.")
    if frame > _LONGEST_FRAME:
        raise RecordingError(
            f"{name}: the rows are {frame:.3g} s apart, which is too long to follow a puck. If the times are "
            "in milliseconds, head them 'time (ms)'. If they count frames, divide them by the frame rate. "
            "Otherwise track every frame."
        )
    if frame < _SHORTEST_FRAME:
        raise RecordingError(
            f"{name}: the rows are only {frame:.3g} s apart. "
            "If the times are in seconds, head them 'time (s)'."
        )


def check_travel(recording: Recording, table: Table) -> None:
    travel = max(np.ptp(run.positions, axis=0).max() for run in recording.runs)
    width = table.surface.width
    if travel < _LEAST_TRAVEL * width:
        raise RecordingError(
            f"{recording.name}: the puck moves only {travel:.3g} m, on a table {width:g} m wide. "
            "Check that the unit in the headers of x and y is that of the numbers, and that the puck is "
            "what was tracked."
        )


def check_noise(name: str, stretches: list[Samples], table: Table) -> None:
    if not stretches:
        return
    samples = joined(stretches)
    size = max(np.ptp(samples.positions, axis=0).max(), table.surface.width)  # the unit may yet prove wrong
    if np.median(samples.noise) > _MOST_NOISE * size:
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
    return [f"The puck never passes {max(speeds):.2g} m/s. If this was filmed in slow motion, {_TRUE_RATE}"]


def check_skew(name: str, skew: float) -> None:
    if abs(skew) > _MOST_SKEW:
        raise RecordingError(
            f"{name}: the rails lie about {abs(math.degrees(skew)):.0f}° off the axes. "
            "In the tracker, turn the axes until y runs along a side rail, and export again."
        )


def check_size(name: str, positions: Array, placement: Placement, table: Table) -> None:
    allowed = 2 * reach_of(table)
    lowest, highest = np.percentile(positions, [_STRAYS, 100 - _STRAYS], axis=0)
    is_measured = placement.bounces.all(axis=1)
    spans = np.where(is_measured, 2 * placement.reach, highest - lowest)

    def fits(spans: Array, allowed: Array) -> bool:
        shares = spans / allowed
        return bool(np.all(shares <= _LARGEST) and np.all(shares[is_measured] >= _SMALLEST))

    if fits(spans, allowed):
        return
    found = (
        f"{name}: the puck ranges over {spans[ACROSS]:,.2f} m in x and {spans[ALONG]:,.2f} m in y, "
        f"but the table is {table.surface.width:g} m wide and {table.surface.length:g} m long."
    )
    swap = "x must run across the table and y along it, so swap those two headers"
    if fits(spans, allowed[::-1]):
        raise RecordingError(f"{found} The axes seem to be swapped: {swap}. Or else {_CHECK_THE_SIZE}")
    for room, also in ((allowed, ""), (allowed[::-1], f" Also, {swap}.")):
        for unit, unit_name in _SMALLER_UNITS.items():
            converted = spans * (METRES.size_of(unit) or 1)
            if fits(converted, room) and max(converted / room) >= _LIKELY_FILL:
                mend = f"If the numbers are in {unit_name}, head them 'x ({unit})' and 'y ({unit})'.{also}"
                raise RecordingError(f"{found} {mend} If they are pixels, calibrate the tracker.")
    raise RecordingError(
        f"{found} Put the numbers' unit in the headers, as in 'x (cm)'. Or else {_CHECK_THE_SIZE}"
    )


def notes_on_size(placements: list[Placement], table: Table) -> list[str]:
    notes = []
    for axis in (ACROSS, ALONG):
        measuring = [placement for placement in placements if placement.bounces[axis].all()]
        if sum(placement.bounces[axis].min() for placement in measuring) < _FEWEST_TO_MEASURE:
            continue
        found = 2 * (np.median([placement.reach[axis] for placement in measuring]) + table.puck.radius)
        given = (table.surface.width, table.surface.length)[axis]
        if abs(found / given - 1) > _SAME_SIZE:
            notes.append(
                f"The bounces put the {_RAIL_NAMES[axis]} rails {found:.3f} m apart, but the table has "
                f"{given:g} m. If the tracker's scale is right, add --set {_SIZE_KEYS[axis]}={found:.3f}, "
                "and check puck.radius."
            )
    return notes
