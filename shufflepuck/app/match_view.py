"""A session as its screens show it: held still, counting down, or being played."""

import math
from collections.abc import Callable

from shufflepuck.app import guides
from shufflepuck.app.camera_choice import CameraChoice
from shufflepuck.app.session import Session
from shufflepuck.career.listener import CareerListener
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.desktop.mouse import MOUSE_UNIT
from shufflepuck.hud.banner import draw_callout
from shufflepuck.hud.scoreboard import Hud, hud_for
from shufflepuck.render import palette
from shufflepuck.render.cameras import SIDE
from shufflepuck.render.display import Display, SceneRequest
from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.storage.profile import Profile
from shufflepuck.ui.panels import cover_of
from shufflepuck.ui.widgets import Ui

COUNTDOWN = 1.5  # s
_COUNTDOWN_FROM = 3
_LONG_CLICK = 0.6  # s
_CLICK_SHOWS_AFTER = 0.15  # s
_STEADY = 8 / MOUSE_UNIT  # a mouse that moves further with its button down is dragging the paddle


class MatchView:
    def __init__(
        self,
        session: Session,
        career: CareerListener | None,
        profile: Profile,
        display: Display,
        late_motion: Callable[[], complex],
    ) -> None:
        """Only a match against a patron has a `career`. `late_motion` is the mouse's since the inputs."""
        self.session = session
        self.career = career
        self._profile = profile
        self._display = display
        self._late_motion = late_motion
        self._countdown = 0.0  # s
        self._long_click = _LongClick()

    @property
    def is_counting_down(self) -> bool:
        return self._countdown > 0

    @property
    def is_unranked(self) -> bool:
        """Whether it would have counted as a round of the tournament, but for a change of the table."""
        return self.career is not None and self.career.is_round and not self.career.counts

    def hud(self, canvas: Canvas) -> Hud:
        return hud_for(canvas, self._camera(canvas))

    def showing(self, canvas: Canvas, elapsed: float) -> SceneRequest:
        session = self.session
        _, opponent = session.names
        tell = None if session.match.over else session.players.tell
        covered = self.hud(canvas).covered_below
        return SceneRequest(
            session.match.table, opponent, session.frame, elapsed, covered_below=covered, tell=tell
        )

    def hold(self, ui: Ui, elapsed: float) -> SceneRequest:
        """Everything stands still, but the match follows its table's file."""
        self._follow_table(ui, elapsed)
        return self.showing(ui.canvas, elapsed=0.0)

    def wait(self, ui: Ui, elapsed: float) -> SceneRequest:
        """The match stands still, but the figures do not."""
        return self.hold(ui, elapsed)._replace(elapsed=elapsed)

    def wait_above(self, ui: Ui, card: Rect, elapsed: float) -> SceneRequest:
        return self.wait(ui, elapsed)._replace(covered_below=cover_of(ui.canvas, card))

    def advance(self, ui: Ui, inputs: Inputs, elapsed: float) -> SceneRequest:
        """Play a frame under those inputs."""
        session = self.session
        settings = self._profile.settings
        self._follow_table(ui, elapsed)
        if session.players.people:
            elapsed *= settings.game_speed
        rightward = 1j if self._camera(ui.canvas) == SIDE else 1
        events = session.advance(inputs, settings.sensitivity, elapsed, rightward)
        return self.showing(ui.canvas, elapsed)._replace(events=events, guides=guides.aims(session))

    def play(self, ui: Ui, elapsed: float) -> SceneRequest:
        """A frame of the countdown, or else of play, with the player's paddle drawn where the hand is."""
        if self.is_counting_down:
            return self._count_down(ui, elapsed)
        session = self.session
        showing = self.advance(ui, ui.inputs, elapsed)
        clicked_for = self._long_click.held_for or 0.0
        if clicked_for >= _CLICK_SHOWS_AFTER:
            halos = guides.halos(session, palette.INK, clicked_for / _LONG_CLICK)
            showing = showing._replace(guides=[*showing.guides, *halos])
        if not session.traits.captures_mouse:
            return showing
        return showing._replace(
            frame=session.frame_ahead(),
            latest=lambda: session.frame_ahead(self._late_motion() * self._profile.settings.sensitivity),
        )

    def start_countdown(self) -> None:
        """Before any more play. Bots need none."""
        if self.session.players.people:
            self._countdown = COUNTDOWN
        self._long_click = _LongClick()
        self.session.players.let_go()

    def is_pause_wanted(self, inputs: Inputs, elapsed: float) -> bool:
        """A long click will do, so that a mouse with one button can pause."""
        is_long_click = self._long_click.follow(inputs, elapsed)
        has_left = inputs.lost_focus and self.session.traits.captures_mouse
        return inputs.consume("back", "pause") or is_long_click or has_left

    def call_out(self, ui: Ui, words: str, colour: str) -> None:
        top_of_surface = min((y for _, y in self._display.surface_outline()), default=0.0)
        ui.panels.append(draw_callout(ui.canvas, words, colour, top_of_surface * ui.canvas.height))

    def _camera(self, canvas: Canvas) -> str:
        return CameraChoice(self._profile.settings, self.session.traits.has_two_people).in_use(canvas)

    def _count_down(self, ui: Ui, elapsed: float) -> SceneRequest:
        share_left = self._countdown / COUNTDOWN
        self._countdown -= elapsed
        self.call_out(ui, str(math.ceil(_COUNTDOWN_FROM * share_left)), palette.GOLD)
        halos = guides.halos(self.session, palette.GOLD, share_left)
        return self.wait(ui, elapsed)._replace(guides=halos)

    def _follow_table(self, ui: Ui, elapsed: float) -> None:
        for notice in self.session.follow_table(elapsed):
            ui.notify(notice)
        if self.is_unranked:
            self.hud(ui.canvas).tag(
                "Unranked", "The table was changed, so a win will not count.", palette.ALARM
            )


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
