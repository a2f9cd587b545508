"""The card before a match. Play starts when the player is ready."""

import functools

from shufflepuck.app import billing, prose, style
from shufflepuck.app.bout import Bout
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.practice.syllabus import DRILLS, Drill
from shufflepuck.app.prose import Block, Chips, Text
from shufflepuck.app.screens.choose import Choose
from shufflepuck.app.screens.exercise import start_exercise
from shufflepuck.app.screens.foot_card import card_width, foot_card, waiting_above
from shufflepuck.app.screens.options import OptionsScreen
from shufflepuck.app.screens.over_bout import Start
from shufflepuck.app.screens.parts import TWO_LINE_ROW, row_label
from shufflepuck.app.screens.play import Play
from shufflepuck.app.screens.standing import NOT_STANDARD
from shufflepuck.app.screens.tuning import Tuning
from shufflepuck.app.widgets import Action
from shufflepuck.career.progress import Progress
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box, Canvas

_BUTTONS_WIDTH = 280
_TIGHT_BUTTONS_WIDTH = 230
_MAIN_HEIGHT = 64  # at the most
_COLUMN_GAP = 16
_DOUBLE_CLICK = 0.5  # s, in which a click on the table is only the second of the one that chose this match


class Ready(Screen):
    def __init__(self, start: Start, back: Screen) -> None:
        """It is for the game's bout, which a change of the options replaces."""
        self._start = start
        self._back = back
        self._age = 0.0  # s

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        bout = game.bout
        assert bout is not None
        canvas = game.canvas
        self._age += elapsed
        actions = self._actions(game, bout)
        blocks = _blocks(game, bout, len(inputs.gamepads))
        card, words, buttons, drills = _places(game, blocks, bout.traits.has_drills)
        prose.write(canvas, blocks, words)
        chosen = game.widgets.menu(actions, _button_boxes(canvas, buttons, len(actions)))
        if drills:
            chosen = self._exercise_tiles(game, drills) or chosen
        showing = waiting_above(game, bout, card, elapsed)
        _, pointer_y = game.widgets.pointer
        is_table_clicked = inputs.clicked and pointer_y < card.y - style.PADDING and self._age > _DOUBLE_CLICK
        if chosen:
            chosen()
        elif is_table_clicked or inputs.took("pause"):
            actions["Ready"]()
        elif bout.traits.has_flicks and inputs.took("tune"):
            game.go(Tuning(bout, Play(bout, self._start, is_counted_in=True), back=self))
        elif inputs.took("back"):
            actions["Back"]()
        return showing

    def _actions(self, game: Game, bout: Bout) -> dict[str, Action]:
        actions: dict[str, Action] = {"Ready": lambda: game.go(Play(bout, self._start, is_counted_in=True))}
        if bout.traits.takes_options:
            actions["Options"] = lambda: game.go(OptionsScreen(self))
        if bout.traits.has_drills:
            actions["Change"] = lambda: game.leave_bout_for(Choose(game, bout.fixture.mode, self._start))
        actions["Back"] = lambda: game.leave_bout_for(self._back)
        return actions

    def _exercise_tiles(self, game: Game, row: Box) -> Action | None:
        """Returns the action of any that is chosen."""
        exercises = [*DRILLS, None]
        chosen = None
        for drill, box in zip(
            exercises, style.columns(row, len(exercises), style.gap_on(game.canvas)), strict=True
        ):
            title = drill.title if drill else "Lesson"
            if game.widgets.tile(title, box):
                chosen = functools.partial(start_exercise, game, drill, self._start)
            row_label(game.canvas, box, title, _standing_in(drill, game.progress), palette.GOLD)
        return chosen


def _standing_in(drill: Drill | None, progress: Progress) -> str:
    if drill is None:
        return "About a minute"
    return f"Best: {progress.drills[drill.key]}" if drill.key in progress.drills else drill.gist


def _blocks(game: Game, bout: Bout, gamepads: int) -> list[Block]:
    canvas = game.canvas
    size = style.CAPTION if style.is_tight(canvas) else style.BODY
    blocks: list[Block] = [Text(billing.headline(bout), style.heading_size(canvas), bold=True, most_lines=1)]
    description = billing.description(bout.match.table)
    if description:
        blocks.append(Text(description, size, palette.MUTED))
    blocks.append(Chips(billing.facts(bout, game.settings.game_speed)))
    blocks += billing.controls(bout, game.prompts, gamepads)
    is_uncounted = game.rivalry is not None and not game.rivalry.is_standard
    notes = [billing.misfit_note(bout), NOT_STANDARD if is_uncounted else ""]
    if any(notes):
        blocks.append(Text(" ".join(notes), style.CAPTION, palette.MUTED, most_lines=3))
    return blocks


def _places(game: Game, blocks: list[Block], has_drills: bool) -> tuple[Box, Box, Box, Box | None]:
    """Draws the card. Returns the room inside it, and its parts for the words, the buttons and any drills."""
    canvas = game.canvas
    width = card_width(canvas)
    buttons_height = style.height_of_rows(2, style.button_height(canvas))
    if canvas.is_portrait:
        height = prose.height_of(canvas, blocks, width) + style.GAP + buttons_height
    else:
        width -= _COLUMN_GAP + (_TIGHT_BUTTONS_WIDTH if style.is_tight(canvas) else _BUTTONS_WIDTH)
        height = max(buttons_height, prose.height_of(canvas, blocks, width))
    card = foot_card(game, height + (style.GAP + TWO_LINE_ROW if has_drills else 0))
    room, drills = style.cut_top(card, height)
    if canvas.is_portrait:
        buttons, words = style.cut_bottom(room, buttons_height)
    else:
        words, buttons = style.cut_left(room, width, _COLUMN_GAP)
    return card, words, buttons, drills if has_drills else None


def _button_boxes(canvas: Canvas, room: Box, count: int) -> list[Box]:
    """A large one, over a row of the others."""
    others, main = style.cut_bottom(room, style.button_height(canvas))
    return [
        style.at_foot(main, main.width, _MAIN_HEIGHT),
        *style.columns(others, count - 1, style.gap_on(canvas)),
    ]
