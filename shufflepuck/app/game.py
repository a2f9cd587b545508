"""What all screens share. It knows no window: inputs come in, and a picture goes out."""

import abc
import math
from dataclasses import replace

import moderngl

from shufflepuck.app import hud
from shufflepuck.app.bout import Bout, Fixture, Mode
from shufflepuck.app.display import Display, Showing
from shufflepuck.app.gallery import Gallery
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.saved import Progress, Saved, Settings
from shufflepuck.app.widgets import Widgets
from shufflepuck.audio.mixer import Mixer
from shufflepuck.render.flat.canvas import Canvas
from shufflepuck.render.gl.gpu import Gpu, Pool, Size
from shufflepuck.render.room.camera import CAMERAS
from shufflepuck.table.files.library import DEFAULT_TABLE
from shufflepuck.table.files.live import LiveTable

_NOTICE = 0.05  # s per character
_READ = 0.5  # s: an older notice does not follow the player to the next screen


class Screen(abc.ABC):
    captures_mouse = False

    @abc.abstractmethod
    def update(self, game: "Game", inputs: Inputs, elapsed: float) -> Showing:
        """React to a frame's input, lay out the screen on the canvas, and say what is behind it."""


class Game:
    def __init__(self, gpu: Gpu, home: Screen, forced: dict[str, object] | None = None) -> None:
        """`forced` holds settings from the command line, which are not saved."""
        self.notices: list[str] = []
        self._settings, self._progress = Saved(Settings, self.notices), Saved(Progress, self.notices)
        self._forced = dict(forced or {})
        self.settings: Settings = replace(self._settings.value, **self._forced)  # type: ignore[arg-type]
        self.progress = self._progress.value
        self._pool = Pool(gpu)
        self.canvas, self.display, self.mixer = Canvas(gpu, self._pool), Display(gpu), Mixer()
        self.widgets, self.gallery = Widgets(self.canvas, self.mixer.play), Gallery(gpu, self.canvas)
        self.home = self.screen = home
        self.bout: Bout | None = None
        self.wants_to_quit = False
        self._demo: Bout | None = None
        self._showing: Showing | None = None
        self._notice_age = 0.0

    def go(self, screen: Screen) -> None:
        self.screen, self.widgets.focus, self.widgets.dragged = screen, None, None
        if self._notice_age > _READ:
            self._notice_age = math.inf

    def go_home(self) -> None:
        self.end_bout()
        self.go(self.home)

    def start_bout(self, fixture: Fixture, live: LiveTable | None = None) -> Bout:
        self.end_bout()
        self.bout = Bout(fixture, live)
        return self.bout

    def end_bout(self) -> None:
        if self.bout:
            self.bout.close()
            self.bout = None

    def say(self, notice: str) -> None:
        """Show it at once, in place of any other."""
        self.notices[:1], self._notice_age = [notice], 0.0

    def backdrop(self, elapsed: float) -> Showing:
        """A silent demo match, for behind the menus."""
        if self._demo is None or self._demo.match.over:
            self._demo = Bout(Fixture(Mode.DEMO, DEFAULT_TABLE, "vesper"))
        demo = self._demo
        events = demo.advance(Inputs(), 1, elapsed)
        return Showing(demo.match.table, demo.names[1], demo.frame, elapsed, events)

    def update(self, inputs: Inputs, elapsed: float, size: Size) -> None:
        self.canvas.begin(size)
        self.gallery.tidy()
        self._use_shortcuts(inputs)
        self.widgets.begin(inputs)
        screen = self.screen
        self._showing = screen.update(self, inputs, elapsed)
        if self.screen is screen:
            self.widgets.end()
        self._show_notice(elapsed)
        self.mixer.volume = 0.0 if self.settings.mute else self.settings.volume
        if not self.widgets.dragged:
            self._save()

    def draw(self, target: moderngl.Framebuffer, size: Size) -> None:
        if self._showing:
            settings = self.settings
            self.display.draw(
                target, size, self._showing, settings.camera, settings.quality, not settings.shake_and_flashes
            )
        self.canvas.draw()

    def close(self) -> None:
        self.end_bout()
        self._save()
        self.display.release()
        self.gallery.release()
        self._pool.release()

    def _use_shortcuts(self, inputs: Inputs) -> None:
        settings, cameras = self.settings, list(CAMERAS)
        settings.fullscreen ^= inputs.took("fullscreen")
        if inputs.took("mute"):
            settings.mute = not settings.mute
            self.say("Sound off" if settings.mute else "Sound on")
        if inputs.took("camera"):
            settings.camera = cameras[(cameras.index(settings.camera) + 1) % len(cameras)]

    def _show_notice(self, elapsed: float) -> None:
        if self.notices:
            hud.notice(self.canvas, self.notices[0], row=1 if self.bout and self.bout.live.error else 0)
            self._notice_age += elapsed
            if self._notice_age > 1 + _NOTICE * len(self.notices[0]):
                del self.notices[0]
                self._notice_age = 0.0

    def _save(self) -> None:
        self._forced = {
            name: value for name, value in self._forced.items() if getattr(self.settings, name) == value
        }
        unforced = {name: getattr(self._settings.value, name) for name in self._forced}
        self._settings.value = replace(self.settings, **unforced)
        self._settings.save()
        self._progress.save()
