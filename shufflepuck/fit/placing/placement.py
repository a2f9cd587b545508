"""Where the table lies in what one camera saw, and how sure that is."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from shufflepuck.fit.placing.camera import Camera, as_points, as_positions, dot
from shufflepuck.fit.placing.rail_search import OUTWARD, Kinks, tolerance
from shufflepuck.fit.samples import Array, Indices, Mask, Recording, Samples
from shufflepuck.table import Table

_TO_SCALE = 0.1  # the greatest doubt in a scale that is worth reporting
_NUDGE = 1e-3  # standard deviations, for a slope


def reach_of(table: Table) -> Array:
    """Of the puck's centre from the table's, across and along."""
    radius = table.puck.radius
    return np.array([table.surface.width / 2 - radius, table.surface.length / 2 - radius])


@dataclass(frozen=True, eq=False)
class Placement:
    camera: Camera
    covariance: Array  # of the camera's numbers
    scale: float  # rough metres in one of the recording's units
    has_unit: bool  # whether those are the file's own metres
    reach: Array
    bounces: Indices  # how many lie on each rail
    is_known: Mask  # for each rail. One that no shot met is only a guess, unless the corners were given.

    def doubts(self, positions: Array) -> Array:
        """How far these places on the table would move, with each of the camera's independent errors."""
        places = as_points(positions)
        seen = self.camera.from_table(places)
        variances, directions = np.linalg.eigh(self.covariance)
        steps = _NUDGE * (directions * np.sqrt(abs(variances))).T
        moved = np.array([Camera(*(self.camera + step).tolist()).to_table(seen) for step in steps])
        return as_positions(moved - self.camera.to_table(seen)) / _NUDGE

    @property
    def is_to_scale(self) -> bool:
        index = Camera._fields.index("log_scale")
        return self.has_unit or math.sqrt(self.covariance[index, index]) < _TO_SCALE


class RunOnTable(NamedTuple):
    recording: Recording
    tracked: Samples  # as they were recorded
    flights: list[Samples]
    placement: Placement
    origin: complex  # the middle of the play, in the recording

    def to_table(self, positions: Array) -> Array:
        rough = (as_points(positions) - self.origin) * self.placement.scale
        return as_positions(self.placement.camera.to_table(rough))

    def to_recording(self, positions: Array) -> Array:
        rough = self.placement.camera.from_table(as_points(positions))
        return as_positions(rough / self.placement.scale + self.origin)


def are_bounces(kinks: Kinks, rail: int, table: Table) -> Mask:
    """Whether this straight rail made each of these kinks on the table. In a corner, two may have."""
    outward, reach = OUTWARD[rail], reach_of(table)
    slack = np.array([tolerance(noise) for noise in kinks.noise])
    corner = max(table.rails.corner_radius - table.puck.radius, 0.0) + slack
    is_at_rail = abs(dot(kinks.places, outward) - reach[rail % 2]) <= slack
    is_in_corner = abs(abs(dot(kinks.places, 1j * outward)) - reach[1 - rail % 2]) < corner
    are: Mask = is_at_rail & ~is_in_corner & kinks.are_rebounds(outward)
    return are
