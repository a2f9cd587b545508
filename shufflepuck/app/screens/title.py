"""The title screen, over a demo match."""

from shufflepuck.app import style
from shufflepuck.app.display import Showing
from shufflepuck.app.fixture import Fixture
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.modes import Mode
from shufflepuck.app.screens.choose import Choose
from shufflepuck.app.screens.play import start
from shufflepuck.app.screens.replay_list import Replays
from shufflepuck.app.screens.settings import SettingsScreen
from shufflepuck.app.screens.tournament import Tournament
from shufflepuck.bots.loading import display_name
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box, Canvas
from shufflepuck.table.files.library import DEFAULT_TABLE, known_tables

_WIDTH = 250
_HEIGHT = 508
_LEAST_MARGIN = 20
_ABOVE_MIDDLE = 172  # from the window's middle up to the panel's top
_PADDING = 18
_NAME_Y = 40
_NAME_SIZE = 33
_MENU_Y = 76
_BUTTON_HEIGHT = 45


class Title(Screen):
    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        actions = {
            f"Play {display_name(game.settings.opponent)}": lambda: _play_at_once(game),
            Mode.SINGLE.traits.title: lambda: game.go(Choose(game, Mode.SINGLE)),
            Mode.TOURNAMENT.traits.title: lambda: game.go(Tournament(game)),
            Mode.PRACTICE.traits.title: lambda: game.go(Choose(game, Mode.PRACTICE)),
            Mode.TWO_PLAYERS.traits.title: lambda: game.go(Choose(game, Mode.TWO_PLAYERS)),
            "Replays": lambda: game.go(Replays()),
            "Settings": lambda: game.go(SettingsScreen(self)),
            "Quit": game.quit,
        }
        chosen = game.widgets.menu(list(actions), _panel(game.canvas), _BUTTON_HEIGHT)
        if chosen:
            actions[chosen]()
        return game.backdrop(elapsed)


def _panel(canvas: Canvas) -> Box:
    """Returns the room for the menu."""
    box = Box(style.side_margin(canvas, _LEAST_MARGIN), canvas.height / 2 - _ABOVE_MIDDLE, _WIDTH, _HEIGHT)
    canvas.panel(box, palette.PANEL, opacity=0.85, radius=style.SHEET_RADIUS)
    canvas.text(
        "ShufflePuck", style.middle_x(box), box.y + _NAME_Y, _NAME_SIZE, bold=True, align=style.CENTRED
    )
    return box.inset(_PADDING)._replace(y=box.y + _MENU_Y)


def _play_at_once(game: Game) -> None:
    """Against the opponent, and on the table, that were last chosen."""
    settings = game.settings
    table = settings.table if settings.table in known_tables() else DEFAULT_TABLE
    start(game, Fixture(Mode.SINGLE, table, settings.opponent))
