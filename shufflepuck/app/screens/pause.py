"""The pause menu."""

from collections.abc import Mapping

from shufflepuck.app import style
from shufflepuck.app.bout import Bout
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.screens.over_bout import hold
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
_HINTS = {"camera": "camera", "mute": "mute", "fullscreen": "fullscreen"}
_SHORTCUTS = {"back": "Resume", "pause": "Resume", "restart": "Restart", "tune": _TUNE}


class Pause(Screen):
    def __init__(self, bout: Bout, play: Screen, ways_out: Mapping[str, Action]) -> None:
        """`ways_out` are the entries, such as "Restart", that depend on what is being played."""
        self._bout = bout
        self._play = play
        self._ways_out = ways_out

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        bout = self._bout
        showing = hold(game, bout, elapsed)
        game.hud.scores(showing.frame, showing.table, bout.names)
        game.hud.hints(game.prompts.hints(_HINTS))
        actions = {
            "Resume": lambda: game.go(self._play),
            **self._ways_out,
            _TUNE: lambda: game.go(Tuning(bout, self._play, back=self)),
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
