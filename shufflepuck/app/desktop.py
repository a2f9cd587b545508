"""Which of Linux's two window systems to use. This must be settled before glfw is imported."""

import os


def choose_window_system() -> None:
    """glfw goes by XDG_SESSION_TYPE, which is unset or wrong over ssh, in WSL and in a nested desktop.

    Where only one system has a display, that one is the answer.
    """
    has_wayland = bool(os.environ.get("WAYLAND_DISPLAY"))
    has_x11 = bool(os.environ.get("DISPLAY"))
    if has_wayland != has_x11:
        os.environ.setdefault("PYGLFW_LIBRARY_VARIANT", "wayland" if has_wayland else "x11")
