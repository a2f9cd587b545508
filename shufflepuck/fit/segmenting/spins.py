"""The puck's spin, from its recorded angle, and whether that angle can be believed."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from shufflepuck.fit.samples import Array, Recording, Samples, joined
from shufflepuck.fit.segmenting.flights import Kink, beside

_DEGREE = math.tau / 360
_FEWEST_ANGLES = 4
_ONE_TURN = 1.02 * math.tau  # with some room for rounding
_UNEXPLAINED = 0.5  # the share of a bounce's change of spin that may be at odds with its path
_SPEED_NOISE = 0.02  # m/s: a smaller mismatch shows nothing


class RecordedBounce(NamedTuple):
    """A bounce, which changes the spin by an amount that the path shows too."""

    before: Samples
    kink: Kink
    after: Samples
    normal: Array  # of the rail, toward the table


def tangent_of(normal: Array) -> Array:
    """Along a rail. It is to the normal as x is to y."""
    return np.array([normal[1], -normal[0]])


def in_radians(samples: Samples, unit: float) -> Samples:
    return replace(samples, angles=samples.angles * unit)


def spin_of(samples: Samples) -> float:
    """The mean, in rad/s, or NaN. Stray angles, lost frames and angles that wrap round do no harm."""
    has_angle = np.isfinite(samples.angles)
    times, angles = samples.times[has_angle], samples.angles[has_angle]
    if len(times) < _FEWEST_ANGLES:
        return math.nan
    steps, turns = np.diff(times), np.diff(angles)
    if np.ptp(angles) <= _ONE_TURN:
        expected = np.median(_shortest(turns) / steps) * steps
        angles = np.cumsum([0.0, *(expected + _shortest(turns - expected))])
    half = len(times) // 2
    return float(np.median((angles[half:] - angles[:-half]) / (times[half:] - times[:-half])))


def _shortest(turns: Array) -> Array:
    return (turns + math.pi) % math.tau - math.pi


def angle_unit_of(
    recording: Recording, bounces: list[RecordedBounce], radius: float
) -> tuple[float, str | None]:
    """What turns a file's angles into counter-clockwise radians, or NaN if nothing does, and any note."""
    angles = np.concatenate([run.angles for run in recording.runs])
    if not np.isfinite(angles).any() or _is_a_bearing(recording):
        return math.nan, None
    sizes = [1.0] if recording.has_angle_unit else [1.0, _DEGREE]
    units = [sense * size for size in sizes for sense in (1, -1)]
    mismatches = [_mismatch(bounces, unit, radius) for unit in units]
    unit = units[int(np.argmin(mismatches))]
    if min(mismatches) <= 1:
        guesses = [] if abs(unit) == 1 else ["is in degrees"]
        guesses += ["runs clockwise"] if unit < 0 else []
        note = (
            f"{recording.name}: the bounces show that the angle {' and '.join(guesses)}, so it was read so."
        )
        return unit, note if guesses else None
    if math.isfinite(min(mismatches)):
        return math.nan, (
            f"{recording.name}: the angle was left out, since it does not change at the bounces as a puck's "
            "would. It should follow a mark on the puck, and puck.radius should be right."
        )
    if recording.has_angle_unit or np.nanmax(angles) - np.nanmin(angles) <= _ONE_TURN:
        return unit, None
    return math.nan, f"{recording.name}: the angle was left out. Head it 'angle (deg)' or 'angle (rad)'."


def _is_a_bearing(recording: Recording) -> bool:
    """Tracker's column θ is the direction from the origin to the puck, which says nothing of its spin."""
    samples = joined(recording.runs)
    bearings = np.arctan2(samples.positions[:, 1], samples.positions[:, 0])
    misses = (abs(_shortest(samples.angles * unit - bearings)) for unit in (1.0, _DEGREE))
    return any(np.nanmedian(miss) < _DEGREE for miss in misses)


def _mismatch(bounces: list[RecordedBounce], unit: float, radius: float) -> float:
    """Over 1 if the angle cannot be the puck's, and infinite if no bounce shows.

    A push along the rail changes a disc's rim speed by twice as much as its speed, whatever the rail is like.
    """
    pushes, errors = [], []
    for before, kink, after, normal in bounces:
        first, second = (spin_of(in_radians(beside(flight, kink.time), unit)) for flight in (before, after))
        if math.isfinite(first + second):
            push = (kink.after - kink.before) @ tangent_of(normal)
            pushes.append(abs(push))
            errors.append(abs(push - (second - first) * radius / 2))
    if not pushes:
        return math.inf
    return float(np.median(errors) / (_UNEXPLAINED * np.median(pushes) + _SPEED_NOISE))
