"""The opponent across the table: its arm follows the paddle, its eyes the puck, and its bearing the score."""

import math

import numpy as np

from shufflepuck.render.cast.arms import Arms
from shufflepuck.render.cast.character import Character
from shufflepuck.render.cast.mood import Mood
from shufflepuck.render.gl.finishes import RUBBER
from shufflepuck.render.gl.meshes import Mesh, Solid, merge
from shufflepuck.render.gl.shader import Uniforms
from shufflepuck.render.gl.shapes import ball, cylinder, lathe
from shufflepuck.render.gl.transforms import Array, clamp, move, origin_of, turn
from shufflepuck.render.room.stage import FLOOR

# The body follows the paddle.
_FOLLOWING_RATE = 9.0  # 1/s
_SIDESTEP = 0.6  # m for each metre that the paddle is to the side
_OFF_CENTRE = 0.06  # m, to make room for the playing arm
_EASY_REACH = 0.45  # m: it leans to reach further
_LEAN_PER_REACH = 0.62  # rad/m
_MOST_LEAN = 0.6  # rad
_TILT_TO_PADDLE = 0.25  # rad for each metre that the paddle is to the side of it

# The gaze follows the puck. It runs from -1 to 1 each way.
_GAZING_RATE = 18.0  # 1/s
_GAZE_HALF_WIDTH = 0.35  # m to the side, for a full glance at a puck that is level with it
_GAZE_WIDENING = 0.5  # m more, for each metre that the puck is away
_GAZE_RISE = 0.6  # for each metre that the puck is away
_HIGHEST_GAZE = 0.3

# The head goes with the gaze.
_HEAD_TURN = 0.35  # rad, at a full glance
_HEAD_LIFT = 0.16  # rad, likewise
_CHIN_UP = 0.12  # rad
_HEAD_LEVELLING = 0.85  # the share of the body's lean that the neck undoes

# It is never quite still.
_BLINK_PERIOD = 3.7  # s
_BLINK_TIME = 0.12  # s
_BLINK_OPENING = 0.15  # as a share of the eyes' height
_SWAY_RATE = 1.5  # rad/s, and one more for each unit of fidget
_SWAY = 0.004  # m, and as much again for each unit of fidget
_TILT_PER_SWAY = 2.0  # rad/m

# In joy it hops, looks up and waves.
_HOP = 0.035  # m
_HOP_RATE = 9.0  # rad/s
_JOYFUL_CHIN_UP = 0.15  # rad
_RAISED_FIST = np.array([0.16, -0.05, 0.3])  # m from the shoulder
_WAVE = 0.04  # m
_WAVE_RATE = 14.0  # rad/s

# In gloom it sags, and shakes its hanging head.
_SAG = 0.03  # m
_SLUMP = 0.12  # rad
_HEAD_HANG = 0.3  # rad
_HEAD_SHAKE = 0.3  # rad
_HEAD_SHAKE_RATE = 10.0  # rad/s

_RESTING_FIST = np.array([0.1, -0.2, 0.075])  # m from under the shoulder: on the table's edge
_PLAYING_SIDE = -1  # the sign of that arm's x
_FREE_SIDE = 1


class Figure:
    def __init__(self, character: Character, y: float) -> None:
        """It stands at that y."""
        self.mood = Mood()
        self._character = character
        self._head = merge(character.head())
        self._body = _whole_body(character)
        self._arms = Arms(character)
        self._clock = 0.0  # s
        self._x = 0.0
        self._y = y
        self._lean = 0.0  # rad, over the table
        self._gaze = np.zeros(2)  # to the right, and up
        self._knob = np.zeros(3)  # of its paddle

    def advance(self, elapsed: float, knob: Array, puck: Array) -> None:
        """Move on by `elapsed` seconds, holding the knob of its paddle and watching the puck."""
        self._clock += elapsed
        self._knob = knob
        self.mood.advance(elapsed)

        knob_x, knob_y, _ = knob
        wanted_x = _SIDESTEP * knob_x + _OFF_CENTRE
        wanted_lean = clamp(_LEAN_PER_REACH * (self._y - knob_y - _EASY_REACH), 0.0, _MOST_LEAN)
        following = _share_closed(_FOLLOWING_RATE, elapsed)
        self._x += (wanted_x - self._x) * following
        self._lean += (wanted_lean - self._lean) * following
        self._gaze += (self._gaze_at(puck) - self._gaze) * _share_closed(_GAZING_RATE, elapsed)

    def solids(self) -> list[Solid]:
        body = self._body_placing()
        playing_shoulder = self._shoulder(body, _PLAYING_SIDE)
        free_shoulder = self._shoulder(body, _FREE_SIDE)
        return [
            Solid(self._head, self._head_placing(body)),
            *self._arms.reaching(playing_shoulder, self._knob, _PLAYING_SIDE),
            *self._arms.reaching(free_shoulder, self._free_fist(free_shoulder), _FREE_SIDE),
            Solid(self._body, body),
        ]

    def face_position(self) -> Array:
        return origin_of(self._head_placing(self._body_placing()))

    def face_uniforms(self) -> Uniforms:
        """As face.glsl takes them."""
        is_blinking = self._clock % _BLINK_PERIOD > _BLINK_PERIOD - _BLINK_TIME
        eyes = self._character.eyes
        return {
            "eye_half_size": (eyes.half_width, eyes.half_height),
            "eye_half_spacing": eyes.half_spacing,
            "eye_slant": eyes.slant,
            "eye_opening": _BLINK_OPENING if is_blinking else 1.0,
            "gaze": tuple(self._gaze),
            "feeling": self.mood.feeling,
        }

    def _gaze_at(self, puck: Array) -> Array:
        puck_x, puck_y, _ = puck
        away = self._y - puck_y
        across = (puck_x - self._x) / (_GAZE_HALF_WIDTH + _GAZE_WIDENING * abs(away))
        up = _GAZE_RISE * away - 1
        return np.array([clamp(across, -1.0, 1.0), clamp(up, -1.0, _HIGHEST_GAZE)])

    def _swing(self, rate: float) -> float:
        """To and fro, from -1 to 1."""
        return math.sin(self._clock * rate)

    def _body_placing(self) -> Array:
        fidget = self._character.fidget
        sway = _SWAY * (1 + fidget) * self._swing(_SWAY_RATE + fidget)
        hop = _HOP * self.mood.joy * abs(self._swing(_HOP_RATE))
        rise = sway + hop - _SAG * self.mood.gloom
        lean = self._lean + _SLUMP * self.mood.gloom
        tilt = _TILT_PER_SWAY * sway + _TILT_TO_PADDLE * (self._knob[0] - self._x)
        return np.asarray(turn("x", lean) @ turn("y", tilt) @ move(self._x, self._y, rise))

    def _head_placing(self, body: Array) -> Array:
        gaze_across, gaze_up = self._gaze
        lift = _CHIN_UP + _HEAD_LIFT * gaze_up + _HEAD_LEVELLING * self._lean
        nod = _HEAD_HANG * self.mood.gloom - _JOYFUL_CHIN_UP * self.mood.joy - lift
        swivel = _HEAD_TURN * gaze_across + _HEAD_SHAKE * self.mood.gloom * self._swing(_HEAD_SHAKE_RATE)
        height = self._character.shoulder_height + self._character.neck_length
        return np.asarray(turn("x", nod) @ turn("z", swivel) @ move(0, 0, height) @ body)

    def _shoulder(self, body: Array, side: int) -> Array:
        character = self._character
        return origin_of(move(side * character.shoulder_half_width, 0, character.shoulder_height) @ body)

    def _free_fist(self, shoulder: Array) -> Array:
        resting = np.array([self._x + self._character.shoulder_half_width, self._y, 0]) + _RESTING_FIST
        waving = shoulder + _RAISED_FIST + (0, 0, _WAVE * self._swing(_WAVE_RATE))
        return np.asarray(resting + (waving - resting) * self.mood.joy)


def _share_closed(rate: float, elapsed: float) -> float:
    """How much of a gap is closed in that time, by something that eases towards its goal."""
    return -math.expm1(-rate * elapsed)


def _whole_body(character: Character) -> Mesh:
    """With the parts that every figure has."""
    height = character.shoulder_height
    neck = cylinder(RUBBER, radius=0.035, height=character.neck_length, sides=12).at(z=height)
    shoulder = ball(character.joints, radius=1.7 * character.arm_radius, sides=12)
    shoulders = shoulder.at(x=character.shoulder_half_width, z=height).paired()
    pedestal = lathe(RUBBER, [(0.2, FLOOR), (0.06, FLOOR + 0.1), (0.06, -0.15)], sides=8)
    return merge([*character.body(), neck, shoulders, pedestal])
