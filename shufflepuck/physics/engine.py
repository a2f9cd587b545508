"""The kernel's entry points, compiled on first use."""

import functools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from shufflepuck.physics import cycle, geometry
from shufflepuck.physics.compiler import entry_point
from shufflepuck.physics.grid import index_bodies
from shufflepuck.physics.state import BODY, HEAD, Rows, State


class Engine(NamedTuple):
    run: Callable[[State, int], int]
    first_overlap: Callable[[Rows, int, bool], int]


@functools.cache
def engine() -> Engine:
    """Load the kernel. The first call ever on a machine compiles it, which takes some seconds."""
    state = index_bodies(np.zeros(1, HEAD), np.zeros(0, BODY))
    return Engine(
        entry_point(cycle.run, state, 0),
        entry_point(geometry.first_overlap, state.bodies, 0, False),
    )
