"""What all screens share. It knows no window: inputs come in, and a picture goes out."""

import abc
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import moderngl

from shufflepuck.app import style
from shufflepuck.app.bout import Bout
from shufflepuck.app.controls.buttons import Device
from shufflepuck.app.controls.prompts import Prompts
from shufflepuck.app.display import Display, Showing
from shufflepuck.app.fixture import Fixture
from shufflepuck.app.gallery import Gallery
from shufflepuck.app.hud import hud_for
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.key_guard import KeyGuard
from shufflepuck.app.modes import Mode
from shufflepuck.app.notices import NoticeBoard
from shufflepuck.app.rivalry import Rivalry, rivalry_for
from shufflepuck.app.saved import Saved
from shufflepuck.app.settings import CAMERA_CHOICES, TWO_PLAYER_CAMERA_CHOICES, Settings
from shufflepuck.app.speech import Speech
from shufflepuck.app.widgets import Widgets
from shufflepuck.audio.mixer import Mixer
from shufflepuck.audio.soundscape import Soundscape, Volumes
from shufflepuck.career.progress import Progress
from shufflepuck.render.flat.canvas import Canvas
from shufflepuck.render.gl.gpu import Gpu, Pool, Size
from shufflepuck.render.room.camera import SIDE
from shufflepuck.table.files.library import DEFAULT_TABLE, known_tables
from shufflepuck.table.files.live import LiveTable

_BACKDROP = Fixture(Mode.DEMO, DEFAULT_TABLE, "vesper")
_FOOT_STRIP_HEIGHT = 190  # of what stands on the menu, in a tall window


class Screen(abc.ABC):
    captures_mouse = False
    takes_every_button = False  # otherwise some keys, such as that for the camera, work on every screen
    shows_two_people = False  # though there is no bout
    picks_designs = False  # otherwise those that the player has chosen are shown

    @abc.abstractmethod
    def update(self, game: "Game", inputs: Inputs, elapsed: float) -> Showing:
        """React to a frame's input, lay out the screen on the canvas, and say what is behind it."""


class Game:
    def __init__(self, gpu: Gpu, home: Screen, forced: dict[str, Any] | None = None) -> None:
        """`forced` holds settings from the command line, which are not saved."""
        self._notice_board = NoticeBoard()
        self._saved_settings = Saved(Settings, self.notices)
        self._saved_progress = Saved(Progress, self.notices)
        self._forced = dict(forced or {})
        self.settings = replace(self._saved_settings.value, **self._forced)

        self._pool = Pool(gpu)
        self.canvas = Canvas(gpu, self._pool)
        self.display = Display(gpu)
        self.mixer = Mixer()
        self.soundscape = Soundscape(self.mixer)
        self.widgets = Widgets(self.canvas, self.mixer.play)
        self.gallery = Gallery(gpu, self.canvas)
        self.speech = Speech(self.soundscape.blip)

        self.home = home
        self.screen = home
        self.bout: Bout | None = None
        self.rivalry: Rivalry | None = None  # of a bout against a patron
        self.wants_to_quit = False
        self.late_motion: Callable[[], complex] = complex  # asks how far the mouse has gone since the inputs
        self.key_caps: Mapping[str, str] = {}
        self.device: Device = "mouse"  # that which was used last
        self.camera = self.settings.camera  # of this frame
        self.hud = hud_for(self.canvas, self.camera)
        self._key_guard = KeyGuard()
        self._demo: Bout | None = None
        self._showing: Showing | None = None

    @property
    def notices(self) -> list[str]:
        """Those that wait to be shown."""
        return self._notice_board.waiting

    @property
    def progress(self) -> Progress:
        return self._saved_progress.value

    @property
    def last_table(self) -> str:
        """The one that was last chosen, unless its file has gone."""
        return self.settings.table if self.settings.table in known_tables() else DEFAULT_TABLE

    @property
    def prompts(self) -> Prompts:
        return Prompts(self.settings.controls, self.device, self.key_caps)

    @property
    def camera_choices(self) -> tuple[str, ...]:
        return TWO_PLAYER_CAMERA_CHOICES if self._is_for_two else CAMERA_CHOICES

    @property
    def chosen_camera(self) -> str:
        """Two players have a setting of their own."""
        return self.settings.two_player_camera if self._is_for_two else self.settings.camera

    @chosen_camera.setter
    def chosen_camera(self, camera: str) -> None:
        if self._is_for_two:
            self.settings.two_player_camera = camera
        else:
            self.settings.camera = camera

    @property
    def _is_for_two(self) -> bool:
        return self.bout.traits.has_two_people if self.bout else self.screen.shows_two_people

    def load_progress(self) -> None:
        """Take up what another running game has won."""
        self._saved_progress.load()

    def go(self, screen: Screen, keys_rest: float = 0.0) -> None:
        """The new screen sees none of the playing keys until they have rested for `keys_rest` seconds."""
        self.screen = screen
        self._key_guard.require_rest(keys_rest)
        self.widgets.let_go()
        self.speech.hush()
        self._notice_board.drop_if_read()

    def go_home(self) -> None:
        self.leave_bout_for(self.home)

    def leave_bout_for(self, screen: Screen) -> None:
        self.end_bout()
        self.go(screen)

    def start_bout(self, fixture: Fixture, live: LiveTable | None = None) -> Bout:
        self.end_bout()
        self.bout = Bout(replace(fixture, sparring_level=self.progress.sparring_level), live)
        self.rivalry = rivalry_for(self.bout)
        return self.bout

    def end_bout(self) -> None:
        if self.bout:
            self.bout.close()
            self.bout = None
            self.rivalry = None

    def quit(self) -> None:
        self.wants_to_quit = True

    def say(self, notice: str) -> None:
        self._notice_board.say(notice)

    def backdrop(self, elapsed: float, pointed_at: str | None = None) -> Showing:
        """The room, with a silent demo match at its table, for behind the menus."""
        if self._demo is None or self._demo.match.over:
            self._demo = Bout(_BACKDROP)
        demo = self._demo
        events = demo.advance(Inputs(), sensitivity=1, elapsed=elapsed)
        _, opponent = demo.names
        covered = style.FOOT_MENU_HEIGHT + _FOOT_STRIP_HEIGHT if self.canvas.is_portrait else 0
        return Showing(
            demo.match.table,
            opponent,
            demo.frame,
            elapsed,
            events,
            covered_below=covered / self.canvas.height,
            tell=demo.players.tell,
            in_room=True,
            pointed_at=pointed_at,
        )

    def update(self, inputs: Inputs, elapsed: float, size: Size) -> None:
        self.canvas.begin(size, self.settings.text_size)
        self.gallery.tidy()
        self.device = inputs.device_used or self.device
        if not self.screen.takes_every_button:
            self._use_shortcuts(inputs)
        self._set_camera()
        self._update_screen(inputs, elapsed)
        self._notice_board.draw(self.canvas, elapsed, standing=self.bout.live.error if self.bout else None)
        self._set_sound()
        if not self.widgets.dragged:  # a slider is saved once, when it is let go
            self._save(elapsed)

    def draw(self, target: moderngl.Framebuffer, size: Size) -> None:
        if self._showing:
            settings = self.settings
            is_calm = not settings.shake_and_flashes
            self.display.draw(target, size, self._showing, self.camera, settings.quality, is_calm)
            self.speech.draw(self.canvas, self.display)
        self.canvas.draw()

    def close(self) -> None:
        self.end_bout()
        self._saved_settings.value = self._settings_to_save()
        self._saved_settings.close()
        self._saved_progress.close()
        self.display.release()
        self.gallery.release()
        self._pool.release()

    def _use_shortcuts(self, inputs: Inputs) -> None:
        settings = self.settings
        if inputs.took("fullscreen"):
            settings.fullscreen = not settings.fullscreen
        if inputs.took("mute"):
            settings.mute = not settings.mute
            self.say("Sound off" if settings.mute else "Sound on")
        if inputs.took("camera"):
            choices = self.camera_choices
            self.chosen_camera = choices[(choices.index(self.chosen_camera) + 1) % len(choices)]

    def _set_camera(self) -> None:
        """From the side, a table would be a sliver in a tall window."""
        is_sliver = self.chosen_camera == SIDE and self.canvas.is_portrait
        self.camera = "overhead" if is_sliver else self.chosen_camera
        self.hud = hud_for(self.canvas, self.camera)

    def _update_screen(self, inputs: Inputs, elapsed: float) -> None:
        screen = self.screen
        self._key_guard.filter(inputs, elapsed)
        self.widgets.begin(inputs)
        self.speech.taken = []
        showing = screen.update(self, inputs, elapsed)
        if self.screen is screen:  # the widgets of a screen that has been left must not take the focus
            self.widgets.end()
        if self.screen is not screen or not self.settings.speech:
            self.speech.hush()
        self.speech.advance(elapsed)
        if not screen.picks_designs:
            progress = self.progress
            showing = showing._replace(mallet_design=progress.mallet_design, puck_design=progress.puck_design)
        self._showing = showing._replace(is_speaking=self.speech.is_babbling)

    def _set_sound(self) -> None:
        settings = self.settings
        self.mixer.volume = 0.0 if settings.mute else settings.volume
        volumes = Volumes(
            settings.room_volume, settings.crowd_volume, settings.music_volume, settings.voice_volume
        )
        self.soundscape.set_scene(volumes, is_match_point=self.bout is not None and self.bout.is_match_point)

    def _save(self, elapsed: float) -> None:
        self._saved_settings.value = self._settings_to_save()
        self._saved_settings.save_when_due(elapsed)
        self._saved_progress.save_when_due(elapsed)
        self.settings = replace(self._saved_settings.value, **self._forced)  # the file may only now be read

    def _settings_to_save(self) -> Settings:
        """A setting from the command line is left out, until the player changes it."""
        self._forced = {
            name: value for name, value in self._forced.items() if getattr(self.settings, name) == value
        }
        as_saved = {name: getattr(self._saved_settings.value, name) for name in self._forced}
        return replace(self.settings, **as_saved)
