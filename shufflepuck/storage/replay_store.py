"""The folder of replays that the game records without being asked.

It deletes only a replay that still matches its receipt. Any other file there is the user's.
"""

import contextlib
import time
from pathlib import Path

from shufflepuck.files import unused_path, user_folder
from shufflepuck.replay import SUFFIX
from shufflepuck.storage import replay_receipts
from shufflepuck.storage.replay_receipts import Ending, Receipt

KEPT_REPLAYS = 8


def kept_replays() -> list[Path]:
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
        replay_receipts.write(
            path.name, Receipt(replay_receipts.FORMAT, latest + 1, ending, replay_receipts.fingerprint(path))
        )
    _prune()


def keep_for_good(path: Path) -> None:
    """Raises `OSError`, also if the replay has gone."""
    replay_receipts.discard(path.name)
    path.stat()


def is_kept_for_good(path: Path) -> bool:
    try:
        receipt = replay_receipts.read(path.name)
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
                replay_receipts.discard(path.name)
            elif room[receipt.ending] > 0:
                room[receipt.ending] -= 1
            else:
                path.unlink()
                replay_receipts.discard(path.name)


def _receipts() -> dict[Path, Receipt]:
    """Those that can be read just now, by the replay that each is for."""
    found = {}
    for name in replay_receipts.names():
        with contextlib.suppress(OSError):
            receipt = replay_receipts.read(name)
            if receipt:
                found[_folder() / name] = receipt
    return found


def _is_untouched(path: Path, receipt: Receipt) -> bool:
    return path.is_file() and replay_receipts.fingerprint(path) == receipt.fingerprint


def _folder() -> Path:
    return user_folder() / "replays"
