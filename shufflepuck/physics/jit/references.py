"""A numba type that passes a named tuple of arrays, such as a `State`, by its address.

numba would pass each array as seven arguments, which makes about a hundred in every call. That much code is
slow to compile. The kernel can only read the fields of such a tuple, by name.
"""

import hashlib
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import lower_getattr_generic, models, register_model


class TupleReference(types.Type):  # type: ignore[misc]
    def __init__(self, target: Any) -> None:
        self.target = target
        # numba's name for it spells out every field of every record, and is copied at each step.
        digest = hashlib.sha256(target.name.encode()).hexdigest()
        super().__init__(f"{target.instance_class.__name__}({digest[:8]})")


def passed_as(kind: Any) -> Any:
    """The type that the kernel sees for a value of that type."""
    is_named = isinstance(kind, types.BaseNamedTuple)
    return TupleReference(kind) if is_named and _holds_arrays(kind) else kind


def _holds_arrays(kind: Any) -> bool:
    if isinstance(kind, types.BaseTuple):
        return any(map(_holds_arrays, kind))
    return isinstance(kind, types.Array)


@register_model(TupleReference)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, reference: TupleReference) -> None:
        super().__init__(manager, reference, manager[reference.target].get_value_type().as_pointer())


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = TupleReference

    def generic_resolve(self, reference: TupleReference, field: str) -> Any:
        fields = reference.target.fields
        return passed_as(reference.target[fields.index(field)]) if field in fields else None


@lower_getattr_generic(TupleReference)  # type: ignore[untyped-decorator]
def _read_field(context: Any, builder: Any, reference: TupleReference, address: Any, field: str) -> Any:
    index = reference.target.fields.index(field)
    field_address = cgutils.gep_inbounds(builder, address, 0, index)
    if isinstance(passed_as(reference.target[index]), TupleReference):
        return field_address
    return builder.load(field_address)
