"""The neon sign on the café's wall."""

from typing import NamedTuple

from shufflepuck.render import palette
from shufflepuck.render.gl.materials import MeshMaterial
from shufflepuck.render.gl.meshes import Mesh, merge
from shufflepuck.render.gl.shapes import Curve, arc, box, tube


class _Letter(NamedTuple):
    """Measured in heights of a short letter, from the left of its baseline."""

    width: float
    strokes: list[Curve]


_LETTERS = {
    "s": _Letter(0.62, [arc((0.3, 0.75), 0.25, (20, 250), 9) + arc((0.32, 0.26), 0.26, (75, -165), 9)]),
    "h": _Letter(0.68, [[(0, 0), (0, 1.6)], [*arc((0.34, 0.66), 0.34, (180, 0), 8), (0.68, 0)]]),
    "u": _Letter(0.68, [[(0, 1), *arc((0.34, 0.34), 0.34, (180, 360), 8)], [(0.68, 1), (0.68, 0)]]),
    "f": _Letter(0.42, [[(0.15, 0), *arc((0.45, 1.3), 0.3, (180, 75), 5)], [(-0.08, 0.98), (0.45, 0.98)]]),
    "l": _Letter(0.22, [[(0.05, 1.6), *arc((0.25, 0.2), 0.2, (180, 280))]]),
    "e": _Letter(0.9, [[(0, 0.5), (0.9, 0.5)], arc((0.45, 0.5), 0.47, (0, 320), 14)]),
    "p": _Letter(0.9, [[(0, 1), (0, -0.55)], arc((0.45, 0.5), 0.46, (180, -180), 16)]),
    "c": _Letter(0.8, [arc((0.46, 0.5), 0.47, (45, 315), 12)]),
    "k": _Letter(0.68, [[(0, 0), (0, 1.6)], [(0.62, 1), (0, 0.38)], [(0.22, 0.6), (0.68, 0)]]),
}

_LETTER_HEIGHT = 0.135  # m
# These are in letter heights.
_SLANT = 0.14
_GAP = 0.27
_INDENT = 0.05
_BASELINE = -0.55


def neon_sign(colour: str) -> Mesh:
    """Centred on the origin, facing the near end."""
    backing = box(MeshMaterial("#17121c", roughness=0.9), size=(1.66, 0.02, 0.54), bevel=0.01).at(y=0.04)
    neon = MeshMaterial(colour, glow=7)
    letters = [tube(neon, stroke, radius=0.0085) for stroke in _written("shufflepuck")]
    return merge([*letters, _surround(), backing])


def _written(word: str) -> list[Curve]:
    """Its strokes, centred and in metres."""
    strokes = []
    left = _INDENT - sum(_LETTERS[letter].width + _GAP for letter in word) / 2
    for letter in word:
        for stroke in _LETTERS[letter].strokes:
            slanted = [(left + x + _SLANT * z, _BASELINE + z) for x, z in stroke]
            strokes.append([(x * _LETTER_HEIGHT, z * _LETTER_HEIGHT) for x, z in slanted])
        left += _LETTERS[letter].width + _GAP
    return strokes


def _surround() -> Mesh:
    right = 0.7
    top = 0.14
    corner_radius = 0.08
    path = [
        *arc((right, top), corner_radius, degrees=(0, 90)),
        *arc((-right, top), corner_radius, degrees=(90, 180)),
        *arc((-right, -top), corner_radius, degrees=(180, 270)),
        *arc((right, -top), corner_radius, degrees=(270, 360)),
    ]
    overlap = path[:2]  # which hides the join
    return tube(MeshMaterial(palette.NEAR, glow=5), path + overlap, radius=0.007)
