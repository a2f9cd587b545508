"""What each kind of obstacle looks like. A new one is an entry in `STILL` or in `MOVING`."""

import enum
from collections.abc import Callable
from typing import NamedTuple

from shufflepuck.physics.outlines import Outline
from shufflepuck.render.gl.finishes import STEEL, Finish, Pattern
from shufflepuck.render.gl.meshes import Mesh, merge
from shufflepuck.render.gl.shapes import box, cylinder, ring, sharp_boxes
from shufflepuck.render.room.stage import Stage
from shufflepuck.table.geometry.pieces import Role

Modeller = Callable[[Stage, Outline], Mesh]  # the mesh stands on the origin, and is not yet turned


class Channel(enum.IntEnum):
    """table.glsl shapes the table from the distance to the nearest outline of each of these kinds."""

    WALL = 0  # the trim's light spills on the surface beside it
    FLOOR = 1  # a rail has a metal edge beside it
    HOLE = 2  # the surface is cut away
    OBSTACLE = 3  # as a wall, but standing on the floor


class StillObstacle(NamedTuple):
    model: Modeller | None = None
    channel: Channel | None = None


def rail_finish(stage: Stage) -> Finish:
    return Finish(stage.table.colours.frame, roughness=0.33, pattern=Pattern.RAIL)


def _block(stage: Stage, outline: Outline) -> Mesh:
    half_width, half_depth = stage.scaled(outline.half_size)
    size = (2 * half_width, 2 * half_depth, stage.rail_height)
    return sharp_boxes(rail_finish(stage), centres=[(0, 0, stage.rail_height / 2)], sizes=[size])


def _post(stage: Stage, outline: Outline) -> Mesh:
    radius = outline.radius * stage.scale
    height = stage.rail_height
    detail = min(height, radius)
    neon = Finish(stage.table.colours.neon, glow=2.2)
    plastic = Finish("#2a2633", roughness=0.25)
    base = cylinder(STEEL, radius=radius, height=0.45 * height)
    lamp = cylinder(neon, radius=0.97 * radius, height=1.1 * height)
    cap = cylinder(plastic, radius=radius, height=0.3 * height, bevel=0.12 * detail).at(z=height)
    halo = ring(neon, radius=0.55 * radius, thickness=0.06 * detail).at(z=1.3 * height)
    return merge([base, lamp, cap, halo])


def _fence(stage: Stage, outline: Outline) -> Mesh:
    """A line on the surface."""
    paint = Finish(stage.table.colours.markings)
    return ring(paint, radius=outline.radius * stage.scale, thickness=0.003).scaled(z=0.1)


def _windmill(stage: Stage, outline: Outline) -> Mesh:
    width, depth = (2 * half for half in stage.scaled(outline.half_size))
    height = 1.2 * stage.rail_height
    neon = Finish(stage.table.colours.neon, glow=2)
    ivory = Finish("#f2ece0", roughness=0.3, glow=0.12)
    blade = box(ivory, size=(width, depth, height), bevel=0.006).at(z=height / 2)
    band = box(neon, size=(width + 0.001, depth + 0.001, 0.16 * height), bevel=0.003, steps=1)
    tip = box(neon, size=(0.16 * width, 0.6 * depth, 0.004), bevel=0.002, steps=1)
    hub = cylinder(STEEL, radius=0.5 * min(width, depth), height=1.35 * height, bevel=0.004)
    return merge([blade, band.at(z=0.6 * height), tip.at(x=0.38 * width, z=height).paired(), hub])


STILL = {
    Role.BLOCK: StillObstacle(_block, Channel.OBSTACLE),
    Role.POST: StillObstacle(_post, Channel.OBSTACLE),
    Role.HOLE: StillObstacle(channel=Channel.HOLE),
    Role.FENCE: StillObstacle(_fence),
}
MOVING: dict[Role, Modeller] = {
    Role.BLOCK: _windmill,
}


def still_obstacles(stage: Stage) -> list[Mesh]:
    """Each in its place."""
    meshes = []
    for piece in stage.layout.with_role(*STILL):
        model = STILL[piece.role].model
        if model and not piece.moves:
            outline = piece.outline
            mesh = model(stage, outline)
            meshes.append(mesh.turned("z", outline.angle).at(*stage.scaled(outline.position)))
    return meshes
