"""How the kernel is compiled and cached. Only this module and `linking` use numba.

A kernel function stays an ordinary Python function. It is compiled when an entry point calls it.
"""

import contextlib
import functools
import gc
import hashlib
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs

from shufflepuck.physics.linking import EntryCompiler, link_into_callers, share_with_later_callers

Function = TypeVar("Function", bound=Callable[..., Any])

# The kernel allocates nothing, so reference counting (_nrt) would be pure cost.
_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_PROJECT = Path(__file__).parent.parent
_NAME_LENGTH = 16  # hex digits of a cache folder's name


def kernel(function: Function) -> Function:
    """Let compiled code call a function."""
    link_into_callers(function, _OPTIONS | {"forceinline": False})
    return function


def inlined(function: Function) -> Function:
    """Like `kernel`, for a function that runs in every cycle."""
    link_into_callers(function, _OPTIONS | {"forceinline": True})
    return function


class Compiler:
    """Makes entry points, and caches them for as long as the sources of the named packages stay the same."""

    def __init__(self, *packages: str) -> None:
        self._folder = _cache_folder(packages)

    def entry_point(self, function: Function, *example_arguments: object) -> Function:
        """Compile a function for Python to call, always with arguments of the examples' types.

        The result skips numba's dispatch on types, which would cost ten times as much as a cycle.
        """
        if numba.config.DISABLE_JIT:
            return function
        return cast(Function, self._compile(function, example_arguments).entry_point)

    def shared_entry_point(self, function: Function, *example_arguments: object) -> Function:
        """Like `entry_point`, for a large function that later entry points call too."""
        if numba.config.DISABLE_JIT:
            return function
        compiled = self._compile(function, example_arguments)
        share_with_later_callers(function, compiled)
        return cast(Function, compiled.entry_point)

    def _compile(self, function: Callable[..., Any], example_arguments: tuple[object, ...]) -> Any:
        signature = tuple(numba.typeof(argument) for argument in example_arguments)
        if not self._is_cached(function):
            _explain_the_wait()
        try:
            dispatcher = self._cached(function)
            with _no_collecting():
                dispatcher.compile(signature)
        except Exception:  # A damaged cache or a full disk. A real compiler error comes back below.
            dispatcher = numba.njit(nogil=True, pipeline_class=EntryCompiler, **_OPTIONS)(function)
            dispatcher.compile(signature)
        return dispatcher.overloads[signature]

    def _is_cached(self, function: Callable[..., Any]) -> bool:
        return self._folder is not None and any(self._folder.glob(f"*/*.{function.__name__}-*"))

    def _cached(self, function: Callable[..., Any]) -> Any:
        users_folder = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(self._folder)
        try:
            return numba.njit(
                cache=self._folder is not None, nogil=True, pipeline_class=EntryCompiler, **_OPTIONS
            )(function)
        finally:
            numba.config.CACHE_DIR = users_folder


@functools.cache
def _explain_the_wait() -> None:
    """Once, and only to a person."""
    if sys.stderr and sys.stderr.isatty():
        print("Compiling the physics. This takes some seconds, and happens only once.", file=sys.stderr)


@contextlib.contextmanager
def _no_collecting() -> Iterator[None]:
    """Compiling makes millions of objects, and searching them for garbage would take a fifth of its time."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


def _cache_folder(packages: tuple[str, ...]) -> Path | None:
    """A writable folder named after all the sources: numba alone misses edits to a callee's file."""
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    for package in packages:
        for source in sorted((_PROJECT / package).rglob("*.py")):
            digest.update(source.read_bytes())
    folder = platformdirs.user_cache_path("shufflepuck", appauthor=False) / digest.hexdigest()[:_NAME_LENGTH]
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None
