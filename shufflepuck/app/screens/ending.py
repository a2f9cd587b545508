"""The tournament's ending: each patron has a last word, and the champion gets a mug."""

from shufflepuck.app import style
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.screens import patrons
from shufflepuck.bots.roster import ROSTER
from shufflepuck.career.story import Page, ending
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box, Canvas

_HEIGHT = 420
_PADDING = 18
_TITLE_Y = 42
_MENU_Y = 298
_PAGE_HEIGHT = 104
_PAGE_LINE = 28

_CHINA = "#fff6e3"
_COFFEE = "#5a3420"
_MUG = Box(42, 112, 136, 150)  # from the panel's top left
_HANDLE = Box(148, 142, 72, 86)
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
        panel = patrons.side_panel(game, _HEIGHT)
        x = style.middle_x(panel)
        game.canvas.text(
            "The tenth mug",
            x,
            panel.y + _TITLE_Y,
            style.READOUT,
            palette.GOLD,
            bold=True,
            align=style.CENTRED,
        )
        _mug(game.canvas, panel, is_turned=page.shows_the_name)
        if page != self._heard:
            self._heard = page
            _perform(game, page)
        if not (page.speaker and game.settings.speech):
            _print(game, page)
        labels = ["The end"] if is_last else ["Go on", "Skip"]
        chosen = game.widgets.menu(labels, panel.inset(_PADDING)._replace(y=panel.y + _MENU_Y))
        if chosen == "Go on":
            self._number += 1
        elif chosen or inputs.took("back"):
            game.go_home()
        return game.backdrop(0.0, page.speaker)._replace(elapsed=elapsed)  # nobody plays on


def _perform(game: Game, page: Page) -> None:
    if page.speaker:
        game.speech.say(page.speaker, page.words, stays=True)
    else:
        game.speech.hush()


def _print(game: Game, page: Page) -> None:
    """The narrator's words, and a patron's too if speech is turned off."""
    room = patrons.strip(game, _PAGE_HEIGHT, at_top=True).inset(_PADDING)
    words = f'{ROSTER[page.speaker].name}: "{page.words}"' if page.speaker else page.words
    y = style.middle_y(room) - _PAGE_LINE / 2
    game.canvas.text(words, room.x, y, style.SUBHEADING, width=room.width, lines=2)


def _mug(canvas: Canvas, panel: Box, is_turned: bool) -> None:
    mug = style.moved(_MUG, panel.x, panel.y)
    handle = style.moved(_HANDLE, panel.x, panel.y)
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
