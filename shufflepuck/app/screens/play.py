"""A match in progress, from its start to the moment that it hands over to the results."""

from collections.abc import Sequence
from dataclasses import replace

from shufflepuck.app.listeners import SpeechListener
from shufflepuck.app.match_view import MatchView
from shufflepuck.app.screens.screen import Screen
from shufflepuck.app.table_view import AFTERGLOW
from shufflepuck.career.challenges import Challenge
from shufflepuck.desktop.button_prompts import Prompts
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.hud.level_gauge import LevelGauge
from shufflepuck.hud.scoreboard import Hud
from shufflepuck.render import palette
from shufflepuck.render.display import SceneRequest
from shufflepuck.table.geometry.paddle import paddle_of
from shufflepuck.ui.text import Hint
from shufflepuck.ui.widgets import Action, Ui

_ENTRANCE = 0.8  # s, in which the view reaches the table and the opponent its place
_NEWS_LASTS = 4.0  # s for each challenge
_PAUSED_HINTS = {"camera": "camera", "mute": "mute", "fullscreen": "fullscreen"}
_BASIC_HINTS = 2  # which come before the way to pause, where there is no room for all


class PlayScreen(Screen):
    def __init__(
        self,
        view: MatchView,
        speech: SpeechListener | None,
        on_pause: Action,
        on_tune: Action,
        on_end: Action,
        pause_words: str = "pause",
    ) -> None:
        self.captures_mouse = view.session.traits.captures_mouse
        self._view = view
        self._session = view.session
        self._speech = speech
        self._on_pause = on_pause
        self._on_tune = on_tune
        self._on_end = on_end
        self._pause_words = pause_words
        self._gauge = LevelGauge(view.session.players.sparring_level or 0.0)
        self._age = 0.0  # s
        self._since_end = 0.0  # s
        self._challenges_told = 0
        self._news_age = 0.0  # s

    def update(self, ui: Ui, elapsed: float) -> SceneRequest:
        interruption = self._interruption(ui.inputs, elapsed)
        if interruption:
            self._view.start_countdown()
            interruption()
            showing = self._view.wait(ui, elapsed)
        else:
            showing = self._view.play(ui, elapsed)
        self._draw(ui, showing, elapsed)
        self._age += elapsed
        if self._speech and self._age >= _ENTRANCE:
            self._speech.say_opening()
        if self._session.match.over:
            self._since_end += elapsed
        if self._since_end > AFTERGLOW:
            self._on_end()
        return showing

    def paused(self, ui: Ui, elapsed: float) -> SceneRequest:
        showing = self._view.hold(ui, elapsed)
        hud = self._view.hud(ui.canvas)
        hud.scores(showing.frame, showing.table, self._session.names)
        hud.hints(ui.prompts.hints(_PAUSED_HINTS))
        return showing

    def _interruption(self, inputs: Inputs, elapsed: float) -> Action | None:
        if self._session.match.over:
            return None
        if self._view.is_pause_wanted(inputs, elapsed):
            return self._on_pause
        return self._on_tune if inputs.consume("tune") else None

    def _draw(self, ui: Ui, showing: SceneRequest, elapsed: float) -> None:
        session = self._session
        last_shot = session.statistics.last_shot
        note = f"Last shot {last_shot:.1f} m/s" if last_shot else ""
        hud = self._view.draw_hud(ui, showing, self._hints(ui.prompts), note)
        ui.panels += hud.taken
        if self._view.career:
            self._announce(hud, self._view.career.met, elapsed)
        if session.players.sparring_level is not None:
            self._gauge.draw(ui.canvas, hud, session.players.sparring_level, elapsed)

    def _announce(self, hud: Hud, met: Sequence[Challenge], elapsed: float) -> None:
        """The challenges that have been met, one at a time."""
        if self._challenges_told == len(met):
            return
        challenge = met[self._challenges_told]
        hud.tag(challenge.title, f"Challenge met. {challenge.task}.", palette.GOLD)
        self._news_age += elapsed
        if self._news_age > _NEWS_LASTS:
            self._news_age = 0.0
            self._challenges_told += 1

    def _hints(self, prompts: Prompts) -> list[Hint]:
        tuning = prompts.hints({"tune": "tune"})
        if len(self._session.traits.people) != 1:
            return [replace(prompts, device="keys").pausing_hint(), *tuning]
        playing = prompts.playing_hints(paddle_of(self._session.match.table).turns)
        return [
            *playing[:_BASIC_HINTS],
            prompts.pausing_hint(self._pause_words),
            *playing[_BASIC_HINTS:],
            *tuning,
        ]
