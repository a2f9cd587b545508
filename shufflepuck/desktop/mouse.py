"""From what the pointer and the wheel report to how far the player has moved them."""

import math

MOUSE_UNIT = 720  # counts of the mouse, or pixels: the unit of its motion, whatever the window's size
_SETTLING_FRAMES = 2
_IMPOSSIBLE_STEP = 4000  # counts in one report: 8 m/s, for a mouse of 1600 dpi that reports at 125 Hz

_WHEEL_STEP = 1 / 8  # notches: the finest that a wheel reports
_SWIPE_GAP = 0.15  # s with no scrolling, which ends a swipe
_SCROLL_PER_NOTCH = 15  # of a swipe, in GLFW's units, which are about ten pixels
_MOST_SWIPE_NOTCHES = 3


class Mouse:
    """A mouse reports steps. A tablet, or a virtual machine's pointer, is absolute: it reports positions.

    On X11, GLFW 3.4 adds up raw reports as if all were steps. This class notices when they are not, and the
    window then stops reading the pointer raw.
    """

    def __init__(self) -> None:
        self.is_absolute = False
        self.screen_position: tuple[int, int] | None = None  # the true one, while X11 gives raw reports
        self._position: complex | None = None
        self._motion = 0j
        self._unsettled_frames = 0

    def moved_to(self, x: float, y: float) -> None:
        position = complex(x, -y)
        if self._position is not None:
            step = position - self._position
            self._motion += step
            if not self._unsettled_frames and self._is_a_position(step.real, -step.imag):
                self.is_absolute = True
                self.expect_jump()
        self._position = position

    def lose_track(self) -> None:
        """The pointer has left the window, and may come back in anywhere."""
        self._position = None

    def expect_jump(self) -> None:
        """The desktop is about to move the pointer itself. It reports that as motion, at times late."""
        self._unsettled_frames = _SETTLING_FRAMES

    @property
    def motion_so_far(self) -> complex:
        """What `take_motion` has gathered for the next frame."""
        return 0j if self._unsettled_frames else self._motion / MOUSE_UNIT

    def take_motion(self, x: float, y: float) -> complex:
        """Once a frame, given where the pointer is now: its motion in units of `MOUSE_UNIT`. Up is +j."""
        motion = self.motion_so_far
        self._motion = 0j
        if self._unsettled_frames:
            self._unsettled_frames -= 1
            # An absolute pointer goes on from where the hand is, wherever the desktop has put it.
            self._position = None if self.is_absolute else complex(x, -y)
        return motion

    def _is_a_position(self, right: float, down: float) -> bool:
        """A device gives one in its own units, up to 32767 or more, and a remote desktop in pixels."""
        if self.screen_position is None or min(right, down) <= 0:
            return False
        x, y = self.screen_position  # it is held inside the window, so one of the two may be cut short
        return right == x or down == y or math.hypot(right, down) > _IMPOSSIBLE_STEP


class Wheel:
    """A wheel's notches count in full. A trackpad's swipe, which GLFW reports as dozens, counts as 1 to 3."""

    def __init__(self) -> None:
        self._scrolled_at = -math.inf
        self._distance = 0.0  # since the scrolling began
        self._counted = 0.0  # notches
        self._is_swipe = False

    def notches(self, scroll: float, now: float) -> float:
        """For one of GLFW's scroll events, at a time in seconds."""
        if not scroll:  # it was sideways
            return 0.0
        if now - self._scrolled_at > _SWIPE_GAP or scroll * self._distance < 0:
            self._distance = self._counted = 0.0
            self._is_swipe = False
        self._scrolled_at = now
        self._distance += scroll
        self._is_swipe = self._is_swipe or scroll % _WHEEL_STEP != 0
        due = abs(self._distance)
        if self._is_swipe:
            due = min(1 + due // _SCROLL_PER_NOTCH, _MOST_SWIPE_NOTCHES)
        fresh = max(0.0, due - self._counted)
        self._counted += fresh
        return math.copysign(fresh, scroll)
