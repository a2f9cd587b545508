"""Pip: small and round, with antennae and a scarf."""

from shufflepuck.render.cast.character import Character, Eyes, lit, plastic, torso, visor
from shufflepuck.render.gl.finishes import STEEL
from shufflepuck.render.gl.meshes import Mesh
from shufflepuck.render.gl.shapes import ball, box, ring, tube

_SHELL = plastic("#9fe0c6")
_ACCENT = plastic("#ff7d6b")
_LIGHT = lit("#c8fff0")


def _head() -> list[Mesh]:
    skull = ball(_SHELL, radius=0.135, sides=24).scaled(1.1, 0.9, 0.95)
    face = visor(_LIGHT, width=0.21, height=0.14, front=0.128)
    antennae = tube(STEEL, [(0.05, 0.1), (0.07, 0.16), (0.11, 0.2)], radius=0.005).paired()
    bobbles = ball(_LIGHT, radius=0.02, sides=8).at(x=0.11, z=0.2).paired()
    ears = ball(_ACCENT, radius=0.04, sides=12).at(x=0.14).paired()
    return [skull, face, antennae, bobbles, ears]


def _body() -> list[Mesh]:
    belly = torso(_SHELL, [(0.1, -0.2), (0.15, 0), (0.155, 0.08), (0.135, 0.18), (0.09, 0.26), (0, 0.28)])
    scarf = ring(_ACCENT, radius=0.075, thickness=0.028, sides=16).at(z=0.27)
    scarf_end = box(_ACCENT, size=(0.05, 0.02, 0.13)).turned("y", 0.2).at(x=0.04, y=-0.105, z=0.19)
    return [belly, scarf, scarf_end]


PIP = Character(
    head=_head,
    body=_body,
    sleeves=_SHELL,
    joints=_ACCENT,
    shoulder_half_width=0.15,
    shoulder_height=0.19,
    neck_length=0.23,
    arm_radius=0.02,
    eyes=Eyes(half_width=0.024, half_height=0.03, half_spacing=0.047, slant=-0.3),
    fidget=3,
)
