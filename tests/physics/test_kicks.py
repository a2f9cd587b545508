"""Bumpers: fixed bodies that add speed to whatever bounces off them."""

import math
import random

import pytest
from pytest import approx

from shufflepuck import World

BUMPERS = {  # each is met at x = 1, by a body that comes along the x axis
    "post": lambda world, **material: world.add_disc(position=(1.2, 0), radius=0.2, **material),
    "wall": lambda world, **material: world.add_block(position=(1.1, 0), size=(0.2, 4), **material),
    "ring": lambda world, **material: world.add_arc(position=(0, 0), radius=1, **material),
}


@pytest.mark.parametrize("bumper", BUMPERS)
@pytest.mark.parametrize("restitution", [0, 0.5, 1])
def test_a_kick_adds_to_the_rebound(bumper, restitution):
    world = World()
    BUMPERS[bumper](world, restitution=restitution, kick=1.5)
    disc = world.add_disc(position=(0.8, 0), radius=0.1, mass=3, velocity=(2, 0))
    assert len(world.step(100)) == 1
    assert disc.velocity == approx((-2 * restitution - 1.5, 0))


@pytest.mark.parametrize("bumper", BUMPERS)
def test_a_flat_face_is_kicked_once_and_straight(bumper):
    world = World()
    BUMPERS[bumper](world, kick=1)
    block = world.add_block(position=(0.8, 0), size=(0.1, 0.02), mass=3, velocity=(2, 0))
    world.step(100)
    assert (*block.velocity, block.spin) == approx((-3, 0, 0), abs=1e-4)  # a ring's normals lean


def test_a_kick_is_along_the_normal_and_keeps_to_the_top_speed():
    world = World()
    BUMPERS["wall"](world, kick=2)
    free = world.add_disc(position=(0.8, -1), radius=0.1, mass=1, velocity=(2, 3))
    limited = world.add_disc(position=(0.8, 1), radius=0.1, mass=1, velocity=(2, 3), max_speed=4)
    world.step(100)
    assert free.velocity == approx((-4, 3))
    assert limited.velocity == approx((-3.2, 2.4))


@pytest.mark.parametrize("gap", [0, 1e-5, 1e-3, 0.02])
def test_a_disc_that_rattles_between_bumpers_gains_only_so_much(gap):
    world = World()
    for side in (-1, 1):
        world.add_block(position=(side * (0.1005 + gap / 2), 0), size=(0.001, 1), kick=1.5)
    disc = world.add_disc(position=(0, 0), radius=0.1, mass=1, velocity=(0.5, 0))
    world.step(300)
    assert abs(disc.position.x) <= gap / 2 + 1e-6
    assert abs(disc.velocity) <= max(gap / 0.001, 0.5) + 1.5 + 1e-9  # the last kick came after 1 ms of flight


def test_a_paddle_presses_a_puck_against_a_bumper_and_is_not_kicked():
    world = World()
    BUMPERS["wall"](world, restitution=0.9, kick=3)
    puck = world.add_disc(position=(0.8, 0), radius=0.05, mass=0.03, max_speed=12)
    paddles = [world.add_disc(position=(0.6, y), radius=0.05, mass=0.2, restitution=0.8) for y in (0, 1)]
    for paddle in paddles:
        paddle.drive((2, paddle.position.y), max_speed=2, max_force=100)
    for _ in range(100):
        assert len(world.step(20)) < 400
        assert paddles[0].position.x + 0.1 - 1e-6 <= puck.position.x <= 0.95 + 1e-6
        assert abs(puck.velocity) <= 12 + 1e-9
    assert (*paddles[1].position, *paddles[1].velocity) == approx((0.95, 1, 0, 0), abs=1e-6)


@pytest.mark.parametrize("seed", range(3))
def test_no_kick_sends_a_body_through_a_thin_wall(seed):
    rng, world = random.Random(seed), World()
    world.add_arc(position=(0, 0), radius=0.5, restitution=0.7, kick=rng.uniform(0, 50))
    world.add_disc(position=(0, 0), radius=0.1, restitution=0.7, friction=0.3, kick=rng.uniform(0, 500))
    discs = [
        world.add_disc(
            position=(0.3 * math.cos(angle), 0.3 * math.sin(angle)),
            radius=rng.uniform(0.02, 0.1),
            mass=rng.uniform(0.01, 1),
            velocity=(rng.uniform(-5, 5), rng.uniform(-5, 5)),
            max_speed=80,
        )
        for angle in range(6)
    ]
    for _ in range(50):
        world.step(10)
        for disc in discs:
            assert 0.1 + disc.radius - 1e-6 < abs(disc.position) < 0.5 - disc.radius + 1e-6
            assert abs(disc.velocity) <= 80 + 1e-9


@pytest.mark.parametrize("arguments", [{"kick": -1}, {"kick": math.nan}, {"kick": 1, "mass": 2}])
def test_a_senseless_kick_is_refused(arguments):
    with pytest.raises(ValueError, match="kick must be"):
        World().add_disc(position=(0, 0), radius=1, **arguments)
