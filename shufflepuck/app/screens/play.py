"""A match in progress, from its start to the moment that it hands over to the results."""

from dataclasses import replace

from shufflepuck.app import key_guard
from shufflepuck.app.banner import Banner
from shufflepuck.app.bout import Bout
from shufflepuck.app.commentary import Commentary
from shufflepuck.app.controls.prompts import Prompts
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.level_gauge import LevelGauge
from shufflepuck.app.prose import Hint
from shufflepuck.app.screens.over_bout import Start, hold, restart
from shufflepuck.app.screens.pause import Pause
from shufflepuck.app.screens.results import Results
from shufflepuck.app.screens.stoppage import Stoppage
from shufflepuck.app.screens.tuning import Tuning
from shufflepuck.app.screens.winning_goal import WinningGoal
from shufflepuck.app.widgets import Action
from shufflepuck.table.geometry.paddle import paddle_of

_AFTERGLOW = 1.1  # s from the winning goal to its replay
_PAUSED_HINTS = {"camera": "camera", "mute": "mute", "fullscreen": "fullscreen"}
_BASIC_HINTS = 2  # which come before the way to pause, where there is no room for all


class Play(Screen):
    def __init__(self, bout: Bout, start: Start, is_counted_in: bool = False) -> None:
        self.captures_mouse = bout.traits.captures_mouse
        self._bout = bout
        self._start = start
        self._since_end: float | None = None  # s
        self._banner = Banner()
        self._commentary = Commentary()
        self._gauge = LevelGauge(bout.players.sparring_level or 0.0)
        self._stoppage = Stoppage(bout)
        if is_counted_in:
            self._stoppage.count_in()

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        bout = self._bout
        interruption = self._interruption(game, inputs, elapsed)
        if interruption:
            self._stoppage.count_in()
            game.go(interruption, keys_rest=key_guard.RELEASED)
            showing = hold(game, bout, elapsed)._replace(elapsed=elapsed)
        else:
            showing = self._stoppage.play(game, inputs, elapsed)
        self._draw(game, showing, elapsed)
        self._commentary.update(game, showing.events, elapsed)
        self._follow_level(game, elapsed)
        if bout.match.over:
            self._wind_down(game, elapsed)
        return showing

    def _interruption(self, game: Game, inputs: Inputs, elapsed: float) -> Screen | None:
        bout = self._bout
        if bout.match.over:
            return None
        if self._stoppage.is_pause_wanted(inputs, elapsed):
            return Pause(bout, self, self._paused, self._ways_out(game))
        if inputs.took("tune"):
            return Tuning(bout, play=self, back=self)
        return None

    def _paused(self, game: Game, elapsed: float) -> Showing:
        showing = hold(game, self._bout, elapsed)
        game.hud.scores(showing.frame, showing.table, self._bout.names)
        game.hud.hints(game.prompts.hints(_PAUSED_HINTS))
        return showing

    def _ways_out(self, game: Game) -> dict[str, Action]:
        bout = self._bout
        ways: dict[str, Action] = {"Restart": lambda: restart(game, bout, self._start)}
        if bout.traits.has_drills:
            ways["Drills"] = lambda: self._start(
                game, replace(bout.fixture.again(), is_rematch=False), bout.live
            )
        return ways

    def _draw(self, game: Game, showing: Showing, elapsed: float) -> None:
        last_shot = self._bout.statistics.last_shot
        game.hud.scores(showing.frame, showing.table, self._bout.names)
        game.hud.hints(self._hints(game.prompts), f"Last shot {last_shot:.1f} m/s" if last_shot else "")
        self._banner.react(showing.events, showing.frame, showing.table)
        self._banner.draw(game.canvas, elapsed)

    def _follow_level(self, game: Game, elapsed: float) -> None:
        """Only a match teaches the player's level: in practice, goals can be flicked in."""
        bout = self._bout
        level = bout.players.sparring_level
        if level is None:
            return
        self._gauge.draw(game.canvas, game.hud, level, elapsed)
        if bout.fixture.follows_the_player and bout.traits.is_career:
            game.progress.sparring_level = level

    def _hints(self, prompts: Prompts) -> list[Hint]:
        tuning = prompts.hints({"tune": "tune"})
        if len(self._bout.traits.people) != 1:
            return [replace(prompts, device="keys").pausing_hint(), *tuning]
        playing = prompts.playing_hints(paddle_of(self._bout.match.table).turns)
        return [*playing[:_BASIC_HINTS], prompts.pausing_hint(), *playing[_BASIC_HINTS:], *tuning]

    def _wind_down(self, game: Game, elapsed: float) -> None:
        bout = self._bout
        if self._since_end is None:
            self._since_end = 0.0
            if bout.wins_a_round:
                game.progress.win_round(bout.fixture.opponent)
        self._since_end += elapsed
        if self._since_end <= _AFTERGLOW:
            return
        bout.close()
        if bout.traits.has_results:
            slow_motion = WinningGoal(bout.last_moments(), Results(bout, self._start))
            game.go(slow_motion, keys_rest=key_guard.SETTLED)
        else:
            restart(game, bout, self._start)
