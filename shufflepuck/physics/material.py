"""What a body is made of."""

from typing import NamedTuple


class Material(NamedTuple):
    """Two bodies that meet take the lower restitution and friction, and the higher tangential restitution."""

    restitution: float = 1.0
    friction: float = 1.0
    tangential_restitution: float = 0.0
