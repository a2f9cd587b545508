"""The café's stools and side tables. Each stands on z = 0."""

import functools

from shufflepuck.render.gl.materials import STEEL, MeshMaterial, Pattern
from shufflepuck.render.gl.meshes import Mesh, merge
from shufflepuck.render.gl.shapes import ball, cylinder, lathe, ring

OAK = MeshMaterial("#7a4726", roughness=0.3, pattern=Pattern.WOOD)
WALNUT = MeshMaterial("#3d2417", roughness=0.4, pattern=Pattern.WOOD)

_LEATHER = MeshMaterial("#a3202c", roughness=0.36)
_CHINA = MeshMaterial("#e8e0d4", roughness=0.2)
_CANDLE_GLASS = MeshMaterial("#ff9d45", glow=2.6, pattern=Pattern.BOTTLE)
_FLAME = MeshMaterial("#ffc27a", glow=9)


@functools.cache
def stool(height: float) -> Mesh:
    underside = height - 0.04
    seat = cylinder(_LEATHER, radius=0.16, height=0.07, bevel=0.03).at(z=underside)
    trim = ring(STEEL, radius=0.155, thickness=0.01).at(z=underside)
    footrest = ring(STEEL, radius=0.1, thickness=0.008).at(z=0.38 * height)
    return merge([_pedestal(height, foot_radius=0.14), seat, trim, footrest])


def side_table() -> list[Mesh]:
    """With a candle, a cup and two stools."""
    underside = 0.56
    top = 0.59
    board = cylinder(OAK, radius=0.36, height=0.03, bevel=0.012, sides=40).at(z=underside)
    candle = cylinder(_CANDLE_GLASS, radius=0.032, height=0.08, sides=12).at(z=top)
    flame = ball(_FLAME, radius=0.011, sides=8).scaled(z=2).at(z=0.685)
    low_stool = stool(height=0.36)
    return [
        _pedestal(underside, foot_radius=0.18),
        board,
        candle,
        flame,
        _cup().at(x=0.17, y=-0.1, z=top),
        low_stool.at(x=-0.55, y=0.1),
        low_stool.at(x=0.36, y=0.5),
    ]


def _cup() -> Mesh:
    saucer = [(0, 0), (0.06, 0.004), (0.06, 0.008)]
    outside = [(0.025, 0.01), (0.038, 0.05)]
    inside = [(0.034, 0.05), (0, 0.03)]
    return lathe(_CHINA, [*saucer, *outside, *inside], sides=16)


def _pedestal(height: float, foot_radius: float) -> Mesh:
    foot = [(foot_radius, 0), (foot_radius, 0.012), (0.7 * foot_radius, 0.025), (0.04, 0.04)]
    stem = [(0.022, 0.07), (0.022, 0.08), (0.022, height)]
    return lathe(STEEL, foot + stem)
