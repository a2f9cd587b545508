import contextlib
import copy
import math
import os
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest
from pytest import approx

from benchmarks import scenes
from benchmarks.audit import Audit
from shufflepuck import World
from tests.oracles import motions


def random_world(seed, driven=False, count=30):
    """Smaller worlds, whose grid is one cell, are those of `Stress`."""
    rng = random.Random(seed)
    audit = Audit(World(rng.choice([0, 0.01]), rng.choice([0, 0.2])))

    def material():
        return {"restitution": rng.choice([0, 1, rng.random()]), "friction": rng.choice([0, rng.random()])}

    def pair(limit):
        return rng.uniform(-limit, limit), rng.uniform(-limit, limit)

    def shape():
        block = {"size": (rng.uniform(0.02, 0.25), rng.uniform(0.02, 0.1)), "angle": rng.uniform(0, 3)}
        return block if rng.random() < 0.3 else {"radius": rng.uniform(0.015, 0.07)}

    audit.add_walls(scenes.closed_table(1, 1), **material())
    for _ in range(rng.randrange(count)):
        audit.add(position=pair(0.5), **shape(), **material())
    for index in range(count):
        motion = {
            "velocity": pair(rng.choice([1, 10])),
            "spin": rng.uniform(-40, 40),
            "mass": 10 ** rng.uniform(-2, 0.5),
        }
        with contextlib.suppress(ValueError):  # it landed on another body
            body = audit.add(position=pair(0.45), **shape(), **motion, **material())
            if driven and index % 3 == 0:
                audit.drive(body, pair(0.7), rng.uniform(-3, 3), max_speed=8, max_force=200)
    return audit


@pytest.mark.slow
@pytest.mark.parametrize("driven", [False, True])
@pytest.mark.parametrize("seed", range(10))
def test_worlds_with_a_grid_of_many_cells_keep_the_invariants(seed, driven):
    audit = random_world(seed, driven)
    energy = audit.energy()
    for _ in range(25):
        audit.world.step(23)
        assert audit.deepest_overlap() < 1e-6
        assert all(max(map(abs, body.position)) < 0.5 for body in audit.world.bodies[4:])
        assert driven or audit.energy() <= energy * (1 + 1e-12)
        energy = audit.energy()


def plain(impacts):
    return [(hit.time, hit.point, hit.normal, hit.speed) for hit in impacts]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.slow
def test_batching_changes_nothing(seed):
    whole, single = (random_world(seed, driven=True).world for _ in range(2))
    assert plain(whole.step(700)) == plain(hit for _ in range(700) for hit in single.step())
    assert motions(whole) == motions(single)
    assert whole.time == single.time == 0.7


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_a_copy_is_independent_and_has_the_same_future(seed):
    world = random_world(seed, driven=True).world
    world.step(100)
    before = motions(world)
    copies = [world.copy(), copy.copy(world), copy.deepcopy(world), pickle.loads(pickle.dumps(world))]
    futures = [each.step(500) for each in copies]
    assert motions(world) == before
    expected = plain(world.step(500))
    for each, future in zip(copies, futures, strict=True):
        assert plain(future) == expected and motions(each) == motions(world)
        assert {hit.a for hit in future} <= set(each.bodies)


def test_a_crowd_misses_no_impact():
    scene = scenes.crowd(300, 0.01)
    world, discs = scene.build()
    for _ in range(40):
        world.step(25)
        points = sorted(disc.position for disc in discs)
        assert all(
            math.dist(a, b) > 0.02 - 1e-6 for i, a in enumerate(points) for b in points[i + 1 : i + 12]
        )
    assert sum(math.hypot(*disc.velocity) ** 2 for disc in discs) == approx(300)


def test_bodies_can_be_moved_and_added_between_steps():
    world, [puck] = scenes.closed_table().with_discs(scenes.Disc((0, 0))).build()
    post = world.add_disc(position=(0, 1), radius=0.05)
    world.step(10)
    post.position, puck.velocity = (0.2, 0), (1, 0)
    assert [hit.a for hit in world.step(200)] == [post]
    wall = world.add_block(position=(-0.2, 0), size=(0.02, 0.4), mass=math.inf)
    assert [hit.a for hit in world.step(200)] == [wall]
    puck.position, puck.velocity, wall.velocity = (-0.3, 0), (0, 0), (-1, 0)
    assert [hit.a for hit in world.step(60)] == [wall]


DISC = {"position": (0, 0), "radius": 0.1, "mass": 1}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("position", (math.nan, 0)),
        ("position", (1, 2, 3)),
        ("position", (1, 0)),  # inside the wall
        ("radius", -1),
        ("radius", "1"),
        ("mass", 0),
        ("velocity", (math.inf, 0)),
        ("spin", None),
        ("restitution", 1.1),
        ("friction", -0.1),
        ("max_speed", math.nan),
    ],
)
def test_a_senseless_value_is_refused_by_name_and_changes_nothing(name, value):
    world = World()
    wall = world.add_block(position=(1, 0), size=(0.1, 1))
    with pytest.raises(ValueError, match=name):
        world.add_disc(**{**DISC, name: value})
    assert world.bodies == (wall,)
    assert world.step() == []


def test_other_senseless_calls_are_refused_by_name():
    world = World()
    wall = world.add_block(position=(1, 0), size=(0.1, 1))
    disc = world.add_disc(**DISC)
    for name, call in [
        ("drag", lambda: World(drag=-1)),
        ("size", lambda: world.add_block(position=(5, 5), size=(1, 0))),
        ("cycles", lambda: world.step(-1)),
        ("cycles", lambda: world.step(1.5)),
        ("position", lambda: setattr(disc, "position", (1, 0))),
        ("target", lambda: disc.drive((math.nan, 0), max_speed=1, max_force=1)),
        ("mass", lambda: wall.drive((0, 0), max_speed=1, max_force=1)),
    ]:
        with pytest.raises(ValueError, match=name):
            call()
    assert disc.position == (0, 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("switches", "worlds"),
    [({"NUMBA_BOUNDSCHECK": "1"}, 3), ({"NUMBA_DISABLE_JIT": "1"}, 1)],
    ids=["bounds checked", "plain Python"],
)
def test_the_kernel_stays_in_bounds_and_runs_as_plain_python(switches, worlds):
    program = (
        "from tests.physics.test_world import *\n"
        f"for seed in range({worlds}):\n"
        "    audit = random_world(seed, driven=True)\n"
        "    assert audit.world.step(60) and audit.deepest_overlap() < 1e-6"
    )
    subprocess.run([sys.executable, "-W", "error", "-c", program], env=os.environ | switches, check=True)


def test_a_body_tells_what_it_is():
    world, material = World(), {"restitution": 0.5, "friction": 0.25, "tangential_restitution": 0.125}
    disc = world.add_disc(position=(0, 0), radius=0.1, mass=0.03, **material)
    block = world.add_block(position=(1, 0), size=(0.3, 0.1), **material)
    arc = world.add_arc(position=(0, 0), radius=3, **material)
    assert [(body.mass, body.radius, body.size) for body in (disc, block, arc)] == [
        (0.03, 0.1, None),
        (math.inf, None, (0.3, 0.1)),
        (math.inf, 3, None),
    ]
    assert all(getattr(body, name) == value for body in world.bodies for name, value in material.items())


def test_a_removed_body_is_gone_and_the_others_go_on():
    world = World()
    wall = world.add_block(position=(1, 0), size=(0.1, 1))
    riders = [
        world.add_disc(position=(0, y), radius=0.1, mass=1, velocity=(1, 0), track=((0, y), (1, y)))
        for y in (2, 3)
    ]
    puck = world.add_disc(position=(0, 0), radius=0.1, mass=1, velocity=(1, 0))
    world.step(500)
    twin = world.copy()
    world.remove(wall)
    world.remove(riders[0])
    assert world.step(1000) == [] and world.bodies == (riders[1], puck)
    assert world.motions() == approx(np.array([[0.5, 3, -1, 0, 0, 0], [1.5, 0, 1, 0, 0, 0]]))
    assert len(twin.step(1000)) == 1
    for use in (
        lambda: wall.position,
        lambda: wall.mass,
        wall.release,
        lambda: world.remove(wall),
        lambda: twin.remove(puck),
    ):
        with pytest.raises(ValueError):
            use()
    assert repr(wall) == "<a removed body>"
    assert world.add_disc(position=(1, 0), radius=0.1) is world.bodies[-1]


def test_motions_lists_every_body_in_order():
    world = random_world(1).world
    world.step(50)
    rows = [[*position, *velocity, angle, spin] for position, velocity, angle, spin in motions(world)]
    assert world.motions().tolist() == rows and World().motions().shape == (0, 6)


def test_a_released_body_slides_on_and_the_surface_slows_it():
    world = World(friction=0.1)
    paddle = world.add_disc(position=(0, 0), radius=0.05, mass=0.5)
    paddle.drive((10, 0), max_speed=2, max_force=200)
    world.step(100)
    paddle.release()
    start = paddle.position.x
    world.step(3000)
    assert paddle.position.x - start == approx(4 / (2 * 0.981), rel=1e-5)
