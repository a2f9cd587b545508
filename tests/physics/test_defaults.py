"""A world in which nothing is said gives the textbook answer, and a slip of the pen is an error."""

import cmath
import copy
import math
import pickle
import random

import pytest
from pytest import approx

from benchmarks import scenes
from benchmarks.audit import Audit
from shufflepuck import World


@pytest.mark.parametrize("walls", ["box", "ring"])
def test_a_ball_with_restitution_1_keeps_its_speed(walls):
    world = World()
    if walls == "ring":
        world.add_arc(position=(0.3, 0), radius=1, restitution=1)
    else:
        for position, size in scenes.closed_table(2, 2).walls:
            world.add_block(position=position, size=size, restitution=1)
    ball = world.add_disc(position=(0, 0), radius=0.05, mass=1, velocity=(3, 2), restitution=1)
    assert len(world.step(20_000)) > 30
    assert (math.hypot(*ball.velocity), ball.spin) == approx((math.hypot(3, 2), 0), rel=1e-12)


@pytest.mark.parametrize("offset", [0.01, 0.05, -0.09])
def test_equal_discs_part_at_a_right_angle(offset):
    world = World()
    cue = world.add_disc(position=(-1, offset), radius=0.05, mass=1, velocity=(2, 0))
    ball = world.add_disc(position=(0, 0), radius=0.05, mass=1)
    assert len(world.step(1000)) == 1
    assert abs(cmath.phase(complex(*cue.velocity) / complex(*ball.velocity))) == approx(math.pi / 2)


@pytest.mark.parametrize("seed", range(5))
def test_bodies_of_any_shape_keep_their_energy(seed):
    rng, audit = random.Random(seed), Audit(World())
    audit.add_walls(scenes.closed_table(1, 1))
    for x in (-0.3, 0, 0.3):
        for y, shape in ((-0.2, {"radius": 0.05}), (0.2, {"size": (0.15, 0.05), "angle": rng.random()})):
            motion = {"velocity": (rng.gauss(0, 2), rng.gauss(0, 2)), "spin": rng.gauss(0, 10)}
            audit.add(position=(x, y), mass=rng.uniform(0.1, 2), **shape, **motion)
    energy = audit.energy()
    assert len(audit.world.step(3000)) > 10
    assert audit.energy() == approx(energy, rel=1e-9)


@pytest.mark.parametrize(
    ("of_wall", "of_disc", "of_pair"),
    [(None, None, 0), (0.2, None, 0.2), (None, 0.2, 0.2), (0.2, 0.1, 0.1), (0, 0.2, 0), (None, 1.5, 1.5)],
)
def test_a_pair_takes_the_lower_of_the_frictions_that_are_given(of_wall, of_disc, of_pair):
    world = World()
    wall = world.add_block(position=(0, -0.5), size=(20, 1), friction=of_wall)
    disc = world.add_disc(position=(0, 0.1), radius=0.04, mass=1, velocity=(20, -1), friction=of_disc)
    world.step(100)
    assert disc.velocity == approx((20 - 2 * of_pair, 1))  # it slips throughout
    assert (wall.friction, disc.friction) == (of_wall, of_disc)


SHAPES = [(World.add_disc, {"radius": 0.1}), (World.add_block, {"size": (0.2, 0.1)})]
BOTH_MENDS = r"mass in kg.*mass=math\.inf"


def through_a_pickle(world):
    return pickle.loads(pickle.dumps(world))


@pytest.mark.parametrize(("add", "shape"), SHAPES)
def test_a_body_that_is_added_with_a_velocity_needs_a_mass(add, shape):
    world = World()
    with pytest.raises(ValueError, match=BOTH_MENDS):
        add(world, position=(0, 0), velocity=(1, 0), **shape)
    assert world.bodies == ()


@pytest.mark.parametrize("clone", [lambda world: world, World.copy, copy.deepcopy, through_a_pickle])
@pytest.mark.parametrize(("add", "shape"), SHAPES)
def test_a_body_that_is_given_a_velocity_later_needs_a_mass(add, shape, clone):
    world = World()
    removed = add(world, position=(0, -1), mass=1, **shape)
    add(world, position=(0, 0), **shape)
    add(world, position=(0, 1), mass=math.inf, **shape)
    world.remove(removed)
    world = clone(world)
    wall, ram = world.bodies
    with pytest.raises(ValueError, match=BOTH_MENDS):
        wall.velocity = (1, 0)
    wall.velocity, ram.velocity = (0, 0), (1, 0)
    world.step(1000)
    assert (wall.mass, *wall.position, *ram.position) == approx((math.inf, 0, 0, 1, 1))


@pytest.mark.parametrize(("add", "shape"), SHAPES)
def test_windmills_and_bodies_on_a_track_need_no_mass(add, shape):
    world = World()
    windmill = add(world, position=(0, 1), spin=2, **shape)
    rider = add(world, position=(0, 0), velocity=(1, 0), track=((-5, 0), (5, 0)), **shape)
    world.step(1000)
    windmill.spin, rider.velocity = 3, (2, 0)
    world.step(1000)
    assert (windmill.angle, rider.position.x) == approx((5, 3))


def test_a_mistyped_attribute_raises():
    world = World()
    body = world.add_disc(position=(0, 0), radius=0.1, mass=1)
    for owner, name in ((body, "velocty"), (world, "frction"), (world.copy(), "label"), (world, "time")):
        with pytest.raises(AttributeError, match=name):
            setattr(owner, name, 1)
    assert {body: "my own data"}[world.bodies[0]] == "my own data"


class LabelledWorld(World):
    pass


def test_a_subclass_of_world_keeps_attributes_of_its_own():
    world = LabelledWorld()
    world.label = "mine"
    assert world.copy().label == copy.deepcopy(world).label == "mine"


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_world_and_its_bodies_pickle_by_any_protocol(protocol):
    world = World()
    disc = world.add_disc(position=(0, 0), radius=0.1, mass=1, velocity=(1, 0))
    world, disc = pickle.loads(pickle.dumps((world, disc), protocol))
    world.step(1000)
    assert world.bodies == (disc,) and disc.position == approx((1, 0))
