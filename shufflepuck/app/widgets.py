"""Buttons, sliders and choices. They are declared anew each frame, and work with any device."""

from collections.abc import Callable, Sequence

from shufflepuck.app import style
from shufflepuck.app.focus import ARROWS, neighbour
from shufflepuck.app.inputs import Inputs
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box, Canvas

_RADIUS = 12
_OUTLINE = 2.5
_FOCUS_INSET = 4  # a main button's fill draws back this far, to show the outline

_SLIDER_STEPS = 40  # presses of an arrow from end to end
_SLIDER_TEXT_Y = 18
_TRACK_HEIGHT = 5
_KNOB = 14


class Widgets:
    def __init__(self, canvas: Canvas, sound: Callable[[str], None]) -> None:
        self.canvas = canvas
        self.boxes: dict[str, Box] = {}  # this frame's widgets, by name
        self.focus: str | None = None
        self.dragged: str | None = None
        self._sound = sound
        self._inputs = Inputs()

    @property
    def pointer(self) -> tuple[float, float]:
        x, y = self._inputs.pointer
        return x * self.canvas.width, y * self.canvas.height

    def begin(self, inputs: Inputs) -> None:
        self._inputs = inputs
        self.boxes = {}
        if not inputs.is_down:
            self.dragged = None

    def end(self) -> None:
        """Any arrow that nothing has used moves the focus."""
        if self.focus not in self.boxes:
            self.focus = next(iter(self.boxes), None)
        for meaning in self._inputs.pressed:
            if self.focus and meaning in ARROWS:
                self.set_focus(neighbour(self.boxes, self.focus, meaning))

    def let_go(self) -> None:
        """Forget the focus and any drag, as for a new screen."""
        self.focus = None
        self.dragged = None

    def region(self, name: str, box: Box, is_covered: bool = False) -> bool:
        """A bare widget. Returns whether it was clicked or confirmed. The pointer misses a covered one."""
        self.boxes[name] = box
        inputs = self._inputs
        is_under = box.holds(*self.pointer) and self.dragged is None and not is_covered
        if is_under and (inputs.motion or inputs.clicked):
            self.set_focus(name)
        is_chosen = (is_under and inputs.clicked) or (self.focus == name and inputs.took("confirm"))
        if is_chosen:
            inputs.clicked = False
            self._sound("choose")
        return is_chosen

    def tile(self, name: str, box: Box, is_selected: bool = False, colour: str = palette.NEAR) -> bool:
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

    def button(self, label: str, box: Box, is_main: bool = False) -> bool:
        is_chosen = self.tile(label, box)
        if is_main:
            inset = _FOCUS_INSET if self.focus == label else 0
            self.canvas.panel(box.inset(inset), palette.NEAR, radius=_RADIUS - inset)
        self.caption(label, box, palette.PANEL if is_main else palette.INK)
        return is_chosen

    def caption(self, text: str, box: Box, colour: str = palette.INK) -> None:
        """Words in the middle of a box, as on a button."""
        width = box.width - style.PADDING
        self.canvas.text(text, *box.centre, style.BUTTON, colour, bold=True, align=style.CENTRED, width=width)

    def menu(self, labels: Sequence[str], room: Box, height: float = style.BUTTON_HEIGHT) -> str | None:
        """A column of buttons from the top of `room`, the first being the main one. Returns any chosen."""
        boxes = style.rows(room, len(labels), height, height + style.GAP)
        chosen = None
        for label, box in zip(labels, boxes, strict=True):
            is_chosen = self.button(label, box, is_main=label == labels[0])
            if is_chosen and chosen is None:
                chosen = label
        return chosen

    def choice(self, label: str, box: Box, options: Sequence[str], current: str) -> str:
        """Returns the option that is now chosen."""
        index = options.index(current)
        if self.tile(label, box):
            index += 1
        index += self._sideways(label)
        chosen = options[index % len(options)]
        room = box.inset(style.PADDING)
        self._label_and_value(label, chosen.capitalize(), room, style.middle_y(box), style.BODY)
        return chosen

    def switch(self, label: str, box: Box, is_on: bool) -> bool:
        return self.choice(label, box, ("off", "on"), "on" if is_on else "off") == "on"

    def slider(self, label: str, box: Box, share: float, shown: str) -> float | None:
        """Returns its new place, from 0 to 1, if it was moved."""
        was_clicked = self._inputs.clicked
        if self.tile(label, box) and was_clicked:
            self.dragged = label
        room = box.inset(style.PADDING)
        track = Box(room.x, style.bottom_of(room), room.width, _TRACK_HEIGHT)
        before = _clamped(share)
        after = _clamped(before + self._sideways(label) / _SLIDER_STEPS)
        if self.dragged == label:
            pointer_x, _ = self.pointer
            after = _clamped((pointer_x - track.x) / track.width)
        self._label_and_value(label, shown, room, box.y + _SLIDER_TEXT_Y, style.LABEL)
        self._draw_track(track, after)
        return None if after == before else after

    def _label_and_value(self, label: str, value: str, room: Box, y: float, size: float) -> None:
        self.canvas.text(label, room.x, y, size)
        self.canvas.text(value, style.right_of(room), y, size, palette.NEAR, bold=True, align=style.RIGHT)

    def _draw_track(self, track: Box, share: float) -> None:
        filled = track._replace(width=track.width * share)
        knob = Box(style.right_of(filled) - _KNOB / 2, style.middle_y(track) - _KNOB / 2, _KNOB, _KNOB)
        self.canvas.panel(track, palette.PANEL)
        self.canvas.panel(filled, palette.NEAR)
        self.canvas.panel(knob, palette.INK)

    def _sideways(self, name: str) -> int:
        return steps_taken(self._inputs, "left", "right") if self.focus == name else 0

    def set_focus(self, name: str) -> None:
        if name != self.focus:
            self.focus = name
            self._sound("move")


def steps_taken(inputs: Inputs, backward: str, forward: str) -> int:
    """Takes a pair of opposite arrows, and returns -1, 0 or 1."""
    steps = 0
    if inputs.took(forward):
        steps += 1
    if inputs.took(backward):
        steps -= 1
    return steps


def _clamped(share: float) -> float:
    return min(max(share, 0.0), 1.0)
