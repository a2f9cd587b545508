"""Where the game's files are, and how they are read and written safely."""

import contextlib
import os
import re
import shutil
import time
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import platformdirs

if TYPE_CHECKING:
    from filelock import BaseFileLock

STDOUT, STDERR = 1, 2  # file descriptors

_PATIENCE = 1.0  # s to wait for another program to let go of a file
_BETWEEN_TRIES = 0.02  # s

# Control codes, overrides of the writing direction, and halves of surrogate pairs. Joiners are text.
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LINE_ENDS = re.compile("\r*\n|[\r\x85\u2028\u2029]")
_ODD_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")  # a byte order mark, a space of no width, and DOS's end of file
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


def shipped_folder(name: str) -> Path:
    """`shaders` or `tables`: inside an installed package, or beside the package in a checkout."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name


def user_folder() -> Path:
    """Holds the user's settings, progress, tables and replays."""
    chosen = os.environ.get("SHUFFLEPUCK_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("shufflepuck", appauthor=False)


def patiently(action: Callable[[], object], patience: float = _PATIENCE) -> None:
    """Do it, trying again for a while if the file is locked, or in use as in a virus scan on Windows."""
    for _ in range(round(patience / _BETWEEN_TRIES)):
        try:
            action()
        except (PermissionError, TimeoutError):
            time.sleep(_BETWEEN_TRIES)
        else:
            return
    action()


def standard_stream_at(path: Path) -> int | None:
    """`STDOUT` or `STDERR`, if that stream goes to this path, as it does to /dev/stdout."""
    for descriptor in (STDOUT, STDERR):
        with contextlib.suppress(OSError):
            status = path.stat()
            if status.st_ino and os.path.samestat(status, os.fstat(descriptor)):  # Windows' devices have 0
                return descriptor
    return None


def is_stream(path: Path) -> bool:
    """A pipe, a terminal or the like, which is written into and never replaced."""
    return path.is_fifo() or path.is_char_device() or standard_stream_at(path) is not None


def open_stream(path: Path) -> BinaryIO:
    """Opening /dev/stdout afresh would empty a file that the shell is appending to."""
    descriptor = standard_stream_at(path)
    return open(descriptor, "wb", closefd=False) if descriptor else path.open("wb")


def check_writable(path: Path) -> None:
    """Raises `OSError` unless a file can be made in this path's folder. It leaves nothing there."""
    draft = _draft_beside(Path(os.path.realpath(path)))
    try:
        draft.touch(exist_ok=False)
        draft.unlink()
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def _draft_beside(path: Path) -> Path:
    return path.with_name(f".{uuid.uuid4().hex}.tmp")


def write_atomically(path: Path, content: bytes, patience: float = _PATIENCE) -> None:
    """Leave either the old file or the whole new one, whatever goes wrong."""
    if is_stream(path):
        with open_stream(path) as stream:
            stream.write(content)
        return
    path = path.resolve()
    draft = _draft_beside(path)
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        patiently(lambda: draft.replace(path), patience)
    finally:
        with contextlib.suppress(OSError):  # so as not to hide what went wrong first
            draft.unlink()


def take_lock(path: Path) -> "BaseFileLock":
    """Keep other games from a file until this is released. Raises `filelock.Timeout` if one has it."""
    import filelock  # slow to import, and no script needs it

    lock = filelock.FileLock(path.with_name(f".{path.name}.lock"), blocking=False)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise
    except (OSError, NotImplementedError):
        pass  # some network drives have no locks, and saving without one beats not saving
    return lock


def unused_path(path: Path) -> Path:
    """The path, numbered if need be."""
    numbered = path
    number = 1
    while os.path.lexists(numbered):  # a broken link takes a name too
        number += 1
        numbered = path.with_stem(f"{path.stem}-{number}")
    return numbered


def guess_encoding(content: bytes) -> str:
    """Plain ASCII counts as UTF-8, so that any text can be written back into the file."""
    import chardet  # slow to import, and not every command reads text

    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)["encoding"]
    return "utf-8" if found in (None, "ascii") else str(found)


def clean_text(content: bytes, encoding: str | None = None) -> str:
    """A text file as any editor saves it, with plain spaces and line ends."""
    text = content.decode(encoding or guess_encoding(content), errors="replace")
    text = _LINE_ENDS.sub("\n", text)
    text = _ODD_SPACES.sub(" ", text)
    return _INVISIBLE.sub("", text)


def printable(text: str) -> str:
    """A user's text with nothing in it that a terminal or a font would act on."""
    return _CONTROLS.sub("\ufffd", text)
