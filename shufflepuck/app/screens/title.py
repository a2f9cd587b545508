"""The first screen: the café with its patrons, any of whom will play, and a menu beside them."""

import random

from shufflepuck.app import style
from shufflepuck.app.display import Showing
from shufflepuck.app.fixture import SPARRING, Fixture
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.modes import Mode
from shufflepuck.app.prose import Text
from shufflepuck.app.screens import patrons
from shufflepuck.app.screens.choose import Choose
from shufflepuck.app.screens.parts import heading
from shufflepuck.app.screens.replay_list import Replays
from shufflepuck.app.screens.settings import SettingsScreen
from shufflepuck.app.screens.starting import start
from shufflepuck.app.screens.tournament import Tournament
from shufflepuck.app.screens.trophies import Trophies
from shufflepuck.bots.loading import display_name
from shufflepuck.characters.script import Occasion, script_of
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box
from shufflepuck.table.files.library import DEFAULT_TABLE, known_tables

_HEIGHT = 592
_BUTTON_HEIGHT = 43
_INVITATION = Text("Point at anyone in the room, and choose them for a match.", style.BODY, palette.MUTED)


class Title(Screen):
    def __init__(self) -> None:
        self._greeted: str | None = None

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        play = f"Play {display_name(game.settings.opponent)}"
        actions = {
            play: lambda: _play_at_once(game, game.settings.opponent),
            Mode.SINGLE.traits.title: lambda: game.go(Choose(game, Mode.SINGLE, start)),
            Mode.TOURNAMENT.traits.title: lambda: game.go(Tournament(game, start)),
            f"Spar at level {game.progress.sparring_level:.0f}": lambda: _play_at_once(game, SPARRING),
            Mode.PRACTICE.traits.title: lambda: game.go(Choose(game, Mode.PRACTICE, start)),
            Mode.TWO_PLAYERS.traits.title: lambda: game.go(Choose(game, Mode.TWO_PLAYERS, start)),
            "Replays": lambda: game.go(Replays()),
            "Trophies": lambda: game.go(Trophies(game)),
            "Settings": lambda: game.go(SettingsScreen(self)),
            "Quit": game.quit,
        }
        chosen = game.widgets.menu(actions, _menu_boxes(game, len(actions)))
        challenged = patrons.patron_widgets(game, inputs, play)
        pointed_at = patrons.in_focus(game)
        self._introduce(game, pointed_at)
        if chosen:
            chosen()
        elif challenged:
            game.settings.opponent = challenged
            _play_at_once(game, challenged)
        return game.backdrop(elapsed, pointed_at)

    def _introduce(self, game: Game, patron: str | None) -> None:
        if patron is None:
            game.speech.hush()
            patrons.tell(game, [_INVITATION])
        else:
            patrons.patron_card(game, patron)
            if patron != self._greeted:
                game.speech.say(patron, random.choice(script_of(patron).lines[Occasion.GREETING]), stays=True)
        self._greeted = patron


def _menu_boxes(game: Game, count: int) -> list[Box]:
    canvas = game.canvas
    room = heading(canvas, "ShufflePuck", patrons.side_panel(game, _HEIGHT), align=style.CENTRED)
    return style.grid_by_column(
        room, count, 2 if canvas.is_portrait else 1, _BUTTON_HEIGHT, style.gap_on(canvas)
    )


def _play_at_once(game: Game, opponent: str) -> None:
    """On the table that was last chosen."""
    table = game.settings.table if game.settings.table in known_tables() else DEFAULT_TABLE
    start(game, Fixture(Mode.SINGLE, table, opponent))
