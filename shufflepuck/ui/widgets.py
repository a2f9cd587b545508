"""Buttons, sliders and choices. They are declared anew each frame, and work with any device."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from shufflepuck.desktop.bindings import Bindings
from shufflepuck.desktop.button_prompts import Prompts
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.desktop.key_debounce import KeyDebounce
from shufflepuck.render import palette
from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.render.gl.transforms import clamp
from shufflepuck.ui import layout, style
from shufflepuck.ui.focus import ARROWS, neighbour
from shufflepuck.ui.notices import NoticeBoard

_RADIUS = 12
_OUTLINE = 2.5
_FOCUS_INSET = 4  # a main button's fill draws back this far, to show the outline

_SLIDER_STEPS = 40  # presses of an arrow from end to end
_SLIDER_TEXT_Y = 0.34  # of its height
_TRACK_Y = 0.71  # likewise
_TRACK_HEIGHT = 5
_KNOB = 14

_CAPTION_MARGIN = 12  # both sides together
_CAPTION_HEIGHT = 0.55  # of its box's, at the most
_VALUE_WIDTH = 176  # of a choice's value, with an arrow at each end
_VALUE_SHARE = 0.44  # of the choice's width, at the most
_ARROW_WIDTH = 14
_BACK_ARROW = "\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK}"
_ON_ARROW = "\N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK}"

Option = TypeVar("Option")
Action = Callable[[], object]


class Ui:
    """All that a screen draws on and hears from in a frame."""

    def __init__(self, canvas: Canvas, play_sound: Callable[[str], None]) -> None:
        self.canvas = canvas
        self.boxes: dict[str, Rect] = {}  # this frame's widgets, by name
        self.focus: str | None = None
        self.dragged: str | None = None
        self.panels: list[Rect] = []  # what this frame has covered, which speech and the pointer keep off
        self.inputs = Inputs()
        self.prompts = Prompts(Bindings(), "mouse", {})
        self.notices = NoticeBoard()
        self.play_sound = play_sound
        self._key_debounce = KeyDebounce()

    @property
    def pointer(self) -> tuple[float, float]:
        x, y = self.inputs.pointer
        return x * self.canvas.width, y * self.canvas.height

    def begin(self, inputs: Inputs, prompts: Prompts, elapsed: float) -> None:
        self._key_debounce.filter(inputs, elapsed)
        self.inputs = inputs
        self.prompts = prompts
        self.boxes = {}
        self.panels = []
        if not inputs.is_down:
            self.dragged = None

    def end(self) -> None:
        """Any arrow that nothing has used moves the focus."""
        if self.focus not in self.boxes:
            self.focus = next(iter(self.boxes), None)
        for meaning in self.inputs.pressed:
            if self.focus and meaning in ARROWS:
                self.set_focus(neighbour(self.boxes, self.focus, meaning))

    def reset(self, keys_rest: float) -> None:
        """For a new screen, which sees none of the playing keys until they have rested for that long."""
        self.focus = None
        self.dragged = None
        self._key_debounce.require_rest(keys_rest)
        self.notices.drop_if_read()

    def notify(self, notice: str) -> None:
        self.notices.say(notice)

    def focused(self, prefix: str) -> str | None:
        """What follows `prefix` in the name of the widget that has the focus, if it starts so."""
        focus = self.focus or ""
        return focus.removeprefix(prefix) if focus.startswith(prefix) else None

    def region(self, name: str, box: Rect, is_covered: bool = False) -> bool:
        """A bare widget. Returns whether it was clicked or confirmed. The pointer misses a covered one."""
        self.boxes[name] = box
        inputs = self.inputs
        is_under = box.holds(*self.pointer) and self.dragged is None and not is_covered
        if is_under and (inputs.motion or inputs.clicked):
            self.set_focus(name)
        is_chosen = (is_under and inputs.clicked) or (self.focus == name and inputs.consume("confirm"))
        if is_chosen:
            inputs.clicked = False
            self.play_sound("choose")
        return is_chosen

    def tile(self, name: str, box: Rect, is_selected: bool = False, colour: str = palette.NEAR) -> bool:
        """A region with a plain face, for the caller to draw on."""
        is_chosen = self.region(name, box)
        self.canvas.panel(box, palette.BUTTON, opacity=0.95)
        if is_selected:
            self.canvas.panel(box, colour, opacity=0.22)
        if self.focus == name:
            self.canvas.panel(box, palette.INK, outline=_OUTLINE)
        elif is_selected:
            self.canvas.panel(box, colour, outline=_OUTLINE)
        return is_chosen

    def button(self, label: str, box: Rect, is_main: bool = False) -> bool:
        is_chosen = self.tile(label, box)
        if is_main:
            inset = _FOCUS_INSET if self.focus == label else 0
            self.canvas.panel(box.inset(inset), palette.NEAR, radius=_RADIUS - inset)
        self.caption(label, box, palette.PANEL if is_main else palette.INK)
        return is_chosen

    def caption(self, text: str, box: Rect, colour: str = palette.INK, size: float = style.BUTTON) -> None:
        """Words in the middle of a box, as on a button."""
        width = box.width - _CAPTION_MARGIN
        size = max(style.CAPTION, min(size, int(_CAPTION_HEIGHT * box.height)))
        size = style.size_to_fit(self.canvas, text, size, width, bold=True)
        self.canvas.text(text, *box.centre, size, colour, bold=True, align=style.CENTRED, width=width)

    def menu(
        self, actions: Mapping[str, Action], boxes: Sequence[Rect], shortcuts: Mapping[str, str] | None = None
    ) -> Action | None:
        """A button for each label, the first being the main one. Returns the action of any that is chosen.

        `shortcuts` gives the label that each of some keys' meanings stands for.
        """
        chosen = None
        for (label, action), box in zip(actions.items(), boxes, strict=True):
            is_chosen = self.button(label, box, is_main=box == boxes[0])
            if is_chosen and chosen is None:
                chosen = action
        for meaning, label in (shortcuts or {}).items():
            if chosen is None and label in actions and self.inputs.consume(meaning):
                chosen = actions[label]
        return chosen

    def choice(self, label: str, box: Rect, options: Mapping[Option, str], current: Option) -> Option:
        """Each option comes with its words. Returns the one that is now chosen."""
        value, room = layout.cut_right(box, min(_VALUE_WIDTH, _VALUE_SHARE * box.width), gap=0)
        back_arrow, value = layout.cut_left(value, _ARROW_WIDTH, gap=0)
        on_arrow, value = layout.cut_right(value._replace(width=value.width - style.GAP), _ARROW_WIDTH, gap=0)
        is_at_back_arrow = abs(self.pointer[0] - back_arrow.middle_x) < 1.5 * _ARROW_WIDTH
        step_of_a_press = -1 if self.inputs.clicked and is_at_back_arrow else 1
        steps = step_of_a_press if self.tile(label, box) else 0
        steps += self._sideways(label)
        order = list(options)
        chosen = order[(order.index(current) + steps) % len(order)]

        self._label(label, room.moved(right=style.PADDING), room.width - style.PADDING)
        self.caption(options[chosen], value.inset(-_CAPTION_MARGIN / 2), palette.NEAR, style.BODY)
        for arrow, place in ((_BACK_ARROW, back_arrow), (_ON_ARROW, on_arrow)):
            self.canvas.text(arrow, *place.centre, style.READOUT, palette.MUTED, align=style.CENTRED)
        return chosen

    def switch(self, label: str, box: Rect, is_on: bool) -> bool:
        return self.choice(label, box, {False: "Off", True: "On"}, is_on)

    def slider(
        self, label: str, box: Rect, share: float, shown: str, words: str | None = None
    ) -> float | None:
        """Returns its new place, from 0 to 1, if it was moved. Any `words` are shown for the label."""
        was_clicked = self.inputs.clicked
        if self.tile(label, box) and was_clicked:
            self.dragged = label
        track = track_of(box)
        before = clamp(share)
        after = clamp(before + self._sideways(label) / _SLIDER_STEPS)
        if self.dragged == label:
            pointer_x, _ = self.pointer
            after = clamp((pointer_x - track.x) / track.width)
        line = Rect(track.x, box.y, track.width, 2 * _SLIDER_TEXT_Y * box.height)
        value_width = self.canvas.width_of(shown, style.LABEL, bold=True)
        self._label(
            label if words is None else words, line, line.width - value_width - style.GAP, style.LABEL
        )
        right = line.right
        self.canvas.text(shown, right, line.middle_y, style.LABEL, palette.NEAR, bold=True, align=style.RIGHT)
        self._draw_track(track, after)
        return None if after == before else after

    def step_in_order(self) -> None:
        """Where left and right change values, up and down must go through every column in turn."""
        names = list(self.boxes)
        steps = steps_taken(self.inputs, "up", "down")
        if steps and self.focus in names:
            self.set_focus(names[(names.index(self.focus) + steps) % len(names)])

    def _label(self, label: str, line: Rect, width: float, size: float = style.BODY) -> None:
        size = style.size_to_fit(self.canvas, label, size, width)
        self.canvas.text(label, line.x, line.middle_y, size, width=width)

    def _draw_track(self, track: Rect, share: float) -> None:
        filled = track._replace(width=track.width * share)
        knob = Rect(filled.right - _KNOB / 2, track.middle_y - _KNOB / 2, _KNOB, _KNOB)
        self.canvas.panel(track, palette.PANEL)
        self.canvas.panel(filled, palette.NEAR)
        self.canvas.panel(knob, palette.INK)

    def _sideways(self, name: str) -> int:
        return steps_taken(self.inputs, "left", "right") if self.focus == name else 0

    def set_focus(self, name: str) -> None:
        if name != self.focus:
            self.focus = name
            self.play_sound("move")


def track_of(slider: Rect) -> Rect:
    return slider.inset(style.PADDING)._replace(y=slider.y + _TRACK_Y * slider.height, height=_TRACK_HEIGHT)


def steps_taken(inputs: Inputs, backward: str, forward: str) -> int:
    """Takes a pair of opposite arrows, and returns -1, 0 or 1."""
    steps = 0
    if inputs.consume(forward):
        steps += 1
    if inputs.consume(backward):
        steps -= 1
    return steps
