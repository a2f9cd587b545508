"""How the kernel is compiled and cached."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs

Function = TypeVar("Function", bound=Callable[..., Any])

# The kernel allocates nothing, so reference counting (_nrt) would be pure cost.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function that only other kernel functions call."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """Like `kernel`, for a function that runs in every cycle."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function))


def entry_point(function: Function, *example_arguments: object) -> Function:
    """Compile a function for Python to call, always with arguments of the examples' types.

    The result skips numba's dispatch on types, which would cost ten times as much as a cycle.
    """
    if numba.config.DISABLE_JIT:
        return function
    folder = _cache_folder()
    previous, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        dispatcher = numba.njit(cache=folder is not None, **_OPTIONS)(function)
    finally:
        numba.config.CACHE_DIR = previous
    signature = tuple(numba.typeof(argument) for argument in example_arguments)
    try:
        return cast(Function, dispatcher.compile(signature))
    except Exception:  # A damaged cache or a full disk. A real compiler error comes back below.
        return cast(Function, numba.njit(**_OPTIONS)(function).compile(signature))


def _cache_folder() -> Path | None:
    """A writable folder named after all the sources: numba alone misses edits to a callee's file."""
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    for source in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(source.read_bytes())
    folder = platformdirs.user_cache_path("shufflepuck", appauthor=False) / digest.hexdigest()[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None
