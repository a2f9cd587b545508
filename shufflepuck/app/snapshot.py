"""The game's picture, with no window."""

from PIL import Image

from shufflepuck.app import hud
from shufflepuck.app.bout import Bout
from shufflepuck.app.display import Display, Showing
from shufflepuck.app.inputs import Inputs
from shufflepuck.render.flat.canvas import Canvas
from shufflepuck.render.gl.gpu import Gpu, Pool, Size, offscreen_context

_FRAME = 0.016  # s
_LONGEST_WAIT = 1500  # frames


class Studio:
    """Films a bout."""

    def __init__(self, bout: Bout, size: Size, quality: str) -> None:
        self._gpu = gpu = Gpu(offscreen_context())
        pool = Pool(gpu)
        self._bout, self._quality = bout, quality
        self._target, self._canvas, self._display = pool.target(size), Canvas(gpu, pool), Display(gpu)
        self._banner = hud.Banner()

    def film(self, elapsed: float) -> Image.Image:
        bout, canvas, size = self._bout, self._canvas, self._target.size
        events = bout.advance(Inputs(), 1, elapsed)
        showing = Showing(bout.match.table, bout.names[1], bout.frame, elapsed, events)
        self._display.draw(self._target, size, showing, "player", self._quality, is_calm=True)
        canvas.begin(size)
        hud.scores(canvas, showing.frame, showing.table, bout.names)
        self._banner.react(events, showing.frame, showing.table)
        self._banner.draw(canvas, elapsed)
        canvas.draw()
        return Image.frombytes("RGB", size, self._target.read()).transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def close(self) -> None:
        self._gpu.context.release()


def snapshot(bout: Bout, size: Size, quality: str) -> Image.Image:
    """A moment when the opponent has just shot."""
    studio = Studio(bout, size, "high" if quality == "auto" else quality)
    for _ in range(_LONGEST_WAIT):
        events = bout.advance(Inputs(), 1, _FRAME)
        if (
            any(event.kind == "strike" and event.side == "far" for event in events)
            and bout.match.view("near").puck.velocity.y < -1
        ):
            break
    pictures = [studio.film(elapsed) for elapsed in (0, 0.04, 0.04, 0.04)]  # the trail needs a past
    studio.close()
    return pictures[-1]
