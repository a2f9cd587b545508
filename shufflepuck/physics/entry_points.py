"""The entry points of the kernel: the functions that Python calls, compiled on first use."""

import functools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from shufflepuck.physics import cycle, operations
from shufflepuck.physics.broadphase import empty_state
from shufflepuck.physics.collision import narrowphase
from shufflepuck.physics.compiler import Compiler
from shufflepuck.physics.records import Rows
from shufflepuck.physics.state import AT_REST, Kinematics, State


class Engine(NamedTuple):
    run: Callable[[State, int], int]
    first_overlap: Callable[[Rows, int, bool], int]
    kinematics_of: Callable[[Rows, int], Kinematics]
    list_kinematics: Callable[[Rows, Rows], int]
    place: Callable[[Rows, int, Kinematics], None]
    set_pose: Callable[[Rows, int, float, float, float], bool]
    set_velocity: Callable[[Rows, int, float, float], bool]
    retarget: Callable[[Rows, int, float, float, float], None]


@functools.cache
def engine() -> Engine:
    """Load the kernel. The first call ever on a machine compiles it, which takes some seconds."""
    state = empty_state()
    compiler = Compiler("physics")
    return Engine(
        run=compiler.shared_entry_point(cycle.run, state, 0),
        first_overlap=compiler.entry_point(narrowphase.first_overlap, state.bodies, 0, False),
        kinematics_of=compiler.entry_point(operations.kinematics_of, state.bodies, 0),
        list_kinematics=compiler.entry_point(operations.list_kinematics, state.bodies, np.zeros((0, 6))),
        place=compiler.entry_point(operations.place, state.bodies, 0, AT_REST),
        set_pose=compiler.entry_point(operations.set_pose, state.bodies, 0, 0.0, 0.0, 0.0),
        set_velocity=compiler.entry_point(operations.set_velocity, state.bodies, 0, 0.0, 0.0),
        retarget=compiler.entry_point(operations.retarget, state.bodies, 0, 0.0, 0.0, 0.0),
    )
