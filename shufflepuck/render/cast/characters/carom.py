"""Carom: a brass billiards player, in a top hat, a monocle and a bow tie."""

from shufflepuck.render.cast.character import Character, Eyes, lit, plastic, torso, visor
from shufflepuck.render.gl.finishes import BRASS, RUBBER, Finish
from shufflepuck.render.gl.meshes import Mesh
from shufflepuck.render.gl.shapes import ball, box, cylinder, lathe, ring

_SHELL = plastic("#1f7a57")
_ACCENT = plastic("#c22f45")
_LIGHT = lit("#b6ff7a")


def _head() -> list[Mesh]:
    skull = box(BRASS, size=(0.22, 0.2, 0.21), bevel=0.08)
    face = visor(_LIGHT, width=0.18, height=0.13, front=0.11)
    monocle = ring(BRASS, radius=0.036, thickness=0.004, sides=16).facing_near()
    brim = cylinder(RUBBER, radius=0.165, height=0.012)
    crown = cylinder(RUBBER, radius=0.1, height=0.13, bevel=0.01)
    ribbon = cylinder(_ACCENT, radius=0.103, height=0.035).at(z=0.012)
    hat = [part.at(z=0.085).turned("y", -0.16) for part in (brim, crown, ribbon)]
    return [skull, face, monocle.at(x=0.044, y=-0.115, z=0.014), *hat]


def _body() -> list[Mesh]:
    jacket = torso(_SHELL, [(0.12, -0.2), (0.115, 0.05), (0.15, 0.25), (0.15, 0.34), (0.08, 0.39), (0, 0.4)])
    wing = lathe(_ACCENT, [(0.008, 0), (0.03, 0.055), (0, 0.056)], sides=8).facing_right().scaled(y=0.5)
    bow_tie = wing.at(y=-0.095, z=0.345).paired()
    shirt = ball(Finish("#efe9dc"), radius=0.07, sides=12).scaled(0.85, 0.4, 1.5).at(y=-0.09, z=0.26)
    buttons = [ball(BRASS, radius=0.011, sides=8).at(y=-0.1, z=z) for z in (0.06, 0.11)]
    return [jacket, bow_tie, shirt, *buttons]


CAROM = Character(
    head=_head,
    body=_body,
    sleeves=_SHELL,
    joints=_ACCENT,
    shoulder_half_width=0.17,
    shoulder_height=0.32,
    neck_length=0.2,
    arm_radius=0.023,
    eyes=Eyes(half_width=0.019, half_height=0.018, half_spacing=0.044, slant=0.15),
    fidget=0.8,
)
