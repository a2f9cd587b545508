"""The bar, and the shelves of bottles behind it. The wall is at y = 0."""

import random

from shufflepuck.render.gl.materials import BRASS, RUBBER, MeshMaterial, Pattern
from shufflepuck.render.gl.meshes import Mesh, merge
from shufflepuck.render.gl.shapes import box, cylinder, lathe, tube
from shufflepuck.render.room.furniture import OAK, WALNUT
from shufflepuck.render.room.stage import FLOOR

_COUNTER_TOP = FLOOR + 0.725  # m
_SHELF_HEIGHTS = (0.12, 0.5)  # m
_PLACES_ON_A_SHELF = 25
_STOCKED = 0.88  # the chance that a place has a bottle
_SEED = 4  # the same bottles stand there every time

_AMBER = "#ffa722"
_GREEN = "#2fd68f"
_BOTTLE_COLOURS = [_AMBER, _AMBER, "#e8701a", _GREEN, _GREEN, "#d8342f", "#4aa3d8"]
_BEER = MeshMaterial("#ffb43d", roughness=0.1, glow=0.7, pattern=Pattern.BOTTLE)
_PAPER = MeshMaterial("#cdb995", roughness=0.7, glow=0.06)
_COUNTER_LIGHT = MeshMaterial("#ffa24d", glow=2.5)
_SHELF_LIGHT = MeshMaterial("#ffb566", glow=5)


def bar() -> list[Mesh]:
    rng = random.Random(_SEED)
    shelves = [mesh for height in _SHELF_HEIGHTS for mesh in _shelf(height, rng)]
    return [*_counter(), *shelves, *_glasses(), *_taps()]


def _counter() -> list[Mesh]:
    middle = 3.05
    left = 1.1
    body = box(WALNUT, size=(4.0, 0.4, 0.68)).at(middle, y=-0.55, z=FLOOR + 0.34)
    polished = OAK._replace(roughness=0.2)
    top = box(polished, size=(4.15, 0.55, 0.05), bevel=0.02).at(middle, y=-0.57, z=FLOOR + 0.7)
    strip_light = box(_COUNTER_LIGHT, size=(4.0, 0.012, 0.012)).at(middle, y=-0.78, z=FLOOR + 0.62)
    foot_rail = tube(BRASS, [(left, FLOOR + 0.13), (5.0, FLOOR + 0.13)], radius=0.014).at(y=-0.85)
    slat = box(OAK, size=(0.07, 0.03, 0.6), bevel=0.012, steps=1)
    slat_spacing = 0.13
    slats = [slat.at(left + number * slat_spacing, y=-0.75, z=FLOOR + 0.3) for number in range(30)]
    return [body, top, strip_light, foot_rail, *slats]


def _shelf(height: float, rng: random.Random) -> list[Mesh]:
    middle = 2.85
    board = box(OAK, size=(3.5, 0.2, 0.028)).at(middle, y=-0.1, z=height - 0.014)
    strip_light = box(_SHELF_LIGHT, size=(3.4, 0.01, 0.008)).at(middle, y=-0.03, z=height + 0.004)
    first_place = 1.22
    spacing = 0.135
    bottles = []
    for place in range(_PLACES_ON_A_SHELF):
        if rng.random() < _STOCKED:
            bottle = _bottle(rng)
            nudge = rng.uniform(-0.02, 0.02)
            bottles.append(bottle.at(first_place + place * spacing + nudge, y=-0.11, z=height))
    return [board, strip_light, *bottles]


def _bottle(rng: random.Random) -> Mesh:
    radius = rng.uniform(0.028, 0.042)
    shoulder = rng.uniform(0.1, 0.17)
    mouth = shoulder + rng.uniform(0.06, 0.11)
    colour = rng.choice(_BOTTLE_COLOURS)
    glass = MeshMaterial(colour, roughness=0.12, glow=rng.uniform(0.3, 0.9), pattern=Pattern.BOTTLE)
    has_label = rng.choice([False, True])

    body = [(radius, 0), (radius, shoulder), (0.8 * radius, shoulder + 0.02)]
    neck = [(0.012, shoulder + 0.045), (0.011, mouth)]
    cap = cylinder(BRASS, radius=0.013, height=0.02, sides=8).at(z=mouth)
    parts = [lathe(glass, body + neck, sides=12), cap]
    if has_label:
        label = [(radius + 0.001, 0.3 * shoulder), (radius + 0.001, 0.7 * shoulder)]
        parts.append(lathe(_PAPER, label, sides=12))
    return merge(parts)


def _glasses() -> list[Mesh]:
    glass = lathe(_BEER, [(0, 0), (0.028, 0), (0.028, 0.002), (0.036, 0.1)], sides=12)
    return [glass.at(x, y=-0.7, z=_COUNTER_TOP) for x in (1.5, 2.2, 3.3)]


def _taps() -> list[Mesh]:
    pipe = cylinder(BRASS, radius=0.016, height=0.17, sides=8)
    lever = cylinder(RUBBER, radius=0.013, height=0.08, sides=8).at(y=-0.02, z=0.17)
    tap = merge([pipe, lever])
    return [tap.at(x, y=-0.45, z=_COUNTER_TOP) for x in (2.6, 2.7, 2.8)]
