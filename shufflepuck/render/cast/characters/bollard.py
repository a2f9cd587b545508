"""Bollard: broad and square, in a hard hat and hazard stripes."""

from shufflepuck.render.cast.character import Character, Eyes, lit, plastic, visor
from shufflepuck.render.gl.finishes import RUBBER
from shufflepuck.render.gl.meshes import Mesh
from shufflepuck.render.gl.shapes import arc, ball, box, lathe

_SHELL = plastic("#7f8b99")
_ACCENT = plastic("#ffb81f")
_LIGHT = lit("#ffd27a")


def _head() -> list[Mesh]:
    skull = box(_SHELL, size=(0.27, 0.2, 0.18), bevel=0.04)
    face = visor(_LIGHT, width=0.22, height=0.125, front=0.112)
    brim = [(0.175, 0), (0.175, 0.012), (0.14, 0.02)]
    dome = arc((0, 0.02), radius=0.135, degrees=(5, 90), steps=5)
    hard_hat = lathe(_ACCENT, [*brim, *dome]).scaled(y=0.9, z=0.75).at(z=0.08)
    lamp = ball(_LIGHT, radius=0.026, sides=12).at(y=-0.11, z=0.135)
    return [skull, face, hard_hat, lamp]


def _body() -> list[Mesh]:
    chest = box(_SHELL, size=(0.46, 0.26, 0.56), bevel=0.06).at(z=0.1)
    band = box(_ACCENT, size=(0.47, 0.27, 0.09), bevel=0.015).at(z=0.19)
    stripe = box(RUBBER, size=(0.04, 0.012, 0.09), bevel=0.003, steps=1).turned("y", 0.6)
    stripes = [stripe.at(x, y=-0.132, z=0.19) for x in (-0.16, -0.08, 0, 0.08, 0.16)]
    return [chest, band, *stripes]


BOLLARD = Character(
    head=_head,
    body=_body,
    sleeves=_SHELL,
    joints=_ACCENT,
    shoulder_half_width=0.27,
    shoulder_height=0.3,
    neck_length=0.17,
    arm_radius=0.04,
    eyes=Eyes(half_width=0.026, half_height=0.01, half_spacing=0.052, slant=0),
    fidget=0.3,
)
