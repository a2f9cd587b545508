"""A body of a world, and an impact between two."""

import math
from typing import Any, NamedTuple, SupportsIndex

from shufflepuck.physics import checks
from shufflepuck.physics.material import FRICTION_NOT_GIVEN
from shufflepuck.physics.maths import square
from shufflepuck.physics.operations import ANY_ANGLE
from shufflepuck.physics.outlines import Track
from shufflepuck.physics.records import BodyRow, Shape
from shufflepuck.physics.simulation import Simulation
from shufflepuck.physics.vector import Pair, Vector

_STRONGEST_MOTOR = 1e12  # N: an infinite force would turn the motor's arithmetic to NaN


class FixedAttributes:
    """A base class with slots, so that setting a mistyped attribute raises `AttributeError`."""

    __slots__ = ("__weakref__",)

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        return super().__reduce_ex__(2)  # the older protocols of pickle refuse slots


class Given(NamedTuple):
    """What a body was given, where its record does not say or has rounded it."""

    has_mass: bool  # though perhaps an infinite one
    track: Track | None = None
    start: float | None = None
    end: float | None = None


class Body(FixedAttributes):
    """A disc, a block or an arc, as returned by `World.add_disc`, `World.add_block` and `World.add_arc`."""

    __slots__ = ("_given", "_index", "_simulation")

    def __init__(self, simulation: Simulation, index: int, given: Given) -> None:
        self._simulation = simulation
        self._index: int | None = index  # its world keeps this up to date, and makes it None on removal
        self._given = given

    @property
    def shape(self) -> str:
        """Which of "disc", "block" and "arc" it is."""
        return self._shape().name.lower()

    @property
    def position(self) -> Vector:
        """The centre, in m. Setting it inside a wall, or off the body's track, raises `ValueError`."""
        x, y, _, _, _, _ = self._simulation.kinematics(self._at())
        return Vector(x, y)

    @position.setter
    def position(self, value: Pair) -> None:
        index = self._at()
        position = checks.vector("position", value)
        track = self._simulation.track(index)
        if track:
            position = checks.on_track(position, track)
        trap = self._simulation.catcher_of(index)
        if trap is None:
            self._set_pose(position, self.angle)
            return
        self._simulation.set_catcher(index, None)
        try:
            self._set_pose(position, self.angle)
        except ValueError:
            self._simulation.set_catcher(index, trap)
            raise

    @property
    def angle(self) -> float:
        """In rad, counter-clockwise. It is not wrapped, so it counts whole turns."""
        _, _, _, _, angle, _ = self._simulation.kinematics(self._at())
        return angle

    @angle.setter
    def angle(self, value: float) -> None:
        self._set_pose(self.position, checks.number("angle", value))

    @property
    def velocity(self) -> Vector:
        """In m/s. Setting it past `max_speed` gives that speed. A track keeps only the part along it."""
        _, _, vx, vy, _, _ = self._simulation.kinematics(self._at())
        return Vector(vx, vy)

    @velocity.setter
    def velocity(self, value: Pair) -> None:
        velocity = checks.vector("velocity", value)
        if self._shape() is Shape.ARC and velocity != (0, 0):
            raise ValueError("velocity must be (0, 0) for an arc, which is fixed: set its position instead")
        if velocity != (0, 0) and not (self._given.has_mass or self.track):
            raise missing_mass_error(velocity)
        self._simulation.set_velocity(self._at(), velocity)

    @property
    def spin(self) -> float:
        """In rad/s, counter-clockwise."""
        _, _, _, _, _, spin = self._simulation.kinematics(self._at())
        return spin

    @spin.setter
    def spin(self, value: float) -> None:
        spin = checks.number("spin", value)
        if spin != 0 and (self._shape() is Shape.ARC or self.track):
            raise ValueError("spin must be 0 for an arc or for a body on a track: set its angle instead")
        self._simulation.set_spin(self._at(), spin)

    @property
    def mass(self) -> float:
        """In kg, and infinite for a wall."""
        return float(self._row().mass)

    @mass.setter
    def mass(self, value: float | None) -> None:
        mass, before = checks.mass(value), self.mass
        checks.only_fixed_kicks(self.kick, mass)
        if mass < math.inf and self._shape() is Shape.ARC:
            raise ValueError(f"mass must be infinite for an arc, which is fixed, not {value!r}")
        if mass == math.inf and self._row().is_driven:
            raise ValueError("mass must be finite for a body that is driven: release it first")
        if value is None and self.velocity != (0, 0) and not self.track:
            raise missing_mass_error(self.velocity)
        self._simulation.set_mass(self._at(), mass)
        if before == math.inf:  # walls may overlap each other, but a loose body may not overlap one
            wall = self._simulation.overlap_of(self._at(), only_immovable=True)
            if wall is not None:
                self._simulation.set_mass(self._at(), before)
                raise overlap_error(self.position, self._simulation, wall)
        self._given = self._given._replace(has_mass=value is not None)

    @property
    def inertia(self) -> float:
        """The moment of inertia about its centre, in kg m²."""
        share = 1 / 3 if self._shape() is Shape.BLOCK else 1 / 2
        return share * self.mass * square(float(self._row().radius))

    @property
    def speed(self) -> float:
        return abs(self.velocity)

    @property
    def momentum(self) -> Vector:
        """In kg m/s."""
        vx, vy = self.velocity
        return Vector(_product(self.mass, vx), _product(self.mass, vy))

    @property
    def kinetic_energy(self) -> float:
        """In J, with that of its spin."""
        vx, vy = self.velocity
        return (_product(self.mass, vx * vx + vy * vy) + _product(self.inertia, square(self.spin))) / 2

    @property
    def radius(self) -> float | None:
        """Of a disc or an arc."""
        return None if self._shape() is Shape.BLOCK else float(self._row().radius)

    @property
    def size(self) -> Vector | None:
        """Of a block."""
        if self._shape() is not Shape.BLOCK:
            return None
        return Vector(2 * float(self._row().half_width), 2 * float(self._row().half_depth))

    @property
    def start(self) -> float | None:
        """Of an arc: where it begins, in rad, before it is turned by its `angle`."""
        return self._given.start

    @property
    def end(self) -> float | None:
        """Of an arc: where it ends, counter-clockwise from `start`."""
        return self._given.end

    @property
    def track(self) -> tuple[Vector, Vector] | None:
        """The two ends of the track that it is on."""
        return self._given.track

    @property
    def restitution(self) -> float:
        return float(self._row().restitution)

    @restitution.setter
    def restitution(self, value: float) -> None:
        self._set_material(value, self.friction, self.tangential_restitution, self.kick)

    @property
    def friction(self) -> float | None:
        """None if none was given."""
        friction = float(self._row().friction)
        return None if friction == FRICTION_NOT_GIVEN else friction

    @friction.setter
    def friction(self, value: float | None) -> None:
        self._set_material(self.restitution, value, self.tangential_restitution, self.kick)

    @property
    def tangential_restitution(self) -> float:
        return float(self._row().tangential_restitution)

    @tangential_restitution.setter
    def tangential_restitution(self, value: float) -> None:
        self._set_material(self.restitution, self.friction, value, self.kick)

    @property
    def kick(self) -> float:
        """The m/s that it adds along the normal to whatever bounces off it."""
        return float(self._row().kick)

    @kick.setter
    def kick(self, value: float) -> None:
        self._set_material(self.restitution, self.friction, self.tangential_restitution, value)

    def drive(self, target: Pair, angle: float | None = None, *, max_speed: float, max_force: float) -> None:
        """From now on, a motor steers this body to `target` and turns it, the short way, to `angle`.

        With no `angle`, the motor keeps it from turning. The surface does not slow a driven body.
        """
        if self.mass == math.inf:
            raise ValueError("mass must be finite for a body that is driven: a motor cannot move mass=inf")
        x, y = checks.vector("target", target)
        target_angle = ANY_ANGLE if angle is None else checks.number("angle", angle)
        speed = checks.positive("max_speed", max_speed)
        force = min(checks.positive("max_force", max_force), _STRONGEST_MOTOR)
        if not self._row().is_driven and self._shape() == Shape.BLOCK:
            self._check_room_to_turn(speed, force)
        self._simulation.hold(self._at(), speed, force)
        self._simulation.retarget(self._at(), x, y, target_angle)

    def release(self) -> None:
        """The motor is taken off, and the body slides on as it is moving."""
        self._simulation.release(self._at())

    def __repr__(self) -> str:
        if self._index is None:
            return "<a removed body>"
        return describe(self._simulation, self._index)

    def _at(self) -> int:
        if self._index is None:
            raise ValueError("this body has been removed from its world: add a new one")
        return self._index

    def _row(self) -> BodyRow:
        return self._simulation.row(self._at())

    def _shape(self) -> Shape:
        return self._simulation.shape(self._at())

    def _set_material(
        self, restitution: float, friction: float | None, tangential_restitution: float, kick: float
    ) -> None:
        material = checks.material(restitution, friction, tangential_restitution, kick)
        checks.only_fixed_kicks(material.kick, self.mass)
        self._simulation.set_material(self._at(), material)

    def _check_room_to_turn(self, max_speed: float, max_force: float) -> None:
        """To walls and to its like, a driven block is a disc. A trial shows if that can be moved clear."""
        index, trial = self._at(), self._simulation.copy()
        trial.hold(index, max_speed, max_force)
        if trial.overlap_of(index) == self._simulation.overlap_of(index):
            return
        trial.retarget(index, *self.position, ANY_ANGLE)
        trial.run(1)
        obstacle = trial.overlap_of(index)
        if obstacle is not None:
            raise ValueError(
                f"a driven block needs room to turn, and {self} is too near "
                f"{describe(self._simulation, obstacle)}: move one clear"
            )

    def _set_pose(self, position: Vector, angle: float) -> None:
        index = self._at()
        before = self.position, self.angle
        self._simulation.set_pose(index, position, angle)
        wall = self._simulation.overlap_of(index, only_immovable=True)
        if wall is not None:
            self._simulation.set_pose(index, *before)
            raise overlap_error(position, self._simulation, wall)


def _product(inertia: float, motion: float) -> float:
    """It is 0 with no motion, even if the inertia is infinite."""
    return inertia * motion if motion else 0.0


def describe(simulation: Simulation, index: int) -> str:
    x, y, _, _, _, _ = simulation.kinematics(index)
    return f"<{simulation.shape(index).name.lower()} {index} at ({x:g}, {y:g})>"


def overlap_error(position: Vector, simulation: Simulation, other: int) -> ValueError:
    return ValueError(f"position {tuple(position)} overlaps {describe(simulation, other)}: move one clear")


def missing_mass_error(velocity: Vector) -> ValueError:
    return ValueError(
        f"velocity {tuple(velocity)} needs a mass: add the body with a mass in kg for it to bounce, "
        "or with mass=math.inf for nothing to stop it, not even a wall"
    )


class _Meeting(NamedTuple):
    time: float
    a: Body
    b: Body
    point: Vector
    normal: Vector
    speed: float


class Impact(_Meeting):
    """Two bodies meeting. `normal` points from `a` to `b`, and `speed` is their approach along it."""

    impulse: float = math.nan  # N s, along the normal. It is not one of the six that an impact unpacks to.
