"""The tournament's ending: each patron has a last word, and the champion gets a mug."""

from shufflepuck.app import style
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.prose import Text
from shufflepuck.app.screens import patrons
from shufflepuck.app.screens.parts import heading
from shufflepuck.bots.roster import ROSTER
from shufflepuck.career.story import Page, ending
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box, Canvas

_HEIGHT = 400
_BUTTON_HEIGHT = 36
_MOST_PAGE_LINES = 4

_CHINA = "#fff6e3"
_COFFEE = "#5a3420"
_MUG = Box(-89, -75, 136, 150)  # from the middle of its place
_HANDLE = Box(17, -45, 72, 86)
_HANDLE_THICKNESS = 15
_RIM = 9
_COFFEE_HEIGHT = 16
_MUG_NAME_SIZE = 40


class Ending(Screen):
    def __init__(self) -> None:
        self._pages = ending()
        self._number = 0
        self._heard: Page | None = None

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        page = self._pages[self._number]
        is_last = page == self._pages[-1]
        canvas = game.canvas
        room = heading(
            canvas, "The tenth mug", patrons.side_panel(game, _HEIGHT), palette.GOLD, style.CENTRED
        )
        buttons, room = style.cut_bottom(room, style.height_of_rows(2, _BUTTON_HEIGHT))
        _mug(canvas, room, is_turned=page.shows_the_name)
        if page != self._heard:
            self._heard = page
            _perform(game, page)
        if not (page.speaker and game.settings.speech):
            _print(game, page)
        actions = {"The end": game.go_home} if is_last else {"Go on": self._turn_page, "Skip": game.go_home}
        chosen = game.widgets.menu(actions, style.rows(buttons, len(actions), _BUTTON_HEIGHT))
        if chosen:
            chosen()
        elif inputs.took("back"):
            game.go_home()
        return game.backdrop(0.0, page.speaker)._replace(elapsed=elapsed)  # nobody plays on

    def _turn_page(self) -> None:
        self._number += 1


def _perform(game: Game, page: Page) -> None:
    if page.speaker:
        game.speech.say(page.speaker, page.words, stays=True)
    else:
        game.speech.hush()


def _print(game: Game, page: Page) -> None:
    """The narrator's words, and a patron's too if speech is turned off."""
    words = f'{ROSTER[page.speaker].name}: "{page.words}"' if page.speaker else page.words
    patrons.tell(game, [Text(words, style.SUBHEADING, most_lines=_MOST_PAGE_LINES)], at_top=True)


def _mug(canvas: Canvas, place: Box, is_turned: bool) -> None:
    mug = style.moved(_MUG, *place.centre)
    handle = style.moved(_HANDLE, *place.centre)
    canvas.panel(handle, _CHINA, radius=handle.width / 2, outline=_HANDLE_THICKNESS)
    canvas.panel(mug, _CHINA, radius=style.SHEET_RADIUS)
    canvas.panel(mug.inset(_RIM)._replace(height=_COFFEE_HEIGHT), _COFFEE)
    if is_turned:
        canvas.text("You", *mug.centre, _MUG_NAME_SIZE, _COFFEE, bold=True, align=style.CENTRED)
        canvas.text(
            "Champion",
            style.middle_x(mug),
            style.middle_y(mug) + _MUG_NAME_SIZE,
            style.NOTE,
            _COFFEE,
            bold=True,
            align=style.CENTRED,
        )
