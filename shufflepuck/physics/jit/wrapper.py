"""The machine code between Python and an entry point: it unpacks the arguments, and packs the result.

numba's own needs numba to be imported, and takes longer to compile than most of what it would wrap.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils

from shufflepuck.physics.jit.calls import call, return_type_of
from shufflepuck.physics.jit.references import TupleReference, passed_as


def add_wrapper(
    context: Any, module: Any, symbol: str, function: Callable[..., Any], examples: Sequence[object]
) -> None:
    """It has the signature of CPython's `METH_VARARGS`, and releases Python's lock while the kernel runs."""
    pointer = context.get_argument_type(types.pyobject)
    wrapper = ir.Function(module, ir.FunctionType(pointer, [pointer, pointer]), symbol)
    builder = ir.IRBuilder(wrapper.append_basic_block())
    python = context.get_python_api(builder)

    given = types.Tuple([numba.typeof(example) for example in examples])
    unpacked = cgutils.alloca_once(builder, context.get_value_type(given))
    _Unpacker(context, builder, function.__name__).unpack(given, wrapper.args[1], unpacked)
    kinds = [passed_as(kind) for kind in given]
    addresses = [cgutils.gep_inbounds(builder, unpacked, 0, index) for index in range(len(kinds))]
    arguments = [
        address if isinstance(kind, TupleReference) else builder.load(address)
        for kind, address in zip(kinds, addresses, strict=True)
    ]

    thread = python.save_thread()
    status, result = call(context, builder, function, kinds, arguments)
    python.restore_thread(thread)
    with cgutils.if_unlikely(builder, python.c_api_error()):  # from the wait for a deferred function
        builder.ret(python.get_null_object())
    with cgutils.if_unlikely(builder, status.is_error):  # the kernel itself raises nothing else
        python.err_set_string("PyExc_IndexError", f"an index is out of bounds in {function.__name__}")
        builder.ret(python.get_null_object())
    builder.ret(python.from_native_value(return_type_of(function), result))


class _Unpacker:
    """Writes the code that unpacks Python's objects, and that raises if one is not like its example."""

    def __init__(self, context: Any, builder: Any, name: str) -> None:
        self._context = context
        self._builder = builder
        self._python = python = context.get_python_api(builder)
        self._raised = builder.append_basic_block()
        self._refused = builder.append_basic_block()
        with builder.goto_block(self._refused):
            python.err_set_string("PyExc_TypeError", f"{name} was compiled for arguments of other types")
            builder.branch(self._raised)
        with builder.goto_block(self._raised):
            builder.ret(python.get_null_object())

    def unpack(self, kind: Any, source: Any, address: Any) -> None:
        builder, python = self._builder, self._python
        if isinstance(kind, types.BaseTuple):
            self._refuse_unless(python.tuple_size(source), len(kind))
            for index, part in enumerate(kind):
                part_address = cgutils.gep_inbounds(builder, address, 0, index)
                self.unpack(part, python.tuple_getitem(source, index), part_address)
        elif isinstance(kind, types.Array):
            self._refuse_unless(
                python.numba_array_adaptor(source, builder.bitcast(address, python.voidptr)), 0
            )
            array = self._context.make_array(kind)(self._context, builder, ref=address)
            self._refuse_unless(array.itemsize, numba.np.numpy_support.as_dtype(kind.dtype).itemsize)
        else:
            native = python.to_native_value(kind, source)
            self._leave_if(native.is_error, self._raised)
            builder.store(native.value, address)

    def _refuse_unless(self, number: Any, expected: int) -> None:
        self._leave_if(self._builder.icmp_signed("!=", number, number.type(expected)), self._refused)

    def _leave_if(self, condition: Any, way_out: Any) -> None:
        onward = self._builder.append_basic_block()
        self._builder.cbranch(condition, way_out, onward)
        self._builder.position_at_end(onward)
