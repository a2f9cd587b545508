"""Reading gamepads through GLFW, which needs a mapping to know which of a pad's buttons is which."""

import os
import re

import glfw

from shufflepuck.desktop.buttons import Buttons, gamepad

_VARIABLE = "SDL_GAMECONTROLLERCONFIG"
# GLFW passes over any other line, or any other part of one, without a word.
_MAPPING = re.compile(
    r"""
    [0-9a-fA-F]{32}, [^,]{0,127}                # the pad's GUID and its name
    (, ( \w+ : [+-]? ([ab]\d+ | h\d+\.\d+) ~?   # an axis, a button or a hat
       | (platform | crc | hint | type | face | sdk[<>]=) : [^,]*
    ) )+ ,?
    """,
    re.VERBOSE,
)
_LONGEST_MAPPING = 1023  # bytes


class Gamepads:
    """Make it once GLFW has started."""

    def __init__(self) -> None:
        self.notices: list[str] = []  # for the player; whoever shows them removes them
        self._by_slot: dict[int, Buttons] = {}
        self._unmapped: set[str] = set()  # the GUIDs of those that have been named
        for number, line in enumerate(os.environ.get(_VARIABLE, "").splitlines(), start=1):
            self._add_mapping(number, line.strip().encode(errors="replace").decode())

    def poll(self) -> list[Buttons]:
        before = self._by_slot
        self._by_slot = {}
        for slot in range(glfw.JOYSTICK_LAST + 1):
            if state := glfw.get_gamepad_state(slot):
                self._by_slot[slot] = gamepad(state.axes, state.buttons, before.get(slot, Buttons()).held)
            elif glfw.joystick_present(slot):
                self._report_unmapped(slot)
        return list(self._by_slot.values())

    def _add_mapping(self, number: int, line: str) -> None:
        if _MAPPING.fullmatch(line) and len(line.encode()) <= _LONGEST_MAPPING:
            glfw.update_gamepad_mappings(line)
        elif line and not line.startswith("#"):
            self.notices.append(
                f"Line {number} of {_VARIABLE} is not a gamepad mapping that the game can use. "
                "Write it as GUID,name,a:b0,leftx:a0 and so on, with a GUID of 32 hex digits."
            )

    def _report_unmapped(self, slot: int) -> None:
        _, button_count = glfw.get_joystick_buttons(slot)
        guid, name = _text(glfw.get_joystick_guid(slot)), _text(glfw.get_joystick_name(slot))
        if button_count and guid and guid not in self._unmapped:  # Linux lists motion sensors too
            self._unmapped.add(guid)
            self.notices.append(
                f'The gamepad "{name}" has no mapping, so it does nothing. Set {_VARIABLE} to its line '
                f"from SDL_GameControllerDB, and start the game again. Its GUID is {guid}."
            )


def _text(given: bytes | str | None) -> str:
    """glfw is declared to give text, but gives bytes, or None for a pad that has just been unplugged."""
    return given.decode(errors="replace") if isinstance(given, bytes) else given or ""
