"""Keeping the settings and the progress between runs, in files that other games and programs use too."""

import contextlib
import copy
import json
from typing import Generic, TypeVar

import filelock
import msgspec

from shufflepuck.career.progress import Progress
from shufflepuck.files import (
    clean_text,
    patiently,
    printable,
    take_lock,
    unused_path,
    user_folder,
    write_atomically,
)
from shufflepuck.storage.settings import Settings

_MOST_BYTES = 100_000
_LONGEST_CAUSE = 80  # characters
_RETRY = 1.0  # s between tries, after a failure
_LAST_WAIT = 5.0  # s on the way out, for another game on a slow disk to finish saving

Value = TypeVar("Value", Settings, Progress)


class SavedFile(Generic[Value]):
    """A value and its file. Saving puts only this game's changes into what the file holds by then.

    Trouble with the file never stops the game: it becomes a notice, and the work is tried again.
    """

    def __init__(self, kind: type[Value], notices: list[str]) -> None:
        self.value: Value = kind()
        self._kind: type[Value] = kind
        self._unchanged: Value = kind()  # the value without the changes that are still to be saved
        self._path = user_folder() / f"{kind.__name__.lower()}.json"
        self._notices = notices
        self._wants_to_load = False
        self._until_retry = 0.0  # s
        self._has_warned = False
        self._damage = ""  # what was wrong with the file when it was last read
        self.load()

    def load(self) -> None:
        """Take up what the file holds, without losing a change that is still to be saved."""
        self._wants_to_load = True
        self.save()

    def save(self) -> None:
        """Does nothing unless there is something to do."""
        try:
            self._exchange()
        except OSError as error:
            self._until_retry = _RETRY
            is_another_game_saving = isinstance(error, filelock.Timeout)
            if not (is_another_game_saving or self._has_warned):
                self._has_warned = True
                self._notices.append(
                    f"Playing without saving for now: {self._path} cannot be used ({error.strerror})."
                )

    def save_when_due(self, elapsed: float) -> None:
        """Call once a frame."""
        self._until_retry -= elapsed
        if self._until_retry <= 0:
            self.save()

    def close(self) -> None:
        """The last chance to save, which is worth a short wait."""
        with contextlib.suppress(OSError):
            patiently(self._exchange, _LAST_WAIT)

    def _exchange(self) -> None:
        if self.value != self._unchanged:
            stored = self._merge_into_file()
        elif self._wants_to_load:
            stored = self._read() or self._merge_into_file()
        else:
            return
        if self._wants_to_load:
            self._wants_to_load = False
            self.value = stored
        self._unchanged = copy.deepcopy(self.value)
        if self._has_warned:
            self._has_warned = False
            self._notices.append(f"{self._path.name} can be used again, and nothing was lost.")

    def _merge_into_file(self) -> Value:
        """Returns what the file then holds."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        lock = take_lock(self._path)
        try:
            stored = self._read()
            if stored is None:
                self._set_aside()
            merged = self.value.merged(self._unchanged, stored or self._unchanged)
            content = json.dumps(merged.to_json(), indent=2)
            write_atomically(self._path, content.encode(), patience=0)  # a frame must not wait
        finally:
            lock.release()
        return merged

    def _read(self) -> Value | None:
        """None if the file is damaged. Failing to read it is no damage: that raises `OSError`."""
        if self._path.is_dir():
            self._damage = "a folder"
            return None
        try:
            with self._path.open("rb") as file:
                content = json.loads(clean_text(file.read(_MOST_BYTES)))
            return self._kind.from_json(msgspec.convert(content, dict))
        except (FileNotFoundError, NotADirectoryError):
            return copy.deepcopy(self._unchanged)
        except (ValueError, RecursionError) as error:
            self._damage = printable(str(error))[:_LONGEST_CAUSE]
            return None

    def _set_aside(self) -> None:
        aside = self._path.rename(unused_path(self._path.with_suffix(".unreadable.json")))
        self._notices.append(
            f"{self._path.name} is damaged, or from a newer release ({self._damage}). "
            f"It was set aside as {aside}."
        )
