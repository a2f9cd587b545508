import cmath
import math
import random

import pytest
from pytest import approx

from shufflepuck import World

RING, PUCK = 0.5, 0.04


def pair(point):
    return point.real, point.imag


def in_a_ring(start, velocity, seconds):
    """The closed form: every chord is the first one, turned on by the angle that it spans."""
    radius, heading = RING - PUCK, velocity / abs(velocity)
    along, across = pair(start / heading)
    half_chord = math.sqrt(radius**2 - across**2)
    chords, rest = divmod(along + half_chord + abs(velocity) * seconds, 2 * half_chord)
    turn = -math.copysign(2 * math.asin(half_chord / radius), across)
    return complex(rest - half_chord, across) * heading * cmath.rect(1, turn * chords)


@pytest.mark.slow
@pytest.mark.parametrize("offset", [0.003, 0.2, -0.4, 0.45, 0.4599, RING - PUCK - 1e-12])
def test_a_lossless_puck_in_a_ring_follows_the_closed_form(offset):
    world = World()
    world.add_arc(position=(0, 0), radius=RING, friction=0)
    start, velocity = offset * cmath.rect(1, 0.7), 50j * cmath.rect(1, 0.7)
    puck = world.add_disc(position=pair(start), radius=PUCK, mass=0.03, velocity=pair(velocity))
    world.step(10_000)
    assert abs(complex(*puck.position) - in_a_ring(start, velocity, 10)) < 1e-5
    assert math.hypot(*puck.velocity) == approx(50, rel=1e-9)


def round_a_corner(speed, corner=0.2, **material):
    """Up the rail at x = corner, round the origin, and away along the rail at y = corner."""
    world = World()
    world.add_block(position=(corner + 0.05, -5), size=(0.1, 10 + 2 * corner), **material)
    world.add_block(position=(-5, corner + 0.05), size=(10 + 2 * corner, 0.1), **material)
    world.add_arc(position=(0, 0), radius=corner, start=0, end=math.pi / 2, **material)
    puck = world.add_disc(position=(corner - PUCK, -0.1), radius=PUCK, mass=0.03, velocity=(0, speed))
    impacts = []
    while puck.position.x > -0.3:
        impacts += world.step(5)
        assert world.time < 10
    assert puck.position.y == approx(corner - PUCK, abs=1e-3)
    return puck, impacts


@pytest.mark.parametrize("restitution", [0, 0.81, 1])
@pytest.mark.parametrize("corner", [0.05, 0.2])
@pytest.mark.parametrize("speed", [0.5, 1, 3.3, 12])
def test_a_puck_runs_round_a_corner_with_one_impact(speed, corner, restitution):
    puck, impacts = round_a_corner(speed, corner, restitution=restitution, friction=0)
    assert (-puck.velocity.x, len(impacts)) == (approx(speed, rel=1e-5), 1)

    puck, impacts = round_a_corner(
        speed, corner, restitution=restitution, friction=1, tangential_restitution=0.3
    )
    assert (-puck.velocity.x, len(impacts)) == (approx(2 / 3 * speed, rel=1e-4), 1)
    assert abs(puck.spin) * PUCK == approx(2 / 3 * speed, rel=1e-4)


def test_a_puck_that_slips_round_a_corner_slows_as_a_rope_on_a_capstan():
    puck, _ = round_a_corner(5, restitution=0.8, friction=0.1)
    assert -puck.velocity.x == approx(5 * math.exp(-0.1 * math.pi / 2), rel=5e-4)


def first_touch(start, velocity, arc_start, span):
    """Creep toward the nearest point of the arc, by the gap that is left. Returns the time and the normal."""
    time = 0.0
    while time < 0.3:
        point = start + velocity * time
        turn = (cmath.phase(point) - arc_start) % math.tau
        candidates = [0, span, turn] if turn <= span else [0, span]
        nearest = min(
            (cmath.rect(0.2, arc_start + one) for one in candidates), key=lambda at: abs(point - at)
        )
        gap = abs(point - nearest) - PUCK
        if gap < 1e-12:
            return time, (point - nearest) / PUCK, abs(nearest / abs(nearest) - point / abs(point)) > 1e-6
        time += gap / abs(velocity)
    return None


@pytest.mark.slow
def test_both_sides_and_both_ends_are_solid():
    rng, seen = random.Random(1), []
    for _ in range(1000):
        arc_start, span = rng.uniform(-7, 7), rng.uniform(0.2, 6)
        start = cmath.rect(rng.choice([0.1, 0.35]), rng.uniform(0, math.tau))
        velocity = -start / abs(start) * cmath.rect(rng.uniform(1, 10), rng.uniform(-1, 1))
        world = World()
        world.add_arc(position=(0, 0), radius=0.2, start=arc_start, end=arc_start + span)
        world.add_disc(position=pair(start), radius=PUCK, mass=1, velocity=pair(velocity))
        impacts, expected = world.step(300), first_touch(start, velocity, arc_start, span)
        if expected is None:
            assert not impacts
            continue
        time, normal, is_end = expected
        assert (impacts[0].time, *impacts[0].normal) == approx((time, *pair(normal)), abs=1e-6)
        seen.append("end" if is_end else abs(start + velocity * time) < 0.2)
    assert min(seen.count(kind) for kind in ("end", True, False)) > 50


def test_an_arc_may_wrap_round_be_turned_and_not_be_set_moving():
    world = World()
    arc = world.add_arc(position=(0, 0), radius=1, start=6, end=0.3)
    puck = world.add_disc(position=(0, 0), radius=0.1, mass=1, velocity=(1, 0))
    assert [impact.point for impact in world.step(1000)] == [approx((1, 0))]
    arc.angle += math.pi
    assert [impact.point for impact in world.step(2000)] == [approx((-1, 0))]
    for name, value in (("velocity", (1, 0)), ("spin", 1)):
        with pytest.raises(ValueError, match=name):
            setattr(arc, name, value)
    with pytest.raises(ValueError, match="overlaps <arc"):
        puck.position = (-1.05, 0)
    with pytest.raises(ValueError, match="overlaps <arc"):
        world.add_block(position=(-1, 0), size=(0.4, 0.02), mass=1)
    with pytest.raises(ValueError, match="end must differ"):
        world.add_arc(position=(5, 0), radius=1, start=1, end=1)


@pytest.mark.parametrize("shape", [{"radius": 0.05}, {"size": (0.08, 0.06)}])
def test_a_motor_slides_a_paddle_round_the_inside_of_a_curve(shape):
    world = World()
    world.add_arc(position=(0, 0), radius=0.2)
    paddle = (world.add_disc if "radius" in shape else world.add_block)(position=(0, 0), mass=0.5, **shape)
    for angle in (0, 1.5, 3, 4.5):
        paddle.drive(pair(cmath.rect(0.3, angle)), angle, max_speed=8, max_force=200)
        world.step(500)
        assert paddle.position == approx(pair(cmath.rect(0.15, angle)), abs=1e-4)


@pytest.mark.parametrize("speed", [0.7, 13, 900])
def test_rounding_adds_no_speed_over_many_chords(speed):
    world = World()
    world.add_arc(position=(0, 0), radius=RING, friction=0)
    puck = world.add_disc(position=(RING - PUCK, 0), radius=PUCK, mass=0.03, velocity=(0, speed))
    world.step(500)
    assert speed * (1 - 1e-9) < math.hypot(*puck.velocity) <= speed
