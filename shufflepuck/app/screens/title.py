"""The title screen, over a demo match."""

from shufflepuck.app.bout import Fixture, Mode
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.screens.choose import Choose
from shufflepuck.app.screens.play import start
from shufflepuck.app.screens.replays import Replays
from shufflepuck.app.screens.settings import SettingsScreen
from shufflepuck.app.screens.tournament import Tournament
from shufflepuck.bots.loading import display_name
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box
from shufflepuck.table.files.library import DEFAULT_TABLE, known_tables

_MODES = {"Single match": Mode.SINGLE, "Practice": Mode.PRACTICE, "Two players": Mode.TWO_PLAYERS}


class Title(Screen):
    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        canvas, settings = game.canvas, game.settings
        box = Box(max(20, (canvas.width - 1280) / 2 + 40), canvas.height / 2 - 172, 250, 508)
        canvas.panel(box, palette.PANEL, 0.85, 22)
        canvas.text("ShufflePuck", box.centre[0], box.y + 40, 33, bold=True, align=0.5)
        play = f"Play {display_name(settings.opponent)}"
        labels = [
            play,
            "Single match",
            "Tournament",
            "Practice",
            "Two players",
            "Replays",
            "Settings",
            "Quit",
        ]
        match game.widgets.menu(labels, box.x + 18, box.y + 76, box.width - 36, 45):
            case "Tournament":
                game.go(Tournament())
            case "Replays":
                game.go(Replays())
            case "Settings":
                game.go(SettingsScreen(self, None))
            case "Quit":
                game.wants_to_quit = True
            case str(label) if label in _MODES:
                game.go(Choose(game, _MODES[label], label))
            case str():
                table = settings.table if settings.table in known_tables() else DEFAULT_TABLE
                start(game, Fixture(Mode.SINGLE, table, settings.opponent))
        return game.backdrop(elapsed)
