"""Zones as things of their own: listed, removed, and timing what crosses them."""

import math

import pytest
from pytest import approx

from shufflepuck import World


def test_a_zone_with_no_friction_and_no_drag_leaves_the_surface_as_it_is():
    world = World()
    world.add_zone(position=(0, 0), radius=9, drag=1)
    world.add_zone(position=(0, 0), size=(20, 20))
    disc = world.add_disc(position=(0, 0), radius=0.1, mass=1, velocity=(2, 0))
    world.step(1000)
    assert disc.speed == approx(2 / math.e)


def test_a_removed_zone_acts_no_more():
    world = World()
    watched, lower, upper = (world.add_zone(position=(0, 0), radius=9, drag=drag) for drag in (None, 1, 5))
    disc = world.add_disc(position=(0, 0), radius=0.1, mass=1, velocity=(2, 0))
    twin = world.copy()
    world.remove(upper)
    assert world.zones == (watched, lower) and len(twin.zones) == 3
    world.step(1000)
    world.remove(lower)
    world.step(1000)
    assert disc.speed == approx(2 / math.e)
    for stranger in (lower, twin.zones[0]):
        with pytest.raises(ValueError, match="one of this world's"):
            world.remove(stranger)
