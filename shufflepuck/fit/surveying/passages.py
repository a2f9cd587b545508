"""A passage is an unbroken part of a shot: free glides, and the bounces off straight rails between them."""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from shufflepuck.fit.samples import ACROSS, ALONG, Array, Samples, joined
from shufflepuck.fit.surveying.cleaning import FEWEST_IN_A_FLIGHT
from shufflepuck.fit.surveying.flights import Kink, kink_between
from shufflepuck.fit.surveying.glides import Glide, glides_in
from shufflepuck.fit.surveying.placing import Placement, is_rebound, tolerance
from shufflepuck.fit.surveying.spins import Witness
from shufflepuck.table import Table
from shufflepuck.table.geometry.zones import outline_of

_SHORTEST = 0.25  # s, for a passage with no bounce
_BETWEEN_SHOTS = 0.5  # s
_STRUCK = 1.15  # a puck that is faster by this factor than when it was last seen has been struck


class Leg(NamedTuple):
    glide: Glide
    normal: Array | None  # of the rail off which it bounces into the next leg


class Passage(NamedTuple):
    legs: list[Leg]
    reach: Array  # of the puck's centre, between the rails as they were found
    shot: int  # the passages from one strike to the next have the same number

    @property
    def glides(self) -> list[Glide]:
        return [leg.glide for leg in self.legs]

    @property
    def samples(self) -> Samples:
        return joined([glide.samples for glide in self.glides])

    @property
    def bounce_times(self) -> list[float]:
        return [leg.glide.end for leg in self.legs if leg.normal is not None]


class Course(NamedTuple):
    """A run's flights, in the table's own frame."""

    flights: list[Samples]
    bounces: list[Witness | None]  # between each flight and the next
    reach: Array


def course_of(flights: list[Samples], placement: Placement, table: Table) -> Course:
    flights = [part for flight in flights for part in _on_plain_surface(flight, placement, table)]
    bounces = [_bounce_between(*pair, placement, table) for pair in itertools.pairwise(flights)]
    return Course(flights, bounces, placement.reach)


def _on_plain_surface(flight: Samples, placement: Placement, table: Table) -> list[Samples]:
    """The parts of a flight that are neither in a zone nor past a rail."""
    flight = placement.centred(flight)
    is_past = abs(flight.positions) > placement.reach + tolerance(float(flight.noise.max()))
    # A rail that no shot met is only a guess.
    is_known = np.where(flight.positions < 0, placement.bounces[:, 0], placement.bounces[:, 1]) > 0
    is_plain = ~np.any(is_past & is_known, axis=1)
    for zone in table.zone:
        is_plain &= outline_of(zone).distance(flight.positions[:, ACROSS], flight.positions[:, ALONG]) > 0
    edges = np.flatnonzero(np.diff(is_plain)) + 1
    parts = zip(flight.split_at(edges), is_plain[[0, *edges]], strict=True)
    return [part for part, is_kept in parts if is_kept and len(part) >= FEWEST_IN_A_FLIGHT]


def _bounce_between(before: Samples, after: Samples, placement: Placement, table: Table) -> Witness | None:
    kink = kink_between(before, after)
    normal = None if kink is None else _normal_at(kink, placement, table)
    return None if kink is None or normal is None else Witness(before, kink, after, normal)


def _normal_at(kink: Kink, placement: Placement, table: Table) -> Array | None:
    """Of the straight rail that made a kink, if one did. In a corner, two may have."""
    slack = tolerance(kink.noise)
    gaps = placement.reach - abs(kink.position)
    axis = int(np.argmin(abs(gaps)))
    side = 1 if kink.position[axis] > 0 else -1
    corner = max(table.rails.corner_radius - table.puck.radius, 0.0) + slack
    if abs(gaps[axis]) > slack or abs(gaps[1 - axis]) < corner or not is_rebound(kink, axis, side):
        return None
    normal: Array = -side * np.eye(2)[axis]
    return normal


def passages_in(courses: list[Course]) -> list[Passage]:
    passages: list[Passage] = []
    shot = 0
    for course in courses:
        last_seen = None
        for legs in _chains(_legs_of(course)):
            if len(legs) == 1 and legs[0].glide.end - legs[0].glide.start < _SHORTEST:
                continue
            if last_seen is None or _is_a_new_shot(last_seen, legs[0].glide):
                shot += 1
            passages.append(Passage(legs, course.reach, shot))
            last_seen = legs[-1].glide
    return passages


def glides_of(passages: list[Passage]) -> list[Glide]:
    return [glide for passage in passages for glide in passage.glides]


def shot_count(passages: list[Passage]) -> int:
    return len({passage.shot for passage in passages})


def halves_of(passages: list[Passage]) -> list[list[Passage]]:
    """What comes before the middle of their middle glide, and what comes after. Either may be empty."""
    places = [(number, leg) for number, passage in enumerate(passages) for leg in range(len(passage.legs))]
    # Bounces crowd into the start of a shot, so the middle is that of the glides which follow one.
    after_bounces = [
        (number, leg + 1) for number, leg in places if passages[number].legs[leg].normal is not None
    ]
    places = after_bounces or places
    number, leg = places[(len(places) - 1) // 2]
    passage = passages[number]
    glide, normal = passage.legs[leg]
    first, second = glide.samples.split_at([len(glide.samples) // 2])
    earlier = [Leg(part, None) for part in glides_in(first, glide.start, first.end) if part]
    later = [Leg(part, normal) for part in glides_in(second, second.start, glide.end) if part]
    return [
        [*passages[:number], *_with_legs(passage, passage.legs[:leg] + earlier)],
        [*_with_legs(passage, later + passage.legs[leg + 1 :]), *passages[number + 1 :]],
    ]


def _with_legs(passage: Passage, legs: list[Leg]) -> list[Passage]:
    return [passage._replace(legs=_closed(legs))] if legs else []


def _legs_of(course: Course) -> Iterator[Leg]:
    bounces = [None, *course.bounces, None]
    for flight, (first, last) in zip(course.flights, itertools.pairwise(bounces), strict=False):
        start = first.kink.time if first else flight.start
        end = last.kink.time if last else flight.end
        for glide in glides_in(flight, start, end):
            if glide:
                yield Leg(glide, last.normal if last and glide.end == end else None)


def _chains(legs: Iterator[Leg]) -> list[list[Leg]]:
    """Each leg of a chain starts just as the one before it ends."""
    chains: list[list[Leg]] = []
    for leg in legs:
        if chains and chains[-1][-1].glide.end == leg.glide.start:
            chains[-1].append(leg)
        else:
            chains.append([leg])
    return [_closed(chain) for chain in chains]


def _closed(legs: list[Leg]) -> list[Leg]:
    """A bounce with no glide after it shows nothing."""
    return [*legs[:-1], Leg(legs[-1].glide, None)]


def _is_a_new_shot(before: Glide, after: Glide) -> bool:
    is_struck = math.hypot(*after.first.velocity) > _STRUCK * math.hypot(*before.last.velocity)
    return is_struck or not 0 <= after.start - before.end <= _BETWEEN_SHOTS
