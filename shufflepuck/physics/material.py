"""What a body is made of, and what a pair of bodies takes from their two materials."""

import math
from typing import NamedTuple

from shufflepuck.physics.collision.filtering import is_guided
from shufflepuck.physics.compiler import inlined
from shufflepuck.physics.records import BodyRow

FRICTION_NOT_GIVEN = math.inf  # so any friction that is given is the lower


class Material(NamedTuple):
    """Two bodies that meet take the lower restitution and friction, and the higher tangential restitution."""

    restitution: float = 1.0
    friction: float = FRICTION_NOT_GIVEN
    tangential_restitution: float = 0.0
    kick: float = 0.0  # m/s that a body of infinite mass adds to whatever bounces off it


@inlined
def friction_of(a: BodyRow, b: BodyRow) -> float:
    lower = min(a.friction, b.friction)
    return 0.0 if lower == FRICTION_NOT_GIVEN else lower


@inlined
def restitution_of(a: BodyRow, b: BodyRow) -> float:
    return 0.0 if is_guided(a, b) else min(a.restitution, b.restitution)


@inlined
def is_lossless(a: BodyRow, b: BodyRow) -> bool:
    return restitution_of(a, b) == 1.0 and not (a.is_driven or b.is_driven)
