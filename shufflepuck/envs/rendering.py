"""The game's own picture of a batch's points. Importing this loads the graphics."""

from collections.abc import Sequence

import numpy as np

from shufflepuck.bots.tell import Tell
from shufflepuck.hud.offscreen import OffscreenView
from shufflepuck.match import Event
from shufflepuck.match.frame import Frame
from shufflepuck.physics.records import Rows
from shufflepuck.render.display import SceneRequest
from shufflepuck.render.gl.gpu import Gpu, offscreen_context
from shufflepuck.table import Table

_SIZE = (640, 368)  # pixels: video encoders want multiples of 16
_QUALITY = "high"
_UNDER_WAY = 1.0  # s added to the clock, or the opponent would make its entrance at the start of every point


class EpisodeRenderer:
    """Keeps a view of each point, since trails and gestures carry on from one picture to the next."""

    def __init__(self, table: Table, names: tuple[str, str]) -> None:
        self._table = table
        self._names = names
        self._gpu = Gpu(offscreen_context())
        self._views: dict[int, OffscreenView] = {}
        self._times: dict[int, float] = {}  # of each point's last picture

    def picture(self, point: int, frame: Frame, events: Sequence[Event], tell: Tell | None) -> Rows:
        _, opponent = self._names
        elapsed = frame.time - self._times.get(point, frame.time)
        self._times[point] = frame.time
        under_way = frame._replace(time=frame.time + _UNDER_WAY)
        request = SceneRequest(self._table, opponent, under_way, max(elapsed, 0.0), events, tell=tell)
        with self._gpu.context:  # another environment may have drawn since
            if point not in self._views:
                self._views[point] = OffscreenView(self._gpu, _SIZE, _QUALITY)
            if elapsed < 0:
                self._views[point].cut()
            return np.array(self._views[point].picture(request, self._names))

    def close(self) -> None:
        self._gpu.context.release()
