"""The café's furnishings: its stools and side tables, the bar, and what hangs on the wall, at y = 0."""

import functools
import itertools
import random

import numpy as np

from shufflepuck.render.gl.materials import BRASS, RUBBER, STEEL, MeshMaterial, Pattern
from shufflepuck.render.gl.meshes import Mesh, merge
from shufflepuck.render.gl.shapes import arc, ball, box, cylinder, lathe, ring, tube
from shufflepuck.render.room.stage import FLOOR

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


_HOOKS = (-5.8, -4.4, -3.0, -0.3, 1.1, 2.5, 3.9)  # m: the x of each, from which a string of lights hangs
_HOOK_HEIGHT = 1.5  # m
_SAG = 0.12  # as a share of a span
_BULB_SPACING = 0.27  # m
_BULB_COLOURS = ("#ffc46b", "#ff7fa8", "#ffc46b", "#7fe0ff")
_SHELF_PLACE = (0.15, -0.08, 0.95)  # m


def ornaments() -> list[Mesh]:
    return [*_string_of_lights(), *(mesh.at(*_SHELF_PLACE) for mesh in _trophies())]


def _string_of_lights() -> list[Mesh]:
    bulbs = itertools.cycle(
        [ball(MeshMaterial(colour, glow=7), radius=0.024, sides=8) for colour in _BULB_COLOURS]
    )
    meshes = []
    for left, right in itertools.pairwise(_HOOKS):
        span = right - left
        shares = np.linspace(0, 1, round(span / _BULB_SPACING) + 1)
        path = [
            (left + span * share, _HOOK_HEIGHT - 4 * _SAG * span * share * (1 - share)) for share in shares
        ]
        meshes.append(tube(RUBBER, path, radius=0.005).at(y=-0.06))
        meshes += [next(bulbs).at(x, y=-0.06, z=z - 0.03) for x, z in path[1:]]
    return meshes


def _trophies() -> list[Mesh]:
    """The champion's, on their shelf."""
    gold = BRASS._replace(glow=0.3)
    profile = [(0.05, 0), (0.05, 0.02), (0.012, 0.04), (0.012, 0.09), (0.06, 0.13), (0.075, 0.22), (0, 0.18)]
    cup = lathe(gold, profile, sides=12)
    handles = tube(gold, arc((0.07, 0.165), radius=0.04, degrees=(-110, 90)), radius=0.007).paired()
    sizes = {-0.26: 0.7, 0.0: 1.15, 0.26: 0.85}  # by x
    cups = [part.scaled(size, size, size).at(x) for x, size in sizes.items() for part in (cup, handles)]
    return [box(OAK, size=(0.8, 0.16, 0.03), steps=1).at(z=-0.015), *cups]
