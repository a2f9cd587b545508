"""A puck or a mallet in one of its designs, seen large, on a clear background."""

from typing import Literal, NamedTuple

import moderngl
import numpy as np

from shufflepuck.render import palette
from shufflepuck.render.gl.camera import looking_at
from shufflepuck.render.gl.gpu import Gpu
from shufflepuck.render.gl.meshes import Solid
from shufflepuck.render.gl.transforms import IDENTITY
from shufflepuck.render.portrait import draw_alone
from shufflepuck.render.room.puck_and_paddles import paddle_mesh, puck_mesh
from shufflepuck.render.room.stage import Stage
from shufflepuck.table import Table

_FIELD_OF_VIEW = 25.0  # degrees
# In radii. A puck's design is on its top, and a mallet's stands up.
_EYES = {"puck": np.array([0, -2.9, 4.4]), "mallet": np.array([0, -5.2, 3.4])}
_AIMS = {"puck": np.array([0, 0, 0.15]), "mallet": np.array([0, 0, 0.6])}


class Item(NamedTuple):
    equipment: Literal["puck", "mallet"]
    design: str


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
        field_of_view=_FIELD_OF_VIEW,
        aspect=target.width / target.height,
    )
    draw_alone(gpu, [Solid(mesh, IDENTITY)], camera, target)
