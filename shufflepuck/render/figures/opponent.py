"""The opponent across the table: its arm follows the paddle, its eyes the puck, and its bearing the score."""

import numpy as np

from shufflepuck.match.frame import Frame
from shufflepuck.render.figures.animation import Animator, Mood
from shufflepuck.render.figures.figure import PLAYING_HAND, Figure
from shufflepuck.render.figures.looks import looks_of
from shufflepuck.render.figures.poses import ROOT, easing_share
from shufflepuck.render.gl.transforms import Array, clamp, smoothstep, translation

# Whether it is its signature shot, the side from -1 to 1 as the opponent sees it, and the seconds left.
ShotTell = tuple[bool, float, float]

ENTRANCE_TIME = 1.3  # s
_LEAST_STEP = 0.004  # s of an entrance in each frame, so that it ends even if the match stands still

# The body follows the paddle.
_FOLLOWING_RATE = 9.0  # 1/s
_SIDESTEP = 0.6  # m for each metre that the paddle is to the side
_OFF_CENTRE = 0.06  # m, to make room for the playing arm
_EASY_REACH = 0.45  # m: it leans to reach further
_LEAN_PER_REACH = 0.5  # rad/m
_MOST_LEAN = 0.45  # rad
_TILT_TO_PADDLE = 0.25  # rad for each metre that the paddle is to the side of it
_HEAD_LEVELLING = 0.95  # the share of the body's lean that the neck undoes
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
        self._lean = 0.0  # rad, over the table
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
        lean = clamp(_LEAN_PER_REACH * (self._y - knob_y - _EASY_REACH), 0.0, _MOST_LEAN)

        following = easing_share(_FOLLOWING_RATE, elapsed)
        self._x += (_SIDESTEP * knob_x + _OFF_CENTRE - self._x) * following
        self._lean += (lean - self._lean) * following
        self._hold += (hold - self._hold) * following
        self._aim += (self._wanted_aim() - self._aim) * easing_share(2 * _FOLLOWING_RATE, elapsed)
        self._gag += (clamp(self._goals / _WHOLE_GAG[counts]) - self._gag) * following

    def figure(self) -> Figure:
        looks = self.animator.looks
        channels = looks.channels
        pose = self.animator.pose({"weary": self._gag})
        pose += self._gag * looks.acts["gag"].middle + self._aim * looks.acts["aim"].middle
        lean = self._lean * self._hold
        pose[channels["body", "pitch"]] += lean
        pose[channels["head", "pitch"]] -= _HEAD_LEVELLING * lean
        pose[channels[ROOT, "roll"]] += _TILT_TO_PADDLE * (self._knob[0] - self._x) * self._hold

        away = smoothstep(clamp(self._entrance_left / ENTRANCE_TIME))
        pose += away * looks.acts["entrance"].at(self._entrance_left)
        if pose[channels[ROOT, "z"]] < _LEGS_SHOW and looks.sole < _OUT_OF_SIGHT:
            pose[channels["legs", "size"]] = -1.0
        pose[channels[PLAYING_HAND, "size"]] -= self._hold * _HOLDING_SHRINKS
        figure = Figure(looks, pose, translation(self._x, self._y, 0), self._goals)
        figure.reach(self._knob + _FROM_KNOB, self._hold * (1 - away) ** 4)
        return figure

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
