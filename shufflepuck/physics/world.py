"""The world: bodies on a surface. This is the public face of a `Simulation`, and checks every argument."""

from __future__ import annotations

import math

from shufflepuck.physics import checks
from shufflepuck.physics.body import Body, Impact, overlap_error
from shufflepuck.physics.checks import Pair
from shufflepuck.physics.material import Material
from shufflepuck.physics.outlines import Box, Circle, Outline
from shufflepuck.physics.simulation import Simulation
from shufflepuck.pickles import SameReleaseOnly


class World(SameReleaseOnly):
    """Discs and blocks on a surface that slows them by `friction * 9.81 + drag * speed` m/s²."""

    def __init__(self, friction: float = 0.0, drag: float = 0.0) -> None:
        self._adopt(Simulation())
        self._simulation.set_surface(checks.number("friction", friction, 0), checks.number("drag", drag, 0))

    @property
    def time(self) -> float:
        """Seconds simulated so far."""
        return self._simulation.time

    @property
    def bodies(self) -> tuple[Body, ...]:
        """In the order in which they were added."""
        return tuple(self._bodies)

    def add_disc(
        self,
        *,
        position: Pair,
        radius: float,
        mass: float = math.inf,
        velocity: Pair = (0, 0),
        spin: float = 0,
        restitution: float = 1,
        friction: float = 1,
        max_speed: float = math.inf,
    ) -> Body:
        """Add a solid cylinder. With the default mass, nothing deflects or slows it."""
        outline = Circle(
            checks.vector("position", position), checks.number("radius", radius, checks.SMALLEST)
        )
        return self._add(outline, _material(restitution, friction), mass, velocity, spin, max_speed)

    def add_block(
        self,
        *,
        position: Pair,
        size: Pair,
        angle: float = 0,
        mass: float = math.inf,
        velocity: Pair = (0, 0),
        spin: float = 0,
        restitution: float = 1,
        friction: float = 1,
    ) -> Body:
        """Add a box of the full extent `size`, placed by its centre."""
        outline = Box(
            checks.vector("position", position),
            checks.vector("size", size, checks.SMALLEST),
            checks.number("angle", angle),
        )
        return self._add(outline, _material(restitution, friction), mass, velocity, spin)

    def step(self, cycles: int = 1) -> list[Impact]:
        """Advance by cycles of 1 ms, and return the impacts in time order."""
        logged = self._simulation.step(checks.count("cycles", cycles))
        if not logged:
            return []
        bodies = self._bodies
        return [
            Impact(time, bodies[a], bodies[b], point, normal, speed)
            for time, a, b, point, normal, speed in logged
        ]

    def copy(self) -> World:
        """An independent world with the same future."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))  # a user's own attributes go along
        twin._adopt(self._simulation.copy())
        return twin

    def __copy__(self) -> World:
        return self.copy()

    def _adopt(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._bodies = [Body(simulation, index) for index in range(len(simulation))]

    def _add(
        self,
        outline: Outline,
        material: Material,
        mass: float,
        velocity: Pair,
        spin: float,
        max_speed: float = math.inf,
    ) -> Body:
        mass = checks.positive("mass", mass)
        max_speed = checks.positive("max_speed", max_speed)
        velocity = checks.vector("velocity", velocity)
        spin = checks.number("spin", spin)

        simulation = self._simulation
        index = simulation.add(outline, material, mass=mass, max_speed=max_speed)
        other = simulation.overlap_of(index)
        if other is not None:
            simulation.discard_last()
            raise overlap_error(outline.position, self._bodies[other])
        simulation.set_velocity(index, velocity)
        simulation.set_spin(index, spin)
        self._bodies.append(Body(simulation, index))
        return self._bodies[index]


def world_over(simulation: Simulation) -> World:
    """A public face for a simulation that the game has built."""
    world = World()
    world._adopt(simulation)
    return world


def _material(restitution: float, friction: float) -> Material:
    return Material(checks.number("restitution", restitution, 0, 1), checks.number("friction", friction, 0))
