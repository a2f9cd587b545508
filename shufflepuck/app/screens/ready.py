"""The card before a match. Play starts when the player is ready."""

from shufflepuck.app import billing, prose, style
from shufflepuck.app.bout import Bout
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.prose import Block, Chips, Text
from shufflepuck.app.screens.foot_card import card_width, foot_card, waiting_above
from shufflepuck.app.screens.options import OptionsScreen
from shufflepuck.app.screens.over_bout import Start
from shufflepuck.app.screens.play import Play
from shufflepuck.app.screens.standing import NOT_STANDARD
from shufflepuck.app.widgets import Action
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box, Canvas

_BUTTONS_WIDTH = 250
_TIGHT_BUTTONS_WIDTH = 216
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
        card, words, buttons = _places(game, blocks)
        prose.write(canvas, blocks, words)
        chosen = game.widgets.menu(actions, _button_boxes(canvas, buttons, len(actions)))
        showing = waiting_above(game, bout, card, elapsed)
        _, pointer_y = game.widgets.pointer
        is_table_clicked = inputs.clicked and pointer_y < card.y - style.PADDING and self._age > _DOUBLE_CLICK
        if chosen:
            chosen()
        elif is_table_clicked or inputs.took("pause"):
            actions["Ready"]()
        elif inputs.took("back"):
            actions["Back"]()
        return showing

    def _actions(self, game: Game, bout: Bout) -> dict[str, Action]:
        actions: dict[str, Action] = {"Ready": lambda: game.go(Play(bout, self._start, is_counted_in=True))}
        if bout.traits.takes_options:
            actions["Options"] = lambda: game.go(OptionsScreen(self))
        actions["Back"] = lambda: game.leave_bout_for(self._back)
        return actions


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


def _places(game: Game, blocks: list[Block]) -> tuple[Box, Box, Box]:
    """Draws the card. Returns the room inside it, and the parts of that for the words and the buttons."""
    canvas = game.canvas
    width = card_width(canvas)
    buttons_height = style.height_of_rows(2, style.button_height(canvas))
    if canvas.is_portrait:
        words_height = prose.height_of(canvas, blocks, width)
        card = foot_card(game, words_height + style.GAP + buttons_height)
        return card, *style.cut_top(card, words_height)
    buttons_width = _TIGHT_BUTTONS_WIDTH if style.is_tight(canvas) else _BUTTONS_WIDTH
    words_width = width - _COLUMN_GAP - buttons_width
    card = foot_card(game, max(buttons_height, prose.height_of(canvas, blocks, words_width)))
    return card, *style.cut_left(card, words_width, _COLUMN_GAP)


def _button_boxes(canvas: Canvas, room: Box, count: int) -> list[Box]:
    """A large one, over a row of the others."""
    others, main = style.cut_bottom(room, style.button_height(canvas))
    return [main, *style.columns(others, count - 1, style.gap_on(canvas))]
