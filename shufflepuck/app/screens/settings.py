"""The settings. Each applies at once, and is saved by itself."""

import math
from collections.abc import Iterator, Sequence

from shufflepuck.app import style
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.screens.controls import ControlsScreen
from shufflepuck.app.screens.parts import back_button, cut_foot, middle_button, sheet
from shufflepuck.app.settings import (
    GAME_SPEEDS,
    LEAST_SENSITIVITY,
    MOST_SENSITIVITY,
    QUALITY_CHOICES,
    TEXT_SIZES,
)
from shufflepuck.render.flat.canvas import Box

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
    def __init__(self, back: Screen, behind: Showing | None = None) -> None:
        """`behind` is a paused match, to be shown in place of the demo."""
        self._back = back
        self._behind = behind

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        canvas = game.canvas
        across = 1 if canvas.is_portrait else 2
        height = style.height_of_rows(math.ceil(_SETTINGS / across) + 1, style.SLIDER_HEIGHT)
        foot, room = cut_foot(canvas, sheet(game, "Settings", across * _COLUMN_WIDTH, height))
        boxes = iter(style.grid_by_column(room, _SETTINGS, across, style.SLIDER_HEIGHT, style.gap_on(canvas)))
        _play_settings(game, boxes)
        _sound_settings(game, boxes)
        if middle_button(game, "Controls", foot):
            game.go(ControlsScreen(self, self._behind))
        if back_button(game, inputs, foot):
            game.go(self._back)
        game.widgets.step_in_order()
        return self._behind or game.backdrop(elapsed)


def _play_settings(game: Game, boxes: Iterator[Box]) -> None:
    widgets = game.widgets
    settings = game.settings
    _sensitivity_slider(game, next(boxes))
    settings.game_speed = widgets.choice(
        "Game speed", next(boxes), _percentages(GAME_SPEEDS), settings.game_speed
    )
    settings.text_size = widgets.choice(
        "Text size", next(boxes), _percentages(TEXT_SIZES), settings.text_size
    )
    game.chosen_camera = widgets.choice(
        "Camera", next(boxes), _named(game.camera_choices), game.chosen_camera
    )
    settings.quality = widgets.choice("Quality", next(boxes), _named(QUALITY_CHOICES), settings.quality)
    settings.fullscreen = widgets.switch("Fullscreen", next(boxes), settings.fullscreen)
    settings.shake_and_flashes = widgets.switch("Shake and flashes", next(boxes), settings.shake_and_flashes)


def _sound_settings(game: Game, boxes: Iterator[Box]) -> None:
    settings = game.settings
    settings.speech = game.widgets.switch("Speech", next(boxes), settings.speech)
    settings.mute = not game.widgets.switch("Sound", next(boxes), is_on=not settings.mute)
    for name, label in _VOLUME_LABELS.items():
        _volume_slider(game, name, label, next(boxes))


def _percentages(shares: Sequence[float]) -> dict[float, str]:
    return {share: f"{share:.0%}" for share in shares}


def _named(names: Sequence[str]) -> dict[str, str]:
    return {name: name.capitalize() for name in names}


def _sensitivity_slider(game: Game, box: Box) -> None:
    sensitivity = game.settings.sensitivity
    span = MOST_SENSITIVITY - LEAST_SENSITIVITY
    share = (sensitivity - LEAST_SENSITIVITY) / span
    moved_to = game.widgets.slider("Mouse sensitivity", box, share, f"{sensitivity:.2f}")
    if moved_to is not None:
        game.settings.sensitivity = round(LEAST_SENSITIVITY + moved_to * span, 2)


def _volume_slider(game: Game, name: str, label: str, box: Box) -> None:
    volume = getattr(game.settings, name)
    moved_to = game.widgets.slider(label, box, volume, f"{volume:.0%}")
    if moved_to is not None:
        setattr(game.settings, name, round(moved_to, 3))
