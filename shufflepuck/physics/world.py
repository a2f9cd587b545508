"""The world: bodies on a surface."""

from __future__ import annotations

import copy
import math
import struct
from typing import Any

import numpy as np

from shufflepuck.physics import checks
from shufflepuck.physics.body import Body, Impact
from shufflepuck.physics.checks import Pair
from shufflepuck.physics.constants import CYCLES_PER_SECOND
from shufflepuck.physics.engine import engine
from shufflepuck.physics.grid import index_bodies
from shufflepuck.physics.state import ALL_GROUPS, BODY, DEFAULT_GROUP, HEAD, NOBODY, BodyRow, State
from shufflepuck.physics.surface import half_cycle_losses
from shufflepuck.physics.vector import Vector

MOTION = struct.Struct("6d")  # the first fields of a BodyRow


class World:
    """Discs and blocks on a surface that slows them by `friction * 9.81 + drag * speed` m/s²."""

    def __init__(self, friction: float = 0.0, drag: float = 0.0) -> None:
        losses = half_cycle_losses(checks.number("friction", friction, 0), checks.number("drag", drag, 0))
        self._head = np.zeros(1, HEAD)
        self._head["decay"], self._head["grip"] = losses
        self._rows = np.zeros(4, BODY)
        self._bytes = self._rows.view(np.uint8).data
        self._bodies: list[Body] = []
        self._has_loose_body = False
        self._state: State | None = None  # None: the grid is out of date

    @property
    def time(self) -> float:
        """Seconds simulated so far."""
        return int(self._head["cycle"][0]) / CYCLES_PER_SECOND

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
        row = self._next_row(position, mass, restitution, friction)
        row.radius = checks.number("radius", radius, checks.SMALLEST)
        row.inv_inertia = 2 * row.inv_mass / row.radius**2
        row.max_speed = checks.positive("max_speed", max_speed)
        return self._add(velocity, spin)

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
        row = self._next_row(position, mass, restitution, friction)
        width, depth = checks.vector("size", size, checks.SMALLEST)
        row.is_block, row.half_width, row.half_depth = 1, width / 2, depth / 2
        row.radius = math.hypot(width, depth) / 2
        row.inv_inertia = 3 * row.inv_mass / row.radius**2
        row.angle = angle = checks.number("angle", angle)
        row.cos, row.sin = math.cos(angle), math.sin(angle)
        return self._add(velocity, spin)

    def step(self, cycles: int = 1) -> list[Impact]:
        """Advance by cycles of 1 ms, and return the impacts in time order."""
        if type(cycles) is not int or not 0 <= cycles <= 1_000_000:
            cycles = checks.count("cycles", cycles)
        state = self._state or self._index()
        logged = engine().run(state, cycles)
        impacts: list[Impact] = []
        while logged:
            bodies = self._bodies
            impacts += [
                Impact(time, bodies[a], bodies[b], Vector(x, y), Vector(nx, ny), speed)
                for time, a, b, x, y, nx, ny, speed in state.log[:logged].tolist()
            ]
            logged = engine().run(state, 0) if logged == len(state.log) else 0
        return impacts

    def copy(self) -> World:
        """An independent world with the same future."""
        twin = copy.copy(self)
        twin._bodies = [Body(twin, index) for index in range(len(self._bodies))]
        return twin

    def __getstate__(self) -> dict[str, Any]:
        # The grid goes along: a new one would change the order of the arithmetic, and so the last bits.
        state = self._state and tuple(self._state[2:])
        return {**vars(self), "_bytes": None, "_state": state}

    def __setstate__(self, fields: dict[str, Any]) -> None:
        vars(self).update(fields)
        self._head, self._rows = self._head.copy(), self._rows.copy()
        self._bytes = self._rows.view(np.uint8).data
        if arrays := fields["_state"]:
            bodies = self._rows[: len(self._bodies)]
            self._state = State(self._head, bodies, *(array.copy() for array in arrays))

    def _index(self) -> State:
        self._state = index_bodies(self._head, self._rows[: len(self._bodies)])
        return self._state

    def _motion(self, index: int) -> tuple[float, ...]:
        """x, y, vx, vy, angle and spin, read many times quicker than through numpy."""
        return MOTION.unpack_from(self._bytes, index * BODY.itemsize)

    def _next_row(self, position: Pair, mass: float, restitution: float, friction: float) -> BodyRow:
        index = len(self._bodies)
        self._state = None
        if index == len(self._rows):
            self._rows = np.concatenate([self._rows, np.zeros(index, BODY)]).view(BODY)
            self._bytes = self._rows.view(np.uint8).data
        self._rows[index] = np.zeros((), BODY)
        row: BodyRow = self._rows[index]
        row.index, row.group, row.sees, row.caught_by = index, DEFAULT_GROUP, ALL_GROUPS, NOBODY
        row.x, row.y = checks.vector("position", position)
        row.inv_mass = 1 / checks.positive("mass", mass)
        row.restitution = checks.number("restitution", restitution, 0, 1)
        row.friction = checks.number("friction", friction, 0)
        row.cos, row.max_speed = 1.0, math.inf
        return row

    def _add(self, velocity: Pair, spin: float) -> Body:
        body = Body(self, len(self._bodies))
        body.velocity, body.spin = velocity, spin
        self._has_loose_body |= bool(body._row.inv_mass)
        self._refuse_overlap(body, only_immovable=False)
        self._bodies.append(body)
        return body

    def _refuse_overlap(self, body: Body, only_immovable: bool) -> None:
        if self._has_loose_body:
            rows = self._rows[: max(len(self._bodies), body._index + 1)]
            other = engine().first_overlap(rows, body._index, only_immovable)
            if other != NOBODY:
                raise ValueError(
                    f"position {tuple(body.position)} overlaps {self._bodies[other]}: move one clear"
                )
