"""Which bodies can meet, in which order, and as which shapes."""

import enum

from shufflepuck.physics.compiler import inlined
from shufflepuck.physics.records import BodyRow, Shape


class ShapePair(enum.IntEnum):
    """The shapes that an ordered pair show to each other."""

    DISCS = enum.auto()
    BOX_AND_DISC = enum.auto()
    DISC_AND_BOX = enum.auto()
    BOXES = enum.auto()
    ARC_AND_DISC = enum.auto()
    ARC_AND_BOX = enum.auto()
    TRACK_AND_RIDER = enum.auto()


@inlined
def can_meet(a: BodyRow, b: BodyRow) -> bool:
    if a.kind == Shape.TRACK:
        return a.rider == b.index
    if b.kind == Shape.TRACK:
        return b.rider == a.index
    return (a.group & b.sees) != 0 and (b.group & a.sees) != 0 and a.inv_mass + b.inv_mass > 0.0


@inlined
def in_order(a: BodyRow, b: BodyRow) -> tuple[BodyRow, BodyRow]:
    """A track goes first, or else an infinite mass, or else a block."""
    if a.kind == Shape.TRACK:
        return a, b
    if b.inv_mass == 0.0 or (a.inv_mass > 0.0 and a.kind == Shape.DISC and b.kind == Shape.BLOCK):
        return b, a
    return a, b


@inlined
def shape_pair_of(a: BodyRow, b: BodyRow) -> ShapePair:
    if a.kind == Shape.TRACK:
        return ShapePair.TRACK_AND_RIDER
    b_is_box = shows_corners(b, a)
    if a.kind == Shape.ARC:
        return ShapePair.ARC_AND_BOX if b_is_box else ShapePair.ARC_AND_DISC
    if shows_corners(a, b):
        return ShapePair.BOXES if b_is_box else ShapePair.BOX_AND_DISC
    return ShapePair.DISC_AND_BOX if b_is_box else ShapePair.DISCS


@inlined
def shows_corners(body: BodyRow, other: BodyRow) -> bool:
    """To walls and to other driven blocks, a driven block is its enclosing cylinder, and so turns freely."""
    if body.kind != Shape.BLOCK or other.is_trap:
        return False
    is_wall_or_paddle = other.inv_mass == 0.0 or (other.is_driven and other.kind == Shape.BLOCK)
    return not (body.is_driven and is_wall_or_paddle)


@inlined
def margin(a: BodyRow, b: BodyRow) -> float:
    """How far from the outline of `a` the centre of a round `b` makes contact."""
    return 0.0 if a.is_trap else b.radius


@inlined
def is_guided(a: BodyRow, b: BodyRow) -> bool:
    """A driven body slides along walls with no bounce and no friction."""
    return a.inv_mass == 0.0 and b.is_driven
