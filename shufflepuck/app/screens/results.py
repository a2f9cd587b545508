"""The results of a match, and the way to the next one."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from shufflepuck.app.challenge_list import BESTS, CHALLENGES_WIDTH, match_challenges, reward_name
from shufflepuck.app.listeners import SpeechListener
from shufflepuck.app.match_view import MatchView
from shufflepuck.app.screens.screen import Screen
from shufflepuck.bots.roster import ROSTER
from shufflepuck.career.listener import CareerListener
from shufflepuck.career.tournament import CHAMPION
from shufflepuck.hud import scoreboard
from shufflepuck.render import palette
from shufflepuck.render.display import SceneRequest
from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.runner.modes import YOU
from shufflepuck.storage.profile import Profile
from shufflepuck.ui import layout, style, text
from shufflepuck.ui.panels import cut_foot, inner_width, sheet
from shufflepuck.ui.text import Paragraph, TextBlock
from shufflepuck.ui.widgets import Action, Ui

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

    def draw(self, canvas: Canvas, room: Rect) -> None:
        room = room._replace(height=self.height(canvas, room.width))
        top, *lines = layout.rows(room, 1 + len(self.rows), room.height, gap=0)
        _cells(canvas, top, self.names, scoreboard.SIDE_COLOURS)
        for (label, values), line in zip(self.rows.items(), lines, strict=True):
            canvas.text(label, line.x, line.middle_y, style.LABEL, palette.MUTED)
            _cells(canvas, line, values, (palette.INK, palette.INK))


class ResultsScreen(Screen):
    def __init__(
        self, view: MatchView, profile: Profile, speech: SpeechListener | None, actions: Mapping[str, Action]
    ) -> None:
        self._view = view
        self._session = view.session
        self._career = view.career
        self._profile = profile
        self._speech = speech
        self._actions = actions
        self._has_won = view.session.match.winner == "near"
        self._is_first_frame = True

    def update(self, ui: Ui, elapsed: float) -> SceneRequest:
        boxes = self._lay_out(ui, len(self._actions))
        chosen = ui.menu(self._actions, boxes, {"restart": "Rematch", "back": "Main menu"})
        showing = self._view.showing(ui.canvas, elapsed)
        if self._is_first_frame:
            self._is_first_frame = False
            # The figure is told the outcome again, since the slow motion may be skipped before its goal.
            events = self._session.history.last_moments(self._session.names).events
            showing = showing._replace(events=[event for event in events if event.kind == "over"])
            if self._speech:
                self._speech.say_closing()
        if chosen:
            chosen()
        return showing

    def _lay_out(self, ui: Ui, buttons: int) -> list[Rect]:
        """Draws all but the buttons, and returns their places."""
        canvas = ui.canvas
        figures = self._figures()
        challenges = [match_challenges(self._career, self._profile.progress)] if self._career else []
        news = self._news()
        if canvas.is_portrait:
            blocks = [figures, *challenges, *news]
            height = text.height_of(canvas, blocks, inner_width(canvas, _FIGURES_WIDTH + _MENU_WIDTH))
            height += style.GAP + style.button_height(canvas)
            foot, room = cut_foot(canvas, self._sheet(ui, _FIGURES_WIDTH + _MENU_WIDTH, height))
            text.write(canvas, blocks, room)
            return layout.columns(foot, buttons)

        wanted = [_FIGURES_WIDTH, *(CHALLENGES_WIDTH for _ in challenges), _MENU_WIDTH]
        width = inner_width(canvas, sum(wanted) + _COLUMN_GAP * (len(wanted) - 1))
        menu_height = layout.height_of_rows(buttons, style.button_height(canvas), style.gap_on(canvas))
        top_height = max(
            menu_height, *(block.height(canvas, CHALLENGES_WIDTH) for block in [figures, *challenges])
        )
        room = self._sheet(ui, width, top_height + style.GAP + text.height_of(canvas, news, width))
        top, bottom = layout.cut_top(room, top_height)
        menu, top = layout.cut_right(
            top, _TIGHT_MENU_WIDTH if style.is_tight(canvas) else _MENU_WIDTH, _COLUMN_GAP
        )
        for block in challenges:
            column, top = layout.cut_right(top, CHALLENGES_WIDTH, _COLUMN_GAP)
            block.draw(canvas, column)
        figures.draw(canvas, top)
        text.write(canvas, news, bottom)
        return layout.rows(menu, buttons, style.button_height(canvas), style.gap_on(canvas))

    def _sheet(self, ui: Ui, width: float, height: float) -> Rect:
        return sheet(
            ui, self._title(), width, height, palette.NEAR if self._has_won else palette.FAR, low=True
        )

    def _title(self) -> str:
        if self._career and self._career.wins_a_round and self._career.opponent == CHAMPION:
            return "You are the champion!"
        near, far = self._session.names
        winner = near if self._has_won else far
        return "You win!" if winner == YOU.name else f"{winner} wins"

    def _figures(self) -> _Figures:
        statistics = self._session.statistics
        rows = {
            "Score": [str(points) for points in self._session.match.score],
            "Fastest shot": [f"{speed:.1f} m/s" for speed in statistics.fastest_shot],
            "Fouls": [str(fouls) for fouls in statistics.fouls],
        }
        return _Figures(self._session.names, rows)

    def _news(self) -> list[TextBlock]:
        session = self._session
        length = scoreboard.minutes(session.match.time)
        summary = f"Longest rally: {session.statistics.longest_rally}  ·  Match time: {length}"
        last_word = Paragraph(self._last_word(), style.NOTE, palette.GOLD, most_lines=_MOST_NEWS_LINES)
        return [Paragraph(summary, style.NOTE, palette.MUTED), *([last_word] if last_word.words else [])]

    def _last_word(self) -> str:
        setup = self._session.setup
        if self._view.is_unranked:
            return "The table was changed, so this match does not count for the tournament."
        if setup.follows_the_player:
            return _level_news(setup.sparring_level, self._profile.progress.sparring_level)
        if self._career is None:
            return ""
        rival = ROSTER[self._career.opponent]
        news = _winnings(self._career)
        if self._has_won:
            return news or f"{rival.name}: {rival.description}"
        return f"Tip: {rival.weakness} {news}".strip()


def _level_news(before: float, after: float) -> str:
    if after == before:
        return f"Your level stays at {after:.0f}."
    change = "risen" if after > before else "eased"
    return f"Your level has {change} from {before:.0f} to {after:.0f}."


def _winnings(career: CareerListener) -> str:
    sentences = []
    if career.won:
        designs = " and the ".join(reward_name(reward) for reward in career.won)
        sentences.append(f"You have won the {designs}: see Trophies.")
    if career.new_bests:
        bests = ", ".join(BESTS[best].lower() for best in career.new_bests)
        sentences.append(f"New record: {bests}.")
    return " ".join(sentences)


def _cells(canvas: Canvas, line: Rect, texts: Sequence[str], colours: Sequence[str]) -> None:
    _, room = layout.cut_left(line, _LABEL_SHARE * line.width, gap=0)
    for words, colour, cell in zip(texts, colours, layout.columns(room, len(texts)), strict=True):
        size = style.size_to_fit(canvas, words, style.BODY, cell.width, bold=True)
        x = cell.right
        canvas.text(words, x, cell.middle_y, size, colour, bold=True, align=style.RIGHT, width=cell.width)
