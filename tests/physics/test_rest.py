"""What lies on a wall or on others stays put and sleeps, until it is struck or loses its support."""

import math

import numpy as np
import pytest
from pytest import approx

from benchmarks import scenes
from shufflepuck import World

G = 9.81


def tower(masses, stagger=0.01, **material):
    """Blocks of 0.1 m on a floor whose face lies along y = 0."""
    world = World(gravity=(0, -G))
    world.add_block(position=(0, -0.5), size=(100, 1), **material)
    for place, mass in enumerate(masses):
        position = stagger * (place % 3), 0.05 + 0.1 * place
        world.add_block(position=position, size=(0.1, 0.1), mass=mass, **material)
    return world


def sleepers(world):
    return world._simulation._tilt.rests["is_asleep"].sum()


def asleep(world):
    world.step(500)
    assert sleepers(world) == sum(body.mass < math.inf for body in world.bodies)
    return world


@pytest.mark.parametrize("friction", [None, 0.5])
@pytest.mark.parametrize("masses", [[1], [1] * 5, [1] * 20, [1, 1, 1000]], ids=len)
def test_a_tower_neither_sinks_nor_creeps_nor_trembles(masses, friction):
    world = tower(masses, friction=friction)
    recording = world.record(1000, every=10)
    assert recording.impacts == []
    assert abs(recording.motions - recording.motions[0])[..., [0, 1, 4]].max() < 1e-6
    assert world.step(10**9) == []  # eleven days, which pass at once
    assert (world.motions() == recording.motions[-1]).all() and world.kinetic_energy == 0


@pytest.mark.parametrize(("overhang", "topples"), [(0.049, False), (0.051, True)])
def test_a_block_topples_once_its_centre_is_past_the_edge(overhang, topples):
    world = tower([1, 1], overhang, friction=0.5, restitution=0.1)
    world.step(3000)
    assert world.bodies[2].position.y == approx(0.05 if topples else 0.15, abs=1e-6)


@pytest.mark.parametrize(("friction", "stands"), [(0.25, False), (0.29, True)])
def test_three_logs_stand_only_with_a_friction_of_two_less_root_three(friction, stands):
    world = tower([], friction=1, restitution=0)
    for position in ((-0.1, 0.1), (0.1, 0.1), (0, 0.1 + 0.1 * math.sqrt(3))):
        top = world.add_disc(position=position, radius=0.1, mass=1, friction=friction, restitution=0)
    world.step(3000)
    assert top.position.y == approx(0.1 + stands * 0.1 * math.sqrt(3), abs=1e-6)


def lift_out(world):
    world.bodies[1].position = 5, 0.05


def shoot_out(world):
    world.add_disc(position=(-0.2, 0.05), radius=0.02, mass=10, velocity=(100, 0), restitution=0)


@pytest.mark.parametrize(
    "take_support",
    [
        lambda world: world.remove(world.bodies[1]),
        lambda world: setattr(world.bodies[0], "position", (0, -0.6)),
        lambda world: setattr(world.bodies[1], "velocity", (20, 0)),
        lambda world: world.bodies[1].drive((5, 0.05), 0, max_speed=50, max_force=1e5),
        lift_out,
        shoot_out,
    ],
)
def test_what_loses_its_support_falls(take_support):
    world = asleep(tower([1, 1, 1], 0))
    top = world.bodies[-1]
    take_support(world)
    world.step(100)
    assert top.velocity.y < -0.5 * G * 0.1


def test_a_sleeper_notices_a_change_of_gravity_friction_or_surface():
    world = asleep(tower([1], friction=0.5))
    floor, block = world.bodies
    world.gravity = 2, -G
    asleep(world)
    floor.friction = 0.1
    world.step(1000)
    assert block.velocity.x == approx(2 - 0.1 * G)

    world = World(gravity=(1, 0))
    patch = world.add_zone(position=(0, 0), radius=1, friction=0.5)
    puck = world.add_disc(position=(0, 0), radius=0.1, mass=1)
    asleep(world).remove(patch)
    world.step(1000)
    assert puck.velocity == approx((1, 0))


def test_a_ball_bounces_off_a_sleeping_one_as_off_the_floor():
    world = tower([])
    world.add_disc(position=(0, 0.1), radius=0.1, mass=1)
    ball = asleep(world).add_disc(position=(0, 1.3), radius=0.1, mass=1)
    world.step(round(2000 * math.sqrt(2 / G)))
    assert ball.position.y == approx(1.3, abs=1e-4)


@pytest.mark.parametrize("height", [1e-4, 1e-3, 1e-2])
def test_a_light_ball_stops_bouncing_on_a_block_that_lies_on_a_dead_floor(height):
    world = tower([], restitution=0)
    world.add_block(position=(0, 0.05), size=(0.3, 0.1), mass=1)
    ball = world.add_disc(position=(0, 0.11 + height), radius=0.01, mass=0.1)
    world.step(5000)
    assert world.step(1000) == [] and ball.speed == 0


def test_a_pile_sleeps_on_while_other_things_happen():
    world = asleep(tower([1, 1, 1]))
    ball = world.add_disc(position=(1, 1), radius=0.1, mass=1)
    for _ in range(10):
        ball.velocity = 0, -20
        world.step(40)
        assert sleepers(world) == 3


def test_a_moving_floor_carries_what_lies_on_it():
    world = asleep(tower([1, 2], friction=0.5, restitution=0))
    floor = world.bodies[0]
    floor.mass = math.inf
    floor.velocity = 2e-4, 1e-4
    world.step(2000)
    assert world.bodies[2].position == approx((0.01 + 4e-4, 0.15 + 2e-4), abs=1e-6)


def test_a_block_drops_out_of_a_wall_of_blocks_past_its_neighbours_corners():
    world = tower([], restitution=0)
    blocks = {
        (column, row): world.add_block(
            position=(0.125 * column, 0.0625 + 0.125 * row), size=(0.125, 0.125), mass=1, restitution=0
        )
        for column in range(3)
        for row in range(2)
    }
    asleep(world).remove(blocks[1, 0])
    world.step(500)
    assert blocks[1, 1].position == approx((0.125, 0.0625), abs=1e-5)


@pytest.mark.slow
def test_a_galton_board_comes_to_rest_with_no_overlap():
    scene = scenes.galton_board()
    world, balls = scene.build()
    world.step(60_000)
    assert sleepers(world) == len(balls) and world.step(1000) == []
    places = world.motions()[-len(balls) :, :2] @ (1, 1j)
    radius = balls[0].radius
    distances = abs(places[:, None] - places) + np.eye(len(balls))
    assert distances.min() > 2 * radius - 1e-7
    assert places.imag.min() == approx(-2 + radius, abs=1e-7) and abs(places.real).max() < 0.54
