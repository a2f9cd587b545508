"""Seeded worlds of every shape that try to break the engine's three promises, for the tests and the soak.

No body passes through a fixed wall, no two overlap by over 1 µm, and no energy comes from nowhere.
"""

import cmath
import contextlib
import math
import random
from typing import Any

from benchmarks import scenes
from benchmarks.audit import Audit
from shufflepuck import Body, Impact, World
from shufflepuck.physics.constants import CYCLE, SHARPEST_TURN

MOST_OVERLAP = 1e-6  # m
KINDS = ("mixed", "fast", "driven", "crusher", "packed")

_HALF_SIDE = 0.5  # m, of the square or the ring that holds it all
_THIN_WALL = 0.001  # m

# An impact rounds the energy by a few parts in 1e16, either way. A million such errors stay under this.
_ROUNDING = 1e-12
_MOST_SIDESLIP = 1e-9  # m/s across a track: about 10,000 roundings of the highest speed here


class Stress:
    def __init__(self, kind: str, seed: int, is_tilted: bool = False) -> None:
        self.kind = kind
        self.rng = rng = random.Random(f"{kind} {seed}")
        self.audit = Audit(World(rng.choice([0, 0, 0.01]), rng.choice([0, 0, 0.2])))
        self.is_ring = kind != "packed" and rng.random() < 0.4
        if self.is_ring:
            self.audit.add(position=(0, 0), radius=_HALF_SIDE, start=0, end=math.tau, **self._material())
        else:
            walls = scenes.closed_table(2 * _HALF_SIDE, 2 * _HALF_SIDE, _THIN_WALL)
            self.audit.add_walls(walls, **self._material())
        if kind == "packed":
            self._pack()
        else:
            self._scatter()
        self.throw()
        if is_tilted:
            self.tilt()

    def tilt(self) -> None:
        """Straight down or at any angle, and from a gentle slope to three times the Earth's pull."""
        self._most_energy = math.inf
        strength = self.rng.choice([9.81, 9.81, 0.3, 30])
        self.audit.world.gravity = self.rng.choice([(0, -strength), self._pair(strength)])

    def throw(self) -> None:
        """Give every loose body a new motion, and every motor a new target."""
        self._most_energy = math.inf  # J, that it may have from now on
        top_speed = {"fast": 1000, "packed": 50}.get(self.kind, 10)
        together = self._pair(top_speed / 2) if self.kind == "packed" else (0, 0)
        for body in self.audit.loose:
            vx, vy = self._pair(top_speed / 2 * self.rng.choice([0.01, 1]))
            body.velocity = together[0] + vx, together[1] + vy
            if "track" not in self.audit.specs[body]:
                body.spin = self.rng.choice([0, self.rng.uniform(-40, 40)])
            if body in self.audit.driven:
                body.drive(self._pair(0.7), self.rng.uniform(-3, 3), max_speed=8, max_force=200)

    def broken_promise(self, cycles: int) -> str | None:
        """Run on, and say what has gone wrong, if anything."""
        audit = self.audit
        energy = audit.energy()
        self._most_energy = min(self._most_energy, energy + self._slack_of_resting(energy)) * (1 + _ROUNDING)
        sideslips = audit.sideslips()
        impacts = audit.world.step(cycles)
        sideslips = {rider: max(speed, sideslips[rider]) for rider, speed in audit.sideslips().items()}
        for body in audit.loose:
            x, y = body.position
            if not (math.hypot(x, y) if self.is_ring else max(abs(x), abs(y))) < _HALF_SIDE:
                return f"{body} has escaped"
        overlap = max(audit.deepest_overlap(), audit.furthest_off_track())
        if overlap > MOST_OVERLAP:
            return f"an overlap of {overlap:.3g} m"
        if max(sideslips.values(), default=0) > _MOST_SIDESLIP:
            return f"a speed of {max(sideslips.values()):.3g} m/s across a track"
        is_powered = bool(audit.driven or audit.crushers)
        if not is_powered and not audit.energy() <= self._most_energy:
            self._most_energy += self._work_of_sideslip(impacts, sideslips)
            if not audit.energy() <= self._most_energy:
                return f"the energy grew to {audit.energy()!r} J, past {self._most_energy!r} J"
        return None

    def _slack_of_resting(self, energy: float) -> float:
        """The energy, in J, that gravity's steps of one cycle may add, however long the world runs on.

        A body that stops resting keeps under (g h)² for each kg, and one that has sunk is lifted. One that
        goes round a curve is turned at a velocity that is up to g h / 2 from its true one, which comes to
        under θ² / 8 of the energy for a turn of θ. That shows only at the highest speeds, so no other kind of
        world is allowed it.
        """
        audit = self.audit
        strength = abs(audit.world.gravity)
        slack = sum(body.mass for body in audit.loose) * (strength * MOST_OVERLAP + (strength * CYCLE) ** 2)
        if self.kind == "fast" and any(body.shape == "arc" for body in audit.world.bodies):
            momentum = sum(body.mass * body.speed for body in audit.loose)
            slack += min(momentum * strength * CYCLE / 2, energy * SHARPEST_TURN**2 / 8)
        return slack

    def _work_of_sideslip(self, impacts: list[Impact], sideslips: dict[Body, float]) -> float:
        """The most energy, in J, that rounding lets bodies on tracks gain in these impacts.

        On a slanted track, rounding leaves a rider a speed w across the track, of some parts in 1e16 of the
        highest speed that it has had. No impulse removes w, as all are taken along the track. So unlike
        other rounding it lasts when the rider slows down, and has the same sign in bounce after bounce.

        The engine counts w in a contact's speed, as if the track were sliding sideways, and an impulse J
        against a support that moves at w does work of at most J w. Along the normal, J is at most twice the
        approach speed over the pair's inverse mass there; turning only makes it less. Friction, of at most 1
        here, makes the whole impulse up to √2 times that.
        """
        work = 0.0
        for impact in impacts:
            pair = impact.a, impact.b
            inverse_mass = sum(self.audit.inverse_mass(body, impact.normal) for body in pair)
            impulse = math.sqrt(2) * 2 * abs(impact.speed) / inverse_mass
            work += impulse * sum(sideslips.get(body, 0.0) for body in pair)
        return work

    def _scatter(self) -> None:
        rng, audit = self.rng, self.audit
        for _ in range(rng.randrange(5)):
            is_arc = rng.random() < 0.5
            audit.add(
                position=self._pair(0.4), **(self._arc() if is_arc else self._shape()), **self._material()
            )
        audit.world.add_zone(position=self._pair(0.3), radius=0.15, friction=rng.choice([0, 0.05]))
        if self.kind == "crusher":
            ram = {"size": (0.05, 0.4), "velocity": (rng.choice([0.3, 5]), 0), "track": ((-0.7, 0), (0.7, 0))}
            audit.crushers.add(audit.add(position=(0, 0), **ram))
            audit.crushers.add(audit.add(position=(0, 0.4), size=(0.4, 0.02), spin=rng.uniform(-30, 30)))
        wanted = rng.choice([1, 3, 8])
        while len(audit.loose) < wanted:
            with contextlib.suppress(ValueError):  # it landed on another body
                self._add_loose_body()
        for body in audit.loose if self.kind == "driven" else ():
            if rng.random() < 0.4:
                with contextlib.suppress(ValueError):  # it has no room to turn, and stays loose
                    audit.drive(body, body.position, max_speed=8, max_force=200)

    def _add_loose_body(self) -> None:
        rng = self.rng
        x, y = self._pair(0.3)
        spec = {"position": (x, y), "mass": 10 ** rng.uniform(-2, 0.5), **self._shape(), **self._material()}
        if rng.random() < 0.15:
            way = cmath.rect(0.15, rng.choice([0, rng.uniform(0, math.tau)]))
            spec["track"] = (x - way.real, y - way.imag), (x + way.real, y + way.imag)
        self.audit.add(**spec)

    def _pack(self) -> None:
        """A square of discs, or of discs and boxes, with under a millimetre between them."""
        side = self.rng.choice([3, 5, 7])
        gap = self.rng.choice([0, 1e-7, 8e-4])
        material, share_of_boxes = self._material(), self.rng.choice([0, 0, 0.3])
        width = self.rng.choice([0.08, (2 * _HALF_SIDE - 1e-3) / side - gap])
        for slot in range(side * side):
            row, column = divmod(slot, side)
            position = [(place - (side - 1) / 2) * (width + gap) for place in (row, column)]
            shape = {"size": (width, width)} if self.rng.random() < share_of_boxes else {"radius": width / 2}
            self.audit.add(position=position, mass=0.03, **shape, **material)

    def _pair(self, limit: float) -> tuple[float, float]:
        return self.rng.uniform(-limit, limit), self.rng.uniform(-limit, limit)

    def _material(self) -> dict[str, float]:
        rng = self.rng
        return {
            "restitution": rng.choice([0, 1, 1, rng.random()]),
            "friction": rng.choice([0, rng.random()]),
            "tangential_restitution": rng.choice([0, 1, rng.random()]),
        }

    def _shape(self) -> dict[str, Any]:
        rng = self.rng
        if rng.random() < 0.5:
            return {"radius": rng.uniform(0.005, 0.07)}
        angle = rng.choice([0, rng.uniform(0, math.pi)])
        return {"size": (rng.uniform(0.02, 0.25), rng.uniform(0.005, 0.1)), "angle": angle}

    def _arc(self) -> dict[str, Any]:
        start = self.rng.uniform(-math.pi, math.pi)
        return {
            "radius": self.rng.uniform(0.03, 0.3),
            "start": start,
            "end": start + self.rng.uniform(0.3, 5),
        }
