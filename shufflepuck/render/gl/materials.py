"""What a surface is made of."""

import enum
from typing import NamedTuple


class Pattern(enum.IntEnum):
    """How a shader textures a surface. The shaders get these names as constants."""

    PLAIN = enum.auto()
    WOOD = enum.auto()
    BOTTLE = enum.auto()
    SKYLINE = enum.auto()
    FIGURE = enum.auto()
    FACE = enum.auto()
    BRICKS = enum.auto()
    PLANKS = enum.auto()
    SURFACE = enum.auto()
    RAIL = enum.auto()


class MeshMaterial(NamedTuple):
    colour: str
    roughness: float = 0.4  # from 0, a mirror, to 1
    metal: float = 0.0  # from 0 to 1
    glow: float = 0.0  # the light that it gives off, as a multiple of its colour
    pattern: Pattern = Pattern.PLAIN


STEEL = MeshMaterial("#c4c6cc", roughness=0.28, metal=1)
BRASS = MeshMaterial("#d8a650", roughness=0.3, metal=1)
RUBBER = MeshMaterial("#1b1a20", roughness=0.6)
