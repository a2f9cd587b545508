"""The keys and buttons that there are. These names are saved in the settings, so they never change."""

import string
from collections.abc import Sequence
from typing import Literal, NamedTuple

Device = Literal["mouse", "keys", "pad"]

_OTHER_KEYS = """
    SPACE APOSTROPHE COMMA MINUS PERIOD SLASH SEMICOLON EQUAL LEFT_BRACKET BACKSLASH RIGHT_BRACKET
    GRAVE_ACCENT WORLD_1 WORLD_2 ESCAPE ENTER TAB BACKSPACE INSERT DELETE RIGHT LEFT DOWN UP PAGE_UP PAGE_DOWN
    HOME END CAPS_LOCK SCROLL_LOCK NUM_LOCK PRINT_SCREEN PAUSE KP_DECIMAL KP_DIVIDE KP_MULTIPLY KP_SUBTRACT
    KP_ADD KP_ENTER KP_EQUAL LEFT_SHIFT LEFT_CONTROL LEFT_ALT LEFT_SUPER RIGHT_SHIFT RIGHT_CONTROL RIGHT_ALT
    RIGHT_SUPER MENU
"""

# A key goes by GLFW's name for its place on a US keyboard.
KEYS = (
    *string.ascii_uppercase,
    *string.digits,
    *(f"F{number}" for number in range(1, 26)),
    *(f"KP_{digit}" for digit in string.digits),
    *_OTHER_KEYS.split(),
)
# These are in GLFW's order. The mouse's left button comes before its others, and always chooses.
MOUSE_BUTTONS = ("RIGHT", "MIDDLE", "BUTTON_4", "BUTTON_5", "BUTTON_6", "BUTTON_7", "BUTTON_8")
_PAD_BUTTONS = (
    "A", "B", "X", "Y", "LB", "RB", "BACK", "START", "GUIDE", "LEFT_THUMB", "RIGHT_THUMB",
    "UP", "RIGHT", "DOWN", "LEFT",
)  # fmt: skip
_TRIGGERS = {"LT": 4, "RT": 5}  # their axes, which run from -1 at rest to 1

NAMES: dict[Device, tuple[str, ...]] = {
    "mouse": MOUSE_BUTTONS,
    "keys": KEYS,
    "pad": (*_PAD_BUTTONS, *_TRIGGERS),
}

DIRECTIONS = {"left": -1, "right": 1, "up": 1j, "down": -1j}

_DEAD_ZONE = 0.18  # of a stick's travel
_PUSHED = 0.6  # of a stick's travel: past this, it works the menus
_STICK_CURVE = 1.5  # an exponent, which gives finer control near the middle


class Buttons(NamedTuple):
    """One device in one frame, by the names above. A pushed stick adds the names of its `DIRECTIONS`."""

    held: frozenset[str] = frozenset()
    pressed: tuple[str, ...] = ()  # since the last frame, even if it has been let go again
    repeated: tuple[str, ...] = ()  # by the system, for a key that is held
    stick: complex | None = None  # only if one is pushed; up is +j


def gamepad(axes: Sequence[float], buttons: Sequence[int], before: frozenset[str] = frozenset()) -> Buttons:
    """From GLFW's state of a gamepad. `before` is what it held in the last frame."""
    held = {name for name, is_down in zip(_PAD_BUTTONS, buttons, strict=False) if is_down}
    held |= {name for name, axis in _TRIGGERS.items() if axes[axis] > 0}
    stick = complex(axes[0], -axes[1])
    held |= {name for name, way in DIRECTIONS.items() if (stick / way).real > _PUSHED}
    return Buttons(frozenset(held), tuple(sorted(held - before)), stick=_eased(stick))


def _eased(stick: complex) -> complex | None:
    if abs(stick) < _DEAD_ZONE:
        return None
    strength = min(1.0, (abs(stick) - _DEAD_ZONE) / (1 - _DEAD_ZONE))
    return complex(stick / abs(stick) * strength**_STICK_CURVE)
