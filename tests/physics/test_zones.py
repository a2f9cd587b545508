"""Zones as things of their own: listed, removed, and timing what crosses them."""

import math

import pytest
from pytest import approx

from benchmarks import scenes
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


def crossings(zone):
    return [(crossing.time, crossing.entering) for crossing in zone.crossings]


@pytest.mark.parametrize("speed", [0.3, 7, 1e3, 1e6])
@pytest.mark.parametrize("outline", [{"size": (2e-6, 1)}, {"radius": 1e-6}], ids=["box", "circle"])
def test_no_speed_skips_a_thin_gate(outline, speed):
    world = World()
    gate = world.add_zone(position=(0.1234, 0), **outline)
    disc = world.add_disc(position=(0, 0), radius=0.01, mass=1, velocity=(speed, 0))
    world.step(500)
    (entry, body, entering), leaving = gate.crossings
    assert (body, entering, leaving.body, leaving.entering) == (disc, True, disc, False)
    assert (entry * speed, leaving.time * speed) == approx((0.1234 - 1e-6, 0.1234 + 1e-6), abs=1e-9)


def test_a_gate_times_every_pass_of_a_disc_that_bounces_many_times_in_a_cycle():
    world = World()
    for side in (-1, 1):
        world.add_block(position=(side * 0.061, 0), size=(0.1, 1))
    gate = world.add_zone(position=(0, 0), size=(0.001, 1))
    world.add_disc(position=(0, 0), radius=0.01, mass=1, velocity=(1000, 0))
    world.step(2)
    assert [crossing.entering for crossing in gate.crossings] == [False, True] * 1000
    expected = [(pair * 2 + offset) * 1e-6 for pair in range(1000) for offset in (0.5, 1.5)]
    assert [crossing.time for crossing in gate.crossings] == approx(expected, abs=1e-9)


def test_a_gate_times_a_fall_exactly():
    world = World(gravity=(0, -9.81))
    gate = world.add_zone(position=(0, -0.11), size=(1, 0.2))
    world.add_disc(position=(0, 0), radius=0.01, mass=1)
    world.step(1000)
    times = [math.sqrt(2 * depth / 9.81) for depth in (0.01, 0.21)]
    assert [crossing.time for crossing in gate.crossings] == approx(times, abs=1e-10)


def test_crossings_are_in_time_order_and_agree_with_where_the_bodies_are():
    world, discs = scenes.crowd(40, 0.02).build(drag=0.1)
    unwatched = world.copy()
    zone = world.add_zone(position=(0.1, 0.2), radius=0.4)
    inside = {disc: abs(disc.position - zone.position) < 0.4 for disc in discs}
    world.step(5000)
    unwatched.step(5000)
    for _, disc, entering in zone.crossings:
        assert inside[disc] != entering
        inside[disc] = entering
    assert inside == {disc: abs(disc.position - zone.position) < 0.4 for disc in discs}
    assert len(zone.crossings) > 50 and crossings(zone) == sorted(crossings(zone))
    assert (world.motions() == unwatched.motions()).all()


def test_a_copy_has_crossings_of_its_own_and_a_jump_is_none():
    world = World()
    zone = world.add_zone(position=(1, 0), size=(1, 1))
    disc = world.add_disc(position=(0, 0), radius=0.01, mass=1, velocity=(1, 0))
    world.step(1000)
    twin = world.copy()
    disc.position = 5, 0
    for each in (world, twin):
        each.step(1000)
    assert zone.crossings == [(approx(0.5), disc, True)]
    assert twin.zones[0].crossings == [(approx(0.5), *twin.bodies, True), (approx(1.5), *twin.bodies, False)]
