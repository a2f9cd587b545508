"""Typing a line of text, on the keyboard or on keys that a mouse or a gamepad can press."""

from collections.abc import Callable

from shufflepuck.app.screens.screen import Screen
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.render import palette
from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.ui import layout, style
from shufflepuck.ui.panels import back_button, cut_foot, main_button, sheet
from shufflepuck.ui.widgets import Action, Ui

_WIDTH = 620
_KEYS = "1234567890qwertyuiopasdfghjkl'zxcvbnm,.-"
_ACROSS = 10
_ROWS = 7  # the text, four of letters, one of other keys, and the foot
_CARET_WIDTH = 2
_BLINK = 1.0  # s
_BACKSPACE = "\b"


class TextEntryScreen(Screen):
    takes_every_button = True

    def __init__(self, title: str, text: str, longest: int, on_done: Callable[[str], None], on_back: Action):
        self._title = title
        self._text = text
        self._longest = longest
        self._on_done = on_done
        self._on_back = on_back
        self._is_selected = True  # the first thing that is typed takes the place of the old text
        self._is_capital = True
        self._age = 0.0  # s since the last key

    def update(self, ui: Ui, elapsed: float) -> None:
        canvas = ui.canvas
        gap, height = style.gap_on(canvas), style.button_height(canvas)
        self._age += elapsed
        is_entered = self._read_keyboard(ui.inputs)
        foot, room = cut_foot(canvas, sheet(ui, self._title, _WIDTH, layout.height_of_rows(_ROWS, height)))
        field, room = layout.cut_top(room, height)
        is_done = main_button(ui, "Done", foot)
        self._draw_field(canvas, field)
        self._draw_keys(ui, room, gap, height)
        if back_button(ui, foot):
            self._on_back()
        elif is_done or is_entered:
            self._on_done(self._text)

    def _read_keyboard(self, inputs: Inputs) -> bool:
        """Returns whether Enter was pressed. Meanwhile a letter is only a letter, whatever it is bound to."""
        names = {name for device, name in inputs.buttons if device == "keys"}
        if names or inputs.typed or inputs.shortcuts:
            inputs.pressed = ["back"] if "ESCAPE" in names else []
        self._type(inputs.typed)
        return bool(names & {"ENTER", "KP_ENTER"})

    def _type(self, characters: str) -> None:
        for character in characters:
            if self._is_selected:
                self._text = ""
            if character == _BACKSPACE:
                self._text = self._text[:-1]
            elif character.isprintable() and len(self._text) < self._longest:
                self._text += character
            self._is_selected = False
            self._is_capital = not self._text
            self._age = 0.0

    def _draw_keys(self, ui: Ui, room: Rect, gap: float, height: float) -> None:
        others, room = layout.cut_bottom(room, height, gap)
        for key, box in zip(_KEYS, layout.grid(room, len(_KEYS), _ACROSS, height, gap), strict=True):
            character = key.upper() if self._is_capital else key
            if ui.tile(f"key {key}", box):
                self._type(character)
            ui.caption(character, box)
        shift, space, erase = layout.columns(others, 3, gap)
        if ui.button("Shift", shift):
            self._is_capital = not self._is_capital
        if ui.button("Space", space):
            self._type(" ")
        if ui.button("Erase", erase) or ui.inputs.consume("square"):
            self._type(_BACKSPACE)

    def _draw_field(self, canvas: Canvas, field: Rect) -> None:
        """Of a text that is too long for it, the end is shown."""
        size = style.SUBHEADING
        line = Rect(
            field.x + style.PADDING, field.middle_y - 0.65 * size, field.width - 2 * style.PADDING, 1.3 * size
        )
        shown = self._text
        while canvas.width_of(shown, size, bold=True) > line.width:
            shown = shown[1:]
        written = line._replace(width=canvas.width_of(shown, size, bold=True))
        canvas.panel(field, palette.BLACK, opacity=0.6)
        canvas.panel(field, palette.NEAR, outline=1.5)
        if self._is_selected:
            canvas.panel(written.inset(-_CARET_WIDTH), palette.NEAR, opacity=0.35, radius=_CARET_WIDTH)
        elif self._age % _BLINK < _BLINK / 2:
            canvas.panel(Rect(written.right + _CARET_WIDTH, line.y, _CARET_WIDTH, line.height), palette.INK)
        canvas.text(shown, line.x, line.middle_y, size, bold=True)
