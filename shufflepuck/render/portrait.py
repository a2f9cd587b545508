"""A character, a puck or a mallet by itself, on a clear background."""

from typing import Literal, NamedTuple

import moderngl
import numpy as np

from shufflepuck.render import palette
from shufflepuck.render.figures.figure import Figure
from shufflepuck.render.figures.looks import looks_of
from shufflepuck.render.figures.modelling import Detail
from shufflepuck.render.gl.camera import Camera, looking_at
from shufflepuck.render.gl.gpu import Gpu, Pool, scaled
from shufflepuck.render.gl.gpu_meshes import GpuMeshes
from shufflepuck.render.gl.materials import Pattern
from shufflepuck.render.gl.meshes import Group, Solid
from shufflepuck.render.gl.transforms import IDENTITY
from shufflepuck.render.passes.figures import FacePainter
from shufflepuck.render.passes.impostors import SOLID_SAMPLES, Bounds, Impostor
from shufflepuck.render.room.puck_and_paddles import paddle_mesh, puck_mesh
from shufflepuck.render.room.stage import Stage
from shufflepuck.table import Table

_CAMERA_FROM_FACE = np.array([0.4, -2.1, 0.2])  # m
_AIM_FROM_FACE = np.array([0, 0, 0.03])  # m
_FIELD_OF_VIEW = 19.0  # degrees
_FURTHEST_DEPTH = b"\xff\xff\xff\xff"  # one texel of it: there is no room to hide behind

_ITEM_FIELD_OF_VIEW = 25.0  # degrees
# In radii. A puck's design is on its top, and a mallet's stands up.
_EYES = {"puck": np.array([0, -2.9, 4.4]), "mallet": np.array([0, -5.2, 3.4])}
_AIMS = {"puck": np.array([0, 0, 0.15]), "mallet": np.array([0, 0, 0.6])}


class Item(NamedTuple):
    equipment: Literal["puck", "mallet"]
    design: str


def draw_portrait(gpu: Gpu, name: str, target: moderngl.Framebuffer) -> None:
    """From the chest up."""
    looks = looks_of(name)
    figure = Figure(looks, looks.acts["rest"].middle)
    face = figure.position_of("head")
    aspect = target.width / target.height
    camera = looking_at(
        face + _CAMERA_FROM_FACE, face + _AIM_FROM_FACE, field_of_view=_FIELD_OF_VIEW, aspect=aspect
    )
    draw_alone(gpu, figure.solids(Detail.FINE), camera, target)


def draw_item(gpu: Gpu, item: Item, target: moderngl.Framebuffer) -> None:
    table = Table()
    stage = Stage.of(table)
    if item.equipment == "puck":
        mesh, radius = puck_mesh(stage, item.design), stage.puck_radius
    else:
        mesh, radius = paddle_mesh(stage, palette.NEAR, item.design).mesh, table.paddle.radius * stage.scale
    camera = looking_at(
        radius * _EYES[item.equipment],
        radius * _AIMS[item.equipment],
        field_of_view=_ITEM_FIELD_OF_VIEW,
        aspect=target.width / target.height,
    )
    draw_alone(gpu, [Solid(mesh, IDENTITY)], camera, target)


def draw_alone(gpu: Gpu, solids: Group, camera: Camera, target: moderngl.Framebuffer) -> None:
    pool = Pool(gpu)
    uniforms: dict[str, object] = {
        "scenery_depths": pool.texture((1, 1), data=_FURTHEST_DEPTH),
        "brightness": 1.0,
    }
    if any(solid.mesh.pattern is Pattern.FACE for solid in solids):
        uniforms["face"] = pool.own(FacePainter(gpu)).paint(
            solids, camera, scaled(target.size, SOLID_SAMPLES)
        )
    impostor = pool.own(Impostor(gpu, target.size))
    impostor.render(solids, Bounds(0, 0, *target.size), pool.own(GpuMeshes(gpu)), camera, uniforms)
    target.use()
    target.clear()
    gpu.blend()
    impostor.show()
    pool.release()
