"""The controls page, where any key or button is given its meaning."""

from dataclasses import replace

from shufflepuck.app.screens.screen import Screen
from shufflepuck.desktop.bindings import (
    ACTIONS,
    DEVICE_OF,
    FIRST_KEYS,
    GAMEPAD,
    MOUSE,
    SECOND_KEYS,
    Bindings,
    BindingSlot,
)
from shufflepuck.desktop.buttons import NAMES
from shufflepuck.render import palette
from shufflepuck.render.display import SceneRequest
from shufflepuck.render.draw2d.canvas import Rect
from shufflepuck.storage.profile import Profile
from shufflepuck.storage.settings import Settings
from shufflepuck.ui import layout, style
from shufflepuck.ui.panels import back_button, cut_foot, middle_button, sheet
from shufflepuck.ui.text import Paragraph
from shufflepuck.ui.widgets import Action, Ui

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
    def __init__(self, profile: Profile, behind: SceneRequest | None, on_back: Action) -> None:
        """`behind` is a paused match, to be shown in place of the lobby."""
        self._profile = profile
        self._on_back = on_back
        self._behind = behind
        self._column = FIRST_KEYS
        self._awaited: BindingSlot | None = None
        self._waited = 0.0  # s

    def update(self, ui: Ui, elapsed: float) -> SceneRequest | None:
        canvas = ui.canvas
        if self._awaited:
            self._listen(ui, self._awaited, elapsed)
        across = 2 if canvas.is_portrait else 4
        gap = style.gap_on(canvas)
        height = layout.height_of_rows(len(ACTIONS) // across, _TILE_HEIGHT)
        height += _TAB_HEIGHT + _NOTE_HEIGHT + style.BUTTON_HEIGHT + 3 * style.GAP
        foot, room = cut_foot(canvas, sheet(ui, "Controls", _WIDTH, height))
        tabs, room = layout.cut_top(room, _TAB_HEIGHT, 2 * gap)
        note, room = layout.cut_bottom(room, _NOTE_HEIGHT, gap)
        self._tabs(ui, tabs)
        for meaning, box in zip(
            ACTIONS, layout.grid(room, len(ACTIONS), across, _TILE_HEIGHT, gap), strict=True
        ):
            self._tile(ui, BindingSlot(self._column, meaning), box)
        self._note().draw(canvas, note)
        if back_button(ui, foot):
            self._on_back()
        if middle_button(ui, "Reset all", foot):
            self._profile.settings.controls = Bindings()
            ui.notify("Every key and button has its first meaning again.")
        self.takes_every_button = self._awaited is not None
        return self._behind

    def _tabs(self, ui: Ui, room: Rect) -> None:
        for (column, label), box in zip(_TABS.items(), layout.columns(room, len(_TABS)), strict=True):
            if ui.tile(label, box, is_selected=column == self._column):
                self._column = column
            ui.caption(label, box)

    def _tile(self, ui: Ui, slot: BindingSlot, box: Rect) -> None:
        if ui.tile(f"bind {slot.meaning}", box, slot == self._awaited, palette.GOLD):
            self._awaited = slot
            self._waited = 0.0
        label = ui.prompts.label(slot)
        upper, lower = layout.rows(box.inset(4), 2, box.height, gap=0)
        ui.canvas.text(_action(slot), *upper.centre, style.CAPTION, palette.MUTED, align=style.CENTRED)
        if slot == self._awaited:
            ui.caption("?", lower.inset(-4), palette.GOLD)
        else:
            ui.caption(label or "-", lower.inset(-4), palette.NEAR if label else palette.MUTED)

    def _note(self) -> Paragraph:
        if self._awaited is None:
            return Paragraph(_NOTES[self._column], style.CAPTION, palette.MUTED)
        thing = "key" if DEVICE_OF[self._column] == "keys" else "button"
        words = f'Press a {thing} for "{_action(self._awaited)}", or wait to leave it as it is.'
        return Paragraph(words, style.NOTE, palette.GOLD, bold=True)

    def _listen(self, ui: Ui, slot: BindingSlot, elapsed: float) -> None:
        """A click, or a button of another device, ends the wait too."""
        self._waited += elapsed
        buttons = [(device, name) for device, name in ui.inputs.buttons if name in NAMES[device]]
        if buttons or ui.inputs.clicked or self._waited > _PATIENCE:
            self._awaited = None
        for device, name in buttons[:1]:
            if device == DEVICE_OF[slot.column]:
                _rebind(ui, self._profile.settings, slot, name)
        ui.inputs.pressed = []
        ui.inputs.clicked = False
        ui.inputs.motion = 0j


def _rebind(ui: Ui, settings: Settings, slot: BindingSlot, name: str) -> None:
    """Says what has become of any action that had that name."""
    before = settings.controls
    other = before.slot_of(DEVICE_OF[slot.column], name)
    settings.controls = before.rebound(slot, name)
    if other is None or other == slot:
        return
    action = f'"{_action(other)}" under {_TABS[other.column]}'
    label = replace(ui.prompts, bindings=settings.controls).label(other)
    if settings.controls == before:
        ui.notify(f"The menus need {label} for {action}. Give that another first.")
    else:
        ui.notify(f"{action} is now {label or 'unbound'}.")


def _action(slot: BindingSlot) -> str:
    return _ACTIONS.get(slot.meaning, slot.meaning.capitalize())
