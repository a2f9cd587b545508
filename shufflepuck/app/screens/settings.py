"""The settings. Each applies at once, and is saved by itself."""

import math
from collections.abc import Iterator, Sequence

from shufflepuck.app.camera_choice import CameraChoice
from shufflepuck.app.screens.screen import Screen
from shufflepuck.render.display import SceneRequest
from shufflepuck.render.draw2d.canvas import Rect
from shufflepuck.storage.profile import Profile
from shufflepuck.storage.settings import (
    GAME_SPEEDS,
    LEAST_SENSITIVITY,
    MOST_SENSITIVITY,
    QUALITY_CHOICES,
    TEXT_SIZES,
    Settings,
)
from shufflepuck.ui import layout, style
from shufflepuck.ui.panels import back_button, cut_foot, middle_button, sheet
from shufflepuck.ui.widgets import Action, Ui

_COLUMN_WIDTH = 400
_SETTINGS = 14
_VOLUME_LABELS = {
    "volume": "Volume",
    "music_volume": "Music",
    "crowd_volume": "Crowd",
    "room_volume": "Room tone",
    "voice_volume": "Voices",
}


class SettingsScreen(Screen):
    def __init__(
        self,
        profile: Profile,
        is_for_two: bool,
        behind: SceneRequest | None,
        on_controls: Action,
        on_back: Action,
    ) -> None:
        """`behind` is a paused match, to be shown in place of the lobby."""
        self._profile = profile
        self._is_for_two = is_for_two
        self._behind = behind
        self._on_controls = on_controls
        self._on_back = on_back

    def update(self, ui: Ui, elapsed: float) -> SceneRequest | None:
        canvas = ui.canvas
        across = 1 if canvas.is_portrait else 2
        height = layout.height_of_rows(math.ceil(_SETTINGS / across) + 1, style.SLIDER_HEIGHT)
        foot, room = cut_foot(canvas, sheet(ui, "Settings", across * _COLUMN_WIDTH, height))
        boxes = iter(
            layout.grid_by_column(room, _SETTINGS, across, style.SLIDER_HEIGHT, style.gap_on(canvas))
        )
        settings = self._profile.settings
        _play_settings(ui, settings, CameraChoice(settings, self._is_for_two), boxes)
        _sound_settings(ui, settings, boxes)
        if middle_button(ui, "Controls", foot):
            self._on_controls()
        if back_button(ui, foot):
            self._on_back()
        ui.step_in_order()
        return self._behind


def _play_settings(ui: Ui, settings: Settings, camera: CameraChoice, boxes: Iterator[Rect]) -> None:
    _sensitivity_slider(ui, settings, next(boxes))
    settings.game_speed = ui.choice("Game speed", next(boxes), _percentages(GAME_SPEEDS), settings.game_speed)
    settings.text_size = ui.choice("Text size", next(boxes), _percentages(TEXT_SIZES), settings.text_size)
    camera.choose(ui.choice("Camera", next(boxes), _named(camera.choices), camera.chosen))
    settings.quality = ui.choice("Quality", next(boxes), _named(QUALITY_CHOICES), settings.quality)
    settings.fullscreen = ui.switch("Fullscreen", next(boxes), settings.fullscreen)
    settings.shake_and_flashes = ui.switch("Shake and flashes", next(boxes), settings.shake_and_flashes)


def _sound_settings(ui: Ui, settings: Settings, boxes: Iterator[Rect]) -> None:
    settings.speech = ui.switch("Speech", next(boxes), settings.speech)
    settings.mute = not ui.switch("Sound", next(boxes), is_on=not settings.mute)
    for name, label in _VOLUME_LABELS.items():
        _volume_slider(ui, settings, name, label, next(boxes))


def _percentages(shares: Sequence[float]) -> dict[float, str]:
    return {share: f"{share:.0%}" for share in shares}


def _named(names: Sequence[str]) -> dict[str, str]:
    return {name: name.capitalize() for name in names}


def _sensitivity_slider(ui: Ui, settings: Settings, box: Rect) -> None:
    sensitivity = settings.sensitivity
    span = MOST_SENSITIVITY - LEAST_SENSITIVITY
    share = (sensitivity - LEAST_SENSITIVITY) / span
    moved_to = ui.slider("Mouse sensitivity", box, share, f"{sensitivity:.2f}")
    if moved_to is not None:
        settings.sensitivity = round(LEAST_SENSITIVITY + moved_to * span, 2)


def _volume_slider(ui: Ui, settings: Settings, name: str, label: str, box: Rect) -> None:
    volume = getattr(settings, name)
    moved_to = ui.slider(label, box, volume, f"{volume:.0%}")
    if moved_to is not None:
        setattr(settings, name, round(moved_to, 3))
