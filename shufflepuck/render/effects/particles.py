"""Small things that fly, fall and fade."""

import numpy as np

from shufflepuck.render.gl.transforms import Array

_MOST_PARTICLES = 300
_GRAVITY = np.array([0, 0, -4.0])  # m/s², gentler than the real one so that they can be seen
_FADING_TIME = 0.25  # s, at the end of a life

_PARTICLE = np.dtype(
    [
        ("position", float, 3),
        ("velocity", float, 3),
        ("paint", float, 4),
        ("life", float),  # s left
        ("size", float),  # m
    ]
)


class Particles:
    def __init__(self) -> None:
        self.live: Array = np.zeros(0, _PARTICLE)

    def __len__(self) -> int:
        return len(self.live)

    @property
    def paints(self) -> Array:
        """As they have faded."""
        strengths = np.minimum(1, self.live["life"] / _FADING_TIME)
        return np.asarray(self.live["paint"] * strengths[:, None])

    def add(
        self, *, positions: Array, velocities: Array, paint: Array, lives: Array, sizes: Array | float
    ) -> None:
        """If there are too many, the oldest go."""
        added = np.zeros(len(lives), _PARTICLE)
        added["position"] = positions
        added["velocity"] = velocities
        added["paint"] = paint
        added["life"] = lives
        added["size"] = sizes
        self.live = np.concatenate([self.live, added])[-_MOST_PARTICLES:]

    def advance(self, elapsed: float) -> None:
        if not self:
            return
        live = self.live
        live["velocity"] += _GRAVITY * elapsed
        live["position"] += live["velocity"] * elapsed
        live["life"] -= elapsed
        self.live = live[live["life"] > 0]
