"""The button that keeps a replay for good."""

from pathlib import Path

from shufflepuck.app import shelf
from shufflepuck.app.game import Game
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box

WIDTH = 76


class KeepButton:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._is_kept = shelf.is_kept_for_good(path)

    def update(self, game: Game, name: str, box: Box) -> None:
        if game.widgets.tile(name, box):
            self._keep(game)
        if self._is_kept:
            game.widgets.caption("Kept", box, palette.GOLD)
        else:
            game.widgets.caption("Keep", box)

    def _keep(self, game: Game) -> None:
        try:
            shelf.keep_for_good(self._path)
        except OSError as error:
            game.say(f"{self._path.name} could not be kept ({error.strerror}).")
        else:
            self._is_kept = True
            game.say(f"The game will never delete {self._path}.")
