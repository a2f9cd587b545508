"""A passage as the rails' fit sees it: the velocities on each side of its bounces, linked by the spin."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from shufflepuck.fit.rigs import Rail
from shufflepuck.fit.samples import Array
from shufflepuck.fit.surveying.glides import Forecast, Glide
from shufflepuck.fit.surveying.passages import Passage
from shufflepuck.fit.surveying.spins import tangent_of


class Bounce(NamedTuple):
    """Its speeds are along the rail and square to it."""

    along: float
    approach: float
    onward: float
    rebound: float
    noise: float


class Link(NamedTuple):
    """A glide, and any bounce that ends it."""

    spin: float  # at its start, or NaN if no angle was recorded
    spin_kept: float
    bounce: Bounce | None


class Chain(NamedTuple):
    links: list[Link]

    @property
    def bounces(self) -> list[Bounce]:
        return [link.bounce for link in self.links if link.bounce]

    @property
    def has_hidden_spin(self) -> bool:
        """Whether the first bounce depends on a spin that was not recorded."""
        for link in self.links:
            if not math.isnan(link.spin):
                return False
            if link.bounce:
                return True
        return False

    def replay(self, rail: Rail, spin: float) -> tuple[list[float], list[float]]:
        """The engine's misses onward and in rebound at each bounce, and the spin that each glide starts with.

        Each bounce starts from its recorded velocity. Where no spin was recorded, the engine carries it on.
        """
        misses, spins = [], []
        for recorded_spin, spin_kept, bounce in self.links:
            if not math.isnan(recorded_spin):
                spin = recorded_spin
            spins.append(spin)
            spin *= spin_kept
            if bounce:
                onward, rebound, spin = rail.bounce(bounce.along, bounce.approach, spin)
                misses += [onward - bounce.onward, rebound - bounce.rebound]
        return misses, spins


def recorded_spins(glides: list[Glide]) -> list[float]:
    """With 0 for each that has none."""
    return [0.0 if math.isnan(glide.spin) else glide.spin for glide in glides]


def chains_of(passages: list[Passage], forecasts: list[Forecast]) -> list[Chain]:
    """There is a forecast for each glide, in order."""
    remaining = iter(forecasts)
    return [Chain(list(_links_of(passage, [next(remaining) for _ in passage.legs]))) for passage in passages]


def _links_of(passage: Passage, forecasts: list[Forecast]) -> Iterator[Link]:
    for number, ((glide, normal), forecast) in enumerate(zip(passage.legs, forecasts, strict=True)):
        bounce = None
        if normal is not None:
            bounce = _bounce(glide, forecast, normal, passage.legs[number + 1].glide, forecasts[number + 1])
        mean_share = (1 + forecast.spin_kept) / 2
        yield Link(glide.spin / mean_share, forecast.spin_kept, bounce)


def _bounce(before: Glide, of_before: Forecast, normal: Array, after: Glide, of_after: Forecast) -> Bounce:
    arriving = before.last.velocity + of_before.at_end * before.direction
    leaving = after.first.velocity + of_after.at_start * after.direction
    tangent = tangent_of(normal)
    return Bounce(
        along=float(arriving @ tangent),
        approach=-float(arriving @ normal),
        onward=float(leaving @ tangent),
        rebound=float(leaving @ normal),
        noise=math.hypot(before.last.noise, after.first.noise),
    )
