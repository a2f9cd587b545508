"""The rails' three values, from the bounces.

A bounce either slides, which shows the friction, or grips, which shows the tangential restitution. Which it
does depends on the spin, which links one trajectory's bounces into a chain. Where no angle was recorded,
each chain's first spin is one more parameter.
"""

import itertools
import math
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from shufflepuck.fit.parameters import RAIL_PARAMETERS
from shufflepuck.fit.samples import Array
from shufflepuck.fit.segmenting.glides import FIRST, LAST, Forecast, FreeGlide
from shufflepuck.fit.segmenting.spins import tangent_of
from shufflepuck.fit.segmenting.trajectories import Trajectory
from shufflepuck.fit.solving import least_squares
from shufflepuck.fit.worlds import RailWorld, rail_world
from shufflepuck.physics.material import Material

RESTITUTION, FRICTION, TANGENTIAL_RESTITUTION = _ALL = [0, 1, 2]
_LIMITS = np.array([parameter.limits for parameter in RAIL_PARAMETERS])
_ONWARD, _REBOUND = slice(0, None, 2), slice(1, None, 2)  # among the residuals

_USUAL_SCATTER = 0.03  # of a real bounce's speed
_LEAST_SIZE = 0.3  # m/s: even the slowest bounce scatters as if it were this fast
_NARROWINGS = 2  # of the scatter, as the fit gets nearer

# The cost has flats and several local minima, so the search starts from the best points of a grid.
_FRICTIONS = (0.01, 0.05, 0.1, 0.15, 0.22, 0.32, 0.5, 0.9)
_TANGENTIAL_RESTITUTIONS = (0.05, 0.3, 0.55, 0.85)
_MOST_ON_THE_GRID = 30  # chains
_STARTS = 2
_RIM_SHARES = np.linspace(-1.5, 1.5, 13)  # of the puck's speed
_FINER = np.array([-2, -1, 1, 2]) / 3  # steps of the search before

_LIKELY_RIM_SPEED = 3.0  # m/s. This faint preference for little spin only settles ties.
_MOST_DENSE = 100  # hidden spins: with more, sparse algebra is quicker

_PROBE = 3.0  # standard errors
_NEGLIGIBLE = 0.1  # of a tolerable error
_MOST_HOPS = 3
_FAR_OFF = 3.0  # tolerable errors
_CLEARLY_WORSE = 6.0  # in squared standard deviations


class BounceSpeeds(NamedTuple):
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
    bounce: BounceSpeeds | None


class Chain(NamedTuple):
    links: list[Link]

    @property
    def bounces(self) -> list[BounceSpeeds]:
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

    def replay(self, rail: RailWorld, spin: float) -> tuple[list[float], list[float]]:
        """The residuals onward and in rebound at each bounce, and the spin that each glide starts with.

        Each bounce starts from its recorded velocity. Where no spin was recorded, the engine carries it on.
        """
        residuals, spins = [], []
        for recorded_spin, spin_kept, bounce in self.links:
            if not math.isnan(recorded_spin):
                spin = recorded_spin
            spins.append(spin)
            spin *= spin_kept
            if bounce:
                onward, rebound, spin = rail.bounce(bounce.along, bounce.approach, spin)
                residuals += [onward - bounce.onward, rebound - bounce.rebound]
        return residuals, spins


def recorded_spins(glides: list[FreeGlide]) -> list[float]:
    """With 0 for each that has none."""
    return [0.0 if math.isnan(glide.spin) else glide.spin for glide in glides]


def chains_of(trajectories: list[Trajectory], forecasts: list[Forecast]) -> list[Chain]:
    """There is a forecast for each glide, in order."""
    remaining = iter(forecasts)
    chains = []
    for trajectory in trajectories:
        legs = [(leg, next(remaining)) for leg in trajectory.legs]
        links = []
        for number, ((glide, bounce), forecast) in enumerate(legs):
            speeds = None
            if bounce:
                following, of_following = legs[number + 1]
                speeds = _speeds_of(glide, forecast, bounce.normal, following.glide, of_following)
            mean_share = (1 + forecast.spin_kept) / 2
            links.append(Link(glide.spin / mean_share, forecast.spin_kept, speeds))
        chains.append(Chain(links))
    return chains


def _speeds_of(
    before: FreeGlide, of_before: Forecast, normal: Array, after: FreeGlide, of_after: Forecast
) -> BounceSpeeds:
    arriving = before.motion.last + of_before.at_end * before.motion.direction
    leaving = after.motion.first + of_after.at_start * after.motion.direction
    tangent = tangent_of(normal)
    return BounceSpeeds(
        along=float(arriving @ tangent),
        approach=-float(arriving @ normal),
        onward=float(leaving @ tangent),
        rebound=float(leaving @ normal),
        noise=math.hypot(before.noise_in(LAST), after.noise_in(FIRST)),
    )


class Solution(NamedTuple):
    values: Array  # as in a `Material`
    rims: Array  # m/s: the first spin of each chain times the puck's radius, or 0 where it is not needed

    @property
    def material(self) -> Material:
        return Material(*self.values.tolist())

    def with_value(self, index: int, value: float) -> "Solution":
        values = self.values.copy()
        values[index] = value
        return Solution(values, self.rims)


def _all_but(index: int) -> list[int]:
    return [other for other in _ALL if other != index]


class RailsProblem:
    def __init__(self, chains: list[Chain], radius: float) -> None:
        self._chains = chains
        self._radius = radius
        self._hidden = [number for number, chain in enumerate(chains) if chain.has_hidden_spin]
        self._bounces = [bounce for chain in chains for bounce in chain.bounces]
        counts = [2 * len(chain.bounces) for chain in chains]
        self.has_bounces = bool(self._bounces)
        self.chain_of_residual = np.repeat(np.arange(len(chains)), counts)
        self._residuals_of = [slice(*ends) for ends in itertools.pairwise(np.cumsum([0, *counts]))]
        self._noise = np.repeat([bounce.noise for bounce in self._bounces], 2)
        speeds = [math.hypot(bounce.along, bounce.approach, _LEAST_SIZE) for bounce in self._bounces]
        self._sizes = np.repeat(speeds, 2)
        self._loose = np.hypot(self._noise, _USUAL_SCATTER * self._sizes)  # deviations to begin with

    def solve(self, start: Solution | None) -> Solution:
        if not self.has_bounces:
            return Solution(_LIMITS.mean(axis=1), np.zeros(len(self._chains)))
        if start:
            return self._narrowed(start)
        candidates = [self._narrowed(self._afresh(values, _ALL)) for values in self._starts()]
        deviations = np.min([self._deviations(candidate) for candidate in candidates], axis=0)
        return min(candidates, key=lambda candidate: self._cost(candidate, deviations))

    def suited_to(self, material: Material) -> Solution:
        """With the hidden spins that suit these values best."""
        solution = self._with_best_spins(np.array(material[: len(RAIL_PARAMETERS)]))
        return self._descended(solution, self._loose, free=[]) if self._hidden else solution

    def residuals(self, solution: Solution) -> Array:
        return np.array([residual for residuals, _ in self._replays(solution) for residual in residuals])

    def spins(self, solution: Solution) -> list[float]:
        """With which each glide starts."""
        return [spin for _, spins in self._replays(solution) for spin in spins]

    def refined(self, solution: Solution, index: int, error: float) -> tuple[Solution, float]:
        """The best solution within a few errors of one value, and the error that the costs there show.

        Hidden spins pit the cost with local minima. A descent stops in the first, whose sides are steeper
        than the whole, so that the value would be both wrong and too sure.
        """
        tolerable = RAIL_PARAMETERS[index].tolerable_error(solution.values[index])
        if not self._hidden or not _NEGLIGIBLE * tolerable < error < tolerable:
            return solution, error
        deviations = self._deviations(solution)
        for _ in range(_MOST_HOPS):
            value = solution.values[index]
            probes = np.clip([value - _PROBE * error, value + _PROBE * error], *_LIMITS[index])
            rivals = [self._held_at(probe, index, solution, deviations) for probe in probes]
            rises = np.array([self._cost(rival, deviations) for rival in rivals])
            rises -= self._cost(solution, deviations)
            if rises.min() >= -least_squares.STEP:
                # The cost rises by 1 at one standard error from its lowest point.
                steepness = max(rises.sum(), least_squares.STEP) / ((probes - value) ** 2).sum()
                return solution, max(error, float(steepness) ** -0.5)
            solution = self._descended(rivals[rises.argmin()], deviations, _ALL)
        return solution, _PROBE * error

    def is_bounded(self, solution: Solution, index: int) -> bool:
        """Whether a far higher value and a far lower one both fit clearly worse.

        A standard error cannot tell: at the edge of a flat, it sees only the steep side.
        """
        deviations = self._deviations(solution)
        least_cost = self._cost(solution, deviations)
        value = solution.values[index]
        distance = _FAR_OFF * RAIL_PARAMETERS[index].tolerable_error(value)
        others = _all_but(index)
        for far_value in np.clip([value - distance, value + distance], *_LIMITS[index]):
            if abs(far_value - value) < distance / 2:
                continue
            moved = solution.with_value(index, far_value)
            for start in (moved, self._afresh(moved.values, others)):
                rival = self._descended(start, deviations, others)
                if self._cost(rival, deviations) < least_cost + _CLEARLY_WORSE:
                    return False
        return True

    def linearised(self, solution: Solution) -> least_squares.Linearised:
        """In the three values alone, while the hidden spins adapt to them."""
        residuals, deviations = self.residuals(solution), self._deviations(solution)
        slopes, by_rim = self._slopes(solution, deviations, _ALL)
        weighted = by_rim * least_squares.weights_of(residuals / deviations)
        for chain in self._hidden:
            own = self._residuals_of[chain]
            firmness = weighted[own] @ by_rim[own]
            if firmness > _LIKELY_RIM_SPEED**-2:
                slopes[own] -= np.outer(by_rim[own], weighted[own] @ slopes[own]) / firmness
        spare = len(residuals) - len(_ALL) - len(self._hidden)
        return least_squares.Linearised(residuals, deviations, slopes, spare)

    def _replays(self, solution: Solution) -> list[tuple[list[float], list[float]]]:
        rail = rail_world(solution.material, self._radius)
        spins = (solution.rims / self._radius).tolist()
        return [chain.replay(rail, spin) for chain, spin in zip(self._chains, spins, strict=True)]

    def _cost(self, solution: Solution, deviations: Array) -> float:
        return float(least_squares.costs_of(self.residuals(solution) / deviations))

    def _deviations(self, solution: Solution) -> Array:
        residuals = self.residuals(solution)
        deviations = np.empty(len(residuals))
        for part, unknowns in ((_REBOUND, 1), (_ONWARD, 2 + len(self._hidden))):
            deviations[part] = least_squares.deviations(
                residuals[part], self._noise[part], unknowns, _USUAL_SCATTER, self._sizes[part]
            )
        return deviations

    def _starts(self) -> list[Array]:
        restitution = np.clip(np.median([bounce.rebound / bounce.approach for bounce in self._bounces]), 0, 1)
        longest = sorted(self._chains, key=lambda chain: -len(chain.bounces))[:_MOST_ON_THE_GRID]
        few = RailsProblem(longest, self._radius)

        def cost(values: Array) -> float:
            return few._cost(few._with_best_spins(values), few._loose)

        grid = itertools.product([restitution], _FRICTIONS, _TANGENTIAL_RESTITUTIONS)
        return sorted(map(np.array, grid), key=cost)[:_STARTS]

    def _afresh(self, values: Array, free: list[int]) -> Solution:
        return self._descended(self._with_best_spins(values), self._loose, free)

    def _held_at(self, value: float, index: int, start: Solution, deviations: Array) -> Solution:
        """With the spins and the other values that suit it best."""
        respun = self._with_better_spins(start.with_value(index, value), deviations)
        return self._descended(respun, deviations, free=_all_but(index))

    def _narrowed(self, solution: Solution) -> Solution:
        for _ in range(_NARROWINGS):
            deviations = self._deviations(solution)
            solution = self._descended(self._with_better_spins(solution, deviations), deviations, _ALL)
        return solution

    def _with_best_spins(self, values: Array) -> Solution:
        return self._with_better_spins(Solution(values, np.zeros(len(self._chains))), self._loose)

    def _with_better_spins(self, solution: Solution, deviations: Array) -> Solution:
        """Each hidden spin is searched for by itself, since a bounce that slides gives no slope to follow."""
        rail = rail_world(solution.material, self._radius)

        def best_of(candidates: Array, chain: int) -> float:
            spins = (candidates / self._radius).tolist()
            residuals = np.array([self._chains[chain].replay(rail, spin)[0] for spin in spins])
            costs = least_squares.costs_of(residuals / deviations[self._residuals_of[chain]])
            return float(candidates[np.argmin(costs + (candidates / _LIKELY_RIM_SPEED) ** 2)])

        rims = solution.rims.copy()
        for chain in self._hidden:
            coarse = _RIM_SHARES * self._sizes[self._residuals_of[chain]][0]
            rough = best_of(coarse, chain)
            finer = rough + _FINER * (coarse[1] - coarse[0])
            rims[chain] = best_of(np.array([rims[chain], rough, *finer]), chain)
        return Solution(solution.values, rims)

    def _descended(self, start: Solution, deviations: Array, free: list[int]) -> Solution:
        """To the nearest local minimum, moving the free values and the hidden spins."""
        hidden = self._hidden

        def unpacked(unknowns: Array) -> Solution:
            values, rims = start.values.copy(), start.rims.copy()
            values[free], rims[hidden] = np.split(unknowns, [len(free)])
            return Solution(values, rims)

        def scaled_residuals(unknowns: Array) -> Array:
            solution = unpacked(unknowns)
            return np.append(self.residuals(solution) / deviations, solution.rims[hidden] / _LIKELY_RIM_SPEED)

        def slopes(unknowns: Array) -> Any:
            return self._slope_matrix(*self._slopes(unpacked(unknowns), deviations, free))

        limits = np.vstack([_LIMITS[free], np.tile([-math.inf, math.inf], (len(hidden), 1))])
        return unpacked(
            least_squares.minimised(
                scaled_residuals, slopes, np.append(start.values[free], start.rims[hidden]), limits
            )
        )

    def _slopes(self, solution: Solution, deviations: Array, free: list[int]) -> tuple[Array, Array]:
        """Of the scaled residuals, by each free value and by their own chain's spin."""
        here = self.residuals(solution)
        nudged = [
            solution._replace(values=solution.values + step) for step in least_squares.STEP * np.eye(3)[free]
        ]
        nudged.append(solution._replace(rims=solution.rims + least_squares.STEP))
        slopes = np.column_stack(
            [(self.residuals(other) - here) / least_squares.STEP / deviations for other in nudged]
        )
        return slopes[:, :-1], slopes[:, -1]

    def _slope_matrix(self, by_value: Array, by_rim: Array) -> Any:
        """With a row for each residual and then for each hidden spin, and a column for each unknown."""
        residual_count, hidden_count = len(by_rim), len(self._hidden)
        [rows] = np.nonzero(np.isin(self.chain_of_residual, self._hidden))
        columns = np.searchsorted(self._hidden, self.chain_of_residual[rows])
        preference = np.full(hidden_count, 1 / _LIKELY_RIM_SPEED)
        spins = np.arange(hidden_count)
        places = np.append(rows, residual_count + spins), np.append(columns, spins)
        shape = residual_count + hidden_count, hidden_count
        by_spin = sparse.coo_array((np.append(by_rim[rows], preference), places), shape)
        by_value = np.vstack([by_value, np.zeros((hidden_count, by_value.shape[1]))])
        if hidden_count <= _MOST_DENSE:
            return np.hstack([by_value, by_spin.toarray()])
        return sparse.hstack([sparse.coo_array(by_value), by_spin], format="csr")
