"""Buttons, sliders and choices. They are declared anew each frame, and work with any device."""

from collections.abc import Callable, Sequence

from shufflepuck.app.inputs import Inputs
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box, Canvas

_WAYS = {"left": -1, "right": 1, "up": -1j, "down": 1j}
_SLIDER_STEPS = 40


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
        self._inputs, self.boxes = inputs, {}
        if not inputs.is_down:
            self.dragged = None

    def end(self) -> None:
        """Move the focus to the nearest widget in the direction of any arrow that nothing has used."""
        if self.focus not in self.boxes:
            self.focus = next(iter(self.boxes), None)
        for way in (_WAYS[name] for name in self._inputs.pressed if name in _WAYS and self.focus):
            here = self.boxes[self.focus or ""]
            ahead = {name: _between(here, box) / way for name, box in self.boxes.items()}
            costs = {name: step.real + 3 * abs(step.imag) for name, step in ahead.items() if step.real > 1}
            if costs:
                self._set_focus(min(costs, key=costs.__getitem__))

    def region(self, name: str, box: Box) -> bool:
        """A bare widget. Returns whether it was clicked or confirmed."""
        self.boxes[name] = box
        inputs = self._inputs
        is_under = box.holds(*self.pointer) and self.dragged is None
        if is_under and (inputs.motion or inputs.clicked):
            self._set_focus(name)
        is_chosen = (is_under and inputs.clicked) or (self.focus == name and inputs.took("confirm"))
        if is_chosen:
            inputs.clicked = False
            self._sound("choose")
        return is_chosen

    def tile(self, name: str, box: Box, is_selected: bool = False, colour: str = palette.NEAR) -> bool:
        is_chosen = self.region(name, box)
        self.canvas.panel(box, palette.BUTTON, 0.95)
        if is_selected:
            self.canvas.panel(box, colour, 0.22)
        if is_selected or self.focus == name:
            self.canvas.panel(box, palette.INK if self.focus == name else colour, outline=2.5)
        return is_chosen

    def button(self, label: str, box: Box, is_main: bool = False) -> bool:
        is_chosen = self.tile(label, box)
        if is_main:
            self.canvas.panel(
                box.inset(4 * (self.focus == label)), palette.NEAR, radius=12 - 4 * (self.focus == label)
            )
        colour = palette.PANEL if is_main else palette.INK
        self.canvas.text(label, *box.centre, 20, colour, bold=True, align=0.5, width=box.width - 16)
        return is_chosen

    def menu(self, labels: Sequence[str], x: float, y: float, width: float, height: float = 48) -> str | None:
        """A column of buttons, the first being the main one. Returns the label that was chosen."""
        chosen = [
            label
            for row, label in enumerate(labels)
            if self.button(label, Box(x, y + row * (height + 8), width, height), not row)
        ]
        return chosen[0] if chosen else None

    def choice(self, label: str, box: Box, options: Sequence[str], current: str) -> str:
        step = self.tile(label, box) + self._sideways(label)
        current = options[(options.index(current) + step) % len(options)]
        self.canvas.text(label, box.x + 16, box.centre[1], 18)
        self.canvas.text(
            current.capitalize(), box.x + box.width - 16, box.centre[1], 18, palette.NEAR, bold=True, align=1
        )
        return current

    def switch(self, label: str, box: Box, is_on: bool) -> bool:
        return self.choice(label, box, ("off", "on"), "on" if is_on else "off") == "on"

    def slider(self, label: str, box: Box, share: float, shown: str) -> float | None:
        """Returns its new place, from 0 to 1, if it was moved."""
        canvas, inputs = self.canvas, self._inputs
        was_clicked = inputs.clicked
        if self.tile(label, box) and was_clicked:
            self.dragged = label
        track = Box(box.x + 16, box.y + box.height - 16, box.width - 32, 5)
        share = min(max(share, 0.0), 1.0)
        moved = share + self._sideways(label) / _SLIDER_STEPS
        if self.dragged == label:
            moved = (self.pointer[0] - track.x) / track.width
        moved = min(max(moved, 0.0), 1.0)
        canvas.text(label, track.x, box.y + 18, 17)
        canvas.text(shown, track.x + track.width, box.y + 18, 17, palette.NEAR, bold=True, align=1)
        canvas.panel(track, palette.PANEL)
        canvas.panel(track._replace(width=track.width * moved), palette.NEAR)
        canvas.panel(Box(track.x + track.width * moved - 7, track.y - 4.5, 14, 14), palette.INK)
        return None if moved == share else moved

    def _sideways(self, name: str) -> int:
        return self._inputs.took("right") - self._inputs.took("left") if self.focus == name else 0

    def _set_focus(self, name: str) -> None:
        if name != self.focus:
            self.focus = name
            self._sound("move")


def _between(start: Box, end: Box) -> complex:
    """From one box to another; zero along an axis on which they overlap."""

    def gap(low: float, size: float, other_low: float, other_size: float) -> float:
        return max(0, other_low - low - size) + min(0, other_low + other_size - low)

    return complex(gap(start.x, start.width, end.x, end.width), gap(start.y, start.height, end.y, end.height))
