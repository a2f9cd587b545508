"""The twins that a table's `mirror` gives its obstacles and zones."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from shufflepuck.physics import Vector
from shufflepuck.table.schema import FULL_TURN, OBSTACLES, Arc, Block, Obstacle, Table, Wall

_HALF_TURN = FULL_TURN / 2
_ROUNDING = 1e-9  # degrees


def with_twins(table: Table) -> Table:
    """The same table with no mirror, and each twin written out after its original."""
    if table.mirror == "none":
        return table
    obstacles: dict[str, Any] = {
        name: tuple(_each_with_twin(getattr(table, name), table.mirror)) for name in OBSTACLES
    }
    return replace(table, mirror="none", **obstacles)


def _each_with_twin(obstacles: tuple[Obstacle, ...], mirror: str) -> Iterator[Obstacle]:
    """The later of two zones counts, and in this order it is the same one at both ends."""
    for obstacle in obstacles:
        yield obstacle
        if twin := twin_of(obstacle, mirror):
            yield twin


def twin_of(obstacle: Obstacle, mirror: str) -> Obstacle | None:
    """None if there is no mirror, or if the obstacle is its own twin."""
    if mirror == "none":
        return None
    twin = mirrored(obstacle, mirror)
    return None if _takes_same_place(obstacle, twin) else twin


def mirrored_point(point: Vector, mirror: str) -> Vector:
    return Vector(-point.x if mirror == "turn" else point.x, -point.y)


def mirrored(obstacle: Obstacle, mirror: str) -> Obstacle:
    """Its image at the other end, under "turn" or "flip"."""
    if isinstance(obstacle, Wall):
        return replace(obstacle, points=tuple(mirrored_point(point, mirror) for point in obstacle.points))
    image = replace(obstacle, position=mirrored_point(obstacle.position, mirror))
    match image:
        case Block():
            return _mirrored_block(image, mirror)
        case Arc():
            start = image.start_degrees + _HALF_TURN if mirror == "turn" else -image.end_degrees
            start %= FULL_TURN
            return replace(image, start_degrees=start, end_degrees=start + image.span_degrees)
    return image


def _mirrored_block(block: Block, mirror: str) -> Block:
    """A box looks the same after half a turn. A flip reverses its angle and its spin."""
    if block.track:
        start, end = block.track
        block = replace(block, track=(mirrored_point(start, mirror), mirrored_point(end, mirror)))
    if mirror == "flip":
        block = replace(block, angle_degrees=-block.angle_degrees, spin=-block.spin)
    return block


def _takes_same_place(obstacle: Obstacle, twin: Obstacle) -> bool:
    """Two windmills cannot share a hub, nor two blockers a track, however they stand at the start."""
    match obstacle, twin:
        case Wall() as wall, Wall() as other:
            return _stretches(wall) == _stretches(other)
        case Block(track=tuple() as track), Block(track=tuple() as other_track):
            return set(track) == set(other_track)
        case Block() as block, Block() as other:
            period = _HALF_TURN / 2 if block.size.x == block.size.y else _HALF_TURN
            is_aligned = _is_multiple(block.angle_degrees - other.angle_degrees, period)
            return block.position == other.position and (is_aligned or block.spin != 0)
        case Arc() as arc, Arc() as other:
            is_aligned = _is_multiple(arc.start_degrees - other.start_degrees, FULL_TURN)
            return arc.position == other.position and (is_aligned or arc.span_degrees == FULL_TURN)
    return obstacle == twin


def _stretches(wall: Wall) -> set[frozenset[Vector]]:
    return {frozenset(ends) for ends in itertools.pairwise(wall.points)}


def _is_multiple(degrees: float, period: float) -> bool:
    return abs(math.remainder(degrees, period)) < _ROUNDING
