"""The results of a match, and the way to the next one."""

from collections.abc import Callable
from dataclasses import replace

from shufflepuck.app import hud
from shufflepuck.app.bout import Bout, Fixture, Mode
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.ladder import ROUNDS
from shufflepuck.app.screens.parts import sheet
from shufflepuck.bots.roster import ROSTER
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box, Canvas
from shufflepuck.table.files.live import LiveTable


class Results(Screen):
    def __init__(self, bout: Bout, start: Callable[[Game, Fixture, LiveTable | None], None]) -> None:
        self._bout, self._start = bout, start
        self._has_won = bout.match.score[0] > bout.match.score[1]
        self._rival = (
            None if bout.fixture.mode is Mode.TWO_PLAYERS else ROSTER.get(bout.fixture.opponent.lower())
        )

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        bout, following = self._bout, self._following()
        room = sheet(game, self._title(), 620, 340, palette.NEAR if self._has_won else palette.FAR, low=True)
        self._figures(game.canvas, room)
        onward = [f"Next: {ROSTER[following.opponent].name}"] if following else []
        chosen = game.widgets.menu(
            [*onward, "Rematch", "Main menu"], room.x + room.width - 200, room.y + 10, 200
        )
        if chosen == "Rematch" or inputs.took("restart"):
            mode = Mode.SINGLE if bout.wins_a_round else bout.fixture.mode  # a round counts only once
            self._start(game, replace(bout.fixture.again(), mode=mode), bout.live)
        elif chosen == "Main menu" or inputs.took("back"):
            game.go_home()
        elif chosen and following:
            if following.mode is Mode.SINGLE:
                game.settings.opponent = following.opponent
            self._start(game, following, bout.live if following.mode is Mode.SINGLE else None)
        return Showing(bout.match.table, bout.names[1], bout.frame, elapsed)

    def _title(self) -> str:
        if self._bout.wins_a_round and not self._following():
            return "You are the champion!"
        winner = self._bout.names[not self._has_won]
        return "You win!" if winner == "You" else f"{winner} wins"

    def _following(self) -> Fixture | None:
        """The next opponent up, for a player who has just won."""
        if not (self._has_won and self._rival):
            return None
        rank = list(ROSTER.values()).index(self._rival) + 1
        if rank == len(ROSTER):
            return None
        if self._bout.wins_a_round:
            return ROUNDS[rank]
        return replace(self._bout.fixture.again(), opponent=list(ROSTER)[rank])

    def _figures(self, canvas: Canvas, room: Box) -> None:
        bout, statistics = self._bout, self._bout.statistics
        rows = {
            "": bout.names,
            "Score": [str(points) for points in bout.match.score],
            "Fastest shot": [f"{speed:.1f} m/s" for speed in statistics.fastest_shot],
            "Fouls": [str(fouls) for fouls in statistics.fouls],
        }
        for row, (label, values) in enumerate(rows.items()):
            y = room.y + 16 + 34 * row
            canvas.text(label, room.x, y, 18, palette.MUTED)
            for side, value in enumerate(values):
                colour = palette.INK if label else (palette.NEAR, palette.FAR)[side]
                canvas.text(value, room.x + 225 + 105 * side, y, 18, colour, bold=True, align=1, width=98)
        summary = f"Longest rally: {statistics.longest_rally}  ·  Match time: {hud.minutes(bout.match.time)}"
        canvas.text(summary, room.x, room.y + 156, 18, palette.MUTED)
        if rival := self._rival:
            words = f"{rival.name}: {rival.description}" if self._has_won else f"Tip: {rival.weakness}"
            canvas.text(words, room.x, room.y + 204, 18, palette.GOLD, width=room.width, lines=2)
