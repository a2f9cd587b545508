"""From a run as it was recorded to unbroken stretches of trustworthy samples, whose noise is known."""

import math
from dataclasses import replace

import numpy as np
from scipy import ndimage

from shufflepuck.fit.samples import Array, Samples

FEWEST_IN_A_FLIGHT = 4  # samples

_HIGHEST_RATE = 250  # samples a second: more only cost time
_GAP = 0.15  # s: a longer one may hide a strike and a bounce
_GAP_IN_FRAMES = 3.5

_LEAST_NOISE = 1e-4  # m: even a perfect recording needs some tolerance
_NOISE_WINDOW = 61  # samples
_MEDIAN_DISTANCE = math.sqrt(2 * math.log(2))  # of a point with a standard deviation of 1 in x and in y
_STRAY = 5.0  # standard deviations
_NEIGHBOURS = ((-1, 1), (-2, -1), (1, 2), (-3, -2), (2, 3))  # pairs whose line can vouch for a sample


def stretches_of(run: Samples, frame: float) -> list[Samples]:
    """It is split where the clock jumps ahead, and where it starts again for another shot."""
    run = run[np.diff(run.times, prepend=-math.inf) != 0]
    stride = math.ceil(1 / (_HIGHEST_RATE * frame) - 0.01)
    run = _without_repeats(run[:: max(stride, 1)])
    steps = np.diff(run.times)
    is_break = (steps <= 0) | (steps > max(_GAP, _GAP_IN_FRAMES * frame))
    stretches = run.split_at(np.flatnonzero(is_break) + 1)
    return [_without_strays(with_noise(part)) for part in stretches if len(part) >= FEWEST_IN_A_FLIGHT]


def _without_repeats(run: Samples) -> Samples:
    """A tracker that loses the puck repeats its last place. A puck at rest tells nothing either."""
    return run[np.any(np.diff(run.positions, axis=0, prepend=math.nan) != 0, axis=1)]


def with_noise(samples: Samples) -> Samples:
    """It varies along a run, since a clock's jitter and a camera's blur grow with the speed."""
    misses = _misses_from_line(samples, -1, 1)[1:-1]
    if len(misses) <= _NOISE_WINDOW:
        typical = np.full(len(samples), np.median(misses))
    else:
        typical = np.pad(ndimage.median_filter(misses, _NOISE_WINDOW), 1, mode="edge")
    return replace(samples, noise=np.maximum(typical / _MEDIAN_DISTANCE, _LEAST_NOISE))


def _without_strays(samples: Samples) -> Samples:
    """Even at a bounce, a true sample lies in line with its neighbours on one side."""
    misses = np.min([_misses_from_line(samples, *pair) for pair in _NEIGHBOURS], axis=0)
    return samples[misses <= _STRAY * samples.noise]


def _misses_from_line(samples: Samples, first_offset: int, second_offset: int) -> Array:
    """Each sample's distance from the line through two neighbours, scaled to the noise of one sample."""
    own = np.arange(max(0, -first_offset), len(samples) - max(0, second_offset))
    first, second = own + first_offset, own + second_offset
    times, positions = samples.times, samples.positions
    share = (times[own] - times[first]) / (times[second] - times[first])
    expected = positions[first] + share[:, None] * (positions[second] - positions[first])
    misses = np.full(len(samples), math.inf)
    misses[own] = np.linalg.norm(positions[own] - expected, axis=1) / np.sqrt(1 + share**2 + (1 - share) ** 2)
    return misses
