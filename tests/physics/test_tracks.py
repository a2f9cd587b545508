import cmath
import math

import pytest
from pytest import approx

from shufflepuck import World

TRACK = ((-0.4, 0), (0.4, 0))


@pytest.mark.parametrize("mass", [0.1, math.inf])
def test_a_rider_bounces_between_the_ends_with_its_own_restitution(mass):
    world = World()
    rider = world.add_block(
        position=(0, 0), size=(0.2, 0.04), mass=mass, velocity=(1, 5), restitution=0.5, track=TRACK
    )
    assert world.bodies == (rider,) and rider.velocity == (1, 0)
    assert world.step(1000) == []
    assert (*rider.position, *rider.velocity) == approx((0.1, 0, -0.5, 0))
    world.step(2000)
    assert (*rider.position, *rider.velocity) == approx((-0.15, 0, 0.25, 0))


@pytest.mark.parametrize("angle", [0.1, 0.7, 1.3, math.pi / 2])
def test_a_riders_inverse_mass_is_that_along_its_track(angle):
    world, normal = World(), cmath.rect(1, angle)
    rider = world.add_disc(position=(0, 0), radius=0.05, mass=0.1, restitution=0.8, friction=0, track=TRACK)
    start, velocity = -0.2 * normal, 2 * normal
    puck = world.add_disc(
        position=(start.real, start.imag), radius=0.04, mass=0.03, velocity=(velocity.real, velocity.imag)
    )
    assert len(world.step(100)) == 1
    impulse = 1.8 * 2 / (1 / 0.03 + normal.real**2 / 0.1)
    assert complex(*puck.velocity) == approx(velocity - impulse * normal / 0.03)
    assert (*rider.velocity, rider.spin) == approx((impulse * normal.real / 0.1, 0, 0))


def test_friction_drags_a_blocker_along_without_turning_it():
    world = World()
    blocker = world.add_block(position=(0, 0), size=(0.2, 0.04), mass=0.1, friction=1, track=TRACK)
    puck = world.add_disc(position=(0, -0.16), radius=0.04, mass=0.03, velocity=(1, 2))
    assert len(world.step(100)) == 1
    impulse = 1 / (3 / 0.03 + 1 / 0.1)  # it stops the slip
    assert puck.velocity == approx((1 - impulse / 0.03, -2))
    assert (*blocker.velocity, blocker.spin, blocker.angle) == approx((impulse / 0.1, 0, 0, 0))


def test_a_paddle_that_presses_a_rider_to_its_stop_is_held_there():
    world = World()
    rider = world.add_block(position=(0.2, 0), size=(0.2, 0.04), mass=0.1, restitution=0.5, track=TRACK)
    paddle = world.add_disc(position=(0, 0), radius=0.05, mass=0.5)
    paddle.drive((1, 0), max_speed=8, max_force=200)
    world.step(1500)
    assert (*rider.position, *paddle.position) == approx((0.4, 0, 0.25, 0), abs=1e-6)


def test_a_motor_moves_a_rider_only_along_its_track():
    world = World()
    rider = world.add_block(position=(0, 0), size=(0.2, 0.04), mass=0.5, track=((-1, -1), (1, 1)))
    for target, reached in (((0.6, 0), (0.3, 0.3)), ((5, 5), (1, 1))):
        rider.drive(target, 1, max_speed=8, max_force=200)
        world.step(1000)
        assert (*rider.position, rider.angle) == approx((*reached, 0), abs=1e-6)


def test_what_would_leave_the_track_is_refused():
    world, disc = World(), {"position": (0, 0), "radius": 0.05, "mass": 1}
    for words, changes in [
        ("off the track", {"track": ((1, 0), (2, 0))}),
        ("two ends apart", {"track": ((0, 0), (0, 0))}),
        ("track", {"track": (0, 1)}),
        ("spin", {"track": TRACK, "spin": 1}),
    ]:
        with pytest.raises(ValueError, match=words):
            world.add_disc(**disc | changes)
    assert world.bodies == ()
    rider = world.add_disc(**disc, track=TRACK)
    rider.position = (0.4, 0)
    for name, value in (("position", (0.41, 0)), ("position", (0, 0.01)), ("spin", 1)):
        with pytest.raises(ValueError, match=name):
            setattr(rider, name, value)
    assert rider.position == (0.4, 0)


@pytest.mark.parametrize("gravity", [0, -9.81])
@pytest.mark.parametrize(("lean", "angle"), [(0.02, 0), (0.02, 0.5), (0.4, 0)])
def test_a_rider_that_is_crushed_against_a_slanted_track_stays_on_it(lean, angle, gravity):
    world = World(gravity=(0, gravity))
    rider = world.add_disc(position=(0, 0), radius=0.02, mass=0.75, restitution=0, track=((0, 0), (-lean, 1)))
    world.add_block(position=(-0.2, 0), size=(0.16, 0.09), angle=angle, mass=1, restitution=0)
    world.add_block(position=(-0.35, 0), size=(0.05, 1), mass=math.inf, velocity=(5, 0))
    for _ in range(80):
        world.step()
        assert rider.position.cross((-lean, 1)) == approx(0, abs=1e-9)
