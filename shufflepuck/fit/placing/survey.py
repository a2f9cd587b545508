"""The steps that place one camera's runs on the table: a search for rails, a draft, and a fine placement."""

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from shufflepuck.fit.placing import rail_search
from shufflepuck.fit.placing.adjustment import Adjustment, Expectation, Glides, Marks, adjusted
from shufflepuck.fit.placing.camera import Camera, Placement, Points, RunOnTable, as_points, as_positions, dot
from shufflepuck.fit.placing.rail_search import OUTWARD, Kinks
from shufflepuck.fit.samples import Indices, Recording, Samples, frame_length
from shufflepuck.fit.segmenting.cleaning import stretches_of, with_noise
from shufflepuck.fit.segmenting.flights import Kink, flights_in, kink_between
from shufflepuck.table import Table

_QUARTER_TURN = math.pi / 2
_STRAYS = 1.0  # per cent of the samples, at each extreme
_TRAVELS = (0.02, 1.4)  # of the table's diagonal: how far a puck may range, if a file's unit is right
_USUAL_TRAVEL = 0.9
_BEYOND_FRICTION = math.radians(15)  # pushes that lean further from the axes show that these are askew

_LEAST_BOUNCE_NOISE = 0.0003  # m
_CORNER_NOISE = 0.005  # m
# A bounce with no other on its rail may have met a mallet. A draft follows it, but it cannot set the scale.
_LONE_BOUNCE_NOISE = 0.01  # m
_MALLET_OFF_THE_RAIL = 0.25  # m
_FEW = 2  # bounces, whose line may be no rail at all
_CLEARLY_BETTER = 12.0  # in squared standard deviations
_OVERHANG = 0.03  # m: the standard deviation of how far the play reaches past the table


class _Run(NamedTuple):
    """All but what was `tracked` is in rough metres."""

    recording: Recording
    tracked: Samples
    stretches: list[Samples]
    flights: list[Samples]
    kinks: list[Kink]


class Draft(NamedTuple):
    """A first placement, from flights that were found in the recording as it is."""

    origins: Indices  # the number of each run's origin
    expected: Expectation
    marks: Marks
    adjustment: Adjustment
    scale_doubt: float  # in its logarithm, if the side rails cannot be told from the end rails


class Survey:
    """Recordings in one unit, brought to roughly the table's size, with their flights and kinks."""

    def __init__(self, recordings: list[Recording], table: Table) -> None:
        self.recordings = recordings
        self._table = table
        self._reach = rail_search.reach_of(table)
        paths = [as_points(run.positions) for recording in recordings for run in recording.runs]
        diagonal = 2 * math.hypot(*self._reach)
        travel = max(abs(_bounds(path)[1]) for path in paths) / diagonal
        self._has_unit = recordings[0].length_unit is not None and _TRAVELS[0] < travel < _TRAVELS[1]
        self._middle, size = _bounds(np.concatenate(paths))
        self._scale = 1.0 if self._has_unit or not size else _USUAL_TRAVEL * diagonal / abs(size)
        self.runs = []
        for recording in recordings:
            frame = frame_length(recording.runs)
            for run in recording.runs:
                stretches = stretches_of(_mapped(run, self._roughly), frame)
                flights = [flight for stretch in stretches for flight in flights_in(stretch)]
                self.runs.append(_Run(recording, run, stretches, flights, _kinks_between(flights)))
        self.stretches = [stretch for run in self.runs for stretch in run.stretches]
        self.runs = [run for run in self.runs if run.flights]
        self._kinks = Kinks.of([kink for run in self.runs for kink in run.kinks])
        self._skew = rail_search.skew_of(self._kinks)

    def rails(self, origins: Indices) -> Indices:
        """The number of each kink's rail, or -1, if the runs have the origins with these numbers."""
        origins_of_kinks = np.repeat(origins, [len(run.kinks) for run in self.runs])
        rails = np.full(len(origins_of_kinks), -1)
        for origin, path in enumerate(self._paths(origins)):
            is_own = origins_of_kinks == origin
            kinks = Kinks._make(column[is_own] for column in self._kinks)
            rails[is_own] = rail_search.rails_of(kinks, path, self._skew)
        return rails

    def draft(self, origins: Indices, rails: Indices) -> Draft:
        """The table may lie either way round, and the few bounces that show a rail may be off a mallet."""
        glides = Glides([run.flights for run in self.runs], origins)
        paths = self._paths(origins)
        middles = np.array([_bounds(path)[0] if len(paths) > 1 else 0j for path in paths])

        def drafted(marks: Marks, expected: Expectation) -> Draft:
            found = adjusted(marks, glides, expected, Camera(turn=expected.turn), middles)
            on_table = [
                found.camera.to_table(path - at) for path, at in zip(paths, found.origins, strict=True)
            ]
            _, size = _bounds(np.concatenate(on_table))
            overhang = np.maximum([size.real, size.imag] - 2 * self._reach, 0)
            cost = found.cost + float(np.sum((overhang / _OVERHANG) ** 2))
            return Draft(origins, expected, marks, found._replace(cost=cost), scale_doubt=0.0)

        upright, sideways = (drafted(*guess) for guess in self._guesses(origins, rails))
        lead = sideways.adjustment.cost - upright.adjustment.cost
        is_clear = abs(lead) > _CLEARLY_BETTER
        best = upright if lead > 0 or (self._has_unit and not is_clear) else sideways
        scales = upright.adjustment.camera.log_scale - sideways.adjustment.camera.log_scale
        while True:
            rivals = [drafted(marks, best.expected) for marks in _without_a_doubtful_one(best.marks)]
            rival = min(rivals, key=lambda draft: draft.adjustment.cost, default=best)
            if rival.adjustment.cost > best.adjustment.cost - _CLEARLY_BETTER:
                return best._replace(scale_doubt=0.0 if is_clear or self._has_unit else abs(scales))
            best = rival

    def placed(self, draft: Draft) -> list[RunOnTable]:
        flights_by_run, bounces = self._found_again(draft)
        glides = Glides(flights_by_run, draft.origins)
        marks = self._completed(bounces, draft.expected.turn, lone_noise=_MALLET_OFF_THE_RAIL)
        final = adjusted(marks, glides, draft.expected, draft.adjustment.camera, draft.adjustment.origins)
        covariance = final.covariance + np.diag(np.square(Camera(log_scale=draft.scale_doubt)))
        is_known = rail_search.bounces_per_rail(marks.rails[final.is_on_line]) > 0
        is_known |= self.recordings[0].corners is not None
        placement = Placement(final.camera, covariance, self._scale, self._has_unit, is_known)
        return [
            RunOnTable(
                run.recording,
                run.tracked,
                [_mapped(flight, _maps(final.camera, shift)[0]) for flight in flights],
                placement,
                origin=self._middle + shift / self._scale,
            )
            for run, flights, shift in zip(
                self.runs, flights_by_run, final.origins[draft.origins], strict=True
            )
        ]

    def _found_again(self, draft: Draft) -> tuple[list[list[Samples]], Marks]:
        """Each run's flights, and all the bounces. They are sought on the table, where no lens bends them."""
        flights_by_run, found, places, origins = [], [], [], []
        for run, origin in zip(self.runs, draft.origins.tolist(), strict=True):
            there, back = _maps(draft.adjustment.camera, draft.adjustment.origins[origin])
            flights = [
                part for stretch in run.stretches for part in flights_in(with_noise(_mapped(stretch, there)))
            ]
            own = _kinks_between(flights)
            flights_by_run.append([_mapped(flight, back) for flight in flights])
            found += own
            places.append(back(Kinks.of(own).places))
            origins += [origin] * len(own)
        kinks = Kinks.of(found)
        is_known = rail_search.bounces_per_rail(draft.marks.rails) > 0
        rails = rail_search.rails_on_table(kinks, is_known, self._table)
        if self.recordings[0].corners is None:
            rails[~rail_search.are_believable(kinks, rails)[rails]] = -1
        return flights_by_run, self._marks(
            kinks._replace(places=np.concatenate(places)), np.array(origins, int), rails
        )

    def _roughly(self, points: Points) -> Points:
        return (points - self._middle) * self._scale

    def _paths(self, origins: Indices) -> list[Points]:
        """Everywhere that the puck flies, for each origin."""
        paths: list[list[Points]] = [[] for _ in range(origins.max() + 1)]
        for run, origin in zip(self.runs, origins, strict=True):
            paths[origin] += [as_points(flight.positions) for flight in run.flights]
        return [np.concatenate(parts) for parts in paths]

    def _guesses(self, origins: Indices, rails: Indices) -> Iterator[tuple[Marks, Expectation]]:
        """With the table's length nearer to the recording's y, and then nearer to its x."""
        origins_of_kinks = np.repeat(origins, [len(run.kinks) for run in self.runs])
        corners, still = self._corners(), self.recordings[0].still
        skew = self._skew
        if corners is not None:  # they show the rails better than a few bounces can
            edges = corners - np.roll(corners, 1)
            skew = float(np.angle(np.sum((edges / abs(edges)) ** 4))) / 4
            rails = np.full_like(rails, -1)
        is_aligned = self._has_unit and abs(skew) < _BEYOND_FRICTION
        centre = None if still is None else complex(self._roughly(as_points(np.array(still.size) / 2)))
        for quarters in (0, 1):
            turn = quarters * _QUARTER_TURN - (0.0 if is_aligned else skew)
            turned = np.where(rails < 0, rails, (rails + quarters) % len(OUTWARD))
            marks = self._completed(
                self._marks(self._kinks, origins_of_kinks, turned), turn, lone_noise=_LONE_BOUNCE_NOISE
            )
            yield marks, Expectation(turn, is_aligned, self._has_unit, centre)

    def _marks(self, kinks: Kinks, origins: Indices, rails: Indices) -> Marks:
        noise = np.hypot(kinks.noise, _LEAST_BOUNCE_NOISE)
        return Marks(kinks.places, origins, rails, self._reach[rails % 2], noise).only(
            np.flatnonzero(rails >= 0)
        )

    def _corners(self) -> Points | None:
        """Counter-clockwise."""
        given = self.recordings[0].corners
        if given is None:
            return None
        corners = self._roughly(as_points(given))
        in_order: Points = corners[np.argsort(np.angle(corners - corners.mean()))]
        return in_order

    def _completed(self, bounces: Marks, turn: float, lone_noise: float) -> Marks:
        """With any corners, of which each lies on two rails, and with less trust in a lone bounce."""
        is_lone = np.bincount(bounces.rails)[bounces.rails] == 1
        bounces = bounces._replace(noise=np.hypot(bounces.noise, lone_noise * is_lone))
        corners = self._corners()
        if corners is None:
            return bounces
        edges = (np.roll(corners, -1) - corners) * np.exp(1j * turn)
        first_rail = dot(edges / abs(edges), 1j).argmax()  # the edge that runs toward +y is rail 0
        rails = np.tile((np.arange(len(corners)) - first_rail) % len(OUTWARD), 2)
        depths = self._reach[rails % 2] + self._table.puck.radius
        ends = np.append(corners, np.roll(corners, -1))
        marks = Marks(ends, np.zeros_like(rails), rails, depths, np.full(len(rails), _CORNER_NOISE))
        return Marks._make(map(np.concatenate, zip(bounces, marks, strict=True)))


def _without_a_doubtful_one(marks: Marks) -> Iterator[Marks]:
    is_doubtful = (np.bincount(marks.rails)[marks.rails] <= _FEW) & (marks.noise != _CORNER_NOISE)
    for index in np.flatnonzero(is_doubtful):
        yield marks.only(np.delete(np.arange(len(marks.rails)), index))
    for rail in np.unique(marks.rails[is_doubtful]):
        if np.count_nonzero(marks.rails == rail) > 1:
            yield marks.only(np.flatnonzero(marks.rails != rail))


def _bounds(points: Points) -> tuple[complex, complex]:
    """The middle and the size of a box round all but a few strays."""
    lowest, highest = as_points(np.percentile(as_positions(points), [_STRAYS, 100 - _STRAYS], axis=0))
    return (lowest + highest) / 2, highest - lowest


def _kinks_between(flights: list[Samples]) -> list[Kink]:
    return [kink for pair in itertools.pairwise(flights) if (kink := kink_between(*pair))]


def _maps(camera: Camera, shift: complex) -> tuple[Callable[[Points], Points], Callable[[Points], Points]]:
    """From a run's rough metres to the table, and back."""
    return lambda points: camera.to_table(points - shift), lambda points: camera.from_table(points) + shift


def _mapped(samples: Samples, to_other: Callable[[Points], Points]) -> Samples:
    return replace(samples, positions=as_positions(to_other(as_points(samples.positions))))
