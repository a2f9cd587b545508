"""Keeps the scene and its renderer in step with what the screens ask to show, and picks the quality."""

import contextlib
import math
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

import moderngl
import numpy as np

from shufflepuck.match import Event
from shufflepuck.match.frame import Frame
from shufflepuck.render.camera_transition import TRANSITION_TIME, CameraTransition
from shufflepuck.render.cameras import ROOM, CloseUp
from shufflepuck.render.designs import PLAIN, Designs
from shufflepuck.render.draw2d.canvas import Rect
from shufflepuck.render.figures.opponent import ShotTell
from shufflepuck.render.gl.gpu import Gpu, GpuTimer, Size
from shufflepuck.render.gl.transforms import Array
from shufflepuck.render.quality import USUAL_REFRESH_RATE, AutoQuality
from shufflepuck.render.renderer import Renderer, RendererCache
from shufflepuck.render.room.mugs import NO_WINS, Wins
from shufflepuck.render.room.stage import appearance
from shufflepuck.render.scene import Cues, Guide, Scene, ViewSettings
from shufflepuck.render.software import SoftwareRendererCache
from shufflepuck.table import Table

_RESIZE_SETTLES = 0.25  # s without a change of size, after which the renderer is made again
_LEAST_TRANSITION_STEP = 0.016  # s: the view moves even if the match stands still
_MATCH_OPENING = 0.2  # s of a match, in which it counts as just begun
_PATRONS_SHARE = 0.3  # of the time between two refreshes, that Python may spend on posing the patrons

Point = tuple[float, float]  # as shares of the window's width and height, from its top left


class SceneRequest(NamedTuple):
    """What a screen wants drawn behind it."""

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
    close_up: CloseUp | None = None  # a goal that is seen from a camera of its own
    wins: Wins = NO_WINS  # a change waits for the next view of the room, so that no match is held up by it
    latest: Callable[[], Frame] | None = None  # asked in mid-draw, for where the near paddle is by then


class Display:
    """A new table makes a new scene. A new size, camera or quality makes only a new renderer."""

    def __init__(self, gpu: Gpu, is_real_time: bool = True) -> None:
        """In real time, slow work is spread over many frames. Otherwise each frame is finished in full."""
        self.scene: Scene | None = None
        self.refresh_rate = USUAL_REFRESH_RATE  # Hz, of the screen that the window is on
        self._gpu = gpu
        self._keeps_pace = is_real_time and not gpu.is_software  # with the screen's refreshes
        self._renderers = (SoftwareRendererCache if gpu.is_software else RendererCache)(gpu, is_real_time)
        self._renderer: Renderer | None = None  # the one that drew last
        self._transition: CameraTransition | None = None
        self._shown: SceneRequest | None = None
        self._auto = AutoQuality()
        self._auto_for: tuple[Size, float] | None = None  # the size and the refresh rate that it judges
        self._timer = GpuTimer(gpu.context)
        self._size: Size = (0, 0)
        self._resized_at = 0.0

    @property
    def is_settled(self) -> bool:
        """Whether the latest frame was the finished picture, and no draft or move of the view."""
        renderer = self._renderer
        is_finished = renderer is not None and renderer.scene is self.scene and not renderer.scenery.is_draft
        return is_finished and self._transition is None

    @property
    def is_blurred(self) -> bool:
        return self._renderer is not None and self._renderer.scenery.is_blurred

    def draw(
        self,
        target: moderngl.Framebuffer,
        size: Size,
        request: SceneRequest,
        camera: str,
        quality: str,
        is_calm: bool,
    ) -> None:
        """`quality` may be "auto". A calm picture has no shake, no flashes and no move of the view."""
        is_automatic = quality == "auto" and not self._gpu.is_software
        if quality == "auto":
            quality = self._automatic_quality(size) if is_automatic else "low"
        camera = ROOM if request.in_room else camera
        view = ViewSettings(size, camera, quality, request.covered_below, request.close_up)
        scene = self._scene_for(request, view)
        scene.table = request.table
        scene.effects.is_calm = is_calm or request.in_room
        scene.cues = Cues(request.tell, request.pointed_at, request.is_speaking)
        scene.bodies.set_designs(Designs(request.mallet_design, request.puck_design))
        self._update_transitions(scene, request, is_calm)

        is_covered = self._transition is not None and self._transition.opacity == 1
        self._renderer = self._renderers.for_scene(scene, is_covered)
        scene.advance(request.frame, request.elapsed, request.events)
        if not is_covered:
            is_timed = is_automatic and not self._auto.is_settled and scene.view == view
            self._draw_frame(self._renderer, target, size, request, is_timed)
        if self._transition:
            self._transition.draw(target, size, scene.camera)

    def finish_draft(self) -> None:
        """Do at once what would be spread over the next frames."""
        if self._renderer:
            self._renderer.scenery.refine(math.inf)

    def patron_boxes(self) -> dict[str, Rect]:
        """As shares of the window, from its top left. There are none unless the room was last drawn."""
        if self.scene is None or not self.scene.is_in_room:
            return {}
        boxes = {}
        for name, patron in self.scene.patrons.items():
            seen = self.scene.camera.to_screen(patron.outline)
            (left, bottom), (right, top) = seen.min(axis=0).tolist(), seen.max(axis=0).tolist()
            boxes[name] = Rect(left, 1 - top, right - left, top - bottom)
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
        self._renderers.release()
        self.scene = None
        self._renderer = None
        self._transition = None
        self._shown = None

    def _automatic_quality(self, size: Size) -> str:
        """It is judged afresh for each size of window and each screen."""
        if self._auto_for != (size, self.refresh_rate):
            self._auto_for = size, self.refresh_rate
            self._auto = AutoQuality(self.refresh_rate)
        return self._auto.choice

    def _draw_frame(
        self,
        renderer: Renderer,
        target: moderngl.Framebuffer,
        size: Size,
        request: SceneRequest,
        is_timed: bool,
    ) -> None:
        """The halves are timed apart, since the GPU stands idle between them."""
        timing = self._timer.timing if is_timed else contextlib.nullcontext
        patron_time = _PATRONS_SHARE / self.refresh_rate if self._keeps_pace else math.inf
        with timing():
            renderer.draw_background(target, size, patron_time)
        if request.latest:
            self._gpu.context.finish()  # or else the driver would do that work after the question
            renderer.scene.bodies.near.put(request.latest().near)
        with timing():
            renderer.draw_foreground(target, size, request.guides)
        if is_timed:
            self._auto.record(self._timer.take())

    def _scene_for(self, request: SceneRequest, view: ViewSettings) -> Scene:
        if view.size != self._size:
            self._size = view.size
            self._resized_at = time.monotonic()
        table = appearance(request.table)
        if (
            self.scene is None
            or self.scene.stage.table != table
            or (request.in_room and self.scene.wins != request.wins)
        ):
            self.scene = Scene(table, request.opponent, view, request.wins)
        if self.scene.opponent != request.opponent:
            self.scene.set_opponent(request.opponent)
        if not self._is_good_enough(self.scene.view, view):
            self.scene.set_view(view)
        return self.scene

    def _is_good_enough(self, present: ViewSettings, wanted: ViewSettings) -> bool:
        """While the window is being resized, a picture of the wrong size is stretched to fit."""
        is_resizing = time.monotonic() - self._resized_at < _RESIZE_SETTLES
        if is_resizing:
            wanted = wanted._replace(size=present.size)
        return present == wanted

    def _update_transitions(self, scene: Scene, request: SceneRequest, is_calm: bool) -> None:
        """Start or carry on the move to the table, and the opponent's entrance."""
        before = self._shown
        self._shown = request
        if self._transition:
            self._transition.advance(max(request.elapsed, _LEAST_TRANSITION_STEP))
        if request.in_room or (self._transition and self._transition.is_over):
            self._transition = None
        if request.in_room:
            return
        if before and before.in_room and self._renderers.room and not is_calm:
            self._transition = CameraTransition(self._gpu, self._renderers.room)
        if _is_new_match(before, request):
            scene.figure.enter(after=TRANSITION_TIME / 2 if self._transition else 0.0)


def _is_new_match(before: SceneRequest | None, request: SceneRequest) -> bool:
    """Or a new opponent in the old one."""
    has_just_begun = request.frame.time < _MATCH_OPENING
    if before is None:
        return has_just_begun
    has_begun_again = has_just_begun and request.frame.time < before.frame.time
    return has_begun_again or before.in_room or before.opponent != request.opponent


def _in_window(scene: Scene, points: Array) -> list[Point]:
    return [(across, 1 - up) for across, up in scene.camera.to_screen(points).tolist()]
