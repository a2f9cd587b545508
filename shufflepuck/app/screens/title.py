"""The first screen: the café with its patrons, any of whom will play, and a menu beside them."""

import random
from collections.abc import Callable
from functools import partial

from shufflepuck.app.lobby import PATRON, Lobby, has_room_for_two_strips, side_panel, strip, write_strip
from shufflepuck.app.screens.screen import Screen
from shufflepuck.characters.script import Occasion, script_of
from shufflepuck.render import palette
from shufflepuck.render.display import SceneRequest
from shufflepuck.render.draw2d.canvas import Rect
from shufflepuck.storage.profile import Profile
from shufflepuck.ui import layout, style
from shufflepuck.ui.panels import cut_foot, heading
from shufflepuck.ui.text import Paragraph
from shufflepuck.ui.widgets import Action, Ui

Menu = dict[str, Action | dict[str, Action]]  # an entry may be a group of others

_HEIGHT = 412
_BUTTON_HEIGHT = 48
_OFFER_WIDTH = 400
_OFFER = Paragraph("New here? Learn to play in about a minute.", style.LABEL, palette.GOLD, bold=True)
_INVITATION = Paragraph(
    "Point at anyone in the room, and choose them for a match.", style.BODY, palette.MUTED
)


class TitleScreen(Screen):
    def __init__(
        self,
        profile: Profile,
        lobby: Lobby,
        menu: Callable[[], Menu],
        on_challenge: Callable[[str], None],
        on_lesson: Action,
    ) -> None:
        self._profile = profile
        self._lobby = lobby
        self._menu = menu
        self._on_challenge = on_challenge
        self._on_lesson = on_lesson
        self._greeted: str | None = None
        self._group: str | None = None  # that is open
        self._next_focus: str | None = None  # a group that has just been closed

    def update(self, ui: Ui, elapsed: float) -> SceneRequest:
        settings = self._profile.settings
        actions = self._actions(ui)
        answer = self._offer_lesson(ui) if settings.offers_lesson else None
        chosen = (
            ui.menu(actions, _menu_boxes(ui, self._group or "ShufflePuck", len(actions)), {"back": "Back"})
            or answer
        )
        challenged = self._lobby.patron_widgets(ui, next(iter(actions)))
        pointed_at = ui.focused(PATRON)
        self._introduce(ui, pointed_at)
        if chosen:
            chosen()
        elif challenged:
            settings.opponent = challenged
            self._on_challenge(challenged)
        if answer or ui.inputs.consume("back"):
            settings.offers_lesson = False
        return self._lobby.showing(ui.canvas, elapsed, pointed_at)

    def _actions(self, ui: Ui) -> dict[str, Action]:
        def open_group(group: str | None) -> None:
            self._next_focus = self._group
            self._group = group

        def close_and(action: Action) -> None:
            self._group = None
            action()

        ui.focus = self._next_focus or ui.focus
        self._next_focus = None
        menu = self._menu()
        entries = menu[self._group] if self._group else None
        if isinstance(entries, dict):
            actions: dict[str, Action] = {
                label: partial(close_and, action) for label, action in entries.items()
            }
            return {**actions, "Back": partial(open_group, None)}
        return {
            label: partial(open_group, label) if isinstance(entry, dict) else entry
            for label, entry in menu.items()
        }

    def _introduce(self, ui: Ui, patron: str | None) -> None:
        speech = self._lobby.speech
        if patron is None:
            speech.hush()
        elif patron != self._greeted:
            speech.say(patron, random.choice(script_of(patron).lines[Occasion.GREETING]), stays=True)
        self._greeted = patron
        is_offering = self._profile.settings.offers_lesson
        if patron and (has_room_for_two_strips(ui.canvas) or not is_offering):
            self._lobby.patron_card(ui, patron, self._profile.progress)
        elif patron:
            self._lobby.name_tag(ui, patron)
        elif not is_offering:
            write_strip(ui, [_INVITATION])

    def _offer_lesson(self, ui: Ui) -> Action | None:
        """Returns the action of any answer."""
        canvas = ui.canvas
        height = canvas.line_height(_OFFER.size) + style.GAP + style.button_height(canvas)
        foot, room = cut_foot(canvas, strip(ui, height, width=_OFFER_WIDTH))
        _OFFER.draw(canvas, room)
        answers = {
            "Take the lesson": self._on_lesson,
            "No, thanks": lambda: ui.notify(
                "The lesson is under Play alone, Practice, whenever you want it."
            ),
        }
        return ui.menu(answers, layout.columns(foot, len(answers)))


def _menu_boxes(ui: Ui, title: str, count: int) -> list[Rect]:
    canvas = ui.canvas
    room = heading(canvas, title, side_panel(ui, _HEIGHT), align=style.CENTRED)
    return layout.grid_by_column(
        room, count, 2 if canvas.is_portrait else 1, _BUTTON_HEIGHT, style.gap_on(canvas)
    )
