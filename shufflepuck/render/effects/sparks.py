"""The sparks of a hard hit or a goal."""

from typing import NamedTuple

import numpy as np

from shufflepuck.render.effects.particles import Particles
from shufflepuck.render.gl.camera import Camera
from shufflepuck.render.gl.sprites import Fade, Sprites, ink, light
from shufflepuck.render.gl.transforms import Coordinates, unit


class Burst(NamedTuple):
    sparks: int
    speed: float  # m/s
    longest_life: float  # s


GOAL_BURST = Burst(sparks=70, speed=1.25, longest_life=1.0)

# A hit's burst grows with the speed of the hit.
_HIT_SPARKS_PER_SPEED = 2.5  # for each m/s
_MOST_HIT_SPARKS = 24
_LEAST_HIT_SPRAY = 0.3  # m/s
_HIT_SPRAY_PER_SPEED = 0.07
_HARDEST_HIT = 12.0  # m/s
_HIT_LIFE = 0.3  # s

_SCATTER = 0.55  # the standard deviation each way, as a share of a burst's speed
_LEAST_RISE = 0.5  # as a share of a burst's speed
_SHORTEST_LIFE = 0.4  # as a share of the longest

_HALF_WIDTH = 0.006  # m
_STREAK = 0.022  # s of flight, ahead and behind, that a spark is smeared over
_OPACITY = 0.9
_GLOW = 0.35
_FADE = Fade(start=0.2, width=0.8)


def burst_of_hit(speed: float) -> Burst:
    return Burst(
        sparks=min(int(_HIT_SPARKS_PER_SPEED * speed), _MOST_HIT_SPARKS),
        speed=_LEAST_HIT_SPRAY + _HIT_SPRAY_PER_SPEED * min(speed, _HARDEST_HIT),
        longest_life=_HIT_LIFE,
    )


class Sparks:
    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self._particles = Particles()

    def spray(self, origin: Coordinates, burst: Burst, colour: str) -> None:
        velocities = self._rng.normal(0, _SCATTER * burst.speed, (burst.sparks, 3))
        velocities[:, 2] = abs(velocities[:, 2]) + _LEAST_RISE * burst.speed
        self._particles.add(
            positions=np.array(origin),
            velocities=velocities,
            paint=ink(colour, _OPACITY) + light(colour, _GLOW),
            lives=self._rng.uniform(_SHORTEST_LIFE, 1, burst.sparks) * burst.longest_life,
            sizes=_HALF_WIDTH,
        )

    def advance(self, elapsed: float) -> None:
        self._particles.advance(elapsed)

    def draw(self, sprites: Sprites, camera: Camera) -> None:
        """Each is a streak along its flight, turned to face the camera."""
        if not self._particles:
            return
        sparks = self._particles.live
        along = sparks["velocity"] * _STREAK
        across = unit(np.cross(along, camera.eye - sparks["position"])) * sparks["size"][:, None]
        sprites.ellipses(sparks["position"], across, along, self._particles.paints, _FADE)
