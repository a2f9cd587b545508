"""Where the engine says that a recorded puck will go, from a glimpse of its path."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from shufflepuck.fit.rigs import Enclosure
from shufflepuck.fit.samples import LINE, Array, Curve, curve_through
from shufflepuck.fit.solving.chains import chains_of, recorded_spins
from shufflepuck.fit.solving.rails import RailsProblem
from shufflepuck.fit.solving.surface import SurfaceProblem
from shufflepuck.fit.surveying.cleaning import FEWEST_IN_A_FLIGHT
from shufflepuck.fit.surveying.passages import Passage, glides_of
from shufflepuck.fit.values import material_from, surface_from

_GLIMPSE = 0.1  # s
_ROUNDS = 2  # since the spins and the forecasts depend on each other


class Glimpse(NamedTuple):
    """A few samples, from which a prediction starts."""

    leg: int  # its place in the passage
    motion: Curve
    end: float  # s


def glimpses_of(passage: Passage) -> Iterator[Glimpse]:
    """One after another, all along it."""
    for leg, glide in enumerate(passage.glides):
        samples = glide.samples
        count = min(round((samples.end - samples.start) / _GLIMPSE), len(samples) // FEWEST_IN_A_FLIGHT)
        for indices in np.array_split(np.arange(len(samples)), max(count, 1)):
            yield Glimpse(leg, curve_through(samples[indices], LINE), samples[indices].end)


class Predictor:
    """The engine with one set of values, ready for one passage.

    If no angle was recorded, the puck starts with whatever spin suits these values best.
    """

    def __init__(self, values: Mapping[str, float], passage: Passage, radius: float) -> None:
        surface, material = surface_from(values), material_from(values)
        self._enclosure = Enclosure(surface, material, radius, passage.reach)
        self._glides = glides_of([passage])
        self._spins = recorded_spins(self._glides)
        for _ in range(_ROUNDS):
            self._forecasts = SurfaceProblem(self._glides, self._spins, radius).forecasts(surface)
            of_rails = RailsProblem(chains_of([passage], self._forecasts), radius)
            self._spins = of_rails.spins(of_rails.suited_to(material))

    def positions(self, glimpse: Glimpse, times: Array) -> Array:
        glide, motion = self._glides[glimpse.leg], glimpse.motion
        share_gone = (motion.time - glide.start) / (glide.end - glide.start)
        spin = self._spins[glimpse.leg] * self._forecasts[glimpse.leg].spin_kept ** max(share_gone, 0.0)
        return self._enclosure.follow(motion.position, motion.velocity, spin, times - motion.time)
