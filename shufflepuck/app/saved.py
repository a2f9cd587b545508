"""Settings and progress, kept between runs."""

import dataclasses
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from shufflepuck.bots.roster import ROSTER
from shufflepuck.files import clean_text, unused_path, user_folder, write_atomically
from shufflepuck.render.room.camera import CAMERAS
from shufflepuck.render.room.stage import QUALITIES
from shufflepuck.table.files.library import DEFAULT_TABLE

FORMAT = 1
SENSITIVITIES = (0.3, 3.0)
QUALITY_CHOICES = ("auto", *QUALITIES)


@dataclass
class Settings:
    sensitivity: float = 1.0
    camera: str = "player"
    quality: str = "auto"
    volume: float = 0.8
    mute: bool = False
    fullscreen: bool = False
    shake_and_flashes: bool = True
    table: str = DEFAULT_TABLE
    opponent: str = next(iter(ROSTER))

    def is_sound(self) -> bool:
        in_range = SENSITIVITIES[0] <= self.sensitivity <= SENSITIVITIES[1] and 0 <= self.volume <= 1
        return (
            in_range
            and self.camera in CAMERAS
            and self.quality in QUALITY_CHOICES
            and self.opponent in ROSTER
        )


@dataclass
class Progress:
    beaten: int = 0  # rounds of the current tournament
    titles: int = 0  # tournaments won

    def is_sound(self) -> bool:
        return 0 <= self.beaten <= len(ROSTER) and self.titles >= 0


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
                self.value = _parse(kind, json.loads(clean_text(file.read(100_000))))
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
        try:
            aside: Path = self._path.rename(unused_path(self._path.with_suffix(".unreadable.json")))
            self._notices.append(
                f"{self._path.name} is damaged, or from a newer release. It was set aside as {aside}."
            )
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        self._may_write = False
        self._notices.append(f"Playing without saving: {self._path} cannot be written ({error.strerror}).")


def _parse(kind: type[Kept], data: Any) -> Kept:
    if not isinstance(data, dict) or data.pop("format", None) != FORMAT:
        raise ValueError("not this format")
    defaults = dataclasses.asdict(kind())
    for name, given in data.items():
        expected = type(defaults.get(name, ...))
        if type(given) is not expected and (expected, type(given)) != (float, int):
            raise ValueError(name)
    if not (value := kind(**data)).is_sound():
        raise ValueError("out of range")
    return value
