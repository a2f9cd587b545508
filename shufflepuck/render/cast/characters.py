"""What each opponent looks like. It faces -y. A head's origin is its face; a body's is at table height."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from shufflepuck.render.gl.meshes import (
    BRASS,
    RUBBER,
    STEEL,
    Finish,
    Mesh,
    Pattern,
    arc,
    ball,
    box,
    cylinder,
    lathe,
    ring,
    tube,
)

_UPRIGHT = math.pi / 2


@dataclass(frozen=True)
class Character:
    shell: Finish
    accent: Finish
    light: str
    shoulders: tuple[float, float]  # half their width, and their height
    neck: float  # the face's height above the shoulders
    limb: float  # an arm's radius
    eyes: tuple[float, float, float, float]  # half width, half height, half spacing and slant
    fidget: float
    build: Callable[["Character"], tuple[list[Mesh], list[Mesh]]]  # the parts of its head, and of its body

    @property
    def glow(self) -> Finish:
        return Finish(self.light, glow=3)

    def visor(self, width: float, height: float, front: float) -> Mesh:
        face = Finish(self.light, 0.15, glow=4, pattern=Pattern.FACE)
        return box((width, 0.08, height), face, 0.036).at(y=0.04 - front)

    def torso(self, profile: list[tuple[float, float]], depth: float = 0.75) -> Mesh:
        return lathe(profile, self.shell, 20).scaled(1, depth, 1)


def _facing(mesh: Mesh) -> Mesh:
    return mesh.turned("x", _UPRIGHT)


def _sideways(mesh: Mesh) -> Mesh:
    return mesh.turned("y", _UPRIGHT)


def _pip(c: Character) -> tuple[list[Mesh], list[Mesh]]:
    stalk = tube([(0.05, 0.1), (0.07, 0.16), (0.11, 0.2)], 0.005, STEEL)
    head = [ball(0.135, c.shell, 24).scaled(1.1, 0.9, 0.95), c.visor(0.21, 0.14, 0.128), stalk.paired()]
    head += [ball(0.02, c.glow, 8).at(0.11, 0, 0.2).paired(), ball(0.04, c.accent, 12).at(0.14).paired()]
    body = [c.torso([(0.1, -0.2), (0.15, 0), (0.155, 0.08), (0.135, 0.18), (0.09, 0.26), (0, 0.28)])]
    body += [
        ring(0.075, 0.028, c.accent, 16).at(z=0.27),
        box((0.05, 0.02, 0.13), c.accent).turned("y", 0.2).at(0.04, -0.105, 0.19),
    ]
    return head, body


def _bollard(c: Character) -> tuple[list[Mesh], list[Mesh]]:
    helmet = lathe(
        [(0.175, 0), (0.175, 0.012), (0.14, 0.02), *arc(0, 0.02, 0.135, 5, 90, 5)], c.accent
    ).scaled(1, 0.9, 0.75)
    head = [
        box((0.27, 0.2, 0.18), c.shell, 0.04),
        c.visor(0.22, 0.125, 0.112),
        helmet.at(z=0.08),
        ball(0.026, c.glow, 12).at(0, -0.11, 0.135),
    ]
    stripe = box((0.04, 0.012, 0.09), RUBBER, 0.003, 1).turned("y", 0.6)
    body = [
        box((0.46, 0.26, 0.56), c.shell, 0.06).at(z=0.1),
        box((0.47, 0.27, 0.09), c.accent, 0.015).at(z=0.19),
    ]
    return head, body + [stripe.at(x * 0.08, -0.132, 0.19) for x in range(-2, 3)]


def _moxie(c: Character) -> tuple[list[Mesh], list[Mesh]]:
    spike = lathe([(0.034, 0), (0, 0.12)], c.glow, 8)
    head = [
        box((0.23, 0.2, 0.2), c.shell, 0.07),
        c.visor(0.19, 0.125, 0.11),
        box((0.2, 0.12, 0.05), STEEL, 0.02).at(0, -0.055, -0.092),
    ]
    head += [spike.at(z=0.085).turned("y", lean) for lean in (-0.5, 0, 0.5)]
    body = [c.torso([(0.1, -0.2), (0.11, 0.03), (0.17, 0.18), (0.23, 0.32), (0.2, 0.39), (0, 0.42)], 0.62)]
    body += [
        ring(0.115, 0.03, RUBBER, 16).scaled(1, 0.7, 1.3).at(z=0.07),
        _facing(cylinder(0.05, 0.02, BRASS, 0.006)).at(0, -0.09, 0.075),
    ]
    return head, [
        *body,
        ball(0.085, c.accent).at(0.24, 0, 0.37).paired(),
        _facing(ring(0.04, 0.009, c.glow, 16)).at(0, -0.135, 0.29),
    ]


def _echo(c: Character) -> tuple[list[Mesh], list[Mesh]]:
    cup = _sideways(cylinder(0.07, 0.05, c.accent, 0.018, 16)).at(0.12)
    head = [
        ball(0.125, c.shell, 24),
        c.visor(0.185, 0.135, 0.125),
        cup.paired(),
        tube(arc(0, 0.01, 0.15, 10, 170, 10), 0.014, RUBBER),
    ]
    head.append(_sideways(ring(0.06, 0.006, c.glow, 16)).at(0.168).paired())
    body = [
        box((0.29, 0.2, 0.56), c.shell, 0.07).at(z=0.1),
        _facing(cylinder(0.095, 0.012, RUBBER)).at(0, -0.097, 0.21),
    ]
    return head, body + [
        _facing(ring(radius, 0.005, c.glow, 20)).at(0, -0.11, 0.21) for radius in (0.025, 0.055, 0.085)
    ]


def _carom(c: Character) -> tuple[list[Mesh], list[Mesh]]:
    hat = [
        cylinder(0.165, 0.012, RUBBER),
        cylinder(0.1, 0.13, RUBBER, 0.01),
        cylinder(0.103, 0.035, c.accent).at(z=0.012),
    ]
    head = [
        box((0.22, 0.2, 0.21), BRASS, 0.08),
        c.visor(0.18, 0.13, 0.11),
        _facing(ring(0.036, 0.004, BRASS, 16)).at(0.044, -0.115, 0.014),
    ]
    head += [part.at(z=0.085).turned("y", -0.16) for part in hat]
    bow = (
        _sideways(lathe([(0.008, 0), (0.03, 0.055), (0, 0.056)], c.accent, 8))
        .scaled(1, 0.5, 1)
        .at(0, -0.095, 0.345)
    )
    body = [
        c.torso([(0.12, -0.2), (0.115, 0.05), (0.15, 0.25), (0.15, 0.34), (0.08, 0.39), (0, 0.4)]),
        bow.paired(),
    ]
    body.append(ball(0.07, Finish("#efe9dc"), 12).scaled(0.85, 0.4, 1.5).at(0, -0.09, 0.26))
    return head, body + [ball(0.011, BRASS, 8).at(0, -0.1, z) for z in (0.06, 0.11)]


def _vesper(c: Character) -> tuple[list[Mesh], list[Mesh]]:
    point = lathe([(0.022, 0), (0, 0.085)], BRASS, 8).at(z=0.1)
    head = [
        box((0.24, 0.21, 0.22), c.shell, 0.085, 4),
        c.visor(0.195, 0.135, 0.115),
        _facing(ring(0.185, 0.005, c.glow, 32)).at(0, 0.09, 0.03),
    ]
    head += [point.turned("y", lean) for lean in (-0.6, -0.3, 0, 0.3, 0.6)] + [
        _sideways(cylinder(0.045, 0.025, BRASS, 0.008, 12)).at(0.112).paired()
    ]
    body = [c.torso([(0.13, -0.2), (0.1, 0.06), (0.15, 0.22), (0.185, 0.34), (0.13, 0.4), (0, 0.41)], 0.68)]
    cape = (
        lathe([(0.3, -0.2), (0.25, 0.2), (0.2, 0.38), (0.11, 0.42), (0.16, 0.5)], Finish("#4a1f7a", 0.6), 20)
        .scaled(1, 0.35, 1)
        .at(y=0.09)
    )
    body += [
        cape,
        ball(0.034, c.glow, 12).at(0, -0.105, 0.28),
        _facing(ring(0.042, 0.008, BRASS, 16)).at(0, -0.118, 0.28),
    ]
    return head, body


def _guest(c: Character) -> tuple[list[Mesh], list[Mesh]]:
    head = [
        box((0.26, 0.2, 0.2), c.shell, 0.05),
        c.visor(0.21, 0.135, 0.112),
        cylinder(0.005, 0.18, STEEL, sides=8),
        ball(0.018, c.glow, 8).at(z=0.19),
    ]
    return head, [box((0.3, 0.2, 0.56), c.shell, 0.05).at(z=0.1), ball(0.035, c.glow, 12).at(0, -0.09, 0.25)]


def _plastic(colour: str) -> Finish:
    return Finish(colour, 0.28)


GUEST = Character(
    _plastic("#aeb3bd"),
    _plastic("#ff8531"),
    "#ffc04d",
    (0.19, 0.32),
    0.2,
    0.028,
    (0.018, 0.022, 0.046, 0),
    1,
    _guest,
)
CHARACTERS = {
    "pip": Character(
        _plastic("#9fe0c6"),
        _plastic("#ff7d6b"),
        "#c8fff0",
        (0.15, 0.19),
        0.23,
        0.02,
        (0.024, 0.03, 0.047, -0.3),
        3,
        _pip,
    ),
    "bollard": Character(
        _plastic("#7f8b99"),
        _plastic("#ffb81f"),
        "#ffd27a",
        (0.27, 0.3),
        0.17,
        0.04,
        (0.026, 0.01, 0.052, 0),
        0.3,
        _bollard,
    ),
    "moxie": Character(
        _plastic("#d6302f"),
        _plastic("#2b2933"),
        "#ffb02e",
        (0.25, 0.35),
        0.19,
        0.04,
        (0.024, 0.02, 0.044, 0.6),
        1.8,
        _moxie,
    ),
    "echo": Character(
        _plastic("#b9b3e6"),
        _plastic("#ff5fb0"),
        "#ff8fd4",
        (0.18, 0.31),
        0.21,
        0.025,
        (0.05, 0.018, 0, 0),
        1.2,
        _echo,
    ),
    "carom": Character(
        _plastic("#1f7a57"),
        _plastic("#c22f45"),
        "#b6ff7a",
        (0.17, 0.32),
        0.2,
        0.023,
        (0.019, 0.018, 0.044, 0.15),
        0.8,
        _carom,
    ),
    "vesper": Character(
        _plastic("#ece7df"),
        BRASS,
        "#ffb347",
        (0.2, 0.34),
        0.21,
        0.027,
        (0.026, 0.019, 0.046, 0.42),
        0.5,
        _vesper,
    ),
}
