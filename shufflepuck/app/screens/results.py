"""The results of a match, and the way to the next one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from shufflepuck.app import hud, prose, style
from shufflepuck.app.bout import Bout
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.modes import YOU, Mode
from shufflepuck.app.prose import Block, Text
from shufflepuck.app.screens.ending import Ending
from shufflepuck.app.screens.over_bout import Start, restart, showing_of
from shufflepuck.app.screens.parts import cut_foot, inner_width, sheet
from shufflepuck.app.screens.standing import BESTS, CHALLENGES_WIDTH, match_challenges, reward_name
from shufflepuck.app.screens.tournament import Tournament
from shufflepuck.app.widgets import Action
from shufflepuck.bots.roster import ROSTER
from shufflepuck.career.climb import CHAMPION
from shufflepuck.career.encounter import Encounter
from shufflepuck.characters.script import script_of
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box, Canvas

_FIGURES_WIDTH = 330
_MENU_WIDTH = 200
_TIGHT_MENU_WIDTH = 160
_COLUMN_GAP = 20
_FIGURES_LINE = 30
_TIGHT_FIGURES_LINE = 24
_LABEL_SHARE = 0.37  # of the figures' width
_MOST_NEWS_LINES = 4


class _Figures(NamedTuple):
    """Each player's, side by side."""

    names: tuple[str, str]
    rows: Mapping[str, Sequence[str]]

    def height(self, canvas: Canvas, width: float) -> float:
        return (1 + len(self.rows)) * (_TIGHT_FIGURES_LINE if style.is_tight(canvas) else _FIGURES_LINE)

    def draw(self, canvas: Canvas, room: Box) -> None:
        room = room._replace(height=self.height(canvas, room.width))
        top, *lines = style.rows(room, 1 + len(self.rows), room.height, gap=0)
        _cells(canvas, top, self.names, hud.SIDE_COLOURS)
        for (label, values), line in zip(self.rows.items(), lines, strict=True):
            canvas.text(label, line.x, style.middle_y(line), style.LABEL, palette.MUTED)
            _cells(canvas, line, values, (palette.INK, palette.INK))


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
        actions = {**self._way_on(game), "Rematch": lambda: self._rematch(game), "Main menu": game.go_home}
        chosen = game.widgets.menu(actions, self._lay_out(game, len(actions)))
        if game.rivalry:
            self._speak(game, game.rivalry.encounter)
        showing = showing_of(game, self._bout, elapsed)._replace(events=self._untold)
        self._untold = []
        if chosen:
            chosen()
        elif inputs.took("restart"):
            self._rematch(game)
        elif inputs.took("back"):
            game.go_home()
        return showing

    def _lay_out(self, game: Game, buttons: int) -> list[Box]:
        """Draws all but the buttons, and returns their places."""
        canvas = game.canvas
        figures = self._figures()
        challenges = [match_challenges(game.rivalry, game.progress)] if game.rivalry else []
        news = self._news(game)
        if canvas.is_portrait:
            blocks = [figures, *challenges, *news]
            height = prose.height_of(canvas, blocks, inner_width(canvas, _FIGURES_WIDTH + _MENU_WIDTH))
            height += style.GAP + style.button_height(canvas)
            foot, room = cut_foot(canvas, self._sheet(game, _FIGURES_WIDTH + _MENU_WIDTH, height))
            prose.write(canvas, blocks, room)
            return style.columns(foot, buttons)

        wanted = [_FIGURES_WIDTH, *(CHALLENGES_WIDTH for _ in challenges), _MENU_WIDTH]
        width = inner_width(canvas, sum(wanted) + _COLUMN_GAP * (len(wanted) - 1))
        menu_height = style.height_of_rows(buttons, style.button_height(canvas), style.gap_on(canvas))
        top_height = max(
            menu_height, *(block.height(canvas, CHALLENGES_WIDTH) for block in [figures, *challenges])
        )
        room = self._sheet(game, width, top_height + style.GAP + prose.height_of(canvas, news, width))
        top, bottom = style.cut_top(room, top_height)
        menu, top = style.cut_right(
            top, _TIGHT_MENU_WIDTH if style.is_tight(canvas) else _MENU_WIDTH, _COLUMN_GAP
        )
        for block in challenges:
            column, top = style.cut_right(top, CHALLENGES_WIDTH, _COLUMN_GAP)
            block.draw(canvas, column)
        figures.draw(canvas, top)
        prose.write(canvas, news, bottom)
        return style.rows(menu, buttons, style.button_height(canvas), style.gap_on(canvas))

    def _sheet(self, game: Game, width: float, height: float) -> Box:
        return sheet(
            game, self._title(), width, height, palette.NEAR if self._has_won else palette.FAR, low=True
        )

    def _title(self) -> str:
        if self._is_champion:
            return "You are the champion!"
        near, far = self._bout.names
        winner = near if self._has_won else far
        return "You win!" if winner == YOU.name else f"{winner} wins"

    def _figures(self) -> _Figures:
        statistics = self._bout.statistics
        rows = {
            "Score": [str(points) for points in self._bout.match.score],
            "Fastest shot": [f"{speed:.1f} m/s" for speed in statistics.fastest_shot],
            "Fouls": [str(fouls) for fouls in statistics.fouls],
        }
        return _Figures(self._bout.names, rows)

    def _news(self, game: Game) -> list[Block]:
        bout = self._bout
        summary = (
            f"Longest rally: {bout.statistics.longest_rally}  ·  Match time: {hud.minutes(bout.match.time)}"
        )
        last_word = Text(self._last_word(game), style.NOTE, palette.GOLD, most_lines=_MOST_NEWS_LINES)
        return [Text(summary, style.NOTE, palette.MUTED), *([last_word] if last_word.words else [])]

    def _last_word(self, game: Game) -> str:
        if self._bout.ranking.is_forfeit:
            return "The table was changed, so this match does not count for the tournament."
        if self._bout.fixture.follows_the_player:
            return _level_news(self._bout.fixture.sparring_level, game.progress.sparring_level)
        if self._rival is None:
            return ""
        rival = ROSTER[self._rival]
        news = _winnings(game.rivalry.encounter) if game.rivalry else ""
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

    def _way_on(self, game: Game) -> dict[str, Action]:
        """A button for a player who has just won, if there is anywhere further to go."""
        if not self._has_won or self._rival is None or self._bout.ranking.is_forfeit:
            return {}
        if self._is_champion:
            return {"Go to the bar": lambda: game.leave_bout_for(Ending())}
        if self._bout.wins_a_round:
            climb = game.progress.climb
            label = "Tournament" if climb.is_finished else f"Next: {ROSTER[climb.reached].name}"
            return {label: lambda: game.leave_bout_for(Tournament(game, self._start))}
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
        self._start(
            game, replace(self._bout.fixture.again(), opponent=opponent, is_rematch=False), self._bout.live
        )


def _level_news(before: float, after: float) -> str:
    if after == before:
        return f"Your level stays at {after:.0f}."
    change = "risen" if after > before else "eased"
    return f"Your level has {change} from {before:.0f} to {after:.0f}."


def _winnings(encounter: Encounter) -> str:
    sentences = []
    if encounter.won:
        designs = " and the ".join(reward_name(reward) for reward in encounter.won)
        sentences.append(f"You have won the {designs}: see Trophies.")
    if encounter.new_bests:
        bests = ", ".join(BESTS[best].lower() for best in encounter.new_bests)
        sentences.append(f"New record: {bests}.")
    return " ".join(sentences)


def _cells(canvas: Canvas, line: Box, texts: Sequence[str], colours: Sequence[str]) -> None:
    _, room = style.cut_left(line, _LABEL_SHARE * line.width, gap=0)
    for text, colour, cell in zip(texts, colours, style.columns(room, len(texts)), strict=True):
        size = style.size_to_fit(canvas, text, style.BODY, cell.width, bold=True)
        x = style.right_of(cell)
        canvas.text(
            text, x, style.middle_y(cell), size, colour, bold=True, align=style.RIGHT, width=cell.width
        )
