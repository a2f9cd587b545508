"""Keeps the scene and its picture in step with what the screens ask to show, and picks the quality."""

import contextlib
import statistics
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import moderngl
import numpy as np

from shufflepuck.match import Event
from shufflepuck.match.frame import Frame
from shufflepuck.render.designs import PLAIN, Designs
from shufflepuck.render.flat.canvas import Box
from shufflepuck.render.gl.gpu import Gpu, Size
from shufflepuck.render.gl.transforms import Array
from shufflepuck.render.picture.picture import Picture
from shufflepuck.render.room.camera import ROOM
from shufflepuck.render.room.stage import appearance
from shufflepuck.render.scene import Guide, Look, Scene
from shufflepuck.table import Table

_RESIZE_SETTLES = 0.25  # s without a change of size, after which the picture is made again
_MEASURED_FRAMES = 20  # at each quality that is tried
_QUICK_FRAME = {"low": 0.004, "high": 0.012}  # s: at low to try high, and at high to stay


Point = tuple[float, float]  # as shares of the window's width and height, from its top left
Acting = tuple[
    bool, float, float
]  # is_signature, side from -1 to 1 in the opponent's own frame, seconds_left


class Showing(NamedTuple):
    """What a screen wants behind it."""

    table: Table
    opponent: str
    frame: Frame
    elapsed: float  # s of the match's own time, which a pause stops
    events: Sequence[Event] = ()
    guides: Sequence[Guide] = ()
    covered_below: float = 0.0  # the share of the window's height that the screen covers
    tell: Acting | None = None  # of the shot that the opponent is about to play
    in_room: bool = False  # the whole café is shown, with all its patrons
    pointed_at: str | None = None  # a patron's name
    is_speaking: bool = False  # the opponent or, in the room, the patron who is pointed at
    mallet_design: str = PLAIN  # a key of `designs.MALLETS`
    puck_design: str = PLAIN  # a key of `designs.PUCKS`


class AutoQuality:
    """Starts low. Tries high if low is very quick, and keeps it only if that is quick too."""

    def __init__(self) -> None:
        self.choice = "low"
        self.is_settled = False
        self._times: list[float] = []

    def record(self, seconds: float) -> None:
        """Count the time that a frame took."""
        self._times.append(seconds)
        if len(self._times) < _MEASURED_FRAMES:
            return
        is_quick = statistics.median(self._times) < _QUICK_FRAME[self.choice]
        self._times.clear()
        self.is_settled = self.choice == "high" or not is_quick
        self.choice = "high" if is_quick else "low"


class Display:
    """A new table makes a new scene. A new size, camera or quality makes only a new picture of it."""

    def __init__(self, gpu: Gpu) -> None:
        self.scene: Scene | None = None
        self._picture: Picture | None = None
        self._gpu = gpu
        self._auto = AutoQuality()
        self._size: Size = (0, 0)
        self._resized_at = 0.0

    def draw(
        self,
        target: moderngl.Framebuffer,
        size: Size,
        showing: Showing,
        camera: str,
        quality: str,
        is_calm: bool,
    ) -> None:
        """`quality` may be "auto". A calm picture has no shake and no flashes."""
        is_automatic = quality == "auto"
        camera = ROOM if showing.in_room else camera
        look = Look(size, camera, self._auto.choice if is_automatic else quality, showing.covered_below)
        scene = self._scene_for(showing, look)
        scene.effects.is_calm = is_calm
        scene.bodies.set_designs(Designs(showing.mallet_design, showing.puck_design))
        picture = self._picture_of(scene)
        is_measured = is_automatic and not self._auto.is_settled
        with self._measuring() if is_measured else contextlib.nullcontext():
            scene.advance(showing.frame, showing.elapsed, showing.events)
            picture.draw(target, size, showing.guides)

    def patron_boxes(self) -> dict[str, Box]:
        """As shares of the window, from its top left. There are none unless the room was last drawn."""
        if self.scene is None or self.scene.look.camera != ROOM:
            return {}
        boxes = {}
        for name, corners in self.scene.patron_corners().items():
            xs, ys = zip(*_in_window(self.scene, corners), strict=True)
            boxes[name] = Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
        return boxes

    def speech_anchor(self) -> Point | None:
        """The middle of the opponent's head, once something has been drawn."""
        if self.scene is None:
            return None
        [head] = _in_window(self.scene, np.array([(*self.scene.figure.face_position(), 1)]))
        return head

    def surface_outline(self) -> list[Point]:
        """The playing surface's corners: near left, near right, far right, far left. None until a draw."""
        if self.scene is None:
            return []
        x, y = self.scene.stage.half_width, self.scene.stage.half_length
        return _in_window(self.scene, np.array([(-x, -y, 0, 1), (x, -y, 0, 1), (x, y, 0, 1), (-x, y, 0, 1)]))

    def release(self) -> None:
        self._release_picture()
        self.scene = None

    def _scene_for(self, showing: Showing, look: Look) -> Scene:
        if look.size != self._size:
            self._size = look.size
            self._resized_at = time.monotonic()
        table = appearance(showing.table)
        if self.scene is None or self.scene.stage.table != table:
            self.scene = Scene(table, showing.opponent, look)
        if self.scene.opponent != showing.opponent:
            self.scene.set_opponent(showing.opponent)
        if not self._will_do(self.scene.look, look):
            self.scene.set_look(look)
        return self.scene

    def _will_do(self, present: Look, wanted: Look) -> bool:
        """While the window is being resized, a picture of the wrong size is stretched to fit."""
        is_resizing = time.monotonic() - self._resized_at < _RESIZE_SETTLES
        if is_resizing:
            wanted = wanted._replace(size=present.size)
        return present == wanted

    def _picture_of(self, scene: Scene) -> Picture:
        if self._picture is None or self._picture.scene is not scene or self._picture.look != scene.look:
            self._release_picture()
            self._picture = Picture(self._gpu, scene)
        return self._picture

    def _release_picture(self) -> None:
        if self._picture:
            self._picture.release()
            self._picture = None

    @contextlib.contextmanager
    def _measuring(self) -> Iterator[None]:
        self._gpu.context.finish()
        started = time.perf_counter()
        yield
        self._gpu.context.finish()
        self._auto.record(time.perf_counter() - started)


def _in_window(scene: Scene, points: Array) -> list[Point]:
    return [(across, 1 - up) for across, up in scene.camera.to_screen(points).tolist()]
