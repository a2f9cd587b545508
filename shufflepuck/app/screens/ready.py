"""The card before a match. Play starts when the player is ready."""

import functools
from collections.abc import Callable, Mapping

from shufflepuck.app import match_summary
from shufflepuck.app.challenge_list import NOT_STANDARD, ChallengeList
from shufflepuck.app.match_view import MatchView
from shufflepuck.app.practice.drills import DRILLS, Drill
from shufflepuck.app.screens.screen import Screen
from shufflepuck.career.challenges import CHALLENGES
from shufflepuck.career.progress import Progress
from shufflepuck.render import palette
from shufflepuck.render.display import SceneRequest
from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.storage.profile import Profile
from shufflepuck.table.geometry.paddle import paddle_of
from shufflepuck.ui import layout, style
from shufflepuck.ui.panels import TWO_LINE_ROW, card_with_menu, row_label
from shufflepuck.ui.text import Chips, Paragraph, TextBlock
from shufflepuck.ui.widgets import Action, Ui

_DOUBLE_CLICK = 0.5  # s, in which a click on the table is only the second of the one that chose this match


class ReadyScreen(Screen):
    def __init__(
        self,
        view: MatchView,
        profile: Profile,
        actions: Mapping[str, Action],
        on_exercise: Callable[[Drill | None], None],
        on_tune: Action,
    ) -> None:
        """`actions` are its buttons, among which are "Ready" and "Back"."""
        self._view = view
        self._profile = profile
        self._actions = actions
        self._on_exercise = on_exercise
        self._on_tune = on_tune
        self._age = 0.0  # s

    def update(self, ui: Ui, elapsed: float) -> SceneRequest:
        traits = self._view.session.traits
        self._age += elapsed
        blocks = _blocks(ui, self._view, self._profile)
        card, boxes, drills = card_with_menu(
            ui, blocks, len(self._actions), TWO_LINE_ROW if traits.has_drills else 0
        )
        chosen = ui.menu(self._actions, boxes, {"pause": "Ready", "back": "Back"})
        if traits.has_drills:
            chosen = self._exercise_tiles(ui, drills) or chosen
        showing = self._view.wait_above(ui, card, elapsed)
        _, pointer_y = ui.pointer
        is_table_clicked = ui.inputs.clicked and pointer_y < card.y - style.PADDING
        if chosen:
            chosen()
        elif is_table_clicked and self._age > _DOUBLE_CLICK:
            self._actions["Ready"]()
        elif traits.has_flicks and ui.inputs.consume("tune"):
            self._on_tune()
        return showing

    def _exercise_tiles(self, ui: Ui, row: Rect) -> Action | None:
        """Returns the action of any that is chosen."""
        exercises = [*DRILLS, None]
        chosen = None
        for drill, box in zip(
            exercises, layout.columns(row, len(exercises), style.gap_on(ui.canvas)), strict=True
        ):
            title = drill.title if drill else "Lesson"
            if ui.tile(title, box):
                chosen = functools.partial(self._on_exercise, drill)
            row_label(ui.canvas, box, title, _standing_in(drill, self._profile.progress), palette.GOLD)
        return chosen


def _standing_in(drill: Drill | None, progress: Progress) -> str:
    if drill is None:
        return "About a minute"
    return f"Best: {progress.drills[drill.key]}" if drill.key in progress.drills else drill.gist


def _blocks(ui: Ui, view: MatchView, profile: Profile) -> list[TextBlock]:
    session = view.session
    canvas = ui.canvas
    size = style.CAPTION if style.is_tight(canvas) else style.BODY
    blocks: list[TextBlock] = [
        Paragraph(match_summary.headline(session), style.heading_size(canvas), bold=True, most_lines=1)
    ]
    description = match_summary.description(session.match.table)
    if description:
        blocks.append(Paragraph(description, size, palette.MUTED))
    blocks.append(Chips(match_summary.facts(session, profile.settings.game_speed)))
    blocks += match_summary.controls(session, ui.prompts, len(ui.inputs.gamepads))
    if paddle_of(session.table).turns and len(session.people) == 1:
        blocks.append(
            Paragraph(match_summary.flat_paddle_lesson(ui.prompts), size, palette.GOLD, most_lines=3)
        )
    if view.career and view.career.counts:
        blocks.append(_challenges(canvas, view.career.opponent, profile.progress))
    is_uncounted = view.career is not None and not view.career.counts
    notes = [match_summary.misfit_note(session), NOT_STANDARD if is_uncounted else ""]
    if any(notes):
        blocks.append(Paragraph(" ".join(notes), style.CAPTION, palette.MUTED, most_lines=3))
    return blocks


def _challenges(canvas: Canvas, opponent: str, progress: Progress) -> TextBlock:
    if not style.is_tight(canvas):
        return ChallengeList(opponent, progress)
    to_meet = [
        challenge.task for challenge in CHALLENGES[opponent] if challenge.key not in progress.challenges
    ]
    words = f"Challenges: {'. '.join(to_meet)}." if to_meet else "Every challenge here is met."
    return Paragraph(words, style.CAPTION, palette.MUTED, most_lines=3)
