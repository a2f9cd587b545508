import itertools
import math
import random

import pytest
from pytest import approx

from benchmarks import scenes
from benchmarks.audit import Audit
from shufflepuck import World

MOTOR = {"max_speed": 8, "max_force": 200}
ROUND, FLAT = {"radius": 0.05}, {"size": (0.2, 0.03)}


@pytest.mark.parametrize("distance", [0.001, 0.05, 0.3])
def test_a_motor_arrives_quickly_without_overshoot(distance):
    world = World(0.005, 0.1)
    paddle = world.add_disc(position=(0, 0), radius=0.05, mass=0.5)
    paddle.drive((distance, 0), **MOTOR)
    path = [(world.step(), paddle.position.x, paddle.velocity.x)[1:] for _ in range(300)]
    assert path[99][0] == approx(distance, abs=1e-4)
    assert max(x for x, _ in path) < distance + 1e-4
    assert max(speed for _, speed in path) <= 8 + 1e-9
    assert max(abs(b[1] - a[1]) for a, b in itertools.pairwise(path)) <= 200 / 0.5 * 0.001 + 1e-9


def test_a_motor_turns_a_block_the_short_way_even_against_a_wall():
    world = World()
    world.add_block(position=(0.5, 0), size=(0.1, 2))
    paddle = world.add_block(position=(0, 0), mass=0.5, **FLAT)
    paddle.drive((1, 0), math.tau - 1.2, **MOTOR)
    world.step(300)
    assert paddle.angle == approx(-1.2)
    assert paddle.position == approx((0.45 - math.hypot(0.1, 0.015), 0), abs=1e-6)


def test_a_driven_paddle_slides_over_seams_with_no_bounce_or_friction():
    world, _ = scenes.Scene(scenes.tiled_wall().walls, friction=1).build()
    paddle = world.add_disc(position=(-1.5, 0.06), mass=0.5, **ROUND)
    for cycle in range(3000):
        paddle.drive((-1.5 + cycle * 0.001, 0.04), **MOTOR)
        impacts = world.step()
        if cycle > 150:
            assert not impacts
            assert (*paddle.velocity, paddle.position.y) == approx((1, 0, 0.05), abs=1e-6)


@pytest.mark.parametrize("shape", [ROUND, FLAT])
@pytest.mark.slow
def test_no_strike_passes_through_the_puck(shape):
    rng = random.Random(3)
    for _ in range(50):
        world = World()
        puck = world.add_disc(position=(rng.uniform(-0.08, 0.08), 0), radius=0.04, mass=0.03, max_speed=12)
        paddle = world.add_disc if shape is ROUND else world.add_block
        paddle(position=(0, -1), mass=0.5, **shape).drive(
            (0, 1), max_speed=rng.uniform(1, 500), max_force=1e6
        )
        assert world.step(1100)
        assert 0 < math.hypot(*puck.velocity) <= 12 + 1e-9


PINCHES = {  # the puck, the paddle's start, and its target
    "rail": ((0.5, 0), (0.3, 0), (0.9, 0)),
    "corner": ((0.5, 1.1), (0.35, 0.95), (0.8, 1.4)),
    "post": ((0, -0.6), (0, -0.4), (0, -1)),
    "paddle": ((-0.3, 0.5), (-0.3, 0.3), (-0.3, 0.9)),
}


def squeeze(where, shape, restitution, mass, offset=0.0, top_speed=12.0, friction=0.15, angle=None):
    audit = Audit(World(0.005, 0.1))
    material = {"restitution": restitution, "friction": friction}
    audit.add_walls(scenes.closed_table(), **material)
    audit.add(position=(0, -0.75), radius=0.05, **material)
    (x, y), start, target = PINCHES[where]
    puck = audit.add(position=(x + offset, y - offset), radius=0.04, mass=0.03, max_speed=top_speed)
    paddle = audit.add(position=start, mass=mass, **shape, **material)
    audit.drive(paddle, target, angle, **MOTOR)
    if where == "paddle":
        audit.drive(audit.add(position=(-0.3, 0.7), mass=mass, **shape, **material), (-0.3, 0.1), **MOTOR)
    return audit, puck, paddle


@pytest.mark.slow
@pytest.mark.parametrize("shape", [ROUND, FLAT], ids=["round", "flat"])
@pytest.mark.parametrize("where", PINCHES)
def test_a_squeezed_puck_never_overlaps_or_passes_its_top_speed(where, shape):
    rng = random.Random(where)
    for restitution, mass in itertools.product([0, 0.3, 0.8, 1], [0.1, 0.5, 3]):
        offset, top_speed = rng.choice([0, 1e-9, 1e-4, 0.01]), rng.choice([3, 12, math.inf])
        angle = rng.choice([None, rng.uniform(-3, 3)])
        audit, puck, _ = squeeze(
            where, shape, restitution, mass, offset, top_speed, rng.choice([0, 0.15, 1]), angle
        )
        for cycles in [1] * 120 + [20] * 20:
            audit.world.step(cycles)
            assert audit.deepest_overlap() < 1e-6
            assert math.hypot(*puck.velocity) <= top_speed + 1e-9
            assert abs(puck.position.x) < 0.6 and abs(puck.position.y) < 1.2


@pytest.mark.parametrize("restitution", [0, 0.8, 0.95])
@pytest.mark.parametrize("where", PINCHES)
def test_a_pressed_puck_lies_still_and_silent(where, restitution):
    audit, puck, paddle = squeeze(where, ROUND, restitution, 0.5)
    audit.world.step(4000)

    def places():  # two equal motors cancel, so that group may drift as one
        origin = paddle.position.y if where == "paddle" else 0
        return puck.position.x, puck.position.y - origin, paddle.position.x, paddle.position.y - origin

    resting = places()
    for _ in range(1000):
        assert not audit.world.step()
        assert places() == approx(resting, abs=1e-6)
    assert audit.deepest_overlap() < 1e-6


def test_a_dead_puck_rides_a_windmill_without_sinking_in():
    audit = Audit(World())
    audit.add(position=(0, 0), size=(2, 0.02), spin=20, restitution=0, friction=0)
    puck = audit.add(position=(0.05, 0.05), radius=0.04, mass=0.03)
    for _ in range(100):
        audit.world.step()
        assert audit.deepest_overlap() < 1e-6
    # A bead on a turning rod, offset from the axis by the disc's radius and half the blade.
    along = 0.05 * math.cosh(2) + 0.05 * math.sinh(2)
    assert math.hypot(*puck.position) == approx(math.hypot(along, 0.05), rel=2e-3)


def test_an_unstoppable_block_cannot_hang_the_world_or_force_a_puck_through_a_wall():
    world, [puck] = scenes.closed_table().with_discs(scenes.Disc((0.5, 0))).build()
    world.add_block(position=(0.3, 0), size=(0.05, 0.5), mass=math.inf, velocity=(1, 0), restitution=0.5)
    world.step(500)
    assert abs(puck.position.x) <= 0.56 + 1e-6


def two_flat_paddles_in_a_corridor(length):
    """Both lie across it, 1 cm apart, and the first is driven. Each needs just over 0.2 m to turn in."""
    audit = Audit(World())
    audit.add_walls(scenes.closed_table(0.21, length))
    first, second = (audit.add(position=(0, y), mass=0.5, **FLAT) for y in (-0.02, 0.02))
    audit.drive(first, first.position, **MOTOR)
    return audit, second


def test_driven_blocks_that_are_too_near_each_other_are_moved_clear():
    audit, second = two_flat_paddles_in_a_corridor(0.42)
    audit.drive(second, second.position, **MOTOR)
    audit.world.step()
    assert audit.deepest_overlap() < 1e-6


def test_a_block_with_no_room_to_turn_cannot_be_driven_and_stays_loose():
    audit, second = two_flat_paddles_in_a_corridor(0.4)
    with pytest.raises(ValueError, match="needs room to turn"):
        second.drive((0, 0), **MOTOR)
    second.velocity = 0, 1
    audit.world.step(100)
    assert second.position == approx((0, 0.12))


def test_a_block_cannot_be_driven_between_walls_that_are_nearer_than_its_length():
    world, _ = scenes.closed_table(1, 0.1).build()
    with pytest.raises(ValueError, match="needs room to turn"):
        world.add_block(position=(0, 0), mass=0.5, **FLAT).drive((0.3, 0), **MOTOR)
