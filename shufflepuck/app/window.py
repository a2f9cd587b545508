"""The real window. It turns GLFW's events into `Inputs`."""

import os
import re
import sys
from typing import Any

import glfw
import moderngl
from moderngl_window.context.glfw import Window as GlfwWindow

from shufflepuck.app.inputs import KEYS, Controls, Inputs, gamepad
from shufflepuck.render.gl.gpu import GraphicsError, Size

_MEANINGS = {getattr(glfw, f"KEY_{name}"): meaning for name, meaning in KEYS.items()}
_VAST = 16384  # pixels
_REPEATING = ("up", "down", "left", "right")


class Window:
    def __init__(self, size: Size) -> None:
        # Wayland has no say in a window's position or icon, and calls that an error.
        glfw.ERROR_REPORTING = {glfw.FEATURE_UNAVAILABLE: "ignore", None: "raise"}  # type: ignore[assignment]
        try:
            self._window = GlfwWindow(
                title="ShufflePuck",
                gl_version=(3, 3),
                size=size,
                vsync=True,
                samples=0,
                context_creation_func=_context,
            )
        except Exception as error:  # moderngl-window and glcontext raise all sorts
            raise GraphicsError(_explain(re.sub(r"^\(\d+\) b'(.*)'$", r"\1", str(error)))) from None
        glfw.ERROR_REPORTING = "ignore"  # once it is open, a refused request is no reason to stop
        self.context: moderngl.Context = self._window.ctx
        self._handle = handle = self._window._window
        self.screen: moderngl.Framebuffer = self.context.screen
        self._inputs = Inputs()
        self._keys: set[int] = set()
        self._gamepads: list[Controls] = []
        self._cursor: tuple[float, float] | None = None
        self._is_captured = False
        # moderngl-window's own callbacks truncate the pointer, and quit on Escape.
        glfw.set_key_callback(handle, self._on_key)
        glfw.set_cursor_pos_callback(handle, self._on_cursor)
        glfw.set_cursor_enter_callback(handle, self._on_enter)
        glfw.set_mouse_button_callback(handle, self._on_button)
        glfw.set_scroll_callback(handle, self._on_scroll)
        glfw.set_window_focus_callback(handle, lambda _, has_focus: self._on_away(not has_focus))
        glfw.set_window_iconify_callback(handle, lambda _, is_hidden: self._on_away(is_hidden))
        glfw.set_window_size_callback(handle, lambda *_: None)

    @property
    def is_closing(self) -> bool:
        return bool(glfw.window_should_close(self._handle))

    @property
    def size(self) -> Size:
        """In pixels. It may be zero while the window is minimised."""
        width, height = glfw.get_framebuffer_size(self._handle)
        return width, height

    @property
    def refresh_rate(self) -> int:
        monitor = glfw.get_primary_monitor()
        return max(60, int(glfw.get_video_mode(monitor).refresh_rate)) if monitor else 60

    def set_fullscreen(self, wanted: bool) -> None:
        if wanted != self._window.fullscreen and glfw.get_primary_monitor():
            self._window.fullscreen = wanted
            self._cursor = None

    def capture_mouse(self, wanted: bool) -> None:
        """If the system refuses, the pointer's motion still arrives while it is over the window."""
        if wanted != self._is_captured:
            self._is_captured = wanted
            glfw.set_input_mode(
                self._handle, glfw.CURSOR, glfw.CURSOR_DISABLED if wanted else glfw.CURSOR_NORMAL
            )
            self._cursor = None

    def poll(self) -> Inputs:
        glfw.poll_events()
        inputs, self._inputs = self._inputs, Inputs()
        x, y = glfw.get_cursor_pos(self._handle)
        width, height = glfw.get_window_size(self._handle)
        self._cursor = self._cursor or (x, y)
        inputs.pointer = x / max(width, 1), y / max(height, 1)
        inputs.is_down = bool(glfw.get_mouse_button(self._handle, glfw.MOUSE_BUTTON_LEFT))
        inputs.keyboard = Controls(frozenset(_MEANINGS[key] for key in self._keys))
        states = [glfw.get_gamepad_state(slot) for slot in range(4) if glfw.joystick_is_gamepad(slot)]
        inputs.gamepads = [gamepad(state.axes, state.buttons) for state in states if state]
        for now, before in zip(inputs.gamepads, self._gamepads, strict=False):
            inputs.pressed += sorted(now.held - before.held)
        self._gamepads = inputs.gamepads
        return inputs

    def show(self) -> None:
        glfw.swap_buffers(self._handle)

    def close(self) -> None:
        self._window.destroy()

    def _on_key(self, _: Any, key: int, __: int, action: int, ___: int) -> None:
        if meaning := _MEANINGS.get(key):
            (self._keys.discard if action == glfw.RELEASE else self._keys.add)(key)
            if action == glfw.PRESS or (action == glfw.REPEAT and meaning in _REPEATING):
                self._inputs.pressed.append(meaning)

    def _on_cursor(self, _: Any, x: float, y: float) -> None:
        if self._cursor:
            height = max(glfw.get_window_size(self._handle)[1], 1)
            self._inputs.motion += complex(x - self._cursor[0], self._cursor[1] - y) / height
        self._cursor = x, y

    def _on_enter(self, *_: Any) -> None:
        self._cursor = None  # it may come back in anywhere, and the paddle must not jump

    def _on_button(self, _: Any, button: int, action: int, __: int) -> None:
        if action == glfw.PRESS and button == glfw.MOUSE_BUTTON_LEFT:
            self._inputs.clicked = True
        elif action == glfw.PRESS:
            self._inputs.pressed.append("right click")

    def _on_scroll(self, _: Any, __: float, notches: float) -> None:
        self._inputs.wheel += notches

    def _on_away(self, is_away: int) -> None:
        self._inputs.lost_focus |= bool(is_away)


def _context() -> moderngl.Context:
    """moderngl reads the screen's size once, from the scissor box, and clips every copy to it.

    So it is told that the screen is vast, and each frame sets the viewport to the window's true size.
    """
    moderngl.create_context(require=330).screen.scissor = 0, 0, _VAST, _VAST
    return moderngl.create_context(require=330)


def _explain(cause: str) -> str:
    has_no_display = (
        not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")) or "display" in cause.lower()
    )
    if sys.platform == "linux" and has_no_display:
        return f"there is no display to open a window on ({cause}). Run this from a desktop, or set DISPLAY."
    return (
        f"the window needs OpenGL 3.3, which is not available ({cause}). Update the graphics driver; "
        "on Debian or Ubuntu, install libgl1 and libgl1-mesa-dri."
    )
