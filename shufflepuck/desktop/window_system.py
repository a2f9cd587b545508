"""Linux's two window systems: which to use, and what GLFW does not tell of X11."""

import ctypes
import functools
import os


def choose_window_system() -> None:
    """glfw goes by XDG_SESSION_TYPE, which is unset or wrong over ssh, in WSL and in a nested desktop.

    Where only one system has a display, that one is the answer. Call this before glfw is imported.
    """
    has_wayland = bool(os.environ.get("WAYLAND_DISPLAY"))
    has_x11 = bool(os.environ.get("DISPLAY"))
    if has_wayland != has_x11:
        os.environ.setdefault("PYGLFW_LIBRARY_VARIANT", "wayland" if has_wayland else "x11")


def x11_pointer_position(display: int, window: int) -> tuple[int, int]:
    """In pixels of the screen. While GLFW has captured the pointer, it gives only a made-up position."""
    x, y = ctypes.c_int(), ctypes.c_int()
    unused = ctypes.byref(ctypes.c_ulong())
    results = unused, unused, ctypes.byref(x), ctypes.byref(y), unused, unused, unused
    _xlib().XQueryPointer(ctypes.c_void_p(display), ctypes.c_ulong(window), *results)
    return x.value, y.value


@functools.cache
def _xlib() -> ctypes.CDLL:
    return ctypes.CDLL("libX11.so.6")
