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
from shufflepuck.app.screens.exercise import start_exercise
from shufflepuck.app.screens.over_bout import practise
from shufflepuck.app.screens.parts import cut_foot, heading
from shufflepuck.app.screens.replay_list import Replays
from shufflepuck.app.screens.settings import SettingsScreen
from shufflepuck.app.screens.starting import start
from shufflepuck.app.screens.tournament import Tournament
from shufflepuck.app.screens.trophies import Trophies
from shufflepuck.app.widgets import Action
from shufflepuck.bots.loading import display_name
from shufflepuck.characters.script import Occasion, script_of
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box

_HEIGHT = 592
_BUTTON_HEIGHT = 43
_OFFER_WIDTH = 400
_OFFER = Text("New here? Learn to play in about a minute.", style.LABEL, palette.GOLD, bold=True)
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
            Mode.PRACTICE.traits.title: lambda: practise(game, start),
            Mode.TWO_PLAYERS.traits.title: lambda: game.go(Choose(game, Mode.TWO_PLAYERS, start)),
            "Replays": lambda: game.go(Replays()),
            "Trophies": lambda: game.go(Trophies(game)),
            "Settings": lambda: game.go(SettingsScreen(self)),
            "Quit": game.quit,
        }
        answer = _offer_lesson(game) if game.settings.offers_lesson else None
        chosen = game.widgets.menu(actions, _menu_boxes(game, len(actions))) or answer
        challenged = patrons.patron_widgets(game, inputs, play)
        pointed_at = patrons.in_focus(game)
        self._introduce(game, pointed_at)
        if chosen:
            chosen()
        elif challenged:
            game.settings.opponent = challenged
            _play_at_once(game, challenged)
        if answer or game.bout or inputs.took("back"):
            game.settings.offers_lesson = False
        return game.backdrop(elapsed, pointed_at)

    def _introduce(self, game: Game, patron: str | None) -> None:
        if patron is None:
            game.speech.hush()
        elif patron != self._greeted:
            game.speech.say(patron, random.choice(script_of(patron).lines[Occasion.GREETING]), stays=True)
        self._greeted = patron
        is_offering = game.settings.offers_lesson
        if patron and (patrons.has_room_for_two_strips(game.canvas) or not is_offering):
            patrons.patron_card(game, patron)
        elif patron:
            patrons.name_tag(game, patron)
        elif not is_offering:
            patrons.tell(game, [_INVITATION])


def _offer_lesson(game: Game) -> Action | None:
    """Returns the action of any answer."""
    canvas = game.canvas
    height = canvas.line_height(_OFFER.size) + style.GAP + style.button_height(canvas)
    foot, room = cut_foot(canvas, patrons.strip(game, height, width=_OFFER_WIDTH))
    _OFFER.draw(canvas, room)
    answers = {
        "Take the lesson": lambda: start_exercise(game, None, start),
        "No, thanks": lambda: game.say("The lesson is under Practice, whenever you want it."),
    }
    return game.widgets.menu(answers, style.columns(foot, len(answers)))


def _menu_boxes(game: Game, count: int) -> list[Box]:
    canvas = game.canvas
    room = heading(canvas, "ShufflePuck", patrons.side_panel(game, _HEIGHT), align=style.CENTRED)
    return style.grid_by_column(
        room, count, 2 if canvas.is_portrait else 1, _BUTTON_HEIGHT, style.gap_on(canvas)
    )


def _play_at_once(game: Game, opponent: str) -> None:
    start(game, Fixture(Mode.SINGLE, game.last_table, opponent))
