"""The game's proof that it made a replay, and that nobody has touched it since.

Each receipt is a file of its own, so two running games never write the same one. They lie outside the
replays' folder, so that a copy of somebody else's replays brings none along.
"""

import contextlib
import hashlib
import stat
from pathlib import Path
from typing import Final, Literal

import msgspec

from shufflepuck.files import user_folder, write_atomically

FORMAT: Final = 1
_SUFFIX = ".json"

Ending = Literal["finished", "unfinished", "goalless"]


class Receipt(msgspec.Struct):
    format: Literal[1]
    number: int  # a later match has a higher one, whatever the clock says
    ending: Ending
    fingerprint: str


def fingerprint(replay: Path) -> str:
    """It changes if the file is edited, replaced by a copy, or made read-only. Raises `OSError`."""
    status = replay.lstat()
    access = "writable" if status.st_mode & stat.S_IWUSR else "read-only"
    with replay.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return f"{digest} {status.st_mtime_ns} {access}"


def names() -> list[str]:
    """Of the replays that have a receipt."""
    try:
        return [path.stem for path in _folder().iterdir() if path.suffix == _SUFFIX]
    except OSError:
        return []


def read(name: str) -> Receipt | None:
    """None if there is none that this release understands. Raises `OSError` if it cannot tell."""
    with contextlib.suppress(FileNotFoundError, NotADirectoryError, ValueError, RecursionError):
        return msgspec.json.decode(_path(name).read_bytes(), type=Receipt)
    return None


def write(name: str, receipt: Receipt) -> None:
    _folder().mkdir(exist_ok=True)
    write_atomically(_path(name), msgspec.json.encode(receipt))


def discard(name: str) -> None:
    _path(name).unlink(missing_ok=True)


def _path(name: str) -> Path:
    return _folder() / (name + _SUFFIX)


def _folder() -> Path:
    return user_folder() / "receipts"
