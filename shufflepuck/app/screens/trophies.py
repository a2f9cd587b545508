"""The mallets and pucks that challenges earn. The match behind tries out any that is pointed at."""

from collections.abc import Mapping, Sequence

from shufflepuck.app.challenge_list import show_large
from shufflepuck.app.lobby import Lobby
from shufflepuck.app.screens.screen import Screen
from shufflepuck.app.thumbnails import Thumbnails
from shufflepuck.bots.roster import ROSTER
from shufflepuck.career.progress import PLAIN, Progress
from shufflepuck.career.rewards import MALLET_REWARDS, PUCK_REWARDS, Reward, challenges_met
from shufflepuck.render import palette
from shufflepuck.render.designs import MALLETS, PUCKS
from shufflepuck.render.display import SceneRequest
from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.render.portrait import Item
from shufflepuck.storage.profile import Profile
from shufflepuck.ui import layout, style, text
from shufflepuck.ui.panels import TWO_LINE_ROW, heading, row_label
from shufflepuck.ui.text import Paragraph
from shufflepuck.ui.widgets import Action, Ui

_WIDTH = 250
_MOST_WIDTH_SHARE = 0.22  # of a wide window
_HEIGHT = 570
_TALL_HEIGHT_SHARE = 0.5  # of a tall window
_PICTURE_SHARE = 0.36  # of the height that the table has
_PADDING = 12
_ROW_GAP = 4
_FOOT_WIDTH = 620
_FOOT_HEIGHT = 64
_BACK_WIDTH = 110
_ADVICE = "Point at a design to see it. None changes the play."


class TrophiesScreen(Screen):
    picks_designs = True

    def __init__(self, profile: Profile, lobby: Lobby, thumbnails: Thumbnails, on_back: Action) -> None:
        profile.load_progress()
        self._profile = profile
        self._lobby = lobby
        self._thumbnails = thumbnails
        self._on_back = on_back

    def update(self, ui: Ui, elapsed: float) -> SceneRequest:
        canvas = ui.canvas
        progress = self._profile.progress
        left, right, foot = _places(canvas)
        mallets = {key: design.title for key, design in MALLETS.items()}
        pucks = {key: design.title for key, design in PUCKS.items()}
        progress.mallet_design = _shelf(ui, progress, left, mallets, MALLET_REWARDS, progress.mallet_design)
        progress.puck_design = _shelf(ui, progress, right, pucks, PUCK_REWARDS, progress.puck_design)
        if _foot(ui, progress, foot) or ui.inputs.consume("back"):
            self._on_back()
        view = layout.view_of(canvas)
        over_table = view._replace(height=_PICTURE_SHARE * (left.y if canvas.is_portrait else view.height))
        for equipment in ("mallet", "puck"):
            design = ui.focused(f"{equipment} ")
            if design:
                show_large(ui, self._thumbnails, Item(equipment, design), over_table)
        covered_from = left.y if canvas.is_portrait else foot.y
        return self._lobby.showing(canvas, elapsed)._replace(
            in_room=False,
            covered_below=1 - covered_from / canvas.height,
            mallet_design=ui.focused("mallet ") or progress.mallet_design,
            puck_design=ui.focused("puck ") or progress.puck_design,
        )


def _places(canvas: Canvas) -> tuple[Rect, Rect, Rect]:
    """Of the two shelves and the foot. The shelves flank the table or, in a tall window, stand under it."""
    view = layout.view_of(canvas)
    if canvas.is_portrait:
        foot, rest = layout.cut_bottom(view, _FOOT_HEIGHT)
        shelves, _ = layout.cut_bottom(rest, _TALL_HEIGHT_SHARE * canvas.height)
        left, right = layout.columns(shelves, 2)
        return left, right, foot
    stage = layout.centred(view, canvas.width - 2 * layout.side_margin(canvas, style.GAP), _HEIGHT)
    width = min(_WIDTH, _MOST_WIDTH_SHARE * canvas.width)
    left, rest = layout.cut_left(stage, width)
    right, between = layout.cut_right(rest, width)
    return left, right, layout.at_foot(view, min(between.width, _FOOT_WIDTH), _FOOT_HEIGHT)


def _foot(ui: Ui, progress: Progress, box: Rect) -> bool:
    """Says how the design in focus is won. Returns whether the player wants to leave."""
    ui.canvas.panel(box, palette.PANEL, opacity=0.9, radius=style.CARD_RADIUS)
    back, room = layout.cut_left(box.inset(_PADDING), _BACK_WIDTH, _PADDING)
    rewards = {f"{reward.equipment} {reward.design}": reward for reward in (*MALLET_REWARDS, *PUCK_REWARDS)}
    reward = rewards.get(ui.focus or "")
    words = Paragraph(_origin(progress, reward) if reward else _ADVICE, style.CAPTION, palette.MUTED)
    text.write(ui.canvas, [words], layout.centred(room, room.width, words.height(ui.canvas, room.width)))
    return ui.button("Back", back)


def _shelf(
    ui: Ui, progress: Progress, box: Rect, titles: Mapping[str, str], rewards: Sequence[Reward], in_use: str
) -> str:
    """Returns the design that is now in use."""
    canvas = ui.canvas
    equipment = rewards[0].equipment
    canvas.panel(box, palette.PANEL, opacity=0.9, radius=style.SHEET_RADIUS)
    room = heading(canvas, f"{equipment.capitalize()}s", box.inset(_PADDING))
    plain, *rows = layout.rows(room, 1 + len(rewards), TWO_LINE_ROW, _ROW_GAP)
    chosen = in_use
    if ui.tile(f"{equipment} {PLAIN}", plain, is_selected=in_use == PLAIN):
        chosen = PLAIN
    row_label(canvas, plain, titles[PLAIN], "The café's own")
    for reward, row in zip(rewards, rows, strict=True):
        is_earned = reward.is_earned(progress)
        is_chosen = ui.tile(f"{equipment} {reward.design}", row, is_selected=in_use == reward.design)
        if is_chosen and is_earned:
            chosen = reward.design
        colour = palette.GOLD if is_earned else palette.MUTED
        row_label(canvas, row, titles[reward.design], _origin(progress, reward), colour)
    return chosen


def _origin(progress: Progress, reward: Reward) -> str:
    name = ROSTER[reward.opponent].name
    if reward.is_earned(progress):
        return f"Won from {name}"
    if reward.challenges_needed == 1:
        return f"Any challenge of {name}'s"
    return f"{name}'s challenges: {challenges_met(progress, reward.opponent)} of {reward.challenges_needed}"
