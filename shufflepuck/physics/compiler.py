"""How to mark a function for the kernel, and how Python calls one. The work is done in `jit`.

A kernel function stays an ordinary Python function. It is compiled when an entry point calls it, for the
types that it is called with. Its return annotation is the type of its compiled result.
"""

import contextlib
import functools
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from contextvars import ContextVar
from typing import Any, ClassVar, Generic, TypeVar, cast

from shufflepuck.physics.jit import loading
from shufflepuck.physics.jit.building import Builder
from shufflepuck.physics.jit.cache import Sources, sources_of
from shufflepuck.physics.jit.parts import Linkage, MachineCode, Target

Function = TypeVar("Function", bound=Callable[..., Any])

LINKAGES: dict[Callable[..., Any], Linkage] = {}  # of every kernel function

runs_as_python = os.environ.get("NUMBA_DISABLE_JIT", "0") != "0"

_WAITING_STEP = 0.1  # s
_show_progress: ContextVar[Callable[[], None]] = ContextVar("progress", default=lambda: None)
_builder = functools.cache(Builder)
if hasattr(os, "register_at_fork"):  # a child has none of the threads that it would wait for
    os.register_at_fork(after_in_child=_builder.cache_clear)


def kernel(function: Function) -> Function:
    """Let compiled code call a function."""
    LINKAGES[function] = Linkage.CALLED
    return function


def inlined(function: Function) -> Function:
    """Like `kernel`, for a function that runs in every cycle."""
    LINKAGES[function] = Linkage.INLINED
    return function


def shared(function: Function) -> Function:
    """Like `kernel`, for a large function of `physics`. It is optimised once, for all the entry points."""
    return _compiled_apart(function, Linkage.SHARED)


def deferred(function: Function) -> Function:
    """Like `kernel`, for a function of `physics` that a match on `classic` never calls.

    It is compiled last, with all that only it calls, and nothing waits for that until one such is called.
    """
    return _compiled_apart(function, Linkage.DEFERRED)


def _compiled_apart(function: Function, linkage: Linkage) -> Function:
    assert function.__module__.startswith("shufflepuck.physics."), "only an edit to `physics` would renew it"
    LINKAGES[function] = linkage
    return function


class EntryPoint(Generic[Function]):
    """A function for Python to call, always with arguments of the types that `examples` returns.

    It is an attribute of some `EntryPoints`, and is loaded or compiled when it is first read.
    """

    def __init__(self, function: Function, examples: Callable[[], Sequence[object]]) -> None:
        self.function = function
        self.examples = examples

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name
        module, path = owner.__module__, f"{owner.__qualname__}.{name}"
        self.target = Target(f"{module}.{path}", f"{module}:{path}")

    def __get__(self, group: "EntryPoints | None", owner: type) -> Function:
        if group is None:
            return cast(Function, self)
        function = self.function if runs_as_python else self._compiled(group)
        setattr(group, self._name, function)  # which hides this descriptor from now on
        return function

    def _compiled(self, group: "EntryPoints") -> Function:
        builder = _builder()
        built = builder.build(self.target, group.sources)
        if not built.done():
            group.prepare()
        _wait_for(built)
        loading.call_when_deferred_is_needed(_load_deferred_in_mid_cycle)
        address = loading.load(self.target, builder.code_of)
        return cast(Function, loading.python_function(self._name, address))


class EntryPoints:
    """Entry points that are wanted together, so that a wait for one sets the compiler to work on all.

    A subclass names all the `packages` whose code or constants it takes in, since an edit there outdates it.
    """

    sources: ClassVar[Sources]

    def __init_subclass__(cls, packages: Sequence[str]) -> None:
        cls.sources = sources_of(*packages)

    def prepare(self) -> bool:
        """Start to compile any that are not cached, and return at once: whether none is left to wait for."""
        builds = [_builder().build(entry.target, self.sources) for entry in self._entry_points().values()]
        return all(built.done() for built in builds)

    def load(self) -> None:
        """Wait for all of them."""
        self.prepare()
        for name in self._entry_points():
            getattr(self, name)

    def _entry_points(self) -> dict[str, EntryPoint[Any]]:
        members = {} if runs_as_python else vars(type(self))
        return {name: member for name, member in members.items() if isinstance(member, EntryPoint)}


def load_deferred() -> None:
    """All the deferred functions that the loaded kernel may call."""
    while targets := loading.still_deferred():  # one may call another
        builder = _builder()
        for built in [builder.build_apart(target) for target in targets]:
            _wait_for(built)
        for target in targets:
            loading.load(target, builder.code_of)


def _load_deferred_in_mid_cycle() -> None:
    """The kernel calls this. It must finish its cycle, so even Ctrl-C takes effect only afterwards."""
    try:
        load_deferred()
    except (KeyboardInterrupt, SystemExit):
        with while_waiting(lambda: None):
            load_deferred()
        raise


@contextlib.contextmanager
def while_waiting(show_progress: Callable[[], None]) -> Iterator[None]:
    """Meanwhile, whenever this thread waits for the compiler, it calls that ten times a second."""
    token = _show_progress.set(show_progress)
    try:
        yield
    finally:
        _show_progress.reset(token)


def share_compiled() -> float:
    """Of all the kernel functions, by this process."""
    return min(1.0, _builder().functions_compiled / len(LINKAGES))


def _wait_for(built: futures.Future[MachineCode]) -> None:
    """Raises any error of the compiler's."""
    if not built.done():
        _explain_the_wait()
    while not futures.wait([built], _WAITING_STEP).done:
        _show_progress.get()()
    if error := built.exception():
        _builder.cache_clear()  # so that the next call tries again
        raise error


@functools.cache
def _explain_the_wait() -> None:
    """Once, and only to a person: at a terminal, or in a notebook."""
    if sys.stderr and (sys.stderr.isatty() or "ipykernel" in sys.modules):
        message = "Compiling the physics. This takes some seconds, and happens only once."
        print(message, file=sys.stderr, flush=True)
