"""The engine's three promises over many cycles of seeded worlds: `python -m benchmarks.soak [CYCLES] [SEED]`.

It exits with 1, and names the world, if any promise is broken.
"""

import itertools
import math
import sys
import time
from collections import Counter
from collections.abc import Iterator

from benchmarks.stress import Stress
from shufflepuck.physics.constants import CYCLES_PER_SECOND
from shufflepuck.physics.entry_points import engine
from shufflepuck.physics.full_simulation import full_engine

_USUAL_CYCLES = 10**9
_KINDS = ("mixed", "mixed", "mixed", "driven", "fast", "mixed", "mixed", "mixed", "crusher", "packed")

# A world is followed until it is at rest, or has had this many cycles or this much of the processor.
_MOST_CYCLES = 10**7
_MOST_SECONDS = 0.5
_GROWTH = 1.5  # of the cycles between two checks


def soak(cycles: int, first_seed: int) -> int:
    """Returns how many worlds broke a promise."""
    done: Counter[str] = Counter()
    worlds = checks = broken = 0
    for seed, kind in zip(itertools.count(first_seed), itertools.cycle(_KINDS)):
        if done.total() >= cycles:
            break
        is_tilted = worlds // len(_KINDS) % 2 == 1
        stress = Stress(kind, seed, is_tilted)
        worlds += 1
        for stride in _strides(stress):
            fault = stress.broken_promise(stride)
            done[f"{kind}, tilted" if is_tilted else kind] += stride
            checks += 1
            if fault:
                name = f"Stress({kind!r}, {seed}, {is_tilted})"
                print(f"{name} at {stress.audit.world.time} s: {fault}", flush=True)
                broken += 1
                break
    print(f"{done.total():,} cycles in {worlds} worlds, with {checks} checks: {broken} broke a promise")
    print("; ".join(f"{kind} {count:,}" for kind, count in done.items()))
    return broken


def _strides(stress: Stress) -> Iterator[int]:
    """The cycles from each check to the next."""
    world = stress.audit.world
    deadline = time.process_time() + _MOST_SECONDS
    stride = 1
    while world.time * CYCLES_PER_SECOND < _MOST_CYCLES and time.process_time() < deadline:
        yield stride
        stride = math.ceil(stride * _GROWTH)
        if not any(body.velocity != (0, 0) for body in stress.audit.loose):
            return


if __name__ == "__main__":
    engine().load()
    full_engine().load()
    started = time.process_time()
    wanted = int(float(sys.argv[1])) if sys.argv[1:] else _USUAL_CYCLES
    faults = soak(wanted, int(sys.argv[2]) if sys.argv[2:] else 0)
    print(f"{time.process_time() - started:.0f} s of processor time")
    sys.exit(1 if faults else 0)
