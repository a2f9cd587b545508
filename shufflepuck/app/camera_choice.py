"""Which camera the player has chosen. Two players have a choice of their own."""

from typing import NamedTuple

from shufflepuck.render.cameras import SIDE
from shufflepuck.render.draw2d.canvas import Canvas
from shufflepuck.storage.settings import CAMERA_CHOICES, TWO_PLAYER_CAMERA_CHOICES, Settings


class CameraChoice(NamedTuple):
    settings: Settings
    is_for_two: bool

    @property
    def choices(self) -> tuple[str, ...]:
        return TWO_PLAYER_CAMERA_CHOICES if self.is_for_two else CAMERA_CHOICES

    @property
    def chosen(self) -> str:
        return self.settings.two_player_camera if self.is_for_two else self.settings.camera

    def choose(self, camera: str) -> None:
        if self.is_for_two:
            self.settings.two_player_camera = camera
        else:
            self.settings.camera = camera

    def choose_next(self) -> None:
        self.choose(self.choices[(self.choices.index(self.chosen) + 1) % len(self.choices)])

    def in_use(self, canvas: Canvas) -> str:
        """From the side, a table would be a sliver in a tall window."""
        return "overhead" if self.chosen == SIDE and canvas.is_portrait else self.chosen
