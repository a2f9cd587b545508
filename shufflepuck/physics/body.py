"""A body of a world, and an impact between two."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

from shufflepuck.physics import checks
from shufflepuck.physics.checks import Pair
from shufflepuck.physics.constants import HAND_GLIDE
from shufflepuck.physics.state import ALL_GROUPS, NOBODY, BodyRow
from shufflepuck.physics.vector import Vector

if TYPE_CHECKING:
    from shufflepuck.physics.world import World


class Body:
    """A disc or a block, as returned by `World.add_disc` and `World.add_block`."""

    __slots__ = ("_index", "_world")

    def __init__(self, world: World, index: int) -> None:
        self._world = world
        self._index = index

    @property
    def _row(self) -> BodyRow:
        row: BodyRow = self._world._rows[self._index]
        return row

    @property
    def position(self) -> Vector:
        """The centre, in m. Setting it inside a wall raises `ValueError`."""
        return Vector(*self._world._motion(self._index)[:2])

    @position.setter
    def position(self, value: Pair) -> None:
        self._set_pose(checks.vector("position", value), self.angle)

    @property
    def angle(self) -> float:
        """In rad, counter-clockwise. It is not wrapped, so it counts whole turns."""
        return self._world._motion(self._index)[4]

    @angle.setter
    def angle(self, value: float) -> None:
        self._set_pose(self.position, checks.number("angle", value))

    @property
    def velocity(self) -> Vector:
        """In m/s. Setting it past the body's `max_speed` gives that speed."""
        return Vector(*self._world._motion(self._index)[2:4])

    @velocity.setter
    def velocity(self, value: Pair) -> None:
        row = self._row
        vx, vy = checks.vector("velocity", value)
        speed = math.hypot(vx, vy)
        share = row.max_speed / speed if speed > row.max_speed else 1.0
        row.vx, row.vy = vx * share, vy * share
        self._disturb()

    @property
    def spin(self) -> float:
        """In rad/s, counter-clockwise."""
        return self._world._motion(self._index)[5]

    @spin.setter
    def spin(self, value: float) -> None:
        self._row.spin = checks.number("spin", value)
        self._disturb()

    def drive(self, target: Pair, angle: float | None = None, *, max_speed: float, max_force: float) -> None:
        """From now on, a hand steers this body to `target` and turns it, the short way, to `angle`.

        With no `angle`, the hand keeps it from turning. The hand carries it, so the surface does not slow it.
        """
        row = self._row
        if row.inv_mass == 0:
            raise ValueError("mass must be finite for a body that is driven: a hand cannot move mass=inf")
        x, y = checks.vector("target", target)
        target_angle = math.nan if angle is None else checks.number("angle", angle)
        speed, force = checks.positive("max_speed", max_speed), checks.positive("max_force", max_force)
        if not row.is_driven:
            row.is_driven, row.aim_x, row.aim_y, row.target_angle = 1, row.x, row.y, math.nan
        if math.isnan(row.target_angle):
            row.aim_angle = row.angle
        row.hand_speed, row.hand_force = speed, min(force, checks.LARGEST**2)
        row.target_x, row.target_y, row.target_angle, row.glide = x, y, target_angle, HAND_GLIDE

    def __repr__(self) -> str:
        x, y = self.position
        return f"<{'block' if self._row.is_block else 'disc'} {self._index} at ({x:g}, {y:g})>"

    def _set_pose(self, position: Vector, angle: float) -> None:
        before = self.position, self.angle
        self._write_pose(position, angle)
        try:
            self._world._refuse_overlap(self, only_immovable=True)
        except ValueError:
            self._write_pose(*before)
            raise

    def _write_pose(self, position: Vector, angle: float) -> None:
        row = self._row
        row.x, row.y = position
        row.angle, row.cos, row.sin = angle, math.cos(angle), math.sin(angle)
        if row.caught_by != NOBODY:
            row.caught_by, row.sees = NOBODY, ALL_GROUPS
        self._disturb()

    def _disturb(self) -> None:
        """Make the engine look at this body afresh."""
        row = self._row
        row.clearance = -1.0
        if not row.is_mover:
            self._world._state = None


class Impact(NamedTuple):
    """Two bodies meeting. `normal` points from `a` to `b`, and `speed` is their approach along it."""

    time: float
    a: Body
    b: Body
    point: Vector
    normal: Vector
    speed: float
