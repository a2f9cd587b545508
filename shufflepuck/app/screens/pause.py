"""The pause menu."""

from collections.abc import Callable, Mapping

from shufflepuck.app import style
from shufflepuck.app.bout import Bout
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.screens.parts import sheet
from shufflepuck.app.screens.settings import SettingsScreen
from shufflepuck.app.screens.standing import match_challenges
from shufflepuck.app.screens.tuning import Tuning
from shufflepuck.app.widgets import Action
from shufflepuck.render.flat.canvas import Box

_MENU_WIDTH = 260
_NARROW_MENU_WIDTH = 190
_CHALLENGES_GAP = 20
_SHORT = 620  # on a canvas that is lower than this, the challenges stand beside the menu
_TUNE = "Tune the table"
_SHORTCUTS = {"back": "Resume", "pause": "Resume", "restart": "Restart", "tune": _TUNE}


class Pause(Screen):
    def __init__(
        self,
        bout: Bout,
        play: Screen,
        behind: Callable[[Game, float], Showing],
        ways_out: Mapping[str, Action],
    ) -> None:
        """`behind` draws `play` at a standstill. `ways_out` are its own entries, such as "Restart"."""
        self._bout = bout
        self._play = play
        self._behind = behind
        self._ways_out = ways_out

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        bout = self._bout
        showing = self._behind(game, elapsed)
        tuning = {_TUNE: lambda: game.go(Tuning(bout, self._play, back=self))}
        actions = {
            "Resume": lambda: game.go(self._play),
            **self._ways_out,
            **(tuning if bout.traits.can_be_tuned else {}),
            "Settings": lambda: game.go(SettingsScreen(self, showing)),
            "Main menu": game.go_home,
            "Quit": game.quit,
        }
        chosen = game.widgets.menu(actions, _menu_boxes(game, len(actions)))
        for meaning, label in _SHORTCUTS.items():
            if label in actions and inputs.took(meaning):
                chosen = actions[label]
        if chosen:
            chosen()
        return showing


def _menu_boxes(game: Game, count: int) -> list[Box]:
    """Draws the sheet, with the challenges of a match against a patron."""
    canvas = game.canvas
    button_height = style.button_height(canvas)
    gap = style.gap_on(canvas)
    height = style.height_of_rows(count, button_height, gap)
    if game.rivalry is None:
        return style.rows(sheet(game, "Paused", _MENU_WIDTH, height), count, button_height, gap)
    challenges = match_challenges(game.rivalry, game.progress)
    if canvas.height < _SHORT:
        room = sheet(game, "Paused", _NARROW_MENU_WIDTH + _CHALLENGES_GAP + _MENU_WIDTH, height)
        menu, rest = style.cut_left(room, _NARROW_MENU_WIDTH, _CHALLENGES_GAP)
    else:
        room = sheet(
            game, "Paused", _MENU_WIDTH, height + _CHALLENGES_GAP + challenges.height(canvas, _MENU_WIDTH)
        )
        menu, rest = style.cut_top(room, height, _CHALLENGES_GAP)
    challenges.draw(canvas, rest)
    return style.rows(menu, count, button_height, gap)
