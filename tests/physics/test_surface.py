import math

import numpy as np
import pytest
from pytest import approx

from shufflepuck import World

RADIUS = 0.04


def slider(friction, drag, speed, spin=0.0):
    world = World(friction, drag)
    return world, world.add_disc(position=(0, 0), radius=RADIUS, mass=0.03, velocity=(speed, 0), spin=spin)


@pytest.mark.parametrize(("friction", "drag"), [(0.005, 0.1), (0.1, 0), (1, 0), (0.3, 5), (0.02, 2)])
@pytest.mark.parametrize("speed", [0.3, 1, 8])
def test_stopping_distance_matches_the_closed_form(friction, drag, speed):
    world, puck = slider(friction, drag, speed)
    world.step(60_000)
    grip = friction * 9.81
    expected = (
        (speed - grip / drag * math.log1p(drag * speed / grip)) / drag if drag else speed**2 / (2 * grip)
    )
    assert puck.velocity == (0, 0)
    assert puck.position.x == approx(expected, rel=3e-4)


def test_drag_alone_decays_exponentially():
    world, puck = slider(0, 0.7, 2, spin=10)
    world.step(3000)
    assert (puck.velocity.x, puck.spin) == approx((2 * math.exp(-2.1), 10 * math.exp(-2.1)))


@pytest.mark.parametrize("ratio", [0, 0.1, 0.653, 1, 3, 20])
@pytest.mark.slow
def test_slowing_matches_friction_summed_over_the_underside(ratio):
    x, y = np.meshgrid(*[np.linspace(-1, 1, 1000)] * 2)
    point = (x + 1j * y)[x**2 + y**2 <= 1]
    motion = ratio + 1j * point
    direction = motion / abs(motion)
    force, torque = direction.real.mean(), (point.conj() * direction).imag.mean()

    world, puck = slider(0.01, 0, ratio, spin=1 / RADIUS)
    world.step()
    per_cycle = 0.01 * 9.81 * 0.001
    assert (ratio - puck.velocity.x) / per_cycle == approx(force, abs=1e-3)
    assert (1 - puck.spin * RADIUS) / per_cycle == approx(2 * torque, abs=1e-3)


@pytest.mark.parametrize("ratio", [0.2, 0.65, 2])
@pytest.mark.slow
def test_sliding_and_spinning_end_together_at_farkas_ratio(ratio):
    world, puck = slider(0.0001, 0, 2 * ratio, spin=2 / RADIUS)
    while puck.velocity.x > 1e-5:
        world.step(max(1, int(puck.velocity.x * 1e5)))
    assert puck.velocity.x / (RADIUS * puck.spin) == approx(0.653, abs=0.02)
    while puck.velocity.x and puck.spin:
        world.step()
    assert (puck.velocity.x, puck.spin) == (0, 0)


def test_nothing_slows_an_infinite_mass():
    world = World(friction=1, drag=1)
    windmill = world.add_block(position=(0, 0), size=(1, 0.1), mass=math.inf, velocity=(1, 0), spin=3)
    world.step(2000)
    assert (windmill.position.x, windmill.angle) == approx((2, 6))


def test_the_surface_can_be_read_and_changed():
    world, puck = slider(0, 0, 2)
    world.step(1000)
    world.friction = 0.5
    assert (world.friction, world.drag) == (0.5, 0)
    world.step(1000)
    assert puck.position.x == approx(2 + 4 / (2 * 0.5 * 9.81), rel=1e-5)
    with pytest.raises(ValueError, match="drag"):
        world.drag = -1


@pytest.mark.parametrize("shape", [{"size": (0.4, 0.1)}, {"radius": 0.2}])
def test_a_zone_takes_the_energy_that_its_friction_says(shape):
    world, puck = slider(0, 0, 2)
    world.add_zone(position=(1, 0), friction=0.2, **shape)
    world.add_zone(position=(2, 0.3), friction=5, **shape)  # it passes this one by
    world.step(3000)
    assert puck.velocity.x == approx(math.sqrt(4 - 2 * 0.2 * 9.81 * 0.4), abs=0.2 * 9.81 * 0.001)


def test_the_later_zone_wins_and_follows_the_surface_in_what_it_does_not_say():
    world, puck = slider(0.3, 0, 2)
    world.add_zone(position=(0, 0), radius=50, drag=9)
    world.add_zone(position=(0, 0), size=(100, 1), friction=0)
    twin = world.copy()
    world.drag = 0.5
    for each in (world, twin):
        each.step(1000)
    assert (puck.velocity.x, twin.bodies[0].velocity.x) == approx((2 * math.exp(-0.5), 2))
    for shape in ({}, {"size": (1, 1), "radius": 1}):
        with pytest.raises(ValueError, match="size or radius"):
            world.add_zone(position=(0, 0), **shape)
