"""The controls page, where any key or button is given its meaning."""

from shufflepuck.app import style
from shufflepuck.app.controls.bindings import (
    DEVICE_OF,
    FIRST_KEYS,
    GAMEPAD,
    MEANINGS,
    MOUSE,
    SECOND_KEYS,
    Bindings,
    Slot,
)
from shufflepuck.app.controls.buttons import NAMES
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.prose import Text
from shufflepuck.app.screens.parts import back_button, cut_foot, middle_button, sheet
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box

_WIDTH = 800
_TILE_HEIGHT = 58
_TAB_HEIGHT = 38
_NOTE_HEIGHT = 42
_PATIENCE = 5.0  # s, after which it stops waiting. Any button might be the one wanted, so none can cancel.

_TABS = {FIRST_KEYS: "Keys 1", SECOND_KEYS: "Keys 2", GAMEPAD: "Gamepad", MOUSE: "Mouse"}
_NOTES = {
    FIRST_KEYS: "Choose an action, then press its new key. These are Player 1's. Alone, you have both sets.",
    SECOND_KEYS: "Choose an action, then press its new key. These are Player 2's. Alone, you have both sets.",
    GAMEPAD: "Choose an action, then press its new button. The left stick always moves.",
    MOUSE: "Choose an action, then press its new button. The left button chooses, and the wheel turns.",
}
_ACTIONS = {
    "confirm": "Strike, or choose",
    "hard": "Harder",
    "square": "Square up",
    "tune": "Tune the table",
}


class ControlsScreen(Screen):
    def __init__(self, back: Screen, behind: Showing | None) -> None:
        """`behind` is a paused match, to be shown in place of the demo."""
        self._back = back
        self._behind = behind
        self._column = FIRST_KEYS
        self._awaited: Slot | None = None
        self._waited = 0.0  # s

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        canvas = game.canvas
        if self._awaited:
            self._listen(game, self._awaited, inputs, elapsed)
        across = 2 if canvas.is_portrait else 4
        gap = style.gap_on(canvas)
        height = style.height_of_rows(len(MEANINGS) // across, _TILE_HEIGHT)
        height += _TAB_HEIGHT + _NOTE_HEIGHT + style.BUTTON_HEIGHT + 3 * style.GAP
        foot, room = cut_foot(canvas, sheet(game, "Controls", _WIDTH, height))
        tabs, room = style.cut_top(room, _TAB_HEIGHT, 2 * gap)
        note, room = style.cut_bottom(room, _NOTE_HEIGHT, gap)
        self._tabs(game, tabs)
        for meaning, box in zip(
            MEANINGS, style.grid(room, len(MEANINGS), across, _TILE_HEIGHT, gap), strict=True
        ):
            self._tile(game, Slot(self._column, meaning), box)
        self._note().draw(canvas, note)
        if back_button(game, inputs, foot):
            game.go(self._back)
        if middle_button(game, "Reset all", foot):
            game.settings.controls = Bindings()
            game.say("Every key and button has its first meaning again.")
        self.takes_every_button = self._awaited is not None
        return self._behind or game.backdrop(elapsed)

    def _tabs(self, game: Game, room: Box) -> None:
        for (column, label), box in zip(_TABS.items(), style.columns(room, len(_TABS)), strict=True):
            if game.widgets.tile(label, box, is_selected=column == self._column):
                self._column = column
            game.widgets.caption(label, box)

    def _tile(self, game: Game, slot: Slot, box: Box) -> None:
        if game.widgets.tile(f"bind {slot.meaning}", box, slot == self._awaited, palette.GOLD):
            self._awaited = slot
            self._waited = 0.0
        label = game.prompts.label(slot)
        upper, lower = style.rows(box.inset(4), 2, box.height, gap=0)
        game.canvas.text(_action(slot), *upper.centre, style.CAPTION, palette.MUTED, align=style.CENTRED)
        if slot == self._awaited:
            game.widgets.caption("?", lower.inset(-4), palette.GOLD)
        else:
            game.widgets.caption(label or "-", lower.inset(-4), palette.NEAR if label else palette.MUTED)

    def _note(self) -> Text:
        if self._awaited is None:
            return Text(_NOTES[self._column], style.CAPTION, palette.MUTED)
        thing = "key" if DEVICE_OF[self._column] == "keys" else "button"
        words = f'Press a {thing} for "{_action(self._awaited)}", or wait to leave it as it is.'
        return Text(words, style.NOTE, palette.GOLD, bold=True)

    def _listen(self, game: Game, slot: Slot, inputs: Inputs, elapsed: float) -> None:
        """A click, or a button of another device, ends the wait too."""
        self._waited += elapsed
        buttons = [(device, name) for device, name in inputs.buttons if name in NAMES[device]]
        if buttons or inputs.clicked or self._waited > _PATIENCE:
            self._awaited = None
        for device, name in buttons[:1]:
            if device == DEVICE_OF[slot.column]:
                _rebind(game, slot, name)
        inputs.pressed = []
        inputs.clicked = False
        inputs.motion = 0j


def _rebind(game: Game, slot: Slot, name: str) -> None:
    """Says what has become of any action that had that name."""
    before = game.settings.controls
    other = before.slot_of(DEVICE_OF[slot.column], name)
    game.settings.controls = before.rebound(slot, name)
    if other is None or other == slot:
        return
    action = f'"{_action(other)}" under {_TABS[other.column]}'
    label = game.prompts.label(other)
    if game.settings.controls == before:
        game.say(f"The menus need {label} for {action}. Give that another first.")
    else:
        game.say(f"{action} is now {label or 'unbound'}.")


def _action(slot: Slot) -> str:
    return _ACTIONS.get(slot.meaning, slot.meaning.capitalize())
