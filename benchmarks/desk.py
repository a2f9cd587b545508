"""An X display from the outside: moving its mouse, and reading a row of a window's pixels.

xdotool takes milliseconds to start, which is too long for timing a frame, so this calls Xlib itself.
"""

import ctypes
import ctypes.util

import numpy as np
from numpy.typing import NDArray

_ALL_PLANES = ctypes.c_ulong(-1)
_WHOLE_PIXELS = 2  # Xlib's ZPixmap
_BYTES_PER_PIXEL = 4


class _Image(ctypes.Structure):
    """The start of Xlib's XImage."""

    _fields_ = (
        ("width", ctypes.c_int),
        ("height", ctypes.c_int),
        ("offset", ctypes.c_int),
        ("format", ctypes.c_int),
        ("data", ctypes.c_void_p),
    )


class Desk:
    def __init__(self) -> None:
        self._xlib = ctypes.CDLL(ctypes.util.find_library("X11"))
        self._xtest = ctypes.CDLL(ctypes.util.find_library("Xtst"))
        self._xlib.XOpenDisplay.restype = ctypes.c_void_p
        self._xlib.XGetImage.restype = ctypes.POINTER(_Image)
        self._display = ctypes.c_void_p(self._xlib.XOpenDisplay(None))
        if not self._display:
            raise SystemExit("There is no X display. Run this under xvfb-run.")

    def move_mouse(self, counts: int) -> None:
        """To the right."""
        self._xtest.XTestFakeRelativeMotionEvent(self._display, counts, 0, ctypes.c_ulong(0))
        self._xlib.XFlush(self._display)

    def row_of(self, window: int, y: int, width: int) -> NDArray[np.int16]:
        """The blue, green and red of each pixel, as they are on the screen now."""
        image = self._xlib.XGetImage(
            self._display, ctypes.c_ulong(window), 0, y, width, 1, _ALL_PLANES, _WHOLE_PIXELS
        )
        content = ctypes.string_at(image.contents.data, width * _BYTES_PER_PIXEL)
        self._xlib.XDestroyImage(image)
        return np.frombuffer(content, np.uint8).reshape(width, _BYTES_PER_PIXEL)[:, :3].astype(np.int16)
