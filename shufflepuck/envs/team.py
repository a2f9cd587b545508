"""Threads that share out a step's points. Every workbench plays a point alike, whichever takes it."""

import collections
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from shufflepuck.match.batch import Workbench

_LEAST_LOT = 32  # points: for fewer, the call costs more than a finer sharing saves

Lot = tuple[int, int]  # the first of a range of points, and its end
Job = Callable[[Workbench, int, int], None]


class Team:
    """The caller is its first member. Each takes the next lot when it is free, since some points are slow."""

    def __init__(self, benches: Sequence[Workbench], count: int) -> None:
        self._own_bench, *self._other_benches = benches
        self._lots = _lots(count, len(benches))
        self._helpers = ThreadPoolExecutor(len(benches), "shufflepuck")  # it starts threads only when asked

    def run(self, job: Job) -> None:
        waiting = collections.deque(self._lots)
        helping = [self._helpers.submit(_work, job, bench, waiting) for bench in self._other_benches]
        try:
            _work(job, self._own_bench, waiting)
        finally:  # even after Ctrl-C, no thread may still be writing when the caller goes on
            for helper in helping:
                if not helper.cancel():  # one that has not even started has nothing left to do
                    helper.result()

    def close(self) -> None:
        self._helpers.shutdown()


def _work(job: Job, bench: Workbench, waiting: collections.deque[Lot]) -> None:
    while True:
        try:
            first, end = waiting.popleft()
        except IndexError:
            return
        job(bench, first, end)


def _lots(count: int, threads: int) -> list[Lot]:
    """They get smaller, so that all the threads finish at about the same time."""
    if threads == 1:
        return [(0, count)]
    lots = []
    first = 0
    while first < count:
        size = max(_LEAST_LOT, (count - first) // (threads + 1))
        lots.append((first, min(first + size, count)))
        first += size
    return lots
