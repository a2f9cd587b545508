"""What the player has chosen, and the choices that there are."""

from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any, TypeVar

from shufflepuck.app.controls import bindings
from shufflepuck.app.controls.bindings import Bindings
from shufflepuck.app.fixture import SPARRING
from shufflepuck.app.options import MatchOptions, options_from
from shufflepuck.bots.roster import ROSTER
from shufflepuck.render.quality import QUALITIES
from shufflepuck.render.room.camera import CAMERAS, SIDE
from shufflepuck.table.files.library import DEFAULT_TABLE

FORMAT = 3
LEAST_SENSITIVITY = 0.3
MOST_SENSITIVITY = 3.0
CAMERA_CHOICES = tuple(CAMERAS)
TWO_PLAYER_CAMERA_CHOICES = (SIDE, *CAMERAS)
QUALITY_CHOICES = ("auto", *QUALITIES)
TEXT_SIZES = (1.0, 1.25, 1.5)
GAME_SPEEDS = (0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
VOLUMES = ("volume", "room_volume", "crowd_volume", "music_volume", "voice_volume")

Chosen = TypeVar("Chosen", "Settings", MatchOptions)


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

    two_player_camera: str = SIDE
    text_size: float = 1.0
    game_speed: float = 1.0
    offers_lesson: bool = True  # until it has been taken or turned down
    match_options: MatchOptions = field(default_factory=MatchOptions)
    controls: Bindings = field(default_factory=Bindings)

    def is_sound(self) -> bool:
        return (
            LEAST_SENSITIVITY <= self.sensitivity <= MOST_SENSITIVITY
            and all(0 <= getattr(self, name) <= 1 for name in VOLUMES)
            and self.camera in CAMERA_CHOICES
            and self.two_player_camera in TWO_PLAYER_CAMERA_CHOICES
            and self.quality in QUALITY_CHOICES
            and self.opponent in (*ROSTER, SPARRING)
            and self.text_size in TEXT_SIZES
            and self.game_speed in GAME_SPEEDS
        )

    def merged(self, before: "Settings", stored: "Settings") -> "Settings":
        """`stored`, with what has been changed here since `before`, down to a single option or key."""
        return replace(
            _merged(self, before, stored),
            match_options=_merged(self.match_options, before.match_options, stored.match_options),
            controls=self.controls.merged(before.controls, stored.controls),
        )


def _merged(here: Chosen, before: Chosen, stored: Chosen) -> Chosen:
    changes = {name: value for name, value in _values(here).items() if value != getattr(before, name)}
    return replace(stored, **changes)


def _values(chosen: Settings | MatchOptions) -> dict[str, Any]:
    return {each.name: getattr(chosen, each.name) for each in fields(chosen)}


def content_of(settings: Settings) -> dict[str, Any]:
    """What its JSON file holds."""
    return {
        "format": FORMAT,
        **_values(settings),
        "match_options": asdict(settings.match_options),
        "controls": bindings.content_of(settings.controls),
    }


def settings_from(content: dict[str, Any]) -> Settings:
    """Raises `ValueError` if it is damaged, or from a later release.

    Whatever an earlier format lacks has its first value, except that somebody who has played is not
    offered the lesson.
    """
    given = dict(content)
    version = given.pop("format", None)
    if version not in (1, 2, FORMAT):
        raise ValueError("not a known format")
    if version != FORMAT:
        given["offers_lesson"] = False
    given["match_options"] = options_from(given.get("match_options", {}))
    given["controls"] = bindings.bindings_from(given.get("controls", {}))
    defaults = _values(Settings())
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
