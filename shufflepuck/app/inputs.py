"""One frame's input from the mouse, the keyboard and gamepads, with no tie to the window library."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

_DEAD_ZONE = 0.18  # of a stick's travel
_PUSHED = 0.6  # of a stick's travel: past this, it works the menus
_STICK_CURVE = 1.5  # an exponent, which gives finer control near the middle

# Keys and gamepad buttons, by GLFW's names, and what they mean.
KEYS = {
    "UP": "up", "DOWN": "down", "LEFT": "left", "RIGHT": "right",
    "W": "up", "S": "down", "A": "left", "D": "right",
    "ENTER": "confirm", "KP_ENTER": "confirm", "SPACE": "confirm",
    "ESCAPE": "back", "P": "pause", "TAB": "tune",
    "Q": "turn left", "E": "turn right", "X": "square", "LEFT_SHIFT": "hard", "RIGHT_SHIFT": "hard",
    "R": "restart", "C": "camera", "M": "mute", "F11": "fullscreen",
}  # fmt: skip
_BUTTONS = (  # A, B, X, Y, the bumpers, Back, Start, Guide, the sticks' clicks, and the pad clockwise from up
    "confirm", "back", "square", "camera", "turn left", "turn right", "tune", "pause", "", "", "",
    "up", "right", "down", "left",
)  # fmt: skip
_DIRECTIONS = {"left": -1, "right": 1, "up": 1j, "down": -1j}


class Controls(NamedTuple):
    """What is held down on a keyboard or on one gamepad."""

    held: frozenset[str] = frozenset()
    stick: complex | None = None  # only if one is pushed; up is +j

    @property
    def heading(self) -> complex:
        if self.stick is not None:
            return self.stick
        total = complex(sum(way for name, way in _DIRECTIONS.items() if name in self.held))
        return total / abs(total) if total else 0j


def gamepad(axes: Sequence[float], buttons: Sequence[int]) -> Controls:
    held = {name for name, is_down in zip(_BUTTONS, buttons, strict=False) if is_down and name}
    stick = complex(axes[0], -axes[1])
    for name, way in _DIRECTIONS.items():
        push = stick.real * way.real + stick.imag * way.imag
        if push > _PUSHED:
            held.add(name)
    if abs(stick) < _DEAD_ZONE:
        return Controls(frozenset(held))
    strength = min(1.0, (abs(stick) - _DEAD_ZONE) / (1 - _DEAD_ZONE))
    return Controls(frozenset(held), stick / abs(stick) * strength**_STICK_CURVE)


@dataclass
class Inputs:
    # Meanings, from any device, including repeats of a held arrow.
    pressed: list[str] = field(default_factory=list)
    keyboard: Controls = field(default_factory=Controls)
    gamepads: list[Controls] = field(default_factory=list)
    pointer: tuple[float, float] = (-1, -1)  # from 0 to 1, from the window's top left
    motion: complex = 0j  # of the mouse, in units of `mouse.SWEEP`; up is +j
    wheel: float = 0.0  # notches
    clicked: bool = False
    is_down: bool = False  # the left button
    lost_focus: bool = False

    def took(self, *meanings: str) -> bool:
        """Whether any was pressed. If so, nothing else gets to see it."""
        before = len(self.pressed)
        self.pressed = [meaning for meaning in self.pressed if meaning not in meanings]
        return len(self.pressed) < before
