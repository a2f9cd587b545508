"""Splitting a path into flights, along which the puck moves smoothly, and finding the kinks between them."""

import itertools
import math
from typing import NamedTuple

import numpy as np

from shufflepuck.fit.samples import (
    LINE,
    PARABOLA,
    Array,
    Curve,
    Indices,
    Samples,
    curve_through,
    joined,
    squared_misses,
)
from shufflepuck.fit.segmenting.cleaning import FEWEST_IN_A_FLIGHT

_LONGEST_PIECE = 40  # samples
_SHORTEST_PIECE = 3  # samples: a line goes through any two
_PRICE_OF_A_PIECE = 36.0  # in squared standard deviations: it must save this much misfit
_BLOCK = 2048  # samples whose misfits are worked out together, which bounds the memory
_SMOOTH = 25.0  # in squared standard deviations: a parabola may fit this much worse than two lines
_WANDER = 0.001  # m: a tracker's error also drifts by about this much, which no count of samples averages out
_RECENT_PIECES = 8
_HARDEST_SLOWING = 30.0  # m/s²
_AT_REST = 0.04  # m/s

_BESIDE_A_KINK = 0.2  # s of samples give the motion on each side
_ENOUGH_FOR_A_PARABOLA = 10  # samples
_LONGEST_UNSEEN = 0.2  # s between two flights that meet in a kink
_LEAST_CHANGE = 0.1  # m/s
_MEETING = 0.006  # m: the flights come this near to each other,
_MEETING_IN_NOISE = 6.0  # give or take this many standard deviations
_MEETING_TIME = 0.02  # s: the kink lies between them, give or take this


class Kink(NamedTuple):
    """A sudden change of velocity, such as a bounce or a strike."""

    time: float
    position: Array
    before: Array  # velocities
    after: Array
    noise: float  # m


def flights_in(stretch: Samples) -> list[Samples]:
    """The path is cut into straight pieces, and those that only differ by slowing are joined again."""
    flights: list[list[Samples]] = []
    for piece in _straight_pieces(stretch):
        if len(piece) < _SHORTEST_PIECE or curve_through(piece, LINE).speed < _AT_REST:
            continue
        if flights and _is_smooth(joined(flights[-1][-_RECENT_PIECES:]), piece):
            flights[-1].append(piece)
        else:
            flights.append([piece])
    return [joined(pieces) for pieces in flights if sum(map(len, pieces)) >= FEWEST_IN_A_FLIGHT]


def _straight_pieces(samples: Samples) -> list[Samples]:
    """The best of all ways to cut it, by dynamic programming, with a price on each piece."""
    count = len(samples)
    cheapest = np.zeros(count + 1)  # the cost of the first so many samples
    last_length = np.zeros(count + 1, int)  # of the last piece, at that cost
    for block_start in range(0, count, _BLOCK):
        lasts = np.arange(block_start, min(block_start + _BLOCK, count))
        for last, misfits in zip(lasts.tolist(), _misfits(samples, lasts), strict=True):
            before = cheapest[last::-1][:_LONGEST_PIECE]
            costs = before + misfits[: len(before)]
            best = costs.argmin()
            cheapest[last + 1] = costs[best] + _PRICE_OF_A_PIECE
            last_length[last + 1] = best + 1
    cuts = [count]
    while cuts[-1] > 0:
        cuts.append(cuts[-1] - last_length[cuts[-1]])
    return [samples[first:end] for first, end in itertools.pairwise(reversed(cuts))]


def _misfits(samples: Samples, lasts: Indices) -> Array:
    """For each of these samples, the misfit of a line through the last 1, 2, 3 and more samples up to it."""
    members = np.maximum(lasts[:, None] - np.arange(_LONGEST_PIECE), 0)
    weights = samples.noise[members] ** -2.0
    times = samples.times[members] - samples.times[lasts, None]

    def covariance(first: Array, second: Array) -> Array:
        means = (weights * first).cumsum(axis=1) / weights.cumsum(axis=1)
        sums: Array = (weights * first * second).cumsum(axis=1) - means * (weights * second).cumsum(axis=1)
        return sums

    spread_of_times = np.maximum(covariance(times, times), np.finfo(float).tiny)
    misfits = np.zeros(members.shape)
    for coordinates in samples.positions.T:
        offsets = coordinates[members] - coordinates[lasts, None]
        misfits += covariance(offsets, offsets) - covariance(offsets, times) ** 2 / spread_of_times
    return misfits


def _is_smooth(flight: Samples, piece: Samples) -> bool:
    """Whether one parabola suits the end of a flight and the next piece nearly as well as two curves."""
    if piece.start - flight.end > _LONGEST_UNSEEN:
        return False
    parts = [beside(flight, flight.end), piece]
    both = joined(parts)
    parabola = curve_through(both, PARABOLA)
    as_one = squared_misses(both, parabola).sum()
    as_two = sum(squared_misses(part, _motion_of(part)).sum() for part in parts)
    roughness = max(1.0, as_two / (2 * len(both)))  # where the noise is greater than was thought
    allowed = _SMOOTH * roughness + ((_WANDER / both.noise) ** 2).sum()
    return bool(as_one - as_two < allowed) and math.hypot(*parabola.acceleration) < _HARDEST_SLOWING


def kink_between(first: Samples, second: Samples) -> Kink | None:
    """Where two flights meet. If they do not, then more than one thing happened between them."""
    if not 0 < second.start - first.end <= _LONGEST_UNSEEN:
        return None
    before, after = _motion_of(beside(first, first.end)), _motion_of(beside(second, second.start))
    middle = (first.end + second.start) / 2
    change = after.velocities_at(middle) - before.velocities_at(middle)
    if math.hypot(*change) < _LEAST_CHANGE:
        return None
    apart = after.positions_at(middle) - before.positions_at(middle)
    time = middle - float(apart @ change / (change @ change))
    arrival, departure = before.positions_at(time), after.positions_at(time)
    noise = float(max(first.noise[-1], second.noise[0]))
    is_between = first.end - _MEETING_TIME <= time <= second.start + _MEETING_TIME
    if not is_between or math.dist(arrival, departure) > _MEETING + _MEETING_IN_NOISE * noise:
        return None
    return Kink(time, (arrival + departure) / 2, before.velocities_at(time), after.velocities_at(time), noise)


def beside(flight: Samples, time: float) -> Samples:
    return flight[flight.is_near(time, _BESIDE_A_KINK, FEWEST_IN_A_FLIGHT)]


def _motion_of(samples: Samples) -> Curve:
    return curve_through(samples, PARABOLA if len(samples) >= _ENOUGH_FOR_A_PARABOLA else LINE)
