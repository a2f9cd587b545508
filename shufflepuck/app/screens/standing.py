"""How the player stands against one opponent: the record, and the challenges."""

from shufflepuck.app import style
from shufflepuck.app.rivalry import Rivalry
from shufflepuck.career.challenges import CHALLENGES
from shufflepuck.career.chronicle import Chronicle
from shufflepuck.career.progress import Progress
from shufflepuck.career.records import Record
from shufflepuck.career.rewards import Reward
from shufflepuck.render import palette
from shufflepuck.render.designs import MALLETS, PUCKS
from shufflepuck.render.flat.canvas import Box, Canvas

CHALLENGES_HEIGHT = 108
_NOT_STANDARD = "Records and challenges count only on the café's own tables, unchanged."
BESTS = {"best_score": "Best score", "fastest_goal": "Fastest goal", "longest_rally": "Longest rally"}

_NO_FIGURE = "-"
_RECORD_PITCH = 22
_FIRST_LINE_Y = 9
_CHALLENGE_PITCH = 37
_TASK_Y = 17  # under its title
_MEDAL = 14
_MEDAL_PITCH = 18
_MEDAL_ROOM = 24


def record_list(canvas: Canvas, room: Box, record: Record) -> None:
    rows = {
        "Won": str(record.wins),
        "Lost": str(record.losses),
        BESTS["best_score"]: "{}-{}".format(*record.best_score) if record.best_score else _NO_FIGURE,
        BESTS["fastest_goal"]: _NO_FIGURE if record.fastest_goal is None else f"{record.fastest_goal:.1f} s",
        BESTS["longest_rally"]: str(record.longest_rally or _NO_FIGURE),
    }
    for row, (label, figure) in enumerate(rows.items()):
        y = room.y + _FIRST_LINE_Y + row * _RECORD_PITCH
        canvas.text(label, room.x, y, style.CAPTION, palette.MUTED)
        canvas.text(figure, style.right_of(room), y, style.NOTE, bold=True, align=style.RIGHT)


def challenge_list(
    canvas: Canvas, room: Box, opponent: str, progress: Progress, match: Chronicle | None = None
) -> None:
    """With a `match`, each that is still to be met shows how far that match has got with it."""
    x = room.x + _MEDAL_ROOM
    for row, challenge in enumerate(CHALLENGES[opponent]):
        y = room.y + _FIRST_LINE_Y + row * _CHALLENGE_PITCH
        is_met = challenge.key in progress.challenges
        _medal(canvas, room.x, y, is_met)
        canvas.text(challenge.title, x, y, style.NOTE, palette.GOLD if is_met else palette.INK, bold=True)
        canvas.text(challenge.task, x, y + _TASK_Y, style.CAPTION, palette.MUTED, width=room.width)
        if match and not is_met and challenge.needed > 1:
            count = f"{challenge.feat(match)} of {challenge.needed}"
            canvas.text(count, style.right_of(room), y, style.CAPTION, palette.NEAR, align=style.RIGHT)


def match_challenges(canvas: Canvas, room: Box, rivalry: Rivalry, progress: Progress) -> None:
    """Those of a match that is being played, or has just ended."""
    if rivalry.is_standard:
        challenge_list(canvas, room, rivalry.encounter.opponent, progress, rivalry.encounter.chronicle)
    else:
        y = room.y + _FIRST_LINE_Y
        canvas.text(_NOT_STANDARD, room.x, y, style.NOTE, palette.MUTED, width=room.width, lines=4)


def medals(canvas: Canvas, x: float, y: float, opponent: str, progress: Progress) -> None:
    """A row, with one for each challenge."""
    for column, challenge in enumerate(CHALLENGES[opponent]):
        _medal(canvas, x + column * _MEDAL_PITCH, y, challenge.key in progress.challenges)


def reward_name(reward: Reward) -> str:
    title = PUCKS[reward.design].title if reward.equipment == "puck" else MALLETS[reward.design].title
    return f"{title} {reward.equipment}"


def _medal(canvas: Canvas, x: float, y: float, is_won: bool) -> None:
    box = Box(x, y - _MEDAL / 2, _MEDAL, _MEDAL)
    if is_won:
        canvas.panel(box, palette.GOLD)
    else:
        canvas.panel(box, palette.MUTED, opacity=0.7, outline=1.5)
