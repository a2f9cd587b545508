"""Which key or button means what. Each has one meaning, and the menus can always be worked."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from shufflepuck.desktop.buttons import DIRECTIONS, NAMES, Device

# Alone, a player has both sets of keys. Of two players, each has one.
FIRST_KEYS = "first_keys"
SECOND_KEYS = "second_keys"
GAMEPAD = "gamepad"
MOUSE = "mouse"
DEVICE_OF: dict[str, Device] = {FIRST_KEYS: "keys", SECOND_KEYS: "keys", GAMEPAD: "pad", MOUSE: "mouse"}

# Each meaning's default binding in each of those columns, in that order.
_DEFAULT_NAMES = {
    "up": ("W", "UP", "UP", ""),
    "down": ("S", "DOWN", "DOWN", ""),
    "left": ("A", "LEFT", "LEFT", ""),
    "right": ("D", "RIGHT", "RIGHT", ""),
    "confirm": ("SPACE", "ENTER", "A", ""),
    "hard": ("Z", "APOSTROPHE", "RT", ""),  # not Shift, five taps of which open Sticky Keys on Windows
    "turn left": ("Q", "COMMA", "LB", ""),
    "turn right": ("E", "PERIOD", "RB", ""),
    "square": ("X", "SLASH", "X", "RIGHT"),
    "back": ("ESCAPE", "", "B", "BUTTON_4"),
    "pause": ("P", "", "START", "MIDDLE"),
    "tune": ("TAB", "", "BACK", ""),
    "restart": ("R", "", "", ""),
    "camera": ("C", "", "Y", ""),
    "mute": ("M", "", "", ""),
    "fullscreen": ("F11", "F", "", ""),  # macOS keeps F11 for itself
}
ACTIONS = tuple(_DEFAULT_NAMES)
_FOR_THE_MENUS = (*DIRECTIONS, "confirm", "back")


class BindingSlot(NamedTuple):
    column: str
    meaning: str

    @property
    def is_needed(self) -> bool:
        """Whether its device would be shut out of some screen if it were empty."""
        return self.column != MOUSE and self.meaning in _FOR_THE_MENUS and self in _DEFAULTS


_DEFAULTS = {
    BindingSlot(column, meaning): name
    for meaning, names in _DEFAULT_NAMES.items()
    for column, name in zip(DEVICE_OF, names, strict=True)
    if name
}
# The keys that differed in release 1. It saved every binding, whether or not the player had chosen it.
_RELEASE_1_KEYS = {
    BindingSlot(FIRST_KEYS, "hard"): "LEFT_SHIFT",
    BindingSlot(SECOND_KEYS, "hard"): "RIGHT_SHIFT",
    BindingSlot(SECOND_KEYS, "fullscreen"): None,
}


@dataclass(frozen=True)
class Bindings:
    names: Mapping[BindingSlot, str] = field(default_factory=lambda: _DEFAULTS)  # an empty slot is left out

    def slot_of(self, device: Device, name: str) -> BindingSlot | None:
        return self._slots.get((device, name))

    def rebound(self, slot: BindingSlot, name: str) -> "Bindings":
        """If another slot has that name, the two swap. Unchanged if that would empty one that is needed."""
        names = dict(self.names)
        given_up = names.get(slot)
        other = self.slot_of(DEVICE_OF[slot.column], name)
        if other and given_up:
            names[other] = given_up
        elif other and other.is_needed:
            return self
        elif other:
            del names[other]
        return Bindings({**names, slot: name})

    def merged(self, before: "Bindings", stored: "Bindings") -> "Bindings":
        """`stored`, with what has been rebound here since `before`."""
        if stored == before:
            return self
        merged = stored
        for slot, name in self.names.items():
            if name != before.names.get(slot):
                merged = merged.rebound(slot, name)
        emptied = {slot for slot, name in before.names.items() if merged.names.get(slot) == name}
        emptied -= self.names.keys()
        return Bindings({slot: name for slot, name in merged.names.items() if slot not in emptied})

    @functools.cached_property
    def _slots(self) -> dict[tuple[Device, str], BindingSlot]:
        return {(DEVICE_OF[slot.column], name): slot for slot, name in self.names.items()}


def content_of(bindings: Bindings) -> dict[str, dict[str, str | None]]:
    """As the settings' file holds them."""
    return {
        column: {meaning: bindings.names.get(BindingSlot(column, meaning)) for meaning in ACTIONS}
        for column in DEVICE_OF
    }


def bindings_from(content: Any) -> Bindings:
    """Raises `ValueError` if they are damaged. A slot that is left out has its default, if that is free."""
    if not isinstance(content, dict):
        raise ValueError("controls")
    names: dict[BindingSlot, Any] = {}
    for column, given in content.items():
        if column not in DEVICE_OF or not isinstance(given, dict):
            raise ValueError(column)
        for meaning, name in given.items():
            if meaning not in ACTIONS or name not in (None, *NAMES[DEVICE_OF[column]]):
                raise ValueError(meaning)
            names[BindingSlot(column, meaning)] = name
    taken = {(DEVICE_OF[slot.column], name) for slot, name in names.items()}
    for slot, name in _DEFAULTS.items():
        names.setdefault(slot, None if (DEVICE_OF[slot.column], name) in taken else name)
    if _keys_of(names) == _keys_of({**_DEFAULTS, **_RELEASE_1_KEYS}):  # the player never changed a key
        names |= _keys_of(_DEFAULTS)
    bindings = Bindings({slot: name for slot, name in names.items() if name})
    for slot, name in names.items():
        is_shared = name and bindings.slot_of(DEVICE_OF[slot.column], name) != slot
        if is_shared or (slot.is_needed and not name):
            raise ValueError(slot.meaning)
    return bindings


def _keys_of(names: Mapping[BindingSlot, str | None]) -> dict[BindingSlot, str]:
    return {slot: name for slot, name in names.items() if name and DEVICE_OF[slot.column] == "keys"}
