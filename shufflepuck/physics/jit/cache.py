"""Machine code on disk, in a folder that is named after all that went into it."""

import contextlib
import functools
import hashlib
import os
import pickle
import sys
import zlib
from pathlib import Path

import platformdirs

from shufflepuck.physics.jit.loading import numba_folder, processor
from shufflepuck.physics.jit.parts import MachineCode, Target

Sources = tuple[tuple[str, str], ...]  # packages, each with the digest of its files

_PROJECT = Path(__file__).parents[2]
_NAME_LENGTH = 16  # hex digits of a folder's name
_SWITCHES = ("NUMBA_BOUNDSCHECK", "NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES", "NUMBA_ENABLE_AVX", "NUMBA_OPT")


def sources_of(*packages: str) -> Sources:
    """As they were when this process first asked."""
    return tuple((package, _digest_of(package)) for package in packages)


def read(target: Target, sources: Sources) -> MachineCode | None:
    """None if it is missing or damaged, which zlib's checksum shows."""
    try:
        code: MachineCode = pickle.loads(zlib.decompress(_path_of(target, sources).read_bytes()))
    except (OSError, zlib.error):
        return None
    return code


def write(target: Target, sources: Sources, code: MachineCode) -> None:
    """With a full disk, or nowhere to write, the next start compiles again."""
    path = _path_of(target, sources)
    draft = path.with_name(f"{path.name}.{os.getpid()}")
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(zlib.compress(pickle.dumps(code)))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def _path_of(target: Target, sources: Sources) -> Path:
    name = hashlib.sha256(repr((_toolchain(), sources)).encode()).hexdigest()[:_NAME_LENGTH]
    return platformdirs.user_cache_path("shufflepuck", appauthor=False) / name / target.symbol


@functools.cache
def _toolchain() -> object:
    numba_version = (numba_folder() / "_version.py").read_bytes()
    return sys.version, numba_version, processor(), [os.environ.get(switch) for switch in _SWITCHES]


@functools.cache
def _digest_of(package: str) -> str:
    files = sorted((_PROJECT / package).rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
