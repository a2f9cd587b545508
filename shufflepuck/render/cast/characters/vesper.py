"""Vesper: the champion, with a crown, a halo and a cape."""

from shufflepuck.render.cast.character import Character, Eyes, lit, plastic, torso, visor
from shufflepuck.render.gl.finishes import BRASS, Finish
from shufflepuck.render.gl.meshes import Mesh
from shufflepuck.render.gl.shapes import ball, box, cylinder, lathe, ring

_SHELL = plastic("#ece7df")
_ACCENT = BRASS
_LIGHT = lit("#ffb347")


def _head() -> list[Mesh]:
    skull = box(_SHELL, size=(0.24, 0.21, 0.22), bevel=0.085, steps=4)
    face = visor(_LIGHT, width=0.195, height=0.135, front=0.115)
    halo = ring(_LIGHT, radius=0.185, thickness=0.005, sides=32).facing_near().at(y=0.09, z=0.03)
    prong = lathe(_ACCENT, [(0.022, 0), (0, 0.085)], sides=8).at(z=0.1)
    crown = [prong.turned("y", lean) for lean in (-0.6, -0.3, 0, 0.3, 0.6)]
    ear = cylinder(_ACCENT, radius=0.045, height=0.025, bevel=0.008, sides=12).facing_right().at(x=0.112)
    return [skull, face, halo, *crown, ear.paired()]


def _body() -> list[Mesh]:
    profile = [(0.13, -0.2), (0.1, 0.06), (0.15, 0.22), (0.185, 0.34), (0.13, 0.4), (0, 0.41)]
    chest = torso(_SHELL, profile, depth=0.68)
    velvet = Finish("#4a1f7a", roughness=0.6)
    drape = [(0.3, -0.2), (0.25, 0.2), (0.2, 0.38), (0.11, 0.42), (0.16, 0.5)]
    cape = torso(velvet, drape, depth=0.35).at(y=0.09)
    jewel = ball(_LIGHT, radius=0.034, sides=12).at(y=-0.105, z=0.28)
    setting = ring(_ACCENT, radius=0.042, thickness=0.008, sides=16).facing_near().at(y=-0.118, z=0.28)
    return [chest, cape, jewel, setting]


VESPER = Character(
    head=_head,
    body=_body,
    sleeves=_SHELL,
    joints=_ACCENT,
    shoulder_half_width=0.2,
    shoulder_height=0.34,
    neck_length=0.21,
    arm_radius=0.027,
    eyes=Eyes(half_width=0.026, half_height=0.019, half_spacing=0.046, slant=0.42),
    fidget=0.5,
)
