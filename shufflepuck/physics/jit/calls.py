"""Teaches numba to call a kernel function that has not been compiled yet.

Its return annotation gives the call a type. So no function waits for its callees, and all can be compiled
at the same time.
"""

import functools
import hashlib
import inspect
import pickle
import typing
from collections.abc import Callable
from enum import IntEnum
from typing import Any

import numba
from numba import types
from numba.core import callconv, cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from shufflepuck.physics.compiler import LINKAGES
from shufflepuck.physics.jit.parts import LOAD_DEFERRED, Linkage, Target
from shufflepuck.physics.records import record_type

_SCALARS = {type(None): types.none, bool: types.boolean, int: types.int64, float: types.float64}


def declare_kernel_functions() -> None:
    """All that have been imported by now."""
    for function in LINKAGES:
        _declare(function)


@functools.cache
def return_type_of(function: Callable[..., Any]) -> Any:
    return _numba_type(typing.get_type_hints(function)["return"])


def call(context: Any, builder: Any, function: Callable[..., Any], kinds: Any, arguments: Any) -> Any:
    """Returns numba's status and the result. The callee is noted in the active library."""
    callee = _target_of(function, tuple(kinds))
    context.active_code_library.callees[callee] = None
    convention, return_type = context.call_conv, return_type_of(function)
    function_type = convention.get_function_type(return_type, kinds)
    if callee.linkage is Linkage.DEFERRED:
        address = builder.bitcast(_deferred_address(context, builder, callee), function_type.as_pointer())
    else:
        address = cgutils.get_or_insert_function(builder.module, function_type, callee.symbol)
    return convention.call_function(builder, address, return_type, kinds, arguments)


def _deferred_address(context: Any, builder: Any, callee: Target) -> Any:
    """If its pointer is empty, Python fills it. The wrapper raises whatever that has raised."""
    pointer = builder.module.globals.get(callee.pointer_symbol) or cgutils.add_global_variable(
        builder.module, cgutils.voidptr_t, callee.pointer_symbol
    )
    with cgutils.if_unlikely(builder, cgutils.is_null(builder, builder.load(pointer))):
        python = context.get_python_api(builder)
        lock = python.gil_ensure()
        python.decref(python.call_function_objargs(python.get_c_object(LOAD_DEFERRED), ()))
        python.gil_release(lock)
        with builder.if_then(cgutils.is_null(builder, builder.load(pointer))):
            builder.ret(callconv.RETCODE_EXC)
    return builder.load(pointer)


@functools.cache
def _declare(function: Callable[..., Any]) -> None:
    parameters = inspect.signature(function)

    class Typing(AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, positional: Any, named: Any) -> Any:
            given = parameters.bind(*positional, **named).arguments
            # One version for all integers, and not one more for each constant that is passed.
            kinds = [
                types.unliteral(given[name]) if name in given else numba.typeof(parameter.default)
                for name, parameter in parameters.parameters.items()
            ]
            return return_type_of(function)(*kinds).replace(pysig=parameters)

    def lower_call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        status, result = call(context, builder, function, signature.args, arguments)
        with cgutils.if_unlikely(builder, status.is_error):
            builder.ret(status.code)
        return result

    infer_global(function, types.Function(Typing))
    lower_builtin(function, types.VarArg(types.Any))(lower_call)


@functools.cache
def _target_of(function: Callable[..., Any], kinds: tuple[Any, ...]) -> Target:
    module, name = function.__module__, function.__qualname__
    version = hashlib.sha256(str(kinds).encode()).hexdigest()[:8]
    linkage = LINKAGES.get(function, Linkage.CALLED)
    return Target(f"{module}.{name}.{version}", f"{module}:{name}", linkage, pickle.dumps(kinds))


def _numba_type(annotation: Any) -> Any:
    if annotation in _SCALARS:
        return _SCALARS[annotation]
    if typing.get_origin(annotation) is tuple:
        return types.BaseTuple.from_types([_numba_type(part) for part in typing.get_args(annotation)])
    if inspect.isclass(annotation) and issubclass(annotation, IntEnum):
        return types.IntEnumMember(annotation, types.int64)
    if typing.Protocol in getattr(annotation, "__mro__", ()):
        return numba.from_dtype(record_type(annotation))
    raise TypeError(f"a kernel function returns numbers, records or plain tuples of them, not {annotation}")
