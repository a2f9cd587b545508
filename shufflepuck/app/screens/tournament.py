"""The tournament: up the roster, one opponent and one table at a time."""

from shufflepuck.app import style
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.ladder import ROUNDS
from shufflepuck.app.modes import Mode
from shufflepuck.app.ranking import official_table
from shufflepuck.app.screens.parts import back_button, main_button, portrait, sheet, title_y
from shufflepuck.app.screens.play import start
from shufflepuck.bots.roster import ROSTER
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box

_WIDTH = 1000
_HEIGHT = 470
_CARD_HEIGHT = 240
_CARD_GAP = 10
_UNMET_BRIGHTNESS = 0.25

# From the top of the cards.
_TABLE_Y = 196
_STATUS_Y = 221
_WORDS_Y = 272


class Tournament(Screen):
    def __init__(self, game: Game) -> None:
        game.load_progress()

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        room = sheet(game, Mode.TOURNAMENT.traits.title, _WIDTH, _HEIGHT)
        if game.progress.titles:
            _titles(game, room)
        cards = style.columns(room, len(ROUNDS), _CARD_HEIGHT, _CARD_GAP)
        for opponent, card in zip(ROUNDS, cards, strict=True):
            _round_card(game, opponent, card)
        if game.progress.climb.is_finished:
            _offer_fresh_start(game, room)
        else:
            _offer_next_round(game, room)
        if back_button(game, inputs, room):
            game.go_home()
        return game.backdrop(elapsed)


def _titles(game: Game, room: Box) -> None:
    words = f"Titles won: {game.progress.titles}"
    x = style.right_of(room)
    game.canvas.text(words, x, title_y(room), style.LEAD, palette.GOLD, bold=True, align=style.RIGHT)


def _round_card(game: Game, opponent: str, card: Box) -> None:
    canvas = game.canvas
    fixture = ROUNDS[opponent]
    climb = game.progress.climb
    is_beaten = opponent in climb.beaten
    is_next = opponent == climb.reached and not is_beaten
    canvas.panel(card, palette.BUTTON)
    if is_next:
        canvas.panel(card, palette.FAR, outline=2.5)
    brightness = 1.0 if is_beaten or climb.is_open(opponent) else _UNMET_BRIGHTNESS
    portrait(game, card, fixture.opponent, ROSTER[fixture.opponent].name, brightness)

    def line(text: str, y: float, colour: str, bold: bool) -> None:
        canvas.text(
            text, style.middle_x(card), card.y + y, style.NOTE, colour, bold=bold, align=style.CENTRED
        )

    line(f"on {official_table(fixture.table).name}", _TABLE_Y, palette.MUTED, bold=False)
    if is_beaten:
        line("Beaten", _STATUS_Y, palette.GOLD, bold=True)
    elif is_next:
        line("Next", _STATUS_Y, palette.FAR, bold=True)


def _offer_next_round(game: Game, room: Box) -> None:
    opponent = game.progress.climb.reached
    rank = list(ROUNDS).index(opponent)
    rival = ROSTER[opponent]
    if main_button(game, f"Play {rival.name}", room):
        start(game, ROUNDS[opponent])
    _words(game, room, f"Round {rank + 1} of {len(ROUNDS)}. {rival.name}: {rival.description}")


def _offer_fresh_start(game: Game, room: Box) -> None:
    if main_button(game, "Start again", room):
        game.progress.start_again()
    _words(game, room, "You have beaten them all. The café is yours.")


def _words(game: Game, room: Box, words: str) -> None:
    game.canvas.text(words, room.x, room.y + _WORDS_Y, style.LEAD, width=room.width)
