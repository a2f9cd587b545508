"""A block that no motor drives meets everything with its true outline."""

import cmath
import math
import random

import pytest
from pytest import approx

from benchmarks import scenes
from benchmarks.audit import Audit
from shufflepuck import World

BAR = (0.4, 0.02)
FLOOR = {"position": (0, -0.5), "size": (10, 1)}


def corner_impulse(offset, normal, velocity, spin, mass, size, restitution):
    """The textbook rebound of a free box from something fixed, with no friction."""
    inertia = mass * (size[0] ** 2 + size[1] ** 2) / 12
    lever = (offset.conjugate() * normal).imag
    approach = -((velocity + 1j * spin * offset) / normal).real
    impulse = (1 + restitution) * approach / (1 / mass + lever**2 / inertia)
    return velocity + impulse * normal / mass, spin + impulse * lever / inertia


def first_touch(gap_at, fastest):
    """Creep along by the gap that is left."""
    time = 0.0
    while (gap := gap_at(time)[0]) > 1e-12:
        time += gap / fastest
        if time > 1:
            return None
    return time


def to_floor(corners, centre, turn):
    lowest = min(corners, key=lambda corner: corner.imag)
    return lowest.imag, lowest, 1j


def to_ring(corners, centre, turn):
    outermost = max(corners, key=lambda corner: abs(corner - 0.5j))
    return 0.5 - abs(outermost - 0.5j), outermost, (0.5j - outermost) / 0.5


def to_round(middle, radius):
    def measure(corners, centre, turn):
        local = (middle - centre) / turn
        x, y = (
            min(max(value, -side / 2), side / 2)
            for value, side in zip((local.real, local.imag), BAR, strict=True)
        )
        nearest = centre + complex(x, y) * turn
        way = complex(x, y) - local  # in the bar's frame, where a tiny gap still has an exact direction
        return abs(way) - radius, nearest, way / abs(way) * turn

    return measure


def to_spike(corners, centre, turn):
    """The top corner of a square that stands on a corner, or a face of it."""
    tip = to_round(0j, 0)(corners, centre, turn)
    faces = []
    for corner in corners:
        normal = cmath.rect(1, math.pi / 2 - math.copysign(math.pi / 4, corner.real))
        if (corner / normal).imag * corner.real < 0:
            faces.append(((corner / normal).real, corner, normal))
    return min([tip, *faces], key=lambda touch: touch[0])


OBSTACLES = {
    "a wall": (FLOOR, to_floor),
    "the inside of a ring": ({"position": (0, 0.5), "radius": 0.5, "start": 0, "end": math.tau}, to_ring),
    "the outside of an arc": (
        {"position": (0, -0.6), "radius": 0.6, "start": 0.2, "end": 3},
        to_round(-0.6j, 0.6),
    ),
    "the end of an arc": ({"position": (-100, 0), "radius": 100, "start": -0.001, "end": 0}, to_round(0j, 0)),
    "a post": ({"position": (0, -0.1), "radius": 0.1}, to_round(-0.1j, 0.1)),
    "a block's corner": ({"position": (0, -math.sqrt(2)), "size": (2, 2), "angle": math.pi / 4}, to_spike),
}


@pytest.mark.parametrize("name", OBSTACLES)
@pytest.mark.slow
def test_a_spinning_bar_rebounds_as_the_closed_form_says(name):
    rng, (obstacle, measure), compared = random.Random(name), OBSTACLES[name], 0
    is_gentle = name == "the end of an arc"  # so that it does not meet the curve first
    for _ in range(40):
        start, velocity = (
            complex(rng.uniform(-0.1, 0.1), 0.25),
            complex(rng.uniform(-0.1, 0.1), -rng.uniform(1, 5)),
        )
        angle, spin = (
            (rng.uniform(-0.5, 0.5), rng.uniform(-1, 1))
            if is_gentle
            else (rng.uniform(0, 3), rng.uniform(-30, 30))
        )

        def touch_at(time, start=start, velocity=velocity, angle=angle, spin=spin):
            centre, turn = start + velocity * time, cmath.rect(1, angle + spin * time)
            corners = [centre + complex(x * BAR[0], y * BAR[1]) / 2 * turn for x in (-1, 1) for y in (-1, 1)]
            return measure(corners, centre, turn)

        time = first_touch(touch_at, abs(velocity) + abs(spin) * 0.21)
        _, point, normal = touch_at(time)
        expected = corner_impulse(point - start - velocity * time, normal, velocity, spin, 2, BAR, 0.7)

        audit = Audit(World())
        fixed = audit.add(**obstacle, restitution=0.7, friction=0)
        motion = {"velocity": (velocity.real, velocity.imag), "angle": angle, "spin": spin}
        bar = audit.add(position=(start.real, start.imag), size=BAR, mass=2, **motion)
        impacts = audit.world.step(math.ceil(time * 1000))
        assert (impacts[0].a, impacts[0].time) == (fixed, approx(time, abs=1e-8))
        assert complex(*impacts[0].point) == approx(point, abs=1e-6)
        if len(impacts) == 1:
            assert (complex(*bar.velocity), bar.spin) == approx(expected, rel=1e-6, abs=1e-6)
            compared += 1
    assert compared > 30


@pytest.mark.parametrize(
    "walls", [[tuple(FLOOR.values())], scenes.tiled_wall().walls], ids=["whole", "tiled"]
)
@pytest.mark.parametrize("x", [0, 0.03, 0.05])
def test_a_bar_that_lands_flat_bounces_when_it_touches_and_does_not_spin(x, walls):
    world, _ = scenes.Scene(walls, friction=1).build()
    bar = world.add_block(position=(x, 0.51), size=BAR, mass=1, velocity=(0, -1), restitution=0.8)
    [impact] = world.step(1000)
    assert impact.time == approx(0.5)
    assert (*bar.velocity, bar.spin, bar.position.y) == approx((0, 0.8, 0, 0.41), abs=1e-9)


@pytest.mark.parametrize("lift", [0, 1e-9, 1e-5])
def test_a_box_slides_over_seams(lift):
    world, _ = scenes.tiled_wall().build()
    box = world.add_block(position=(-1.7, 0.05 + lift), size=(0.25, 0.1), mass=1, velocity=(3, 0))
    assert not world.step(1000)
    assert (*box.velocity, box.spin) == (3, 0, 0)


def test_equal_boxes_that_meet_face_to_face_swap_their_speeds():
    world = World()
    boxes = [
        world.add_block(position=(x, 0), size=(0.2, 0.1), mass=1, velocity=(v, 0))
        for x, v in ((0, 2), (1, -1))
    ]
    [impact] = world.step(500)
    assert impact.time == approx(0.8 / 3)
    assert [(*box.velocity, box.spin) for box in boxes] == [approx((-1, 0, 0)), approx((2, 0, 0))]


@pytest.mark.parametrize("seed", range(10))
def test_lossless_boxes_keep_their_energy_and_both_momenta(seed):
    rng, audit = random.Random(seed), Audit(World())
    for index in range(5):
        place = cmath.rect(0.5, index * 1.25)
        motion = {
            "velocity": (-4 * place.real, -4 * place.imag),
            "angle": rng.random(),
            "spin": rng.uniform(-20, 20),
        }
        size = rng.uniform(0.1, 0.3), rng.uniform(0.01, 0.1)
        audit.add(
            position=(place.real, place.imag), size=size, mass=rng.uniform(0.1, 3), friction=0, **motion
        )

    def angular_momentum():
        return sum(
            box.mass
            * (
                (complex(*box.position).conjugate() * complex(*box.velocity)).imag
                + box.spin * math.hypot(*box.size) ** 2 / 12
            )
            for box in audit.loose
        )

    before = audit.energy(), audit.momentum(), angular_momentum()
    assert len(audit.world.step(1000)) >= 3
    assert (audit.energy(), audit.momentum(), angular_momentum()) == approx(before, rel=1e-9, abs=1e-9)


def test_a_block_is_a_cylinder_to_a_wall_only_while_a_motor_drives_it():
    world = World()
    world.add_block(**FLOOR)
    bar = world.add_block(position=(0, 0.05), size=BAR, mass=1)
    bar.drive((0, 0.05), max_speed=8, max_force=200)
    world.step(100)
    assert bar.position == approx((0, math.hypot(*BAR) / 2), abs=1e-6)
    bar.release()
    bar.velocity = (0, -1)
    [impact] = world.step(300)
    assert impact.time == approx(0.1 + math.hypot(*BAR) / 2 - 0.01, abs=1e-6)
