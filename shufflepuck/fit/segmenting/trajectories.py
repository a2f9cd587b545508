"""A trajectory is an unbroken part of a shot: free glides, joined by bounces off straight rails."""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from shufflepuck.fit.placing.camera import as_positions
from shufflepuck.fit.placing.placement import Placement, RunOnTable, are_bounces
from shufflepuck.fit.placing.rail_search import OUTWARD, Kinks, tolerance
from shufflepuck.fit.samples import Array, Samples, joined
from shufflepuck.fit.segmenting.cleaning import FEWEST_IN_A_FLIGHT
from shufflepuck.fit.segmenting.flights import kink_between
from shufflepuck.fit.segmenting.glides import FreeGlide, glides_in
from shufflepuck.fit.segmenting.spins import RecordedBounce
from shufflepuck.table import Table
from shufflepuck.table.geometry.layout import layout_of
from shufflepuck.table.geometry.zones import outline_of

_MIRRORS = ((1, 1), (1, -1), (-1, 1), (-1, -1))
_SHORTEST = 0.25  # s, for a trajectory with no bounce
_BETWEEN_SHOTS = 0.5  # s
_STRUCK = 1.15  # a puck that is faster by this factor than when it was last seen has been struck


class Leg(NamedTuple):
    glide: FreeGlide
    bounce: RecordedBounce | None  # into the next leg


class Trajectory(NamedTuple):
    legs: list[Leg]
    placement: Placement
    shot: int  # the trajectories from one strike to the next have the same number

    @property
    def glides(self) -> list[FreeGlide]:
        return [leg.glide for leg in self.legs]

    @property
    def samples(self) -> Samples:
        return joined([glide.samples for glide in self.glides])

    @property
    def bounce_times(self) -> list[float]:
        return [leg.glide.end for leg in self.legs if leg.bounce]

    def moved(self, shifts: Iterator[Array]) -> "Trajectory":
        """Each glide takes the next shifts for its samples."""
        return self._replace(legs=[Leg(glide.moved(next(shifts)), bounce) for glide, bounce in self.legs])


class PlacedRun(NamedTuple):
    """A run's flights, in the table's own frame."""

    flights: list[Samples]
    bounces: list[RecordedBounce | None]  # between each flight and the next
    placement: Placement


def placed_run_of(run: RunOnTable, table: Table) -> PlacedRun:
    flights = [part for flight in run.flights for part in _on_plain_surface(flight, run.placement, table)]
    bounces = [_bounce_between(*pair, run.placement, table) for pair in itertools.pairwise(flights)]
    return PlacedRun(flights, bounces, run.placement)


def _on_plain_surface(flight: Samples, placement: Placement, table: Table) -> list[Samples]:
    """The parts of a flight that are neither in a zone nor past a rail."""
    depths = flight.positions @ as_positions(OUTWARD).T
    is_past = depths > np.tile(placement.reach, 2) + tolerance(float(flight.noise.max()))
    is_plain = ~np.any(is_past & placement.is_known, axis=1)
    # The bounces cannot tell one end of the table from the other, nor one side.
    for zone, mirror in itertools.product(layout_of(table).zones, _MIRRORS):
        is_plain &= outline_of(zone).distance(*(flight.positions * mirror).T) > 0
    edges = np.flatnonzero(np.diff(is_plain)) + 1
    parts = zip(flight.split_at(edges), is_plain[[0, *edges]], strict=True)
    return [part for part, is_kept in parts if is_kept and len(part) >= FEWEST_IN_A_FLIGHT]


def _bounce_between(
    before: Samples, after: Samples, placement: Placement, table: Table
) -> RecordedBounce | None:
    kink = kink_between(before, after)
    if kink is None:
        return None
    kinks = Kinks.of([kink])
    for rail in np.flatnonzero(placement.is_known).tolist():
        if are_bounces(kinks, rail, table).all():
            return RecordedBounce(before, kink, after, normal=-as_positions(OUTWARD[rail]))
    return None


def trajectories_in(placed_runs: list[PlacedRun]) -> list[Trajectory]:
    trajectories: list[Trajectory] = []
    shot = 0
    for placed_run in placed_runs:
        last_seen = None
        for legs in _chains_in(placed_run):
            if len(legs) == 1 and legs[0].glide.end - legs[0].glide.start < _SHORTEST:
                continue
            if last_seen is None or _is_a_new_shot(last_seen, legs[0].glide):
                shot += 1
            trajectories.append(Trajectory(legs, placed_run.placement, shot))
            last_seen = legs[-1].glide
    return trajectories


def glides_of(trajectories: list[Trajectory]) -> list[FreeGlide]:
    return [glide for trajectory in trajectories for glide in trajectory.glides]


def shot_count(trajectories: list[Trajectory]) -> int:
    return len({trajectory.shot for trajectory in trajectories})


def halves_of(trajectories: list[Trajectory]) -> list[list[Trajectory]]:
    """What comes before the middle of their middle glide, and what comes after. Either may be empty."""
    places = [
        (number, leg) for number, trajectory in enumerate(trajectories) for leg in range(len(trajectory.legs))
    ]
    # Bounces crowd into the start of a shot, so the middle is that of the glides which follow one.
    places = [(number, leg + 1) for number, leg in places if trajectories[number].legs[leg].bounce] or places
    number, leg = places[(len(places) - 1) // 2]
    trajectory = trajectories[number]
    glide, bounce = trajectory.legs[leg]
    first, second = glide.samples.split_at([len(glide.samples) // 2])
    earlier = [Leg(part, None) for part in glides_in(first, glide.start, first.end)]
    later = [Leg(part, bounce) for part in glides_in(second, second.start, glide.end)]
    return [
        [*trajectories[:number], *_with_legs(trajectory, trajectory.legs[:leg] + earlier)],
        [*_with_legs(trajectory, later + trajectory.legs[leg + 1 :]), *trajectories[number + 1 :]],
    ]


def _with_legs(trajectory: Trajectory, legs: list[Leg]) -> list[Trajectory]:
    return [trajectory._replace(legs=_closed(legs))] if legs else []


def _chains_in(run: PlacedRun) -> list[list[Leg]]:
    """Each leg of a chain starts just as the one before it ends."""
    chains: list[list[Leg]] = []
    for flight, first, last in zip(run.flights, [None, *run.bounces], [*run.bounces, None], strict=False):
        start = first.kink.time if first else flight.start
        end = last.kink.time if last else flight.end
        for glide in glides_in(flight, start, end):
            if not chains or chains[-1][-1].glide.end != glide.start:
                chains.append([])
            chains[-1].append(Leg(glide, last if glide.end == end else None))
    return [_closed(chain) for chain in chains]


def _closed(legs: list[Leg]) -> list[Leg]:
    """A bounce with no glide after it shows nothing."""
    return [*legs[:-1], Leg(legs[-1].glide, None)]


def _is_a_new_shot(before: FreeGlide, after: FreeGlide) -> bool:
    is_struck = math.hypot(*after.motion.first) > _STRUCK * math.hypot(*before.motion.last)
    return is_struck or not 0 <= after.start - before.end <= _BETWEEN_SHOTS
