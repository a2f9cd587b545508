"""What each kind of obstacle looks like. A new one is an entry in the tables at the end."""

import enum
import math
from collections.abc import Callable

import numpy as np

from shufflepuck.physics.outlines import Arc, Box, Circle, Outline, Track
from shufflepuck.render.gl.materials import BRASS, STEEL, MeshMaterial, Pattern
from shufflepuck.render.gl.meshes import Mesh, merge
from shufflepuck.render.gl.shapes import box, cylinder, lathe, panel, ring, sharp_boxes, sheet
from shufflepuck.render.room.stage import Stage
from shufflepuck.table.geometry.pieces import Role

Modeller = Callable[[Stage, Outline], Mesh]  # the mesh stands on the origin, and is not yet turned

BUMPER_HEIGHT = 1.5  # of a round one, as a share of the rails'
SLINGSHOT_HEIGHT = 1.06  # of any other
ARC_THICKNESS = 0.008  # m. It has none in play, and this little is not seen to overlap the puck.

_CURVE_STEPS = 32  # along a rounded corner
_ARC_STEP = math.radians(3)
_BAND = 0.001  # m by which a bumper's band stands out
_PLASTIC = MeshMaterial("#2a2633", roughness=0.25)
_IVORY = MeshMaterial("#f2ece0", roughness=0.3)
_INLAY = 0.0002  # m above the surface, and again for each further layer


class Channel(enum.IntEnum):
    """table.glsl shapes the table from the distance to the nearest outline of each of these kinds."""

    WALL = 0  # the trim's light spills on the surface beside it
    FLOOR = 1  # a rail has a metal edge beside it
    HOLE = 2  # the surface is cut away
    OBSTACLE = 3  # as a wall, but standing on the floor


def rail_material(stage: Stage) -> MeshMaterial:
    return MeshMaterial(stage.table.colours.frame, roughness=0.33, pattern=Pattern.RAIL)


def _prism(stage: Stage, outline: Outline, material: MeshMaterial, height: float, margin: float = 0) -> Mesh:
    """An outline, grown by a margin and raised. With no bevel, the tops of several join with no seam."""
    half_width, half_depth = (half + margin for half in stage.scaled(outline.half_size))
    match outline:
        case Box():
            size = 2 * half_width, 2 * half_depth, height
            return sharp_boxes(material, centres=[(0, 0, height / 2)], sizes=[size])
        case Circle():
            return lathe(material, [(half_width, 0), (half_width, height), (half_width, height), (0, height)])
        case Arc():
            return _curved_strip(material, outline, outline.radius * stage.scale, height, margin)


def _curved_strip(material: MeshMaterial, arc: Arc, radius: float, height: float, margin: float) -> Mesh:
    """Its outer face, its top, its inner face and its two round ends."""
    angles = np.linspace(arc.start, arc.start + arc.span, 2 + int(arc.span / _ARC_STEP))
    outward = np.column_stack([np.cos(angles), np.sin(angles), np.zeros_like(angles)])
    up = np.broadcast_to((0.0, 0.0, 1.0), outward.shape)
    half = ARC_THICKNESS / 2 + margin
    outer, inner, rise = (radius + half) * outward, (radius - half) * outward, height * up
    faces = (outer, outer + rise, outward), (outer + rise, inner + rise, up), (inner + rise, inner, -outward)
    sheets = [sheet(material, np.stack([low, high]), np.stack([way, way])) for low, high, way in faces]
    end = lathe(material, [(half, 0), (half, height), (half, height), (0, height)], sides=8)
    return merge([*sheets, end.at(*radius * outward[0]), end.at(*radius * outward[-1])])


def _like_a_rail(stage: Stage, outline: Outline) -> Mesh:
    return _prism(stage, outline, rail_material(stage), stage.rail_height)


def _slingshot(stage: Stage, outline: Outline) -> Mesh:
    """A bumper that is not round: a band of neon between a dark foot and an ivory top."""
    height = stage.rail_height
    foot = _prism(stage, outline, _PLASTIC, 0.3 * height)
    band = _prism(stage, outline, _neon(stage), 0.7 * height, margin=_BAND).at(z=0.3 * height)
    thinnest = ARC_THICKNESS / 2 if isinstance(outline, Arc) else min(stage.scaled(outline.half_size))
    top = _prism(
        stage, outline, _IVORY._replace(glow=0.3), SLINGSHOT_HEIGHT * height, -min(0.004, thinnest / 2)
    )
    return merge([foot, band, top])


def _round_bumper(stage: Stage, outline: Outline) -> Mesh:
    """As on a pinball table: a brass skirt, a ring of neon, and an ivory dome with a lamp in it."""
    radius = outline.radius * stage.scale
    height = stage.rail_height
    detail = min(height, radius)
    skirt = cylinder(BRASS, radius=radius, height=0.3 * height)
    stem = cylinder(_PLASTIC, radius=0.85 * radius, height=height)
    band = ring(_neon(stage), radius=radius - 0.2 * detail, thickness=0.2 * detail).at(z=0.58 * height)
    profile = [(0.85, 0.92), (1, 1.0), (1, 1.1), (0.9, 1.26), (0.68, 1.37), (0.4, 1.42), (0, 1.43)]
    dome = lathe(_IVORY._replace(glow=0.3), [(out * radius, up * height) for out, up in profile])
    halo = ring(_neon(stage), radius=0.7 * radius, thickness=0.07 * detail).at(z=1.36 * height)
    lamp = cylinder(_neon(stage), radius=0.36 * radius, height=BUMPER_HEIGHT * height)
    return merge([skirt, stem, band, dome, halo, lamp])


def _corner(stage: Stage, outline: Outline) -> Mesh:
    """The face of the curve, and a top that runs from there to the side rail."""
    assert isinstance(outline, Arc)
    angles = np.linspace(outline.start, outline.start + outline.span, _CURVE_STEPS + 1)
    outward = np.column_stack([np.cos(angles), np.sin(angles), np.zeros_like(angles)])
    up = np.broadcast_to((0.0, 0.0, 1.0), outward.shape)
    radius = outline.radius * stage.scale
    foot = radius * outward
    edge = foot + stage.rail_height * up
    at_side_rail = edge.copy()
    at_side_rail[:, 0] = math.copysign(radius, outward[_CURVE_STEPS // 2, 0])
    face = sheet(rail_material(stage), np.stack([edge, foot]), np.stack([-outward, -outward]))
    top = sheet(rail_material(stage), np.stack([at_side_rail, edge]), np.stack([up, up]))
    return merge([face, top])


def _post(stage: Stage, outline: Outline) -> Mesh:
    radius = outline.radius * stage.scale
    height = stage.rail_height
    detail = min(height, radius)
    neon = MeshMaterial(stage.table.colours.neon, glow=2.2)
    base = cylinder(STEEL, radius=radius, height=0.45 * height)
    lamp = cylinder(neon, radius=0.97 * radius, height=1.1 * height)
    cap = cylinder(_PLASTIC, radius=radius, height=0.3 * height, bevel=0.12 * detail).at(z=height)
    halo = ring(neon, radius=0.55 * radius, thickness=0.06 * detail).at(z=1.3 * height)
    return merge([base, lamp, cap, halo])


def _fence(stage: Stage, outline: Outline) -> Mesh:
    """A line on the surface."""
    paint = MeshMaterial(stage.table.colours.markings)
    if not isinstance(outline, Box):
        return ring(paint, radius=outline.radius * stage.scale, thickness=0.003).scaled(z=0.1)
    width, depth = stage.scaled(outline.size)
    line = 0.004
    side = panel(paint, width=width + line, depth=line).at(y=depth / 2)
    end = panel(paint, width=line, depth=depth + line).at(x=width / 2)
    return merge([side, side.scaled(y=-1), end.paired()]).at(z=_INLAY)


def _slot(stage: Stage, blocker: Outline, track: Track) -> Mesh:
    """A brass plate let into the surface, with the dark groove in which a blocker's peg runs."""
    length = 2 * track.radius * stage.scale
    groove = min(0.016, 0.6 * min(stage.scaled(blocker.half_size)))
    layers = (BRASS._replace(metal=0.4, glow=0.25), 2.2), (MeshMaterial("#050407", roughness=1), 1.0)
    meshes = []
    for number, (material, grooves) in enumerate(layers, 2):
        width = grooves * groove
        end = cylinder(material, radius=width / 2, height=width).scaled(z=_INLAY / width / 2).at(x=length / 2)
        meshes.append(merge([panel(material, width=length, depth=width), end.paired()]).at(z=number * _INLAY))
    along_x, along_y = track.direction
    return merge(meshes).turned("z", math.atan2(along_y, along_x)).at(*stage.scaled(track.position))


def _moving_bar(stage: Stage, outline: Outline, height: float, glow: float, band_share: float) -> Mesh:
    """Ivory, with a band of neon that takes that share of its height."""
    width, depth = (2 * half for half in stage.scaled(outline.half_size))
    bar = box(_IVORY._replace(glow=glow), size=(width, depth, height), bevel=0.006).at(z=height / 2)
    band = box(_neon(stage), size=(width + 0.001, depth + 0.001, band_share * height), bevel=0.003, steps=1)
    return merge([bar, band.at(z=0.6 * height)])


def _neon(stage: Stage) -> MeshMaterial:
    return MeshMaterial(stage.table.colours.neon, glow=2)


def _blocker(stage: Stage, outline: Outline) -> Mesh:
    """It is low, so that it hides little of a puck behind it."""
    half_width, half_depth = stage.scaled(outline.half_size)
    height = 0.85 * stage.rail_height
    bar = _moving_bar(stage, outline, height, glow=0.4, band_share=0.36)
    cap = box(BRASS, size=(1.4 * half_width, half_depth, 0.006), bevel=0.003, steps=2)
    peg = cylinder(_neon(stage), radius=0.32 * min(half_width, half_depth), height=0.006)
    return merge([bar, cap.at(z=height), peg.at(z=height)])


def _windmill(stage: Stage, outline: Outline) -> Mesh:
    width, depth = (2 * half for half in stage.scaled(outline.half_size))
    height = 1.2 * stage.rail_height
    blade = _moving_bar(stage, outline, height, glow=0.12, band_share=0.16)
    tip = box(_neon(stage), size=(0.16 * width, 0.6 * depth, 0.004), bevel=0.002, steps=1)
    hub = cylinder(STEEL, radius=0.5 * min(width, depth), height=1.35 * height, bevel=0.004)
    return merge([blade, tip.at(x=0.38 * width, z=height).paired(), hub])


CHANNELS = {  # table.glsl works out the distance to a corner by itself
    Role.WALL: Channel.WALL,
    Role.FLOOR: Channel.FLOOR,
    Role.HOLE: Channel.HOLE,
    Role.BLOCK: Channel.OBSTACLE,
    Role.POST: Channel.OBSTACLE,
    Role.CHAIN: Channel.OBSTACLE,
    Role.ARC: Channel.OBSTACLE,
}
STILL: dict[Role, Modeller] = {
    Role.CORNER: _corner,
    Role.BLOCK: _like_a_rail,
    Role.CHAIN: _like_a_rail,
    Role.ARC: _like_a_rail,
    Role.POST: _post,
    Role.FENCE: _fence,
}
KICKING: dict[Role, Modeller] = {
    Role.BLOCK: _slingshot,
    Role.CHAIN: _slingshot,
    Role.ARC: _slingshot,
    Role.POST: _round_bumper,
}
MOVING: dict[Role, Modeller] = {
    Role.BLOCK: _windmill,
    Role.BLOCKER: _blocker,
}


def still_obstacles(stage: Stage) -> list[Mesh]:
    """Each in its place."""
    meshes = [_slot(stage, piece.outline, piece.track) for piece in stage.layout.moving_blocks if piece.track]
    for piece in stage.layout.with_role(*STILL):
        if not piece.moves:
            outline = piece.outline
            mesh = (KICKING if piece.kicks else STILL)[piece.role](stage, outline)
            meshes.append(mesh.turned("z", outline.angle).at(*stage.scaled(outline.position)))
    return meshes
