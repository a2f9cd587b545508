"""A pose is one number for each way in which a figure can move, so that poses are blended by adding them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from shufflepuck.render.gl.transforms import CENTIMETRE, Array

ROOT = "whole"  # the part that carries all the others
FACE = "face"

_DEGREE = math.pi / 180
_UNITS = {
    "x": CENTIMETRE,
    "y": CENTIMETRE,
    "z": CENTIMETRE,
    "pitch": _DEGREE,
    "roll": _DEGREE,
    "yaw": _DEGREE,
    "size": 1.0,
    "tall": 1.0,
}
PART_CHANNELS = tuple(_UNITS)
_MIRRORED = {"x", "roll", "yaw"}

# In the order in which face.frag takes them.
EXPRESSIONS = (
    *("look_x", "look_z", "lids", "wink"),
    *("beam", "screw", "stare", "tears"),
    *("frown", "brows", "quizzical", "blush"),
    *("smile", "open", "wide", "teeth"),
    *("smirk", "wobble", "tongue", "clock"),
)

# A value; or a middle, a swing, its rate in Hz and perhaps its phase in turns.
Setting = float | Sequence[float]


class Act(NamedTuple):
    """A pose in which each channel may swing to and fro."""

    middle: Array
    swing: Array
    rate: Array  # Hz
    phase: Array  # turns

    def at(self, time: float) -> Array:
        return np.asarray(self.middle + self.swing * np.sin(math.tau * (self.rate * time + self.phase)))


class Channels:
    """Which number of a pose is which, for one figure."""

    def __init__(self, parts: Sequence[str]) -> None:
        self.names = [(FACE, expression) for expression in EXPRESSIONS]
        self.names += [(part, way) for part in (ROOT, *parts) for way in _UNITS]
        self._numbers = {name: number for number, name in enumerate(self.names)}
        self.of_face = slice(0, len(EXPRESSIONS))

    def __getitem__(self, name: tuple[str, str]) -> int:
        return self._numbers[name]

    def of_parts(self, pose: Array) -> Array:
        """A row of `PART_CHANNELS` for `ROOT`, and then one for each part."""
        return pose[len(EXPRESSIONS) :].reshape(-1, len(PART_CHANNELS))

    def act(self, entry: Mapping[str, Mapping[str, Setting]]) -> Act:
        """Raises `KeyError` for a part or a channel that the figure does not have."""
        rows = np.zeros((len(Act._fields), len(self._numbers)))
        for part, settings in entry.items():
            for way, setting in settings.items():
                values = np.atleast_1d(setting)
                for number, factor in self._addressed(part, way):
                    rows[: len(values), number] = values
                    rows[:2, number] *= factor
        return Act(*rows)

    def _addressed(self, part: str, way: str) -> Iterator[tuple[int, float]]:
        """A pair's own name moves its right half, and its left as in a mirror."""
        unit = _UNITS.get(way, 1.0)
        if (f"right_{part}", way) in self._numbers:
            yield self[f"right_{part}", way], unit
            yield self[f"left_{part}", way], -unit if way in _MIRRORED else unit
        else:
            yield self[part, way], unit


def easing_share(rate: float, elapsed: float) -> float:
    """How much of a gap is closed in that time, by something that eases towards its goal."""
    return -math.expm1(-rate * elapsed)
