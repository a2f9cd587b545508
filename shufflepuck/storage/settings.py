"""What the player has chosen, and the choices that there are."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Annotated, Any, TypeVar

import msgspec

from shufflepuck.bots import sparring
from shufflepuck.bots.roster import ROSTER
from shufflepuck.desktop import bindings
from shufflepuck.desktop.bindings import Bindings
from shufflepuck.render.cameras import CAMERAS, SIDE
from shufflepuck.render.quality import QUALITIES
from shufflepuck.runner.match_options import CHOICES, MatchOptions
from shufflepuck.table.files.library import DEFAULT_TABLE

FORMAT = 3
LEAST_SENSITIVITY = 0.3
MOST_SENSITIVITY = 3.0
CAMERA_CHOICES = tuple(CAMERAS)
TWO_PLAYER_CAMERA_CHOICES = (SIDE, *CAMERAS)
QUALITY_CHOICES = ("auto", *QUALITIES)
TEXT_SIZES = (1.0, 1.25, 1.5)
GAME_SPEEDS = (0.5, 0.6, 0.7, 0.8, 0.9, 1.0)

_CHOICES = {
    "camera": CAMERA_CHOICES,
    "two_player_camera": TWO_PLAYER_CAMERA_CHOICES,
    "quality": QUALITY_CHOICES,
    "opponent": (*ROSTER, sparring.NAME.lower()),
    "text_size": TEXT_SIZES,
    "game_speed": GAME_SPEEDS,
}

Volume = Annotated[float, msgspec.Meta(ge=0, le=1)]
Chosen = TypeVar("Chosen", "Settings", MatchOptions)


@dataclass
class Settings:
    sensitivity: Annotated[float, msgspec.Meta(ge=LEAST_SENSITIVITY, le=MOST_SENSITIVITY)] = 1.0
    camera: str = "player"
    quality: str = "auto"
    volume: Volume = 0.8
    mute: bool = False
    fullscreen: bool = False
    shake_and_flashes: bool = True
    table: str = DEFAULT_TABLE
    opponent: str = next(iter(ROSTER))
    speech: bool = True
    # Each of these is a share of `volume`.
    room_volume: Volume = 1.0
    crowd_volume: Volume = 1.0
    music_volume: Volume = 1.0
    voice_volume: Volume = 1.0

    two_player_camera: str = SIDE
    text_size: float = 1.0
    game_speed: float = 1.0
    offers_lesson: bool = True  # until it has been taken or turned down
    match_options: MatchOptions = field(default_factory=MatchOptions)
    controls: Bindings = field(default_factory=Bindings)

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            **_values(self),
            "match_options": asdict(self.match_options),
            "controls": bindings.content_of(self.controls),
        }

    @staticmethod
    def from_json(content: dict[str, Any]) -> "Settings":
        """Raises `ValueError` if it is damaged, or from a later release. A missing key has its default."""
        given = dict(content)
        version = given.pop("format", None)
        if version not in (1, 2, FORMAT):
            raise ValueError("not a known format")
        if version != FORMAT:
            given["offers_lesson"] = False  # somebody who has played needs none
        controls = bindings.bindings_from(given.pop("controls", {}))
        options = _checked(given.pop("match_options", {}), MatchOptions, CHOICES)
        return replace(_checked(given, Settings, _CHOICES), match_options=options, controls=controls)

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


def _checked(content: dict[str, Any], kind: type[Chosen], choices: Mapping[str, tuple[Any, ...]]) -> Chosen:
    """An unknown key is damage too, since the next save would drop it."""
    chosen = msgspec.convert(content, kind)
    values: dict[str, Any] = _values(chosen)
    if unknown := content.keys() - values.keys():
        raise ValueError(f"unknown key `{min(unknown)}`")
    for key, allowed in choices.items():
        if values[key] is not None and values[key] not in allowed:
            raise ValueError(f"no such `{key}`")
    return chosen
