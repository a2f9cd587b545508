"""What the program and the compiler's workers pass to each other."""

import enum
from dataclasses import dataclass, field
from typing import NamedTuple

LOAD_DEFERRED = "load_deferred"  # the symbol of the Python function that fills all empty pointers
READY = "Ready for jobs."  # a worker's last line of text, after which it sends only answers


class Linkage(enum.Enum):
    """How a kernel function is joined to its callers."""

    INLINED = enum.auto()
    CALLED = enum.auto()  # each entry point has a copy
    SHARED = enum.auto()  # it is machine code of its own, which they all call
    DEFERRED = enum.auto()  # likewise, through a pointer that is empty until it is needed


@dataclass(frozen=True)
class Target:
    """An entry point, or a kernel function with the types that it is called with."""

    symbol: str  # its name in machine code
    path: str  # where Python finds it, as `module:name`
    linkage: Linkage = Linkage.CALLED
    argument_types: bytes = field(default=b"", compare=False)  # pickled: only the workers know numba

    @property
    def pointer_symbol(self) -> str:
        return f"{self.symbol}.pointer"


class Lowered(NamedTuple):
    """One target in LLVM's code, which only names the kernel functions that it calls."""

    bitcode: bytes
    callees: tuple[Target, ...]


class MachineCode(NamedTuple):
    """A target, with all that it calls but the functions that are machine code of their own."""

    object_file: bytes
    shared_callees: tuple[Target, ...]
    deferred_callees: tuple[Target, ...]
