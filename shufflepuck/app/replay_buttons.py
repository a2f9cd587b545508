"""The buttons that watch a replay, keep it for good, or save one of its goals as a video."""

from collections.abc import Callable, Iterator
from pathlib import Path

import click

from shufflepuck.clips.job import ClipJob
from shufflepuck.render import palette
from shufflepuck.render.draw2d.canvas import Rect
from shufflepuck.storage import replay_store
from shufflepuck.ui.widgets import Ui

_BAR_INSET = 8
_BAR_HEIGHT = 3

# By replay and goal. A job outlives its screen, and every button for that goal shows it.
_jobs: dict[tuple[Path, int | None], ClipJob] = {}


class ClipButton:
    """It shows how far the saving has got, and then opens the clip's folder."""

    def __init__(self, replay: Path, goal: int | None, label: str) -> None:
        """Goals count from 1, and None is the last."""
        self._key = replay, goal
        self._label = label

    def update(self, ui: Ui, name: str, box: Rect) -> None:
        if ui.tile(name, box):
            self.press(ui)
        job = _jobs.get(self._key)
        if job and job.is_running:
            width = job.progress * (box.width - 2 * _BAR_INSET)
            bar = Rect(box.x + _BAR_INSET, box.bottom - 2 * _BAR_HEIGHT, width, _BAR_HEIGHT)
            ui.canvas.panel(bar, palette.GOLD, radius=1)
            ui.caption(f"Saving {job.progress:.0%}", box, palette.GOLD)
        elif job and job.saved_as:
            ui.caption("Show clip", box, palette.GOLD)
        else:
            ui.caption(self._label, box)

    def press(self, ui: Ui) -> None:
        job = _jobs.get(self._key)
        if job and job.is_running:
            ui.notify("The clip is being saved. That goes on if you leave.")
        elif job and job.saved_as and job.saved_as.exists():
            ui.notify(f"The clip is in {job.saved_as}")
            click.launch(str(job.saved_as), locate=True)
        else:
            _jobs[self._key] = ClipJob(*self._key, on_notice=ui.notices.waiting.append)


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


class ReplayButtons:
    def __init__(self, replay: Path | None, on_watch: Callable[[Path], None]) -> None:
        """For a match that has just ended. There are none if no replay could be saved."""
        self._replay = replay
        self._on_watch = on_watch

    def update(self, ui: Ui, places: Iterator[Rect]) -> None:
        if self._replay is None:
            return
        if ui.button("Watch it", next(places)):
            self._on_watch(self._replay)
        ClipButton(self._replay, None, "Save a clip").update(ui, "clip", next(places))
