"""A 2D world of discs and blocks, advanced from impact to impact. It knows no goals or players."""

from shufflepuck.physics.body import Body, Impact
from shufflepuck.physics.vector import Vector
from shufflepuck.physics.world import World

__all__ = ["Body", "Impact", "Vector", "World"]
