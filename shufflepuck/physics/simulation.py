"""A world as the rest of the game uses it: bodies go by their index, and no argument is checked.

`World` is the public, checked face of the same operations.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from shufflepuck.physics import operations
from shufflepuck.physics.broadphase import empty_state, index_bodies
from shufflepuck.physics.constants import CYCLES_PER_SECOND
from shufflepuck.physics.entry_points import engine
from shufflepuck.physics.impacts import LoggedImpact, impacts_in
from shufflepuck.physics.material import Material
from shufflepuck.physics.outlines import (
    Box,
    Circle,
    Outline,
    Track,
    inverse_inertia_of,
    track_of,
    write_outline,
    write_zone_outline,
    zone_outline_of,
)
from shufflepuck.physics.records import (
    ALL_GROUPS,
    BODY,
    DEFAULT_GROUP,
    NO_CLEARANCE,
    NOBODY,
    ZONE,
    BodyRow,
    HeadRow,
    Rows,
    Shape,
    ZoneRow,
    copy_rows,
    join_rows,
)
from shufflepuck.physics.state import AT_REST, Kinematics, State, copy_state
from shufflepuck.physics.surface import half_cycle_losses, with_losses
from shufflepuck.physics.vector import Vector
from shufflepuck.pickles import SameReleaseOnly

_BLANK_BODY = np.zeros((), BODY)
_BLANK_BODY["mass"] = _BLANK_BODY["max_speed"] = math.inf
_BLANK_BODY["caught_by"] = _BLANK_BODY["rider"] = NOBODY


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
            self._state = index_bodies(self._state.head, self._state.bodies, self._state.zones)
            self._is_indexed = True
        return self._state

    @property
    def time(self) -> float:
        return int(self._state.head["cycle"][0]) / CYCLES_PER_SECOND

    def __len__(self) -> int:
        return len(self._state.bodies)

    def copy(self) -> Simulation:
        """An independent simulation with the same future."""
        copied = Simulation(copy_state(self._state))
        copied._is_indexed = self._is_indexed
        return copied

    def _pickled_fields(self) -> dict[str, Any]:
        """All but the spare rows. A new grid would change the order of the arithmetic, so it goes along."""
        return vars(self) | {"_storage": self._state.bodies}

    @property
    def surface(self) -> tuple[float, float]:
        """Its friction and its drag."""
        head = self._state.head[0]
        return float(head.friction), float(head.drag)

    def set_surface(self, friction: float, drag: float) -> None:
        head = self._state.head[0]
        head.friction, head.drag = friction, drag
        head.decay, head.slowing = half_cycle_losses(friction, drag)
        self._set_zones(with_losses(self._state.zones, head))

    def add_zone(self, outline: Circle | Box, friction: float | None, drag: float | None) -> None:
        """A box is taken to be upright. A value of None follows the world's own surface."""
        zones = np.zeros(len(self._state.zones) + 1, ZONE)
        zones[:-1] = self._state.zones
        zone: ZoneRow = zones[-1]
        write_zone_outline(zone, outline)
        zone.friction = math.nan if friction is None else friction
        zone.drag = math.nan if drag is None else drag
        zones[-1:] = with_losses(zones[-1:], self._state.head[0])
        self._set_zones(zones)

    def remove_zone(self, index: int) -> None:
        self._set_zones(np.delete(self._state.zones, index))

    def zones(self) -> list[tuple[Circle | Box, float | None, float | None]]:
        """What `add_zone` was given for each."""
        return [
            (zone_outline_of(zone), _unless_nan(zone.friction), _unless_nan(zone.drag))
            for zone in self._state.zones
        ]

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
        body = self._new_row(outline, material, meets)
        self.set_mass(int(body.index), mass)
        body.max_speed = max_speed
        return int(body.index)

    def add_fixed_boxes(self, boxes: Sequence[Box], material: Material, meets: Filter = MEETS_ALL) -> None:
        """As `add` would add each of many upright boxes, but a hundred times as quickly."""
        if not boxes:
            return
        first = self.add(boxes[0], material, meets=meets)
        self._resize(first + len(boxes))
        rows = self._state.bodies[first:]
        rows[1:] = rows[0]
        rows["index"] = np.arange(first, len(self))
        measures = np.array([(*box.position, *box.half_size, box.radius) for box in boxes]).T
        rows["x"], rows["y"], rows["half_width"], rows["half_depth"], rows["radius"] = measures

    def put_on_track(self, index: int, track: Track) -> None:
        """Hold a body to a track that it lies on, at rest. The track's stops are a body of their own."""
        stops = self._new_row(track, Material(), MEETS_ALL)
        stops.rider = index
        rider = self.row(index)
        rider.is_on_track = True
        rider.track_x, rider.track_y = track.direction
        rider.inv_inertia = 0.0

    def remove(self, index: int) -> list[int]:
        """Remove a body, and its track if it has one. Returns the indices that the other bodies had."""
        bodies = self._state.bodies
        is_kept = (bodies["index"] != index) & (bodies["rider"] != index)
        for caught in np.flatnonzero(bodies["caught_by"] == index).tolist():
            self.set_catcher(caught, caught)  # it stays out of play, with no trap to name
        kept = bodies[is_kept]
        new_indices = is_kept.cumsum() - 1
        for field in ("index", "rider", "caught_by"):
            kept[field] = np.where(kept[field] == NOBODY, NOBODY, new_indices[kept[field]])
        self._storage = kept
        self._resize(len(kept))
        return list(np.flatnonzero(is_kept).tolist())

    def run(self, cycles: int) -> int:
        """Advance, and only count the impacts."""
        state = self.state
        impacts = logged = engine().run(state, cycles)
        while logged == len(state.log):
            logged = engine().run(state, 0)
            impacts += logged
        return impacts

    def run_logged(self, cycles: int) -> Rows | None:
        """Advance, and return the rows of the log in time order, if there are any."""
        state = self._state if self._is_indexed else self.state  # a property would cost two cycles
        logged = engine().run(state, cycles)
        if logged == 0:
            return None
        parts = [copy_rows(state.log[:logged])]
        while logged == len(state.log):
            logged = engine().run(state, 0)
            parts.append(copy_rows(state.log[:logged]))
        return join_rows(parts)

    def step(self, cycles: int) -> list[LoggedImpact]:
        """Advance, and list the impacts in time order."""
        log = self.run_logged(cycles)
        return [] if log is None else impacts_in(log, LoggedImpact, int)

    def kinematics(self, index: int) -> Kinematics:
        return engine().kinematics_of(self._state.bodies, index)

    def all_kinematics(self) -> Rows:
        """A row for each body but the tracks."""
        table = np.empty((len(self), len(AT_REST)))
        return table[: engine().list_kinematics(self._state.bodies, table)]

    def momentum_and_energy(self) -> tuple[Vector, float]:
        """Summed over the bodies of finite mass. `fsum` gives the same bits on every machine."""
        bodies = self._state.bodies
        is_finite = bodies["inv_mass"] > 0
        mass, vx, vy = (bodies[field][is_finite] for field in ("mass", "vx", "vy"))
        can_turn = bodies["inv_inertia"] > 0
        spin, inv_inertia = bodies["spin"][can_turn], bodies["inv_inertia"][can_turn]
        twice_energy = math.fsum(mass * (vx * vx + vy * vy)) + math.fsum(spin * spin / inv_inertia)
        return Vector(math.fsum(mass * vx), math.fsum(mass * vy)), twice_energy / 2

    def shape(self, index: int) -> Shape:
        return Shape(self._state.bodies["kind"].item(index))

    def track(self, index: int) -> Track | None:
        if not self._state.bodies["is_on_track"].item(index):
            return None
        [stops] = np.flatnonzero(self._state.bodies["rider"] == index).tolist()
        return track_of(self.row(stops))

    def catcher_of(self, index: int) -> int | None:
        """The trap that holds a body."""
        catcher = int(self._state.bodies["caught_by"][index])
        return None if catcher == NOBODY else catcher

    def overlap_of(self, index: int, only_immovable: bool = False) -> int | None:
        """A body that this one is inside of."""
        other = engine().first_overlap(self._state.bodies, index, only_immovable)
        return None if other == NOBODY else other

    def place(self, index: int, kinematics: Kinematics) -> None:
        """Set a mover's whole motion, and free it from any trap. A motor that holds it starts from there."""
        engine().place(self._state.bodies, index, kinematics)

    def set_pose(self, index: int, position: Vector, angle: float) -> None:
        self._note_change(index)
        is_mover = engine().set_pose(self._state.bodies, index, position.x, position.y, angle)
        self._is_indexed &= is_mover

    def set_catcher(self, index: int, catcher: int | None) -> None:
        """Let a body out of the trap that holds it, or put it back. Its velocity stays as it is."""
        operations.set_catcher(self.row(index), NOBODY if catcher is None else catcher)

    def set_velocity(self, index: int, velocity: Vector) -> None:
        """A velocity past the body's top speed gives that speed. A rider takes the part along its track."""
        self._note_change(index)
        is_mover = engine().set_velocity(self._state.bodies, index, velocity.x, velocity.y)
        self._is_indexed &= is_mover

    def set_spin(self, index: int, spin: float) -> None:
        self._disturbed(index).spin = spin

    def set_mass(self, index: int, mass: float) -> None:
        body = self._disturbed(index)
        body.mass, body.inv_mass = mass, 1 / mass
        body.inv_inertia = 0.0 if body.is_on_track else inverse_inertia_of(body)

    def set_material(self, index: int, material: Material) -> None:
        self._note_change(index)
        body = self.row(index)
        body.restitution, body.friction, body.tangential_restitution, body.kick = material

    def hold(self, index: int, max_speed: float, max_force: float) -> None:
        """Put a motor on a body, or change the motor's limits. Follow it with `retarget`."""
        body = self.row(index)
        if not body.is_driven:
            self._note_change(index)
            body.is_driven = True
            body.clearance = NO_CLEARANCE  # a block is now a cylinder to the walls
            body.aim_x, body.aim_y = body.x, body.y
            body.target_angle = operations.ANY_ANGLE
        if math.isnan(body.target_angle):
            body.aim_angle = body.angle
        body.motor_speed, body.motor_force = max_speed, max_force

    def release(self, index: int) -> None:
        """Take the motor off."""
        self._disturbed(index).is_driven = False

    def retarget(self, index: int, x: float, y: float, angle: float) -> None:
        engine().retarget(self._state.bodies, index, x, y, angle)

    def set_aside(self, index: int) -> None:
        """Stop a body. It meets nothing until it is placed again."""
        operations.set_aside(self._state.bodies, index)

    def row(self, index: int) -> BodyRow:
        row: BodyRow = self._state.bodies[index]
        return row

    def _disturbed(self, index: int) -> BodyRow:
        """The row of a body that is about to be changed, which the engine must then look at afresh."""
        self._note_change(index)
        body = self.row(index)
        operations.disturb(body)
        if not body.is_mover:
            self._is_indexed = False
        return body

    def _note_change(self, index: int) -> None:
        """A body is about to be changed from outside. Only a `FullSimulation` has anything to wake."""

    def _set_zones(self, zones: Rows) -> None:
        self._state = self._state._replace(zones=zones)
        head: HeadRow = self._state.head[0]
        head.is_slowing = head.friction > 0 or head.drag > 0 or len(zones) > 0
        self._state.bodies["clearance"] = NO_CLEARANCE

    def _new_row(self, outline: Outline | Track, material: Material, meets: Filter) -> BodyRow:
        """A fixed body."""
        index = len(self)
        self._resize(index + 1)
        self._state.bodies[index] = _BLANK_BODY
        body = self.row(index)
        body.index = index
        write_outline(body, outline)
        self.set_material(index, material)
        body.group, body.sees, body.is_trap = meets.group, meets.sees, meets.is_trap
        return body

    def _resize(self, count: int) -> None:
        if count > len(self._storage):
            self._storage = np.zeros(2 * count, BODY)
            self._storage[: len(self)] = self._state.bodies
        self._state = self._state._replace(bodies=self._storage[:count])
        self._is_indexed = False


def _unless_nan(value: float) -> float | None:
    return None if math.isnan(value) else float(value)
