"""Which kinks are bounces off which rail, both before and after the camera is known.

A rail is a straight line at which the puck turns back, and beyond which it is hardly ever seen.
"""

import math
from typing import NamedTuple

import numpy as np

from shufflepuck.fit.placing.camera import Points, as_points, dot
from shufflepuck.fit.samples import Array, Indices, Mask
from shufflepuck.fit.segmenting.flights import Kink
from shufflepuck.table import Table

OUTWARD = np.array([1, 1j, -1, -1j])  # from the table through each rail. A rail's number is its place here.

_SLOWEST_APPROACH = 0.08  # m/s
_MOST_REBOUND = 1.1  # of the approach, which allows for noise
_MOST_GAIN = 1.25  # of the speed, since a rail can turn spin into speed
_AT_A_RAIL = 0.015  # m
_AT_A_RAIL_IN_NOISE = 3.0  # standard deviations, on top of that

_LEANS = np.radians(sorted(range(-28, 29), key=abs))  # of a rail from square, in a slanted view
_BEYOND_PER_BOUNCE = 0.02  # the share of the samples that each bounce excuses beyond its rail,
_MOST_BEYOND = 0.1  # up to this: the puck may be in a goal, or in somebody's hand
_WEIGHT_OF_BEYOND = 2  # a rebound beyond a line counts this many times against its being a rail
_MOST_SAMPLES = 2000

_BEYOND_CHANCE = 6  # bounces in one line
_FEWEST_TO_COMPARE = 3
_SAME_RESTITUTION = 0.08


class Kinks(NamedTuple):
    """Many of `Kink`, as arrays."""

    places: Points
    before: Points
    after: Points
    noise: Array

    @classmethod
    def of(cls, kinks: list[Kink]) -> "Kinks":
        vectors = np.array([(kink.position, kink.before, kink.after) for kink in kinks]).reshape(-1, 3, 2)
        places, before, after = as_points(vectors).T
        return cls(places, before, after, np.array([kink.noise for kink in kinks]))

    def are_rebounds(self, outward: complex) -> Mask:
        """Whether a rail that lies in this direction could have made each."""
        approach, rebound = dot(self.before, outward), -dot(self.after, outward)
        sideways = abs(dot(self.after - self.before, 1j * outward))
        return (
            (approach >= _SLOWEST_APPROACH)
            & (rebound > 0)
            & (rebound <= _MOST_REBOUND * approach)
            & (sideways <= approach + rebound)
            & (abs(self.after) <= _MOST_GAIN * abs(self.before))
        )


def reach_of(table: Table) -> Array:
    """Of the puck's centre from the table's, across and along."""
    radius = table.puck.radius
    return np.array([table.surface.width / 2 - radius, table.surface.length / 2 - radius])


def tolerance(noise: Array | float) -> Array | float:
    """How far from a rail a bounce off it may seem to be."""
    return _AT_A_RAIL + _AT_A_RAIL_IN_NOISE * noise


def skew_of(kinks: Kinks) -> float:
    """Roughly how far the rails lie counter-clockwise from the axes, since they push nearly square."""
    is_slowed = abs(kinks.after) < abs(kinks.before)
    before = kinks.before[is_slowed]
    pushes = kinks.after[is_slowed] - before
    steepness = np.maximum(-dot(pushes, before) / abs(pushes * before), 0)
    return float(np.angle(np.sum(steepness**2 * (pushes / abs(pushes)) ** 4))) / 4  # all four count alike


def rails_of(kinks: Kinks, path: Points, skew: float) -> Indices:
    """The number of each kink's rail, or -1."""
    path = path[:: max(math.ceil(len(path) / _MOST_SAMPLES), 1)]
    rails, pushes = np.full(len(kinks.places), -1), kinks.before - kinks.after
    for rail, outward in enumerate(OUTWARD * np.exp(1j * skew)):
        is_facing = dot(pushes, outward) > abs(dot(pushes, 1j * outward))
        if is_facing.any():
            lines = (_best_line(kinks, is_facing, path, outward * np.exp(1j * lean)) for lean in _LEANS)
            _, bounces = max(lines, key=lambda line: line[0])
            rails[bounces] = rail
    return rails


def rails_on_table(kinks: Kinks, is_known: Mask, table: Table) -> Indices:
    """The same, for kinks that have been placed. In a corner two rails may have acted, so none counts."""
    rails = np.full(len(kinks.places), -1)
    reach, slack = reach_of(table), tolerance(kinks.noise)
    corner = max(table.rails.corner_radius - table.puck.radius, 0.0) + slack
    for rail in np.flatnonzero(is_known):
        outward = OUTWARD[rail]
        is_at_rail = abs(dot(kinks.places, outward) - reach[rail % 2]) <= slack
        is_in_corner = abs(abs(dot(kinks.places, 1j * outward)) - reach[1 - rail % 2]) < corner
        rails[is_at_rail & ~is_in_corner & kinks.are_rebounds(outward)] = rail
    return rails


def bounces_per_rail(rails: Indices) -> Indices:
    return np.bincount(rails[rails >= 0], minlength=len(OUTWARD))


def are_believable(kinks: Kinks, rails: Indices) -> Mask:
    """For each rail, from the kinks on the table and the numbers of their rails.

    A player who guards one end turns the puck back at many depths, and the deepest few look like a rail.
    But they are outnumbered there, or they rebound as the other rails do not.
    """
    outward = OUTWARD[rails]
    restitutions = -dot(kinks.after, outward) / np.maximum(dot(kinks.before, outward), _SLOWEST_APPROACH)
    verdicts = []
    for rail, direction in enumerate(OUTWARD):
        own, others = restitutions[rails == rail], restitutions[(rails != rail) & (rails >= 0)]
        blocked = int(np.sum(kinks.are_rebounds(direction) & (rails < 0)))
        is_unlike = min(len(own), len(others) // _FEWEST_TO_COMPARE) > 0 and (
            abs(np.median(own) - np.median(others)) > _SAME_RESTITUTION
        )
        verdicts.append(len(own) >= _BEYOND_CHANCE or (len(own) >= max(blocked, 1) and not is_unlike))
    return np.array(verdicts)


def _best_line(kinks: Kinks, is_facing: Mask, path: Points, outward: complex) -> tuple[float, Indices]:
    """The score and the kinks of the likeliest rail in just this direction. Mallets stand nearer in."""
    [rebounds] = np.nonzero(is_facing & kinks.are_rebounds(outward))
    if len(rebounds) == 0:
        return -math.inf, rebounds
    slack = tolerance(float(kinks.noise[rebounds].mean()))
    rebounds = rebounds[np.argsort(dot(kinks.places[rebounds], outward))]
    depths = dot(kinks.places[rebounds], outward)
    firsts, ends = np.searchsorted(depths, depths - slack), np.searchsorted(depths, depths + slack)
    counts = ends - firsts
    share_beyond = 1 - np.searchsorted(np.sort(dot(path, outward)), depths + slack) / len(path)
    is_possible = share_beyond <= np.minimum(_BEYOND_PER_BOUNCE * counts, _MOST_BEYOND)
    if not is_possible.any():
        return -math.inf, rebounds[:0]
    scores = np.where(is_possible, counts - _WEIGHT_OF_BEYOND * (len(depths) - ends) - share_beyond, -np.inf)
    best = scores.argmax()
    return float(scores[best]), rebounds[firsts[best] : ends[best]]
