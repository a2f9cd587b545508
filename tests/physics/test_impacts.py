import cmath
import math
import random

import pytest
from pytest import approx

from benchmarks import scenes
from benchmarks.audit import Audit
from benchmarks.scenes import Disc
from shufflepuck import World
from tests.oracles import box_gap


@pytest.mark.parametrize("speed", [5, 20, 50])
def test_lossless_puck_follows_the_closed_form(speed):
    for angle in (0.3, 1.0, 2.2, math.pi / 2):
        shot = scenes.shot(speed, angle)
        world, [puck] = scenes.closed_table().with_discs(shot).build()
        world.step(10_000)
        assert math.dist(puck.position, scenes.lossless_position(shot, 10)) < 1e-6


def test_no_fast_shot_escapes_or_changes_speed():
    rng = random.Random(1)
    world, [puck] = scenes.closed_table(thickness=0.001).with_discs(Disc((0, 0))).build()
    for _ in range(1000):
        speed = rng.uniform(1, 1000)
        shot = scenes.shot(speed, rng.uniform(0, math.tau), (rng.uniform(-0.5, 0.5), rng.uniform(-1, 1)))
        puck.position, puck.velocity = shot.position, shot.velocity
        world.step(100)
        assert math.dist(puck.position, scenes.lossless_position(shot, 0.1)) < 1e-6
        assert math.hypot(*puck.velocity) == approx(speed, rel=1e-12)


def test_a_shot_exactly_into_a_corner_comes_straight_back():
    world, [puck] = scenes.closed_table(1, 1).with_discs(Disc((0, 0), (2, 2))).build()
    assert len(world.step(400)) == 2
    assert puck.velocity == approx((-2, -2))


@pytest.mark.parametrize("seed", range(20))
def test_elastic_impacts_conserve_energy_and_momentum(seed):
    rng = random.Random(seed)
    audit = Audit(World())
    for index in range(6):
        place = cmath.rect(0.5, index + rng.uniform(-0.1, 0.1))
        shape = (
            {"size": (0.2, 0.05), "angle": rng.uniform(0, 3)}
            if index == 0
            else {"radius": rng.uniform(0.05, 0.1)}
        )
        velocity = (-4 * place.real, -4 * place.imag)
        mass, spin = 10 ** rng.uniform(-2, 1), rng.uniform(-20, 20)
        audit.add(
            position=(place.real, place.imag), velocity=velocity, mass=mass, spin=spin, friction=0, **shape
        )
    energy, momentum = audit.energy(), audit.momentum()
    assert len(audit.world.step(1000)) >= 3
    assert audit.energy() == approx(energy, rel=1e-11)
    assert audit.momentum() == approx(momentum, abs=1e-11)


@pytest.mark.parametrize(("slip", "sticks"), [(0.5, True), (-0.9, True), (1.0, False), (-4, False)])
def test_friction_at_a_wall_matches_the_closed_form(slip, sticks):
    restitution, friction, radius, spin = 0.8, 0.17, 0.04, 10
    world = World()
    world.add_block(position=(0, -0.5), size=(10, 1), restitution=restitution, friction=friction)
    along = slip - spin * radius
    puck = world.add_disc(position=(0, 0.1), radius=radius, mass=0.03, velocity=(along, -1), spin=spin)
    world.step(200)
    change = slip / 3 if sticks else math.copysign(friction * (1 + restitution), slip)
    assert puck.velocity == approx((along - change, restitution))
    assert puck.spin == approx(spin - 2 * change / radius)


def test_an_impact_reports_when_where_and_how_hard():
    world = World()
    rail = world.add_block(position=(0.625, 0), size=(0.05, 2.5))
    puck = world.add_disc(position=(0, 0), radius=0.04, mass=0.03, velocity=(5, 1))
    [impact] = world.step(1000)
    assert (impact.a, impact.b) == (rail, puck)
    assert (impact.time, impact.speed) == approx((0.112, 5))
    assert (*impact.point, *impact.normal) == approx((0.6, 0.112, -1, 0))


@pytest.mark.parametrize(("clear_by", "hits"), [(1e-5, 0), (-1e-5, 1)])
def test_corners_are_round_to_a_disc(clear_by, hits):
    world = World()
    world.add_block(position=(-0.5, -0.5), size=(1, 1))
    offset = (0.04 + clear_by) / math.sqrt(2)
    world.add_disc(position=(offset - 1, offset + 1), radius=0.04, mass=1, velocity=(2, -2))
    assert len(world.step(1000)) == hits


@pytest.mark.parametrize(("ratio", "impacts"), [(1, 3), (100, 31), (10_000, 314), (1_000_000, 3141)])
def test_galperin_counts_the_digits_of_pi(ratio, impacts):
    world, _ = scenes.galperin(ratio).build()
    times = [impact.time for impact in world.step(60_000)]
    assert len(times) == impacts
    assert times == sorted(times)


@pytest.mark.parametrize("gap", [0, 1e-9, 1e-6, 1e-3])
def test_newtons_cradle_passes_the_motion_on(gap):
    row = [Disc((index * (0.08 + gap), 0)) for index in range(5)]
    world, discs = scenes.Scene([], [Disc((-0.2, 0), (1, 0)), *row]).build()
    world.step(300)
    assert [disc.velocity.x for disc in discs] == approx([0, 0, 0, 0, 0, 1])


def brute_force_rebound(size, spin, start, velocity, radius, restitution, friction):
    """Creep along in microseconds, bisect the first overlap, and apply the textbook impulse."""

    def gap_at(time):
        point = start + velocity * time
        return box_gap((point.real, point.imag), radius, (0, 0), size, spin * time)

    time = 0.0
    while (gap := gap_at(time)[0]) > 0:
        time += max(1e-6, gap / (abs(velocity) + abs(spin) * math.hypot(*size)))
        if time > 0.1:
            return None
    early, late = time - 1e-6, time
    for _ in range(30):
        middle = (early + late) / 2
        early, late = (middle, late) if gap_at(middle)[0] > 0 else (early, middle)
    point = gap_at(early)[1]
    normal = (start + velocity * early - point) / radius
    relative = (velocity - 1j * spin * point) / normal
    push = -(1 + restitution) * relative.real
    apply_friction = max(-friction * push, min(friction * push, -relative.imag / 3))
    local = point * cmath.rect(1, -spin * early)
    on_corner = abs(local.real) > size[0] / 2 - 1e-9 and abs(local.imag) > size[1] / 2 - 1e-9
    return early, velocity + complex(push, apply_friction) * normal, -2 * apply_friction / radius, on_corner


@pytest.mark.slow
def test_rebound_from_a_turning_block_matches_brute_force():
    rng = random.Random(2)
    size, corners, faces = (0.2, 0.03), 0, 0
    for _ in range(300):
        spin = rng.uniform(-60, 60)
        start = cmath.rect(0.16, rng.uniform(0, math.tau))
        velocity = -start / 0.16 * cmath.rect(rng.uniform(1, 10), rng.uniform(-0.9, 0.9))
        expected = brute_force_rebound(size, spin, start, velocity, 0.04, 0.8, 0.2)
        world = World()
        world.add_block(position=(0, 0), size=size, spin=spin, restitution=0.8, friction=0.2)
        puck = world.add_disc(
            position=(start.real, start.imag), radius=0.04, mass=0.03, velocity=(velocity.real, velocity.imag)
        )
        if expected is None:
            assert not world.step(100)
            continue
        time, rebound, puck_spin, on_corner = expected
        impacts = world.step(math.ceil(time * 1000))
        assert impacts[0].time == approx(time, abs=1e-8)
        if len(impacts) == 1:
            assert complex(*puck.velocity) == approx(rebound, rel=1e-6)
            assert puck.spin == approx(puck_spin, abs=1e-3)
            corners, faces = corners + on_corner, faces + (not on_corner)
    assert min(corners, faces) > 50


def test_a_turning_block_strikes_a_resting_puck():
    world = World()
    world.add_block(position=(0, 0), size=(0.4, 0.02), spin=30, restitution=0.5, friction=0)
    puck = world.add_disc(position=(0, 0.15), radius=0.04, mass=0.03)
    while not world.step():
        assert world.time < 0.1
    lever = math.sqrt(0.15**2 - 0.05**2)
    assert math.hypot(*puck.velocity) == approx(1.5 * 30 * lever)


def test_no_seam_deflects_a_bounce():
    exactly_on_seams = [Disc((-0.05 * vx, 0.09), (vx, -1)) for vx in (0, 1, 2, 4)]
    world, [puck] = scenes.tiled_wall().with_discs(Disc((0, 1))).build()
    for shot in scenes.seam_shots() + exactly_on_seams:
        puck.position, puck.velocity = shot.position, shot.velocity
        assert len(world.step(100)) == 1
        assert puck.velocity == approx((shot.velocity[0], -shot.velocity[1]), abs=1e-7)


@pytest.mark.parametrize("angle", [0, 0.3, math.pi / 4, 2])
@pytest.mark.parametrize(("lift", "sinking"), [(0, 0), (1e-9, 0), (1e-6, 1e-4), (1e-3, 0.02)])
def test_no_seam_deflects_a_slide(angle, lift, sinking):
    turn = cmath.rect(1, angle)
    world = World()
    for position, size in scenes.tiled_wall().walls:
        centre = complex(*position) * turn
        world.add_block(
            position=(centre.real, centre.imag), size=size, angle=angle, restitution=0, friction=0
        )
    start, velocity = complex(-1.8, 0.04 + lift) * turn, complex(3, -sinking) * turn
    puck = world.add_disc(
        position=(start.real, start.imag), radius=0.04, mass=1, velocity=(velocity.real, velocity.imag)
    )
    world.step(1000)
    assert complex(*puck.velocity) / turn == approx(3, abs=1e-7)


@pytest.mark.parametrize("of_wall", [True, False])
@pytest.mark.parametrize("reversal", [0.3, 1])
@pytest.mark.parametrize("slip", [0.2, -0.5, 3])
def test_tangential_restitution_reverses_the_slip_as_far_as_friction_allows(slip, reversal, of_wall):
    world, higher = World(), {"tangential_restitution": reversal}
    world.add_block(
        position=(0, -0.5), size=(10, 1), restitution=0.8, friction=0.3, **(higher if of_wall else {})
    )
    puck = world.add_disc(
        position=(0, 0.1), radius=0.04, mass=1, velocity=(slip, -1), **({} if of_wall else higher)
    )
    world.step(200)
    expected = slip - 3 * 0.3 * 1.8 if slip == 3 else -reversal * slip
    assert puck.velocity.x + puck.spin * 0.04 == approx(expected)
