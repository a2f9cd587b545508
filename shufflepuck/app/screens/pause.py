"""The pause menu."""

import functools
from collections.abc import Callable, Container, Mapping

from shufflepuck.app.challenge_list import match_challenges
from shufflepuck.app.screens.screen import Screen
from shufflepuck.career.listener import CareerListener
from shufflepuck.render.display import SceneRequest
from shufflepuck.render.draw2d.canvas import Rect
from shufflepuck.storage.profile import Profile
from shufflepuck.ui import layout, style
from shufflepuck.ui.panels import sheet
from shufflepuck.ui.text import TextBlock
from shufflepuck.ui.widgets import Action, Ui

_MENU_WIDTH = 260
_NARROW_MENU_WIDTH = 190
_CHALLENGES_GAP = 20
_SHORT = 620  # on a canvas that is lower than this, the challenges stand beside the menu
_SHORTCUTS = {"back": "Resume", "pause": "Resume", "restart": "Restart", "tune": "Tune the table"}


class PauseScreen(Screen):
    def __init__(
        self,
        career: CareerListener | None,
        profile: Profile,
        behind: Callable[[Ui, float], SceneRequest],
        actions: Mapping[str, Action],
        asks_before: Container[str] = (),
    ) -> None:
        """`behind` draws the screen that was paused. `asks_before` has the entries that give up a match."""
        self.showing: SceneRequest | None = None  # as it was last drawn
        self._career = career
        self._profile = profile
        self._behind = behind
        self._actions = actions
        self._asks_before = asks_before
        self._in_question: str | None = None

    def update(self, ui: Ui, elapsed: float) -> SceneRequest:
        self.showing = self._behind(ui, elapsed)
        chosen = self._question(ui, self._in_question) if self._in_question else self._menu(ui)
        if chosen:
            chosen()
        return self.showing

    def _menu(self, ui: Ui) -> Action | None:
        actions = {
            label: functools.partial(self._ask, ui, label) if label in self._asks_before else action
            for label, action in self._actions.items()
        }
        challenges = match_challenges(self._career, self._profile.progress) if self._career else None
        return ui.menu(actions, _menu_boxes(ui, "Paused", len(actions), challenges), _SHORTCUTS)

    def _question(self, ui: Ui, label: str) -> Action | None:
        answers = {"No, stay": lambda: self._ask(ui, None), "Yes, give it up": self._actions[label]}
        return ui.menu(
            answers, _menu_boxes(ui, "Give up this match?", len(answers), None), {"back": "No, stay"}
        )

    def _ask(self, ui: Ui, label: str | None) -> None:
        self._in_question = label
        ui.focus = None


def _menu_boxes(ui: Ui, title: str, count: int, challenges: TextBlock | None) -> list[Rect]:
    """Draws the sheet, with the challenges of a match against a patron."""
    canvas = ui.canvas
    button_height = style.button_height(canvas)
    gap = style.gap_on(canvas)
    height = layout.height_of_rows(count, button_height, gap)
    if challenges is None:
        return layout.rows(sheet(ui, title, _MENU_WIDTH, height), count, button_height, gap)
    if canvas.height < _SHORT:
        room = sheet(ui, title, _NARROW_MENU_WIDTH + _CHALLENGES_GAP + _MENU_WIDTH, height)
        menu, rest = layout.cut_left(room, _NARROW_MENU_WIDTH, _CHALLENGES_GAP)
    else:
        room = sheet(
            ui, title, _MENU_WIDTH, height + _CHALLENGES_GAP + challenges.height(canvas, _MENU_WIDTH)
        )
        menu, rest = layout.cut_top(room, height, _CHALLENGES_GAP)
    challenges.draw(canvas, rest)
    return layout.rows(menu, count, button_height, gap)
