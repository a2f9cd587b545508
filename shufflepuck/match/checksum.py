"""Checksums that are the same in every process and on every platform."""

import functools
import hashlib
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

_CHECKSUM_BYTES = 8
_NUMBER = np.dtype("<f8")  # every integer in a match is small enough to be exact as one of these


def checksum_of(values: tuple[Any, ...], start: int = 0) -> int:
    """Of numbers, arrays, rows and tuples of them. `start` is an earlier checksum, to carry on from."""
    digest = hashlib.sha256(start.to_bytes(_CHECKSUM_BYTES))
    for value in values:
        part = checksum_of(value).to_bytes(_CHECKSUM_BYTES) if isinstance(value, tuple) else _numbers(value)
        digest.update(len(part).to_bytes(_CHECKSUM_BYTES))
        digest.update(part)
    return int.from_bytes(digest.digest()[:_CHECKSUM_BYTES])


def _numbers(value: ArrayLike) -> bytes:
    """Only the values count: not a record's padding, the byte order, a zero's sign or a NaN's bits."""
    array = np.asarray(value)
    numbers = array.astype(_as_numbers(array.dtype), order="C").reshape(-1).view(_NUMBER)
    numbers[np.isnan(numbers)] = np.nan
    numbers[numbers == 0] = 0
    return numbers.tobytes()


@functools.cache
def _as_numbers(dtype: np.dtype[Any]) -> np.dtype[Any]:
    return np.dtype([(name, _NUMBER) for name in dtype.names]) if dtype.names else _NUMBER
