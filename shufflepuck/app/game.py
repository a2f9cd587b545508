"""One frame of the whole game. It knows no window: inputs come in, and a picture goes out."""

from collections.abc import Mapping
from typing import Any

import moderngl

from shufflepuck.app.camera_choice import CameraChoice
from shufflepuck.app.editor_navigation import EditorNavigator
from shufflepuck.app.lobby import Lobby
from shufflepuck.app.navigation import Navigator
from shufflepuck.app.online_navigation import OnlineNavigator
from shufflepuck.app.screens.screen import Screen
from shufflepuck.app.session import Session
from shufflepuck.app.thumbnails import Thumbnails
from shufflepuck.audio.mixer import Mixer
from shufflepuck.audio.soundscape import Soundscape, Volumes
from shufflepuck.career.progress import Progress
from shufflepuck.desktop.button_prompts import Prompts
from shufflepuck.desktop.buttons import Device
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.hud.speech import Speech
from shufflepuck.match.highlights import sides_at_match_point
from shufflepuck.render.display import Display, SceneRequest
from shufflepuck.render.draw2d.canvas import Canvas
from shufflepuck.render.gl.gpu import Gpu, Pool, Size
from shufflepuck.render.room.mugs import Wins
from shufflepuck.storage.profile import Profile
from shufflepuck.storage.settings import Settings
from shufflepuck.ui.widgets import Ui


class Game:
    def __init__(
        self, gpu: Gpu, forced: dict[str, Any] | None = None, display: Display | None = None
    ) -> None:
        """`forced` holds settings from the command line, which are not saved."""
        self._pool = Pool(gpu)
        self.canvas = Canvas(gpu, self._pool)
        self.display = display or Display(gpu)
        self.mixer = Mixer()
        self.soundscape = Soundscape(self.mixer)
        self.ui = Ui(self.canvas, self.mixer.play)
        self.profile = Profile(self.ui.notices.waiting, forced or {})
        self.thumbnails = Thumbnails(gpu, self.canvas)
        self.speech = Speech(self.soundscape.blip)
        self.lobby = Lobby(self.display, self.speech)
        self.navigator = Navigator(
            self.ui,
            self.profile,
            self.display,
            self.lobby,
            self.thumbnails,
            self.mixer,
            self.soundscape,
            on_play_online=lambda: self.online.show_menu(),
            on_edit=lambda: self.editing.show(),
        )
        self.editing: EditorNavigator = EditorNavigator(
            self.navigator, self.ui, self.profile, self.display, self.thumbnails
        )
        self.online: OnlineNavigator = OnlineNavigator(
            self.navigator, self.ui, self.profile, self.display, self.mixer, self.soundscape
        )
        self.key_caps: Mapping[str, str] = {}
        self.device: Device = "mouse"  # that which was used last
        self._showing: SceneRequest | None = None

    @property
    def screen(self) -> Screen:
        return self.navigator.screen

    @property
    def session(self) -> Session | None:
        return self.navigator.view.session if self.navigator.view else None

    @property
    def settings(self) -> Settings:
        return self.profile.settings

    @property
    def progress(self) -> Progress:
        return self.profile.progress

    @property
    def camera(self) -> str:
        return self._camera_choice.in_use(self.canvas)

    @property
    def _camera_choice(self) -> CameraChoice:
        is_for_two = self.session.traits.has_two_people if self.session else self.screen.shows_two_people
        return CameraChoice(self.settings, is_for_two)

    def update(self, inputs: Inputs, elapsed: float, size: Size) -> None:
        self.canvas.begin(size, self.settings.text_size)
        self.thumbnails.tidy()
        self.device = inputs.device_used or self.device
        if not self.screen.takes_every_button:
            self._use_shortcuts(inputs)
        self.ui.begin(inputs, Prompts(self.settings.controls, self.device, self.key_caps), elapsed)
        self.online.update()
        self._showing = self._update_screen(elapsed)
        self.ui.notices.draw(self.canvas, elapsed, standing=self.session.live.error if self.session else None)
        self._set_sound()
        if not self.ui.dragged:  # a slider is saved once, when it is let go
            self.profile.save_when_due(elapsed)

    def draw(self, target: moderngl.Framebuffer, size: Size) -> None:
        if self._showing:
            is_calm = not self.settings.shake_and_flashes
            self.display.draw(target, size, self._showing, self.camera, self.settings.quality, is_calm)
            self.speech.draw(self.canvas, self.display, self.ui.panels)
        self.canvas.draw()

    def close(self) -> None:
        self.editing.close()
        self.online.hang_up()
        self.navigator.end_match()
        self.profile.close()
        self.display.release()
        self.thumbnails.release()
        self._pool.release()

    def _use_shortcuts(self, inputs: Inputs) -> None:
        settings = self.settings
        if inputs.consume("fullscreen"):
            settings.fullscreen = not settings.fullscreen
        if inputs.consume("mute"):
            settings.mute = not settings.mute
            self.ui.notify("Sound off" if settings.mute else "Sound on")
        if self.screen.has_camera and inputs.consume("camera"):
            self._camera_choice.choose_next()

    def _update_screen(self, elapsed: float) -> SceneRequest:
        """Returns what lies behind it."""
        screen = self.screen
        showing = screen.update(self.ui, elapsed) or self.lobby.showing(self.canvas, elapsed)
        if self.screen is screen:  # the widgets of a screen that has been left must not take the focus
            self.ui.end()
        if self.screen is not screen or not self.settings.speech:
            self.speech.hush()
        self.speech.advance(elapsed)
        progress = self.progress
        if not screen.picks_designs:
            showing = showing._replace(mallet_design=progress.mallet_design, puck_design=progress.puck_design)
        wins = Wins(progress.tournament.beaten, has_title=progress.titles > 0)
        return showing._replace(is_speaking=self.speech.is_babbling, wins=wins)

    def _set_sound(self) -> None:
        settings = self.settings
        self.mixer.volume = 0.0 if settings.mute else settings.volume
        volumes = Volumes(
            settings.room_volume, settings.crowd_volume, settings.music_volume, settings.voice_volume
        )
        playing = self.session or self.online.session
        is_match_point = bool(playing and sides_at_match_point(playing.frame, playing.table))
        self.soundscape.set_scene(volumes, is_match_point)
