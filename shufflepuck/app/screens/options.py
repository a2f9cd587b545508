"""The match options, in a player's words. The table above shows each change at once."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from shufflepuck.app import billing, style
from shufflepuck.app.bout import Bout
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.options import CHOICES, MatchOptions
from shufflepuck.app.prose import Text
from shufflepuck.app.screens.foot_card import foot_card, waiting_above
from shufflepuck.app.screens.parts import cut_foot
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box

_ROW_HEIGHT = 44
_TIGHT_ROW_HEIGHT = 34
_NOTE_HEIGHT = 40
_BUTTONS_WIDTH = 250
_TABLES_OWN = "Table's own"
_REMEMBERED = "Options are remembered for every match but the tournament's."


class _Row(NamedTuple):
    label: str
    words: Callable[[Any], str]  # for each choice
    unset: str = _TABLES_OWN


def _on_or_off(is_on: bool) -> str:
    return "On" if is_on else "Off"


_ROWS = {
    "points": _Row("Points to win", str),
    "shot_clock": _Row("Shot clock", lambda seconds: f"{seconds} s" if seconds else "Off"),
    "paddle_size": _Row("Paddle size", str.capitalize),
    "blocker": _Row("Sliding blocker", _on_or_off),
    "rounded_corners": _Row("Rounded corners", _on_or_off),
    "sparring_level": _Row("Sparring level", str, unset="Follows you"),
}


class OptionsScreen(Screen):
    def __init__(self, back: Screen) -> None:
        self._back = back

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        bout = game.bout
        assert bout is not None
        card, boxes, note, buttons = _places(game)
        options = bout.fixture.options
        for (name, row), box in zip(_ROWS.items(), boxes, strict=True):
            choices = {None: row.unset} | {choice: row.words(choice) for choice in CHOICES[name]}
            options = replace(
                options, **{name: game.widgets.choice(row.label, box, choices, getattr(options, name))}
            )
        reset, done = style.columns(buttons, 2)
        if game.widgets.button("Reset", reset):
            options = MatchOptions()
        if game.widgets.button("Done", done, is_main=True) or inputs.took("back"):
            game.go(self._back)
        game.widgets.step_in_order()
        if options != bout.fixture.options:
            bout = _apply(game, bout, options)
        misfits = billing.misfit_note(bout)
        words = Text(misfits or _REMEMBERED, style.CAPTION, palette.GOLD if misfits else palette.MUTED)
        words.draw(game.canvas, style.centred(note, note.width, words.height(game.canvas, note.width)))
        return waiting_above(game, bout, card, elapsed)


def _places(game: Game) -> tuple[Box, list[Box], Box, Box]:
    """Draws the card. Returns the room inside it, and the places of the options, the note and the buttons."""
    canvas = game.canvas
    across = 1 if canvas.is_portrait else 2
    gap = style.gap_on(canvas)
    row_height = _TIGHT_ROW_HEIGHT if style.is_tight(canvas) else _ROW_HEIGHT
    height = (
        style.height_of_rows(len(_ROWS) // across, row_height, gap) + style.GAP + style.button_height(canvas)
    )
    card = foot_card(game, height + (_NOTE_HEIGHT if canvas.is_portrait else 0))
    foot, room = cut_foot(canvas, card)
    if canvas.is_portrait:
        buttons = foot
        note, room = style.cut_bottom(room, _NOTE_HEIGHT, gap=0)
    else:
        buttons, note = style.cut_right(foot, _BUTTONS_WIDTH)
    return card, style.grid_by_column(room, len(_ROWS), across, row_height, gap), note, buttons


def _apply(game: Game, bout: Bout, options: MatchOptions) -> Bout:
    """The match has not begun, so it is simply made again."""
    game.settings.match_options = options
    try:
        return game.start_bout(replace(bout.fixture, options=options), bout.live)
    except OSError as error:  # of a recording that the user asked for
        game.go_home()
        game.say(str(error))
        return bout
