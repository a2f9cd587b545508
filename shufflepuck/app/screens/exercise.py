"""The lesson or a drill, as it is played with its advice on a card, and the report at its end."""

import random
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from shufflepuck.app.match_view import MatchView
from shufflepuck.app.practice.course import Course
from shufflepuck.app.practice.drills import Drill, lesson
from shufflepuck.app.screens.screen import Screen
from shufflepuck.render import palette
from shufflepuck.render.display import SceneRequest
from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.storage.profile import Profile
from shufflepuck.ui import layout, style, text
from shufflepuck.ui.panels import card_width, cover_of, cut_foot, foot_card
from shufflepuck.ui.text import Hints, Paragraph, TextBlock
from shufflepuck.ui.widgets import Action, Ui

_CARD_WIDTH = 390
_CARD_SHARE = 0.31  # of the window's width, at the most
_FOOT_CARD_HEIGHT = 160
_PADDING = 14
_MOST_LINES = 7
_PIP_HEIGHT = 6
_PIP_GAP = 3

_MOST_BUTTON_WIDTH = 220
_LAST_LESSON = (
    "One rule more: in a match, a shot clock runs while the puck is in your half, "
    "so send it back in good time. Practice has drills, and this lesson again."
)


class ExerciseScreen(Screen):
    captures_mouse = True

    def __init__(
        self, view: MatchView, drill: Drill | None, profile: Profile, on_pause: Action, on_end: Action
    ) -> None:
        """With no drill, it is the lesson."""
        self.course = drill.course(random.SystemRandom()) if drill else lesson()
        self._view = view
        self._drill = drill
        self._profile = profile
        self._on_pause = on_pause
        self._on_end = on_end
        self.course.begin(view.session)
        if drill:
            view.start_countdown()

    def update(self, ui: Ui, elapsed: float) -> SceneRequest:
        view = self._view
        if view.is_pause_wanted(ui.inputs, elapsed):
            view.start_countdown()
            self._on_pause()
            return self.paused(ui, elapsed)
        showing = view.play(ui, elapsed)
        if not view.is_counting_down:
            self._follow(ui, showing)
        guides = [*self.course.task.guides(showing.table), *showing.guides]
        return showing._replace(guides=guides, covered_below=self._card(ui))

    def paused(self, ui: Ui, elapsed: float) -> SceneRequest:
        return self._view.hold(ui, elapsed)._replace(covered_below=self._card(ui))

    def _follow(self, ui: Ui, showing: SceneRequest) -> None:
        course = self.course
        reached = course.follow(self._view.session, showing.events)
        if reached and reached.points:
            ui.play_sound("choose")
        if course.verdict:
            self._view.call_out(
                ui, course.verdict.words, palette.GOLD if course.verdict.points else palette.INK
            )
        if course.is_over:
            self._on_end()

    def _card(self, ui: Ui) -> float:
        """In a top corner or, in a tall window, under the table. Returns the share that it covers there."""
        canvas = ui.canvas
        advice = self.course.step.advice_for(ui.prompts)
        blocks: list[TextBlock] = [
            Paragraph(
                self._title(),
                style.LEAD if style.is_tight(canvas) else style.READOUT,
                palette.GOLD,
                bold=True,
            ),
            _Pips(self._pip_colours()),
            Paragraph(advice, style.NOTE if style.is_tight(canvas) else style.BUTTON, most_lines=_MOST_LINES),
            Hints([ui.prompts.pausing_hint("pause" if self._drill else "pause or skip")]),
        ]
        if canvas.is_portrait:
            room = foot_card(ui, _FOOT_CARD_HEIGHT)
            text.write(canvas, blocks, room)
            return cover_of(canvas, room)
        width = min(_CARD_WIDTH, _CARD_SHARE * canvas.width) - 2 * _PADDING
        corner = layout.side_margin(canvas, style.GAP) + _PADDING
        room = Rect(corner, style.GAP + _PADDING, width, text.height_of(canvas, blocks, width))
        canvas.panel(room.inset(-_PADDING), palette.PANEL, opacity=0.92, radius=style.CARD_RADIUS)
        text.write(canvas, blocks, room)
        return 0.0

    def _title(self) -> str:
        course = self.course
        if self._drill is None:
            return f"{course.steps.index(course.step) + 1} of {len(course.steps)}: {course.step.title}"
        best = self._profile.progress.drills.get(self._drill.key)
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

    def draw(self, canvas: Canvas, room: Rect) -> None:
        pips = layout.columns(room._replace(height=_PIP_HEIGHT), len(self.colours), _PIP_GAP)
        for pip, colour in zip(pips, self.colours, strict=True):
            canvas.panel(pip, colour)


class Report(NamedTuple):
    title: str
    words: str


def lesson_report() -> Report:
    return Report("You are ready for a match", _LAST_LESSON)


def drill_report(drill: Drill, course: Course, best: int | None) -> Report:
    """`best` is the score that was to be beaten, if there was one."""
    if best is None:
        words = "That is your first score here, and so your best."
    elif course.score > best:
        words = f"A new best! The old one was {best}."
    else:
        words = f"Your best is {best}."
    return Report(f"{drill.title}: {course.score} of {course.most_points}", words)


class ReportScreen(Screen):
    def __init__(self, view: MatchView, report: Report, actions: Mapping[str, Action]) -> None:
        self._view = view
        self._report = report
        self._actions = actions

    def update(self, ui: Ui, elapsed: float) -> SceneRequest:
        canvas = ui.canvas
        blocks = [
            Paragraph(self._report.title, style.heading_size(canvas), palette.GOLD, bold=True),
            Paragraph(self._report.words, style.NOTE if style.is_tight(canvas) else style.LEAD, most_lines=5),
        ]
        height = text.height_of(canvas, blocks, card_width(canvas))
        card = foot_card(ui, height + style.GAP + style.button_height(canvas))
        foot, room = cut_foot(canvas, card)
        text.write(canvas, blocks, room)
        count = len(self._actions)
        foot = foot._replace(width=min(foot.width, count * _MOST_BUTTON_WIDTH))
        chosen = ui.menu(self._actions, layout.columns(foot, count), {"back": "Main menu"})
        showing = self._view.wait_above(ui, card, elapsed)
        if chosen:
            chosen()
        return showing
