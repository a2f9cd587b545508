"""The plain robot that stands in for a user's bot or a second player."""

from shufflepuck.render.cast.character import Character, Eyes, lit, plastic, visor
from shufflepuck.render.gl.finishes import STEEL
from shufflepuck.render.gl.meshes import Mesh
from shufflepuck.render.gl.shapes import ball, box, cylinder

_SHELL = plastic("#aeb3bd")
_ACCENT = plastic("#ff8531")
_LIGHT = lit("#ffc04d")


def _head() -> list[Mesh]:
    skull = box(_SHELL, size=(0.26, 0.2, 0.2), bevel=0.05)
    face = visor(_LIGHT, width=0.21, height=0.135, front=0.112)
    antenna = cylinder(STEEL, radius=0.005, height=0.18, sides=8)
    bobble = ball(_LIGHT, radius=0.018, sides=8).at(z=0.19)
    return [skull, face, antenna, bobble]


def _body() -> list[Mesh]:
    chest = box(_SHELL, size=(0.3, 0.2, 0.56), bevel=0.05).at(z=0.1)
    pilot_light = ball(_LIGHT, radius=0.035, sides=12).at(y=-0.09, z=0.25)
    return [chest, pilot_light]


GUEST = Character(
    head=_head,
    body=_body,
    sleeves=_SHELL,
    joints=_ACCENT,
    shoulder_half_width=0.19,
    shoulder_height=0.32,
    neck_length=0.2,
    arm_radius=0.028,
    eyes=Eyes(half_width=0.018, half_height=0.022, half_spacing=0.046, slant=0),
    fidget=1,
)
