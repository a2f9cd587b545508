"""A zone's outline, and whether it looks and sounds like ice or like cloth."""

import enum

from shufflepuck.physics import Vector
from shufflepuck.physics.constants import GRAVITY
from shufflepuck.physics.outlines import Box, Circle
from shufflepuck.table.schema import Surface, Table, Zone

_TYPICAL_SPEED = 1.0  # m/s, at which friction and drag are weighed against each other


class Feel(enum.IntEnum):
    """How a zone compares with the table's own surface."""

    ICE = enum.auto()  # it slows a puck less
    CLOTH = enum.auto()  # it slows a puck more
    PLAIN = enum.auto()  # it is the same, and only undoes a zone under it


def outline_of(zone: Zone) -> Circle | Box:
    position = Vector(*zone.position)
    if zone.radius is not None:
        return Circle(position, zone.radius)
    assert zone.size is not None
    return Box(position, Vector(*zone.size))


def feel_of(table: Table, zone: Zone) -> Feel:
    return feel_beside(table.surface, zone)


def feel_beside(surface: Surface, patch: Surface | Zone) -> Feel:
    if _slowing(patch) == _slowing(surface):
        return Feel.PLAIN
    return Feel.ICE if _slowing(patch) < _slowing(surface) else Feel.CLOTH


def _slowing(surface: Surface | Zone) -> float:
    return surface.friction * GRAVITY + surface.drag * _TYPICAL_SPEED
