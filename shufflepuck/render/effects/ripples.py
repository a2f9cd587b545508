"""Rings of light that spread over the surface, each with a flash."""

import math
from collections import deque
from typing import NamedTuple

from shufflepuck.render.gl.sprites import Fade, Sprites, light

_MOST_RIPPLES = 6
_DURATION = 0.7  # s
_FIRST_RADIUS = 0.25  # as a share of the last
_RING = Fade(start=0.86, width=-0.14)
_FLASH_RADIUS = 0.8  # as a share of the ring's last
_FLASH_STRENGTH = 0.8
_FLASH_FADING = 3  # the power of the ring's strength, so that the flash is over sooner


class _Ripple(NamedTuple):
    started: float  # s
    x: float
    y: float
    radius: float  # at the last
    colour: str


class Ripples:
    def __init__(self) -> None:
        self._clock = 0.0  # s
        self._ripples: deque[_Ripple] = deque(maxlen=_MOST_RIPPLES)

    def start(self, x: float, y: float, radius: float, colour: str) -> None:
        self._ripples.append(_Ripple(self._clock, x, y, radius, colour))

    def advance(self, elapsed: float) -> None:
        self._clock += elapsed

    def draw(self, sprites: Sprites, with_flashes: bool) -> None:
        for ripple in self._ripples:
            progress = (self._clock - ripple.started) / _DURATION
            if progress >= 1:
                continue
            strength = 1 - progress
            grown = _FIRST_RADIUS + (1 - _FIRST_RADIUS) * math.sqrt(progress)
            sprites.disc(ripple.x, ripple.y, ripple.radius * grown, light(ripple.colour, strength), _RING)
            if with_flashes:
                flash = light(ripple.colour, _FLASH_STRENGTH * strength**_FLASH_FADING)
                sprites.disc(ripple.x, ripple.y, ripple.radius * _FLASH_RADIUS, flash)
