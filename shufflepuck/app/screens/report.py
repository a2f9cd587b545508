"""The end of the lesson or of a drill, and the ways on from it."""

from collections.abc import Mapping

from shufflepuck.app import prose, style
from shufflepuck.app.bout import Bout
from shufflepuck.app.display import Showing
from shufflepuck.app.fixture import Fixture
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.modes import Mode
from shufflepuck.app.practice.course import Course
from shufflepuck.app.practice.syllabus import Drill
from shufflepuck.app.prose import Text
from shufflepuck.app.screens.foot_card import card_width, foot_card, waiting_above
from shufflepuck.app.screens.over_bout import Start, practise
from shufflepuck.app.screens.parts import cut_foot
from shufflepuck.app.widgets import Action
from shufflepuck.bots.roster import ROSTER
from shufflepuck.render import palette
from shufflepuck.table.files.library import DEFAULT_TABLE

_MOST_BUTTON_WIDTH = 220
_LAST_LESSON = (
    "One rule more: in a match, a shot clock runs while the puck is in your half, "
    "so send it back in good time. Practice has drills, and this lesson again."
)


class Report(Screen):
    def __init__(self, bout: Bout, title: str, words: str, actions: Mapping[str, Action]) -> None:
        self._bout = bout
        self._title = title
        self._words = words
        self._actions = actions

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        canvas = game.canvas
        blocks = [
            Text(self._title, style.heading_size(canvas), palette.GOLD, bold=True),
            Text(self._words, style.NOTE if style.is_tight(canvas) else style.LEAD, most_lines=5),
        ]
        height = prose.height_of(canvas, blocks, card_width(canvas))
        card = foot_card(game, height + style.GAP + style.button_height(canvas))
        foot, room = cut_foot(canvas, card)
        prose.write(canvas, blocks, room)
        actions = {**self._actions, "Main menu": game.go_home}
        foot = foot._replace(width=min(foot.width, len(actions) * _MOST_BUTTON_WIDTH))
        chosen = game.widgets.menu(actions, style.columns(foot, len(actions)))
        showing = waiting_above(game, self._bout, card, elapsed)
        if chosen:
            chosen()
        elif inputs.took("back"):
            game.go_home()
        return showing


def lesson_report(game: Game, bout: Bout, start: Start) -> Report:
    gentlest = next(iter(ROSTER))
    actions = {
        f"Play {ROSTER[gentlest].name}": lambda: start(
            game, Fixture(Mode.SINGLE, DEFAULT_TABLE, gentlest), None
        ),
        "Practice": lambda: practise(game, start),
    }
    return Report(bout, "You are ready for a match", _LAST_LESSON, actions)


def drill_report(
    bout: Bout, drill: Drill, course: Course, best: int | None, actions: Mapping[str, Action]
) -> Report:
    """`best` is the score that was to be beaten, if there was one."""
    if best is None:
        words = "That is your first score here, and so your best."
    elif course.score > best:
        words = f"A new best! The old one was {best}."
    else:
        words = f"Your best is {best}."
    return Report(bout, f"{drill.title}: {course.score} of {course.most_points}", words, actions)
