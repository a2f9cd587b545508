"""The settings. Each applies at once, and is saved by itself."""

from shufflepuck.app import style
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.screens.parts import back_button, sheet
from shufflepuck.app.settings import CAMERA_CHOICES, LEAST_SENSITIVITY, MOST_SENSITIVITY, QUALITY_CHOICES
from shufflepuck.render.flat.canvas import Box

_WIDTH = 500
_HEIGHT = 600
_ROWS = 7


class SettingsScreen(Screen):
    def __init__(self, back: Screen, behind: Showing | None = None) -> None:
        """`behind` is a paused match, to be shown in place of the demo."""
        self._back = back
        self._behind = behind

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        widgets = game.widgets
        settings = game.settings
        room = sheet(game, "Settings", _WIDTH, _HEIGHT)
        rows = style.rows(room, _ROWS, style.SLIDER_HEIGHT, style.SLIDER_PITCH)
        sensitivity, volume, sound, camera, quality, fullscreen, shake = rows
        _sensitivity_slider(game, sensitivity)
        _volume_slider(game, volume)
        settings.mute = not widgets.switch("Sound", sound, is_on=not settings.mute)
        settings.camera = widgets.choice("Camera", camera, CAMERA_CHOICES, settings.camera)
        settings.quality = widgets.choice("Quality", quality, QUALITY_CHOICES, settings.quality)
        settings.fullscreen = widgets.switch("Fullscreen", fullscreen, settings.fullscreen)
        settings.shake_and_flashes = widgets.switch("Shake and flashes", shake, settings.shake_and_flashes)
        if back_button(game, inputs, room):
            game.go(self._back)
        return self._behind or game.backdrop(elapsed)


def _sensitivity_slider(game: Game, box: Box) -> None:
    sensitivity = game.settings.sensitivity
    span = MOST_SENSITIVITY - LEAST_SENSITIVITY
    share = (sensitivity - LEAST_SENSITIVITY) / span
    moved_to = game.widgets.slider("Mouse sensitivity", box, share, f"{sensitivity:.2f}")
    if moved_to is not None:
        game.settings.sensitivity = round(LEAST_SENSITIVITY + moved_to * span, 2)


def _volume_slider(game: Game, box: Box) -> None:
    volume = game.settings.volume
    moved_to = game.widgets.slider("Volume", box, volume, f"{volume:.0%}")
    if moved_to is not None:
        game.settings.volume = round(moved_to, 3)
