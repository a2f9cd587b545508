"""A tilted table: flight, bounces, slopes and pendulums, against their closed forms."""

import cmath
import math
import pickle
import random

import pytest
from pytest import approx
from scipy.special import ellipk

from benchmarks import scenes
from benchmarks.stress import KINDS, Stress
from shufflepuck import World

G = 9.81
FIRST_FALL = math.sqrt(2 / G)  # s, from 1 m


def on_a_floor(slope=0, **material):
    """The floor's face lies along y = 0, and falls toward +x."""
    world = World(gravity=(G * math.sin(slope), -G * math.cos(slope)))
    world.add_block(position=(0, -0.5), size=(100, 1), **material)
    return world


def energy_of(world):
    loose = [body for body in world.bodies if body.mass < math.inf]
    return world.kinetic_energy - sum(body.mass * world.gravity.dot(body.position) for body in loose)


def test_flight_is_a_parabola():
    world = World(gravity=(1, -G))
    world.add_block(position=(0, 0), size=(0.1, 0.2), mass=2, velocity=(3, 40), spin=5)
    recording = world.record(10_000, every=100)
    t, (x, y, vx, vy, angle, _) = recording.times, recording.motions[:, 0].T
    assert x == approx(3 * t + t**2 / 2, abs=1e-9) and y == approx(40 * t - G * t**2 / 2, abs=1e-9)
    assert vx == approx(3 + t, abs=1e-9) and vy == approx(40 - G * t, abs=1e-9) and angle == approx(5 * t)


def test_gravity_can_be_changed_at_any_time_and_pulls_only_loose_bodies():
    world = World()
    disc, paddle = (world.add_disc(position=(x, 0), radius=0.1, mass=1) for x in (0, 5))
    world.add_disc(position=(-5, 0), radius=0.1)
    world.add_disc(position=(-9, 0), radius=0.1, mass=math.inf, spin=1)
    paddle.drive((5, 0), max_speed=1, max_force=1e-3)
    for gravity in ((0, 0), (0, -2), (1, 0), (0, 0)):
        world.gravity = gravity
        assert world.gravity == gravity
        world.step(1000)
    assert (*disc.position, *disc.velocity) == approx((1.5, -5, 1, -2))
    assert [body.position for body in world.bodies[1:]] == [(5, 0), (-5, 0), (-9, 0)]
    for senseless in (9.81, (0, math.nan), "down"):
        with pytest.raises(ValueError, match="gravity"):
            world.gravity = senseless


def test_a_lossless_ball_keeps_its_height_over_1000_bounces():
    world = on_a_floor()
    ball = world.add_disc(position=(0, 1.1), radius=0.1, mass=1)
    impacts = world.step(round(2000 * FIRST_FALL * 1000))
    assert len(impacts) == 1000
    assert ball.position.y == approx(1.1, abs=1e-5) and energy_of(world) == approx(1.1 * G, rel=1e-12)
    assert impacts[-1].speed == approx(G * FIRST_FALL) and impacts[-1].impulse == approx(2 * G * FIRST_FALL)


def test_a_lossless_gas_keeps_its_energy():
    world, _ = scenes.crowd(30, 0.02).build()
    world.gravity = 0, -G
    energy = energy_of(world)
    assert len(world.step(20_000)) > 2000
    assert energy_of(world) == approx(energy, abs=1e-5 * world.kinetic_energy)


@pytest.mark.parametrize("restitution", [0, 0.3, 0.5, 0.8, 0.95])
@pytest.mark.parametrize("shape", ["disc", "block"])
def test_a_lossy_body_rests_after_a_geometric_series_of_bounces(shape, restitution):
    world = on_a_floor(restitution=restitution)
    outline = {"radius": 0.1} if shape == "disc" else {"size": (0.3, 0.2)}
    body = getattr(world, f"add_{shape}")(position=(0, 1.1), mass=1, **outline)
    rests_at = (1 + restitution) / (1 - restitution) * FIRST_FALL
    world.step(math.floor(985 * rests_at))
    assert body.speed > 0
    world.step(math.ceil(15 * rests_at) + 2)
    assert (body.position.y, body.speed) == approx((0.1, 0), abs=1e-9)
    assert world.step(10_000) == []


@pytest.mark.parametrize("degrees", [1, 30, 90])
def test_a_disc_that_slides_in_a_ring_is_a_pendulum(degrees):
    amplitude, world = math.radians(degrees), World(gravity=(0, -G))
    world.add_arc(position=(0, 0), radius=0.55)
    world.add_disc(position=(0.5 * math.sin(amplitude), -0.5 * math.cos(amplitude)), radius=0.05, mass=1)
    right_half, energy = world.add_zone(position=(1, 0), size=(2, 2)), energy_of(world)
    assert world.step(30_000) == []
    times = [crossing.time for crossing in right_half.crossings if crossing.entering]
    period = 4 * math.sqrt(0.5 / G) * ellipk(math.sin(amplitude / 2) ** 2)
    assert times[-1] - times[-2] == approx(period, rel=1e-5)
    assert energy_of(world) == approx(energy, abs=1e-4)


@pytest.mark.parametrize("speed", [5, 20, 45])
def test_a_disc_leaves_a_half_pipe_with_the_energy_that_it_had(speed):
    world = World(gravity=(0, -G))
    world.add_arc(position=(0, 0), radius=0.55, start=math.pi, end=math.tau)
    disc = world.add_disc(position=(0, -0.5), radius=0.05, mass=1, velocity=(speed, 0))
    assert world.step(1500 // speed) == [] and disc.position.y > 0.1
    assert disc.speed**2 == approx(speed**2 - 2 * G * (disc.position.y + 0.5), rel=1e-5)


def test_a_disc_that_laps_a_ring_keeps_its_energy_to_a_tenth_of_a_micrometre_of_height():
    world = World(gravity=(0, -0.3))
    world.add_arc(position=(0, 0), radius=0.55)
    world.add_disc(position=(0, -0.5), radius=0.05, mass=1, velocity=(3, 0))
    energy = energy_of(world)
    for _ in range(20):
        world.step(100)
        assert energy_of(world) == approx(energy, abs=0.3 * 1e-7)


def test_a_disc_slides_off_a_dome_at_two_thirds_of_its_height():
    world = World(gravity=(0, -G))
    world.add_disc(position=(0, 0), radius=0.9)
    disc = world.add_disc(position=(0, 1), radius=0.1, mass=1, velocity=(0.01, 0))
    assert world.step(2500) == []
    assert disc.velocity.x == approx(2 / 3 * math.sqrt(2 / 3 * G), rel=1e-3)


@pytest.mark.parametrize(("friction", "share"), [(None, 1), (0.05, 1 - 0.05 / math.tan(0.3)), (0.5, 2 / 3)])
def test_a_disc_slides_or_rolls_down_a_slope(friction, share):
    world = on_a_floor(0.3, friction=friction)
    disc = world.add_disc(position=(0, 0.1), radius=0.1, mass=1)
    assert world.step(2000) == []
    acceleration = share * G * math.sin(0.3)
    assert (*disc.position, disc.velocity.x) == approx((2 * acceleration, 0.1, 2 * acceleration))


@pytest.mark.parametrize("friction", [0.1, 0.3, 0.31, 1])
def test_a_block_slides_only_past_the_angle_of_friction(friction):
    world = on_a_floor(0.3, friction=friction)
    block = world.add_block(position=(0, 0.1), size=(0.3, 0.2), mass=1)
    assert world.step(2000) == []
    acceleration = max(0, G * (math.sin(0.3) - friction * math.cos(0.3)))
    assert (*block.position, block.angle) == approx((2 * acceleration, 0.1, 0), abs=1e-8)


def test_a_block_topples_about_a_corner_that_does_not_creep():
    world, to_centre = on_a_floor(friction=5), 0.05 + 0.05j
    centre = to_centre * cmath.rect(1, 0.7)
    block = world.add_block(position=(centre.real, centre.imag), size=(0.1, 0.1), angle=0.7, mass=1)
    assert world.step(270) == [] and block.angle < 0.15
    assert block.position.x == approx((to_centre * cmath.rect(1, block.angle)).real, abs=1e-6)


@pytest.mark.parametrize("outline", [{"radius": 0.02}, {"size": (0.07, 0.04)}], ids=["disc", "block"])
def test_a_floor_of_tiles_is_as_smooth_as_one(outline):
    world, _ = scenes.tiled_wall().build()
    world.gravity = 0.7, -G
    add = world.add_disc if "radius" in outline else world.add_block
    body = add(position=(-1.9, 0.02), mass=1, **outline)
    assert world.step(3000) == []
    assert (*body.position, *body.velocity) == approx((-1.9 + 3.15, 0.02, 2.1, 0), abs=1e-8)


def test_a_rider_falls_along_its_track():
    world = World(gravity=(0, -G))
    rider = world.add_disc(position=(0, 0), radius=0.1, mass=1, restitution=0.5, track=((0, 0), (4, -3)))
    world.step(1000)
    assert rider.position == approx((0.8 * 0.3 * G, -0.6 * 0.3 * G))
    world.step(5000)
    assert (*rider.position, rider.speed) == approx((4, -3, 0))


@pytest.mark.parametrize("pull", [0.5, 0.98, 0.99, 3])
def test_the_surface_holds_a_puck_on_a_gentle_slope_and_not_on_a_steep_one(pull):
    world = World(friction=0.1, gravity=(0.6 * pull, -0.8 * pull))
    puck = world.add_disc(position=(0, 0), radius=0.1, mass=1)
    world.step(2000)
    assert abs(puck.position) == approx(2 * max(0, pull - 0.1 * G), abs=1e-12)


@pytest.mark.parametrize("slope", [0.05, 0.3])
def test_the_surface_meets_only_the_pull_along_a_wall(slope):
    world = on_a_floor(slope)
    world.friction = 0.1
    puck = world.add_disc(position=(0, 0.1), radius=0.1, mass=1)
    world.step(2000)
    assert puck.position.x == approx(2 * max(0, G * (math.sin(slope) - 0.1)), rel=2e-3, abs=1e-5)


def test_drag_gives_a_terminal_speed():
    world = World(drag=5, gravity=(0, -G))
    puck = world.add_disc(position=(0, 0), radius=0.1, mass=1)
    world.step(5000)
    assert puck.speed == approx(G / 5, rel=1e-5)


def test_a_cradle_on_a_floor_passes_the_blow_along():
    world = on_a_floor()
    row = [
        world.add_disc(position=(x, 0.1), radius=0.1, mass=1, restitution=0.9) for x in (0, 1, 1.2, 1.4, 1.6)
    ]
    world.step(1000)
    row[0].velocity = 1, 0
    world.step(1000)
    assert row[-1].velocity == approx((0.95**4, 0)) and world.momentum == approx((1, 0))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_random_tilted_worlds_keep_the_promises(kind, seed):
    stress = Stress(kind, seed, is_tilted=True)
    for cycles in (1, 2, 7, 20) if kind in ("fast", "packed") else (1, 7, 50, 200, 500):
        assert stress.broken_promise(cycles) is None


@pytest.mark.parametrize("seed", [2048, 2155, 40072])
def test_spinning_boxes_that_graze_each_other_gain_no_energy(seed):
    stress = Stress("packed", seed, is_tilted=True)
    for cycles in (1, 2, 3, 5, 8):
        assert stress.broken_promise(cycles) is None


def test_the_energy_check_adds_up_gains_that_would_each_pass(monkeypatch):
    stress = Stress("mixed", 0, is_tilted=True)
    world = stress.audit.world
    lift = sum(body.mass for body in stress.audit.loose) * abs(world.gravity) * 1e-6  # J, for 1 µm
    monkeypatch.setattr(stress.audit, "energy", lambda: 1 + lift * world.time / 0.002)
    faults = [stress.broken_promise(1) for _ in range(100)]
    assert faults[0] is None and "the energy grew" in faults[-1]


@pytest.mark.slow
def test_short_steps_copies_and_pickles_have_the_same_future_to_the_bit():
    world, _ = scenes.galton_board(friction=0.2).build()
    world.step(1700)
    twins = world.copy(), pickle.loads(pickle.dumps(world))
    times, rng = [impact.time for impact in world.step(100)], random.Random(1)
    for twin in twins:
        strides = [rng.randrange(5) for _ in range(20)]
        assert [impact.time for each in (*strides, 100 - sum(strides)) for impact in twin.step(each)] == times
        assert (twin.motions() == world.motions()).all()
