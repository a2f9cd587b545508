"""A match in progress, from its start to the moment that it hands over to the results."""

from shufflepuck.app import key_guard
from shufflepuck.app.banner import Banner
from shufflepuck.app.bout import Bout
from shufflepuck.app.commentary import Commentary
from shufflepuck.app.controls.prompts import Prompts
from shufflepuck.app.display import Showing
from shufflepuck.app.fixture import Fixture
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.level_gauge import LevelGauge
from shufflepuck.app.prose import Hint
from shufflepuck.app.screens.over_bout import hold, play_on, restart
from shufflepuck.app.screens.pause import Pause
from shufflepuck.app.screens.results import Results
from shufflepuck.app.screens.tuning import Tuning
from shufflepuck.app.screens.winning_goal import WinningGoal
from shufflepuck.table import TableError
from shufflepuck.table.files.live import LiveTable
from shufflepuck.table.geometry.paddle import paddle_of

_AFTERGLOW = 1.1  # s from the winning goal to its replay
_BASIC_HINTS = 2  # which come before the way to pause, where there is no room for all


def begin(game: Game, fixture: Fixture, live: LiveTable | None = None) -> None:
    """Raises whatever `Bout` does."""
    bout = game.start_bout(fixture, live)
    play = Play(bout)
    game.go(Tuning(bout, play, back=play) if bout.traits.has_flicks else play)


def start(game: Game, fixture: Fixture, live: LiveTable | None = None) -> None:
    """From a menu, where a table or a file that cannot be used must not end the game."""
    try:
        begin(game, fixture, live)
    except (TableError, OSError) as error:
        game.go_home()
        game.say(str(error))


class Play(Screen):
    def __init__(self, bout: Bout) -> None:
        self.captures_mouse = bout.traits.captures_mouse
        self._bout = bout
        self._since_end: float | None = None  # s
        self._banner = Banner()
        self._commentary = Commentary()
        self._gauge = LevelGauge(bout.players.sparring_level or 0.0)
        if bout.traits.is_announced:
            near, far = bout.names
            self._banner.show(f"{near} v {far}", f"First to {bout.match.table.rules.points}")

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        bout = self._bout
        interruption = self._interruption(game, inputs)
        if interruption:
            game.go(interruption, keys_rest=key_guard.RELEASED)
            showing = hold(game, bout, elapsed)._replace(elapsed=elapsed)
        else:
            showing = play_on(game, bout, inputs, elapsed)
        self._draw(game, showing, elapsed)
        self._commentary.update(game, showing.events, elapsed)
        self._follow_level(game, elapsed)
        if bout.match.over:
            self._wind_down(game, elapsed)
        return showing

    def _interruption(self, game: Game, inputs: Inputs) -> Screen | None:
        bout = self._bout
        if bout.match.over:
            return None
        if inputs.took("back", "pause") or (inputs.lost_focus and self.captures_mouse):
            return Pause(bout, self, {"Restart": lambda: restart(game, bout, start)})
        if inputs.took("tune"):
            return Tuning(bout, play=self, back=self)
        return None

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
        traits = self._bout.traits
        is_alone = traits.captures_mouse and not traits.has_two_people
        playing = prompts.playing_hints(paddle_of(self._bout.match.table).turns) if is_alone else []
        return [
            *playing[:_BASIC_HINTS],
            prompts.pausing_hint(),
            *playing[_BASIC_HINTS:],
            *prompts.hints({"tune": "tune"}),
        ]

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
            slow_motion = WinningGoal(bout.last_moments(), Results(bout, start))
            game.go(slow_motion, keys_rest=key_guard.SETTLED)
        else:
            restart(game, bout, start)
