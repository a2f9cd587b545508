"""The tournament: round the room, one patron and one table at a time."""

from shufflepuck.app import style
from shufflepuck.app.display import Showing
from shufflepuck.app.game import Game, Screen
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.ladder import ROUNDS
from shufflepuck.app.modes import Mode
from shufflepuck.app.ranking import official_table
from shufflepuck.app.screens import patrons
from shufflepuck.app.screens.ending import Ending
from shufflepuck.app.screens.over_bout import Start
from shufflepuck.bots.roster import ROSTER
from shufflepuck.career.climb import Climb
from shufflepuck.career.story import PREMISE
from shufflepuck.characters.script import script_of
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box

_HEIGHT = 640
_PADDING = 18
_TITLE_Y = 18
_MAIN_Y = 46
_BUTTON_HEIGHT = 43
_SHORT_BACK_WIDTH = 72
_ROUNDS_Y = 102
_ROUND_HEIGHT = 45
_ROUND_PITCH = 49
_ROUND_PADDING = 12
_ROUND_NAME_Y = 14
_ROUND_TABLE_Y = 32
_ROUND = "round "  # the start of their widgets' names

_STORY_HEIGHT = 92
_STORY_HEADING_Y = 2
_STORY_Y = 27
_FINISHED = "The tenth mug has your name on it. The café is yours."


class Tournament(Screen):
    def __init__(self, game: Game, start: Start) -> None:
        game.load_progress()
        self._start = start
        self._heard: str | None = None

    def update(self, game: Game, inputs: Inputs, elapsed: float) -> Showing:
        climb = game.progress.climb
        room = patrons.side_panel(game, _HEIGHT).inset(_PADDING)
        _title(game, room)
        main = "See the ending" if climb.is_finished else f"Play {ROSTER[climb.reached].name}"
        is_main_chosen = game.widgets.button(main, _button_box(room, _MAIN_Y), is_main=True)
        from_list = _round_list(game, style.moved(room, down=_ROUNDS_Y))
        is_leaving = _foot(game, room)
        from_room = patrons.patron_widgets(game, inputs, main)
        patron = patrons.in_focus(game) or patrons.in_focus(game, _ROUND) or climb.reached
        _story(game)
        patrons.patron_card(game, patron)
        self._hear(game, patron)

        chosen = from_list or from_room
        if is_main_chosen and climb.is_finished:
            game.go(Ending())
        elif is_main_chosen:
            self._play(game, climb.reached)
        elif chosen:
            self._play(game, chosen)
        elif is_leaving or inputs.took("back"):
            game.go_home()
        return game.backdrop(elapsed, patron)

    def _hear(self, game: Game, patron: str) -> None:
        """A patron whose round is still to come has nothing to say yet."""
        climb = game.progress.climb
        story = script_of(patron).story
        words = None
        if patron in climb.beaten:
            words = story.after
        elif climb.is_open(patron):
            words = story.before
        if words != self._heard:
            self._heard = words
            game.speech.say(patron, words, stays=True)

    def _play(self, game: Game, opponent: str) -> None:
        climb = game.progress.climb
        name = ROSTER[opponent].name
        if climb.is_open(opponent):
            self._start(game, ROUNDS[opponent], None)
        elif opponent in climb.beaten:
            game.say(f"You have won this round. {name} will play a single match at any time.")
        else:
            game.say(f"Beat {ROSTER[climb.reached].name} first. {name} will play a single match at any time.")


def _title(game: Game, room: Box) -> None:
    title = Mode.TOURNAMENT.traits.title
    x = style.middle_x(room)
    game.canvas.text(title, x, room.y + _TITLE_Y, style.HEADING, bold=True, align=style.CENTRED)


def _button_box(room: Box, y: float) -> Box:
    return Box(room.x, room.y + y, room.width, _BUTTON_HEIGHT)


def _round_list(game: Game, room: Box) -> str | None:
    """Returns the opponent of a round that has been chosen."""
    chosen = None
    for opponent, box in zip(ROUNDS, style.rows(room, len(ROUNDS), _ROUND_HEIGHT, _ROUND_PITCH), strict=True):
        if _round(game, opponent, box):
            chosen = opponent
    return chosen


def _round(game: Game, opponent: str, box: Box) -> bool:
    canvas = game.canvas
    climb = game.progress.climb
    status, colour = _status(climb, opponent)
    is_chosen = game.widgets.tile(_ROUND + opponent, box, is_selected=status == "Next", colour=palette.FAR)
    x = box.x + _ROUND_PADDING
    name_colour = palette.INK if status else palette.MUTED
    canvas.text(ROSTER[opponent].name, x, box.y + _ROUND_NAME_Y, style.LABEL, name_colour, bold=True)
    table = official_table(ROUNDS[opponent].table)
    canvas.text(f"on {table.name}", x, box.y + _ROUND_TABLE_Y, style.CAPTION, palette.MUTED)
    right = style.right_of(box) - _ROUND_PADDING
    canvas.text(status, right, style.middle_y(box), style.CAPTION, colour, bold=True, align=style.RIGHT)
    return is_chosen


def _status(climb: Climb, opponent: str) -> tuple[str, str]:
    """A word and its colour. A round that is still to come has no word."""
    if opponent in climb.beaten:
        return "Beaten", palette.GOLD
    if opponent == climb.reached:
        return "Next", palette.FAR
    return ("Open" if climb.is_open(opponent) else ""), palette.NEAR


def _foot(game: Game, room: Box) -> bool:
    """Returns whether the player wants to leave."""
    back = _button_box(room, room.height - _BUTTON_HEIGHT)
    if game.progress.climb.is_finished:
        back = back._replace(width=_SHORT_BACK_WIDTH)
        if game.widgets.button("Start again", style.beside(back, room.width - back.width - style.GAP)):
            game.progress.start_again()
    return game.widgets.button("Back", back)


def _story(game: Game) -> None:
    canvas = game.canvas
    climb = game.progress.climb
    room = patrons.strip(game, _STORY_HEIGHT).inset(_PADDING)
    y = room.y + _STORY_HEADING_Y
    number = list(ROUNDS).index(climb.reached) + 1
    heading = "Champion" if climb.is_finished else f"Round {number} of {len(ROUNDS)}"
    canvas.text(heading, room.x, y, style.LEAD, palette.FAR, bold=True)
    if game.progress.titles:
        titles = f"Titles won: {game.progress.titles}"
        canvas.text(titles, style.right_of(room), y, style.LEAD, palette.GOLD, bold=True, align=style.RIGHT)
    words = _FINISHED if climb.is_finished else PREMISE
    canvas.text(words, room.x, room.y + _STORY_Y, style.NOTE, width=room.width, lines=2)
