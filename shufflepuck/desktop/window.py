"""The real window. It turns GLFW's events into `Inputs`.

moderngl-window opens and closes it, and passes on the keys, the wheel and minimising. The rest is asked of
GLFW itself, because moderngl-window:

- rounds the pointer to whole pixels, knows three mouse buttons, and reports neither focus nor gamepads;
- has no names for many of the keys that can be bound;
- goes fullscreen only on the first monitor, and misses a resize that comes from the desktop's scaling;
- polls as it swaps, which is too early for fresh input, and times frames by a clock that can be set back.
"""

import math
import os
import re
import sys
import time
from typing import Any

import glfw
import moderngl
from moderngl_window.context.glfw import Window as GlfwWindow
from PIL import Image

from shufflepuck.desktop.bindings import Bindings
from shufflepuck.desktop.buttons import KEYS, MOUSE_BUTTONS, Buttons
from shufflepuck.desktop.gamepads import Gamepads
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.desktop.mouse import MOUSE_UNIT, Mouse, Wheel
from shufflepuck.desktop.placement import Border, DesktopRect, fitted, most_covered
from shufflepuck.desktop.window_system import x11_pointer_position
from shufflepuck.render.gl.gpu import GraphicsError, Size

_KEY_NAMES = {getattr(glfw, f"KEY_{name}"): name for name in KEYS}
_BUTTON_NAMES = dict(enumerate(MOUSE_BUTTONS, start=glfw.MOUSE_BUTTON_RIGHT))
_DEFAULT_BINDINGS = Bindings()
_COMMAND_KEYS = {"LEFT_CONTROL", "RIGHT_CONTROL", "LEFT_SUPER", "RIGHT_SUPER"}
_SHIFT_KEYS = {"LEFT_SHIFT", "RIGHT_SHIFT"}
_VAST = 16384  # pixels
_LEAST_REFRESH_RATE = 60  # Hz: a virtual screen may claim to have none
_READ_RATE_EVERY = 1.0  # s


class _ButtonEvents:
    """The events of the keys, or of the mouse's buttons, since the last frame."""

    def __init__(self) -> None:
        self._held: set[str] = set()
        self._pressed: list[str] = []
        self._repeated: list[str] = []

    def record(self, name: str, action: int) -> None:
        if action == glfw.RELEASE:
            self._held.discard(name)
        elif action == glfw.REPEAT:
            self._repeated.append(name)
        else:
            self._held.add(name)
            self._pressed.append(name)

    def holds_any(self, names: set[str]) -> bool:
        return bool(self._held & names)

    def take(self) -> Buttons:
        buttons = Buttons(frozenset(self._held), tuple(self._pressed), tuple(self._repeated))
        self._pressed.clear()
        self._repeated.clear()
        return buttons


class Window:
    def __init__(self, size: Size) -> None:
        self._window = _open(size)
        self._handle = self._window._window
        self.context: moderngl.Context = self._window.ctx
        self.screen: moderngl.Framebuffer = self.context.screen
        self.polled_at = time.perf_counter()
        self._refresh_rate = _LEAST_REFRESH_RATE
        self._rate_read_at = -math.inf
        self._inputs = Inputs()
        self.key_caps: dict[str, str] = {}  # the letter on each key that has one, in this keyboard's layout
        self._keys = _ButtonEvents()
        self._mouse_buttons = _ButtonEvents()
        self.gamepads = Gamepads()
        self._mouse = Mouse()
        self._reported_position = glfw.get_cursor_pos(self._handle)  # of the pointer, in its latest event
        self._wheel = Wheel()
        self._cursor_mode = glfw.CURSOR_NORMAL
        self._blank_cursor = glfw.create_cursor(Image.new("RGBA", (16, 16)), 0, 0)  # type: ignore[arg-type]
        self._windowed_area: DesktopRect | None = None  # to return to, while it is fullscreen
        # On Wayland, a swap that waits for the screen blocks for as long as the window is hidden, and GLFW
        # cannot tell when that is. Nothing tears there, so the game's own pacing serves.
        self.has_vsync: bool = glfw.get_platform() != glfw.PLATFORM_WAYLAND
        self._window.vsync = self.has_vsync
        self._set_callbacks()
        if glfw.raw_mouse_motion_supported():  # while it is captured, without the desktop's acceleration
            glfw.set_input_mode(self._handle, glfw.RAW_MOUSE_MOTION, glfw.TRUE)
        if glfw.get_platform() != glfw.PLATFORM_WAYLAND:  # which has no layout until it has a keyboard
            self._read_key_caps()
        self._fit_to_screen()
        self._window.visible = True

    @property
    def is_closing(self) -> bool:
        return bool(self._window.is_closing)

    @property
    def size(self) -> Size:
        """In pixels. It may be zero while the window is minimised."""
        width, height = glfw.get_framebuffer_size(self._handle)
        return width, height

    @property
    def refresh_rate(self) -> int:
        """In Hz, of the screen that the window is on. Asking takes too long to do in every frame."""
        if time.perf_counter() - self._rate_read_at > _READ_RATE_EVERY:
            self._rate_read_at = time.perf_counter()
            monitor = self._monitor()
            mode = glfw.get_video_mode(monitor) if monitor else None
            self._refresh_rate = max(_LEAST_REFRESH_RATE, mode.refresh_rate if mode else 0)
        return self._refresh_rate

    def set_fullscreen(self, wanted: bool) -> None:
        if wanted and not self._windowed_area:
            self._enter_fullscreen()
        elif self._windowed_area and not wanted:
            self._move(None, self._windowed_area)
            self._windowed_area = None

    def capture_mouse(self, wanted: bool) -> None:
        """If the system refuses, the pointer's motion still arrives while it is over the window."""
        if not wanted:
            self._mouse.is_absolute = False  # the player may come back with another device
            mode = glfw.CURSOR_NORMAL
        elif self._mouse.is_absolute:
            mode = glfw.CURSOR_CAPTURED  # only held inside the window: it cannot be put back in the middle
        else:
            mode = glfw.CURSOR_DISABLED
        if mode != self._cursor_mode:
            self._cursor_mode = mode
            glfw.set_input_mode(self._handle, glfw.CURSOR, mode)
            cursor: Any = self._blank_cursor if mode == glfw.CURSOR_CAPTURED else None
            glfw.set_cursor(self._handle, cursor)
            self._mouse.expect_jump()

    def poll(self, bindings: Bindings = _DEFAULT_BINDINGS) -> Inputs:
        self._poll_events()
        self.polled_at = time.perf_counter()
        inputs = self._inputs
        self._inputs = Inputs()
        x, y = glfw.get_cursor_pos(self._handle)
        inputs.motion = self._mouse.take_motion(x, y) * self._motion_scale()
        inputs.pointer = self._as_shares(x, y)
        inputs.is_down = bool(glfw.get_mouse_button(self._handle, glfw.MOUSE_BUTTON_LEFT))
        inputs.interpret(bindings, self._keys.take(), self._mouse_buttons.take(), self.gamepads.poll())
        return inputs

    def motion_since_poll(self) -> complex:
        """Of the mouse. The next `poll` still reports it."""
        self._poll_events()
        return self._mouse.motion_so_far * self._motion_scale()

    def copy(self, words: str) -> None:
        glfw.set_clipboard_string(None, words)  # type: ignore[arg-type]

    def paste(self) -> str:
        """Empty unless the clipboard holds text."""
        content: Any = glfw.get_clipboard_string(None)  # type: ignore[arg-type]
        return str(content or b"", errors="replace")

    def show(self) -> None:
        glfw.swap_buffers(self._handle)

    def close(self) -> None:
        self._window.destroy()

    def _poll_events(self) -> None:
        self._mouse.screen_position = None
        if self._cursor_mode == glfw.CURSOR_DISABLED and glfw.get_platform() == glfw.PLATFORM_X11:
            display, window = glfw.get_x11_display(), glfw.get_x11_window(self._handle)  # type: ignore[no-untyped-call]
            self._mouse.screen_position = x11_pointer_position(display, window)  # before GLFW centres it
        glfw.poll_events()

    def _as_shares(self, x: float, y: float) -> tuple[float, float]:
        width, height = glfw.get_window_size(self._handle)
        return x / max(width, 1), y / max(height, 1)

    def _motion_scale(self) -> float:
        """An absolute pointer has only the window to move in, and must reach as far in a small one."""
        if not self._mouse.is_absolute:
            return 1.0
        shorter_side: int = min(glfw.get_window_size(self._handle))
        return max(1.0, MOUSE_UNIT / max(shorter_side, 1))

    def _area(self) -> DesktopRect:
        """Wayland keeps a window's position to itself, and gives zeros."""
        left, top = self._window.position
        width, height = glfw.get_window_size(self._handle)
        return DesktopRect(left, top, width, height)

    def _monitor(self) -> Any:
        """The one that shows most of the window, or None if there is none."""
        monitors = glfw.get_monitors()
        if not monitors:
            return None
        return monitors[most_covered([_work_area(monitor) for monitor in monitors], self._area())]

    def _fit_to_screen(self) -> None:
        """The desktop's scaling may have made the window larger than the screen."""
        monitor = self._monitor()
        if not monitor:
            return
        border = Border(*glfw.get_window_frame_size(self._handle))
        asked = self._area()
        area = fitted(asked, border, _work_area(monitor))
        if area != asked:
            self._window.size = area.width, area.height
            self._window.position = area.left, area.top

    def _enter_fullscreen(self) -> None:
        monitor = self._monitor()
        if monitor:
            self._windowed_area = self._area()
            mode = glfw.get_video_mode(monitor)
            self._move(monitor, DesktopRect(0, 0, *mode.size), mode.refresh_rate)

    def _move(self, monitor: Any, area: DesktopRect, refresh_rate: int = glfw.DONT_CARE) -> None:
        """To fill a monitor or, with none, to an area of the desktop."""
        glfw.set_window_monitor(self._handle, monitor, *area, refresh_rate)
        self._window.vsync = self.has_vsync  # some drivers forget it
        self._mouse.expect_jump()

    def _read_key_caps(self) -> None:
        for key, name in _KEY_NAMES.items():
            letter = None if name.startswith("KP_") else glfw.get_key_name(key, 0)
            if letter and (letter.isalnum() or len(name) == 1):  # "Comma" reads better than its sign
                is_reversible = letter.upper().lower() == letter  # but the capital of ß is SS
                self.key_caps[name] = letter.upper() if is_reversible else letter

    def _set_callbacks(self) -> None:
        self._window.exit_key = None  # both are the player's to bind
        self._window.fullscreen_key = None
        self._window.key_event_func = self._on_key
        self._window.mouse_scroll_event_func = self._on_scroll
        self._window.iconify_func = self._on_minimise
        glfw.set_cursor_pos_callback(self._handle, self._on_move)
        glfw.set_char_callback(self._handle, self._on_character)
        glfw.set_cursor_enter_callback(self._handle, lambda *_: self._mouse.lose_track())
        glfw.set_mouse_button_callback(self._handle, self._on_button)
        glfw.set_window_focus_callback(self._handle, self._on_focus)
        glfw.set_window_size_callback(self._handle, lambda *_: None)  # each frame sets its own viewport

    def _on_key(self, key: int, action: int, _modifiers: object) -> None:
        if not self.key_caps:
            self._read_key_caps()
        if key in _KEY_NAMES:
            self._keys.record(_KEY_NAMES[key], action)
            if action != glfw.RELEASE:
                self._note_editing_key(_KEY_NAMES[key])

    def _note_editing_key(self, name: str) -> None:
        """A shortcut goes by the letter on its key or, where that is not a Latin one, by its place."""
        letter = self.key_caps.get(name, name)
        letter = letter if letter.isascii() else name
        if name == "BACKSPACE":
            self._inputs.typed += "\b"
        elif len(letter) == 1 and self._keys.holds_any(_COMMAND_KEYS):
            self._inputs.shortcuts.append(f"Shift+{letter}" if self._keys.holds_any(_SHIFT_KEYS) else letter)

    def _on_character(self, _handle: Any, code_point: int) -> None:
        self._inputs.typed += chr(code_point)

    def _on_move(self, _handle: Any, x: float, y: float) -> None:
        if self._inputs.clicked and self._inputs.clicked_at is None:
            self._inputs.clicked_at = self._as_shares(*self._reported_position)
        self._reported_position = x, y
        self._mouse.moved_to(x, y)

    def _on_button(self, _handle: Any, button: int, action: int, _modifiers: int) -> None:
        if button in _BUTTON_NAMES:
            self._mouse_buttons.record(_BUTTON_NAMES[button], action)
        elif action == glfw.PRESS:
            self._inputs.clicked = True

    def _on_scroll(self, _sideways: float, scroll: float) -> None:
        self._inputs.wheel += self._wheel.notches(scroll, time.perf_counter())

    def _on_focus(self, _handle: Any, has_focus: int) -> None:
        """On X11, a new window may lose it and get it back at once, which must not pause a match."""
        self._inputs.lost_focus = not has_focus

    def _on_minimise(self, is_minimised: bool) -> None:
        if is_minimised:
            self._inputs.lost_focus = True


def _work_area(monitor: Any) -> DesktopRect:
    """The monitor without its taskbar, in the units of a window's size."""
    left, top, width, height = glfw.get_monitor_workarea(monitor)
    if glfw.get_platform() != glfw.PLATFORM_WAYLAND:
        return DesktopRect(left, top, width, height)
    scale, _ = glfw.get_monitor_content_scale(monitor)  # only there is it given in pixels
    return DesktopRect(left, top, int(width / scale), int(height / scale))


def _open(size: Size) -> GlfwWindow:
    # Wayland has no say in a window's position or icon, and calls that an error.
    glfw.ERROR_REPORTING = {glfw.FEATURE_UNAVAILABLE: "ignore", None: "raise"}  # type: ignore[assignment]
    try:
        window = GlfwWindow(
            title="ShufflePuck",
            gl_version=(3, 3),
            size=size,
            vsync=True,
            visible=False,  # until it has been fitted to the screen
            samples=0,
            context_creation_func=_context,
        )
    except Exception as error:  # moderngl-window and glcontext raise all sorts
        cause = re.sub(r"^\(\d+\) b'(.*)'$", r"\1", str(error))  # GLFW's read: (65550) b'cause'
        raise GraphicsError(_failure_message(cause)) from None
    glfw.ERROR_REPORTING = "ignore"  # once it is open, a refused request is no reason to stop
    return window


def _context() -> moderngl.Context:
    """moderngl reads the screen's size once, from the scissor box, and clips every copy to it.

    So it is told that the screen is vast, and each frame sets the viewport to the window's true size.
    """
    moderngl.create_context(require=330).screen.scissor = 0, 0, _VAST, _VAST
    moderngl.init_context()  # a second `create_context` would look for GLX, which Wayland has not
    return moderngl.get_context()


def _failure_message(cause: str) -> str:
    names_a_display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    has_no_display = not names_a_display or "display" in cause.lower()
    if sys.platform == "linux" and has_no_display:
        return f"there is no display to open a window on ({cause}). Run this from a desktop, or set DISPLAY."
    mend = "Update the graphics driver"
    if sys.platform == "linux":
        mend += "; on Debian or Ubuntu, install libgl1, libegl1 and libgl1-mesa-dri"
    return f"the window needs OpenGL 3.3, which is not available ({cause}). {mend}."
