"""A world as the rest of the game uses it: bodies go by their index, and no argument is checked.

`World` is the public, checked face of the same operations.
"""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np

from shufflepuck.physics import operations
from shufflepuck.physics.constants import CYCLES_PER_SECOND
from shufflepuck.physics.engine import engine
from shufflepuck.physics.grid import empty_state, index_bodies
from shufflepuck.physics.material import Material
from shufflepuck.physics.maths import length
from shufflepuck.physics.motion import turn_to
from shufflepuck.physics.outlines import Box, Circle, Outline
from shufflepuck.physics.state import (
    ALL_GROUPS,
    BODY,
    DEFAULT_GROUP,
    NO_CLEARANCE,
    NOBODY,
    BodyRow,
    Kinematics,
    State,
    copy_state,
)
from shufflepuck.physics.surface import half_cycle_losses
from shufflepuck.physics.vector import Vector
from shufflepuck.pickles import SameReleaseOnly

_LOG_FIELDS = ["time", "a", "b", "x", "y", "nx", "ny", "speed"]


class LoggedImpact(NamedTuple):
    """An `Impact`, with its bodies given by index."""

    time: float
    a: int
    b: int
    point: Vector
    normal: Vector
    speed: float


class Filter(NamedTuple):
    """Which bodies a body meets. Two meet if each one's `group`, a single bit, is in the other's `sees`."""

    group: int = DEFAULT_GROUP
    sees: int = ALL_GROUPS
    is_trap: bool = False  # it catches a body whose centre enters it, and reports that as an impact


MEETS_ALL = Filter()
TRAP = Filter(sees=DEFAULT_GROUP, is_trap=True)


class Simulation(SameReleaseOnly):
    def __init__(self, state: State | None = None) -> None:
        """An empty, slippery world, or one that works on the given state."""
        self._state = state or empty_state()
        self._is_indexed = state is not None
        self._storage = self._state.bodies  # has spare rows once bodies are being added

    @property
    def state(self) -> State:
        """Ready for the kernel. It is replaced when a body is added, or a fixed one moved."""
        if not self._is_indexed:
            self._state = index_bodies(self._state.head, self._state.bodies)
            self._is_indexed = True
        return self._state

    @property
    def time(self) -> float:
        return int(self._state.head["cycle"][0]) / CYCLES_PER_SECOND

    def __len__(self) -> int:
        return len(self._state.bodies)

    def copy(self) -> Simulation:
        """An independent simulation with the same future."""
        twin = Simulation(copy_state(self._state))
        twin._is_indexed = self._is_indexed
        return twin

    def _pickled_fields(self) -> dict[str, Any]:
        """All but the spare rows. A new grid would change the order of the arithmetic, so it goes along."""
        return vars(self) | {"_storage": self._state.bodies}

    def set_surface(self, friction: float, drag: float) -> None:
        head = self._state.head[0]
        head.decay, head.slowing = half_cycle_losses(friction, drag)

    def add(
        self,
        outline: Outline,
        material: Material,
        *,
        mass: float = math.inf,
        max_speed: float = math.inf,
        meets: Filter = MEETS_ALL,
    ) -> int:
        """Add a body at rest, and return its index."""
        index = len(self)
        self._resize(index + 1)
        self._state.bodies[index] = np.zeros((), BODY)
        body = self._row(index)
        body.index = index
        body.x, body.y = outline.position
        turn_to(body, outline.angle)
        body.radius = outline.radius
        body.half_width, body.half_depth = outline.half_size
        body.is_block = isinstance(outline, Box)
        body.inv_mass = 1 / mass
        body.inv_inertia = outline.inverse_inertia(1 / mass)
        body.max_speed = max_speed
        body.restitution, body.friction = material.restitution, material.friction
        body.group, body.sees, body.is_trap = meets.group, meets.sees, meets.is_trap
        body.caught_by = NOBODY
        return index

    def discard_last(self) -> None:
        """Undo `add`."""
        self._resize(len(self) - 1)

    def run(self, cycles: int) -> int:
        """Advance, and only count the impacts."""
        state = self.state
        impacts = logged = engine().run(state, cycles)
        while logged == len(state.log):
            logged = engine().run(state, 0)
            impacts += logged
        return impacts

    def step(self, cycles: int) -> list[LoggedImpact]:
        """Advance, and list the impacts in time order."""
        state = self.state
        impacts: list[LoggedImpact] = []
        logged = engine().run(state, cycles)
        while logged:
            for time, a, b, x, y, nx, ny, speed in state.log[:logged][_LOG_FIELDS].tolist():
                impacts.append(LoggedImpact(time, a, b, Vector(x, y), Vector(nx, ny), speed))
            has_paused = logged == len(state.log)
            logged = engine().run(state, 0) if has_paused else 0
        return impacts

    def kinematics(self, index: int) -> Kinematics:
        return engine().kinematics_of(self._state.bodies, index)

    def outline(self, index: int) -> Outline:
        x, y, _, _, angle, _ = self.kinematics(index)
        body = self._row(index)
        if body.is_block:
            return Box(Vector(x, y), Vector(2 * float(body.half_width), 2 * float(body.half_depth)), angle)
        return Circle(Vector(x, y), float(body.radius))

    def is_loose(self, index: int) -> bool:
        """Whether its mass is finite."""
        return bool(self._row(index).inv_mass > 0)

    def catcher_of(self, index: int) -> int | None:
        """The trap that holds a body."""
        catcher = int(self._state.bodies["caught_by"][index])
        return None if catcher == NOBODY else catcher

    def overlap_of(self, index: int, only_immovable: bool = False) -> int | None:
        """A body that this one is inside of."""
        other = engine().first_overlap(self._state.bodies, index, only_immovable)
        return None if other == NOBODY else other

    def place(self, index: int, kinematics: Kinematics) -> None:
        """Set a mover's whole motion, and free it from any trap. A hand that holds it starts from there."""
        engine().place(self._state.bodies, index, kinematics)

    def set_pose(self, index: int, position: Vector, angle: float) -> None:
        body = self._disturbed(index)
        body.x, body.y = position
        turn_to(body, angle)

    def set_catcher(self, index: int, catcher: int | None) -> None:
        """Let a body out of the trap that holds it, or put it back. Its velocity stays as it is."""
        operations.set_catcher(self._row(index), NOBODY if catcher is None else catcher)

    def set_velocity(self, index: int, velocity: Vector) -> None:
        """A velocity past the body's top speed gives that speed."""
        body = self._disturbed(index)
        speed = length(*velocity)
        share = body.max_speed / speed if speed > body.max_speed else 1.0
        body.vx, body.vy = velocity.x * share, velocity.y * share

    def set_spin(self, index: int, spin: float) -> None:
        self._disturbed(index).spin = spin

    def hold(self, index: int, max_speed: float, max_force: float) -> None:
        """Put a hand on a body, or change the hand's limits. Follow it with `retarget`."""
        body = self._row(index)
        if not body.is_driven:
            body.is_driven = True
            body.aim_x, body.aim_y = body.x, body.y
            body.target_angle = operations.ANY_ANGLE
        if math.isnan(body.target_angle):
            body.aim_angle = body.angle
        body.hand_speed, body.hand_force = max_speed, max_force

    def retarget(self, index: int, x: float, y: float, angle: float) -> None:
        engine().retarget(self._state.bodies, index, x, y, angle)

    def set_aside(self, index: int) -> None:
        """Stop a body. It meets nothing until it is placed again."""
        operations.set_aside(self._state.bodies, index)

    def _row(self, index: int) -> BodyRow:
        row: BodyRow = self._state.bodies[index]
        return row

    def _disturbed(self, index: int) -> BodyRow:
        """The row of a body that is about to be changed, which the engine must then look at afresh."""
        body = self._row(index)
        body.clearance = NO_CLEARANCE
        if not body.is_mover:
            self._is_indexed = False
        return body

    def _resize(self, count: int) -> None:
        if count > len(self._storage):
            self._storage = np.zeros(2 * count, BODY)
            self._storage[: len(self)] = self._state.bodies
        self._state = self._state._replace(bodies=self._storage[:count])
        self._is_indexed = False
