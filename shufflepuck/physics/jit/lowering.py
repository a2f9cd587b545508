"""One function from Python to LLVM's code, by only those of numba's passes that the kernel needs.

This leans on numba's internals, so only the releases that have been tried are allowed.
"""

import functools
import operator
import pickle
import pkgutil
from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm
from numba import types
from numba.core import cgutils, compiler, errors, funcdesc, typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import LoweringPass, PassManager, register_pass
from numba.core.lowering import Lower
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys
from numba.extending import lower_builtin

from shufflepuck.physics.compiler import EntryPoint
from shufflepuck.physics.jit.calls import declare_kernel_functions, return_type_of
from shufflepuck.physics.jit.parts import Linkage, Lowered, Target
from shufflepuck.physics.jit.references import TupleReference
from shufflepuck.physics.jit.wrapper import add_wrapper

# Each `+` and `<` is otherwise tried against all of numpy's overloads, for a sixth of the whole time.
_resolve = cpu_target.typing_context.resolve_function_type
_resolve_once = functools.cache(lambda function, kinds: _resolve(function, kinds, {}))
cpu_target.typing_context.resolve_function_type = lambda function, kinds, named: (
    _resolve(function, kinds, named) if named else _resolve_once(function, tuple(kinds))
)


@lower_builtin(operator.setitem, types.Array, types.Integer, types.Record)  # type: ignore[untyped-decorator]
def _copy_record(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    """numba would copy it as one value of hundreds of bytes, which takes LLVM a second to compile."""
    array_type, index_type, record_type = signature.args
    if array_type.ndim != 1 or array_type.dtype != record_type:
        raise errors.TypingError("a record can only be copied to a row of its own kind")
    array, index, record = arguments
    row = context.get_function(operator.getitem, record_type(array_type, index_type))(builder, (array, index))
    cgutils.raw_memmove(builder, row, record, cgutils.intp_t(1), record_type.size)


def lower(target: Target) -> Lowered:
    found = pkgutil.resolve_name(target.path)
    declare_kernel_functions()
    with global_compiler_lock:
        library = _Library(target)
        if isinstance(found, EntryPoint):
            _lower_wrapper(found, library)
        else:
            _lower_function(found, library)
        return Lowered(library.bitcode(), tuple(library.callees))


class _Library(JITCodeLibrary):  # type: ignore[misc]
    """It only collects. numba's own would optimise each function with all that it calls, to no use."""

    def __init__(self, target: Target) -> None:
        super().__init__(cpu_target.target_context.codegen(), target.symbol)
        self.target = target
        self.callees: dict[Target, None] = {}  # in the order of their calls

    def add_ir_module(self, module: Any) -> None:
        self._final_module.link_in(llvm.parse_assembly(str(module)))

    def bitcode(self) -> bytes:
        """With those of numba's own functions that it calls, such as `min`."""
        for library in dict.fromkeys(self._linking_libraries):
            if library is not rtsys.library:  # which counts references
                self._final_module.link_in(library._get_module_for_linking(), preserve=True)
        return bytes(self._final_module.as_bitcode())


def _lower_wrapper(entry_point: EntryPoint[Any], library: _Library) -> None:
    cpu_target.target_context.refresh()
    context = cpu_target.target_context.subtarget(enable_nrt=False)
    symbol = library.target.symbol
    module = library.create_ir_module(symbol)
    with context.push_code_library(library):
        add_wrapper(context, module, symbol, entry_point.function, entry_point.examples())
    library.add_ir_module(module)


def _lower_function(function: Callable[..., Any], library: _Library) -> None:
    flags = compiler.Flags()
    flags.error_model = "numpy"
    flags.nrt = False  # the kernel allocates nothing, so counting references would be pure cost
    kinds = pickle.loads(library.target.argument_types)
    contexts = cpu_target.typing_context, cpu_target.target_context
    _Pipeline(*contexts, library, kinds, return_type_of(function), flags, {}).compile_extra(function)


@register_pass(mutates_CFG=False, analysis_only=False)
class _Lowering(LoweringPass):  # type: ignore[misc]
    _name = "kernel_lowering"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        _check_returns(state)
        target = state.library.target
        description = funcdesc.PythonFunctionDescriptor.from_specialized_function(
            state.func_ir,
            state.typemap,
            state.return_type,
            state.calltypes,
            mangler=lambda *_, **__: target.symbol,
            inline=target.linkage is Linkage.INLINED,
            noalias=False,
            abi_tags=(),
        )
        with state.targetctx.push_code_library(state.library):
            _Lower(state.targetctx, state.library, description, state.func_ir, state.metadata).lower()
        state.cr = state.library  # any result ends the pipeline
        return True


def _check_returns(state: Any) -> None:
    """Callers believe the annotation, and numba would cut a float down to an integer without a word."""
    for block in state.func_ir.blocks.values():
        for cast in block.find_exprs("cast"):  # there is one in each `return`
            returned = state.typemap[cast.value.name]
            if state.typingctx.can_convert(returned, state.return_type).name == "unsafe":
                name = state.func_id.func_name
                raise errors.TypingError(f"{name} returns {returned}, not {state.return_type}")


class _Lower(Lower):  # type: ignore[misc]
    def emit_environment_object(self) -> None:
        """It is for Python's objects, and the kernel uses none."""

    def setup_function(self, description: Any) -> None:
        super().setup_function(description)
        if not description.inline:
            self.function.attributes.add("noinline")
        arguments = {argument.name: argument for argument in self.function.args}
        for name, kind in zip(description.args, description.argtypes, strict=True):
            if isinstance(kind, TupleReference):  # so that its fields need be read only once
                attributes = arguments[f"arg.{name}"].attributes
                attributes.add("noalias")
                attributes.dereferenceable = self.context.get_abi_sizeof(
                    self.context.get_value_type(kind.target)
                )


class _Pipeline(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        manager = PassManager("kernel")
        for step in (
            untyped_passes.TranslateByteCode,
            untyped_passes.FixupArgs,
            untyped_passes.IRProcessing,
            untyped_passes.GenericRewrites,
            untyped_passes.ReconstructSSA,
            typed_passes.NopythonTypeInference,
            typed_passes.PreLowerStripPhis,
            _Lowering,
        ):
            manager.add_pass(step)
        manager.finalize()
        return [manager]
