"""The game's picture, with no window."""

from PIL import Image

from shufflepuck.hud.banner import Banner
from shufflepuck.hud.scoreboard import hud_for
from shufflepuck.render.display import Display, SceneRequest
from shufflepuck.render.draw2d.canvas import Canvas
from shufflepuck.render.gl.gpu import Gpu, Pool, Size


class OffscreenView:
    """Draws the frames of one match: the table as its near player sees it, the scores and the banner."""

    def __init__(self, gpu: Gpu, size: Size, quality: str, is_calm: bool = True) -> None:
        """A calm picture has no shake and no flashes."""
        self._is_calm = is_calm
        self._quality = quality
        pool = Pool(gpu)
        self._target = pool.target(size)
        self._canvas = Canvas(gpu, pool)
        self._display = Display(gpu, is_real_time=False)
        self._banner = Banner()

    def picture(self, showing: SceneRequest, names: tuple[str, str]) -> Image.Image:
        size = self._target.size
        self._canvas.begin(size)
        hud = hud_for(self._canvas, "player", has_hints=False)
        showing = showing._replace(covered_below=hud.covered_below)
        self._display.draw(self._target, size, showing, "player", self._quality, self._is_calm)

        hud.scores(showing.frame, showing.table, names)
        self._banner.update(self._canvas, hud, showing, self._is_calm)
        self._canvas.draw()

        bottom_up = Image.frombytes("RGB", size, self._target.read())
        return bottom_up.transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def cut(self) -> None:
        """The next picture is of another moment, so the banner does not linger into it."""
        self._banner = Banner()
