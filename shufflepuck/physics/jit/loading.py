"""Puts machine code into this process. Importing numba for that would add most of a second to each start."""

import ctypes
import functools
import importlib.machinery
import importlib.util
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import llvmlite.binding as llvm

from shufflepuck.physics.jit.parts import LOAD_DEFERRED, MachineCode, Target

_METH_VARARGS = 1

_lock = threading.RLock()
_pointers: dict[Target, ctypes.c_void_p] = {}  # to all that is loaded, and to what that has deferred


class _MethodDefinition(ctypes.Structure):
    """CPython's PyMethodDef."""

    _fields_ = (
        ("name", ctypes.c_char_p),
        ("address", ctypes.c_void_p),
        ("flags", ctypes.c_int),
        ("doc", ctypes.c_char_p),
    )


_new_function = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.py_object, ctypes.c_void_p)(
    ("PyCFunction_NewEx", ctypes.pythonapi)
)


def load(target: Target, code_of: Callable[[Target], MachineCode]) -> int:
    """With the shared functions that it calls. Returns its address."""
    with _lock:
        pointer = _pointer_to(target)
        if not pointer.value:
            engine, code = _engine(), code_of(target)
            for callee in code.shared_callees:
                load(callee, code_of)
            for callee in code.deferred_callees:
                llvm.add_symbol(callee.pointer_symbol, ctypes.addressof(_pointer_to(callee)))
            engine.add_object_file(llvm.ObjectFileRef.from_data(code.object_file))
            engine.finalize_object()
            pointer.value = engine.get_function_address(target.symbol)
        return cast(int, pointer.value)


def python_function(name: str, address: int) -> Callable[..., Any]:
    """For the wrapper at that address."""
    definition = _MethodDefinition(name.encode(), address, _METH_VARARGS)
    kept_alive = definition, _engine()  # as the function's `self`
    function: Callable[..., Any] = _new_function(ctypes.addressof(definition), kept_alive, None)
    return function


def still_deferred() -> list[Target]:
    """The functions that are not loaded, though something that is may call them."""
    with _lock:
        return [target for target, pointer in _pointers.items() if not pointer]


def call_when_deferred_is_needed(function: Callable[[], None]) -> None:
    """It must load them, and must live for as long as the program."""
    llvm.add_symbol(LOAD_DEFERRED, id(function))


def processor() -> tuple[str, ...]:
    """What machine code is made for. Two machines may share a home folder."""
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot tell on every system
        features = ""
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def numba_folder() -> Path:
    package = importlib.util.find_spec("numba")
    assert package and package.origin
    return Path(package.origin).parent


def _pointer_to(target: Target) -> ctypes.c_void_p:
    return _pointers.setdefault(target, ctypes.c_void_p())


@functools.cache
def _engine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    for name, address in _numba_helpers().items():
        llvm.add_symbol(f"numba_{name}", address)
    llvm.add_symbol("_Py_NoneStruct", id(None))
    for error in (IndexError, TypeError):
        llvm.add_symbol(f"PyExc_{error.__name__}", id(error))
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)


def _numba_helpers() -> dict[str, int]:
    """The addresses of numba's functions in C, such as the one that unpacks an array."""
    name = "numba._helperlib"
    module = sys.modules.get(name)
    if module is None:
        found = importlib.machinery.PathFinder.find_spec(name, [str(numba_folder())])
        assert found
        module = importlib.util.module_from_spec(found)
        sys.modules.pop(name, None)  # numba must find it unimported, should the program use numba itself
    return dict(module.c_helpers)
