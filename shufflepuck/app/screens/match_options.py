"""The match options, in a player's words. The table above shows each change at once."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from shufflepuck.app import match_summary
from shufflepuck.app.match_view import MatchView
from shufflepuck.app.screens.screen import Screen
from shufflepuck.render import palette
from shufflepuck.render.display import SceneRequest
from shufflepuck.render.draw2d.canvas import Rect
from shufflepuck.runner.match_options import CHOICES, MatchOptions
from shufflepuck.ui import layout, style
from shufflepuck.ui.panels import cut_foot, foot_card
from shufflepuck.ui.text import Paragraph
from shufflepuck.ui.widgets import Ui

_ROW_HEIGHT = 44
_TIGHT_ROW_HEIGHT = 34
_NOTE_HEIGHT = 40
_BUTTONS_WIDTH = 250
_TABLES_OWN = "Table's own"
_REMEMBERED = "Options are remembered for every match but the tournament's."


class _Option(NamedTuple):
    label: str
    words: Callable[[Any], str]  # for each choice
    unset: str = _TABLES_OWN


def _on_or_off(is_on: bool) -> str:
    return "On" if is_on else "Off"


_OPTIONS = {
    "points": _Option("Points to win", str),
    "shot_clock": _Option("Shot clock", lambda seconds: f"{seconds} s" if seconds else "Off"),
    "paddle_size": _Option("Paddle size", str.capitalize),
    "blocker": _Option("Sliding blocker", _on_or_off),
    "rounded_corners": _Option("Rounded corners", _on_or_off),
    "sparring_level": _Option("Sparring level", str, unset="Follows you"),
}


class MatchOptionsScreen(Screen):
    def __init__(
        self,
        view: MatchView,
        on_change: Callable[[MatchOptions], MatchView | None],
        on_done: Callable[[MatchView], None],
    ) -> None:
        """`on_change` makes the match again, and returns it unless that fails."""
        self._view = view
        self._on_change = on_change
        self._on_done = on_done

    def update(self, ui: Ui, elapsed: float) -> SceneRequest:
        card, boxes, note, buttons = _places(ui)
        before = self._view.session.setup.options
        options = before
        for (name, row), box in zip(_OPTIONS.items(), boxes, strict=True):
            choices = {None: row.unset} | {choice: row.words(choice) for choice in CHOICES[name]}
            options = replace(options, **{name: ui.choice(row.label, box, choices, getattr(options, name))})
        reset, done = layout.columns(buttons, 2)
        if ui.button("Reset", reset):
            options = MatchOptions()
        is_done = ui.button("Done", done, is_main=True) or ui.inputs.consume("back")
        ui.step_in_order()
        if options != before:
            self._view = self._on_change(options) or self._view
        elif is_done:
            self._on_done(self._view)
        misfits = match_summary.misfit_note(self._view.session)
        words = Paragraph(misfits or _REMEMBERED, style.CAPTION, palette.GOLD if misfits else palette.MUTED)
        words.draw(ui.canvas, layout.centred(note, note.width, words.height(ui.canvas, note.width)))
        return self._view.wait_above(ui, card, elapsed)


def _places(ui: Ui) -> tuple[Rect, list[Rect], Rect, Rect]:
    """Draws the card. Returns the room inside it, and the places of the options, the note and the buttons."""
    canvas = ui.canvas
    across = 1 if canvas.is_portrait else 2
    gap = style.gap_on(canvas)
    row_height = _TIGHT_ROW_HEIGHT if style.is_tight(canvas) else _ROW_HEIGHT
    height = (
        layout.height_of_rows(len(_OPTIONS) // across, row_height, gap)
        + style.GAP
        + style.button_height(canvas)
    )
    card = foot_card(ui, height + (_NOTE_HEIGHT if canvas.is_portrait else 0))
    foot, room = cut_foot(canvas, card)
    if canvas.is_portrait:
        buttons = foot
        note, room = layout.cut_bottom(room, _NOTE_HEIGHT, gap=0)
    else:
        buttons, note = layout.cut_right(foot, _BUTTONS_WIDTH)
    return card, layout.grid_by_column(room, len(_OPTIONS), across, row_height, gap), note, buttons
