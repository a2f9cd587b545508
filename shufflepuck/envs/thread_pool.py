"""Threads that share out a step's episodes. An episode is played alike, whichever thread takes it."""

import collections
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from shufflepuck.match.batch import ScratchMatch

_SMALLEST_CHUNK = 32  # episodes: for fewer, the call costs more than a finer sharing saves

Chunk = tuple[int, int]  # the first of a range of episodes, and its end
Job = Callable[[ScratchMatch, int, int], None]


class ThreadPool:
    """The caller works too. Each thread takes the next chunk when it is free, as some episodes are slow."""

    def __init__(self, scratches: Sequence[ScratchMatch], count: int) -> None:
        self._own_scratch, *self._other_scratches = scratches
        self._chunks = _chunks(count, len(scratches))
        self._executor = ThreadPoolExecutor(len(scratches), "shufflepuck")  # threads start when asked for

    def run(self, job: Job) -> None:
        waiting = collections.deque(self._chunks)
        futures = [self._executor.submit(_work, job, scratch, waiting) for scratch in self._other_scratches]
        try:
            _work(job, self._own_scratch, waiting)
        finally:  # even after Ctrl-C, no thread may still be writing when the caller goes on
            for future in futures:
                if not future.cancel():  # one that has not even started has nothing left to do
                    future.result()

    def close(self) -> None:
        self._executor.shutdown()


def _work(job: Job, scratch: ScratchMatch, waiting: collections.deque[Chunk]) -> None:
    while True:
        try:
            first, end = waiting.popleft()
        except IndexError:
            return
        job(scratch, first, end)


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
