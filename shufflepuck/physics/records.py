"""Plain records, which the kernel and Python both work on.

A class with annotated fields declares a record, and `record_type` makes the numpy type from it. Code
reads fields by name only, so their order never matters.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[Any]

_NUMPY_TYPES = {float: np.float64, int: np.int64, bool: np.bool_}


def record_type(declaration: type) -> np.dtype[Any]:
    fields = [(name, _NUMPY_TYPES[kind]) for name, kind in declaration.__annotations__.items()]
    return np.dtype((np.record, np.dtype(fields, align=True)))


def bytes_of(rows: Rows) -> NDArray[np.uint8]:
    """The rows' own memory. Copying that is ten times as quick as numpy's copy, which goes field by field."""
    return rows.view(np.uint8)


def copy_rows(rows: Rows) -> Rows:
    return np.ndarray(rows.shape, rows.dtype, bytearray(bytes_of(rows)))
