"""The lesson or a drill, as it is played: what to do is on a card beside the table."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from shufflepuck.app import key_guard, prose, style
from shufflepuck.app.bout import Bout
from shufflepuck.app.callout import call_out
from shufflepuck.app.display import Showing
from shufflepuck.app.fixture import SPARRING, Fixture
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.modes import Mode
from shufflepuck.app.practice.syllabus import Drill, lesson
from shufflepuck.app.prose import Block, Hints, Text
from shufflepuck.app.screens.foot_card import cover_of, foot_card
from shufflepuck.app.screens.over_bout import Start, hold, practise
from shufflepuck.app.screens.pause import Pause
from shufflepuck.app.screens.report import drill_report, lesson_report
from shufflepuck.app.screens.stoppage import Stoppage
from shufflepuck.app.widgets import Action
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box, Canvas
from shufflepuck.table import TableError
from shufflepuck.table.files.library import DEFAULT_TABLE

_CARD_WIDTH = 390
_CARD_SHARE = 0.31  # of the window's width, at the most
_FOOT_CARD_HEIGHT = 160
_PADDING = 14
_MOST_LINES = 7
_PIP_HEIGHT = 6
_PIP_GAP = 3


def start_exercise(game: Game, drill: Drill | None, start: Start) -> None:
    """With no drill, it is the lesson."""
    try:
        bout = game.start_bout(Fixture(Mode.EXERCISE, DEFAULT_TABLE, SPARRING))
    except TableError as error:
        game.go_home()
        game.say(str(error))
    else:
        game.go(Exercise(bout, drill, start))


class Exercise(Screen):
    captures_mouse = True

    def __init__(self, bout: Bout, drill: Drill | None, start: Start) -> None:
        self.course = drill.course(random.SystemRandom()) if drill else lesson()
        self._bout = bout
        self._drill = drill
        self._start = start
        self._stoppage = Stoppage(bout)
        self.course.begin(bout)
        if drill:
            self._stoppage.count_in()

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        if self._stoppage.is_pause_wanted(inputs, elapsed):
            self._stoppage.count_in()
            game.go(Pause(self._bout, self, self.paused, self._ways_out(game)), keys_rest=key_guard.RELEASED)
            return self.paused(game, elapsed)
        showing = self._stoppage.play(game, inputs, elapsed)
        if not self._stoppage.is_counting:
            self._follow(game, showing)
        guides = [*self.course.task.guides(showing.table), *showing.guides]
        return showing._replace(guides=guides, covered_below=self._card(game))

    def paused(self, game: Game, elapsed: float) -> Showing:
        return hold(game, self._bout, elapsed)._replace(covered_below=self._card(game))

    def _follow(self, game: Game, showing: Showing) -> None:
        course = self.course
        reached = course.follow(self._bout, showing.events)
        if reached and reached.points:
            game.mixer.play("choose")
        if course.verdict:
            call_out(game, course.verdict.words, palette.GOLD if course.verdict.points else palette.INK)
        if course.is_over:
            game.go(self._report(game), keys_rest=key_guard.SETTLED)

    def _report(self, game: Game) -> Screen:
        drill = self._drill
        if drill is None:
            return lesson_report(game, self._bout, self._start)
        best_before = game.progress.drills.get(drill.key)
        game.progress.finish_drill(drill.key, self.course.score)
        actions = {
            "Again": lambda: start_exercise(game, drill, self._start),
            "Practice": lambda: practise(game, self._start),
        }
        return drill_report(self._bout, drill, self.course, best_before, actions)

    def _ways_out(self, game: Game) -> dict[str, Action]:
        restart = {"Restart": lambda: start_exercise(game, self._drill, self._start)}
        if self._drill:
            return {**restart, "Practice": lambda: practise(game, self._start)}
        return {"Skip the lesson": game.go_home, **restart}

    def _card(self, game: Game) -> float:
        """In a top corner or, in a tall window, under the table. Returns the share that it covers there."""
        canvas = game.canvas
        advice = self.course.step.advice_for(game.prompts)
        blocks: list[Block] = [
            Text(
                self._title(game),
                style.LEAD if style.is_tight(canvas) else style.READOUT,
                palette.GOLD,
                bold=True,
            ),
            _Pips(self._pip_colours()),
            Text(advice, style.NOTE if style.is_tight(canvas) else style.BUTTON, most_lines=_MOST_LINES),
            Hints([game.prompts.pausing_hint("pause" if self._drill else "pause or skip")]),
        ]
        if canvas.is_portrait:
            room = foot_card(game, _FOOT_CARD_HEIGHT)
            prose.write(canvas, blocks, room)
            return cover_of(canvas, room)
        width = min(_CARD_WIDTH, _CARD_SHARE * canvas.width) - 2 * _PADDING
        corner = style.side_margin(canvas, style.GAP) + _PADDING
        room = Box(corner, style.GAP + _PADDING, width, prose.height_of(canvas, blocks, width))
        canvas.panel(room.inset(-_PADDING), palette.PANEL, opacity=0.92, radius=style.CARD_RADIUS)
        prose.write(canvas, blocks, room)
        return 0.0

    def _title(self, game: Game) -> str:
        course = self.course
        if self._drill is None:
            return f"{course.steps.index(course.step) + 1} of {len(course.steps)}: {course.step.title}"
        best = game.progress.drills.get(self._drill.key)
        return f"{self._drill.title}: {course.score}" + ("" if best is None else f"  ·  Best: {best}")

    def _pip_colours(self) -> list[str]:
        """One for each task. A miss in the lesson is no fault."""
        course = self.course
        missed = palette.ALARM if self._drill else palette.NEAR
        behind = [palette.NEAR if points else missed for points in course.points]
        return behind + [palette.UNLIT] * (len(course.tasks) - len(behind))


class _Pips(NamedTuple):
    colours: Sequence[str]

    def height(self, canvas: Canvas, width: float) -> float:
        return _PIP_HEIGHT

    def draw(self, canvas: Canvas, room: Box) -> None:
        pips = style.columns(room._replace(height=_PIP_HEIGHT), len(self.colours), _PIP_GAP)
        for pip, colour in zip(pips, self.colours, strict=True):
            canvas.panel(pip, colour)
