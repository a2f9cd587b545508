"""The opponent across the table: it steps, leans and reaches after its paddle, and watches the puck."""

import math

import numpy as np

from shufflepuck.match.frame import Frame
from shufflepuck.render.figures.animation import Animator, Mood
from shufflepuck.render.figures.figure import PLAYING_HAND, Figure, Grip
from shufflepuck.render.figures.looks import looks_of
from shufflepuck.render.figures.poses import ROOT, easing_share
from shufflepuck.render.gl.transforms import Array, clamp, smoothstep, translation

# Whether it is its signature shot, the side from -1 to 1 as the opponent sees it, and the seconds left.
ShotTell = tuple[bool, float, float]

ENTRANCE_TIME = 1.3  # s
_LEAST_STEP = 0.004  # s of an entrance in each frame, so that it ends even if the match stands still

# The body follows the paddle.
_FOLLOWING_RATE = 9.0  # 1/s
_SIDESTEP = 0.8  # m for each metre that the paddle is to the side
_OFF_CENTRE = 0.1  # m, to make room for the playing arm
_STRIDE = 0.2  # m to the side, for each step
_BRISK = 0.5  # m/s, from which its steps are at their highest
_STEP_HEIGHT = 0.035  # m
_STEP_SWAY = 0.07  # rad
_EASY_REACH = 0.25  # m: it lunges to reach further
_FULL_REACH = 1.05  # m, at which it lunges as far as it can
_LUNGE = {  # m or rad: it steps in, rises on its toes, bends over the table and leads with its shoulder
    (ROOT, "y"): -0.06,
    (ROOT, "z"): 0.11,
    ("body", "pitch"): 0.7,
    ("body", "yaw"): 0.35,
    ("head", "pitch"): -0.62,
    ("head", "yaw"): -0.3,
    ("right_hand", "z"): 0.12,  # for balance
    ("right_hand", "y"): 0.14,
}
_TILT_TO_PADDLE = 0.25  # rad for each metre that the paddle is to the side of it
_EYE_HEIGHT = 0.5  # m
_HOLDING_SHRINKS = 0.25  # the playing hand, which must not hide the paddle
_FROM_KNOB = np.array([0, 0.02, 0.045])  # m to that hand, likewise

# The table hides long legs, so they are drawn only in a leap.
_LEGS_SHOW = 0.12  # m up
_OUT_OF_SIGHT = -0.3  # m: the z of feet

_PLAIN_TELL = 0.3  # how much of its tell it shows before a shot that is not its signature
_PLAIN_AIM = 0.6  # likewise, of the way that the shot will go
_WHOLE_GAG = {"won": 6, "lost": 6, "played": 10}  # goals, by which a gag has run its course


class OpponentFigure:
    def __init__(self, name: str, y: float) -> None:
        """It stands at that y."""
        self.mood = Mood()
        self.animator = Animator(looks_of(name))
        self.tell: ShotTell | None = None
        self._entrance_left = 0.0  # s
        self._x = 0.0
        self._y = y
        self._pace = 0.0  # from 0, when it stands, to 1
        self._lunge = 0.0  # from 0 to 1
        self._aim = 0.0  # from -1 to 1, along the table's x
        self._hold = 1.0  # from 0, when it has let go of its paddle, to 1
        self._goals = 0  # that its gag counts
        self._gag = 0.0  # from 0 to 1
        self._knob = np.zeros(3)  # of its paddle

    def enter(self, after: float = 0.0) -> None:
        """It waits out of sight for that many seconds first."""
        self._entrance_left = ENTRANCE_TIME + after

    def forget(self) -> None:
        """Drop all that events have left."""
        self.mood.forget()
        self.animator.drop_acts()
        self._hold = 1.0

    def advance(self, elapsed: float, frame: Frame, knob: Array, puck: Array) -> None:
        """Move on by `elapsed` seconds, holding the knob of its paddle and watching the puck."""
        self._knob = knob
        self._entrance_left = max(0.0, self._entrance_left - max(elapsed, _LEAST_STEP))
        self.mood.advance(elapsed)
        self.animator.advance(elapsed, self._acts(frame, puck), puck - (self._x, self._y, _EYE_HEIGHT))

        lost, won = frame.score
        counts = self.animator.looks.gag_counts
        self._goals = {"won": won, "lost": lost, "played": won + lost}[counts]
        hold = 1.0 if frame.in_play else 1 - self.mood.strength
        knob_x, knob_y, _ = knob
        lunge = clamp((self._y - knob_y - _EASY_REACH) / (_FULL_REACH - _EASY_REACH))
        to_go = _SIDESTEP * knob_x + _OFF_CENTRE - self._x

        following = easing_share(_FOLLOWING_RATE, elapsed)
        self._x += to_go * following
        speed = abs(to_go) * (1 - following) * _FOLLOWING_RATE
        self._pace += (clamp(speed / _BRISK) - self._pace) * following
        self._lunge += (lunge - self._lunge) * easing_share(2 * _FOLLOWING_RATE, elapsed)
        self._hold += (hold - self._hold) * following
        self._aim += (self._wanted_aim() - self._aim) * easing_share(2 * _FOLLOWING_RATE, elapsed)
        self._gag += (clamp(self._goals / _WHOLE_GAG[counts]) - self._gag) * following

    def figure(self) -> Figure:
        looks = self.animator.looks
        channels = looks.channels
        pose = self.animator.pose({"weary": self._gag})
        pose += self._gag * looks.acts["gag"].middle + self._aim * looks.acts["aim"].middle
        for channel, most in _LUNGE.items():
            pose[channels[channel]] += most * self._lunge * self._hold
        swing = self._pace * math.sin(math.pi * self._x / _STRIDE)  # from one foot to the other
        pose[channels[ROOT, "z"]] += _STEP_HEIGHT * abs(swing)
        pose[channels[ROOT, "roll"]] += _STEP_SWAY * swing
        pose[channels[ROOT, "roll"]] += _TILT_TO_PADDLE * (self._knob[0] - self._x) * self._hold

        away = smoothstep(clamp(self._entrance_left / ENTRANCE_TIME))
        pose += away * looks.acts["entrance"].at(self._entrance_left)
        if pose[channels[ROOT, "z"]] < _LEGS_SHOW and looks.sole < _OUT_OF_SIGHT:
            pose[channels["legs", "size"]] = -1.0
        pose[channels[PLAYING_HAND, "size"]] -= self._hold * _HOLDING_SHRINKS
        grip = Grip(self._knob + _FROM_KNOB, self._knob, share=self._hold * (1 - away) ** 4)
        return Figure(looks, pose, translation(self._x, self._y, 0), self._goals, grip)

    def _acts(self, frame: Frame, puck: Array) -> dict[str, float]:
        if self.tell:
            is_signature, _, _ = self.tell
            return {"tell": 1.0 if is_signature else _PLAIN_TELL}
        if self.mood.strength > 0:
            return {self.mood.act: self.mood.strength}
        _, puck_y, _ = puck
        is_at_leisure = puck_y < 0 or not frame.in_play
        return {"habit": 1.0} if is_at_leisure and self.animator.is_due_its_habit else {}

    def _wanted_aim(self) -> float:
        if self.tell is None:
            return 0.0
        is_signature, side, _ = self.tell
        return -side if is_signature else -side * _PLAIN_AIM  # it faces us, so its right is our left
