"""What hangs on the café's wall, which is at y = 0."""

import itertools

import numpy as np

from shufflepuck.render.gl.materials import BRASS, RUBBER, MeshMaterial
from shufflepuck.render.gl.meshes import Mesh
from shufflepuck.render.gl.shapes import arc, ball, box, lathe, tube
from shufflepuck.render.room.furniture import OAK

_HOOKS = (-5.8, -4.4, -3.0, -0.3, 1.1, 2.5, 3.9)  # m: the x of each, from which a string of lights hangs
_HOOK_HEIGHT = 1.5  # m
_SAG = 0.12  # as a share of a span
_BULB_SPACING = 0.27  # m
_BULB_COLOURS = ("#ffc46b", "#ff7fa8", "#ffc46b", "#7fe0ff")
_SHELF_PLACE = (0.15, -0.08, 0.95)  # m


def ornaments() -> list[Mesh]:
    return [*_string_of_lights(), *(mesh.at(*_SHELF_PLACE) for mesh in _trophies())]


def _string_of_lights() -> list[Mesh]:
    bulbs = itertools.cycle(
        [ball(MeshMaterial(colour, glow=7), radius=0.024, sides=8) for colour in _BULB_COLOURS]
    )
    meshes = []
    for left, right in itertools.pairwise(_HOOKS):
        span = right - left
        shares = np.linspace(0, 1, round(span / _BULB_SPACING) + 1)
        path = [
            (left + span * share, _HOOK_HEIGHT - 4 * _SAG * span * share * (1 - share)) for share in shares
        ]
        meshes.append(tube(RUBBER, path, radius=0.005).at(y=-0.06))
        meshes += [next(bulbs).at(x, y=-0.06, z=z - 0.03) for x, z in path[1:]]
    return meshes


def _trophies() -> list[Mesh]:
    """The champion's, on their shelf."""
    gold = BRASS._replace(glow=0.3)
    profile = [(0.05, 0), (0.05, 0.02), (0.012, 0.04), (0.012, 0.09), (0.06, 0.13), (0.075, 0.22), (0, 0.18)]
    cup = lathe(gold, profile, sides=12)
    handles = tube(gold, arc((0.07, 0.165), radius=0.04, degrees=(-110, 90)), radius=0.007).paired()
    sizes = {-0.26: 0.7, 0.0: 1.15, 0.26: 0.85}  # by x
    cups = [part.scaled(size, size, size).at(x) for x, size in sizes.items() for part in (cup, handles)]
    return [box(OAK, size=(0.8, 0.16, 0.03), steps=1).at(z=-0.015), *cups]
