"""The game's cameras, which fit any table in any window."""

import math
from typing import NamedTuple

import numpy as np

from shufflepuck.render.gl.camera import Camera, looking_at
from shufflepuck.render.gl.transforms import Array, clamp
from shufflepuck.render.room.seats import back_wall, way_made
from shufflepuck.render.room.stage import Stage


class Viewpoint(NamedTuple):
    pitch: float  # degrees below the horizon
    field_of_view: float  # degrees, from bottom to top
    figure_height: float  # m of the opponent, above the surface, that stay in view


CAMERAS = {
    "player": Viewpoint(pitch=28.0, field_of_view=46.0, figure_height=0.93),
    "high": Viewpoint(pitch=48.0, field_of_view=38.0, figure_height=0.88),
    "overhead": Viewpoint(pitch=89.9, field_of_view=30.0, figure_height=0.1),
}

# For two players: the near end is on the left, and nobody stands at the far one.
SIDE = "side"
_SIDE_PITCH = 58.0  # degrees
_SIDE_FIELD_OF_VIEW = 30.0  # degrees

_STEEPEST_PITCH = 80.0  # degrees, to which a camera rises to fill a tall window
_PITCH_STEP = 4.0  # degrees

# A wide table would be a sliver from low down, so it is seen from higher.
_WIDE = 0.6  # width over length, past which a table counts as wide
_LEAST_PITCH = 28.0  # degrees
_PITCH_FOR_WIDTH = 20.0  # degrees more, at the most

_TABLE_MARGIN = 0.03  # m that stay in view round the table
_FIGURE_DEPTH = 0.3  # m from that margin to the top of the opponent's head
_AIM = -0.1  # the y that the camera points at, as a share of the way to the far end

# These are shares of the window, from its bottom left.
_MOST_HEIGHT = 0.965
_WELL_FILLED = 0.94
_RIGHTMOST = 0.99
_SCORE_LEFT = 0.805  # of the right score card
_SCORE_BOTTOM = 0.24
_SCORE_TOP = 0.55

_RAIL_POINTS = 21  # at which the right rail is checked against the score card
_NEAREST = 1.0  # m
_FURTHEST = 400.0  # m
_HALVINGS = 14  # of the range between those

# The view of the whole café.
ROOM = "room"
_ROOM_TARGET = np.array([0.0, -1.9, -0.1])  # m from the middle of the wall
_ROOM_EYE = np.array([0.0, -5.0, 2.1])  # m from that target
_ROOM_HALF_BREADTH = 2.55  # m to either side of it, which hold all the patrons
_MENU_SHARE = 0.26  # of the window's width, at the left, that they keep clear of
_TALL_MARGINS = 0.1  # of a tall window's width
_WIDEST_ROOM = 2.1  # width over height: a wider window shows more of the room, and no less of its height


def room_camera(stage: Stage, aspect: float, covered_below: float = 0.0) -> Camera:
    """It shows every patron, to the right of a menu or, in a tall window, above one."""
    is_tall = aspect < 1
    target = _ROOM_TARGET + np.array([0, back_wall(stage), 0])
    half_width = (_ROOM_HALF_BREADTH + way_made(stage)) / (1 - (_TALL_MARGINS if is_tall else _MENU_SHARE))
    half_height = half_width / min(aspect, _WIDEST_ROOM)
    field_of_view = 2 * math.degrees(math.atan2(half_height, math.hypot(*_ROOM_EYE)))
    camera = looking_at(target + _ROOM_EYE, target, field_of_view=field_of_view, aspect=aspect)
    return camera.shifted(up=covered_below / 2) if is_tall else camera.shifted(right=_MENU_SHARE / 2)


# The replay of a goal, from low down beside the table.
_CLOSE_UP_PITCH = 21.0  # degrees
_CLOSE_UP_FIELD_OF_VIEW = 36.0  # degrees
_CLOSE_UP_BEARINGS = {1: 40.0, -1: 24.0}  # degrees round from the near end, by the sign of the goal's y
_TALL_CLOSE_UP_BEARING = 14.0  # degrees, at the most: a tall window has no room for a table that lies across
_CLOSE_UP_FILL = 0.9  # of the window, each way
_PATH_MARGIN = 0.12  # m that stay in view round the puck
_FACE_HEIGHT = 0.8  # m of the opponent that do


class CloseUp(NamedTuple):
    """A goal to be seen from close by."""

    path: tuple[tuple[float, float], ...]  # of the puck, in the table's own lengths. It ends in the goal.

    @property
    def side(self) -> int:
        """The sign of the camera's x. It faces the rail that the puck nears, which would else hide it."""
        widest = max((x for x, _ in self.path), key=abs)
        return -1 if widest > 0 else 1


def close_up_camera(stage: Stage, close_up: CloseUp, aspect: float, covered_below: float = 0.0) -> Camera:
    """As near as it can be with the whole shot in view, and the opponent's face."""
    path = np.array([(*stage.scaled(point), 0, 1) for point in close_up.path])
    margins = _PATH_MARGIN * np.array([(1, 0, 0, 0), (-1, 0, 0, 0), (0, 1, 0, 0), (0, -1, 0, 0)])
    figure = [
        (x, stage.far_edge + _FIGURE_DEPTH, _FACE_HEIGHT, 1) for x in (-stage.half_width, stage.half_width)
    ]
    in_view = np.vstack([*(path + margin for margin in margins), figure])
    target = (in_view.min(axis=0) + in_view.max(axis=0))[:3] / 2 * (1, 1, 0)

    degrees = _CLOSE_UP_BEARINGS[1 if path[-1, 1] > 0 else -1]
    bearing = math.radians(close_up.side * (degrees if aspect >= 1 else _TALL_CLOSE_UP_BEARING))
    slope = math.radians(_CLOSE_UP_PITCH if aspect >= 1 else CAMERAS["high"].pitch)
    backward = np.array([math.sin(bearing), -math.cos(bearing), math.tan(slope)]) * math.cos(slope)
    room = _CLOSE_UP_FILL * np.array([1, 1 - covered_below])
    too_near, far_enough = _NEAREST, _FURTHEST
    for _ in range(_HALVINGS):
        distance = math.sqrt(too_near * far_enough)
        eye = target + backward * distance
        camera = looking_at(eye, target, field_of_view=_CLOSE_UP_FIELD_OF_VIEW, aspect=aspect)
        seen = camera.to_screen(in_view)
        if (np.ptp(seen, axis=0) < room).all():
            far_enough = distance
        else:
            too_near = distance
    across, up = (seen.min(axis=0) + seen.max(axis=0)) / 2
    return camera.shifted(right=0.5 - across, up=(1 + covered_below) / 2 - up)


class _Framing(NamedTuple):
    """All of a camera but its distance."""

    target: Array
    backward: Array  # the direction from there to the camera
    field_of_view: float  # degrees
    in_view: Array  # rows of (x, y, z, 1)
    clear_of_score: Array | None = None  # likewise


def fitted(stage: Stage, name: str, aspect: float, covered_below: float = 0.0) -> Camera:
    """As near as it can be with the table and the figure in view, and the surface clear of the scores.

    `covered_below` is the share of the window's height, from the bottom, that is not to be used.
    From the side, and in a tall window, the scores are down there.
    """
    if name == SIDE:
        return _nearest(_from_the_side(stage), aspect, covered_below)
    viewpoint = CAMERAS[name]
    pitch = _usual_pitch(stage, viewpoint)
    if aspect >= 1:
        framing = _from_the_end(stage, viewpoint, pitch)._replace(clear_of_score=_right_rail(stage))
        return _nearest(framing, aspect, covered_below)
    while True:
        framing = _from_the_end(stage, viewpoint, pitch)
        camera = _nearest(framing, aspect, covered_below)
        height_filled = np.ptp(camera.to_screen(framing.in_view)[:, 1]) / (1 - covered_below)
        if height_filled > _WELL_FILLED or pitch >= _STEEPEST_PITCH:
            return camera
        pitch += _PITCH_STEP


def _nearest(framing: _Framing, aspect: float, covered_below: float) -> Camera:
    too_near, far_enough = _NEAREST, _FURTHEST
    for _ in range(_HALVINGS):
        distance = math.sqrt(too_near * far_enough)
        eye = framing.target + framing.backward * distance
        camera = looking_at(eye, framing.target, field_of_view=framing.field_of_view, aspect=aspect)
        across, up = camera.to_screen(framing.in_view).T
        camera = camera.shifted(up=(1 + covered_below - up.max() - up.min()) / 2)
        fits = np.ptp(up) < _MOST_HEIGHT * (1 - covered_below) and across.max() < _RIGHTMOST
        if fits and (framing.clear_of_score is None or _clears_the_score(camera, framing.clear_of_score)):
            far_enough = distance
        else:
            too_near = distance
    return camera


def _usual_pitch(stage: Stage, viewpoint: Viewpoint) -> float:
    wideness = clamp(stage.half_width / stage.half_length - _WIDE)
    return max(viewpoint.pitch, _LEAST_PITCH + _PITCH_FOR_WIDTH * wideness)


def _from_the_end(stage: Stage, viewpoint: Viewpoint, pitch: float) -> _Framing:
    end = stage.far_edge + _TABLE_MARGIN
    top_of_figure = (0, end + _FIGURE_DEPTH, viewpoint.figure_height, 1)
    slope = math.radians(pitch)
    return _Framing(
        target=np.array([0, _AIM * end, 0]),
        backward=np.array([0, -math.cos(slope), math.sin(slope)]),
        field_of_view=viewpoint.field_of_view,
        in_view=np.array([*_corners(stage), top_of_figure]),
    )


def _from_the_side(stage: Stage) -> _Framing:
    slope = math.radians(_SIDE_PITCH)
    backward = np.array([math.cos(slope), 0, math.sin(slope)])
    return _Framing(np.zeros(3), backward, _SIDE_FIELD_OF_VIEW, _corners(stage))


def _corners(stage: Stage) -> Array:
    x = stage.side_edge + _TABLE_MARGIN
    y = stage.far_edge + _TABLE_MARGIN
    return np.array([(side * x, end * y, stage.rail_height, 1) for end in (-1, 1) for side in (-1, 1)])


def _right_rail(stage: Stage) -> Array:
    ys = np.linspace(-1, 1, _RAIL_POINTS) * stage.half_length
    return np.array([(stage.half_width, y, 0, 1) for y in ys])


def _clears_the_score(camera: Camera, rail: Array) -> bool:
    across, up = camera.to_screen(rail).T
    is_beside_score = (up > _SCORE_BOTTOM) & (up < _SCORE_TOP)
    return bool((across[is_beside_score] < _SCORE_LEFT).all())
