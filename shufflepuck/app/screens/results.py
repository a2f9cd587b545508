"""The results of a match, and the way to the next one."""

from dataclasses import replace

from shufflepuck.app import hud, style
from shufflepuck.app.bout import Bout
from shufflepuck.app.display import Showing
from shufflepuck.app.fixture import Fixture
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.ladder import ROUNDS
from shufflepuck.app.modes import YOU, Mode
from shufflepuck.app.screens.over_bout import Start, restart, showing_of
from shufflepuck.app.screens.parts import sheet
from shufflepuck.bots.roster import ROSTER
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box, Canvas

_WIDTH = 620
_HEIGHT = 340
_MENU_WIDTH = 200

# From the top left of the sheet's room.
_MENU_Y = 10
_FIGURES_Y = 16
_FIGURES_PITCH = 34
_COLUMN_ENDS = (225, 330)  # near, far
_COLUMN_WIDTH = 98
_SUMMARY_Y = 156
_LAST_WORD_Y = 204


class Results(Screen):
    def __init__(self, bout: Bout, start: Start) -> None:
        self._bout = bout
        self._start = start
        self._has_won = bout.match.winner == "near"
        # The figure is told the outcome again, since the slow motion may be skipped before its goal.
        self._untold = [event for event in bout.last_moments().events if event.kind == "over"]
        opponent = bout.fixture.opponent.lower()
        self._rival = opponent if bout.traits.has_opponent and opponent in ROSTER else None

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        colour = palette.NEAR if self._has_won else palette.FAR
        room = sheet(game, self._title(), _WIDTH, _HEIGHT, colour, low=True)
        self._figures(game.canvas, room)
        self._summary(game.canvas, room)
        self._menu(game, inputs, room)
        showing = showing_of(self._bout, elapsed)._replace(events=self._untold)
        self._untold = []
        return showing

    def _title(self) -> str:
        if self._bout.wins_a_round and not self._following():
            return "You are the champion!"
        near, far = self._bout.names
        winner = near if self._has_won else far
        return "You win!" if winner == YOU.name else f"{winner} wins"

    def _figures(self, canvas: Canvas, room: Box) -> None:
        statistics = self._bout.statistics
        rows = {
            "Score": [str(points) for points in self._bout.match.score],
            "Fastest shot": [f"{speed:.1f} m/s" for speed in statistics.fastest_shot],
            "Fouls": [str(fouls) for fouls in statistics.fouls],
        }
        y = room.y + _FIGURES_Y
        for side, name in enumerate(self._bout.names):
            _cell(canvas, room, side, y, name, hud.SIDE_COLOURS[side])
        for label, values in rows.items():
            y += _FIGURES_PITCH
            canvas.text(label, room.x, y, style.BODY, palette.MUTED)
            for side, value in enumerate(values):
                _cell(canvas, room, side, y, value, palette.INK)

    def _summary(self, canvas: Canvas, room: Box) -> None:
        bout = self._bout
        summary = (
            f"Longest rally: {bout.statistics.longest_rally}  ·  Match time: {hud.minutes(bout.match.time)}"
        )
        canvas.text(summary, room.x, room.y + _SUMMARY_Y, style.BODY, palette.MUTED)
        y = room.y + _LAST_WORD_Y
        canvas.text(self._last_word(), room.x, y, style.BODY, palette.GOLD, width=room.width, lines=2)

    def _last_word(self) -> str:
        if self._bout.ranking.is_forfeit:
            return "The table was changed, so this match does not count for the tournament."
        if self._rival is None:
            return ""
        rival = ROSTER[self._rival]
        return f"{rival.name}: {rival.description}" if self._has_won else f"Tip: {rival.weakness}"

    def _menu(self, game: Game, inputs: Inputs, room: Box) -> None:
        following = self._following()
        labels = ["Rematch", "Main menu"]
        if following:
            labels.insert(0, f"Next: {ROSTER[following.opponent].name}")
        column = Box(style.right_of(room) - _MENU_WIDTH, room.y + _MENU_Y, _MENU_WIDTH, room.height)
        chosen = game.widgets.menu(labels, column)
        if chosen == "Rematch" or inputs.took("restart"):
            self._rematch(game)
        elif chosen == "Main menu" or inputs.took("back"):
            game.go_home()
        elif chosen and following:
            self._go_on(game, following)

    def _following(self) -> Fixture | None:
        """The next opponent up, for a player who has just won."""
        if not self._has_won or self._rival is None or self._bout.ranking.is_forfeit:
            return None
        opponents = list(ROSTER)
        rank = opponents.index(self._rival) + 1
        if rank == len(opponents):
            return None
        if self._bout.wins_a_round:
            return ROUNDS[opponents[rank]]
        return replace(self._bout.fixture.again(), opponent=opponents[rank])

    def _rematch(self, game: Game) -> None:
        bout = self._bout
        if bout.wins_a_round:  # a round counts only once
            self._start(game, replace(bout.fixture.again(), mode=Mode.SINGLE), bout.live)
        else:
            restart(game, bout, self._start)

    def _go_on(self, game: Game, following: Fixture) -> None:
        if following.mode.traits.is_ranked:  # each round has a table of its own
            self._start(game, following, None)
        else:
            game.settings.opponent = following.opponent
            self._start(game, following, self._bout.live)


def _cell(canvas: Canvas, room: Box, side: int, y: float, text: str, colour: str) -> None:
    x = room.x + _COLUMN_ENDS[side]
    canvas.text(text, x, y, style.BODY, colour, bold=True, align=style.RIGHT, width=_COLUMN_WIDTH)
