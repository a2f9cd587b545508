"""The folder of replays that the game records without being asked."""

import time
from pathlib import Path

from shufflepuck.files import unused_path, user_folder
from shufflepuck.replay import SUFFIX

KEPT_REPLAYS = 8
_AUTOMATIC = "????-??-?? ??.??.??*"  # a replay that the user has renamed is never deleted


def kept_replays(pattern: str = "*") -> list[Path]:
    """The replays in the user's folder, newest first."""
    return sorted(_folder().glob(pattern + SUFFIX), key=lambda path: path.stem, reverse=True)


def new_path() -> Path:
    """Where to record a match that starts now. Raises `OSError`."""
    _folder().mkdir(parents=True, exist_ok=True)
    return unused_path(_folder() / (time.strftime("%Y-%m-%d %H.%M.%S") + SUFFIX))


def shelve(path: Path, had_a_goal: bool) -> None:
    """Take in a recording that has ended. One with no goal is dropped, and pushes no other out."""
    surplus = kept_replays(_AUTOMATIC)[KEPT_REPLAYS:] if had_a_goal else [path]
    for unwanted in surplus:
        unwanted.unlink(missing_ok=True)


def _folder() -> Path:
    return user_folder() / "replays"
