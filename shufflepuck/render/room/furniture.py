"""The meshes of a table and of the pieces that play on it."""

import math

import numpy as np

from shufflepuck.physics.outlines import Outline
from shufflepuck.render import palette
from shufflepuck.render.gl.meshes import (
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
    merge,
    panel,
    ring,
    square_boxes,
)
from shufflepuck.render.room.stage import FLOOR, Stage
from shufflepuck.table.geometry.paddle import paddle_of
from shufflepuck.table.geometry.pieces import Role

_SIDES = ((-1, palette.NEAR), (1, palette.FAR))
_IVORY = Finish("#f2ece0", 0.3, glow=0.12)


def table_meshes(stage: Stage) -> list[Mesh]:
    colours = stage.table.colours
    surface = Finish(colours.surface, 0.62, pattern=Pattern.SURFACE)
    meshes = [
        panel(2 * stage.half_width, 2 * stage.far_edge - stage.border / 2, surface),
        _rails(stage),
        *_cabinet(stage),
    ]
    meshes += [
        _placed(stage, post.outline, _post(stage, post.outline)) for post in stage.layout.with_role(Role.POST)
    ]
    for fence in stage.layout.with_role(Role.FENCE):
        shape = fence.outline
        meshes.append(
            _placed(
                stage,
                shape,
                ring(shape.radius * stage.scale, 0.003, Finish(colours.markings)).scaled(1, 1, 0.1),
            )
        )
    for (sign, colour), mouths in zip(_SIDES, stage.layout.goals, strict=True):
        for mouth in mouths:
            bar = box((mouth.width * stage.scale, 0.02, 0.012), Finish(colour, glow=3.5), 0.005, 2)
            meshes.append(
                bar.at(mouth.centre * stage.scale, sign * (stage.half_length + 0.011), stage.rail_height)
            )
    return meshes


def _placed(stage: Stage, shape: Outline, mesh: Mesh) -> Mesh:
    return mesh.turned("z", shape.angle).at(shape.position.x * stage.scale, shape.position.y * stage.scale)


def _rails(stage: Stage) -> Mesh:
    """The walls, the fixed blocks, and a lintel over each goal. The shader makes them look like one piece."""
    height, scale = stage.rail_height, stage.scale
    boxes = [
        (
            wall.outline.position.x * scale,
            wall.outline.position.y * scale,
            height / 2,
            2 * wall.outline.half_size.x * scale,
            2 * wall.outline.half_size.y * scale,
            height,
        )
        for wall in stage.layout.with_role(Role.WALL)
    ]
    boxes += [
        (
            mouth.centre * scale,
            sign * (stage.half_length + stage.border / 2),
            0.85 * height,
            mouth.width * scale,
            stage.border,
            0.3 * height,
        )
        for (sign, _), mouths in zip(_SIDES, stage.layout.goals, strict=True)
        for mouth in mouths
    ]
    wood = Finish(stage.table.colours.frame, 0.33, pattern=Pattern.RAIL)
    blocks = [
        _placed(
            stage,
            block.outline,
            square_boxes(
                np.array(
                    [
                        (
                            0,
                            0,
                            height / 2,
                            2 * block.outline.half_size.x * scale,
                            2 * block.outline.half_size.y * scale,
                            height,
                        )
                    ]
                ),
                wood,
            ),
        )
        for block in stage.layout.with_role(Role.BLOCK)
        if not block.moves
    ]
    return merge([square_boxes(np.array(boxes), wood), *blocks])


def _cabinet(stage: Stage) -> list[Mesh]:
    corner, top = 0.9 * stage.border, stage.rail_height
    spread = stage.half_width + stage.border - corner, stage.far_edge - corner
    wood = Finish(stage.table.colours.frame, 0.3, pattern=Pattern.WOOD)
    moulding = [
        (corner - 0.02, -0.06),
        *arc(corner, -0.035, 0.025, -90, 0),
        *arc(corner, top - 0.0245, 0.025, 0, 90, 5),
        (corner - 0.004, top + 0.0005),
    ]
    skirt = [
        (corner - 0.01, -0.26),
        (corner + 0.004, -0.25),
        (corner + 0.004, -0.245),
        (corner + 0.004, -0.05),
    ]
    leg = [(0, 0), (0.07, 0), (0.07, 0.02), (0.04, 0.04), (0.04, 0.05), (0.065, -FLOOR - 0.1)]
    legs = (
        lathe(leg, RUBBER._replace(roughness=0.35))
        .at(max(spread[0] - 0.05, 0.07), max(spread[1] - 0.12, 0.07), FLOOR)
        .paired()
    )
    return [
        lathe(moulding, wood, 40, spread),
        lathe(skirt, Finish("#17151c", 0.35), 40, spread),
        lathe(arc(corner + 0.004, -0.075, 0.005, -90, 90), Finish(palette.NEAR, glow=1.6), 40, spread),
        panel(2 * (spread[0] + corner / 2), 2 * (spread[1] + corner / 2), RUBBER).at(z=-0.05),
        legs,
        legs.scaled(1, -1, 1),
    ]


def _post(stage: Stage, shape: Outline) -> Mesh:
    radius, height = shape.radius * stage.scale, stage.rail_height
    light = Finish(stage.table.colours.neon, glow=2.2)
    cap = cylinder(radius, 0.3 * height, Finish("#2a2633", 0.25), 0.12 * min(height, radius))
    return merge(
        [
            cylinder(radius, 0.45 * height, STEEL),
            cylinder(0.97 * radius, 1.1 * height, light),
            cap.at(z=height),
            ring(0.55 * radius, 0.06 * min(height, radius), light).at(z=1.3 * height),
        ]
    )


def windmill(stage: Stage, shape: Outline) -> Mesh:
    height, light = 1.2 * stage.rail_height, Finish(stage.table.colours.neon, glow=2)
    width, depth = (2 * half * stage.scale for half in shape.half_size)
    return merge(
        [
            box((width, depth, height), _IVORY, 0.006).at(z=height / 2),
            box((width + 0.001, depth + 0.001, 0.16 * height), light, 0.003, 1).at(z=0.6 * height),
            box((0.16 * width, 0.6 * depth, 0.004), light, 0.002, 1).at(0.38 * width, 0, height).paired(),
            cylinder(0.5 * min(width, depth), 1.35 * height, STEEL, 0.004),
        ]
    )


def puck(stage: Stage) -> Mesh:
    """Three dark studs show its spin."""
    radius, height = stage.puck_radius, stage.puck_height
    plastic = Finish(stage.table.colours.puck, 0.35, glow=0.55)
    stud = cylinder(0.15 * radius, 0.1 * height, Finish("#3a2500"), sides=12).at(
        0.48 * radius, 0, height * 0.95
    )
    studs = [stud.turned("z", k * math.tau / 3) for k in range(3)]
    lip = ring(0.84 * radius, 0.07 * radius, plastic, 32).at(z=height - 0.02 * radius)
    return merge([cylinder(radius, height, plastic, 0.25 * height, 32), lip, *studs])


def grip_height(stage: Stage) -> float:
    paddle = stage.table.paddle
    return (
        2.1 * stage.rail_height
        if paddle_of(stage.table).turns
        else min(1.5 * paddle.radius * stage.scale, 0.15)
    )


def paddle(stage: Stage, colour: str) -> Mesh:
    plastic, light = Finish(colour, 0.33, metal=0.3, glow=0.13), Finish(colour, glow=2)
    spec, top = stage.table.paddle, grip_height(stage)
    if paddle_of(stage.table).turns:
        width, depth, height = spec.size.x * stage.scale, spec.size.y * stage.scale, 1.1 * stage.rail_height
        return merge(
            [
                box((width, depth, height), plastic, 0.007).at(z=height / 2),
                box((0.86 * width, 0.2 * depth, 0.003), light, 0.001, 1).at(z=height),
                cylinder(0.2 * height, 0.8 * top, STEEL, sides=12),
                ball(0.45 * height, plastic).at(z=0.8 * top),
            ]
        )
    radius = spec.radius * stage.scale
    profile = [
        (0.95, 0),
        (1, 0.05),
        (1, 0.08),
        *arc(0.88, 0.34, 0.12, 0, 170, 5),
        (0.7, 0.22),
        (0.55, 0.19),
        (0.4, 0.25),
        (0.31, 0.45),
    ]
    profile += [(0.29, 0.72), *arc(0, 1.1, 0.4, -35, 90, 7)]
    mallet = merge([lathe(profile, plastic, 32), ring(0.985, 0.03, light, 32).at(z=0.14)])
    return mallet.scaled(radius, radius, top / 1.5)
