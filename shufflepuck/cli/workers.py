"""Other processes, for many games at once and for users' bots.

A user's bot may hang, crash or end its process. So it never runs in the command's own, which stays free
to stop it and to say what happened.
"""

import _thread
import contextlib
import functools
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import connection
from typing import Any, TypeVar

from shufflepuck.bots import BotError
from shufflepuck.cli.console import mistakes_as_messages

Outcome = TypeVar("Outcome")

_MOST_ON_WINDOWS = 61  # it cannot wait for more processes at once
_MOST_QUEUED = 1024  # tasks
_CHECK_FOR_INTERRUPT = 0.1  # s: on Windows, Ctrl-C does not end a wait
_TIME_TO_TIDY = 0.5  # s for a worker that must stop to close its files
_TIME_TO_KILL = 0.8  # s: a worker that is still there is stuck in compiled code


def run_tasks(
    tasks: Iterable[Callable[[], Outcome]], processes: int, users_bots: Sequence[str]
) -> Generator[Outcome, None, None]:
    """The tasks' outcomes, as they come. Closing the generator, or any error, stops every worker."""
    with _pool(processes) as pool:
        queued: list[Future[Outcome]] = []
        try:
            for task in tasks:
                with _interrupts_held():
                    queued.append(pool.submit(_run, task))
                if len(queued) == _MOST_QUEUED:
                    yield _next_outcome(queued)
            while queued:
                yield _next_outcome(queued)
        except BrokenProcessPool:
            raise BotError(_explain_ending(users_bots)) from None


def run_apart(task: Callable[[], Outcome], users_bot: str) -> Outcome:
    [outcome] = run_tasks([task], 1, [users_bot])
    return outcome


def _explain_ending(users_bots: Sequence[str]) -> str:
    if not users_bots:
        return "a process ended in the middle of its game. If memory ran out, try fewer --jobs."
    return (
        f"{' or '.join(users_bots)} ended the process that ran it. "
        "Look for a call of os._exit, a crash in a compiled library, or a lack of memory."
    )


def _next_outcome(queued: list[Future[Outcome]]) -> Outcome:
    """Take the earliest task that is done out of the queue."""
    while not (done := wait(queued, _CHECK_FOR_INTERRUPT, FIRST_COMPLETED).done):
        pass
    earliest = min(done, key=queued.index)
    queued.remove(earliest)
    return earliest.result()


@contextlib.contextmanager
def _pool(processes: int) -> Iterator[ProcessPoolExecutor]:
    """Each worker holds a lifeline, and stops when this end is closed, even by this process's death."""
    if sys.platform == "win32":
        processes = min(processes, _MOST_ON_WINDOWS)
    spawning = multiprocessing.get_context("spawn")
    their_end, our_end = spawning.Pipe(duplex=False)
    strangers = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(processes, spawning, functools.partial(_start_worker, their_end))
    try:
        yield pool
        pool.shutdown()
    finally:
        our_end.close()
        deadline = time.perf_counter() + _TIME_TO_KILL
        for worker in set(multiprocessing.active_children()) - strangers:
            if not connection.wait([worker.sentinel], max(0.0, deadline - time.perf_counter())):
                worker.kill()
        pool.shutdown()
        their_end.close()


@contextlib.contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker that is started meanwhile inherits this, so Ctrl-C during its imports gives no traceback."""
    _hold_interrupts(True)
    try:
        yield
    finally:
        _hold_interrupts(False)


def _hold_interrupts(wanted: bool) -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if wanted else signal.SIG_UNBLOCK, [signal.SIGINT])


# All that follows runs in a worker.


def _start_worker(lifeline: Any) -> None:
    signal.signal(signal.SIGINT, lambda *_: os._exit(1))  # the pool would print an exception from here
    threading.Thread(target=_leave_with_the_parent, args=[lifeline], daemon=True).start()
    _hold_interrupts(False)
    with contextlib.suppress(OSError):  # multiprocessing takes the keyboard away, but a debugger needs it
        sys.stdin = os.fdopen(0, closefd=False)


def _run(task: Callable[[], Outcome]) -> Outcome:
    signal.signal(signal.SIGINT, _leave)
    with mistakes_as_messages(), contextlib.redirect_stdout(sys.stderr):  # a user's bot may print
        return task()


def _leave(*_: object) -> None:
    signal.signal(signal.SIGINT, lambda *_: None)  # tidying up is not interrupted again
    sys.exit(1)


def _leave_with_the_parent(lifeline: Any) -> None:
    with contextlib.suppress(EOFError, OSError):
        lifeline.recv()
    _thread.interrupt_main()
    time.sleep(_TIME_TO_TIDY)
    os._exit(1)
