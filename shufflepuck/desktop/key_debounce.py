"""Keeps the keys that move the paddle from working a screen that appears under the player's fingers."""

from shufflepuck.desktop.inputs import Inputs

# How long the playing keys must rest before they count again.
RELEASED = 0.01  # s: for a screen that the player asked for
SETTLED = 0.3  # s: for one that comes by itself. It is longer than the gap between hurried taps.

_PLAYING = frozenset({"up", "down", "left", "right", "confirm", "hard", "turn left", "turn right", "square"})


class KeyDebounce:
    def __init__(self) -> None:
        self._rested = 0.0  # s since a playing key was last down
        self._rest_needed = 0.0  # s

    def require_rest(self, seconds: float) -> None:
        self._rest_needed = seconds

    def filter(self, inputs: Inputs, elapsed: float) -> None:
        """Call once a frame, before the screen sees its inputs. Clicks and other keys always get through."""
        in_use = set(inputs.pressed).union(*(device.held for device in inputs.devices))
        if self._rested >= self._rest_needed:
            self._rest_needed = 0.0
        else:
            inputs.consume(*_PLAYING)
        self._rested = 0.0 if in_use & _PLAYING else self._rested + elapsed
