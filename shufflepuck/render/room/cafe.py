"""The café around the table, and its lamps."""

import math
import random

import numpy as np

from shufflepuck.render import palette
from shufflepuck.render.gl.meshes import (
    BRASS,
    RUBBER,
    STEEL,
    Array,
    Finish,
    Mesh,
    Pattern,
    arc,
    ball,
    box,
    cylinder,
    lathe,
    merge,
    panel,
    ring,
    tube,
)
from shufflepuck.render.palette import linear
from shufflepuck.render.room.stage import FLOOR, Stage

_BEHIND = 1.55  # from the table's far edge to the wall
_OAK = Finish("#7a4726", 0.3, pattern=Pattern.WOOD)
_WALNUT = Finish("#3d2417", 0.4, pattern=Pattern.WOOD)
_LEATHER = Finish("#a3202c", 0.36)
_BULB = Finish("#ffc27a", glow=9)

# Each letter's strokes, in a box one unit high, and its width.
_LETTERS: dict[str, tuple[list[list[tuple[float, float]]], float]] = {
    "s": ([arc(0.3, 0.75, 0.25, 20, 250, 9) + arc(0.32, 0.26, 0.26, 75, -165, 9)], 0.62),
    "h": ([[(0, 0), (0, 1.6)], [*arc(0.34, 0.66, 0.34, 180, 0, 8), (0.68, 0)]], 0.68),
    "u": ([[(0, 1), *arc(0.34, 0.34, 0.34, 180, 360, 8)], [(0.68, 1), (0.68, 0)]], 0.68),
    "f": ([[(0.15, 0), *arc(0.45, 1.3, 0.3, 180, 75, 5)], [(-0.08, 0.98), (0.45, 0.98)]], 0.42),
    "l": ([[(0.05, 1.6), *arc(0.25, 0.2, 0.2, 180, 280)]], 0.22),
    "e": ([[(0, 0.5), (0.9, 0.5)], arc(0.45, 0.5, 0.47, 0, 320, 14)], 0.9),
    "p": ([[(0, 1), (0, -0.55)], arc(0.45, 0.5, 0.46, 180, -180, 16)], 0.9),
    "c": ([arc(0.46, 0.5, 0.47, 45, 315, 12)], 0.8),
    "k": ([[(0, 0), (0, 1.6)], [(0.62, 1), (0, 0.38)], [(0.22, 0.6), (0.68, 0)]], 0.68),
}


def lamps(stage: Stage) -> tuple[Array, Array]:
    """Places and colours. Moving things are lit by the first few only."""
    wall, side = stage.far_edge + _BEHIND, _side_tables(stage)
    placed = [
        ((0.25, -0.1, 2.2), linear("#fff1de", 3.5)),
        ((-0.4, stage.far_edge - 0.9, 1.05), linear("#ffe3cf", 0.7)),
        ((-1.65, wall - 0.35, 0.42), linear(stage.table.colours.neon, 0.95)),
        ((1.9, wall - 0.45, 0.72), linear("#ffa24d", 0.75)),
        ((0.0, wall - 0.5, 1.0), linear("#6f7dff", 0.5)),
        ((-side, wall - 1.15, 0.02), linear("#ffa959", 0.16)),
        ((0.0, -stage.far_edge - 0.25, -0.35), linear(palette.NEAR, 0.16)),
        ((-3.9, wall - 0.6, 0.5), linear("#7f95ff", 0.35)),
        ((3.7, wall - 0.5, 0.72), linear("#ffa24d", 0.55)),
        ((side + 0.5, wall - 1.7, 0.5), linear("#ffb070", 0.3)),
    ]
    return np.array([place for place, _ in placed]), np.array([colour for _, colour in placed])


def _side_tables(stage: Stage) -> float:
    return max(1.75, stage.half_width + 0.85)


def room_meshes(stage: Stage) -> list[Mesh]:
    wall, side = stage.far_edge + _BEHIND, _side_tables(stage)
    against_wall = [
        panel(60, 20, Finish("#6e4a44", 0.8, pattern=Pattern.BRICKS))
        .turned("x", math.pi / 2)
        .at(z=FLOOR + 10),
        *_wainscot(),
        *(mesh.at(-1.65, -0.06, 0.36) for mesh in _sign(stage.table.colours.neon)),
        *(mesh.at(-3.9, -0.02, 0.4) for mesh in _window()),
        *_bar(),
    ]
    return [
        panel(60, 60, Finish("#4f3322", 0.33, pattern=Pattern.PLANKS)).at(z=FLOOR),
        *(mesh.at(y=wall) for mesh in against_wall),
        *(_stool(0.5).at(x, wall - 1.02, FLOOR) for x in (1.45, 2.05, 2.65, 3.25, 3.85)),
        *(
            mesh.at(x, wall - y, FLOOR)
            for x, y in ((-side, 1.15), (-side - 1.7, 0.9))
            for mesh in _cafe_table()
        ),
    ]


def _wainscot() -> list[Mesh]:
    board = box((0.42, 0.03, 0.34), _WALNUT, 0.012, 1)
    boards = [board.at(x / 2, -0.02, FLOOR + 0.27) for x in range(-16, 3)]
    return [
        box((60, 0.04, 0.5), _WALNUT).at(z=FLOOR + 0.25),
        box((60, 0.09, 0.035), _OAK).at(z=FLOOR + 0.5),
        *boards,
    ]


def _sign(colour: str) -> list[Mesh]:
    strokes, x = [], 0.0
    for letter in "shufflepuck":
        paths, width = _LETTERS[letter]
        strokes += [[(x + px + 0.14 * pz, pz) for px, pz in path] for path in paths]
        x += width + 0.27
    size, neon = 0.135, Finish(colour, glow=7)
    letters = [
        tube([((px - x / 2 + 0.05) * size, (pz - 0.55) * size) for px, pz in path], 0.0085, neon)
        for path in strokes
    ]
    corners = ((1, 1, 0), (-1, 1, 90), (-1, -1, 180), (1, -1, 270))
    outline = [
        point for sx, sz, start in corners for point in arc(0.7 * sx, 0.14 * sz, 0.08, start, start + 90)
    ]
    backing = box((1.66, 0.02, 0.54), Finish("#17121c", 0.9), 0.01).at(y=0.04)
    return [*letters, tube([*outline, *outline[:2]], 0.007, Finish(palette.NEAR, glow=5)), backing]


def _window() -> list[Mesh]:
    glass = panel(1.5, 1.0, Finish("#000000", 0.9, pattern=Pattern.SKYLINE)).turned("x", math.pi / 2)
    uprights = [box((0.045, 0.07, 1.04), _WALNUT).at(x) for x in (-0.75, -0.25, 0.25, 0.75)]
    return [glass, *uprights, *(box((1.6, 0.1, 0.045), _WALNUT).at(z=z) for z in (-0.5, 0.5))]


def _bar() -> list[Mesh]:
    rng = random.Random(4)
    meshes = [
        box((4.0, 0.4, 0.68), _WALNUT).at(3.05, -0.55, FLOOR + 0.34),
        box((4.15, 0.55, 0.05), _OAK._replace(roughness=0.2), 0.02).at(3.05, -0.57, FLOOR + 0.7),
        box((4.0, 0.012, 0.012), Finish("#ffa24d", glow=2.5)).at(3.05, -0.78, FLOOR + 0.62),
        tube([(1.1, FLOOR + 0.13), (5.0, FLOOR + 0.13)], 0.014, BRASS).at(y=-0.85),
        *(box((0.07, 0.03, 0.6), _OAK, 0.012, 1).at(1.1 + k * 0.13, -0.75, FLOOR + 0.3) for k in range(30)),
    ]
    for height in (0.12, 0.5):
        meshes.append(box((3.5, 0.2, 0.028), _OAK).at(2.85, -0.1, height - 0.014))
        meshes.append(box((3.4, 0.01, 0.008), Finish("#ffb566", glow=5)).at(2.85, -0.03, height + 0.004))
        meshes += [
            _bottle(rng).at(1.22 + k * 0.135 + rng.uniform(-0.02, 0.02), -0.11, height)
            for k in range(25)
            if rng.random() < 0.88
        ]
    glass = lathe(
        [(0, 0), (0.028, 0), (0.028, 0.002), (0.036, 0.1)],
        Finish("#ffb43d", 0.1, glow=0.7, pattern=Pattern.BOTTLE),
        12,
    )
    tap = merge(
        [cylinder(0.016, 0.17, BRASS, sides=8), cylinder(0.013, 0.08, RUBBER, sides=8).at(0, -0.02, 0.17)]
    )
    meshes += [glass.at(x, -0.7, FLOOR + 0.725) for x in (1.5, 2.2, 3.3)]
    return meshes + [tap.at(x, -0.45, FLOOR + 0.725) for x in (2.6, 2.7, 2.8)]


def _bottle(rng: random.Random) -> Mesh:
    radius, body, neck = rng.uniform(0.028, 0.042), rng.uniform(0.1, 0.17), rng.uniform(0.06, 0.11)
    colour = rng.choice(["#ffa722", "#ffa722", "#e8701a", "#2fd68f", "#2fd68f", "#d8342f", "#4aa3d8"])
    glass = Finish(colour, 0.12, glow=rng.uniform(0.3, 0.9), pattern=Pattern.BOTTLE)
    profile = [
        (radius, 0),
        (radius, body),
        (0.8 * radius, body + 0.02),
        (0.012, body + 0.045),
        (0.011, body + neck),
    ]
    label = lathe(
        [(radius + 0.001, 0.3 * body), (radius + 0.001, 0.7 * body)], Finish("#cdb995", 0.7, glow=0.06), 12
    )
    return merge(
        [
            lathe(profile, glass, 12),
            cylinder(0.013, 0.02, BRASS, sides=8).at(z=body + neck),
            *[label][: rng.randrange(2)],
        ]
    )


def _pedestal(height: float, foot: float) -> Mesh:
    return lathe(
        [
            (foot, 0),
            (foot, 0.012),
            (0.7 * foot, 0.025),
            (0.04, 0.04),
            (0.022, 0.07),
            (0.022, 0.08),
            (0.022, height),
        ],
        STEEL,
    )


def _stool(height: float) -> Mesh:
    seat = cylinder(0.16, 0.07, _LEATHER, 0.03).at(z=height - 0.04)
    trim = ring(0.155, 0.01, STEEL).at(z=height - 0.04)
    return merge([_pedestal(height, 0.14), seat, trim, ring(0.1, 0.008, STEEL).at(z=0.38 * height)])


def _cafe_table() -> list[Mesh]:
    cup = lathe(
        [(0, 0), (0.06, 0.004), (0.06, 0.008), (0.025, 0.01), (0.038, 0.05), (0.034, 0.05), (0, 0.03)],
        Finish("#e8e0d4", 0.2),
        16,
    )
    return [
        _pedestal(0.56, 0.18),
        cylinder(0.36, 0.03, _OAK, 0.012, 40).at(z=0.56),
        cylinder(0.032, 0.08, Finish("#ff9d45", glow=2.6, pattern=Pattern.BOTTLE), sides=12).at(z=0.59),
        ball(0.011, _BULB, 8).scaled(1, 1, 2).at(z=0.685),
        cup.at(0.17, -0.1, 0.59),
        _stool(0.36).at(-0.55, 0.1),
        _stool(0.36).at(0.36, 0.5),
    ]
