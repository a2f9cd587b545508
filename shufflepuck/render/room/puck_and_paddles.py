"""The meshes of the puck and the paddles. Each stands on the origin."""

from typing import NamedTuple

from shufflepuck.render.designs import MALLETS, PLAIN, PUCKS
from shufflepuck.render.gl.materials import MeshMaterial
from shufflepuck.render.gl.meshes import Mesh, merge
from shufflepuck.render.gl.shapes import arc, box, cylinder, lathe, ring
from shufflepuck.render.room.stage import Stage
from shufflepuck.table.geometry.paddle import BlockPaddle, RoundPaddle, paddle_of

_SIDES = 32  # these are seen from close by
_MALLET_HEIGHT = 1.5  # in radii
_TALLEST_MALLET = 0.15  # m


class PaddleMesh(NamedTuple):
    mesh: Mesh
    knob_height: float  # m: where a figure holds it


def puck_mesh(stage: Stage, design: str = PLAIN) -> Mesh:
    """Its markings show its spin."""
    radius = stage.puck_radius
    height = stage.puck_height
    plastic = MeshMaterial(stage.table.colours.puck, roughness=0.35, glow=0.55)
    disc = cylinder(plastic, radius=radius, height=height, bevel=0.25 * height, sides=_SIDES)
    lip = ring(plastic, radius=0.84 * radius, thickness=0.07 * radius, sides=_SIDES)
    markings = merge(PUCKS.get(design, PUCKS[PLAIN]).markings()).scaled(radius, radius, radius)
    return merge([disc, lip.at(z=height - 0.02 * radius), markings.at(z=height)])


def paddle_mesh(stage: Stage, colour: str, design: str = PLAIN) -> PaddleMesh:
    plastic = MeshMaterial(colour, roughness=0.33, metal=0.3, glow=0.13)
    neon = MeshMaterial(colour, glow=2)
    handle = merge(MALLETS.get(design, MALLETS[PLAIN]).handle(plastic))
    paddle = paddle_of(stage.table)
    match paddle:
        case RoundPaddle():
            return _mallet(stage, paddle, plastic, neon, handle)
        case BlockPaddle():
            return _bat(stage, paddle, plastic, neon, handle)


def _mallet(
    stage: Stage, paddle: RoundPaddle, plastic: MeshMaterial, neon: MeshMaterial, handle: Mesh
) -> PaddleMesh:
    """It is modelled with a radius of 1."""
    foot = [(0.95, 0), (1, 0.05), (1, 0.08)]
    rim = arc((0.88, 0.34), radius=0.12, degrees=(0, 170), steps=5)
    dish = [(0.7, 0.22), (0.55, 0.19), (0.4, 0.25)]
    body = lathe(plastic, [*foot, *rim, *dish], sides=_SIDES)
    band = ring(neon, radius=0.985, thickness=0.03, sides=_SIDES).at(z=0.14)

    radius = paddle.radius * stage.scale
    height = min(_MALLET_HEIGHT * radius, _TALLEST_MALLET)
    return PaddleMesh(merge([body, band, handle]).scaled(radius, radius, height / _MALLET_HEIGHT), height)


def _bat(
    stage: Stage, paddle: BlockPaddle, plastic: MeshMaterial, neon: MeshMaterial, handle: Mesh
) -> PaddleMesh:
    width, depth = stage.scaled(paddle.size)
    height = 1.1 * stage.rail_height
    knob_height = 2.1 * stage.rail_height
    handle_scale = 1.15 * height
    body = box(plastic, size=(width, depth, height), bevel=0.007).at(z=height / 2)
    stripe = box(neon, size=(0.86 * width, 0.2 * depth, 0.003), bevel=0.001, steps=1).at(z=height)
    handle = handle.scaled(handle_scale, handle_scale, handle_scale).at(z=0.4 * height)
    return PaddleMesh(merge([body, stripe, handle]), knob_height)
