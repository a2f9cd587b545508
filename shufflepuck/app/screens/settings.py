"""The settings. Each applies at once, and is saved by itself."""

from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.saved import QUALITY_CHOICES, SENSITIVITIES
from shufflepuck.app.screens.parts import back_button, sheet
from shufflepuck.render.flat.canvas import Box
from shufflepuck.render.room.camera import CAMERAS


class SettingsScreen(Screen):
    def __init__(self, back: Screen, behind: Showing | None) -> None:
        self._back, self._behind = back, behind

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        widgets, settings = game.widgets, game.settings
        room = sheet(game, "Settings", 500, 600)
        rows = (Box(room.x, room.y + row * 61, room.width, 54) for row in range(7))
        low, high = SENSITIVITIES
        share = (settings.sensitivity - low) / (high - low)
        if (
            moved := widgets.slider("Mouse sensitivity", next(rows), share, f"{settings.sensitivity:.2f}")
        ) is not None:
            settings.sensitivity = round(low + moved * (high - low), 2)
        if (
            moved := widgets.slider("Volume", next(rows), settings.volume, f"{settings.volume:.0%}")
        ) is not None:
            settings.volume = round(moved, 3)
        settings.mute = not widgets.switch("Sound", next(rows), not settings.mute)
        settings.camera = widgets.choice("Camera", next(rows), list(CAMERAS), settings.camera)
        settings.quality = widgets.choice("Quality", next(rows), QUALITY_CHOICES, settings.quality)
        settings.fullscreen = widgets.switch("Fullscreen", next(rows), settings.fullscreen)
        settings.shake_and_flashes = widgets.switch(
            "Shake and flashes", next(rows), settings.shake_and_flashes
        )
        if back_button(game, inputs, room):
            game.go(self._back)
        return self._behind or game.backdrop(elapsed)
