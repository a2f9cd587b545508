"""Moxie: a red prizefighter, with spikes and a champion's belt."""

from shufflepuck.render.cast.character import Character, Eyes, lit, plastic, torso, visor
from shufflepuck.render.gl.finishes import BRASS, RUBBER, STEEL
from shufflepuck.render.gl.meshes import Mesh
from shufflepuck.render.gl.shapes import ball, box, cylinder, lathe, ring

_SHELL = plastic("#d6302f")
_ACCENT = plastic("#2b2933")
_LIGHT = lit("#ffb02e")


def _head() -> list[Mesh]:
    skull = box(_SHELL, size=(0.23, 0.2, 0.2), bevel=0.07)
    face = visor(_LIGHT, width=0.19, height=0.125, front=0.11)
    jaw = box(STEEL, size=(0.2, 0.12, 0.05), bevel=0.02).at(y=-0.055, z=-0.092)
    spike = lathe(_LIGHT, [(0.034, 0), (0, 0.12)], sides=8).at(z=0.085)
    spikes = [spike.turned("y", lean) for lean in (-0.5, 0, 0.5)]
    return [skull, face, jaw, *spikes]


def _body() -> list[Mesh]:
    profile = [(0.1, -0.2), (0.11, 0.03), (0.17, 0.18), (0.23, 0.32), (0.2, 0.39), (0, 0.42)]
    chest = torso(_SHELL, profile, depth=0.62)
    belt = ring(RUBBER, radius=0.115, thickness=0.03, sides=16).scaled(y=0.7, z=1.3).at(z=0.07)
    buckle = cylinder(BRASS, radius=0.05, height=0.02, bevel=0.006).facing_near().at(y=-0.09, z=0.075)
    shoulder_pads = ball(_ACCENT, radius=0.085).at(x=0.24, z=0.37).paired()
    badge = ring(_LIGHT, radius=0.04, thickness=0.009, sides=16).facing_near().at(y=-0.135, z=0.29)
    return [chest, belt, buckle, shoulder_pads, badge]


MOXIE = Character(
    head=_head,
    body=_body,
    sleeves=_SHELL,
    joints=_ACCENT,
    shoulder_half_width=0.25,
    shoulder_height=0.35,
    neck_length=0.19,
    arm_radius=0.04,
    eyes=Eyes(half_width=0.024, half_height=0.02, half_spacing=0.044, slant=0.6),
    fidget=1.8,
)
