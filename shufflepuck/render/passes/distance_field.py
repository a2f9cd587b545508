"""The table as table.glsl takes it: its measures, and a map of the distances to its pieces."""

import itertools
import math
from collections.abc import Iterator

import moderngl
import numpy as np

from shufflepuck.physics.outlines import Arc
from shufflepuck.render import palette
from shufflepuck.render.gl.gpu import FLOATS, Gpu, Pool, odd, texture_of
from shufflepuck.render.gl.shader import Uniforms
from shufflepuck.render.gl.transforms import Array
from shufflepuck.render.room.obstacles import ARC_THICKNESS, CHANNELS
from shufflepuck.render.room.stage import Stage
from shufflepuck.table.geometry.pieces import Piece, Role
from shufflepuck.table.geometry.shapes import points_round
from shufflepuck.table.geometry.zones import Feel, feel_of, outline_of

_TEXELS_PER_METRE = 350
_LONGEST_REACH = 0.3  # m from a piece, past which its distance is not mapped
_SHARED_REACH = 4.0  # m, over the root of the number of pieces: among many, each matters only close by
_ZONE_REACH = 0.06  # m from a zone, past which its distance is not mapped
_EMPTY_MAP_SIZE = (3, 3)  # texels: not 1, which is a power of two
_ZONE_CHANNELS = (Feel.ICE, Feel.CLOTH)
_CHORD_SAG = 0.0005  # m by which the chords that stand for an arc fall short of it
_HOLE_STEPS = 10  # down a line of sight into a hole
_MARKINGS_GAIN = 0.8
_INPUTS = "2f 2f 1f 1f 1f/i", "in_centre", "in_half_size", "in_angle", "in_corner_radius", "in_channel"


def table_uniforms(gpu: Gpu, pool: Pool, stage: Stage) -> Uniforms:
    near_goal, far_goal = (mouths[0] for mouths in stage.layout.goals)  # the widest at each end
    return {
        "field": _distance_field(gpu, pool, stage),
        "zones": _zone_field(pool, stage),
        "has_zones": bool(stage.table.zone),
        "hole_steps": _HOLE_STEPS if stage.layout.with_role(Role.HOLE) else 0,
        "corner_radius": stage.table.rails.corner_radius * stage.scale,
        "corner_ends": _corner_ends(stage),
        "field_half_size": (stage.side_edge, stage.far_edge),
        "half_size": (stage.half_width, stage.half_length),
        "border": stage.border,
        "rail_height": stage.rail_height,
        "near_goal": stage.scaled((near_goal.centre, near_goal.width / 2)),
        "far_goal": stage.scaled((far_goal.centre, far_goal.width / 2)),
        "markings": palette.linear(stage.table.colours.markings, _MARKINGS_GAIN),
        "side_colours": np.array([palette.linear(palette.NEAR), palette.linear(palette.FAR)]),
    }


def _corner_ends(stage: Stage) -> tuple[float, ...]:
    """How far from the middle each curve ends: near left, near right, far left and far right."""
    never = 2 * stage.side_edge
    ends = {tuple(corner.signs): corner.end.x * stage.scale for corner in stage.layout.corners}
    return tuple(ends.get((x_sign, y_sign), never) for y_sign in (-1, 1) for x_sign in (-1, 1))


def _map_size(stage: Stage) -> tuple[int, int]:
    width = math.ceil(2 * stage.side_edge * _TEXELS_PER_METRE)
    height = math.ceil(2 * stage.far_edge * _TEXELS_PER_METRE)
    return odd((width, height))


def _zone_field(pool: Pool, stage: Stage) -> moderngl.Texture:
    """The distances to ice and to cloth. Each zone adds to its own kind, and cuts into the other."""
    width, height = _map_size(stage) if stage.table.zone else _EMPTY_MAP_SIZE
    xs = _texel_centres(width) * stage.side_edge / stage.scale
    ys = _texel_centres(height) * stage.far_edge / stage.scale
    field = np.full((height, width, len(_ZONE_CHANNELS)), _ZONE_REACH)
    reach = _ZONE_REACH / stage.scale
    for zone in stage.layout.zones:
        outline = outline_of(zone)
        columns = _within(xs, outline.position.x, outline.half_size.x + reach)
        rows = _within(ys, outline.position.y, outline.half_size.y + reach)
        distances = outline.distance(xs[None, columns], ys[rows, None]) * stage.scale
        for channel, feel in enumerate(_ZONE_CHANNELS):
            nearby = field[rows, columns, channel]
            if feel is feel_of(stage.table, zone):
                np.minimum(nearby, distances, out=nearby)
            else:
                np.maximum(nearby, -distances, out=nearby)
    return pool.texture((width, height), len(_ZONE_CHANNELS), FLOATS, field.astype(FLOATS).tobytes())


def _texel_centres(count: int) -> Array:
    """From -1 to 1."""
    return (2 * np.arange(count) + 1) / count - 1


def _within(ascending: Array, centre: float, distance: float) -> slice:
    return slice(*np.searchsorted(ascending, (centre - distance, centre + distance)))


def _distance_field(gpu: Gpu, pool: Pool, stage: Stage) -> moderngl.Texture:
    """Each piece draws its own distances around it, and each texel keeps the least."""
    pieces = [piece for piece in stage.layout.with_role(*CHANNELS) if not piece.moves]
    instances = np.array([instance for piece in pieces for instance in _instances(stage, piece)], "f4")
    reach = min(_LONGEST_REACH, _SHARED_REACH / math.sqrt(len(pieces)))

    target = pool.target(_map_size(stage), FLOATS)
    target.use()
    target.clear(reach, reach, reach, reach)

    shader = gpu.shader("distance_field", "distance_field")
    shader.set(field_half_size=(stage.side_edge, stage.far_edge), reach=reach)
    buffer = pool.own(gpu.context.buffer(instances.tobytes()))
    array = pool.own(gpu.context.vertex_array(shader.program, [(buffer, *_INPUTS)]))
    with gpu.keeping(moderngl.MIN):
        array.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=len(instances))
    return texture_of(target)


def _instances(stage: Stage, piece: Piece) -> Iterator[tuple[float, ...]]:
    """The inputs of distance_field.vert, which knows only rounded boxes. An arc is a string of those."""
    arc = piece.outline
    if not isinstance(arc, Arc):
        yield _instance(stage, piece)
        return
    longest_chord = math.sqrt(8 * arc.radius * _CHORD_SAG / stage.scale)
    half_thickness = ARC_THICKNESS / 2
    for start, end in itertools.pairwise(points_round(arc, longest_chord) * stage.scale):
        half_size = math.dist(start, end) / 2 + half_thickness, half_thickness
        across, along = end - start
        yield *(start + end) / 2, *half_size, math.atan2(along, across), half_thickness, CHANNELS[piece.role]


def _instance(stage: Stage, piece: Piece) -> tuple[float, ...]:
    outline = piece.outline
    x, y = stage.scaled(outline.position)
    half_width, half_depth = stage.scaled(outline.half_size)
    if piece.role is Role.FLOOR:  # it stops at the goal line, so that the rail's edge runs on over a goal
        low = max(y - half_depth, -stage.half_length)
        high = min(y + half_depth, stage.half_length)
        y = (low + high) / 2
        half_depth = (high - low) / 2
    corner_radius = outline.corner_radius * stage.scale
    return x, y, half_width, half_depth, outline.angle, corner_radius, CHANNELS[piece.role]
