"""Unsaved work, kept on disk after every change. A draft is an ordinary table file.

Its first line is a comment that says which file it is for, and what that file held.
"""

import contextlib
import json
import re
import uuid
from pathlib import Path
from typing import NamedTuple

import filelock

from shufflepuck.files import clean_text, take_lock, user_folder, write_atomically
from shufflepuck.table import TableError
from shufflepuck.table.files.library import read_limited

_VERSION = 1
_HEADING = re.compile(r'# Draft (?P<version>\d+) of (?P<path>null|".*"), which held (?P<digest>\w+)\n')


class DraftContent(NamedTuple):
    text: str
    path: Path | None  # None for a new table
    digest: str


def drafts_folder() -> Path:
    return user_folder() / "drafts"


def left_drafts() -> dict[Path, DraftContent]:
    """Those that can be read, and that no editor has open. The newest is first."""
    found = []
    for path in drafts_folder().glob("*.toml"):
        with contextlib.suppress(OSError, ValueError), contextlib.closing(Draft(path)) as draft:
            found.append((path.stat().st_mtime, path, draft.read()))
    return {path: content for _, path, content in sorted(found, reverse=True)}


class Draft:
    """It is locked for as long as it is in use, so that two games never write the same one."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or drafts_folder() / f"{uuid.uuid4().hex[:8]}.toml"
        self._lock: filelock.BaseFileLock | None = None

    def read(self) -> DraftContent:
        """Raises `TableError`."""
        try:
            self._lock = self._lock or take_lock(self.path)
        except filelock.Timeout:
            raise TableError(f"{self.path} is open in another editor. Close that one first.") from None
        text = clean_text(read_limited(self.path))
        heading = _HEADING.match(text)
        if heading is None:
            return DraftContent(text, None, "")
        if int(heading["version"]) > _VERSION:
            raise TableError(f"{self.path} is from a newer release. Update ShufflePuck.")
        path = json.loads(heading["path"])
        return DraftContent(text[heading.end() :], Path(path) if path else None, heading["digest"])

    def write(self, content: DraftContent) -> None:
        """Raises `OSError`."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._lock = self._lock or take_lock(self.path)
        path = json.dumps(content.path and str(content.path))
        heading = f"# Draft {_VERSION} of {path}, which held {content.digest}\n"
        write_atomically(self.path, (heading + content.text).encode())

    def discard(self) -> None:
        if self._lock:
            with contextlib.suppress(OSError):
                self.path.unlink()
                lock_file = Path(self._lock.lock_file)
                self.close()
                lock_file.unlink()

    def close(self) -> None:
        if self._lock:
            self._lock.release()
        self._lock = None
