"""The settings. Each applies at once, and is saved by itself."""

from shufflepuck.app import style
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.screens.parts import back_button, sheet
from shufflepuck.app.settings import CAMERA_CHOICES, LEAST_SENSITIVITY, MOST_SENSITIVITY, QUALITY_CHOICES
from shufflepuck.app.widgets import steps_taken
from shufflepuck.render.flat.canvas import Box

_WIDTH = 860
_HEIGHT = 540
_ROWS = 6
_COLUMN_GAP = 20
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
        room = sheet(game, "Settings", _WIDTH, _HEIGHT)
        left, right = style.columns(room, 2, room.height, _COLUMN_GAP)
        _play_column(game, left)
        _sound_column(game, right)
        if back_button(game, inputs, room):
            game.go(self._back)
        _step_between_columns(game, inputs)
        return self._behind or game.backdrop(elapsed)


def _play_column(game: Game, column: Box) -> None:
    widgets = game.widgets
    settings = game.settings
    sensitivity, camera, quality, fullscreen, shake, speech = _rows(column)
    _sensitivity_slider(game, sensitivity)
    settings.camera = widgets.choice("Camera", camera, CAMERA_CHOICES, settings.camera)
    settings.quality = widgets.choice("Quality", quality, QUALITY_CHOICES, settings.quality)
    settings.fullscreen = widgets.switch("Fullscreen", fullscreen, settings.fullscreen)
    settings.shake_and_flashes = widgets.switch("Shake and flashes", shake, settings.shake_and_flashes)
    settings.speech = widgets.switch("Speech", speech, settings.speech)


def _sound_column(game: Game, column: Box) -> None:
    sound, *sliders = _rows(column)
    game.settings.mute = not game.widgets.switch("Sound", sound, is_on=not game.settings.mute)
    for (name, label), box in zip(_VOLUME_LABELS.items(), sliders, strict=True):
        _volume_slider(game, name, label, box)


def _step_between_columns(game: Game, inputs: Inputs) -> None:
    """Left and right change the settings, so up and down go through both columns in turn."""
    names = list(game.widgets.boxes)
    steps = steps_taken(inputs, "up", "down")
    if steps and game.widgets.focus in names:
        game.widgets.set_focus(names[(names.index(game.widgets.focus) + steps) % len(names)])


def _rows(column: Box) -> list[Box]:
    return style.rows(column, _ROWS, style.SLIDER_HEIGHT, style.SLIDER_PITCH)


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
