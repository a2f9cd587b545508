"""A character who is not playing: it watches the match, reacts to goals, and turns to you when pointed at."""

import functools
import math
from typing import NamedTuple

import numpy as np

from shufflepuck.render.figures.animation import Animator, Mood
from shufflepuck.render.figures.figure import Figure
from shufflepuck.render.figures.looks import looks_of
from shufflepuck.render.figures.modelling import Detail
from shufflepuck.render.figures.poses import easing_share
from shufflepuck.render.gl.meshes import POSITION
from shufflepuck.render.gl.transforms import Array, clamp, rotation, scaling, translation
from shufflepuck.render.room.seats import SEATS, Seat, place_of
from shufflepuck.render.room.stage import FLOOR, Stage

_POINTED_GROWTH = 0.07
_POINTED_BRIGHTNESS = 1.3
_LEAST_ATTENTION = 0.2
_CUSHION = 0.02  # m over a stool's height
_EYE_HEIGHT = 0.4  # m
_MOST_TURN = 0.55  # rad from facing the near end, so that its face always shows
_TURNING_RATE = 10.0  # 1/s
_CLOCKS_APART = 4.1  # s from one patron's to the next
_SITTING = -1.15  # rad, of the legs' pitch
_OUTWARDS = np.array([(1, 0, 0, 0), (0, 0.4, 1, 0)]).T  # to the right and up, as the camera sees the room


class Prominence(NamedTuple):
    """How much a patron stands out, where the opponent has 1 of each."""

    scale: float
    brightness: float


MINGLING = Prominence(scale=0.84, brightness=0.8)
WATCHING = Prominence(scale=0.68, brightness=0.24)


class PatronFigure:
    def __init__(self, name: str, seat: Seat, stage: Stage, prominence: Prominence) -> None:
        number = list(SEATS).index(name)
        self.animator = Animator(looks_of(name), clock=number * _CLOCKS_APART)
        self.mood = Mood(supports="near" if number % 2 == 0 else "far")  # half the room is on your side
        self.is_pointed_at = False
        self.light = 1.0  # as a multiple of the usual
        self._attention = 0.0  # from 0, on the table, to 1, on the player
        self.prominence = prominence
        self.seat = seat
        x, y = place_of(seat, stage)
        self.foot = np.array([x, y, FLOOR])
        self._to_table = clamp(math.atan2(-x, abs(y) + 1), -_MOST_TURN, _MOST_TURN)  # rad
        self._facing = self._to_table
        self._watched = np.zeros(3)
        self._eye = np.zeros(3)
        self._since_posed = 0.0  # s since it was last posed

    @property
    def is_attending(self) -> bool:
        """To the player, or only now turning away."""
        return self.is_pointed_at or self._attention > _LEAST_ATTENTION

    @property
    def brightness(self) -> float:
        """How brightly it is lit, where the opponent has 1."""
        usual = self.prominence.brightness * self.light
        return usual + (_POINTED_BRIGHTNESS - usual) * self._attention

    @functools.cached_property
    def outline(self) -> Array:
        """Rows of (x, y, z, 1): the furthest that it reaches each way, at rest."""
        solids = self.figure_at_rest().solids(Detail.ROUGH)
        points = np.concatenate(
            [solid.mesh.vertices[:, POSITION] @ solid.transform[:3] + solid.transform[3] for solid in solids]
        )
        reaches = points @ _OUTWARDS
        return np.asarray(points[[*reaches.argmin(axis=0), *reaches.argmax(axis=0)]])

    def forget(self) -> None:
        """Drop all that events have left."""
        self.mood.forget()
        self.animator.drop_acts()

    def advance(self, elapsed: float, puck: Array, eye: Array) -> None:
        """`eye` is the camera's."""
        self.mood.advance(elapsed)
        self._watched = eye if self.is_pointed_at else puck
        self._eye = eye
        self._since_posed += elapsed

    def figure(self) -> Figure:
        self._catch_up()
        scale = self.prominence.scale * (1 + _POINTED_GROWTH * self._attention)
        return self._posed(self.animator.pose({}), self._facing, scale)

    def figure_at_rest(self) -> Figure:
        pose = self.animator.looks.acts["rest"].middle.copy()
        return self._posed(pose, self._to_table, self.prominence.scale)

    def _catch_up(self) -> None:
        """It is posed in only a few of the frames, so it acts only then."""
        elapsed = self._since_posed
        self._since_posed = 0.0
        to_eye_x, to_eye_y, _ = self._eye - self.foot
        attention = 1.0 if self.is_pointed_at else 0.0
        self._attention += (attention - self._attention) * easing_share(_TURNING_RATE, elapsed)
        self._facing = self._to_table + (math.atan2(to_eye_x, -to_eye_y) - self._to_table) * self._attention
        sight = self._watched - self.foot * (1, 1, 0) - (0, 0, _EYE_HEIGHT)
        self.animator.advance(elapsed, self._acts(), sight @ rotation("z", -self._facing)[:3, :3])

    def _posed(self, pose: Array, facing: float, scale: float) -> Figure:
        looks = self.animator.looks
        lowest = looks.sole
        ground = self.foot
        if self.seat.stool_height:
            lowest = looks.rump
            ground = ground + np.array([0, 0, self.seat.stool_height + _CUSHION])
            if looks.rump > looks.sole:
                pose[looks.channels["legs", "pitch"]] += _SITTING
        transform = (
            translation(0, 0, -lowest)
            @ scaling(scale, scale, scale)
            @ rotation("z", facing)
            @ translation(*ground)
        )
        return Figure(looks, pose, transform)

    def _acts(self) -> dict[str, float]:
        if self.is_pointed_at:
            return {"greeting": 1.0}
        if self.mood.strength > 0:
            return {self.mood.act: self.mood.strength}
        return {"habit": 1.0} if self.animator.is_due_its_habit else {}
