"""The buttons for the replay of a match that has just ended."""

from collections.abc import Callable, Iterator
from pathlib import Path

from shufflepuck.app.clip_button import ClipButton
from shufflepuck.render.draw2d.canvas import Rect
from shufflepuck.ui.widgets import Ui


class ReplayButtons:
    def __init__(self, replay: Path | None, on_watch: Callable[[Path], None]) -> None:
        """There are none if no replay could be saved."""
        self._replay = replay
        self._on_watch = on_watch

    def update(self, ui: Ui, places: Iterator[Rect]) -> None:
        if self._replay is None:
            return
        if ui.button("Watch it", next(places)):
            self._on_watch(self._replay)
        ClipButton(self._replay, None, "Save a clip").update(ui, "clip", next(places))
