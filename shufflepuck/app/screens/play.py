"""A match in progress, and the screens that it leads to: tuning, the pause, and the results."""

from dataclasses import replace

from shufflepuck.app import hud
from shufflepuck.app.bout import Bout, Fixture, Mode
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.ladder import ROUNDS
from shufflepuck.app.screens.flick import Flick
from shufflepuck.app.screens.parts import sheet
from shufflepuck.app.screens.replays import WinningGoal
from shufflepuck.app.screens.settings import SettingsScreen
from shufflepuck.app.screens.tuning import tuning_panel
from shufflepuck.bots.roster import ROSTER
from shufflepuck.render import palette
from shufflepuck.render.canvas import Box
from shufflepuck.table import TableError
from shufflepuck.table.live import LiveTable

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
        mode = self.bout.fixture.mode
        moving = {Mode.DEMO: [], Mode.TWO_PLAYERS: ["Mouse: player 1", "Arrows: player 2"]}.get(
            mode, ["Mouse, arrows: move"]
        )
        turns = moving and self.bout.match.table.paddle.shape == "block"
        return [
            *moving,
            *(["Wheel, Q, E: turn", "Right click, X: square"] if turns else []),
            "Esc: pause",
            "Tab: tune",
        ]

    def _wind_down(self, game: Game, elapsed: float) -> None:
        bout = self.bout
        if (
            not self._since_end
            and bout.fixture.mode is Mode.TOURNAMENT
            and bout.match.score[0] > bout.match.score[1]
        ):
            game.progress.beaten += 1
            game.progress.titles += game.progress.beaten == len(ROUNDS)
        self._since_end += max(elapsed, 1e-9)
        if self._since_end > _AFTERGLOW:
            bout.close()
            if bout.fixture.mode is Mode.DEMO:
                _restart(game, bout)
            else:
                game.go(WinningGoal(bout.last_moments(), Results(bout)))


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
        if self._flick:
            return _advance(game, bout, Inputs(), elapsed)._replace(
                guides=self._flick.update(game, inputs, elapsed)
            )
        return (
            _advance(game, bout, Inputs(), elapsed)
            if bout.fixture.mode is Mode.DEMO
            else _attend(game, bout, elapsed)
        )


class Pause(Screen):
    def __init__(self, play: Play) -> None:
        self._play = play

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        bout = self._play.bout
        showing = _attend(game, bout, elapsed)
        hud.scores(game.canvas, showing.frame, showing.table, bout.names)
        hud.hints(game.canvas, ["Shift: move hard", "C: camera", "M: mute", "F11: fullscreen"])
        room = sheet(game, "Paused", 340, 436)
        chosen = game.widgets.menu(
            ["Resume", "Restart", "Tune the table", "Settings", "Main menu", "Quit"],
            room.x,
            room.y,
            room.width,
        )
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


class Results(Screen):
    def __init__(self, bout: Bout) -> None:
        self._bout = bout
        self._has_won = bout.match.score[0] > bout.match.score[1]

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        bout = self._bout
        winner = bout.names[not self._has_won]
        title = "You win!" if winner == "You" else f"{winner} wins"
        if self._has_won and bout.fixture.mode is Mode.TOURNAMENT and game.progress.beaten == len(ROUNDS):
            title = "You are the champion!"
        room = sheet(game, title, 620, 340, palette.NEAR if self._has_won else palette.FAR, low=True)
        self._figures(game, room)
        following = self._following()
        labels = [
            *([f"Next: {ROSTER[following.opponent].name}"] if following else []),
            "Rematch",
            "Main menu",
        ]
        chosen = game.widgets.menu(labels, room.x + room.width - 200, room.y + 10, 200)
        if chosen == "Rematch" or inputs.took("restart"):
            is_settled = self._has_won and bout.fixture.mode is Mode.TOURNAMENT  # a round counts only once
            start(
                game,
                replace(bout.fixture.again(), mode=Mode.SINGLE) if is_settled else bout.fixture.again(),
                bout.live,
            )
        elif chosen == "Main menu" or inputs.took("back"):
            game.go_home()
        elif chosen and following:
            if following.mode is Mode.SINGLE:
                game.settings.opponent = following.opponent
            start(game, following, bout.live if following.mode is Mode.SINGLE else None)
        return Showing(bout.match.table, bout.names[1], bout.frame, elapsed)

    def _following(self) -> Fixture | None:
        """The next opponent up, for a player who has just won."""
        fixture, names = self._bout.fixture, list(ROSTER)
        if (
            not self._has_won
            or fixture.opponent.lower() not in names[:-1]
            or fixture.mode is Mode.TWO_PLAYERS
        ):
            return None
        rank = names.index(fixture.opponent.lower()) + 1
        return (
            ROUNDS[rank]
            if fixture.mode is Mode.TOURNAMENT
            else replace(fixture.again(), opponent=names[rank])
        )

    def _figures(self, game: Game, room: Box) -> None:
        canvas, bout, statistics = game.canvas, self._bout, self._bout.statistics
        rows = [
            ("Score", *map(str, bout.match.score)),
            ("Fastest shot", *(f"{speed:.1f} m/s" for speed in statistics.fastest_shot)),
            ("Fouls", *map(str, statistics.fouls)),
        ]
        for side, colour in enumerate((palette.NEAR, palette.FAR)):
            canvas.text(
                bout.names[side],
                room.x + 225 + 105 * side,
                room.y + 14,
                18,
                colour,
                bold=True,
                align=1,
                width=98,
            )
        for row, (label, *values) in enumerate(rows):
            y = room.y + 50 + 34 * row
            canvas.text(label, room.x, y, 18, palette.MUTED)
            for side, value in enumerate(values):
                canvas.text(value, room.x + 225 + 105 * side, y, 18, bold=True, align=1)
        minutes, seconds = divmod(round(bout.match.time), 60)
        canvas.text(
            f"Longest rally: {statistics.longest_rally}  ·  Match time: {minutes}:{seconds:02}",
            room.x,
            room.y + 156,
            18,
            palette.MUTED,
        )
        style = ROSTER.get(bout.fixture.opponent.lower())
        if style and bout.fixture.mode is not Mode.TWO_PLAYERS:
            words = f"{style.name}: {style.description}" if self._has_won else f"Tip: {style.weakness}"
            canvas.text(words, room.x, room.y + 204, 18, palette.GOLD, width=room.width, lines=2)
