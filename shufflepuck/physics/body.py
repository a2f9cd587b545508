"""A body of a world, and an impact between two."""

from typing import NamedTuple

from shufflepuck.physics import checks
from shufflepuck.physics.checks import Pair
from shufflepuck.physics.operations import ANY_ANGLE
from shufflepuck.physics.simulation import Simulation
from shufflepuck.physics.vector import Vector

_STRONGEST_HAND = 1e12  # N: an infinite force would turn the hand's arithmetic to NaN


class Body:
    """A disc or a block, as returned by `World.add_disc` and `World.add_block`."""

    def __init__(self, simulation: Simulation, index: int) -> None:
        self._simulation = simulation
        self._index = index

    @property
    def position(self) -> Vector:
        """The centre, in m. Setting it inside a wall raises `ValueError`."""
        x, y, _, _, _, _ = self._simulation.kinematics(self._index)
        return Vector(x, y)

    @position.setter
    def position(self, value: Pair) -> None:
        position = checks.vector("position", value)
        trap = self._simulation.catcher_of(self._index)
        if trap is None:
            self._set_pose(position, self.angle)
            return
        self._simulation.set_catcher(self._index, None)
        try:
            self._set_pose(position, self.angle)
        except ValueError:
            self._simulation.set_catcher(self._index, trap)
            raise

    @property
    def angle(self) -> float:
        """In rad, counter-clockwise. It is not wrapped, so it counts whole turns."""
        _, _, _, _, angle, _ = self._simulation.kinematics(self._index)
        return angle

    @angle.setter
    def angle(self, value: float) -> None:
        self._set_pose(self.position, checks.number("angle", value))

    @property
    def velocity(self) -> Vector:
        """In m/s. Setting it past the body's `max_speed` gives that speed."""
        _, _, vx, vy, _, _ = self._simulation.kinematics(self._index)
        return Vector(vx, vy)

    @velocity.setter
    def velocity(self, value: Pair) -> None:
        self._simulation.set_velocity(self._index, checks.vector("velocity", value))

    @property
    def spin(self) -> float:
        """In rad/s, counter-clockwise."""
        _, _, _, _, _, spin = self._simulation.kinematics(self._index)
        return spin

    @spin.setter
    def spin(self, value: float) -> None:
        self._simulation.set_spin(self._index, checks.number("spin", value))

    def drive(self, target: Pair, angle: float | None = None, *, max_speed: float, max_force: float) -> None:
        """From now on, a hand steers this body to `target` and turns it, the short way, to `angle`.

        With no `angle`, the hand keeps it from turning. The hand carries it, so the surface does not slow it.
        """
        if not self._simulation.is_loose(self._index):
            raise ValueError("mass must be finite for a body that is driven: a hand cannot move mass=inf")
        x, y = checks.vector("target", target)
        target_angle = ANY_ANGLE if angle is None else checks.number("angle", angle)
        speed = checks.positive("max_speed", max_speed)
        force = checks.positive("max_force", max_force)
        self._simulation.hold(self._index, speed, min(force, _STRONGEST_HAND))
        self._simulation.retarget(self._index, x, y, target_angle)

    def __repr__(self) -> str:
        outline = self._simulation.outline(self._index)
        return f"<{outline.noun} {self._index} at ({outline.position.x:g}, {outline.position.y:g})>"

    def _set_pose(self, position: Vector, angle: float) -> None:
        before = self.position, self.angle
        self._simulation.set_pose(self._index, position, angle)
        wall = self._simulation.overlap_of(self._index, only_immovable=True)
        if wall is not None:
            self._simulation.set_pose(self._index, *before)
            raise overlap_error(position, Body(self._simulation, wall))


def overlap_error(position: Vector, other: Body) -> ValueError:
    return ValueError(f"position {tuple(position)} overlaps {other}: move one clear")


class Impact(NamedTuple):
    """Two bodies meeting. `normal` points from `a` to `b`, and `speed` is their approach along it."""

    time: float
    a: Body
    b: Body
    point: Vector
    normal: Vector
    speed: float
