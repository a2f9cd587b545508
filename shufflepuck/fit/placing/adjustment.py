"""The camera that suits a recording best, by least squares, and how well it is known.

Three things bear on it. Bounces lie on the rails. Glides are straight, and slow down alike wherever they go,
which shows a lens and a slant even where no rail was hit. And what any camera is like settles the rest, with
a doubt to match.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from shufflepuck.fit.placing.camera import Camera, Points, as_points, dot
from shufflepuck.fit.placing.rail_search import OUTWARD, tolerance
from shufflepuck.fit.samples import LINE, PARABOLA, Array, Indices, Mask, Samples, curve_weights
from shufflepuck.fit.solving import least_squares

_LONGEST_GLIDE = 0.8  # s
_FEWEST_IN_A_GLIDE = 8  # samples
_SLOWEST_GLIDE = 0.2  # m/s
_MOST_GLIDES = 300
_GLIDE_SCATTER = 0.03  # m/s², where there are too few glides to tell
_MARK_SCATTER = 0.002  # m, likewise
_ROUGHLY = 0.01  # m and m/s²: the least deviation of anything, until the camera is nearly right
_ROUGH_STEPS = 4
_MOST_STEPS = 14
_SETTLED = 0.05  # standard deviations

# What is usual, and standard deviations about it.
_DISTANCE = 2.2  # m from the camera to the table
_DISTANCE_SQUARED_DOUBT = 0.8  # as a share
_OFF_AXIS = 0.3  # m between the middle of the play and that of the picture
_KNOWN_CENTRE = 0.02  # m
_LENS = 0.03  # 1/m²
_TILT = 0.2  # 1/m, which is a slant of 24°
_TILT_IF_CALIBRATED = 0.08  # since a tracker's scale only makes sense from nearly straight above
_SQUARE_PIXELS = 0.002
_CALIBRATION = 0.01  # of a tracker's scale, seen from straight above
_RULER_OFF_CENTRE = 1.0  # m
_UNKNOWN_SCALE = 0.7  # in its logarithm
_ALIGNED = math.radians(2)  # axes that were turned to the rails in a tracker
_BY_PUSHES = math.radians(12)
_ANYWHERE = 1.0  # m
# A glide slows by friction, in m/s², and by drag, in 1/s. Their doubts are so wide that an unusual surface is
# never taken for a slant. Two more numbers let friction differ with the heading, since spin weakens it.
_USUAL_SLOWING = np.array([0.1, 0.15, 0.0, 0.0])
_SLOWING_DOUBT = np.array([5.0, 5.0, 0.15, 0.15])

_CAMERA = len(Camera._fields)
_FIRST_ORIGIN = _CAMERA + len(_USUAL_SLOWING)  # among the unknowns
_TILTS = [Camera._fields.index("tilt_x"), Camera._fields.index("tilt_y")]


class Marks(NamedTuple):
    """Points that lie on known lines: bounces, and any corners that were given."""

    places: Points
    origins: Indices  # the number of each one's origin
    rails: Indices
    depths: Array  # m from the table's centre to each one's line
    noise: Array  # m

    def only(self, chosen: Indices) -> "Marks":
        return Marks._make(column[chosen] for column in self)


class Expectation(NamedTuple):
    """What is known of a camera beforehand."""

    turn: float
    is_aligned: bool  # whether the turn is a tracker's own, or only what the pushes suggest
    has_unit: bool
    lens_centre: complex | None


class Adjustment(NamedTuple):
    camera: Camera
    origins: Points  # what to take from the points of each origin, before the camera maps them
    covariance: Array  # of the camera's numbers
    cost: float  # twice the negative log likelihood, to compare adjustments to the same glides
    is_on_line: Mask  # for each mark


class Glides:
    """Short parts of flights, whose velocity and acceleration are quick to measure under any camera."""

    def __init__(self, flights_by_run: list[list[Samples]], origins: Indices) -> None:
        """`origins` has the number of each run's origin."""
        runs = zip(origins.tolist(), flights_by_run, strict=True)
        parts = [(at, part) for at, flights in runs for flight in flights for part in _brisk_parts_of(flight)]
        parts = parts[:: max(math.ceil(len(parts) / _MOST_GLIDES), 1)]
        longest = max((len(part) for _, part in parts), default=1)
        self._origins = np.array([origin for origin, _ in parts], int)
        self._places = np.zeros((len(parts), longest), complex)
        self._to_velocity, self._to_acceleration = np.zeros((2, len(parts), longest))
        for row, (_, part) in enumerate(parts):
            self._places[row] = np.resize(as_points(part.positions), longest)  # the padding has no weight
            self._to_velocity[row, : len(part)] = curve_weights(part.times, LINE)[1]
            self._to_acceleration[row, : len(part)] = curve_weights(part.times, PARABOLA)[2]
        self._headings = np.exp(1j * np.angle((self._to_velocity * self._places).sum(axis=1)))
        noise = np.array([part.noise.mean() for _, part in parts])
        self.noise = noise * np.linalg.norm(self._to_acceleration, axis=1)

    def residuals(self, camera: Camera, origins: Points, slowing: Array) -> Array:
        """The acceleration that friction and drag do not explain: along each glide, and then across each."""
        places = camera.to_table(self._places - origins[self._origins, None])
        velocities = (self._to_velocity * places).sum(axis=1)
        headings = velocities / abs(velocities)
        friction, drag, *unevenness = slowing.tolist()
        rubbing = friction * (1 + dot(headings**2, complex(*unevenness)))
        unexplained = (self._to_acceleration * places).sum(axis=1) + rubbing * headings + drag * velocities
        seen = camera.vectors_from_table(unexplained, places.mean(axis=1)) / self._headings
        return np.append(seen.real, seen.imag)


def _brisk_parts_of(flight: Samples) -> Iterator[Samples]:
    count = math.ceil((flight.end - flight.start) / _LONGEST_GLIDE)
    for part in flight.split_evenly(min(count, len(flight))):
        distance = math.dist(part.positions[0], part.positions[-1])
        if len(part) >= _FEWEST_IN_A_GLIDE and distance > _SLOWEST_GLIDE * (part.end - part.start):
            yield part


def adjusted(
    marks: Marks, glides: Glides, expected: Expectation, start: Camera, origins: Points
) -> Adjustment:
    """By Gauss and Newton's method, with the weights worked out afresh at each step."""

    def unpacked(unknowns: Array) -> tuple[Camera, Points]:
        own = np.append(origins[0], as_points(unknowns[_FIRST_ORIGIN:].reshape(-1, 2)))
        return Camera(*unknowns[:_CAMERA].tolist()), own

    def residuals_of(unknowns: Array) -> Array:
        # They are measured in the recording, or else a camera that shrank the noise would suit better.
        camera, own = unpacked(unknowns)
        places = camera.to_table(marks.places - own[marks.origins])
        outward = OUTWARD[marks.rails]
        along = camera.vectors_from_table(1j * outward, places)
        per_metre = abs(dot(camera.vectors_from_table(outward, places), 1j * along / abs(along)))
        usual = np.concatenate([_usual_camera(camera, expected), _USUAL_SLOWING, start_origins])
        return np.concatenate(
            [
                (dot(places, outward) - marks.depths) * per_metre,
                glides.residuals(camera, own, unknowns[_CAMERA:_FIRST_ORIGIN]),
                unknowns - usual,
            ]
        )

    start_origins = origins[1:].view(float)  # the first stays, or they could all move with the camera
    unknowns = np.concatenate([start, _USUAL_SLOWING, start_origins])
    tilt_variance = 2 * _TILT**2
    for step_number in range(_MOST_STEPS):
        is_rough = step_number < _ROUGH_STEPS
        residuals = residuals_of(unknowns)
        deviations = np.concatenate(
            [
                np.hypot(_deviations(residuals, marks, glides, is_rough), _ROUGHLY * is_rough),
                _camera_doubts(unpacked(unknowns)[0], expected, tilt_variance),
                _SLOWING_DOUBT,
                np.full(len(start_origins), _ANYWHERE),
            ]
        )
        scaled = residuals / deviations
        weights = least_squares.weights_of(scaled)
        if is_rough:
            weights[: len(marks.places)] = 1  # or a rail with few bounces would be given up as wild
        slopes = least_squares.jacobian(residuals_of, unknowns) / deviations[:, None]
        covariance = np.linalg.inv(slopes.T * weights @ slopes)
        step = -covariance @ (slopes.T @ (weights * scaled))
        unknowns = unknowns + step / max(1.0, abs(step[:_CAMERA]).max() / _ANYWHERE)
        tilt_variance = float(covariance[_TILTS, _TILTS].sum())
        if not is_rough and np.all(abs(step) < _SETTLED * np.sqrt(np.diag(covariance))):
            break
    cost = least_squares.costs_of(scaled) + 2 * np.log(deviations[len(marks.places) :]).sum()
    is_on_line = abs(residuals[: len(marks.places)]) < tolerance(0) + marks.noise
    return Adjustment(*unpacked(unknowns), covariance[:_CAMERA, :_CAMERA], float(cost), is_on_line)


def _deviations(residuals: Array, marks: Marks, glides: Glides, is_rough: bool) -> Array:
    """Of the marks and the glides: their noise, and whatever more their scatter shows."""
    count = len(glides.noise)
    of_marks, along, across, _ = np.split(residuals, len(marks.places) + np.array([0, count, 2 * count]))
    taken_by_rails = np.minimum(np.bincount(marks.rails), 2).sum() + 2 * marks.origins.max(initial=0)
    on_rails = least_squares.deviations(of_marks, marks.noise, taken_by_rails, _MARK_SCATTER)
    return np.concatenate(
        [
            marks.noise if is_rough else on_rails,
            # Friction, drag and the two tilts hide four residuals along, and the lens hides one across.
            least_squares.deviations(along, glides.noise, 4, _GLIDE_SCATTER),
            least_squares.deviations(across, glides.noise, 1, _GLIDE_SCATTER),
        ]
    )


def _usual_camera(camera: Camera, expected: Expectation) -> Camera:
    """A slant also foreshortens the table, in its own direction."""
    slant = camera.tilt * _DISTANCE / math.exp(camera.log_scale)  # its size is the angle's tangent
    foreshortening = slant**2 / (1 + math.hypot(1, abs(slant))) ** 2
    centre = expected.lens_centre or 0j
    return Camera(
        lens_x=centre.real,
        lens_y=centre.imag,
        stretch=foreshortening.real,
        shear=foreshortening.imag,
        turn=expected.turn,
    )


def shape_doubt(camera: Camera, tilt_variance: float) -> float:
    """How much of a stretch or a shear the camera's slant could account for."""
    tilt = math.sqrt(abs(camera.tilt) ** 2 + tilt_variance)
    by_distance = _DISTANCE_SQUARED_DOUBT * (tilt * _DISTANCE / math.exp(camera.log_scale)) ** 2 / 4
    return _SQUARE_PIXELS + tilt * _OFF_AXIS / 2 + by_distance


def _camera_doubts(camera: Camera, expected: Expectation, tilt_variance: float) -> Camera:
    tilt = math.sqrt(abs(camera.tilt) ** 2 + tilt_variance)
    centre = _OFF_AXIS if expected.lens_centre is None else _KNOWN_CENTRE
    shape = shape_doubt(camera, tilt_variance)
    usual_tilt = _TILT_IF_CALIBRATED if expected.has_unit else _TILT
    return Camera(
        lens=_LENS,
        lens_x=centre,
        lens_y=centre,
        tilt_x=usual_tilt,
        tilt_y=usual_tilt,
        stretch=shape,
        shear=shape,
        log_scale=_CALIBRATION + tilt * _RULER_OFF_CENTRE if expected.has_unit else _UNKNOWN_SCALE,
        turn=_ALIGNED + tilt * _OFF_AXIS if expected.is_aligned else _BY_PUSHES,
        x=_ANYWHERE,
        y=_ANYWHERE,
    )
