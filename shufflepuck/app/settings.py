"""What the player has chosen, and the choices that there are."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from shufflepuck.app.fixture import SPARRING
from shufflepuck.bots.roster import ROSTER
from shufflepuck.render.quality import QUALITIES
from shufflepuck.render.room.camera import CAMERAS
from shufflepuck.table.files.library import DEFAULT_TABLE

FORMAT = 2
LEAST_SENSITIVITY = 0.3
MOST_SENSITIVITY = 3.0
CAMERA_CHOICES = tuple(CAMERAS)
QUALITY_CHOICES = ("auto", *QUALITIES)
VOLUMES = ("volume", "room_volume", "crowd_volume", "music_volume", "voice_volume")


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
    speech: bool = True
    # Each of these is a share of `volume`.
    room_volume: float = 1.0
    crowd_volume: float = 1.0
    music_volume: float = 1.0
    voice_volume: float = 1.0

    def is_sound(self) -> bool:
        return (
            LEAST_SENSITIVITY <= self.sensitivity <= MOST_SENSITIVITY
            and all(0 <= getattr(self, name) <= 1 for name in VOLUMES)
            and self.camera in CAMERA_CHOICES
            and self.quality in QUALITY_CHOICES
            and self.opponent in (*ROSTER, SPARRING)
        )

    def merged(self, before: "Settings", stored: "Settings") -> "Settings":
        """`stored`, with what has been changed here since `before`."""
        changes = {name: value for name, value in asdict(self).items() if value != getattr(before, name)}
        return replace(stored, **changes)


def content_of(settings: Settings) -> dict[str, Any]:
    """What its JSON file holds."""
    return {"format": FORMAT, **asdict(settings)}


def settings_from(content: dict[str, Any]) -> Settings:
    """Raises `ValueError` if it is damaged, or from a later release.

    Format 1 lacks the speech and the separate volumes, which then have their first values.
    """
    given = dict(content)
    if given.pop("format", None) not in (1, FORMAT):
        raise ValueError("not a known format")
    defaults = asdict(Settings())
    for name, value in given.items():
        if name not in defaults or not _is_of_same_type(value, defaults[name]):
            raise ValueError(name)
    settings = Settings(**given)
    if not settings.is_sound():
        raise ValueError("out of range")
    return settings


def _is_of_same_type(given: object, default: object) -> bool:
    """A whole number will do for a float, but true and false are not numbers."""
    if isinstance(default, float):
        return type(given) in (float, int)
    return type(given) is type(default)
