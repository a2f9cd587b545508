"""One frame's input from the mouse, the keyboard and gamepads, with no tie to the window library."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from shufflepuck.desktop.bindings import (
    DEVICE_OF,
    FIRST_KEYS,
    GAMEPAD,
    MOUSE,
    SECOND_KEYS,
    Bindings,
    BindingSlot,
)
from shufflepuck.desktop.buttons import DIRECTIONS, Buttons, Device
from shufflepuck.desktop.mouse import MOUSE_UNIT

_JOG = 3 / MOUSE_UNIT  # a mouse that moves less than this in a frame may only have been jogged


class DeviceState(NamedTuple):
    """What one set of keys, one gamepad or the mouse's buttons mean just now."""

    held: frozenset[str] = frozenset()
    stick: complex | None = None  # only if one is pushed; up is +j
    pressed: frozenset[str] = frozenset()  # since the last frame

    @property
    def heading(self) -> complex:
        if self.stick is not None:
            return self.stick
        total = complex(sum(way for name, way in DIRECTIONS.items() if name in self.held))
        return total / abs(total) if total else 0j


@dataclass
class Inputs:
    # Meanings, from any device, including repeats of a held arrow.
    pressed: list[str] = field(default_factory=list)
    first_keys: DeviceState = field(default_factory=DeviceState)
    second_keys: DeviceState = field(default_factory=DeviceState)
    mouse_buttons: DeviceState = field(default_factory=DeviceState)
    gamepads: list[DeviceState] = field(default_factory=list)
    buttons: list[tuple[Device, str]] = field(default_factory=list)  # all that were pressed, by their names
    pointer: tuple[float, float] = (-1, -1)  # from 0 to 1, from the window's top left
    motion: complex = 0j  # of the mouse, in units of `mouse.MOUSE_UNIT`; up is +j
    wheel: float = 0.0  # notches
    clicked: bool = False
    clicked_at: tuple[float, float] | None = None  # where the pointer was then, if it has moved since
    is_down: bool = False  # the left button
    typed: str = ""  # text, with a \b for each Backspace
    shortcuts: list[str] = field(default_factory=list)  # keys pressed with Ctrl or Cmd: "Z", or "Shift+Z"
    lost_focus: bool = False

    @property
    def devices(self) -> list[DeviceState]:
        return [self.first_keys, self.second_keys, self.mouse_buttons, *self.gamepads]

    @property
    def device_used(self) -> Device | None:
        if self.buttons:
            device, _ = self.buttons[-1]
            return device
        if self.clicked or self.wheel or abs(self.motion) > _JOG:
            return "mouse"
        return None

    def consume(self, *meanings: str) -> bool:
        """Whether any was pressed. If so, nothing else gets to see it."""
        before = len(self.pressed)
        self.pressed = [meaning for meaning in self.pressed if meaning not in meanings]
        return len(self.pressed) < before

    def interpret(self, bindings: Bindings, keys: Buttons, mouse: Buttons, pads: Sequence[Buttons]) -> None:
        """Fill in what the keys and buttons mean."""
        self.first_keys = _controls(bindings, FIRST_KEYS, keys)
        self.second_keys = _controls(bindings, SECOND_KEYS, keys)
        self.mouse_buttons = _controls(bindings, MOUSE, mouse)
        self.gamepads = [_controls(bindings, GAMEPAD, pad) for pad in pads]
        self.buttons += [("keys", name) for name in keys.pressed]
        self.buttons += [("mouse", name) for name in mouse.pressed]
        self.buttons += [("pad", name) for pad in pads for name in pad.pressed]
        pressed = (_slot_of(bindings, device, name) for device, name in self.buttons)
        repeated = (_slot_of(bindings, "keys", name) for name in keys.repeated)
        self.pressed += [slot.meaning for slot in pressed if slot]
        self.pressed += [slot.meaning for slot in repeated if slot and slot.meaning in DIRECTIONS]


def _controls(bindings: Bindings, column: str, buttons: Buttons) -> DeviceState:
    """A tap that falls between two frames is held for one."""
    pressed = _meanings(bindings, column, buttons.pressed)
    return DeviceState(_meanings(bindings, column, buttons.held) | pressed, buttons.stick, pressed)


def _meanings(bindings: Bindings, column: str, names: Iterable[str]) -> frozenset[str]:
    slots = (_slot_of(bindings, DEVICE_OF[column], name) for name in names)
    return frozenset(slot.meaning for slot in slots if slot and slot.column == column)


def _slot_of(bindings: Bindings, device: Device, name: str) -> BindingSlot | None:
    if name in DIRECTIONS:  # a stick's, which is never bound to anything else
        return BindingSlot(GAMEPAD, name)
    slot = bindings.slot_of(device, name)
    if slot is None and name == "KP_ENTER":
        return bindings.slot_of(device, "ENTER")
    return slot
