"""The tournament's ending: each patron has a last word, and the champion gets a mug."""

from shufflepuck.app.lobby import Lobby, side_panel, write_strip
from shufflepuck.app.screens.screen import Screen
from shufflepuck.bots.roster import ROSTER
from shufflepuck.career.story import Page, ending
from shufflepuck.render import palette
from shufflepuck.render.display import SceneRequest
from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.ui import layout, style
from shufflepuck.ui.panels import heading
from shufflepuck.ui.text import Paragraph
from shufflepuck.ui.widgets import Action, Ui

_HEIGHT = 400
_BUTTON_HEIGHT = 36
_MOST_PAGE_LINES = 4

_CHINA = "#fff6e3"
_COFFEE = "#5a3420"
_MUG = Rect(-89, -75, 136, 150)  # from the middle of its place
_HANDLE = Rect(17, -45, 72, 86)
_HANDLE_THICKNESS = 15
_RIM = 9
_COFFEE_HEIGHT = 16
_MUG_NAME_SIZE = 40


class EndingScreen(Screen):
    def __init__(self, lobby: Lobby, has_speech: bool, on_done: Action) -> None:
        self._lobby = lobby
        self._has_speech = has_speech
        self._on_done = on_done
        self._pages = ending()
        self._number = 0
        self._heard: Page | None = None

    def update(self, ui: Ui, elapsed: float) -> SceneRequest:
        page = self._pages[self._number]
        is_last = page == self._pages[-1]
        canvas = ui.canvas
        room = heading(canvas, "The tenth mug", side_panel(ui, _HEIGHT), palette.GOLD, style.CENTRED)
        buttons, room = layout.cut_bottom(room, layout.height_of_rows(2, _BUTTON_HEIGHT))
        _mug(canvas, room, is_turned=page.shows_the_name)
        if page != self._heard:
            self._heard = page
            self._perform(page)
        if not (page.speaker and self._has_speech):
            _print(ui, page)
        way_out = "The end" if is_last else "Skip"
        actions = {**({} if is_last else {"Go on": self._turn_page}), way_out: self._on_done}
        chosen = ui.menu(actions, layout.rows(buttons, len(actions), _BUTTON_HEIGHT), {"back": way_out})
        if chosen:
            chosen()
        return self._lobby.showing(canvas, 0.0, page.speaker)._replace(elapsed=elapsed)  # nobody plays on

    def _turn_page(self) -> None:
        self._number += 1

    def _perform(self, page: Page) -> None:
        if page.speaker:
            self._lobby.speech.say(page.speaker, page.words, stays=True)
        else:
            self._lobby.speech.hush()


def _print(ui: Ui, page: Page) -> None:
    """The narrator's words, and a patron's too if speech is turned off."""
    words = f'{ROSTER[page.speaker].name}: "{page.words}"' if page.speaker else page.words
    write_strip(ui, [Paragraph(words, style.SUBHEADING, most_lines=_MOST_PAGE_LINES)], at_top=True)


def _mug(canvas: Canvas, place: Rect, is_turned: bool) -> None:
    mug = _MUG.moved(*place.centre)
    handle = _HANDLE.moved(*place.centre)
    canvas.panel(handle, _CHINA, radius=handle.width / 2, outline=_HANDLE_THICKNESS)
    canvas.panel(mug, _CHINA, radius=style.SHEET_RADIUS)
    canvas.panel(mug.inset(_RIM)._replace(height=_COFFEE_HEIGHT), _COFFEE)
    if is_turned:
        canvas.text("You", *mug.centre, _MUG_NAME_SIZE, _COFFEE, bold=True, align=style.CENTRED)
        canvas.text(
            "Champion",
            mug.middle_x,
            mug.middle_y + _MUG_NAME_SIZE,
            style.NOTE,
            _COFFEE,
            bold=True,
            align=style.CENTRED,
        )
