"""The game's picture, with no window."""

from PIL import Image

from shufflepuck.app.banner import Banner
from shufflepuck.app.bout import Bout
from shufflepuck.app.display import Display, Showing
from shufflepuck.app.hud import hud_for
from shufflepuck.app.inputs import Inputs
from shufflepuck.match import Event
from shufflepuck.render.flat.canvas import Canvas
from shufflepuck.render.gl.gpu import Gpu, Pool, Size, offscreen_context

_WAITING_STEP = 0.016  # s
_LONGEST_WAIT = 1500  # steps
_SHOT_SPEED = 1.0  # m/s towards the near end, past which a strike counts as a shot
_RUN_UP_FRAMES = 3  # the trail needs a past
_RUN_UP_STEP = 0.04  # s


class Lens:
    """Takes the pictures of one film: the table as its near player sees it, the scores and the banner."""

    def __init__(self, gpu: Gpu, size: Size, quality: str) -> None:
        self._quality = quality
        pool = Pool(gpu)
        self._target = pool.target(size)
        self._canvas = Canvas(gpu, pool)
        self._display = Display(gpu, is_hurried=False)
        self._banner = Banner()

    def picture(self, showing: Showing, names: tuple[str, str]) -> Image.Image:
        size = self._target.size
        self._canvas.begin(size)
        hud = hud_for(self._canvas, "player", has_hints=False)
        showing = showing._replace(covered_below=hud.covered_below)
        self._display.draw(self._target, size, showing, "player", self._quality, is_calm=True)

        hud.scores(showing.frame, showing.table, names)
        self._banner.react(showing.events, showing.frame, showing.table)
        self._banner.draw(self._canvas, showing.elapsed)
        self._canvas.draw()

        bottom_up = Image.frombytes("RGB", size, self._target.read())
        return bottom_up.transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def cut(self) -> None:
        """The next picture is of another moment, so the banner does not linger into it."""
        self._banner = Banner()


class Studio:
    """Films a bout."""

    def __init__(self, bout: Bout, size: Size, quality: str) -> None:
        self._bout = bout
        self._gpu = Gpu(offscreen_context())
        self._lens = Lens(self._gpu, size, quality)

    def film(self, elapsed: float) -> Image.Image:
        """Play on for that many seconds, and take a picture."""
        bout = self._bout
        events = play_on(bout, elapsed)
        _, opponent = bout.names
        showing = Showing(bout.match.table, opponent, bout.frame, elapsed, events, tell=bout.players.tell)
        return self._lens.picture(showing, bout.names)

    def close(self) -> None:
        self._gpu.context.release()


def play_on(bout: Bout, elapsed: float) -> list[Event]:
    """With nobody at the controls."""
    return bout.advance(Inputs(), sensitivity=1, elapsed=elapsed)


def snapshot(bout: Bout, size: Size, quality: str) -> Image.Image:
    """A moment when the opponent has just shot."""
    studio = Studio(bout, size, "high" if quality == "auto" else quality)
    _wait_for_a_shot(bout)
    picture = studio.film(0.0)
    for _ in range(_RUN_UP_FRAMES):
        picture = studio.film(_RUN_UP_STEP)
    studio.close()
    return picture


def _wait_for_a_shot(bout: Bout) -> None:
    for _ in range(_LONGEST_WAIT):
        events = play_on(bout, _WAITING_STEP)
        has_struck = any(event.kind == "strike" and event.side == "far" for event in events)
        if has_struck and bout.match.view("near").puck.velocity.y < -_SHOT_SPEED:
            return
