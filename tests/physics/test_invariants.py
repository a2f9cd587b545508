"""No body passes through a wall, nothing overlaps by over 1 µm, and no energy comes from nowhere."""

import math
import random

import pytest
from pytest import approx

from benchmarks import scenes
from benchmarks.audit import Audit
from benchmarks.scenes import Disc
from benchmarks.stress import KINDS, Stress
from shufflepuck import World
from shufflepuck.physics.records import BodyConstants


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_random_worlds_of_every_shape_keep_the_promises(kind, seed):
    stress = Stress(kind, seed)
    for cycles in (1, 2, 7, 30) if kind in ("fast", "packed") else (1, 7, 50, 200):
        assert stress.broken_promise(cycles) is None


@pytest.mark.parametrize(("seed", "seconds"), [(994, 36), (1384, 122)])
@pytest.mark.slow
def test_a_rider_on_a_slanted_track_gains_no_more_energy_than_rounding_explains(seed, seconds):
    """In these two worlds the gain is over one part in 1e12."""
    stress, cycles, most_gain = Stress("fast", seed), 1, 0
    while stress.audit.world.time < seconds:
        energy = stress.audit.energy()
        assert stress.broken_promise(cycles) is None
        most_gain = max(most_gain, stress.audit.energy() / energy - 1)
        cycles = math.ceil(cycles * 1.5)
    assert most_gain > 1e-12


def test_the_energy_check_notices_a_gain_of_a_billionth(monkeypatch):
    stress = Stress("fast", 994)
    stress.broken_promise(1000)
    world = stress.audit.world
    start, energy = world.time, stress.audit.energy()
    monkeypatch.setattr(stress.audit, "energy", lambda: energy * (1 + 1e-9 * (world.time - start)))
    assert "the energy grew" in stress.broken_promise(1000)


@pytest.mark.parametrize("restitution", [0, 0.5, 1])
@pytest.mark.parametrize("speed", [0.1, 1, 100])
@pytest.mark.slow
def test_a_crushed_disc_stays_on_its_side_of_a_thin_wall(speed, restitution):
    world = World()
    world.add_block(position=(0.5005, 0), size=(0.001, 1))
    disc = world.add_disc(position=(0.45, 0), radius=0.04, mass=0.03, restitution=restitution)
    world.add_block(position=(0.35, 0), size=(0.05, 0.5), mass=math.inf, velocity=(speed, 0))
    for _ in range(20):
        world.step(math.ceil(15 / speed))
        assert disc.position.x <= 0.46 + 1e-6


@pytest.mark.parametrize("track", [None, ((0, 0), (1, 0))])
@pytest.mark.parametrize(
    "shape", [{"radius": 0.01}, {"size": (0.1, 0.02), "angle": 0.7}], ids=["disc", "box"]
)
def test_a_crushed_body_jams_long_before_it_has_had_50_000_bounces(shape, track):
    world = World()
    world.add_block(position=(0.55, 0), size=(0.1, 2))
    body = Audit(world).add(position=(0.4, 0), mass=0.1, track=track, **shape)
    world.add_block(position=(0.2, 0), size=(0.05, 1), mass=math.inf, velocity=(5, 0))
    assert len(world.step(70)) < 5000
    assert body.position.x <= 0.49 + 1e-6


def test_a_disc_at_1000_metres_a_second_bounces_on_in_a_tight_channel():
    world = World()
    for side in (-1, 1):
        world.add_block(position=(side * 0.04055, 0), size=(0.001, 1))
    disc = world.add_disc(position=(0, 0), radius=0.04, mass=0.03, velocity=(1000, 0))
    assert len(world.step(3)) == approx(30_000, abs=1)
    assert abs(disc.position.x) <= 5e-5 and abs(disc.velocity.x) == approx(1000)


def test_galperin_counts_five_digits_of_pi():
    world, _ = scenes.galperin(1e8).build()
    assert len(world.step(60_000)) == 31415


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_a_dead_pack_thrown_at_a_wall_sinks_into_nothing(seed):
    rng, audit = random.Random(seed), Audit(World())
    audit.add_walls(scenes.closed_table(0.7, 0.7), restitution=0)
    for slot in range(49):
        position = [(place - 3) * 0.0808 for place in divmod(slot, 7)]
        velocity = rng.gauss(40, 5), rng.gauss(25, 5)
        audit.add(position=position, radius=0.04, mass=0.03, velocity=velocity, restitution=0)
    for _ in range(3):
        audit.world.step(5)
        assert audit.deepest_overlap() < 1e-6


@pytest.mark.parametrize("restitution", [0.99, 0.9, 0.7])
def test_a_touching_cradle_acts_as_one_with_gaps(restitution):
    row = [Disc((index * 0.08, 0)) for index in range(4)]
    world, discs = scenes.Scene([], [Disc((-0.2, 0), (1, 0)), *row], restitution).build()
    world.step(300)
    assert discs[-1].velocity.x == approx(((1 + restitution) / 2) ** 4)
    assert sum(disc.velocity.x for disc in discs) == approx(1)


@pytest.mark.parametrize("shape", [{"radius": 0.04}, {"size": (0.08, 0.08)}], ids=["discs", "boxes"])
@pytest.mark.parametrize("inside", [(0, 0), (0.03, 0), (0.01, -0.02), (0.079, 0)])
@pytest.mark.parametrize("x", [0, -0.56])
def test_a_body_that_is_set_inside_another_is_moved_out_with_no_speed(x, inside, shape):
    audit = Audit(World())
    audit.add_walls(scenes.closed_table(thickness=0.001))
    audit.add(position=(x, 0), mass=1, **shape)
    intruder = audit.add(position=(0, 1), mass=3, **shape)
    intruder.position = x + inside[0], inside[1]
    assert audit.world.step() == []
    assert audit.deepest_overlap() < 1e-6 and audit.energy() == 0
    assert all(-0.56 - 1e-6 <= body.position.x < x + 0.1 for body in audit.loose)


@pytest.mark.parametrize("kind", KINDS)
def test_no_cycle_changes_a_bodys_constants(kind):
    for seed in range(3):
        world = Stress(kind, seed).audit.world
        bodies = world._simulation.state.bodies
        before = bodies.copy()
        world.step(5 if kind in ("fast", "packed") else 50)
        changed = {name for name in bodies.dtype.names if bodies[name].tobytes() != before[name].tobytes()}
        assert "x" in changed and changed.isdisjoint(BodyConstants.__annotations__)
