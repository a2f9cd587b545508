"""How the player stands against one opponent: the record, the challenges and their prizes."""

from typing import NamedTuple

from shufflepuck.app.thumbnails import Thumbnails
from shufflepuck.career.challenges import CHALLENGES, Challenge
from shufflepuck.career.listener import CareerListener
from shufflepuck.career.match_log import MatchLog
from shufflepuck.career.progress import Progress
from shufflepuck.career.records import Record
from shufflepuck.career.rewards import Reward
from shufflepuck.render import palette
from shufflepuck.render.designs import MALLETS, PUCKS
from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.render.portrait import Item
from shufflepuck.ui import layout, style
from shufflepuck.ui.text import Hints, Paragraph, TextBlock
from shufflepuck.ui.widgets import Ui

NOT_STANDARD = "Records and challenges count only on the café's own tables, unchanged."
BESTS = {"best_score": "Best score", "fastest_goal": "Fastest goal", "longest_rally": "Longest rally"}
CHALLENGES_WIDTH = 255

_LINE = 19
_BETWEEN_CHALLENGES = 3
_ONE_LINE_WIDTH = 390  # in which a challenge's task fits beside its title
_LARGEST_PICTURE = 230
_SMALLEST_PICTURE = 60
_STAND_MARGIN = 0.09  # of its width
_MEDAL = 14
_MEDAL_PITCH = 18
_MEDAL_ROOM = 24


def record_figures(record: Record) -> Hints:
    figures = [(str(record.wins), "won"), (str(record.losses), "lost")]
    if record.best_score:
        figures.append(("{}-{}".format(*record.best_score), BESTS["best_score"].lower()))
    if record.fastest_goal is not None:
        figures.append((f"{record.fastest_goal:.1f} s", BESTS["fastest_goal"].lower()))
    if record.longest_rally:
        figures.append((str(record.longest_rally), BESTS["longest_rally"].lower()))
    return Hints(figures, palette.NEAR)


class ChallengeList(NamedTuple):
    opponent: str
    progress: Progress
    match: MatchLog | None = None  # each that is still to be met shows how far this has got with it

    def height(self, canvas: Canvas, width: float) -> float:
        each = _LINE if self._has_one_line_each(width) else 2 * _LINE
        return layout.height_of_rows(len(CHALLENGES[self.opponent]), each, _BETWEEN_CHALLENGES)

    def draw(self, canvas: Canvas, room: Rect) -> None:
        challenges = CHALLENGES[self.opponent]
        room = room._replace(height=self.height(canvas, room.width))
        rows = layout.rows(room, len(challenges), room.height, _BETWEEN_CHALLENGES)
        for challenge, row in zip(challenges, rows, strict=True):
            self._draw_one(canvas, challenge, row)

    def _has_one_line_each(self, width: float) -> bool:
        return width >= _ONE_LINE_WIDTH and self.match is None

    def _draw_one(self, canvas: Canvas, challenge: Challenge, row: Rect) -> None:
        is_met = challenge.key in self.progress.challenges
        x = row.x + _MEDAL_ROOM
        y = row.y + _LINE / 2
        _medal(canvas, row.x, y, is_met)
        canvas.text(challenge.title, x, y, style.NOTE, palette.GOLD if is_met else palette.INK, bold=True)
        if self._has_one_line_each(row.width):
            task_x = x + canvas.width_of(challenge.title, style.NOTE, bold=True) + style.GAP
            canvas.text(challenge.task, task_x, y, style.CAPTION, palette.MUTED)
        else:
            canvas.text(challenge.task, x, y + _LINE, style.CAPTION, palette.MUTED)
        if self.match and not is_met and challenge.needed > 1:
            count = f"{challenge.measure(self.match)} of {challenge.needed}"
            canvas.text(count, row.right, y, style.CAPTION, palette.NEAR, align=style.RIGHT)


def match_challenges(career: CareerListener, progress: Progress) -> TextBlock:
    """Those of a match that is being played, or has just ended."""
    if career.counts:
        return ChallengeList(career.opponent, progress, career.log)
    return Paragraph(NOT_STANDARD, style.NOTE, palette.MUTED, most_lines=4)


def medals(canvas: Canvas, x: float, y: float, opponent: str, progress: Progress) -> None:
    """A row, with one for each challenge."""
    for column, challenge in enumerate(CHALLENGES[opponent]):
        _medal(canvas, x + column * _MEDAL_PITCH, y, challenge.key in progress.challenges)


def reward_name(reward: Reward) -> str:
    title = PUCKS[reward.design].title if reward.equipment == "puck" else MALLETS[reward.design].title
    return f"{title} {reward.equipment}"


def _medal(canvas: Canvas, x: float, y: float, is_won: bool) -> None:
    box = Rect(x, y - _MEDAL / 2, _MEDAL, _MEDAL)
    if is_won:
        canvas.panel(box, palette.GOLD)
    else:
        canvas.panel(box, palette.MUTED, opacity=0.7, outline=1.5)


def show_large(ui: Ui, thumbnails: Thumbnails, item: Item, room: Rect) -> None:
    """On a round stand, at the foot of the room and as large as that allows."""
    side = min(_LARGEST_PICTURE, room.width, room.height)
    if side >= _SMALLEST_PICTURE:
        stand = layout.at_foot(room, side, side)
        ui.canvas.panel(stand, palette.PANEL, opacity=0.9, radius=side / 2)
        ui.canvas.panel(stand, palette.GOLD, radius=side / 2, outline=2)
        ui.panels.append(stand)
        thumbnails.show(item, stand.inset(_STAND_MARGIN * side))
