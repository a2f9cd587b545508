"""From the LLVM code of a target and its callees to one optimised object file."""

from collections.abc import Sequence

import llvmlite.binding as llvm
from numba.core.registry import cpu_target

_SPEED_LEVEL = 3


def link(symbol: str, bitcodes: Sequence[bytes]) -> bytes:
    module, *callees = map(llvm.parse_bitcode, bitcodes)
    for callee in callees:
        module.link_in(callee)
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != symbol:
            value.linkage = "internal"  # LLVM may then drop it, or its unused arguments
    module.verify()

    machine = cpu_target.target_context.codegen()._tm
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(_SPEED_LEVEL))
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))
