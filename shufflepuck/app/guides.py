"""Rings and lines on the table's surface. Points are complex numbers, in the table's frame."""

import cmath
import math
from collections.abc import Iterable
from typing import Protocol

from shufflepuck.match.frame import Frame
from shufflepuck.match.messages import Side
from shufflepuck.physics import Vector
from shufflepuck.render import palette
from shufflepuck.render.scene import Guide
from shufflepuck.runner.human import Human
from shufflepuck.table import Table
from shufflepuck.table.geometry.paddle import paddle_of

_RING_STEPS = 40
_OPACITY = 0.9
_HALO = 0.03  # table lengths from a paddle to the ring round it
_HINT_LENGTH = 0.14  # table lengths of an aim that is only on offer
_HINT_OPACITY = 0.6


class Playing(Protocol):
    """A match as this screen shows it, whether it is played here or over a network."""

    @property
    def names(self) -> tuple[str, str]: ...

    @property
    def table(self) -> Table: ...

    @property
    def frame(self) -> Frame: ...

    @property
    def people(self) -> dict[Side, Human]: ...

    def frame_ahead(self, motion: complex = 0j) -> Frame: ...


def line(points: Iterable[complex], colour: str, opacity: float = _OPACITY) -> Guide:
    return Guide([Vector(point.real, point.imag) for point in points], colour, opacity)


def ring(centre: complex, radius: float, colour: str, share: float = 1.0) -> Guide:
    """`share` of it, clockwise from the top."""
    angles = (math.pi / 2 - math.tau * share * step / _RING_STEPS for step in range(_RING_STEPS + 1))
    return line((centre + cmath.rect(radius, angle) for angle in angles), colour)


def halo_radius(table: Table) -> float:
    return paddle_of(table).radius + _HALO * table.surface.longer_side


def halos(playing: Playing, colour: str = palette.INK, share: float = 1.0) -> list[Guide]:
    """A ring round each person's paddle."""
    frame = playing.frame
    poses = [frame.near if side == "near" else frame.far for side in playing.people]
    return [ring(complex(pose.x, pose.y), halo_radius(playing.table), colour, share) for pose in poses]


def aims(playing: Playing) -> list[Guide]:
    """Where each person's strike button would send the puck. While it is held, the line runs to the rail."""
    table = playing.table
    puck = complex(playing.frame.puck.x, playing.frame.puck.y)
    lines = []
    for side, person in playing.people.items():
        aim = person.aim
        if aim is None:
            continue
        way = aim if side == "near" else -aim
        length = _distance_to_rail(table, puck, way)
        if person.is_striking:
            lines.append(line([puck, puck + way * length], palette.INK))
        else:
            length = min(length, _HINT_LENGTH * table.surface.longer_side)
            lines.append(line([puck, puck + way * length], palette.INK, _HINT_OPACITY))
    return lines


def _distance_to_rail(table: Table, start: complex, way: complex) -> float:
    half_width = table.surface.width / 2 - table.puck.radius
    half_length = table.surface.length / 2
    to_end = (math.copysign(half_length, way.imag) - start.imag) / way.imag
    if way.real == 0:
        return to_end
    return min(to_end, (math.copysign(half_width, way.real) - start.real) / way.real)
