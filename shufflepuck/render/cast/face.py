"""A character's face, as face.frag takes it."""

import functools
from typing import Any

import numpy as np

from shufflepuck.render.cast.looks import Looks
from shufflepuck.render.gl.transforms import CENTIMETRE, Array
from shufflepuck.render.palette import srgb

# How far the features can reach.
_BESIDE_EYE = 1.7  # in its radii, like the next two
_OVER_EYE = 2.4
_UNDER_EYE = 3.0
_ROUND_MOUTH = 1.5  # in its half widths

_COLOURS = ("white", "iris", "lid", "brow", "line")


def face_areas(looks: Looks) -> list[tuple[float, float, float]]:
    """The half width, the bottom and the top of each rectangle that features can be painted in."""
    eye_x, eye_z, eye_width, eye_height = _lengths(looks, "eyes")
    mouth_z, mouth_width = _lengths(looks, "mouth")
    mouth_reach = _ROUND_MOUTH * mouth_width
    return [
        (eye_x + _BESIDE_EYE * eye_width, eye_z - _UNDER_EYE * eye_height, eye_z + _OVER_EYE * eye_height),
        (mouth_reach, mouth_z - mouth_reach, mouth_z + mouth_reach),
    ]


def face_uniforms(looks: Looks, expression: Array) -> dict[str, Any]:
    return {**_features(looks), "expression": expression.reshape(-1, 4)}


@functools.cache
def _features(looks: Looks) -> dict[str, Any]:
    face = looks.face
    half_widths, bottoms, tops = zip(*face_areas(looks), strict=True)
    return {
        "face_area": (-max(half_widths), min(bottoms), 2 * max(half_widths), max(tops) - min(bottoms)),
        "eyes": _lengths(looks, "eyes"),
        "mouth": _lengths(looks, "mouth"),
        "iris_size": face["iris_size"],
        "brow_thickness": CENTIMETRE * face["brow_thickness"],
        "face_colours": np.array([srgb(face[name]) for name in _COLOURS]),
    }


def _lengths(looks: Looks, key: str) -> tuple[float, ...]:
    return tuple(CENTIMETRE * length for length in looks.face[key])
