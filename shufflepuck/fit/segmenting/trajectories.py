"""A trajectory is an unbroken part of a shot: free glides, joined by bounces off straight rails."""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from shufflepuck.fit.placing.camera import Placement, RunOnTable, as_positions
from shufflepuck.fit.placing.rail_search import OUTWARD, Kinks, rails_on_table, reach_of, tolerance
from shufflepuck.fit.samples import Array, Samples, frame_length, joined
from shufflepuck.fit.segmenting.cleaning import FEWEST_IN_A_FLIGHT
from shufflepuck.fit.segmenting.flights import kink_between
from shufflepuck.fit.segmenting.glides import FreeGlide, drift_factor, glides_in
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

    def noisier(self, factor: float) -> "Trajectory":
        legs = [Leg(glide._replace(noise=glide.noise * factor), bounce) for glide, bounce in self.legs]
        return self._replace(legs=legs)

    def moved(self, shifts: Iterator[Array]) -> "Trajectory":
        """Each glide takes the next shifts for its samples."""
        return self._replace(legs=[Leg(glide.moved(next(shifts)), bounce) for glide, bounce in self.legs])


def on_plain_surface(run: RunOnTable, table: Table) -> RunOnTable:
    """With only the parts of its flights that are neither in a zone nor past a rail."""
    parts = []
    for flight in run.flights:
        depths = flight.positions @ as_positions(OUTWARD).T
        is_past = depths > np.tile(reach_of(table), 2) + tolerance(flight.noise.max())
        is_plain = ~np.any(is_past & run.placement.is_known, axis=1)
        # The bounces cannot tell one end of the table from the other, nor one side.
        for zone, mirror in itertools.product(layout_of(table).zones, _MIRRORS):
            is_plain &= outline_of(zone).distance(*(flight.positions * mirror).T) > 0
        edges = np.flatnonzero(np.diff(is_plain)) + 1
        parts += list(itertools.compress(flight.split_at(edges), is_plain[[0, *edges]]))
    return run._replace(flights=[part for part in parts if len(part) >= FEWEST_IN_A_FLIGHT])


def bounces_in(run: RunOnTable, table: Table) -> Iterator[RecordedBounce | None]:
    """Between each flight and the next."""
    for before, after in itertools.pairwise(run.flights):
        kink = kink_between(before, after)
        if kink and (rail := rails_on_table(Kinks.of([kink]), run.placement.is_known, table)[0]) >= 0:
            yield RecordedBounce(before, kink, after, normal=-as_positions(OUTWARD[rail]))
        else:
            yield None


def trajectories_in(runs: list[RunOnTable], table: Table) -> list[Trajectory]:
    trajectories: list[Trajectory] = []
    shot = 0
    for run in runs:
        last_seen = None
        for legs in _chains_in(run, table):
            if len(legs) == 1 and legs[0].glide.end - legs[0].glide.start < _SHORTEST:
                continue
            if last_seen is None or _is_a_new_shot(last_seen, legs[0].glide):
                shot += 1
            trajectories.append(Trajectory(legs, run.placement, shot))
            last_seen = legs[-1].glide
    factors = {
        placement: drift_factor(glides_of([one for one in trajectories if one.placement is placement]))
        for placement in {trajectory.placement for trajectory in trajectories}
    }
    return [trajectory.noisier(factors[trajectory.placement]) for trajectory in trajectories]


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


def _chains_in(run: RunOnTable, table: Table) -> list[list[Leg]]:
    """Each leg of a chain starts just as the one before it ends."""
    chains: list[list[Leg]] = []
    bounces = itertools.pairwise([None, *bounces_in(run, table), None])
    for flight, (first, last) in zip(run.flights, bounces, strict=False):
        start = first.kink.time if first else flight.start
        end = last.kink.time if last else flight.end
        # A frame that was exposed during a bounce shows the puck short of the rail.
        is_sharp = np.ones(len(flight), bool)
        for bounce in filter(None, (first, last)):
            is_sharp &= abs(flight.times - bounce.kink.time) > frame_length([flight]) / 2
        for glide in glides_in(flight[is_sharp], start, end):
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
