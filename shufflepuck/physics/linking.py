"""Lets compiled code call a plain Python function, which is compiled only to be linked into its callers.

Left to itself, numba would optimise each function, with all that it calls, and make machine code of it.
That work is thrown away, because the entry point that it is linked into does it all again. Skipping it halves
the first start. This leans on numba's internals, so only the releases that have been tried are allowed.
"""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import llvmlite.binding
import numba
from numba.core import cgutils
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.funcdesc import default_mangler
from numba.core.registry import CPUDispatcher
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import lower_builtin

_kept_alive: list[object] = []  # numba itself holds them only weakly


class _LinkOnlyLibrary(JITCodeLibrary):  # type: ignore[misc]
    is_inlined = True

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            if not (function.is_declaration or self.is_inlined):
                function.attributes.add("noinline")
        super().add_ir_module(module)

    def _optimize_functions(self, module: Any) -> None:
        pass

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    @property
    def codegen(self) -> Any:
        """With no machine code, there is nowhere to note the Python objects that it uses. It uses none."""
        return SimpleNamespace(set_env=lambda name, environment: None)


def _short_name(name: str, argument_types: Any, **tags: Any) -> Any:
    """numba would spell out every field of every record in each name. A number already makes it unique."""
    return default_mangler(name, (), **tags)


class _LinkOnlyCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.library = _LinkOnlyLibrary(self.state.targetctx.codegen(), function.__qualname__)
        self.state.targetctx.mangler = _short_name
        self.state.library.is_inlined = self.state.flags.forceinline
        return super().compile_extra(function)


class _EntryLibrary(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        """Make its callees private to the entry point, so that LLVM can drop their unused arguments."""
        for function in self._final_module.functions:
            if function.linkage == llvmlite.binding.Linkage.linkonce_odr:
                function.linkage = llvmlite.binding.Linkage.internal
        super()._optimize_final_module()


class EntryCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.library = _EntryLibrary(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class _LinkOnlyDispatcher(CPUDispatcher):  # type: ignore[misc]
    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        """Compile once for all integers, and not once more for each constant that is passed."""
        return super().get_call_template(tuple(map(numba.types.unliteral, arguments)), keywords)


def link_into_callers(function: Callable[..., Any], options: dict[str, Any]) -> None:
    """The function is compiled into each entry point that calls it."""
    all_options = options | {"nopython": True, "no_cpython_wrapper": True}
    dispatcher = _LinkOnlyDispatcher(function, targetoptions=all_options, pipeline_class=_LinkOnlyCompiler)
    _kept_alive.append(dispatcher)
    infer_global(function, numba.types.Dispatcher(dispatcher))


def share_with_later_callers(function: Callable[..., Any], compiled: Any) -> None:
    """Other entry points call this machine code by name, and so need not compile it again."""
    name = f"{function.__module__}.{function.__qualname__}"
    signature = compiled.signature
    llvmlite.binding.add_symbol(
        name, compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name)
    )
    _kept_alive.append(compiled)

    def call(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        convention = context.call_conv
        function_type = convention.get_function_type(signature.return_type, signature.args)
        callee = cgutils.get_or_insert_function(builder.module, function_type, name)
        status, result = convention.call_function(
            builder, callee, signature.return_type, signature.args, arguments
        )
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return result

    class Typing(ConcreteTemplate):  # type: ignore[misc]
        key = function
        cases = (signature,)

    infer_global(function, numba.types.Function(Typing))
    lower_builtin(function, *signature.args)(call)
