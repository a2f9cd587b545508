"""Reading a world: shapes, energy, momentum, impulses and recordings. And changing what a body is made of."""

import copy
import math
import pickle
import random

import numpy as np
import pytest
from pytest import approx

from benchmarks.stress import Stress
from shufflepuck import World, load_table, table_world


def test_a_body_tells_its_shape_as_it_was_given():
    world = World()
    world.add_disc(position=(5, 0), radius=0.1, track=((5, -0.3), (5, 0.1)))
    world.add_block(position=(0, 0), size=(1, 2))
    world.add_arc(position=(0, 0), radius=3, start=0.3, end=2.9)
    world.add_arc(position=(0, 0), radius=4)
    for each in (world, world.copy(), pickle.loads(pickle.dumps(world))):
        assert [(body.shape, body.start, body.end, body.track) for body in each.bodies] == [
            ("disc", None, None, ((5, -0.3), (5, 0.1))),
            ("block", None, None, None),
            ("arc", 0.3, 2.9, None),
            ("arc", 0, math.tau, None),
        ]


def test_a_tables_world_has_its_zones_and_its_rounded_corners():
    table = load_table("tests/samples/table-2.toml")
    world, _ = table_world(table)
    assert len(world.zones) == len(table.zone) > 0
    for zone, declared in zip(world.zones, table.zone, strict=True):
        for name in ("position", "size", "radius", "friction", "drag"):
            assert getattr(zone, name) == getattr(declared, name)
    arcs = [body for body in world.bodies if body.shape == "arc"]
    assert [arc.end - arc.start for arc in arcs] == approx([math.pi / 2] * 4)


def test_the_measures_of_a_disc_and_a_block():
    world = World()
    disc = world.add_disc(position=(0, 0), radius=0.5, mass=2, velocity=(3, 4), spin=2)
    block = world.add_block(position=(2, 0), size=(1, 2), mass=12, velocity=(-1, 0), spin=-1)
    wall = world.add_block(position=(9, 0), size=(1, 1))
    ram = world.add_block(position=(-9, 0), size=(1, 1), mass=math.inf, velocity=(-1, 0))
    assert (disc.speed, disc.inertia, *disc.momentum, disc.kinetic_energy) == approx((5, 0.25, 6, 8, 25.5))
    assert (block.inertia, *block.momentum, block.kinetic_energy) == approx((5, -12, 0, 8.5))
    assert (wall.inertia, wall.momentum, wall.kinetic_energy) == (math.inf, (0, 0), 0)
    assert (ram.momentum, ram.kinetic_energy) == ((-math.inf, 0), math.inf)
    assert (*world.momentum, world.kinetic_energy) == approx((-6, 8, 34))
    assert (World().momentum, World().kinetic_energy) == ((0, 0), 0)


@pytest.mark.parametrize("seed", range(5))
def test_a_worlds_sums_are_those_of_the_audit(seed):
    audit = Stress("mixed", seed).audit
    assert audit.world.kinetic_energy == approx(audit.energy())
    assert sum(body.kinetic_energy for body in audit.loose) == approx(audit.energy())
    assert complex(*audit.world.momentum) == approx(audit.momentum())


@pytest.mark.parametrize("shape", [{"radius": 0.1}, {"size": (0.2, 0.3)}], ids=["disc", "block"])
def test_an_impulse_is_the_change_of_momentum_along_the_normal(shape):
    world = World()
    world.add_block(position=(1, 0), size=(0.1, 5), restitution=0.5, friction=0.1, kick=1)
    add = world.add_disc if "radius" in shape else world.add_block
    add(position=(0, 0), mass=3, velocity=(2, 0), **shape)
    [impact] = world.step(1000)
    for each in (impact, copy.copy(impact), pickle.loads(pickle.dumps(impact))):
        assert each.impulse == approx(3 * (1.5 * 2 + 1))


def test_the_impulses_in_a_crowd_add_up_to_each_discs_change_of_momentum():
    rng, world = random.Random(1), World()
    world.add_arc(position=(0, 0), radius=1)
    for x in (-0.5, 0, 0.5):
        for y in (-0.5, 0, 0.5):
            velocity = rng.uniform(-3, 3), rng.uniform(-3, 3)
            world.add_disc(position=(x, y), radius=0.15, mass=rng.uniform(0.1, 5), velocity=velocity)
    momenta = {body: body.momentum for body in world.bodies}
    impacts = world.step(3000)
    for impact in impacts:
        momenta[impact.a] -= impact.normal * impact.impulse
        momenta[impact.b] += impact.normal * impact.impulse
    assert len(impacts) > 50
    assert all(momenta[disc] == approx(disc.momentum) for disc in world.bodies[1:])


def test_a_changed_body_acts_as_one_that_was_made_so():
    wanted = {"mass": 3, "restitution": 0.6, "friction": 0.4, "tangential_restitution": 0.5}
    worlds = World(), World()
    for world, given in zip(worlds, (wanted, {}), strict=True):
        world.add_disc(position=(-1, 0.1), radius=0.1, mass=1, velocity=(2, 0), spin=30)
        block = world.add_block(position=(0, 0), size=(0.2, 0.6), **given)
        world.step(100)
    for name, value in wanted.items():
        setattr(block, name, value)
        assert getattr(block, name) == value
    assert [len(world.step(900)) for world in worlds] == [1, 1]
    assert worlds[1].motions() == approx(worlds[0].motions(), abs=1e-12)


def test_a_loose_body_can_be_made_a_wall():
    world = World()
    disc = world.add_disc(position=(-1, 0), radius=0.1, mass=1, velocity=(2, 0))
    post = world.add_disc(position=(0, 0), radius=0.1, mass=1, friction=1)
    world.step(100)
    post.mass, post.friction, post.kick = None, None, 1
    world.step(900)
    assert (post.mass, post.friction, post.position, disc.velocity) == (math.inf, None, (0, 0), (-3, 0))


def test_a_senseless_change_is_refused_and_changes_nothing():
    world = World()
    arc = world.add_arc(position=(0, 0), radius=5)
    wall = world.add_block(position=(5, 0), size=(1, 1))
    bumper = world.add_disc(position=(0, 2), radius=0.1, kick=1)
    disc = world.add_disc(position=(0, 0), radius=0.1, mass=1, velocity=(1, 0))
    paddle = world.add_disc(position=(0, 1), radius=0.1, mass=1)
    paddle.drive((0, 0), max_speed=1, max_force=1)
    for body, name, value, words in (
        (arc, "mass", 1, "an arc"),
        (wall, "mass", 1, "overlaps"),
        (bumper, "mass", 1, "kick must be 0"),
        (paddle, "mass", math.inf, "driven"),
        (disc, "mass", None, "needs a mass"),
        (disc, "mass", 0, "mass must be"),
        (disc, "kick", 1, "kick must be 0"),
        (disc, "restitution", 1.1, "restitution must be"),
        (disc, "friction", -1, "friction must be"),
        (disc, "tangential_restitution", "1", "tangential_restitution must be"),
    ):
        before = getattr(body, name)
        with pytest.raises(ValueError, match=words):
            setattr(body, name, value)
        assert getattr(body, name) == before


def test_a_recording_keeps_the_start_and_each_nth_cycle():
    world = World()
    wall = world.add_block(position=(1.1, 0), size=(0.2, 2))
    disc = world.add_disc(position=(0, 0), radius=0.1, mass=1, velocity=(1, 0), spin=2)
    world.step(100)
    recording = world.record(1050, every=100)
    assert world.time == 1.15 and recording.world.time == 0.1
    assert recording.times == approx(np.arange(1, 12) / 10)
    assert recording.motions.shape == (11, 2, 6)
    assert recording.motions[:, 1, 0] == approx(0.9 - abs(recording.times - 0.9))
    assert recording.motions[:, 1, 4] == approx(2 * recording.times)
    assert [(impact.a, impact.b) for impact in recording.impacts] == [(wall, disc)]
    assert World().record(0).motions.shape == (1, 0, 6)


@pytest.mark.parametrize(
    ("cycles", "every", "words"), [(-1, 1, "cycles"), (1.5, 1, "cycles"), (5, 0, "every"), (10**10, 1, "GB")]
)
def test_a_senseless_recording_is_refused_before_it_starts(cycles, every, words):
    world = World()
    with pytest.raises(ValueError, match=words):
        world.record(cycles, every)
    assert world.time == 0
