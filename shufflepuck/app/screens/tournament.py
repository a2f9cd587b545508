"""The tournament: round the room, one patron and one table at a time."""

from collections.abc import Callable

from shufflepuck.app.lobby import PATRON, Lobby, has_room_for_two_strips, side_panel, write_strip
from shufflepuck.app.screens.screen import Screen
from shufflepuck.bots.roster import ROSTER
from shufflepuck.bots.tournament import ROUNDS
from shufflepuck.career.listener import standard_table
from shufflepuck.career.progress import Progress
from shufflepuck.career.story import ROUND_OPENINGS
from shufflepuck.career.tournament import TournamentRun
from shufflepuck.characters.script import script_of
from shufflepuck.render import palette
from shufflepuck.render.display import SceneRequest
from shufflepuck.render.draw2d.canvas import Rect
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.setup import MatchSetup
from shufflepuck.storage.profile import Profile
from shufflepuck.ui import layout, style
from shufflepuck.ui.panels import TWO_LINE_ROW, heading, row_label
from shufflepuck.ui.text import Paragraph
from shufflepuck.ui.widgets import Action, Ui

_TABLE_OF = dict(ROUNDS)  # by opponent

_HEIGHT = 640
_BUTTON_HEIGHT = 43
_TIGHT_BUTTON_HEIGHT = 36
_BACK_SHARE = 0.36  # of the foot, beside another button
_ROUND_GAP = 4
_ROUND_PADDING = 10
_ROUND = "round "  # the start of their widgets' names
_FINISHED = "The tenth mug has your name on it. The café is yours."


class TournamentScreen(Screen):
    def __init__(
        self,
        profile: Profile,
        lobby: Lobby,
        on_start: Callable[[MatchSetup], None],
        on_ending: Action,
        on_back: Action,
    ) -> None:
        profile.load_progress()
        self._profile = profile
        self._lobby = lobby
        self._on_start = on_start
        self._on_ending = on_ending
        self._on_back = on_back
        self._heard: str | None = None

    def update(self, ui: Ui, elapsed: float) -> SceneRequest:
        lobby = self._lobby
        progress = self._profile.progress
        tournament = progress.tournament
        main = "See the ending" if tournament.is_finished else f"Play {ROSTER[tournament.reached].name}"
        main_box, rounds, foot = _places(ui)
        is_main_chosen = ui.button(main, main_box, is_main=True)
        from_list = _round_list(ui, tournament, rounds)
        is_leaving = _foot(ui, progress, foot)
        from_room = lobby.patron_widgets(ui, main)
        pointed_at = ui.focused(PATRON) or ui.focused(_ROUND)
        patron = pointed_at or tournament.reached
        has_room_for_both = has_room_for_two_strips(ui.canvas)
        if has_room_for_both or pointed_at is None:
            _story(ui, progress, at_top=not has_room_for_both and lobby.is_in_front(patron))
        if has_room_for_both or pointed_at:
            lobby.patron_card(ui, patron, progress)
        self._hear(progress.tournament, patron)

        chosen = from_list or from_room
        if is_main_chosen and tournament.is_finished:
            self._on_ending()
        elif is_main_chosen:
            self._play(ui, tournament, tournament.reached)
        elif chosen:
            self._play(ui, tournament, chosen)
        elif is_leaving or ui.inputs.consume("back"):
            self._on_back()
        return lobby.showing(ui.canvas, elapsed, patron)

    def _hear(self, tournament: TournamentRun, patron: str) -> None:
        """A patron whose round is still to come has nothing to say yet."""
        story = script_of(patron).story
        words = None
        if patron in tournament.beaten:
            words = story.after
        elif tournament.is_open(patron):
            words = story.before
        if words != self._heard:
            self._heard = words
            self._lobby.speech.say(patron, words, stays=True)

    def _play(self, ui: Ui, tournament: TournamentRun, opponent: str) -> None:
        name = ROSTER[opponent].name
        if tournament.is_open(opponent):
            self._on_start(MatchSetup(Mode.TOURNAMENT, _TABLE_OF[opponent], opponent))
        elif opponent in tournament.beaten:
            ui.notify(f"You have won this round. {name} will play a single match at any time.")
        else:
            ui.notify(
                f"Beat {ROSTER[tournament.reached].name} first. {name} will play a single match at any time."
            )


def _places(ui: Ui) -> tuple[Rect, Rect, Rect]:
    """Draws the panel. Returns the places of the main button, the rounds and the foot."""
    canvas = ui.canvas
    room = heading(canvas, Mode.TOURNAMENT.traits.title, side_panel(ui, _HEIGHT), align=style.CENTRED)
    button_height = _TIGHT_BUTTON_HEIGHT if style.is_tight(canvas) else _BUTTON_HEIGHT
    main, room = layout.cut_top(room, button_height)
    foot, rounds = layout.cut_bottom(room, button_height)
    return main, rounds, foot


def _round_list(ui: Ui, tournament: TournamentRun, room: Rect) -> str | None:
    """Returns the opponent of a round that has been chosen."""
    boxes = layout.grid(room, len(ROUNDS), 3 if ui.canvas.is_portrait else 1, TWO_LINE_ROW, _ROUND_GAP)
    chosen = None
    for opponent, box in zip(_TABLE_OF, boxes, strict=True):
        if _round(ui, tournament, opponent, box):
            chosen = opponent
    return chosen


def _round(ui: Ui, tournament: TournamentRun, opponent: str, box: Rect) -> bool:
    canvas = ui.canvas
    status, colour = _status(tournament, opponent)
    is_chosen = ui.tile(_ROUND + opponent, box, is_selected=status == "Next", colour=palette.FAR)
    name = ROSTER[opponent].name
    where = f"on {standard_table(_TABLE_OF[opponent]).name}"
    if canvas.is_portrait:
        row_label(canvas, box, name, status or where, colour if status else palette.MUTED)
    else:
        row_label(canvas, box, name, where, palette.INK if status else palette.MUTED)
        x = box.right - _ROUND_PADDING
        canvas.text(status, x, box.middle_y, style.CAPTION, colour, bold=True, align=style.RIGHT)
    return is_chosen


def _status(tournament: TournamentRun, opponent: str) -> tuple[str, str]:
    """A word and its colour. A round that is still to come has no word."""
    if opponent in tournament.beaten:
        return "Beaten", palette.GOLD
    if opponent == tournament.reached:
        return "Next", palette.FAR
    return ("Open" if tournament.is_open(opponent) else ""), palette.NEAR


def _foot(ui: Ui, progress: Progress, back: Rect) -> bool:
    """Returns whether the player wants to leave."""
    if progress.tournament.is_finished:
        back, again = layout.cut_left(back, _BACK_SHARE * back.width, _ROUND_GAP)
        if ui.button("Start again", again):
            progress.start_again()
    return ui.button("Back", back)


def _story(ui: Ui, progress: Progress, at_top: bool) -> None:
    tournament = progress.tournament
    number = list(_TABLE_OF).index(tournament.reached) + 1
    table = standard_table(_TABLE_OF[tournament.reached])
    title = "Champion" if tournament.is_finished else f"Round {number} of {len(ROUNDS)}, on {table.name}"
    if progress.titles:
        title += f"  ·  Titles won: {progress.titles}"
    words = _FINISHED if tournament.is_finished else ROUND_OPENINGS[tournament.reached]
    write_strip(
        ui, [Paragraph(title, style.LEAD, palette.FAR, bold=True), Paragraph(words, most_lines=5)], at_top
    )
