"""A puck on a table, simulated with none of the game's code, and filmed as a tracker would see it.

The slide is integrated by scipy, with friction summed over a grid on the underside. A bounce is the textbook
impulse on a solid disc.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.integrate import solve_ivp
from scipy.spatial.transform import Rotation

Array = NDArray[np.float64]

GRAVITY = 9.81
RADIUS = 0.04  # these three are classic's
REACH = (0.6 - RADIUS, 1.2 - RADIUS)
STOPPED = 1e-3  # m/s


class Truth(NamedTuple):
    restitution: float = 0.74
    rail_friction: float = 0.22
    tangential_restitution: float = 0.3
    friction: float = 0.012
    drag: float = 0.18

    def by_key(self) -> dict[str, float]:
        keys = "rails.restitution rails.friction rails.tangential_restitution surface.friction surface.drag"
        return dict(zip(keys.split(), self, strict=True))


def _underside(shares: Array) -> tuple[Array, Array]:
    """The force and the torque of friction on a unit disc, where sliding is these shares of the motion."""
    grid = np.linspace(-1, 1, 120)
    x, y = (coordinates[np.hypot(*np.meshgrid(grid, grid)) <= 1] for coordinates in np.meshgrid(grid, grid))
    vx = shares[:, None] - (1 - shares[:, None]) * y
    vy = (1 - shares[:, None]) * x
    speed = np.hypot(vx, vy)
    return (vx / speed).mean(axis=1), ((x * vy - y * vx) / speed).mean(axis=1)


_SHARES = np.linspace(0, 1, 101)
_FORCES, _TORQUES = _underside(_SHARES)


def _rates(state: Array, truth: Truth) -> list[float]:
    _, _, vx, vy, _, spin = state.tolist()
    speed = math.hypot(vx, vy)
    share = speed / (speed + abs(spin) * RADIUS)
    grip = truth.friction * GRAVITY
    slowing = truth.drag + grip * float(np.interp(share, _SHARES, _FORCES)) / speed
    braking = math.copysign(2 * grip / RADIUS * float(np.interp(share, _SHARES, _TORQUES)), spin)
    return [vx, vy, -slowing * vx, -slowing * vy, spin, -truth.drag * spin - braking]


def _bounced(state: Array, axis: int, truth: Truth) -> Array:
    outward = np.eye(2)[axis] * np.sign(state[axis])
    tangent = np.array([-outward[1], outward[0]])
    velocity, spin = state[2:4], state[5]
    push = (1 + truth.restitution) * (velocity @ outward)
    slip = velocity @ tangent + spin * RADIUS
    most = truth.rail_friction * push
    rub = np.clip((1 + truth.tangential_restitution) * slip / 3, -most, most)
    return np.array(
        [*state[:2], *(velocity - push * outward - rub * tangent), state[4], spin - 2 * rub / RADIUS]
    )


def _ending(measure: Callable[[Array], float]) -> Callable[[float, Array], float]:
    """An event for scipy, when the measure falls through zero."""

    def event(_time: float, state: Array) -> float:
        return measure(state)

    vars(event).update(terminal=True, direction=-1)
    return event


_EVENTS = [
    _ending(lambda state: REACH[0] - abs(state[0])),
    _ending(lambda state: REACH[1] - abs(state[1])),
    _ending(lambda state: math.hypot(state[2], state[3]) - STOPPED),
]


def path(start: list[float], times: Array, truth: Truth) -> Array:
    """Rows of x, y, vx, vy, angle and spin, from such a row at time 0."""
    rows = np.empty((len(times), 6))
    now, state = 0.0, np.array(start, float)
    while True:
        flight = solve_ivp(
            lambda _, state: _rates(state, truth),
            (now, times[-1] + 1e-6),
            state,
            events=_EVENTS,
            dense_output=True,
            rtol=1e-6,
            atol=1e-8,
        )
        is_later = times >= now
        now, state = flight.t[-1], flight.y[:, -1]
        rows[is_later] = flight.sol(np.minimum(times[is_later], now)).T
        rails = [axis for axis in (0, 1) if len(flight.t_events[axis])]
        if not rails:
            return rows
        state = _bounced(state, rails[0], truth)


def any_start(rng: np.random.Generator) -> list[float]:
    """From anywhere, in any direction, at 1 to 4 m/s, with up to 20 rad/s of spin."""
    speed, heading = rng.uniform(1, 4), rng.uniform(0, math.tau)
    x, y = rng.uniform(-0.9, 0.9, 2) * REACH
    return [x, y, speed * math.cos(heading), speed * math.sin(heading), 0.0, rng.uniform(-20, 20)]


def any_glide(rng: np.random.Generator) -> list[float]:
    """Up or down the table, meeting no rail within a second."""
    way = rng.choice([-1, 1])
    return [0, -way, 0, way * rng.uniform(0.5, 2), 0, 0]


def film(
    truth: Truth,
    seed: int,
    shots: int = 12,
    seconds: float = 2.0,
    rate: float = 60.0,
    noise: float = 0.0005,
    start: Callable[[np.random.Generator], list[float]] = any_start,
) -> Array:
    """Rows of run, time, x, y and angle. The angle's noise is that of a mark on the rim."""
    rng = np.random.default_rng(seed)
    times = np.arange(round(seconds * rate)) / rate
    runs = []
    for run in range(1, shots + 1):
        seen = path(start(rng), times, truth)[:, [0, 1, 4]]
        seen += rng.normal(0, noise, seen.shape) / [1, 1, RADIUS]
        seen[:, 2] = (seen[:, 2] + math.pi) % math.tau - math.pi
        runs.append(np.column_stack([np.full(len(times), run), times, seen]))
    return np.vstack(runs)


class View(NamedTuple):
    """A pinhole camera that looks at the table's centre, with a picture of 1280 by 720 pixels."""

    slant: float = 0.0  # degrees from the vertical
    bearing: float = 0.0  # degrees: where it stands, counter-clockwise from +x
    roll: float = 90.0  # degrees: at 90, the table's length lies along the picture's
    distance: float = 2.2  # m
    focal_length: float = 900.0  # pixels
    barrel: float = 0.0  # a ray at tangent r from the axis is drawn in by this share of r squared

    @property
    def position(self) -> Array:
        return self.distance * self.axes[:, 2]

    @property
    def axes(self) -> Array:
        """Its right, its up and its back, as columns."""
        bearing = math.radians(self.bearing)
        lean = Rotation.from_rotvec(
            math.radians(self.slant) * np.array([-math.sin(bearing), math.cos(bearing), 0])
        )
        axes: Array = (lean * Rotation.from_euler("z", self.roll, degrees=True)).as_matrix()
        return axes

    def pixels(self, places: Array, height: float = 0.0) -> Array:
        """Of rows of x and y on the table, from the picture's top left corner."""
        rays = (np.column_stack([places, np.full(len(places), height)]) - self.position) @ self.axes
        tangents = rays[:, :2] / -rays[:, 2:]
        tangents *= 1 - self.barrel * (tangents**2).sum(axis=1, keepdims=True)
        pixels: Array = tangents * [self.focal_length, -self.focal_length] + [640, 360]
        return pixels

    def seen(self, rows: Array) -> Array:
        """Rows of run, time, x and y, with the last two in pixels."""
        return np.column_stack([rows[:, :2], self.pixels(rows[:, 2:4])])


def as_csv(rows: Array, header: str = "run,time,x,y") -> str:
    """With as many columns as the header has."""
    kept = rows[:, : header.count(",") + 1]
    return header + "\n" + "".join(",".join(f"{cell:.9g}" for cell in row) + "\n" for row in kept.tolist())
