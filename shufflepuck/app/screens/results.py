"""The results of a match, and the way to the next one."""

from collections.abc import Callable
from dataclasses import replace

from shufflepuck.app import hud, style
from shufflepuck.app.bout import Bout
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.modes import YOU, Mode
from shufflepuck.app.screens.ending import Ending
from shufflepuck.app.screens.over_bout import Start, restart, showing_of
from shufflepuck.app.screens.parts import sheet
from shufflepuck.app.screens.standing import BESTS, match_challenges, reward_name
from shufflepuck.app.screens.tournament import Tournament
from shufflepuck.bots.roster import ROSTER
from shufflepuck.career.climb import CHAMPION
from shufflepuck.career.encounter import Encounter
from shufflepuck.characters.script import script_of
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box, Canvas

_WIDTH = 620
_HEIGHT = 330
_CHALLENGES_ROOM = 300  # more width, in a match against a patron
_CHALLENGES_X = 372
_CHALLENGES_WIDTH = 255
_MENU_WIDTH = 200

# From the top left of the sheet's room.
_MENU_Y = 10
_FIGURES_Y = 16
_FIGURES_PITCH = 34
_COLUMN_ENDS = (225, 330)  # near, far
_COLUMN_WIDTH = 98
_SUMMARY_Y = 152
_LAST_WORD_Y = 192


class Results(Screen):
    def __init__(self, bout: Bout, start: Start) -> None:
        self._bout = bout
        self._start = start
        self._has_won = bout.match.winner == "near"
        # The figure is told the outcome again, since the slow motion may be skipped before its goal.
        self._untold = [event for event in bout.last_moments().events if event.kind == "over"]
        opponent = bout.fixture.opponent.lower()
        self._rival = opponent if bout.traits.has_opponent and opponent in ROSTER else None
        self._is_champion = bout.wins_a_round and opponent == CHAMPION
        self._has_spoken = False

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        colour = palette.NEAR if self._has_won else palette.FAR
        width = _WIDTH + _CHALLENGES_ROOM if game.rivalry else _WIDTH
        room = sheet(game, self._title(), width, _HEIGHT, colour, low=True)
        self._figures(game.canvas, room)
        self._summary(game, room)
        if game.rivalry:
            column = Box(room.x + _CHALLENGES_X, room.y + _MENU_Y, _CHALLENGES_WIDTH, room.height)
            match_challenges(game.canvas, column, game.rivalry, game.progress)
            self._speak(game, game.rivalry.encounter)
        self._menu(game, inputs, room)
        showing = showing_of(self._bout, elapsed)._replace(events=self._untold)
        self._untold = []
        return showing

    def _title(self) -> str:
        if self._is_champion:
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

    def _summary(self, game: Game, room: Box) -> None:
        canvas = game.canvas
        bout = self._bout
        summary = (
            f"Longest rally: {bout.statistics.longest_rally}  ·  Match time: {hud.minutes(bout.match.time)}"
        )
        canvas.text(summary, room.x, room.y + _SUMMARY_Y, style.BODY, palette.MUTED)
        y = room.y + _LAST_WORD_Y
        canvas.text(self._last_word(game), room.x, y, style.NOTE, palette.GOLD, width=room.width, lines=2)

    def _last_word(self, game: Game) -> str:
        if self._bout.ranking.is_forfeit:
            return "The table was changed, so this match does not count for the tournament."
        if self._bout.fixture.follows_the_player:
            return _level_news(self._bout.fixture.sparring_level, game.progress.sparring_level)
        if self._rival is None:
            return ""
        rival = ROSTER[self._rival]
        news = _news(game.rivalry.encounter) if game.rivalry else ""
        if self._has_won:
            return news or f"{rival.name}: {rival.description}"
        return f"Tip: {rival.weakness} {news}".strip()

    def _speak(self, game: Game, encounter: Encounter) -> None:
        if self._has_spoken:
            return
        self._has_spoken = True
        words = encounter.talker.closing(encounter.chronicle, encounter.losses_in_a_row)
        if self._bout.wins_a_round:
            words = script_of(encounter.opponent).story.after
        game.speech.say(encounter.opponent, words, stays=True)

    def _menu(self, game: Game, inputs: Inputs, room: Box) -> None:
        actions = {**self._way_on(game), "Rematch": lambda: self._rematch(game), "Main menu": game.go_home}
        column = Box(style.right_of(room) - _MENU_WIDTH, room.y + _MENU_Y, _MENU_WIDTH, room.height)
        chosen = game.widgets.menu(list(actions), column)
        if chosen:
            actions[chosen]()
        elif inputs.took("restart"):
            self._rematch(game)
        elif inputs.took("back"):
            game.go_home()

    def _way_on(self, game: Game) -> dict[str, Callable[[], None]]:
        """A button for a player who has just won, if there is anywhere further to go."""
        if not self._has_won or self._rival is None or self._bout.ranking.is_forfeit:
            return {}
        if self._is_champion:
            return {"Go to the bar": lambda: _leave_for(game, Ending())}
        if self._bout.wins_a_round:
            climb = game.progress.climb
            label = "Tournament" if climb.is_finished else f"Next: {ROSTER[climb.reached].name}"
            return {label: lambda: _leave_for(game, Tournament(game, self._start))}
        if self._rival == CHAMPION:
            return {}
        opponents = list(ROSTER)
        following = opponents[opponents.index(self._rival) + 1]
        return {f"Next: {ROSTER[following].name}": lambda: self._go_on(game, following)}

    def _rematch(self, game: Game) -> None:
        bout = self._bout
        if bout.wins_a_round:  # a round counts only once
            self._start(game, replace(bout.fixture.again(), mode=Mode.SINGLE), bout.live)
        else:
            restart(game, bout, self._start)

    def _go_on(self, game: Game, opponent: str) -> None:
        game.settings.opponent = opponent
        self._start(game, replace(self._bout.fixture.again(), opponent=opponent), self._bout.live)


def _leave_for(game: Game, screen: Screen) -> None:
    game.end_bout()
    game.go(screen)


def _level_news(before: float, after: float) -> str:
    if after == before:
        return f"Your level stays at {after:.0f}."
    change = "risen" if after > before else "eased"
    return f"Your level has {change} from {before:.0f} to {after:.0f}."


def _news(encounter: Encounter) -> str:
    sentences = []
    if encounter.won:
        designs = " and the ".join(reward_name(reward) for reward in encounter.won)
        sentences.append(f"You have won the {designs}: see Trophies.")
    if encounter.new_bests:
        bests = ", ".join(BESTS[best].lower() for best in encounter.new_bests)
        sentences.append(f"New record: {bests}.")
    return " ".join(sentences)


def _cell(canvas: Canvas, room: Box, side: int, y: float, text: str, colour: str) -> None:
    x = room.x + _COLUMN_ENDS[side]
    canvas.text(text, x, y, style.BODY, colour, bold=True, align=style.RIGHT, width=_COLUMN_WIDTH)
