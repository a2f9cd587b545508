"""The meshes of the puck and the paddles. Each stands on the origin."""

import math
from typing import NamedTuple

from shufflepuck.render.gl.finishes import STEEL, Finish
from shufflepuck.render.gl.meshes import Mesh, merge
from shufflepuck.render.gl.shapes import arc, ball, box, cylinder, lathe, ring
from shufflepuck.render.room.stage import Stage
from shufflepuck.table.geometry.paddle import BlockPaddle, RoundPaddle, paddle_of

_SIDES = 32  # these are seen from close by
_STUDS = 3
_MALLET_HEIGHT = 1.5  # in radii
_TALLEST_MALLET = 0.15  # m


class PaddleMesh(NamedTuple):
    mesh: Mesh
    knob_height: float  # m: where a figure holds it


def puck_mesh(stage: Stage) -> Mesh:
    """Dark studs show its spin."""
    radius = stage.puck_radius
    height = stage.puck_height
    plastic = Finish(stage.table.colours.puck, roughness=0.35, glow=0.55)
    disc = cylinder(plastic, radius=radius, height=height, bevel=0.25 * height, sides=_SIDES)
    lip = ring(plastic, radius=0.84 * radius, thickness=0.07 * radius, sides=_SIDES)
    stud = cylinder(Finish("#3a2500"), radius=0.15 * radius, height=0.1 * height, sides=12)
    first_stud = stud.at(x=0.48 * radius, z=0.95 * height)
    studs = [first_stud.turned("z", number * math.tau / _STUDS) for number in range(_STUDS)]
    return merge([disc, lip.at(z=height - 0.02 * radius), *studs])


def paddle_mesh(stage: Stage, colour: str) -> PaddleMesh:
    plastic = Finish(colour, roughness=0.33, metal=0.3, glow=0.13)
    neon = Finish(colour, glow=2)
    paddle = paddle_of(stage.table)
    match paddle:
        case RoundPaddle():
            return _mallet(stage, paddle, plastic, neon)
        case BlockPaddle():
            return _bat(stage, paddle, plastic, neon)


def _mallet(stage: Stage, paddle: RoundPaddle, plastic: Finish, neon: Finish) -> PaddleMesh:
    """It is modelled with a radius of 1."""
    foot = [(0.95, 0), (1, 0.05), (1, 0.08)]
    rim = arc((0.88, 0.34), radius=0.12, degrees=(0, 170), steps=5)
    dish = [(0.7, 0.22), (0.55, 0.19), (0.4, 0.25)]
    stem = [(0.31, 0.45), (0.29, 0.72)]
    knob = arc((0, 1.1), radius=0.4, degrees=(-35, 90), steps=7)
    body = lathe(plastic, [*foot, *rim, *dish, *stem, *knob], sides=_SIDES)
    band = ring(neon, radius=0.985, thickness=0.03, sides=_SIDES).at(z=0.14)

    radius = paddle.radius * stage.scale
    height = min(_MALLET_HEIGHT * radius, _TALLEST_MALLET)
    return PaddleMesh(merge([body, band]).scaled(radius, radius, height / _MALLET_HEIGHT), height)


def _bat(stage: Stage, paddle: BlockPaddle, plastic: Finish, neon: Finish) -> PaddleMesh:
    width, depth = stage.scaled(paddle.size)
    height = 1.1 * stage.rail_height
    knob_height = 2.1 * stage.rail_height
    stem_height = 0.8 * knob_height
    body = box(plastic, size=(width, depth, height), bevel=0.007).at(z=height / 2)
    stripe = box(neon, size=(0.86 * width, 0.2 * depth, 0.003), bevel=0.001, steps=1).at(z=height)
    stem = cylinder(STEEL, radius=0.2 * height, height=stem_height, sides=12)
    knob = ball(plastic, radius=0.45 * height).at(z=stem_height)
    return PaddleMesh(merge([body, stripe, stem, knob]), knob_height)
