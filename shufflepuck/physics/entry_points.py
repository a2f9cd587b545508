"""The entry points of the kernel: the functions that Python calls, compiled on first use."""

import functools

import numpy as np

from shufflepuck.physics import cycle, operations
from shufflepuck.physics.broadphase import empty_state
from shufflepuck.physics.collision import narrowphase
from shufflepuck.physics.compiler import EntryPoint, EntryPoints
from shufflepuck.physics.records import Rows
from shufflepuck.physics.state import AT_REST


def _bodies() -> Rows:
    return empty_state().bodies


class Engine(EntryPoints, packages=["physics"]):
    run = EntryPoint(cycle.run, lambda: (empty_state(), 0))
    first_overlap = EntryPoint(narrowphase.first_overlap, lambda: (_bodies(), 0, False))
    kinematics_of = EntryPoint(operations.kinematics_of, lambda: (_bodies(), 0))
    list_kinematics = EntryPoint(operations.list_kinematics, lambda: (_bodies(), np.zeros((0, 6))))
    place = EntryPoint(operations.place, lambda: (_bodies(), 0, AT_REST))
    set_pose = EntryPoint(operations.set_pose, lambda: (_bodies(), 0, 0.0, 0.0, 0.0))
    set_velocity = EntryPoint(operations.set_velocity, lambda: (_bodies(), 0, 0.0, 0.0))
    retarget = EntryPoint(operations.retarget, lambda: (_bodies(), 0, 0.0, 0.0, 0.0))


engine = functools.cache(Engine)
