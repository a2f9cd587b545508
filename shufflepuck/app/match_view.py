"""A match at this machine as its screens show it: held still, counting down, or being played."""

from collections.abc import Callable

from shufflepuck.app.session import Session
from shufflepuck.app.table_view import TableView
from shufflepuck.career.listener import CareerListener
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.render import palette
from shufflepuck.render.display import Display, SceneRequest
from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.storage.profile import Profile
from shufflepuck.ui.panels import cover_of
from shufflepuck.ui.widgets import Ui

COUNTDOWN = 1.5  # s


class MatchView(TableView):
    def __init__(
        self,
        session: Session,
        career: CareerListener | None,
        profile: Profile,
        display: Display,
        late_motion: Callable[[], complex],
    ) -> None:
        """Only a match against a patron has a `career`."""
        super().__init__(session, profile, display, late_motion)
        self.session = session
        self.career = career
        self._countdown = 0.0  # s

    @property
    def is_counting_down(self) -> bool:
        return self._countdown > 0

    @property
    def is_unranked(self) -> bool:
        """Whether it would have counted as a round of the tournament, but for a change of the table."""
        return self.career is not None and self.career.is_round and not self.career.counts

    def showing(self, canvas: Canvas, elapsed: float) -> SceneRequest:
        tell = None if self.session.match.over else self.session.players.tell
        return super().showing(canvas, elapsed)._replace(tell=tell)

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
        events = session.advance(inputs, settings.sensitivity, elapsed, self.rightward(ui.canvas))
        return self.showing(ui.canvas, elapsed)._replace(events=events)

    def play(self, ui: Ui, elapsed: float) -> SceneRequest:
        """A frame of the countdown, or else of play."""
        if not self.is_counting_down:
            return self.in_play(self.advance(ui, ui.inputs, elapsed))
        share_left = self._countdown / COUNTDOWN
        self._countdown -= elapsed
        return self.counting_down(ui, self.wait(ui, elapsed), share_left)

    def start_countdown(self) -> None:
        """Before any more play. Bots need none."""
        if self.session.people:
            self._countdown = COUNTDOWN
        self.let_go()

    def is_pause_wanted(self, inputs: Inputs, elapsed: float) -> bool:
        has_left = inputs.lost_focus and self.session.traits.captures_mouse
        return super().is_pause_wanted(inputs, elapsed) or has_left

    def _follow_table(self, ui: Ui, elapsed: float) -> None:
        for notice in self.session.follow_table(elapsed):
            ui.notify(notice)
        if self.is_unranked:
            self.hud(ui.canvas).tag(
                "Unranked", "The table was changed, so a win will not count.", palette.ALARM
            )
