"""Where the table lies in a recording's frame. The bounces show it."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from shufflepuck.fit.samples import ACROSS, ALONG, Array, Samples
from shufflepuck.fit.segmenting.flights import Kink
from shufflepuck.table import Table

_QUARTER_TURN = math.pi / 2
_SIDES = (-1, 1)

_SLOWEST_APPROACH = 0.08  # m/s
_MOST_REBOUND = 1.1  # of the approach, which allows for noise
_MOST_GAIN = 1.25  # of the speed, since a rail can turn spin into speed
_AT_A_RAIL = 0.015  # m, which allows for a camera's distortion
_AT_A_RAIL_IN_NOISE = 3.0  # standard deviations, on top of that
_MOST_BEYOND_A_RAIL = 0.1  # of the samples: the puck may be in a goal, or in somebody's hand
_WEIGHT_OF_BEYOND = 2  # a rebound beyond a place counts this many times against its being a rail

_MOST_COMPARED = 300  # kinks, in pairs
_ALIKE = math.cos(math.radians(35))  # two pushes from one rail differ by less, whatever its friction
_NEARLY_SQUARE = math.sin(math.radians(20))
_SHORTEST_BASE = 0.15  # m between two bounces whose line gives a rail's direction
_AGREEMENT = math.radians(1)
_FEWEST_AGREEING = 3  # pairs
_LEAST_SHARE_AGREEING = 1 / 3
_STEEP = math.cos(math.radians(45))
_BEYOND_FRICTION = math.radians(15)  # a steep bounce's push leans less than this from the rail's normal
_CONCORD = 0.7  # the least length of the mean of unit vectors that point one way


class Placement(NamedTuple):
    centre: Array  # of the table
    reach: Array  # of the puck's centre from there, across and along
    bounces: NDArray[np.int64]  # how many show each rail, by axis and then by side

    def centred(self, samples: Samples) -> Samples:
        return replace(samples, positions=samples.positions - self.centre)


def reach_of(table: Table) -> Array:
    radius = table.puck.radius
    return np.array([table.surface.width / 2 - radius, table.surface.length / 2 - radius])


def tolerance(noise: float) -> float:
    """How far from a rail a bounce off it may seem to be."""
    return _AT_A_RAIL + _AT_A_RAIL_IN_NOISE * noise


def is_rebound(kink: Kink, axis: int, side: int) -> bool:
    """Whether a rail on that side could have made this kink."""
    approach, rebound = side * kink.before[axis], -side * kink.after[axis]
    sideways = abs(kink.after[1 - axis] - kink.before[1 - axis])
    return bool(
        approach >= _SLOWEST_APPROACH
        and 0 < rebound <= _MOST_REBOUND * approach
        and sideways <= approach + rebound
        and math.hypot(*kink.after) <= _MOST_GAIN * math.hypot(*kink.before)
    )


def place(kinks: list[Kink], positions: Array, table: Table) -> Placement:
    """A rail that no shot meets is put where the table's size says."""
    centre, reach = np.zeros(2), reach_of(table)
    bounces = np.zeros((2, len(_SIDES)), np.int64)
    for axis in (ACROSS, ALONG):
        (low, low_count), (high, high_count) = (_rail(kinks, positions, axis, side) for side in _SIDES)
        bounces[axis] = low_count, high_count
        if low_count and high_count:
            reach[axis] = (high - low) / 2
        if low_count:
            centre[axis] = low + reach[axis]
        elif high_count:
            centre[axis] = high - reach[axis]
        else:
            centre[axis] = (positions[:, axis].min() + positions[:, axis].max()) / 2
    return Placement(centre, reach, bounces)


def _rail(kinks: list[Kink], positions: Array, axis: int, side: int) -> tuple[float, int]:
    """Where the puck's centre turns back on this side, and how often. Paddles turn it back nearer in."""
    rebounds = [kink for kink in kinks if is_rebound(kink, axis, side)]
    if not rebounds:
        return math.nan, 0
    slack = tolerance(float(np.median([kink.noise for kink in rebounds])))
    depths = np.sort([side * kink.position[axis] for kink in rebounds])
    firsts, ends = np.searchsorted(depths, depths - slack), np.searchsorted(depths, depths + slack)
    share_beyond = 1 - np.searchsorted(np.sort(side * positions[:, axis]), depths + slack) / len(positions)
    [possible] = np.nonzero(share_beyond <= _MOST_BEYOND_A_RAIL)
    if len(possible) == 0:
        return math.nan, 0
    scores = ends - firsts - _WEIGHT_OF_BEYOND * (len(depths) - ends)
    best = possible[scores[possible].argmax()]
    return side * float(np.median(depths[firsts[best] : ends[best]])), int(ends[best] - firsts[best])


def skew_of(kinks: list[Kink]) -> float | None:
    """How far the rails lie counter-clockwise from the axes. None if the bounces do not show it."""
    slowing = [kink for kink in kinks if math.hypot(*kink.after) < math.hypot(*kink.before)]
    if len(slowing) < 2:
        return None
    slowing = slowing[:: math.ceil(len(slowing) / _MOST_COMPARED)]
    pushes = _unit_vectors(np.array([kink.after - kink.before for kink in slowing]))
    by_places = _skew_of_places(np.array([kink.position for kink in slowing]), pushes)
    if by_places is not None:
        return by_places
    headings = _unit_vectors(np.array([kink.before for kink in slowing]))
    return _skew_of_pushes(pushes[(pushes * headings).sum(axis=1) < -_STEEP])


def _skew_of_places(places: Array, pushes: Array) -> float | None:
    """Two bounces off one rail lie along it. Pairs that only seem to be such do not agree with each other."""
    first, second = np.triu_indices(len(places), 1)
    bases = places[second] - places[first]
    lengths = np.linalg.norm(bases, axis=1)
    is_alike = (pushes[first] * pushes[second]).sum(axis=1) > _ALIKE
    is_square = abs((bases * (pushes[first] + pushes[second]) / 2).sum(axis=1)) < _NEARLY_SQUARE * lengths
    is_pair = is_alike & is_square & (lengths > _SHORTEST_BASE)
    skews = _within_an_eighth_turn(np.arctan2(bases[is_pair, ALONG], bases[is_pair, ACROSS]))
    if len(skews) < _FEWEST_AGREEING:
        return None
    ordered = np.sort(skews)
    agreeing = np.searchsorted(ordered, ordered + _AGREEMENT) - np.searchsorted(ordered, ordered - _AGREEMENT)
    if agreeing.max() < max(_FEWEST_AGREEING, _LEAST_SHARE_AGREEING * len(skews)):
        return None
    agrees = abs(skews - ordered[agreeing.argmax()]) <= _AGREEMENT
    return float(np.average(skews[agrees], weights=lengths[is_pair][agrees] ** 2))


def _skew_of_pushes(pushes: Array) -> float | None:
    """A rail pushes nearly square to itself, which is enough to show a gross skew."""
    if len(pushes) < 2:
        return None
    mean = np.exp(4j * np.arctan2(pushes[:, ALONG], pushes[:, ACROSS])).mean()  # all four rails count alike
    skew = float(np.angle(mean)) / 4
    return skew if abs(mean) > _CONCORD and abs(skew) > _BEYOND_FRICTION else None


def _within_an_eighth_turn(angles: Array) -> Array:
    return (angles + _QUARTER_TURN / 2) % _QUARTER_TURN - _QUARTER_TURN / 2


def _unit_vectors(vectors: Array) -> Array:
    units: Array = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return units
