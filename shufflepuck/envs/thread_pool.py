"""Threads that share out a step's episodes. Every workbench plays an episode alike, whichever takes it."""

import collections
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from shufflepuck.match.batch import ScratchMatch

_SMALLEST_CHUNK = 32  # episodes: for fewer, the call costs more than a finer sharing saves

Chunk = tuple[int, int]  # the first of a range of episodes, and its end
Job = Callable[[ScratchMatch, int, int], None]


class ThreadPool:
    """The caller works too. Each thread takes the next chunk when it is free, as some episodes are slow."""

    def __init__(self, benches: Sequence[ScratchMatch], count: int) -> None:
        self._own_bench, *self._other_benches = benches
        self._chunks = _chunks(count, len(benches))
        self._helpers = ThreadPoolExecutor(len(benches), "shufflepuck")  # it starts threads only when asked

    def run(self, job: Job) -> None:
        waiting = collections.deque(self._chunks)
        helping = [self._helpers.submit(_work, job, bench, waiting) for bench in self._other_benches]
        try:
            _work(job, self._own_bench, waiting)
        finally:  # even after Ctrl-C, no thread may still be writing when the caller goes on
            for helper in helping:
                if not helper.cancel():  # one that has not even started has nothing left to do
                    helper.result()

    def close(self) -> None:
        self._helpers.shutdown()


def _work(job: Job, bench: ScratchMatch, waiting: collections.deque[Chunk]) -> None:
    while True:
        try:
            first, end = waiting.popleft()
        except IndexError:
            return
        job(bench, first, end)


def _chunks(count: int, threads: int) -> list[Chunk]:
    """They get smaller, so that all the threads finish at about the same time."""
    if threads == 1:
        return [(0, count)]
    chunks = []
    first = 0
    while first < count:
        size = max(_SMALLEST_CHUNK, (count - first) // (threads + 1))
        chunks.append((first, min(first + size, count)))
        first += size
    return chunks
