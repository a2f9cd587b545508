"""The mallets and pucks that a player can earn. A design is only an ornament, and changes no physics.

Each ornament is modelled for a mallet or a puck with a radius of 1.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from shufflepuck.render.gl.materials import BRASS, MeshMaterial
from shufflepuck.render.gl.meshes import Mesh
from shufflepuck.render.gl.shapes import arc, ball, box, cylinder, lathe, ring, tube

PLAIN = "plain"

_FILM = 0.03  # the thickness of paint on a puck
_DARK = "#3a2500"


class MalletDesign(NamedTuple):
    title: str
    handle: Callable[[MeshMaterial], list[Mesh]]  # given the side's plastic, of which the dish is always made


class PuckDesign(NamedTuple):
    title: str
    markings: Callable[[], list[Mesh]]  # they lie on z = 0, and show its spin


def _paint(colour: str) -> MeshMaterial:
    return MeshMaterial(colour, roughness=0.35, glow=0.3)


def _all_round(mesh: Mesh, count: int) -> list[Mesh]:
    return [mesh.turned("z", number * math.tau / count) for number in range(count)]


def _stem(plastic: MeshMaterial) -> Mesh:
    return lathe(plastic, [(0.4, 0.25), (0.31, 0.45), (0.29, 0.72), (0.33, 0.87)])


def _knob(plastic: MeshMaterial) -> list[Mesh]:
    return [_stem(plastic), lathe(plastic, arc((0, 1.1), radius=0.4, degrees=(-35, 90), steps=7))]


def _egg(plastic: MeshMaterial) -> list[Mesh]:
    cup = lathe(plastic, [(0.4, 0.25), (0.25, 0.4), (0.45, 0.6), (0.52, 0.85), (0.45, 0.85)])
    return [cup, ball(_paint("#fff3d6"), radius=0.45).scaled(z=1.35).at(z=1.05)]


def _nightcap(plastic: MeshMaterial) -> list[Mesh]:
    wool = _paint("#ffffff")
    cap = lathe(plastic, [(0.5, 0.25), (0.46, 0.7), (0.28, 1.15), (0.05, 1.5)])
    return [cap, ring(wool, radius=0.5, thickness=0.13).at(z=0.42), ball(wool, radius=0.22).at(z=1.52)]


def _cone(plastic: MeshMaterial) -> list[Mesh]:
    cone = lathe(plastic, [(0.56, 0.2), (0.15, 1.6), (0.15, 1.6), (0, 1.6)])
    bands = [[(0.48, 0.52), (0.41, 0.77)], [(0.33, 1.04), (0.26, 1.28)]]
    return [cone, *(lathe(_paint("#ffffff"), band) for band in bands)]


def _tusks(plastic: MeshMaterial) -> list[Mesh]:
    ivory = _paint("#fff3d6")
    root = tube(ivory, arc((0.3, 1.45), radius=0.42, degrees=(-90, 0)), radius=0.12)
    tip = lathe(ivory, [(0.12, 0), (0, 0.4)], sides=8).at(x=0.72, z=1.45)
    return [*_knob(plastic), root.paired(), tip.paired()]


def _glove(plastic: MeshMaterial) -> list[Mesh]:
    leather = _paint("#e8332c")
    fist = ball(leather, radius=0.48).scaled(y=0.85).at(z=1.15)
    thumb = ball(leather, radius=0.24).at(x=-0.4, y=-0.18, z=1.0)
    return [_stem(plastic), ring(_paint("#ffffff"), radius=0.3, thickness=0.11).at(z=0.68), fist, thumb]


def _horn(plastic: MeshMaterial) -> list[Mesh]:
    outside = [(0.2, 0.8), (0.26, 1.1), (0.42, 1.35), (0.68, 1.5)]
    inside = [(0.62, 1.52), (0.3, 1.3), (0, 1.0)]
    return [_stem(plastic), lathe(BRASS._replace(glow=0.25), outside + inside)]


def _brush(plastic: MeshMaterial) -> list[Mesh]:
    fur = lathe(plastic, [(0.4, 0.25), (0.24, 0.42), (0.42, 0.75), (0.47, 1.0), (0.42, 1.2)])
    return [fur, lathe(_paint("#ffffff"), [(0.42, 1.2), (0.26, 1.5), (0, 1.85)])]


def _top_hat(plastic: MeshMaterial) -> list[Mesh]:
    silk = MeshMaterial("#25222e", roughness=0.3)
    brim = cylinder(silk, radius=0.6, height=0.07).at(z=0.8)
    crown = cylinder(silk, radius=0.38, height=0.7).at(z=0.85)
    return [_stem(plastic), brim, crown, cylinder(plastic, radius=0.4, height=0.2).at(z=0.87)]


def _crown(plastic: MeshMaterial) -> list[Mesh]:
    gold = _paint("#ffc83d")
    prong = lathe(gold, [(0.14, 0), (0, 0.55)], sides=8).turned("y", 0.3).at(x=0.38, z=1.2)
    return [*_knob(plastic), ring(gold, radius=0.4, thickness=0.1).at(z=1.2), *_all_round(prong, 6)]


def _spot(colour: str, radius: float, coats: int = 1) -> Mesh:
    """What has more coats lies on top."""
    return cylinder(_paint(colour), radius=radius, height=coats * _FILM, sides=16)


def _bar(colour: str, length: float, width: float) -> Mesh:
    return box(_paint(colour), size=(length, width, 4 * _FILM), steps=1)


def _studs() -> list[Mesh]:
    stud = cylinder(MeshMaterial(_DARK), radius=0.15, height=_FILM, sides=12)
    return _all_round(stud.at(x=0.48), 3)


def _fried_egg() -> list[Mesh]:
    return [_spot("#ffffff", 0.76), ball(_paint("#ff9d14"), radius=0.34).scaled(z=0.4).at(x=0.2)]


def _moon() -> list[Mesh]:
    return [_spot("#ffffff", 0.76), _spot("#5b62d6", 0.5, coats=2).at(x=0.26)]


def _hazard() -> list[Mesh]:
    return [_bar(_DARK, 1.5, 0.2), *_all_round(_bar(_DARK, 1.05, 0.2).at(y=0.46), 2)]


def _snout() -> list[Mesh]:
    nostril = _spot("#6b2233", 0.16, coats=2).scaled(y=1.7).at(x=0.3)
    return [_spot("#ffaab4", 0.76), nostril.paired()]


def _star() -> list[Mesh]:
    point = lathe(_paint("#f0281e"), [(0.26, 0), (0, 0.8)], sides=4).facing_right().scaled(z=0.4)
    return _all_round(point, 5)


def _record() -> list[Mesh]:
    grooves = [ring(MeshMaterial(_DARK), radius=radius, thickness=0.035) for radius in (0.5, 0.66)]
    return [*grooves, _spot("#ff4fa3", 0.36), _spot("#ffffff", 0.11, coats=2).at(x=0.17)]


def _paw() -> list[Mesh]:
    toe = _spot("#b23c0c", 0.15).at(y=0.5)
    return [
        _spot("#b23c0c", 0.32).at(y=-0.16),
        *(toe.turned("z", angle) for angle in (-1.1, -0.38, 0.38, 1.1)),
    ]


def _billiard() -> list[Mesh]:
    loop = ring(MeshMaterial(_DARK), radius=0.18, thickness=0.06, sides=12).at(y=0.19, z=_FILM)
    return [_spot("#ffffff", 0.62), *_all_round(loop, 2)]


def _eye() -> list[Mesh]:
    glint = _spot("#ffffff", 0.14, coats=3).at(x=0.2, y=0.2)
    return [_spot("#ffa51f", 0.76), _spot("#1a1024", 0.4, coats=2), glint]


MALLETS = {
    PLAIN: MalletDesign("Plain", _knob),
    "egg": MalletDesign("Egg cup", _egg),
    "nightcap": MalletDesign("Nightcap", _nightcap),
    "cone": MalletDesign("Traffic cone", _cone),
    "tusks": MalletDesign("Tusks", _tusks),
    "glove": MalletDesign("Boxing glove", _glove),
    "horn": MalletDesign("Brass horn", _horn),
    "brush": MalletDesign("Fox brush", _brush),
    "top-hat": MalletDesign("Top hat", _top_hat),
    "crown": MalletDesign("Crown", _crown),
}

PUCKS = {
    PLAIN: PuckDesign("Plain", _studs),
    "fried-egg": PuckDesign("Sunny side", _fried_egg),
    "moon": PuckDesign("Moon", _moon),
    "hazard": PuckDesign("Hazard", _hazard),
    "snout": PuckDesign("Snout", _snout),
    "star": PuckDesign("Star", _star),
    "record": PuckDesign("Record", _record),
    "paw": PuckDesign("Paw print", _paw),
    "billiard": PuckDesign("Eight ball", _billiard),
    "eye": PuckDesign("Owl's eye", _eye),
}


class Designs(NamedTuple):
    """The keys of those in use. One that is not known stands for the plain one."""

    mallet: str = PLAIN  # the near side's
    puck: str = PLAIN
