"""A pickle is for passing between processes. One from another release must fail clearly, not run wrongly."""

import functools
import hashlib
import pickle
from pathlib import Path
from typing import Any


class SameReleaseOnly:
    """A base class. Override `_pickled_fields` and `_unpickled` to leave out what can be rebuilt."""

    def __reduce__(self) -> tuple[Any, ...]:
        # The release is checked first, before any class that another release may lack is looked up.
        return blank, (_release(), type(self)), self._pickled_fields()

    def __setstate__(self, fields: dict[str, Any]) -> None:
        vars(self).update(fields)
        self._unpickled()

    def _pickled_fields(self) -> dict[str, Any]:
        return vars(self)

    def _unpickled(self) -> None:
        """Called once the fields are back."""


def blank(release: str, kind: type) -> Any:
    """Pickles call this by name, so it stays here in every release."""
    if release != _release():
        raise pickle.UnpicklingError(
            "this pickle was made by another release of ShufflePuck. A pickle only passes between processes "
            "of one release: make it again with this one, and keep a match as a replay instead."
        )
    return object.__new__(kind)


@functools.cache
def _release() -> str:
    """A digest of the sources, since a checkout changes far more often than its version number."""
    digest = hashlib.sha256()
    for source in sorted(Path(__file__).parent.rglob("*.py"), key=Path.as_posix):
        digest.update(source.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()
