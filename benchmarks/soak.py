"""The engine's three promises over many cycles of seeded worlds: `python -m benchmarks.soak [CYCLES] [SEED]`.

It exits with 1, and names the world, if any promise is broken.
"""

import itertools
import sys
import time
from collections import Counter
from typing import NamedTuple

from benchmarks.stress import Stress

_USUAL_CYCLES = 10**9
_THROWS = 3  # of each world
_GROWTH = 3  # checks come ever less often after a throw, as the world calms down


class Trial(NamedTuple):
    kind: str
    cycles: int  # after each throw. Violent worlds cost far more per cycle, and so are followed less far.


_TRIALS = (
    Trial("mixed", 1_000_000),
    Trial("mixed", 1_000_000),
    Trial("driven", 10_000),
    Trial("fast", 300),
    Trial("crusher", 300),
    Trial("packed", 30),
)


def soak(cycles: int, first_seed: int) -> int:
    """Returns how many worlds broke a promise."""
    done: Counter[str] = Counter()
    worlds = checks = broken = 0
    for seed, trial in zip(itertools.count(first_seed), itertools.cycle(_TRIALS)):
        if done.total() >= cycles:
            break
        stress = Stress(trial.kind, seed)
        worlds += 1
        for stride in _strides(trial.cycles) * _THROWS:
            if stride == 1:
                stress.throw()
            fault = stress.broken_promise(stride)
            done[trial.kind] += stride
            checks += 1
            if fault:
                print(f"Stress({trial.kind!r}, {seed}) at {stress.audit.world.time} s: {fault}", flush=True)
                broken += 1
                break
    print(f"{done.total():,} cycles in {worlds} worlds, with {checks} checks: {broken} broke a promise")
    print(", ".join(f"{kind} {count:,}" for kind, count in done.items()))
    return broken


def _strides(cycles: int) -> list[int]:
    strides = [1]
    while sum(strides) < cycles:
        strides.append(min(_GROWTH * strides[-1], max(cycles - sum(strides), 2)))
    return strides


if __name__ == "__main__":
    started = time.process_time()
    wanted = int(float(sys.argv[1])) if sys.argv[1:] else _USUAL_CYCLES
    faults = soak(wanted, int(sys.argv[2]) if sys.argv[2:] else 0)
    print(f"{time.process_time() - started:.0f} s of processor time")
    sys.exit(1 if faults else 0)
