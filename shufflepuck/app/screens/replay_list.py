"""The list of replays in the user's folder, each told by who won it."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from shufflepuck.app.replay_buttons import KeepButton
from shufflepuck.app.screens.screen import Screen
from shufflepuck.hud import scoreboard
from shufflepuck.render import palette
from shufflepuck.render.draw2d.canvas import Rect
from shufflepuck.replay import Playback, Replay, ReplayError, read_replay
from shufflepuck.runner.modes import YOU
from shufflepuck.storage import replay_store
from shufflepuck.ui import layout, style
from shufflepuck.ui.panels import TWO_LINE_ROW, back_button, cut_foot, page_button, row_label, sheet
from shufflepuck.ui.text import Paragraph
from shufflepuck.ui.widgets import Action, Ui

_WIDTH = 700
_MOST_ROWS = 8
_ROW_GAP = 5
_FILTER_HEIGHT = 38
_KEEP_WIDTH = 76


class _Summary(NamedTuple):
    headline: str
    colour: str
    details: str
    winner: str | None = None


class ReplayListScreen(Screen):
    def __init__(self, on_watch: Callable[[Playback, Path, KeepButton], None], on_back: Action) -> None:
        self._on_watch = on_watch
        self._on_back = on_back
        self._paths = replay_store.stored_replays()
        self._first = 0
        self._winner: str | None = None  # if only the matches that one player won are listed
        self._summaries: dict[Path, _Summary] = {}
        self._keep_buttons = {path: KeepButton(path) for path in self._paths}

    def update(self, ui: Ui, elapsed: float) -> None:
        canvas = ui.canvas
        self._read_one_more()
        height = (
            layout.height_of_rows(_MOST_ROWS, TWO_LINE_ROW, _ROW_GAP) + _FILTER_HEIGHT + style.BUTTON_HEIGHT
        )
        foot, room = cut_foot(canvas, sheet(ui, "Replays", _WIDTH, height + 2 * style.GAP))
        filter_box, room = layout.cut_top(room, _FILTER_HEIGHT)
        shown = min(_MOST_ROWS, round((room.height + _ROW_GAP) / (TWO_LINE_ROW + _ROW_GAP)))
        paths = [path for path in self._paths if self._is_listed(path)]
        boxes = layout.rows(room, shown, TWO_LINE_ROW, _ROW_GAP)
        for row, (path, box) in enumerate(zip(paths[self._first :], boxes, strict=False)):
            self._row(ui, row, box, path)
        if self._paths:
            self._filter(ui, filter_box)
        else:
            words = f"None yet. Your last {replay_store.KEPT_REPLAYS} matches are kept here."
            Paragraph(words, style.LEAD, palette.MUTED).draw(canvas, filter_box)
        self._first = page_button(ui, "More", foot, self._first, shown, len(paths))
        if back_button(ui, foot):
            self._on_back()

    def _is_listed(self, path: Path) -> bool:
        return self._winner is None or (
            path in self._summaries and self._summaries[path].winner == self._winner
        )

    def _filter(self, ui: Ui, box: Rect) -> None:
        winners = dict.fromkeys(summary.winner for summary in self._summaries.values() if summary.winner)
        choices: dict[str | None, str] = {None: "Anyone", **{winner: winner for winner in winners}}
        winner = ui.choice("Won by", box, choices, self._winner)
        if winner != self._winner:
            self._winner = winner
            self._first = 0

    def _row(self, ui: Ui, row: int, box: Rect, path: Path) -> None:
        keep_box, box = layout.cut_right(box, _KEEP_WIDTH, _ROW_GAP)
        if ui.tile(f"replay {row}", box):
            self._watch(ui, path)
        summary = self._summary_of(path)
        row_label(ui.canvas, box, summary.headline, summary.details, summary.colour, may_cut_note=True)
        self._keep_buttons[path].update(ui, f"keep {row}", keep_box)

    def _watch(self, ui: Ui, path: Path) -> None:
        try:
            replay = read_replay(path)
        except ReplayError as error:
            ui.notify(str(error))
        else:
            self._summaries[path] = _summary(replay, path)  # another program may have had it open before
            self._on_watch(replay.playback, path, self._keep_buttons[path])

    def _read_one_more(self) -> None:
        """A long list is read over many frames."""
        unread = next((path for path in self._paths if path not in self._summaries), None)
        if unread:
            self._summary_of(unread)

    def _summary_of(self, path: Path) -> _Summary:
        if path not in self._summaries:
            try:
                self._summaries[path] = _summary(read_replay(path), path)
            except ReplayError:
                self._summaries[path] = _Summary("Cannot be read", palette.ALARM, path.stem)
        return self._summaries[path]


def _summary(replay: Replay, path: Path) -> _Summary:
    playback = replay.playback
    details = f"{playback.table_at(0).name}  ·  {scoreboard.minutes(playback.end)}  ·  {path.stem}"
    near, far = zip(playback.names, replay.score, strict=True)
    if playback.winner is None:
        return _Summary("Unfinished: {} {}, {} {}".format(*near, *far), palette.INK, details)
    (winner, won), (loser, lost) = (near, far) if playback.winner == "near" else (far, near)
    headline = f"{winner} beat {'you' if loser == YOU.name else loser}, {won}-{lost}"
    return _Summary(headline, palette.SIDE_COLOURS[playback.winner], details, winner)
