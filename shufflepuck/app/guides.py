"""Rings and lines on the table's surface. Points are complex numbers, in the table's frame."""

import cmath
import math
from collections.abc import Iterable

from shufflepuck.app.session import Session
from shufflepuck.physics import Vector
from shufflepuck.render import palette
from shufflepuck.render.scene import Guide
from shufflepuck.runner.strike import length_of
from shufflepuck.table import Table
from shufflepuck.table.geometry.paddle import paddle_of

_RING_STEPS = 40
_OPACITY = 0.9
_HALO = 0.03  # table lengths from a paddle to the ring round it
_HINT_LENGTH = 0.14  # table lengths of an aim that is only on offer
_HINT_OPACITY = 0.6


def line(points: Iterable[complex], colour: str, opacity: float = _OPACITY) -> Guide:
    return Guide([Vector(point.real, point.imag) for point in points], colour, opacity)


def ring(centre: complex, radius: float, colour: str, share: float = 1.0) -> Guide:
    """`share` of it, clockwise from the top."""
    angles = (math.pi / 2 - math.tau * share * step / _RING_STEPS for step in range(_RING_STEPS + 1))
    return line((centre + cmath.rect(radius, angle) for angle in angles), colour)


def halo_radius(table: Table) -> float:
    return paddle_of(table).radius + _HALO * length_of(table)


def halos(session: Session, colour: str = palette.INK, share: float = 1.0) -> list[Guide]:
    """A ring round each person's paddle."""
    frame = session.frame
    poses = [frame.near if side == "near" else frame.far for side in session.players.people]
    return [ring(complex(pose.x, pose.y), halo_radius(session.match.table), colour, share) for pose in poses]


def aims(session: Session) -> list[Guide]:
    """Where each person's strike button would send the puck. While it is held, the line runs to the rail."""
    table = session.match.table
    puck = complex(session.frame.puck.x, session.frame.puck.y)
    lines = []
    for side, person in session.players.people.items():
        aim = person.aim
        if aim is None:
            continue
        way = aim if side == "near" else -aim
        length = _distance_to_rail(table, puck, way)
        if person.is_striking:
            lines.append(line([puck, puck + way * length], palette.INK))
        else:
            length = min(length, _HINT_LENGTH * length_of(table))
            lines.append(line([puck, puck + way * length], palette.INK, _HINT_OPACITY))
    return lines


def _distance_to_rail(table: Table, start: complex, way: complex) -> float:
    half_width = table.surface.width / 2 - table.puck.radius
    half_length = table.surface.length / 2
    to_end = (math.copysign(half_length, way.imag) - start.imag) / way.imag
    if way.real == 0:
        return to_end
    return min(to_end, (math.copysign(half_width, way.real) - start.real) / way.real)
