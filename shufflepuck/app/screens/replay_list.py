"""The list of replays in the user's folder, each told by who won it."""

from pathlib import Path
from typing import NamedTuple

from shufflepuck.app import hud, shelf, style
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.modes import YOU
from shufflepuck.app.prose import Text
from shufflepuck.app.screens import keep
from shufflepuck.app.screens.parts import TWO_LINE_ROW, back_button, cut_foot, page_button, row_label, sheet
from shufflepuck.app.screens.replays import Watch
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box
from shufflepuck.replay import Replay, ReplayError, read_replay

_WIDTH = 700
_MOST_ROWS = 8
_ROW_GAP = 5
_FILTER_HEIGHT = 38


class _Summary(NamedTuple):
    headline: str
    colour: str
    details: str
    winner: str | None = None


class Replays(Screen):
    def __init__(self) -> None:
        self._paths = shelf.kept_replays()
        self._first = 0
        self._winner: str | None = None  # if only the matches that one player won are listed
        self._summaries: dict[Path, _Summary] = {}
        self._keep_buttons = {path: keep.KeepButton(path) for path in self._paths}

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        canvas = game.canvas
        self._read_one_more()
        height = (
            style.height_of_rows(_MOST_ROWS, TWO_LINE_ROW, _ROW_GAP) + _FILTER_HEIGHT + style.BUTTON_HEIGHT
        )
        foot, room = cut_foot(canvas, sheet(game, "Replays", _WIDTH, height + 2 * style.GAP))
        filter_box, room = style.cut_top(room, _FILTER_HEIGHT)
        shown = min(_MOST_ROWS, round((room.height + _ROW_GAP) / (TWO_LINE_ROW + _ROW_GAP)))
        paths = [path for path in self._paths if self._is_listed(path)]
        boxes = style.rows(room, shown, TWO_LINE_ROW, _ROW_GAP)
        for row, (path, box) in enumerate(zip(paths[self._first :], boxes, strict=False)):
            self._row(game, row, box, path)
        if self._paths:
            self._filter(game, filter_box)
        else:
            words = f"None yet. Your last {shelf.KEPT_REPLAYS} matches are kept here."
            Text(words, style.LEAD, palette.MUTED).draw(canvas, filter_box)
        self._first = page_button(game, "More", foot, self._first, shown, len(paths))
        if back_button(game, inputs, foot):
            game.go_home()
        return game.backdrop(elapsed)

    def _is_listed(self, path: Path) -> bool:
        return self._winner is None or (
            path in self._summaries and self._summaries[path].winner == self._winner
        )

    def _filter(self, game: Game, box: Box) -> None:
        winners = dict.fromkeys(summary.winner for summary in self._summaries.values() if summary.winner)
        choices: dict[str | None, str] = {None: "Anyone", **{winner: winner for winner in winners}}
        winner = game.widgets.choice("Won by", box, choices, self._winner)
        if winner != self._winner:
            self._winner = winner
            self._first = 0

    def _row(self, game: Game, row: int, box: Box, path: Path) -> None:
        keep_box, box = style.cut_right(box, keep.WIDTH, _ROW_GAP)
        if game.widgets.tile(f"replay {row}", box):
            self._watch(game, path)
        summary = self._summary_of(path)
        row_label(game.canvas, box, summary.headline, summary.details, summary.colour, may_cut_note=True)
        self._keep_buttons[path].update(game, f"keep {row}", keep_box)

    def _watch(self, game: Game, path: Path) -> None:
        try:
            replay = read_replay(path)
        except ReplayError as error:
            game.say(str(error))
        else:
            self._summaries[path] = _summary(replay, path)  # another program may have had it open before
            game.go(Watch(replay.reel, self, self._keep_buttons[path]))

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
    reel = replay.reel
    details = f"{reel.table_at(0).name}  ·  {hud.minutes(reel.end)}  ·  {path.stem}"
    near, far = zip(reel.names, replay.score, strict=True)
    if reel.winner is None:
        return _Summary("Unfinished: {} {}, {} {}".format(*near, *far), palette.INK, details)
    (winner, won), (loser, lost) = (near, far) if reel.winner == "near" else (far, near)
    headline = f"{winner} beat {'you' if loser == YOU.name else loser}, {won}-{lost}"
    return _Summary(headline, palette.SIDE_COLOURS[reel.winner], details, winner)
