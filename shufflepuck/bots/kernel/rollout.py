"""A prediction's inner loops, compiled: they run a world on, and write down the puck's kinematics."""

import functools

import numpy as np

from shufflepuck.match.entry_points import RULES_PACKAGES, compiled_rules
from shufflepuck.match.messages import CYCLES_PER_TICK
from shufflepuck.physics.broadphase import empty_state
from shufflepuck.physics.compiler import EntryPoint, EntryPoints, inlined, load_deferred
from shufflepuck.physics.constants import CYCLE
from shufflepuck.physics.cycle import run
from shufflepuck.physics.entry_points import engine
from shufflepuck.physics.operations import kinematics_of, retarget
from shufflepuck.physics.records import Rows
from shufflepuck.physics.state import AT_REST, State
from shufflepuck.table.geometry.paddle import PaddleLimits, clamp_to_limits

TICKS_PER_SAMPLE = 5
_CYCLES_PER_SAMPLE = TICKS_PER_SAMPLE * CYCLES_PER_TICK
SAMPLE_GAP = _CYCLES_PER_SAMPLE * CYCLE  # s
_MOST_SAMPLES = 90


def blank_samples() -> Rows:
    """Room for one path, with a row of kinematics for each sample."""
    return np.empty((_MOST_SAMPLES, len(AT_REST)))


def restore(world: State, original: State) -> None:
    """Make a copy of a world as the original is. That is far quicker than making another copy."""
    world.head[0] = original.head[0]
    for index in range(len(world.bodies)):
        world.bodies[index] = original.bodies[index]
    for index in range(len(world.cells)):
        world.cells[index] = original.cells[index]


def swing(
    world: State, puck: int, paddle: int, limits: PaddleLimits, targets: Rows, angle: float, samples: Rows
) -> int:
    """Steer the paddle to one target in each tick. Returns how many samples it wrote."""
    _write_sample(world, puck, samples, 0)
    count = 1
    for tick in range(len(targets)):
        x, y = clamp_to_limits(limits, targets[tick].real, targets[tick].imag)
        retarget(world.bodies, paddle, x, y, angle)
        _run_on(world, CYCLES_PER_TICK)
        if (tick + 1) % TICKS_PER_SAMPLE == 0:
            _write_sample(world, puck, samples, count)
            count += 1
    return count


def coast(world: State, puck: int, samples: Rows, count: int) -> tuple[int, bool]:
    """Add to `count` samples until the puck bounces or stops, or they are full.

    Returns the new count, and whether it was a bounce.
    """
    while count < len(samples) and _is_moving(world, puck):
        has_hit = _run_on(world, _CYCLES_PER_SAMPLE)
        _write_sample(world, puck, samples, count)
        count += 1
        if has_hit and _is_moving(world, puck):
            return count, True
    return count, False


@inlined
def _run_on(world: State, cycles: int) -> bool:
    """Returns whether there was an impact."""
    has_hit = False
    while True:
        logged = run(world, cycles)
        has_hit = has_hit or logged > 0
        if logged < len(world.log):
            return has_hit
        cycles = 0  # the run has paused with its log full, and only needs to resume


@inlined
def _is_moving(world: State, puck: int) -> bool:
    _, _, vx, vy, _, _ = kinematics_of(world.bodies, puck)
    return vx != 0.0 or vy != 0.0


@inlined
def _write_sample(world: State, puck: int, samples: Rows, index: int) -> None:
    kinematics = kinematics_of(world.bodies, puck)
    for column in range(len(kinematics)):
        samples[index, column] = kinematics[column]


def _example_swing() -> tuple[object, ...]:
    limits = PaddleLimits(side=0.0, back=0.0, front=0.0)
    return empty_state(), 0, 0, limits, np.zeros(1, complex), 0.0, blank_samples()


class Sampler(EntryPoints, packages=[*RULES_PACKAGES, "bots/kernel"]):
    restore = EntryPoint(restore, lambda: (empty_state(), empty_state()))
    swing = EntryPoint(swing, _example_swing)
    coast = EntryPoint(coast, lambda: (empty_state(), 0, blank_samples(), 0))


sampler = functools.cache(Sampler)


def prepare_kernels() -> bool:
    """Start to compile all that a match with bots needs. Returns at once: whether that is ready."""
    return all([engine().prepare(), compiled_rules().prepare(), sampler().prepare()])


def load_kernels() -> None:
    """Call before play, or the first thought ever on a machine would wait for the compiler."""
    prepare_kernels()
    for entry_points in (engine(), compiled_rules(), sampler()):
        entry_points.load()
    load_deferred()
