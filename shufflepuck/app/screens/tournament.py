"""The tournament: up the roster, one opponent and one table at a time."""

import functools

from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.ladder import ROUNDS
from shufflepuck.app.screens.parts import back_button, main_button, sheet
from shufflepuck.app.screens.play import start
from shufflepuck.bots.roster import ROSTER
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box
from shufflepuck.table import load_table


@functools.cache
def _table_name(table: str) -> str:
    return load_table(table).name


class Tournament(Screen):
    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        canvas, progress = game.canvas, game.progress
        room = sheet(game, "Tournament", 1000, 470)
        if progress.titles:
            canvas.text(
                f"Titles won: {progress.titles}",
                room.x + room.width,
                room.y - 38,
                19,
                palette.GOLD,
                bold=True,
                align=1,
            )
        for rank in range(len(ROUNDS)):
            self._round(
                game,
                rank,
                Box(
                    room.x + rank * (room.width + 10) / len(ROUNDS), room.y, room.width / len(ROUNDS) - 8, 240
                ),
            )
        if progress.beaten < len(ROUNDS):
            style = ROSTER[ROUNDS[progress.beaten].opponent]
            words = f"Round {progress.beaten + 1} of {len(ROUNDS)}. {style.name}: {style.description}"
            if main_button(game, f"Play {style.name}", room):
                start(game, ROUNDS[progress.beaten])
        else:
            words = "You have beaten them all. The café is yours."
            if main_button(game, "Start again", room):
                progress.beaten = 0
        canvas.text(words, room.x, room.y + 272, 19, width=room.width)
        if back_button(game, inputs, room):
            game.go_home()
        return game.backdrop(elapsed)

    def _round(self, game: Game, rank: int, box: Box) -> None:
        canvas, fixture, beaten = game.canvas, ROUNDS[rank], game.progress.beaten
        canvas.panel(box, palette.BUTTON)
        if rank == beaten:
            canvas.panel(box, palette.FAR, outline=2.5)
        game.gallery.show(
            fixture.opponent, Box(box.x + 4, box.y + 4, box.width - 8, 150), 1.0 if rank <= beaten else 0.25
        )
        status, colour = (
            ("Beaten", palette.GOLD)
            if rank < beaten
            else ("Next", palette.FAR)
            if rank == beaten
            else ("", "#000000")
        )
        canvas.text(ROSTER[fixture.opponent].name, box.centre[0], box.y + 172, 19, bold=True, align=0.5)
        canvas.text(
            f"on {_table_name(fixture.table)}", box.centre[0], box.y + 196, 16, palette.MUTED, align=0.5
        )
        canvas.text(status, box.centre[0], box.y + 221, 16, colour, bold=True, align=0.5)
