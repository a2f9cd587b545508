"""How long each kind of change holds the picture: `python -m benchmarks.changes`, on an X display."""

import statistics
import time
from collections.abc import Sequence
from typing import NamedTuple

from shufflepuck import load_table
from shufflepuck.bots.roster import ROSTER
from shufflepuck.desktop.window import Window
from shufflepuck.match.internal import InternalMatch
from shufflepuck.render.display import Display, SceneRequest
from shufflepuck.render.figures.mesh_cache import preload_meshes
from shufflepuck.render.gl.gpu import Gpu, Pool, Size
from shufflepuck.table.files.library import known_tables

SIZE = (1280, 720)
FRAME_LENGTH = 0.016  # s
LEAST_WATCHED = 0.4  # s after each change, which is longer than a new size takes to settle
FINISHING_FRAMES = 200
ROOM_FRAMES = 200


class View(NamedTuple):
    table: str = "classic"
    opponent: str = "vesper"
    camera: str = "player"
    size: Size = SIZE
    in_room: bool = False


CHANGES = {
    "Room and table": [View(in_room=True), View(), View("quarry", in_room=True), View()],
    "Table": [*(View(table=name) for name in known_tables() if name != "classic"), View()],
    "Opponent": [View(opponent=name) for name in ROSTER],
    "Camera": [View(camera=name) for name in ("high", "overhead", "player")],
    "Size": [View(size=size) for size in ((960, 540), (1100, 700), SIZE)],
}


class Viewer:
    def __init__(self) -> None:
        self.window = Window(SIZE)
        self._gpu = Gpu(self.window.context)
        self._display = Display(self._gpu)

    def frames(self, view: View, least_count: int = 1) -> list[float]:
        """The time of each frame, in ms, from a change to that view until its picture is sharp."""
        table = load_table(view.table)
        frame = InternalMatch(table).frame()._replace(time=1.0)
        showing = SceneRequest(table, view.opponent, frame, FRAME_LENGTH, in_room=view.in_room)
        pool = Pool(self._gpu)
        target = self.window.screen if view.size == SIZE else pool.target(view.size)
        times: list[float] = []
        while len(times) < least_count or sum(times) < 1000 * LEAST_WATCHED or self._display.is_blurred:
            started = time.perf_counter()
            self.window.poll()
            self._display.draw(target, view.size, showing, view.camera, "low", is_calm=False)
            self.window.show()
            self._gpu.context.finish()
            times.append(1000 * (time.perf_counter() - started))
        pool.release()
        return times


def report(kind: str, changes: Sequence[list[float]]) -> None:
    holds = [max(times) for times in changes]
    sharpening = max(sum(times) for times in changes) / 1000
    print(
        f"{kind}: the longest hold is {max(holds):.0f} ms, and the median of {len(holds)} is "
        f"{statistics.median(holds):.0f} ms; all were sharp within {sharpening:.2f} s"
    )


if __name__ == "__main__":
    viewer = Viewer()
    preload_meshes()  # as the game does, just after it opens
    viewer.frames(View())
    for kind, views in CHANGES.items():
        report(kind, [viewer.frames(view) for view in views])
    viewer.frames(View(in_room=True), FINISHING_FRAMES)
    in_room = viewer.frames(View(in_room=True), ROOM_FRAMES)
    *_, p99 = statistics.quantiles(in_room, n=100, method="inclusive")
    print(f"The room: median {statistics.median(in_room):.1f} ms, p99 {p99:.1f} ms")
    viewer.window.close()
