"""What the screens of any match show over its table: the scoreboard's place, the countdown and the guides."""

import math
from collections.abc import Callable, Sequence

from shufflepuck.app import guides
from shufflepuck.app.camera_choice import CameraChoice
from shufflepuck.app.guides import Playing
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.desktop.mouse import MOUSE_UNIT
from shufflepuck.hud.banner import Banner, draw_callout
from shufflepuck.hud.fading_hints import FadingHints
from shufflepuck.hud.scoreboard import Hud, hud_for
from shufflepuck.render import palette
from shufflepuck.render.cameras import SIDE
from shufflepuck.render.display import Display, SceneRequest
from shufflepuck.render.draw2d.canvas import Canvas
from shufflepuck.storage.profile import Profile
from shufflepuck.ui.text import Hint
from shufflepuck.ui.widgets import Ui

AFTERGLOW = 1.1  # s from the winning goal to its replay

_COUNTDOWN_FROM = 3
_LONG_CLICK = 0.6  # s
_CLICK_SHOWS_AFTER = 0.15  # s
_STEADY = 8 / MOUSE_UNIT  # a mouse that moves further with its button down is dragging the paddle


class TableView:
    def __init__(
        self, playing: Playing, profile: Profile, display: Display, late_motion: Callable[[], complex]
    ) -> None:
        """`late_motion` tells how far the mouse has gone since the frame's inputs."""
        self._playing = playing
        self._profile = profile
        self._display = display
        self._late_motion = late_motion
        self._long_click = _LongClick()
        self._banner = Banner()
        self._hints = FadingHints()

    @property
    def is_calm(self) -> bool:
        return not self._profile.settings.shake_and_flashes

    def draw_hud(self, ui: Ui, showing: SceneRequest, hints: Sequence[Hint], note: str) -> Hud:
        """For a frame of play: the scores, any hints that have not faded, and the banner."""
        hud = self.hud(ui.canvas)
        hud.scores(showing.frame, showing.table, self._playing.names)
        self._hints.advance(showing.frame.near, showing.elapsed)
        hud.hints(hints, note, self._hints.opacity)
        self._banner.update(ui.canvas, hud, showing, self.is_calm)
        return hud

    def hud(self, canvas: Canvas) -> Hud:
        return hud_for(canvas, self._camera(canvas))

    def rightward(self, canvas: Canvas) -> complex:
        """The direction on the table that the screen shows as right."""
        return 1j if self._camera(canvas) == SIDE else 1

    def showing(self, canvas: Canvas, elapsed: float) -> SceneRequest:
        playing = self._playing
        _, opponent = playing.names
        covered = self.hud(canvas).covered_below
        return SceneRequest(playing.table, opponent, playing.frame, elapsed, covered_below=covered)

    def in_play(self, showing: SceneRequest) -> SceneRequest:
        """With the aims of strikes, the ring of a long click, and the player's paddle where the hand is."""
        playing = self._playing
        if not playing.people:
            return showing
        lines = guides.aims(playing)
        clicked_for = self._long_click.held_for or 0.0
        if clicked_for >= _CLICK_SHOWS_AFTER:
            lines += guides.halos(playing, palette.INK, clicked_for / _LONG_CLICK)
        return showing._replace(
            frame=playing.frame_ahead(),
            guides=lines,
            latest=lambda: playing.frame_ahead(self._late_motion() * self._profile.settings.sensitivity),
        )

    def counting_down(self, ui: Ui, showing: SceneRequest, share_left: float) -> SceneRequest:
        self.call_out(ui, str(math.ceil(_COUNTDOWN_FROM * share_left)), palette.GOLD)
        return showing._replace(guides=guides.halos(self._playing, palette.GOLD, share_left))

    def is_pause_wanted(self, inputs: Inputs, elapsed: float) -> bool:
        """A long click will do, so that a mouse with one button can pause."""
        is_long_click = self._long_click.follow(inputs, elapsed)
        return inputs.consume("back", "pause") or is_long_click

    def let_go(self) -> None:
        """Drop any click or strike, since play has stopped. The hints show again when it goes on."""
        self._hints = FadingHints()
        self._long_click = _LongClick()
        for person in self._playing.people.values():
            person.let_go()

    def call_out(self, ui: Ui, words: str, colour: str) -> None:
        top_of_surface = min((y for _, y in self._display.surface_outline()), default=0.0)
        ui.panels.append(draw_callout(ui.canvas, words, colour, top_of_surface * ui.canvas.height))

    def _camera(self, canvas: Canvas) -> str:
        return CameraChoice(self._profile.settings, len(self._playing.people) == 2).in_use(canvas)


class _LongClick:
    def __init__(self) -> None:
        self.held_for: float | None = None  # s, while the mouse stays still
        self._strayed = 0.0  # mouse units since the click

    def follow(self, inputs: Inputs, elapsed: float) -> bool:
        """Returns whether it has been held for long enough."""
        self._strayed += abs(inputs.motion)
        if inputs.clicked:
            self.held_for = 0.0
            self._strayed = 0.0
        elif self.held_for is not None and inputs.is_down and self._strayed < _STEADY:
            self.held_for += elapsed
        else:
            self.held_for = None
        return self.held_for is not None and self.held_for >= _LONG_CLICK
