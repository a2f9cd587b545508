"""A stretch of a world's time, kept as arrays."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from shufflepuck.physics.body import Impact

if TYPE_CHECKING:
    from shufflepuck.physics.world import World

_MOST_BYTES = 2 * 10**9


@dataclass(frozen=True, eq=False)
class Recording:
    """As returned by `World.record`."""

    world: World  # a copy, as it was at the start
    times: NDArray[np.float64]  # of each sample
    motions: NDArray[np.float64]  # x, y, vx, vy, angle and spin, for each sample and each body
    impacts: list[Impact]

    def __repr__(self) -> str:
        samples, bodies, _ = self.motions.shape
        return f"<recording of {bodies} bodies, {samples} samples and {len(self.impacts)} impacts>"


def record(world: World, cycles: int, every: int) -> Recording:
    first = world.motions()
    samples = cycles // every + 1
    if samples * (first.size + 1) * first.itemsize > _MOST_BYTES:
        raise ValueError(
            f"{samples} samples of {len(first)} bodies would take over {_MOST_BYTES / 1e9:g} GB: "
            "record fewer cycles, or give a larger every"
        )
    recording = Recording(world.copy(), np.empty(samples), np.empty((samples, *first.shape)), [])
    recording.times[0], recording.motions[0] = world.time, first
    for sample in range(1, samples):
        recording.impacts.extend(world.step(every))
        recording.times[sample], recording.motions[sample] = world.time, world.motions()
    recording.impacts.extend(world.step(cycles % every))
    return recording
