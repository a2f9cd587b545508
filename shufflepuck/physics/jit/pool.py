"""The worker processes: one for each core, for as long as there is work.

`multiprocessing` would run a user's script again in each of them.
"""

import atexit
import contextlib
import itertools
import os
import pickle
import queue
import subprocess
import sys
import threading
from concurrent.futures import Future
from typing import Any

from shufflepuck.physics.jit.parts import READY

_MOST_WORKERS = 6  # each takes a second to start, and 200 MB
_LONGEST_IDLE = 3.0  # s


class CompileError(RuntimeError):
    pass


class Pool:
    def __init__(self) -> None:
        self._jobs: queue.PriorityQueue[tuple[int, int, bytes, Future[Any]]] = queue.PriorityQueue()
        self._job_numbers = itertools.count()
        self._vacancies = min(core_count(), _MOST_WORKERS)
        self._lock = threading.Lock()

    def submit(self, rank: int, path: str, *arguments: object) -> Future[Any]:
        """Have a worker call the function at `module:name`. The lowest rank goes first."""
        future: Future[Any] = Future()
        with self._lock:
            self._jobs.put((rank, next(self._job_numbers), pickle.dumps((path, arguments)), future))
            while self._vacancies:  # one job soon leads to many, and a worker is slow to start
                self._vacancies -= 1
                threading.Thread(target=self._keep_worker_busy, daemon=True).start()
        return future

    def _keep_worker_busy(self) -> None:
        worker = _Worker()
        with contextlib.suppress(OSError):  # its first job will say so
            worker.start()
        while job := self._next_job():
            message, future = job
            try:
                future.set_result(worker.ask(message))
            except CompileError as error:
                future.set_exception(error)
            self._jobs.task_done()
        worker.stop()

    def _next_job(self) -> tuple[bytes, Future[Any]] | None:
        while True:
            with contextlib.suppress(queue.Empty):
                _, _, message, future = self._jobs.get(timeout=_LONGEST_IDLE)
                return message, future
            with self._lock:
                if not self._jobs.unfinished_tasks:
                    self._vacancies += 1
                    return None


class _Worker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._is_dismissed = False
        atexit.register(self.dismiss)

    def ask(self, message: bytes) -> Any:
        try:
            process = self._process or self.start()
            assert process.stdin and process.stdout
            process.stdin.write(message)
            process.stdin.flush()
            result, error = pickle.load(process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as cause:
            self.stop()
            raise CompileError(
                "The process that compiles the physics has ended early. "
                "If it gave no reason, free some memory and try again."
            ) from cause
        if error:
            raise CompileError(error)
        return result

    def start(self) -> subprocess.Popen[bytes]:
        if self._is_dismissed:
            raise ChildProcessError("the program is ending")
        search_path = os.pathsep.join(map(str, sys.path))
        process = self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "shufflepuck.physics.jit.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": search_path, "OPENBLAS_NUM_THREADS": "1"},
            # Ctrl-C is for the program alone, which in a notebook lives on.
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        for line in process.stdout or ():  # a debugger, for one, prints as Python starts
            if READY.encode() in line:
                break
        return process

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with contextlib.suppress(OSError), process:
                process.kill()

    def dismiss(self) -> None:
        """As the program ends. Another thread may be waiting for an answer."""
        self._is_dismissed = True
        if process := self._process:
            process.kill()


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
