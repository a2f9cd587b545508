"""The button that keeps a replay for good."""

from pathlib import Path

from shufflepuck.render import palette
from shufflepuck.render.draw2d.canvas import Rect
from shufflepuck.storage import replay_store
from shufflepuck.ui.widgets import Ui


class KeepButton:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._is_kept = replay_store.is_kept_for_good(path)

    def update(self, ui: Ui, name: str, box: Rect) -> None:
        if ui.tile(name, box):
            self._keep(ui)
        if self._is_kept:
            ui.caption("Kept", box, palette.GOLD)
        else:
            ui.caption("Keep", box)

    def _keep(self, ui: Ui) -> None:
        try:
            replay_store.keep_for_good(self._path)
        except OSError as error:
            ui.notify(f"{self._path.name} could not be kept ({error.strerror}).")
        else:
            self._is_kept = True
            ui.notify(f"The game will never delete {self._path}.")
