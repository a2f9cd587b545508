"""A figure's arms, which bend and telescope to reach wherever they must."""

import math

import numpy as np

from shufflepuck.render.cast.character import Character
from shufflepuck.render.gl.finishes import STEEL
from shufflepuck.render.gl.meshes import Solid, merge
from shufflepuck.render.gl.shapes import ball, lathe
from shufflepuck.render.gl.transforms import TINY, Array, move

_BONE_LENGTH = 0.7  # of each half of an arm, as a share of the shoulders' height, until it telescopes
_LONG_BONE = 0.52  # and then as a share of the reach: over half, so that the elbow stays bent
_ELBOW_BACK = 0.6  # which way an elbow points, for each unit outwards
_ELBOW_DOWN = 0.1


class Arms:
    def __init__(self, character: Character) -> None:
        radius = character.arm_radius
        cuff = [(radius, 0.7), (0.9 * radius, 0.72), (0.6 * radius, 0.73)]
        sleeve = lathe(character.sleeves, [(radius, 0), *cuff], sides=12)
        rod = lathe(STEEL, [(0.55 * radius, 0.7), (0.55 * radius, 1)], sides=8)
        self._bone = merge([sleeve, rod])  # one unit long
        self._elbow = ball(STEEL, radius=1.2 * radius, sides=12)
        self._fist = ball(character.joints, radius=0.012 + radius, sides=12)
        self._bone_length = _BONE_LENGTH * character.shoulder_height

    def reaching(self, shoulder: Array, fist: Array, side: int) -> list[Solid]:
        """One arm. `side` is the sign of its x."""
        elbow = self._elbow_between(shoulder, fist, side)
        return [
            Solid(self._fist, move(*fist)),
            Solid(self._elbow, move(*elbow)),
            Solid(self._bone, _spanning(shoulder, elbow)),
            Solid(self._bone, _spanning(elbow, fist)),
        ]

    def _elbow_between(self, shoulder: Array, fist: Array, side: int) -> Array:
        span = fist - shoulder
        reach = max(math.hypot(*span), TINY)
        outward = np.array([side, _ELBOW_BACK, -_ELBOW_DOWN])
        outward -= span * (outward @ span) / reach**2  # now square to the span
        bone_length = max(self._bone_length, _LONG_BONE * reach)
        bend = math.sqrt(bone_length**2 - (reach / 2) ** 2)
        return np.asarray(shoulder + span / 2 + outward * bend / max(math.hypot(*outward), TINY))


def _spanning(start: Array, end: Array) -> Array:
    """The matrix that takes z from 0 to 1 onto a line, and keeps thickness."""
    x, y, z = (end - start).tolist()
    level_length = max(math.hypot(x, y), TINY)
    length = max(math.hypot(x, y, z), TINY)
    rise = z / level_length / length
    sideways = (-y / level_length, x / level_length, 0, 0)
    upwards = (-x * rise, -y * rise, level_length / length, 0)
    along = (x, y, z, 0)
    return np.array([sideways, upwards, along, (*start, 1)])
