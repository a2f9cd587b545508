"""A match in progress, and the two screens that interrupt it: tuning and the pause."""

from shufflepuck.app import hud
from shufflepuck.app.bout import Bout, Fixture, Mode
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.ladder import ROUNDS
from shufflepuck.app.screens.flick import Flick
from shufflepuck.app.screens.parts import sheet
from shufflepuck.app.screens.replays import WinningGoal
from shufflepuck.app.screens.results import Results
from shufflepuck.app.screens.settings import SettingsScreen
from shufflepuck.app.screens.tuning import tuning_panel
from shufflepuck.render import palette
from shufflepuck.table import TableError
from shufflepuck.table.files.live import LiveTable
from shufflepuck.table.geometry.paddle import paddle_of

_AFTERGLOW = 1.1  # s from the winning goal to its replay


def begin(game: Game, fixture: Fixture, live: LiveTable | None = None) -> None:
    bout = game.start_bout(fixture, live)
    play = Play(bout)
    game.go(Tuning(play) if fixture.mode is Mode.PRACTICE else play)


def start(game: Game, fixture: Fixture, live: LiveTable | None = None) -> None:
    """From a menu, where a table or a file that cannot be used must not end the game."""
    try:
        begin(game, fixture, live)
    except (TableError, OSError) as error:
        game.go_home()
        game.say(str(error))


def _restart(game: Game, bout: Bout) -> None:
    start(game, bout.fixture.again(), bout.live)


def _attend(game: Game, bout: Bout, elapsed: float) -> Showing:
    """What every screen over a bout does: follow its table's file, and show it standing still."""
    for notice in bout.follow_table(elapsed):
        game.say(notice)
    if bout.live.error:
        hud.notice(game.canvas, bout.live.error, 0, palette.ALARM)
    return Showing(bout.match.table, bout.names[1], bout.frame, 0.0)


def _advance(game: Game, bout: Bout, inputs: Inputs, elapsed: float) -> Showing:
    showing = _attend(game, bout, elapsed)
    events = bout.advance(inputs, game.settings.sensitivity, elapsed)
    game.mixer.hear(events, showing.table)
    return showing._replace(frame=bout.frame, elapsed=elapsed, events=events)


class Play(Screen):
    def __init__(self, bout: Bout) -> None:
        self.bout = bout
        self.captures_mouse = bout.fixture.mode is not Mode.DEMO
        self._since_end = 0.0
        self._banner = hud.Banner()
        if bout.fixture.mode not in (Mode.PRACTICE, Mode.DEMO):
            self._banner.show(
                f"{bout.names[0]} v {bout.names[1]}",
                f"First to {bout.match.table.rules.points}",
            )

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        bout = self.bout
        if not bout.match.over:
            if inputs.took("back", "pause") or (inputs.lost_focus and self.captures_mouse):
                game.go(Pause(self))
            elif inputs.took("tune"):
                game.go(Tuning(self))
        is_running = game.screen is self
        showing = _advance(game, bout, inputs, elapsed) if is_running else _attend(game, bout, elapsed)
        hud.scores(game.canvas, showing.frame, showing.table, bout.names)
        speed = bout.statistics.last_shot
        hud.hints(game.canvas, self._controls(), f"Last shot {speed:.1f} m/s" if speed else "")
        self._banner.react(list(showing.events), showing.frame, showing.table)
        self._banner.draw(game.canvas, elapsed)
        if bout.match.over:
            self._wind_down(game, elapsed)
        return showing._replace(elapsed=elapsed)

    def _controls(self) -> list[str]:
        mode, lines = self.bout.fixture.mode, []
        if mode is not Mode.DEMO:
            lines += (
                ["Mouse: player 1", "Arrows: player 2"]
                if mode is Mode.TWO_PLAYERS
                else ["Mouse, arrows: move"]
            )
            if paddle_of(self.bout.match.table).turns:
                lines += ["Wheel, Q, E: turn", "Right click, X: square"]
        return [*lines, "Esc: pause", "Tab: tune"]

    def _wind_down(self, game: Game, elapsed: float) -> None:
        bout = self.bout
        if not self._since_end and bout.wins_a_round:
            game.progress.beaten += 1
            game.progress.titles += game.progress.beaten == len(ROUNDS)
        self._since_end += max(elapsed, 1e-9)
        if self._since_end > _AFTERGLOW:
            bout.close()
            if bout.fixture.mode is Mode.DEMO:
                _restart(game, bout)
            else:
                game.go(WinningGoal(bout.last_moments(), Results(bout, start)))


class Tuning(Screen):
    """In a match it holds play still. In practice, the player flicks the puck meanwhile."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._flick = Flick(play.bout) if play.bout.fixture.mode is Mode.PRACTICE else None

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        bout = self._play.bout
        is_done = tuning_panel(game, bout.live) or inputs.took("tune", "back", "pause")
        bout.is_parked = bool(self._flick) and not is_done
        if is_done:
            game.go(self._play)
        if self._flick is None and bout.fixture.mode is not Mode.DEMO:
            return _attend(game, bout, elapsed)
        showing = _advance(game, bout, Inputs(), elapsed)
        return showing._replace(guides=self._flick.update(game, inputs, elapsed)) if self._flick else showing


class Pause(Screen):
    def __init__(self, play: Play) -> None:
        self._play = play

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        bout = self._play.bout
        showing = _attend(game, bout, elapsed)
        hud.scores(game.canvas, showing.frame, showing.table, bout.names)
        hud.hints(game.canvas, ["Shift: move hard", "C: camera", "M: mute", "F11: fullscreen"])
        room = sheet(game, "Paused", 340, 436)
        labels = ["Resume", "Restart", "Tune the table", "Settings", "Main menu", "Quit"]
        chosen = game.widgets.menu(labels, room.x, room.y, room.width)
        if chosen == "Resume" or inputs.took("back", "pause"):
            game.go(self._play)
        elif chosen == "Restart" or inputs.took("restart"):
            _restart(game, bout)
        elif chosen == "Tune the table" or inputs.took("tune"):
            game.go(Tuning(self._play))
        elif chosen == "Settings":
            game.go(SettingsScreen(self, showing))
        elif chosen == "Main menu":
            game.go_home()
        game.wants_to_quit |= chosen == "Quit"
        return showing
