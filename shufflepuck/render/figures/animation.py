"""A figure's animation: it eases from act to act, blinks, looks about, speaks, and has moods."""

import math
from collections.abc import Mapping

import numpy as np

from shufflepuck.match import Event
from shufflepuck.match.messages import Side
from shufflepuck.render.figures.looks import Looks
from shufflepuck.render.figures.poses import FACE, easing_share
from shufflepuck.render.gl.transforms import Array, clamp

_EASING_RATE = 14.0  # 1/s, from one act to another
_UNSEEN = 0.005  # the weight below which an act is dropped

_HABIT_PERIOD = 9.0  # s
_HABIT_TIME = 2.6  # s
_BLINK_PERIOD = 3.7  # s
_BLINK_TIME = 0.13  # s

_GAZING_RATE = 18.0  # 1/s
_FULL_GLANCE = 0.6  # rad, at which the eyes are as far over as they go
_HEAD_SHARE = 0.45  # of a glance, that the head turns by
_NOD_SHARE = 0.15  # likewise, up and down: a face that hangs cannot be read
_MOST_GLANCE = 1.1  # rad

_SYLLABLE_RATE = 17.0  # rad/s
_SPEECH_OPENING = 0.45
_SPEECH_NOD = 0.05  # rad

_STARTLE_TIME = 0.9  # s
_STARTLED = {  # any face can do this, so it is no act of a character's own
    (FACE, "stare"): 1.0,
    (FACE, "brows"): 1.0,
    (FACE, "lids"): -0.3,
    (FACE, "open"): 0.9,
    (FACE, "wide"): -0.3,
    ("head", "pitch"): -0.15,
    ("body", "tall"): 0.08,
    ("right_hand", "z"): 0.22,
    ("left_hand", "z"): 0.22,
}


class Animator:
    def __init__(self, looks: Looks, clock: float = 0.0) -> None:
        """Those whose clocks differ do not blink or fidget together."""
        self.looks = looks
        self.is_speaking = False
        self._clock = clock  # s
        self._startled_at = -math.inf  # s
        self._weights: dict[str, float] = {}
        self._gaze = np.zeros(2)  # rad, to the right and up

    @property
    def is_due_its_habit(self) -> bool:
        return self._clock % _HABIT_PERIOD > _HABIT_PERIOD - _HABIT_TIME

    @property
    def is_startled(self) -> bool:
        return self._clock < self._startled_at + _STARTLE_TIME

    def drop_acts(self) -> None:
        self._weights.clear()
        self._startled_at = -math.inf

    def startle(self) -> None:
        self._startled_at = self._clock

    def advance(self, elapsed: float, wanted: Mapping[str, float], sight: Array) -> None:
        """Ease towards those weights of acts, and towards looking along `sight`, in its own space."""
        self._clock += elapsed
        easing = easing_share(_EASING_RATE, elapsed)
        weights = dict.fromkeys(wanted, 0.0) | self._weights
        eased = {act: weight + (wanted.get(act, 0.0) - weight) * easing for act, weight in weights.items()}
        self._weights = {act: weight for act, weight in eased.items() if weight > _UNSEEN}

        x, y, z = sight.tolist()
        gaze = np.array([math.atan2(x, abs(y)), math.atan2(z, math.hypot(x, y))])
        gaze = gaze.clip(-_MOST_GLANCE, _MOST_GLANCE)
        self._gaze += (gaze - self._gaze) * easing_share(_GAZING_RATE, elapsed)

    def pose(self, at_rest: Mapping[str, float]) -> Array:
        """`at_rest` weighs the acts that add to its rest, and give way with it to any other act."""
        acts = self.looks.acts
        calm = clamp(1 - sum(self._weights.values()))
        pose = calm * acts["rest"].at(self._clock)
        for act, weight in at_rest.items():
            pose += calm * weight * acts[act].at(self._clock)
        for act, weight in self._weights.items():
            pose += weight * acts[act].at(self._clock)
        self._add_life(pose, calm)
        return pose

    def _add_life(self, pose: Array, calm: float) -> None:
        channels = self.looks.channels
        across, up = calm * self._gaze
        pose[channels[FACE, "look_x"]] += clamp(across / _FULL_GLANCE, -1, 1)
        pose[channels[FACE, "look_z"]] += clamp(up / _FULL_GLANCE, -1, 1) * _HEAD_SHARE
        pose[channels["head", "yaw"]] += _HEAD_SHARE * across
        pose[channels["head", "pitch"]] -= _NOD_SHARE * up
        pose[channels[FACE, "clock"]] = self._clock % math.tau
        if self._clock % _BLINK_PERIOD > _BLINK_PERIOD - _BLINK_TIME:
            pose[channels[FACE, "lids"]] += calm
        if self.is_startled:
            shock = math.sqrt(math.sin(math.pi * (self._clock - self._startled_at) / _STARTLE_TIME))
            for channel, most in _STARTLED.items():
                pose[channels[channel]] += most * shock
        if self.is_speaking:
            syllable = math.sin(_SYLLABLE_RATE * self._clock)
            opening = channels[FACE, "open"]
            pose[opening] = (pose[opening] + _SPEECH_OPENING * (1 + syllable)) / 2
            pose[channels["head", "pitch"]] += _SPEECH_NOD * syllable


_MOOD_ACTS = {"goal": ("gloat", "wince"), "over": ("win", "loss")}  # for good news, and for bad
_MOOD_TIMES = {"goal": 2.0, "over": 12.0}  # s
_MOOD_FADING_TIME = 0.5  # s, at the end of that


class Mood:
    def __init__(self, supports: Side = "far") -> None:
        self.act = ""  # which shows it
        self._supports = supports
        self._time_left = 0.0  # s

    @property
    def strength(self) -> float:
        """From 0 to 1."""
        return clamp(self._time_left / _MOOD_FADING_TIME)

    def react(self, event: Event) -> None:
        if event.kind in _MOOD_ACTS:
            glad, sorry = _MOOD_ACTS[event.kind]
            self.act = glad if event.side == self._supports else sorry
            self._time_left = _MOOD_TIMES[event.kind]

    def forget(self) -> None:
        self._time_left = 0.0

    def advance(self, elapsed: float) -> None:
        self._time_left = max(0.0, self._time_left - elapsed)
