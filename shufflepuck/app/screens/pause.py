"""The pause menu."""

from shufflepuck.app import hud, style
from shufflepuck.app.bout import Bout
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.screens.over_bout import Start, hold, restart
from shufflepuck.app.screens.parts import sheet
from shufflepuck.app.screens.settings import SettingsScreen
from shufflepuck.app.screens.standing import CHALLENGES_HEIGHT, match_challenges
from shufflepuck.app.screens.tuning import Tuning

_WIDTH = 340
_HEIGHT = 436
_CHALLENGES_GAP = 22  # under the menu
_MENU = ("Resume", "Restart", "Tune the table", "Settings", "Main menu", "Quit")
_HINTS = ("Shift: move hard", "C: camera", "M: mute", "F11: fullscreen")


class Pause(Screen):
    def __init__(self, bout: Bout, play: Screen, start: Start) -> None:
        self._bout = bout
        self._play = play
        self._start = start

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        bout = self._bout
        showing = hold(game, bout, elapsed)
        hud.scores(game.canvas, showing.frame, showing.table, bout.names)
        hud.hints(game.canvas, _HINTS)
        extra_height = _CHALLENGES_GAP + CHALLENGES_HEIGHT if game.rivalry else 0
        room = sheet(game, "Paused", _WIDTH, _HEIGHT + extra_height)
        if game.rivalry:
            foot = style.moved(room, down=room.height - CHALLENGES_HEIGHT)
            match_challenges(game.canvas, foot, game.rivalry, game.progress)
        chosen = game.widgets.menu(_MENU, room)
        if chosen == "Resume" or inputs.took("back", "pause"):
            game.go(self._play)
        elif chosen == "Restart" or inputs.took("restart"):
            restart(game, bout, self._start)
        elif chosen == "Tune the table" or inputs.took("tune"):
            game.go(Tuning(bout, self._play, back=self))
        elif chosen == "Settings":
            game.go(SettingsScreen(self, showing))
        elif chosen == "Main menu":
            game.go_home()
        elif chosen == "Quit":
            game.quit()
        return showing
