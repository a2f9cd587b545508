"""Keeping the settings and the progress between runs."""

import dataclasses
import json
from typing import Generic, TypeVar

from shufflepuck.app.ladder import Progress
from shufflepuck.app.settings import Settings
from shufflepuck.files import clean_text, unused_path, user_folder, write_atomically

FORMAT = 1
_MOST_BYTES = 100_000

Kept = TypeVar("Kept", Settings, Progress)


class Saved(Generic[Kept]):
    """A value and its file. Trouble with the file never stops the game: it becomes a notice."""

    def __init__(self, kind: type[Kept], notices: list[str]) -> None:
        self.value: Kept = kind()
        self._path = user_folder() / f"{kind.__name__.lower()}.json"
        self._notices = notices
        self._may_write = True
        try:
            with self._path.open("rb") as file:
                self.value = _parse(kind, file.read(_MOST_BYTES))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, ValueError, RecursionError):
            self._set_aside()
        self._written = dataclasses.asdict(self.value)

    def save(self) -> None:
        """Does nothing unless the value has changed."""
        data = dataclasses.asdict(self.value)
        if self._may_write and data != self._written:
            self._written = data
            try:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(self._path, json.dumps({"format": FORMAT, **data}, indent=2).encode())
            except OSError as error:
                self._give_up(error)

    def _set_aside(self) -> None:
        aside = unused_path(self._path.with_suffix(".unreadable.json"))
        try:
            self._path.rename(aside)
        except OSError as error:
            self._give_up(error)
        else:
            self._notices.append(
                f"{self._path.name} is damaged, or from a newer release. It was set aside as {aside}."
            )

    def _give_up(self, error: OSError) -> None:
        self._may_write = False
        self._notices.append(f"Playing without saving: {self._path} cannot be written ({error.strerror}).")


def _parse(kind: type[Kept], content: bytes) -> Kept:
    data = json.loads(clean_text(content))
    if not isinstance(data, dict) or data.pop("format", None) != FORMAT:
        raise ValueError("not this format")
    defaults = dataclasses.asdict(kind())
    for name, given in data.items():
        if name not in defaults or not _is_of_same_type(given, defaults[name]):
            raise ValueError(name)
    value = kind(**data)
    if not value.is_sound():
        raise ValueError("out of range")
    return value


def _is_of_same_type(given: object, default: object) -> bool:
    """A whole number will do for a float, but true and false are not numbers."""
    if isinstance(default, float):
        return type(given) in (float, int)
    return type(given) is type(default)
