"""A crowd has a search of its own, which must miss no impact."""

import random

import numpy as np
import pytest
from pytest import approx

from benchmarks import scenes


def next_meeting(places, velocities, radii):
    """Of any two discs, by trying every pair: the time, and the two."""
    apart, closing = places[:, None] - places, velocities[:, None] - velocities
    with np.errstate(all="ignore"):
        along = apart / closing  # the real part is minus the time of the nearest pass
        half_chord = np.sqrt(((radii[:, None] + radii) / abs(closing)) ** 2 - along.imag**2)
    times = np.where((along.real < 0) & (half_chord > 0), -along.real - half_chord, np.inf)
    a, b = np.unravel_index(times.argmin(), times.shape)
    return times[a, b], a, b


def meetings(discs, seconds):
    """The time and the pair of each impact among lossless discs of one mass, with no walls."""
    places = np.array([complex(*disc.position) for disc in discs])
    velocities = np.array([complex(*disc.velocity) for disc in discs])
    radii, now = np.array([disc.radius for disc in discs]), 0
    while True:
        wait, a, b = next_meeting(places, velocities, radii)
        now += wait
        if now > seconds:
            return
        places += velocities * wait
        normal = places[b] - places[a]
        exchanged = ((velocities[a] - velocities[b]) / normal).real * normal
        velocities[a] -= exchanged
        velocities[b] += exchanged
        yield now, {a, b}


@pytest.mark.parametrize("top_speed", [1, 10, 300])
@pytest.mark.parametrize("seed", range(4))
def test_a_crowd_has_the_impacts_that_trying_every_pair_finds(seed, top_speed):
    rng, discs = random.Random(seed), []
    for disc in scenes.crowd(150, 0.01, seed).discs:
        speed = rng.choice([0, 0.1, 1]) * top_speed
        velocity = speed * disc.velocity[0], speed * disc.velocity[1]
        discs.append(scenes.Disc(disc.position, velocity, radius=rng.choice([0.003, 0.015, 0.03])))
    world, bodies = scenes.Scene([], discs).build()
    cycles = 600 // top_speed
    impacts = world.step(cycles)

    times, pairs = zip(*meetings(discs, cycles / 1000), strict=True)
    assert len(pairs) > 50
    assert [{bodies.index(impact.a), bodies.index(impact.b)} for impact in impacts] == list(pairs)
    assert [impact.time for impact in impacts] == approx(times, rel=1e-3)
