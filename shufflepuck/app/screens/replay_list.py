"""The list of replays in the user's folder."""

from pathlib import Path

from shufflepuck.app import hud, shelf, style
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.screens import keep
from shufflepuck.app.screens.parts import back_button, page_button, sheet
from shufflepuck.app.screens.replays import Watch
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box
from shufflepuck.replay import Replay, ReplayError, read_replay

_WIDTH = 860
_HEIGHT = 620
_ROWS = 8
_ROW_PITCH = style.BUTTON_HEIGHT + style.GAP
_FILE_NAME_WIDTH = 190
_FILE_NAME_GAP = 18
_NONE_YET_Y = 20


class Replays(Screen):
    def __init__(self) -> None:
        self._paths = shelf.kept_replays()
        self._first = 0
        self._replays: dict[Path, Replay | ReplayError] = {}
        self._keep_buttons = {path: keep.KeepButton(path) for path in self._paths}

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        room = sheet(game, "Replays", _WIDTH, _HEIGHT)
        column = room._replace(width=room.width - style.GAP - keep.WIDTH)
        boxes = style.rows(column, _ROWS, style.BUTTON_HEIGHT, _ROW_PITCH)
        for row, path in enumerate(self._paths[self._first : self._first + _ROWS]):
            self._row(game, row, boxes[row], path)
            self._keep_buttons[path].update(game, f"keep {row}", style.beside(boxes[row], keep.WIDTH))
        if not self._paths:
            words = f"None yet. Your last {shelf.KEPT_REPLAYS} matches are kept here."
            game.canvas.text(words, room.x, room.y + _NONE_YET_Y, style.LEAD, palette.MUTED)
        self._first = page_button(game, "More", room, self._first, _ROWS, len(self._paths))
        if back_button(game, inputs, room):
            game.go_home()
        return game.backdrop(elapsed)

    def _row(self, game: Game, row: int, box: Box, path: Path) -> None:
        if game.widgets.tile(f"replay {row}", box):
            self._watch(game, path)
        room = box.inset(style.PADDING)
        y = style.middle_y(box)
        right = style.right_of(room)
        game.canvas.text(
            path.stem, right, y, style.NOTE, palette.MUTED, align=style.RIGHT, width=_FILE_NAME_WIDTH
        )
        width = room.width - _FILE_NAME_WIDTH - _FILE_NAME_GAP
        game.canvas.text(_summary(self._load(path)), room.x, y, style.BODY, bold=True, width=width)

    def _watch(self, game: Game, path: Path) -> None:
        if isinstance(self._replays.get(path), ReplayError):
            del self._replays[path]  # another program may have had it open
        replay = self._load(path)
        if isinstance(replay, Replay):
            game.go(Watch(replay.reel, self, self._keep_buttons[path]))
        else:
            game.say(str(replay))

    def _load(self, path: Path) -> Replay | ReplayError:
        if path not in self._replays:
            try:
                self._replays[path] = read_replay(path)
            except ReplayError as error:
                self._replays[path] = error
        return self._replays[path]


def _summary(replay: Replay | ReplayError) -> str:
    if isinstance(replay, ReplayError):
        return "Cannot be read"
    reel = replay.reel
    near_name, far_name = reel.names
    near_score, far_score = replay.score
    score = f"{near_name} {near_score} : {far_score} {far_name}"
    return f"{score}  ·  {reel.table_at(0).name}  ·  {hud.minutes(reel.end)}"
