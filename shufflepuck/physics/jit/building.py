"""Gets a target's machine code, from the cache or else from the workers, while the program goes on."""

import collections
import math
import threading
import time
from concurrent.futures import Future
from typing import Any

from shufflepuck.physics.jit import cache
from shufflepuck.physics.jit.cache import Sources, sources_of
from shufflepuck.physics.jit.parts import Linkage, Lowered, MachineCode, Target
from shufflepuck.physics.jit.pool import CompileError, Pool

_LOWER = "shufflepuck.physics.jit.building:lower_unchanged"
_LAST_RANK = 1_000_000
_LINK = "shufflepuck.physics.jit.linking:link"
_LOOK_EVERY = 0.1  # s
_LONGEST_WAIT = 60.0  # s for another program, which may have been stopped in the middle of its work


class Builder:
    """Any thread may use it. What is asked for first is compiled first, and nothing is compiled twice."""

    def __init__(self) -> None:
        self._pool = Pool()
        self._built: dict[Target, Future[MachineCode]] = {}
        self._lowered: dict[Target, Future[Lowered]] = {}
        self._lock = threading.RLock()
        self._compiler_lock: cache.CompilerLock | None = None
        self._waiting_since = math.inf  # for another program to let go of that

    @property
    def functions_compiled(self) -> int:
        with self._lock:
            return sum(future.done() for future in self._lowered.values())

    def build(self, target: Target, sources: Sources, rank: int | None = None) -> Future[MachineCode]:
        """It is done once the shared functions that it calls are done too."""
        with self._lock:
            future = self._built.get(target)
            if future is None:
                rank = len(self._built) if rank is None else rank
                future = Future()
                cached = cache.read(target, sources)
                if cached and all(_has_succeeded(callee) for callee in self._build_shared(cached, rank)):
                    future.set_result(cached)
                else:
                    self._compiler_lock = self._compiler_lock or cache.CompilerLock()
                    arguments = future, target, sources, rank, cached
                    threading.Thread(target=self._finish, args=arguments, daemon=True).start()
                self._built[target] = future  # last, or Ctrl-C could leave one that nothing would finish
            return future

    def build_apart(self, function: Target, rank: int = _LAST_RANK) -> Future[MachineCode]:
        """A shared or deferred function."""
        return self.build(function, sources_of("physics"), rank)

    def code_of(self, target: Target) -> MachineCode:
        """It must have been built."""
        return self._built[target].result()

    def _build_shared(self, caller: MachineCode, rank: int) -> list[Future[MachineCode]]:
        return [self.build_apart(callee, rank) for callee in caller.shared_callees]

    def _finish(
        self,
        future: Future[MachineCode],
        target: Target,
        sources: Sources,
        rank: int,
        code: MachineCode | None,
    ) -> None:
        try:
            code = code or self._compile_in_turn(target, sources, rank)
            for callee in self._build_shared(code, rank):
                callee.result()
            future.set_result(code)
        except Exception as error:
            future.set_exception(error)

    def _compile_in_turn(self, target: Target, sources: Sources, rank: int) -> MachineCode:
        """Of many programs that start together, one compiles. All their workers would not fit in memory."""
        assert self._compiler_lock
        while True:
            with self._compiler_lock.held_if_free() as is_our_turn:
                now = time.monotonic()
                self._waiting_since = math.inf if is_our_turn else min(self._waiting_since, now)
                if code := cache.read(target, sources):
                    return code
                if is_our_turn or now - self._waiting_since > _LONGEST_WAIT:
                    code = self._compile(target, sources, rank)
                    cache.write(target, sources, code)
                    return code
            time.sleep(_LOOK_EVERY)

    def _compile(self, target: Target, sources: Sources, rank: int) -> MachineCode:
        """Each function that is lowered names the next ones."""
        found = [target]
        waiting = collections.deque([self._lower(target, sources, rank)])
        bitcodes = []
        while waiting:
            lowered = waiting.popleft().result()
            bitcodes.append(lowered.bitcode)
            for callee in lowered.callees:
                if callee in found:
                    continue
                found.append(callee)
                if callee.linkage is Linkage.SHARED:
                    self.build_apart(callee, rank)
                elif callee.linkage is Linkage.DEFERRED:
                    self.build_apart(callee)
                else:
                    waiting.append(self._lower(callee, sources, rank))
        return MachineCode(
            self._pool.submit(rank, _LINK, target.symbol, bitcodes).result(),
            shared_callees=tuple(callee for callee in found[1:] if callee.linkage is Linkage.SHARED),
            deferred_callees=tuple(callee for callee in found[1:] if callee.linkage is Linkage.DEFERRED),
        )

    def _lower(self, target: Target, sources: Sources, rank: int) -> Future[Lowered]:
        with self._lock:
            future = self._lowered.get(target)
            if future is None:
                future = self._lowered[target] = self._pool.submit(rank, _LOWER, target, sources)
            return future


def lower_unchanged(target: Target, sources: Sources) -> Lowered:
    """For a worker, which reads the files later than the program did."""
    from shufflepuck.physics.jit.lowering import lower

    if sources != sources_of(*(package for package, _ in sources)):
        raise CompileError("ShufflePuck's files have changed since this program started. Start it again.")
    return lower(target)


def _has_succeeded(future: Future[Any]) -> bool:
    return future.done() and future.exception() is None
