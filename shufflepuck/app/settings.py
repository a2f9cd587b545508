"""What the player has chosen, and the choices that there are."""

from dataclasses import asdict, dataclass, replace

from shufflepuck.bots.roster import ROSTER
from shufflepuck.render.quality import QUALITIES
from shufflepuck.render.room.camera import CAMERAS
from shufflepuck.table.files.library import DEFAULT_TABLE

LEAST_SENSITIVITY = 0.3
MOST_SENSITIVITY = 3.0
CAMERA_CHOICES = tuple(CAMERAS)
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
        return (
            LEAST_SENSITIVITY <= self.sensitivity <= MOST_SENSITIVITY
            and 0 <= self.volume <= 1
            and self.camera in CAMERA_CHOICES
            and self.quality in QUALITY_CHOICES
            and self.opponent in ROSTER
        )

    def merged(self, before: "Settings", stored: "Settings") -> "Settings":
        """`stored`, with what has been changed here since `before`."""
        changes = {name: value for name, value in asdict(self).items() if value != getattr(before, name)}
        return replace(stored, **changes)
