"""The controls in words: those of the device in use, as the player has bound them."""

from collections.abc import Mapping
from dataclasses import dataclass

from shufflepuck.desktop.bindings import (
    DEVICE_OF,
    FIRST_KEYS,
    GAMEPAD,
    MOUSE,
    SECOND_KEYS,
    Bindings,
    BindingSlot,
)
from shufflepuck.desktop.buttons import Device

Hint = tuple[str, str]  # a key, and what it does

# Any other name is shown as it is, in small letters after its first.
_LABELS: dict[Device, dict[str, str]] = {
    "keys": {
        "ESCAPE": "Esc",
        "LEFT_SHIFT": "L Shift",
        "RIGHT_SHIFT": "R Shift",
        "LEFT_CONTROL": "L Ctrl",
        "RIGHT_CONTROL": "R Ctrl",
        "LEFT_ALT": "L Alt",
        "RIGHT_ALT": "R Alt",
    },
    "pad": {
        "LB": "LB",
        "RB": "RB",
        "LT": "LT",
        "RT": "RT",
        "LEFT_THUMB": "L stick",
        "RIGHT_THUMB": "R stick",
    },
    "mouse": {},
}
_WAYS = ("up", "left", "down", "right")  # as in WASD
_ARROWS = "Arrows"
_KEY_SETS = (FIRST_KEYS, SECOND_KEYS)


@dataclass(frozen=True)
class Prompts:
    bindings: Bindings
    device: Device
    key_caps: Mapping[str, str]  # the letter on a key, where this keyboard's layout is known

    def label(self, slot: BindingSlot) -> str:
        """Empty if the slot is."""
        device = DEVICE_OF[slot.column]
        name = self.bindings.names.get(slot, "")
        if device == "keys" and name in self.key_caps:
            return self.key_caps[name]
        plain = name.replace("KP_", "NUM_").replace("_", " ").capitalize()
        return _LABELS[device].get(name, plain)

    def button(self, meaning: str) -> str:
        """A key stands in for a button that the device lacks. It is empty if there is none at all."""
        on_pad = self.label(BindingSlot(GAMEPAD, meaning))
        on_mouse = self.label(BindingSlot(MOUSE, meaning))
        if self.device == "pad" and on_pad:
            return on_pad
        if self.device == "mouse" and on_mouse:
            return f"{on_mouse} click"
        return self.key(meaning)

    def key(self, meaning: str) -> str:
        return self.label(BindingSlot(FIRST_KEYS, meaning)) or self.label(BindingSlot(SECOND_KEYS, meaning))

    @property
    def confirm_label(self) -> str:
        return "Click" if self.device == "mouse" else self.button("confirm")

    @property
    def mover(self) -> str:
        """What moves the paddle of somebody who plays alone, for the middle of a sentence."""
        if self.device != "keys":
            return "the mouse" if self.device == "mouse" else "the left stick"
        sets = (self._moving_keys(column) for column in _KEY_SETS)
        return " or ".join("the arrows" if keys == _ARROWS else keys for keys in sets)

    def hints(self, words_by_meaning: Mapping[str, str]) -> list[Hint]:
        return _bound([(self.button(meaning), words) for meaning, words in words_by_meaning.items()])

    def playing_hints(self, can_turn: bool) -> list[Hint]:
        """For somebody who plays alone."""
        if self.device == "mouse":
            turning = [("Wheel", "turn"), *self.hints({"square": "square up"})] if can_turn else []
            return [("Mouse", "move"), *turning]
        if self.device == "pad":
            return [("Stick", "move"), *self._striking_hints(GAMEPAD, can_turn)]
        movers = ", ".join(self._moving_keys(column) for column in _KEY_SETS)
        return [(movers, "move"), *self._striking_hints(FIRST_KEYS, can_turn)]

    def key_hints(self, column: str, can_turn: bool) -> list[Hint]:
        """For one of two players."""
        return [(self._moving_keys(column), "move"), *self._striking_hints(column, can_turn)]

    def pausing_hint(self, words: str = "pause") -> Hint:
        key = self.label(BindingSlot(FIRST_KEYS, "back"))
        if self.device == "mouse":
            return f"{key}, long click", words
        on_pad = self.label(BindingSlot(GAMEPAD, "pause"))
        return on_pad if self.device == "pad" and on_pad else key, words

    def _striking_hints(self, column: str, can_turn: bool) -> list[Hint]:
        hints = [
            (self.label(BindingSlot(column, "confirm")), "strike"),
            (self.label(BindingSlot(column, "hard")), "harder"),
        ]
        if can_turn:
            turners = (self.label(BindingSlot(column, meaning)) for meaning in ("turn left", "turn right"))
            hints.append((", ".join(filter(None, turners)), "turn"))
        return _bound(hints)

    def _moving_keys(self, column: str) -> str:
        """Such as "WASD"."""
        labels = [self.label(BindingSlot(column, way)) for way in _WAYS]
        if labels == [way.capitalize() for way in _WAYS]:
            return _ARROWS
        are_letters = all(len(label) == 1 for label in labels)
        return "".join(labels) if are_letters else "/".join(labels)


def _bound(hints: list[Hint]) -> list[Hint]:
    return [(key, words) for key, words in hints if key]
