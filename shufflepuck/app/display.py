"""Keeps the scene and its picture in step with what the screens ask to show, and picks the quality."""

import contextlib
import math
import statistics
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

import moderngl
import numpy as np

from shufflepuck.match import Event
from shufflepuck.match.frame import Frame
from shufflepuck.render.camera_transition import TRANSITION_TIME, CameraTransition
from shufflepuck.render.designs import PLAIN, Designs
from shufflepuck.render.figures.mesh_cache import preload_meshes
from shufflepuck.render.figures.opponent import ShotTell
from shufflepuck.render.flat.canvas import Box
from shufflepuck.render.gl.gpu import Gpu, GpuTimer, Size
from shufflepuck.render.gl.transforms import Array
from shufflepuck.render.renderer import Renderer
from shufflepuck.render.room.camera import ROOM
from shufflepuck.render.room.stage import appearance
from shufflepuck.render.scene import Cues, Guide, Look, Scene
from shufflepuck.table import Table

_RESIZE_SETTLES = 0.25  # s without a change of size, after which the picture is made again
_REFINING_TIME = 0.009  # s of each frame that go to a picture that is still a draft
_REFINING_SHARE = 0.33  # of the last frame's time, if that is more
_SLOWEST_FRAME = 0.12  # s: a slower frame counts as this long
_LEAST_TRANSITION_STEP = 0.016  # s: the view moves even if the match stands still
_MATCH_OPENING = 0.2  # s of a match, in which it counts as just begun
_MEASURED_FRAMES = 20
_USUAL_REFRESH_RATE = 60.0  # Hz
_GPU_SHARE = 0.7  # of the time between two refreshes, that the GPU may take at high quality
_PATRONS_SHARE = 0.3  # of that time, that Python may spend on posing the patrons

Point = tuple[float, float]  # as shares of the window's width and height, from its top left


class Showing(NamedTuple):
    """What a screen wants behind it."""

    table: Table
    opponent: str
    frame: Frame
    elapsed: float  # s of the match's own time, which a pause stops
    events: Sequence[Event] = ()
    guides: Sequence[Guide] = ()
    covered_below: float = 0.0  # the share of the window's height that the screen covers
    tell: ShotTell | None = None  # of the shot that the opponent is about to play
    in_room: bool = False  # the whole café is shown, with all its patrons
    pointed_at: str | None = None  # a patron's name
    is_speaking: bool = False  # the opponent or, in the room, the patron who is pointed at
    mallet_design: str = PLAIN  # a key of `designs.MALLETS`
    puck_design: str = PLAIN  # a key of `designs.PUCKS`
    latest: Callable[[], Frame] | None = None  # asked in mid-draw, for where the near paddle is by then


class AutoQuality:
    """Starts high, and drops to low if the GPU cannot draw that at the screen's rate."""

    def __init__(self, refresh_rate: float = _USUAL_REFRESH_RATE) -> None:
        self.choice = "high"
        self._longest_frame = _GPU_SHARE / refresh_rate  # s
        self._times: list[float] = []

    @property
    def is_settled(self) -> bool:
        return len(self._times) >= _MEASURED_FRAMES

    def record(self, seconds: float) -> None:
        """Count the time that the GPU took over a frame."""
        self._times.append(seconds)
        if self.is_settled and statistics.median(self._times) > self._longest_frame:
            self.choice = "low"


class Display:
    """A new table makes a new scene. A new size, camera or quality makes only a new picture of it."""

    def __init__(self, gpu: Gpu, is_hurried: bool = True) -> None:
        """A hurried display spreads slow work over many frames. Otherwise each frame is finished in full."""
        self.scene: Scene | None = None
        self.refresh_rate = _USUAL_REFRESH_RATE  # Hz, of the screen that the window is on
        self._gpu = gpu
        self._is_hurried = is_hurried
        self._pictures: dict[bool, Renderer] = {}  # the latest of the room, and the latest at the table
        self._picture: Renderer | None = None  # the one that was last drawn
        self._transition: CameraTransition | None = None
        self._shown: Showing | None = None
        self._is_drafting = is_hurried and gpu.is_software
        self._auto = AutoQuality()
        self._auto_for: tuple[Size, float] | None = None  # the size and the refresh rate that it judges
        self._timer = GpuTimer(gpu.context)
        self._size: Size = (0, 0)
        self._resized_at = 0.0
        self._refined_at = 0.0
        if is_hurried:
            preload_meshes()

    @property
    def is_settled(self) -> bool:
        """Whether the latest frame was the finished picture, and no draft or move of the view."""
        is_draft = self._picture is None or self._picture.is_draft
        return self._is_up_to_date and self._transition is None and not is_draft

    def draw(
        self,
        target: moderngl.Framebuffer,
        size: Size,
        showing: Showing,
        camera: str,
        quality: str,
        is_calm: bool,
    ) -> None:
        """`quality` may be "auto". A calm picture has no shake, no flashes and no move of the view."""
        is_automatic = quality == "auto" and not self._gpu.is_software
        if quality == "auto":
            quality = self._automatic_quality(size) if is_automatic else "low"
        camera = ROOM if showing.in_room else camera
        look = Look(size, camera, quality, showing.covered_below)
        was_up_to_date = self._is_up_to_date
        scene = self._scene_for(showing, look)
        scene.effects.is_calm = is_calm
        scene.cues = Cues(showing.tell, showing.pointed_at, showing.is_speaking)
        scene.bodies.set_designs(Designs(showing.mallet_design, showing.puck_design))
        self._direct(scene, showing, is_calm)

        is_scene_new = was_up_to_date and not self._is_up_to_date
        if self._is_drafting and is_scene_new and self._picture:
            picture = self._picture  # to make both a scene and its picture would hold one frame for too long
        else:
            picture = self._picture = self._picture_of(scene)
        scene.advance(showing.frame, showing.elapsed, showing.events)
        if not self._is_gliding_alone:
            is_timed = is_automatic and not self._auto.is_settled and scene.look == look
            self._draw_picture(picture, target, size, showing, is_timed)
        if self._transition:
            self._transition.draw(target, size, scene.camera)

    def patron_boxes(self) -> dict[str, Box]:
        """As shares of the window, from its top left. There are none unless the room was last drawn."""
        if self.scene is None or not self.scene.is_in_room:
            return {}
        boxes = {}
        for name, patron in self.scene.patrons.items():
            seen = self.scene.camera.to_screen(patron.outline)
            (left, bottom), (right, top) = seen.min(axis=0).tolist(), seen.max(axis=0).tolist()
            boxes[name] = Box(left, 1 - top, right - left, top - bottom)
        return boxes

    def speech_anchor(self) -> Point | None:
        """The middle of the opponent's head, or of the patron's who is pointed at. None until a draw."""
        if self.scene is None:
            return None
        [head] = _in_window(self.scene, np.array([(*self.scene.speaker().position_of("head"), 1)]))
        return head

    def surface_outline(self) -> list[Point]:
        """The playing surface's corners: near left, near right, far right, far left. Empty until a draw."""
        if self.scene is None:
            return []
        x, y = self.scene.stage.half_width, self.scene.stage.half_length
        return _in_window(self.scene, np.array([(-x, -y, 0, 1), (x, -y, 0, 1), (x, y, 0, 1), (-x, y, 0, 1)]))

    def release(self) -> None:
        while self._pictures:
            self._pictures.popitem()[1].release()
        self.scene = None
        self._picture = None
        self._transition = None
        self._shown = None

    @property
    def _is_up_to_date(self) -> bool:
        return self._picture is not None and self._picture.scene is self.scene

    @property
    def _is_gliding_alone(self) -> bool:
        """Then the table's own picture is hidden, so the time that it would take goes to refining it."""
        return self._transition is not None and self._transition.opacity == 1

    def _automatic_quality(self, size: Size) -> str:
        """It is judged afresh for each size of window and each screen."""
        if self._auto_for != (size, self.refresh_rate):
            self._auto_for = size, self.refresh_rate
            self._auto = AutoQuality(self.refresh_rate)
        return self._auto.choice

    def _draw_picture(
        self, picture: Renderer, target: moderngl.Framebuffer, size: Size, showing: Showing, is_timed: bool
    ) -> None:
        """The halves are timed apart, since the GPU stands idle between them."""
        timing = self._timer.timing if is_timed else contextlib.nullcontext
        keeps_pace = self._is_hurried and not self._gpu.is_software
        with timing():
            picture.draw_background(
                target, size, _PATRONS_SHARE / self.refresh_rate if keeps_pace else math.inf
            )
        if showing.latest:
            self._gpu.context.finish()  # or else the driver would do that work after the question
            picture.scene.bodies.near.put(showing.latest().near)
        with timing():
            picture.draw_foreground(target, size, showing.guides)
        if is_timed:
            self._auto.record(self._timer.take())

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

    def _direct(self, scene: Scene, showing: Showing, is_calm: bool) -> None:
        """Start or carry on the move to the table, and the opponent's entrance."""
        before = self._shown
        self._shown = showing
        if self._transition:
            self._transition.advance(max(showing.elapsed, _LEAST_TRANSITION_STEP))
        if showing.in_room or (self._transition and self._transition.is_over):
            self._transition = None
        if showing.in_room:
            return
        if before and before.in_room and not is_calm:
            self._transition = CameraTransition(self._gpu, self._pictures[True])
        if _is_new_match(before, showing):
            scene.figure.enter(after=TRANSITION_TIME / 2 if self._transition else 0.0)

    def _picture_of(self, scene: Scene) -> Renderer:
        picture = self._pictures.get(scene.is_in_room)
        if picture and picture.scene is scene and picture.look == scene.look:
            picture.refine(self._refining_time())
            return picture
        is_draft = self._is_drafting and bool(self._pictures)  # before the first, there is nothing to hold up
        if picture:
            self._pictures.pop(scene.is_in_room).release()
        self._pictures[scene.is_in_room] = Renderer(self._gpu, scene, self._is_hurried, is_draft)
        return self._pictures[scene.is_in_room]

    def _refining_time(self) -> float:
        """Where frames are slow anyway, a fixed time in each would leave a draft on show for too long."""
        now = time.perf_counter()
        last_frame = min(now - self._refined_at, _SLOWEST_FRAME)
        self._refined_at = now
        least = 2 * _REFINING_TIME if self._is_gliding_alone else _REFINING_TIME
        return max(least, _REFINING_SHARE * last_frame)


def _is_new_match(before: Showing | None, showing: Showing) -> bool:
    """Or a new opponent in the old one."""
    has_just_begun = showing.frame.time < _MATCH_OPENING
    if before is None:
        return has_just_begun
    has_begun_again = has_just_begun and showing.frame.time < before.frame.time
    return has_begun_again or before.in_room or before.opponent != showing.opponent


def _in_window(scene: Scene, points: Array) -> list[Point]:
    return [(across, 1 - up) for across, up in scene.camera.to_screen(points).tolist()]
