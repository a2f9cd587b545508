"""The folder of replays that the game records without being asked.

It deletes only a replay that still matches its receipt. Any other file there is the user's.

Each receipt is a file of its own, so two running games never write the same one. They lie outside the
replays' folder, so that a copy of somebody else's replays brings none along.
"""

import contextlib
import hashlib
import stat
import time
from pathlib import Path
from typing import Literal

import msgspec

from shufflepuck.files import unused_path, user_folder, write_atomically
from shufflepuck.replay import SUFFIX

KEPT_REPLAYS = 8

Ending = Literal["finished", "unfinished", "goalless"]


class _Receipt(msgspec.Struct):
    """The game's proof that it made a replay, and that nobody has touched it since."""

    format: Literal[1]
    number: int  # a later match has a higher one, whatever the clock says
    ending: Ending
    fingerprint: str


def stored_replays() -> list[Path]:
    """The replays in the user's folder, newest first."""
    return sorted(_folder().glob("*" + SUFFIX), key=lambda path: path.stem, reverse=True)


def new_path() -> Path:
    """A free name for a match that starts now. Raises `OSError` if the folder cannot be made."""
    _folder().mkdir(parents=True, exist_ok=True)
    return unused_path(_folder() / (time.strftime("%Y-%m-%d %H.%M.%S") + SUFFIX))


def add_and_prune(path: Path, ending: Ending) -> None:
    """Take in a recording that has ended, and delete the oldest if there are now too many."""
    with contextlib.suppress(OSError):  # with no receipt, the replay simply stays
        latest = max((receipt.number for receipt in _receipts().values()), default=0)
        receipt = _Receipt(format=1, number=latest + 1, ending=ending, fingerprint=_fingerprint(path))
        _receipts_folder().mkdir(exist_ok=True)
        write_atomically(_receipt_path(path), msgspec.json.encode(receipt))
    _prune()


def keep_for_good(path: Path) -> None:
    """Raises `OSError`, also if the replay has gone."""
    _receipt_path(path).unlink(missing_ok=True)
    path.stat()


def is_kept_for_good(path: Path) -> bool:
    try:
        receipt = _read_receipt(path)
        return receipt is None or not _is_untouched(path, receipt)
    except OSError:  # there is no telling, so promise nothing
        return False


def _prune() -> None:
    room = {"finished": KEPT_REPLAYS, "unfinished": KEPT_REPLAYS, "goalless": 0}  # no ending takes another's
    newest_first = sorted(_receipts().items(), key=lambda entry: entry[1].number, reverse=True)
    for path, receipt in newest_first:
        # A file that another program has open keeps its receipt, and is tried again after the next match.
        with contextlib.suppress(OSError):
            if not _is_untouched(path, receipt):
                _receipt_path(path).unlink(missing_ok=True)
            elif room[receipt.ending] > 0:
                room[receipt.ending] -= 1
            else:
                path.unlink()
                _receipt_path(path).unlink(missing_ok=True)


def _receipts() -> dict[Path, _Receipt]:
    """Those that can be read just now, by the replay that each is for."""
    found = {}
    with contextlib.suppress(OSError):
        for replay in [_folder() / file.stem for file in _receipts_folder().glob("*.json")]:
            with contextlib.suppress(OSError):
                if receipt := _read_receipt(replay):
                    found[replay] = receipt
    return found


def _read_receipt(replay: Path) -> _Receipt | None:
    """None if there is none that this release understands. Raises `OSError` if it cannot tell."""
    with contextlib.suppress(FileNotFoundError, NotADirectoryError, ValueError, RecursionError):
        return msgspec.json.decode(_receipt_path(replay).read_bytes(), type=_Receipt)
    return None


def _is_untouched(replay: Path, receipt: _Receipt) -> bool:
    return replay.is_file() and _fingerprint(replay) == receipt.fingerprint


def _fingerprint(replay: Path) -> str:
    """It changes if the file is edited, replaced by a copy, or made read-only. Raises `OSError`."""
    status = replay.lstat()
    access = "writable" if status.st_mode & stat.S_IWUSR else "read-only"
    with replay.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return f"{digest} {status.st_mtime_ns} {access}"


def _receipt_path(replay: Path) -> Path:
    return _receipts_folder() / f"{replay.name}.json"


def _receipts_folder() -> Path:
    return user_folder() / "receipts"


def _folder() -> Path:
    return user_folder() / "replays"
