"""Three small worlds in the game's own engine, in which a fit replays a glide, a bounce or a whole path."""

import functools
import math

import numpy as np

from shufflepuck.fit.parameters import SurfaceValues
from shufflepuck.fit.samples import Array
from shufflepuck.physics import Vector
from shufflepuck.physics.constants import CYCLES_PER_SECOND
from shufflepuck.physics.material import Material
from shufflepuck.physics.outlines import Box, Circle
from shufflepuck.physics.simulation import Simulation

_PUCK = Material(restitution=1e3, friction=1e3)  # a pair takes the lower, so the puck's never counts
_MASS = 1.0  # kg. Neither the surface nor a fixed rail cares.
_RAIL_SIZE = 10.0  # m
_CLEAR = 1e-6  # m between a rail and a puck that is put beside it


def _add_puck(simulation: Simulation, radius: float) -> int:
    return simulation.add(Circle(Vector(0.0, 0.0), radius), _PUCK, mass=_MASS)


class SurfaceWorld:
    """A surface with no end."""

    def __init__(self, surface: SurfaceValues, radius: float) -> None:
        self._simulation = Simulation()
        self._simulation.set_surface(*surface)
        self._puck = _add_puck(self._simulation, radius)

    def slide(self, speed: float, spin: float, strides: int, cycles: int) -> tuple[list[float], float]:
        """The distance at the start and after each stride of so many cycles, and the spin at the end."""
        simulation, puck = self._simulation, self._puck
        simulation.place(puck, (0.0, 0.0, speed, 0.0, 0.0, spin))
        distances = [0.0]
        for _ in range(strides):
            simulation.run(cycles)
            distance, _, _, _, _, spin = simulation.kinematics(puck)
            distances.append(distance)
        return distances, spin


class RailWorld:
    """One rail along x, which the puck meets from above."""

    def __init__(self, material: Material, radius: float) -> None:
        self._simulation = Simulation()
        middle = Vector(0.0, -radius - _CLEAR - _RAIL_SIZE / 2)
        self._simulation.add(Box(middle, Vector(_RAIL_SIZE, _RAIL_SIZE)), material)
        self._puck = _add_puck(self._simulation, radius)

    def bounce(self, along: float, approach: float, spin: float) -> tuple[float, float, float]:
        """The speeds along the rail and away from it, and the spin, just afterwards."""
        self._simulation.place(self._puck, (0.0, 0.0, along, -approach, 0.0, spin))
        self._simulation.run(1)
        _, _, onward, rebound, _, spin = self._simulation.kinematics(self._puck)
        return onward, rebound, spin


@functools.lru_cache(maxsize=4)
def rail_world(material: Material, radius: float) -> RailWorld:
    """Building one takes as long as a hundred bounces."""
    return RailWorld(material, radius)


class TableWorld:
    """A surface between four rails, with no goals, since every recorded bounce met a rail."""

    def __init__(self, surface: SurfaceValues, material: Material, radius: float, reach: Array) -> None:
        self._reach = reach - _CLEAR
        self._simulation = Simulation()
        self._simulation.set_surface(*surface)
        across, along = (reach + radius).tolist()
        size = 2 * max(across, along)
        for side in (-1, 1):
            for middle in (Vector(side * (across + size / 2), 0.0), Vector(0.0, side * (along + size / 2))):
                self._simulation.add(Box(middle, Vector(size, size)), material)
        self._puck = _add_puck(self._simulation, radius)

    def follow(self, position: Array, velocity: Array, spin: float, times: Array) -> Array:
        """The puck's positions, at these times from the start."""
        simulation, puck = self._simulation, self._puck
        x, y = np.clip(position, -self._reach, self._reach).tolist()
        simulation.place(puck, (x, y, float(velocity[0]), float(velocity[1]), 0.0, spin))
        positions = []
        done = 0  # cycles
        for time in times.tolist():
            cycles = math.floor(time * CYCLES_PER_SECOND)
            simulation.run(cycles - done)
            done = cycles
            x, y, vx, vy, _, _ = simulation.kinematics(puck)
            left_over = time - cycles / CYCLES_PER_SECOND
            positions.append((x + vx * left_over, y + vy * left_over))
        return np.array(positions)
