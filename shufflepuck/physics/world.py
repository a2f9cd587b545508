"""The world: bodies on a surface. This is the public face of a `Simulation`, and checks every argument."""

from __future__ import annotations

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from shufflepuck.physics import checks
from shufflepuck.physics.body import Body, FixedAttributes, Given, Impact, missing_mass_error, overlap_error
from shufflepuck.physics.crossings import crossings_of, paths_in
from shufflepuck.physics.full_simulation import FullSimulation
from shufflepuck.physics.impacts import impacts_in
from shufflepuck.physics.material import Material
from shufflepuck.physics.outlines import Arc, Box, Circle, Outline, ends_of
from shufflepuck.physics.recording import Recording, record
from shufflepuck.physics.records import Rows, Shape
from shufflepuck.physics.simulation import Simulation
from shufflepuck.physics.vector import Pair, Vector
from shufflepuck.physics.zone import Crossing, Zone

_USUAL_CYCLES = 1_000_000


class World(FixedAttributes):
    """Discs, blocks and arcs on a surface that slows them by `friction * 9.81 + drag * speed` m/s²."""

    __slots__ = ("_bodies", "_simulation", "_zones")

    def __init__(self, friction: float = 0.0, drag: float = 0.0, gravity: Pair = (0, 0)) -> None:
        self._simulation = FullSimulation()
        self._bodies: dict[int, Body] = {}  # by index in the simulation
        self._zones: list[Zone] = []
        self._set_surface(friction, drag)
        self.gravity = gravity

    @property
    def time(self) -> float:
        """Seconds simulated so far."""
        return self._simulation.time

    @property
    def bodies(self) -> tuple[Body, ...]:
        """In the order in which they were added."""
        return tuple(self._bodies.values())

    @property
    def zones(self) -> tuple[Zone, ...]:
        """In the order in which they were added."""
        return tuple(self._zones)

    @property
    def momentum(self) -> Vector:
        """Of all the bodies of finite mass, in kg m/s."""
        momentum, _ = self._simulation.momentum_and_energy()
        return momentum

    @property
    def kinetic_energy(self) -> float:
        """Of all the bodies of finite mass, in J, with that of their spin."""
        _, energy = self._simulation.momentum_and_energy()
        return energy

    @property
    def friction(self) -> float:
        friction, _ = self._simulation.surface
        return friction

    @friction.setter
    def friction(self, value: float) -> None:
        self._set_surface(value, self.drag)

    @property
    def drag(self) -> float:
        _, drag = self._simulation.surface
        return drag

    @drag.setter
    def drag(self, value: float) -> None:
        self._set_surface(self.friction, value)

    @property
    def gravity(self) -> Vector:
        """In the plane, in m/s², as on a tilted table. It pulls the loose bodies that no motor holds."""
        return self._simulation.gravity

    @gravity.setter
    def gravity(self, value: Pair) -> None:
        self._simulation.set_gravity(checks.vector("gravity", value))

    def add_disc(
        self,
        *,
        position: Pair,
        radius: float,
        mass: float | None = None,
        velocity: Pair = (0, 0),
        spin: float = 0,
        restitution: float = 1,
        friction: float | None = None,
        max_speed: float = math.inf,
        tangential_restitution: float = 0,
        track: Iterable[Pair] | None = None,
        kick: float = 0,
    ) -> Body:
        """Add a solid cylinder. With no mass it is a post, which nothing moves."""
        material = checks.material(restitution, friction, tangential_restitution, kick)
        return self._add(_circle(position, radius), material, mass, velocity, spin, track, max_speed)

    def add_block(
        self,
        *,
        position: Pair,
        size: Pair,
        angle: float = 0,
        mass: float | None = None,
        velocity: Pair = (0, 0),
        spin: float = 0,
        restitution: float = 1,
        friction: float | None = None,
        tangential_restitution: float = 0,
        track: Iterable[Pair] | None = None,
        kick: float = 0,
    ) -> Body:
        """Add a box of the full extent `size`, placed by its centre. With no mass it is a wall."""
        material = checks.material(restitution, friction, tangential_restitution, kick)
        return self._add(_box(position, size, angle), material, mass, velocity, spin, track)

    def add_arc(
        self,
        *,
        position: Pair,
        radius: float,
        start: float = 0,
        end: float = math.tau,
        restitution: float = 1,
        friction: float | None = None,
        tangential_restitution: float = 0,
        kick: float = 0,
    ) -> Body:
        """Add a fixed wall of no thickness, curving about `position` from `start` to `end`."""
        circle = _circle(position, radius)
        start, end = checks.number("start", start), checks.number("end", end)
        arc = Arc(circle.position, circle.radius, start, checks.span(start, end))
        body = self._add(arc, checks.material(restitution, friction, tangential_restitution, kick))
        body._given = body._given._replace(start=start, end=min(end, start + math.tau))
        return body

    def add_zone(
        self,
        *,
        position: Pair,
        size: Pair | None = None,
        radius: float | None = None,
        friction: float | None = None,
        drag: float | None = None,
    ) -> Zone:
        """Lay a patch of other surface under any body whose centre is in it. Of two, the later wins.

        With no `friction` and no `drag`, it leaves the surface as it is.
        """
        outline: Circle | Box
        if size is not None and radius is None:
            outline = _box(position, size, 0.0)
        elif radius is not None and size is None:
            outline = _circle(position, radius)
        else:
            raise ValueError("a zone takes either size or radius: give just one")
        friction = None if friction is None else checks.number("friction", friction, 0)
        drag = None if drag is None else checks.number("drag", drag, 0)
        zone = Zone(outline, friction, drag)
        if zone._is_surface:
            self._simulation.add_zone(outline, friction, drag)
        self._set_zones([*self._zones, zone])
        return zone

    def remove(self, body: Body | Zone) -> None:
        """Take a body or a zone out of the world. Using the body afterwards raises `ValueError`."""
        if isinstance(body, Zone) and body in self._zones:
            self._remove_zone(body)
            return
        if not isinstance(body, Body) or body._index is None or body._simulation is not self._simulation:
            raise ValueError(f"body must be one of this world's bodies or zones, not {body!r}")
        old_indices = self._simulation.remove(body._index)
        body._index = None
        self._bodies = {new: self._bodies[old] for new, old in enumerate(old_indices) if old in self._bodies}
        for index, other in self._bodies.items():
            other._index = index

    def step(self, cycles: int = 1) -> list[Impact]:
        """Advance by cycles of 1 ms, and return the impacts in time order."""
        if type(cycles) is not int or not 0 <= cycles <= _USUAL_CYCLES:  # the full check costs two cycles
            cycles = checks.count("cycles", cycles)
        if self._simulation.is_plain:
            log = self._simulation.run_logged(cycles)
        else:
            log, paths = self._simulation.run_full(cycles)
            if paths:
                self._note_crossings(paths)
        if log is None:
            return []
        impacts = impacts_in(log, Impact, self._bodies.get)
        for impact, impulse in zip(impacts, log["impulse"].tolist(), strict=True):
            impact.impulse = impulse
        has_tracks = len(self._bodies) < len(self._simulation)
        if has_tracks:  # their stops are no bodies that a user knows
            return [impact for impact in impacts if impact.a is not None]
        return impacts

    def record(self, cycles: int, every: int = 1) -> Recording:
        """Advance, and keep the motions at the start and after each `every`th cycle."""
        return record(self, checks.count("cycles", cycles), checks.count("every", every, 1))

    def motions(self) -> NDArray[np.float64]:
        """A new array with a row of x, y, vx, vy, angle and spin for each of `bodies`."""
        return self._simulation.all_kinematics()

    def copy(self) -> World:
        """An independent world with the same future."""
        copied = object.__new__(type(self))
        if hasattr(self, "__dict__"):  # a subclass's own attributes go along
            vars(copied).update(vars(self))
        copied._simulation = self._simulation.copy()
        copied._bodies = {}
        for index, body in self._bodies.items():
            copied._new_body(index, body._given)
        twins = dict(zip(self.bodies, copied.bodies, strict=True))
        copied._zones = [zone._copy(twins) for zone in self._zones]
        return copied

    def __copy__(self) -> World:
        return self.copy()

    def _new_body(self, index: int, given: Given) -> Body:
        self._bodies[index] = Body(self._simulation, index, given)
        return self._bodies[index]

    def _remove_zone(self, zone: Zone) -> None:
        if zone._is_surface:
            self._simulation.remove_zone([each for each in self._zones if each._is_surface].index(zone))
        self._set_zones([each for each in self._zones if each is not zone])

    def _set_zones(self, zones: list[Zone]) -> None:
        self._zones = zones
        self._simulation.watch([zone._outline for zone in zones])

    def _note_crossings(self, batches: list[Rows]) -> None:
        paths = [path for batch in batches for path in paths_in(batch)]
        for zone in self._zones:
            crossings = [
                Crossing(time, self._bodies[path.body], entering)
                for path in paths
                for time, entering in crossings_of(path, zone._outline)
            ]
            zone.crossings.extend(sorted(crossings, key=lambda crossing: crossing.time))

    def _set_surface(self, friction: float, drag: float) -> None:
        self._simulation.set_surface(checks.number("friction", friction, 0), checks.number("drag", drag, 0))

    def _add(
        self,
        outline: Outline,
        material: Material,
        mass: float | None = None,
        velocity: Pair = (0, 0),
        spin: float = 0,
        track: Iterable[Pair] | None = None,
        max_speed: float = math.inf,
    ) -> Body:
        has_mass = mass is not None
        mass = checks.mass(mass)
        checks.only_fixed_kicks(material.kick, mass)
        max_speed = checks.positive("max_speed", max_speed)
        velocity = checks.vector("velocity", velocity)
        spin = checks.number("spin", spin)
        segment = None if track is None else checks.track("track", track)
        if segment:
            outline = outline._replace(position=checks.on_track(outline.position, segment))
            if spin != 0:
                raise ValueError("spin must be 0 for a body on a track, which does not turn")
        elif velocity != (0, 0) and not has_mass:
            raise missing_mass_error(velocity)

        simulation = self._simulation
        index = simulation.add(outline, material, mass=mass, max_speed=max_speed)
        other = simulation.overlap_of(index)
        if other is not None:
            simulation.remove(index)
            raise overlap_error(outline.position, simulation, other)
        if segment:
            simulation.put_on_track(index, segment)
        simulation.set_velocity(index, velocity)
        simulation.set_spin(index, spin)
        return self._new_body(index, Given(has_mass, segment))


def world_over(simulation: Simulation, index: int) -> tuple[World, Body]:
    """A public face for a simulation that the game has built, and for one of its bodies."""
    world = World()
    world._simulation = FullSimulation(simulation.state)
    for each in range(len(simulation)):
        if simulation.shape(each) != Shape.TRACK:
            row = simulation.row(each)
            ends = ends_of(row) if row.kind == Shape.ARC else (None, None)
            world._new_body(each, Given(math.isfinite(row.mass), simulation.track(each), *ends))
    world._set_zones([Zone(*zone) for zone in simulation.zones()])
    return world, world._bodies[index]


def _circle(position: Pair, radius: float) -> Circle:
    return Circle(checks.vector("position", position), checks.number("radius", radius, checks.SMALLEST))


def _box(position: Pair, size: Pair, angle: float) -> Box:
    centre = checks.vector("position", position)
    return Box(centre, checks.vector("size", size, checks.SMALLEST), checks.number("angle", angle))
