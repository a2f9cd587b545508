"""Echo: one eye, headphones, and a loudspeaker in its chest."""

from shufflepuck.render.cast.character import Character, Eyes, lit, plastic, visor
from shufflepuck.render.gl.finishes import RUBBER
from shufflepuck.render.gl.meshes import Mesh
from shufflepuck.render.gl.shapes import arc, ball, box, cylinder, ring, tube

_SHELL = plastic("#b9b3e6")
_ACCENT = plastic("#ff5fb0")
_LIGHT = lit("#ff8fd4")


def _head() -> list[Mesh]:
    skull = ball(_SHELL, radius=0.125, sides=24)
    face = visor(_LIGHT, width=0.185, height=0.135, front=0.125)
    cup = cylinder(_ACCENT, radius=0.07, height=0.05, bevel=0.018, sides=16).facing_right().at(x=0.12)
    headband = tube(RUBBER, arc((0, 0.01), radius=0.15, degrees=(10, 170), steps=10), radius=0.014)
    cup_light = ring(_LIGHT, radius=0.06, thickness=0.006, sides=16).facing_right().at(x=0.168)
    return [skull, face, cup.paired(), headband, cup_light.paired()]


def _body() -> list[Mesh]:
    chest = box(_SHELL, size=(0.29, 0.2, 0.56), bevel=0.07).at(z=0.1)
    speaker = cylinder(RUBBER, radius=0.095, height=0.012).facing_near().at(y=-0.097, z=0.21)
    speaker_lights = [
        ring(_LIGHT, radius=radius, thickness=0.005, sides=20).facing_near().at(y=-0.11, z=0.21)
        for radius in (0.025, 0.055, 0.085)
    ]
    return [chest, speaker, *speaker_lights]


ECHO = Character(
    head=_head,
    body=_body,
    sleeves=_SHELL,
    joints=_ACCENT,
    shoulder_half_width=0.18,
    shoulder_height=0.31,
    neck_length=0.21,
    arm_radius=0.025,
    eyes=Eyes(half_width=0.05, half_height=0.018, half_spacing=0, slant=0),
    fidget=1.2,
)
