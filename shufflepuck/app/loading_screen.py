"""What the window shows on a first start, whenever it must wait for the shaders or for the physics."""

import contextlib
import os
import time

from shufflepuck.bots.kernel.rollout import prepare_kernels
from shufflepuck.desktop.window import Window
from shufflepuck.physics.compiler import share_compiled
from shufflepuck.render import palette
from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.render.figures.mesh_cache import preload_meshes
from shufflepuck.render.gl.gpu import Gpu, Pool
from shufflepuck.render.shader_warmup import warm_up_marker, warm_up_shaders

_FRAME_LENGTH = 0.1  # s. More frames would take time from the compiler.
_SHADERS_SHARE = 0.3  # of the bar
_BAR_WIDTH = 380  # in the canvas's units
_BAR_HEIGHT = 8
_TITLE_COLOUR = "#ff5a9c"


class PlayerLeft(SystemExit):
    """The window was closed during a wait."""


class LoadingScreen:
    def __init__(self, window: Window, gpu: Gpu) -> None:
        self._window = window
        self._gpu = gpu
        self._canvas: Canvas | None = None  # its own, since a wait may fall in the middle of a frame
        self._shaders_done = 1.0  # a share
        self._shown_at = 0.0

    def open(self) -> None:
        """Give the new window a colour and, on the first start, make all that drawing needs."""
        self._clear()
        self._window.show()
        marker = warm_up_marker(self._gpu)
        if os.path.exists(marker):
            return
        preload_meshes()
        warm_up_shaders(self._gpu, self._window.screen, self._show_warm_up)
        self._shaders_done = 1.0
        with contextlib.suppress(OSError):
            marker.parent.mkdir(parents=True, exist_ok=True)
            marker.touch()

    def wait_for_physics(self) -> None:
        """For all that a match needs, so that play does not stop again. It shows at least one frame."""
        while True:
            self._show("Compiling the physics.")
            if prepare_kernels():
                return
            time.sleep(_FRAME_LENGTH)

    def _show_warm_up(self, share: float) -> None:
        self._shaders_done = share
        if time.perf_counter() - self._shown_at > _FRAME_LENGTH:
            self._show("Opening the café.")

    def _show(self, doing: str) -> None:
        window = self._window
        if window.poll().consume("back") or window.is_closing:
            raise PlayerLeft
        if min(window.size) == 0:
            return
        canvas = self._canvas = self._canvas or Canvas(self._gpu, Pool(self._gpu))
        physics_done = 1.0 if prepare_kernels() else share_compiled()
        self._clear()
        canvas.begin(window.size)
        _draw(canvas, doing, _SHADERS_SHARE * self._shaders_done + (1 - _SHADERS_SHARE) * physics_done)
        canvas.draw()
        window.show()
        self._shown_at = time.perf_counter()

    def _clear(self) -> None:
        screen = self._window.screen
        screen.viewport = 0, 0, *self._window.size
        screen.use()
        screen.clear(*palette.srgb(palette.PANEL))


def _draw(canvas: Canvas, doing: str, share: float) -> None:
    x, y = canvas.width / 2, canvas.height / 2
    canvas.text("ShufflePuck", x, y - 50, 64, _TITLE_COLOUR, bold=True, align=0.5)
    filled = _BAR_HEIGHT + (_BAR_WIDTH - _BAR_HEIGHT) * share
    left, top = x - _BAR_WIDTH / 2, y + 20
    canvas.panel(Rect(left, top, _BAR_WIDTH, _BAR_HEIGHT), palette.BUTTON)
    canvas.panel(Rect(left, top, filled, _BAR_HEIGHT), palette.NEAR)
    canvas.text(f"{doing} This happens only once.", x, y + 64, 18, palette.MUTED, align=0.5)
