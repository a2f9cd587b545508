"""The story's ten mugs, over the bar. A regular's is filled and lit once the player has won that round."""

import functools
from typing import NamedTuple

from shufflepuck.render import palette
from shufflepuck.render.gl.materials import BRASS, MeshMaterial
from shufflepuck.render.gl.meshes import Mesh, merge
from shufflepuck.render.gl.shapes import Curve, arc, ball, box, cylinder, tube
from shufflepuck.render.room.furniture import OAK

GLAZES = {  # in the tournament's order
    "pip": "#ffd633",
    "mallow": "#7f9cf5",
    "bollard": "#aebbd0",
    "tusk": "#2fb35c",
    "moxie": "#f0402e",
    "echo": "#b99cf0",
    "juke": "#ff7d21",
    "carom": "#d45cf0",
    "vesper": "#7a74e8",
}

_FIRST_X = 0.86  # m
_SPACING = 0.212  # m
_SHELF_HEIGHT = 0.88  # m
_FROM_WALL = 0.12  # m
_RADIUS = 0.068  # m
_HEIGHT = 0.18  # m
_OWN_SCALE = 1.25  # of the tenth, once it is the player's

_UNLIT_CHINA = MeshMaterial("#6a6a80", roughness=0.3, glow=0.12)
_FROTH = MeshMaterial("#fff4dc", roughness=0.9, glow=0.8)
_LAMP = MeshMaterial(palette.GOLD, glow=7)
_DARK_PAINT = MeshMaterial("#140f1c", roughness=0.9)

# The strokes of each initial, in a square from -1 to 1.
_LETTER_SIZE = 0.032, 0.048  # m: half its width and height
_STEM = [(-0.8, -1.0), (-0.8, 1.0)]
_INITIALS: dict[str, list[Curve]] = {
    "p": [_STEM, [(-0.8, 1), *arc((0.25, 0.42), 0.58, (90, -90)), (-0.8, -0.16)]],
    "m": [[(-1, -1), (-1, 1)], [(-1, 1), (0, -0.3)], [(0, -0.3), (1, 1)], [(1, 1), (1, -1)]],
    "b": [_STEM, *([(-0.8, z + 0.5), *arc((0.3, z), 0.5, (90, -90)), (-0.8, z - 0.5)] for z in (-0.5, 0.5))],
    "t": [[(-1, 1), (1, 1)], [(0, 1), (0, -1)]],
    "e": [_STEM, *([(-0.8, z), (0.8, z)] for z in (-1.0, 0.0, 1.0))],
    "j": [[(0.6, 1), *arc((-0.1, -0.3), 0.7, (0, -170))]],
    "c": [arc((0.1, 0), 1, (45, 315), steps=8)],
    "v": [[(-0.9, 1), (0, -1)], [(0, -1), (0.9, 1)]],
    "y": [[(-0.9, 1), (0, 0)], [(0.9, 1), (0, 0)], [(0, 0), (0, -1)]],
}


class Wins(NamedTuple):
    """What the mugs show."""

    beaten: frozenset[str] = frozenset()  # in the present tournament
    has_title: bool = False  # from any tournament


NO_WINS = Wins()


@functools.lru_cache(maxsize=2)
def mugs(wins: Wins) -> Mesh:
    """On their shelf, with the wall at y = 0."""
    row = [
        _full_mug(glaze, name[0]) if name in wins.beaten else _empty_mug(glaze, name[0])
        for name, glaze in GLAZES.items()
    ]
    if wins.has_title:
        row.append(_full_mug(palette.GOLD, "y").scaled(_OWN_SCALE, _OWN_SCALE, _OWN_SCALE))
    else:
        row.append(_mug(_UNLIT_CHINA._replace(colour="#e8e4dc")))
    length = len(row) * _SPACING
    shelf = box(OAK, size=(length, 2 * _FROM_WALL, 0.028)).at(x=(length - _SPACING) / 2, z=-0.014)
    placed = [mug.at(x=number * _SPACING) for number, mug in enumerate(row)]
    return merge([shelf, *placed]).at(_FIRST_X, -_FROM_WALL, _SHELF_HEIGHT)


def _empty_mug(glaze: str, initial: str) -> Mesh:
    return merge([_mug(_UNLIT_CHINA), _letter(MeshMaterial(glaze, glow=0.8), initial)])


def _full_mug(glaze: str, initial: str) -> Mesh:
    """With a head of froth, and a lamp on the shelf's edge."""
    bubbles = [(-0.036, 0.0, 0.04), (0.0, 0.012, 0.048), (0.038, 0.0, 0.038)]  # x, height and radius
    froth = [ball(_FROTH, radius=radius, sides=8).at(x, -0.012, _HEIGHT + z) for x, z, radius in bubbles]
    lamp = box(_LAMP, size=(2 * _RADIUS, 0.012, 0.016), steps=1).at(y=-_FROM_WALL - 0.006, z=-0.014)
    china = MeshMaterial(glaze, roughness=0.25, glow=0.6)
    return merge([_mug(china), _letter(_DARK_PAINT, initial), *froth, lamp])


def _mug(china: MeshMaterial) -> Mesh:
    cup = cylinder(china, radius=_RADIUS, height=_HEIGHT, bevel=0.012, sides=16)
    handle = tube(china, arc((_RADIUS, _HEIGHT / 2), 0.046, degrees=(-100, 100), steps=6), radius=0.011)
    foot = cylinder(BRASS, radius=1.06 * _RADIUS, height=0.014, sides=16)
    return merge([cup, handle, foot])


def _letter(paint: MeshMaterial, initial: str) -> Mesh:
    across, up = _LETTER_SIZE
    strokes = [[(x * across, z * up) for x, z in stroke] for stroke in _INITIALS[initial]]
    return merge(tube(paint, stroke, radius=0.0085) for stroke in strokes).at(y=-_RADIUS, z=0.52 * _HEIGHT)
