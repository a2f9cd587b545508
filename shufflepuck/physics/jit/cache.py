"""Machine code on disk, in a folder that is named after all that went into it."""

import contextlib
import functools
import hashlib
import os
import pickle
import shutil
import sys
import threading
import time
import zlib
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from shufflepuck.physics.jit.loading import numba_folder, processor
from shufflepuck.physics.jit.parts import MachineCode, Target

Sources = tuple[tuple[str, str], ...]  # packages, each with the digest of its files

_PROJECT = Path(__file__).parents[2]
_NAME_LENGTH = 16  # hex digits of a folder's name
_KEPT_UNUSED = 30 * 24 * 3600  # s
_SWITCHES = ("NUMBA_BOUNDSCHECK", "NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES", "NUMBA_ENABLE_AVX", "NUMBA_OPT")


def sources_of(*packages: str) -> Sources:
    """As they were when this process first asked."""
    return tuple((package, _digest_of(package)) for package in packages)


def read(target: Target, sources: Sources) -> MachineCode | None:
    """None if it is missing or damaged, which zlib's checksum shows."""
    folder = folder_of(sources)
    try:
        code: MachineCode = pickle.loads(zlib.decompress((folder / target.symbol).read_bytes()))
    except (OSError, zlib.error):
        return None
    with contextlib.suppress(OSError):
        os.utime(folder)  # it is in use
    return code


def write(target: Target, sources: Sources, code: MachineCode) -> None:
    """With a full disk, or nowhere to write, the next start compiles again."""
    path = folder_of(sources) / target.symbol
    draft = path.with_name(f"{path.name}.{os.getpid()}")
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(zlib.compress(pickle.dumps(code)))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        for folder in path.parent.parent.glob("[0-9a-f]" * _NAME_LENGTH):  # each release leaves some
            if time.time() - folder.stat().st_mtime > _KEPT_UNUSED:
                shutil.rmtree(folder)


class CompilerLock:
    """Of the programs that share the cache, it is held by one at a time, and by any number of its threads."""

    def __init__(self) -> None:
        import filelock  # slow to import, and only a first start needs it

        path = folder_of(sources_of("physics")) / "compiling.lock"
        self._file = filelock.FileLock(path, thread_local=False, blocking=False)
        self._counting = threading.Lock()

    @contextlib.contextmanager
    def held_if_free(self) -> Iterator[bool]:
        """Gives False if another program has it. Where no lock can be made, every program gets True."""
        is_free = True
        with self._counting:
            try:
                self._file.acquire()
            except TimeoutError:
                is_free = False
            except (OSError, NotImplementedError):
                pass
        try:
            yield is_free
        finally:
            with self._counting:
                if is_free:
                    self._file.release()


def folder_of(sources: Sources) -> Path:
    name = hashlib.sha256(repr((_toolchain(), sources)).encode()).hexdigest()[:_NAME_LENGTH]
    return platformdirs.user_cache_path("shufflepuck", appauthor=False) / name


@functools.cache
def _toolchain() -> object:
    numba_version = (numba_folder() / "_version.py").read_bytes()
    return sys.version, numba_version, processor(), [os.environ.get(switch) for switch in _SWITCHES]


@functools.cache
def _digest_of(package: str) -> str:
    files = sorted((_PROJECT / package).rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
