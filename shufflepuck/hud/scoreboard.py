"""What is written round the table during play: the scores, the shot clock and hints.

They stand on cards beside the table or, where the table fills the window's width, in a bar under it.
"""

import abc
import math
from collections.abc import Sequence

from shufflepuck.match.frame import Frame
from shufflepuck.match.highlights import sides_at_match_point
from shufflepuck.match.messages import SIDES
from shufflepuck.render import palette
from shufflepuck.render.cameras import SIDE
from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.table import Table
from shufflepuck.table.geometry.layout import FAR, NEAR
from shufflepuck.ui import layout, style, text
from shufflepuck.ui.text import Hint, Hints, Paragraph

SIDE_COLOURS = (palette.NEAR, palette.FAR)

_OPACITY = 0.82
_PIP_HEIGHT = 6
_PIP_GAP = 3
_MOST_PIPS = 15
_MATCH_POINT_HEIGHT = 22  # of the label that takes their place
_ACCLAIM_SIZE = 0.3  # of a card's height

_CLOCK_HEIGHT = 44
_CLOCK_PADDING = 11
_CLOCK_TEXT_Y = 17
_CLOCK_BAR_HEIGHT = 4
_CLOCK_WARNING = 3.0  # s

_TAG_PADDING = 10
_TAG_LINES = 5  # under its title, at the most
_TAG_ROOM = 100  # the height that speech leaves free for one

# A card beside the table. The camera keeps the table clear of these shares of the window.
_CARDS_TOP = 0.47
_CARD_WIDTH_SHARE = 0.16
_CARD_HEIGHT_SHARE = 0.203
_CARD_WIDTH = 200
_CARD_HEIGHT = 146
_LEAST_MARGIN = 12
# These are shares of the card's height.
_CARD_PADDING = 0.12
_NAME_Y = 0.18
_SCORE_Y = 0.52
_SCORE_SIZE = 0.44
_HINT_PADDING = 7
_HINT_OPACITY = 0.6

# The bar. Its hints have a line under the scores.
_BAR_WIDTH = 900
_BAR_HEIGHT = 88
_BAR_PADDING = 10
_BAR_SCORES_HEIGHT = 44
_BAR_SCORE_SIZE = 40
_BAR_SCORE_WIDTH = 52
_BAR_NAME_Y = 12
_BAR_PIPS_Y = 33
_BAR_CLOCK_WIDTH = 124
_CORNER_WIDTH = 170  # of what stands in a top corner of the window


def minutes(seconds: float) -> str:
    whole_minutes, rest = divmod(int(seconds), 60)
    return f"{whole_minutes}:{rest:02}"


def hud_for(canvas: Canvas, camera: str, floor: float = 0.0, has_hints: bool = True) -> "Hud":
    """`floor` is the height that the screen itself takes, at the bottom of the window."""
    if canvas.is_portrait or camera == SIDE:
        return _Bar(canvas, floor, has_hints)
    return _Cards(canvas, floor)


class Hud(abc.ABC):
    """Made anew for each frame."""

    covered_below: float  # the share of the window's height that the table must keep out of
    taken: list[Rect]  # all that it may draw on

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas

    def scores(self, frame: Frame, table: Table, names: tuple[str, str]) -> None:
        rows = self._score_boards(names, frame.score)
        at_match_point = sides_at_match_point(frame, table)
        for side, row in enumerate(rows):
            if SIDES[side] in at_match_point:
                self._match_point(row)
            else:
                self._pips(row, frame.score[side], table.rules.points, SIDE_COLOURS[side])
        if frame.in_play and frame.shot_clock is not None:
            side = FAR if frame.puck.y > 0 else NEAR
            self._shot_clock(side, frame.shot_clock, table.rules.shot_clock)

    def tag(self, title: str, words: str, colour: str) -> None:
        """Something to know about the match."""
        canvas = self._canvas
        blocks = [
            Paragraph(title, style.NOTE, colour, bold=True),
            Paragraph(words, style.CAPTION, most_lines=_TAG_LINES),
        ]
        width = self.corner(NEAR, 0).width - 2 * _TAG_PADDING
        box = self.corner(NEAR, text.height_of(canvas, blocks, width) + 2 * _TAG_PADDING)
        canvas.panel(box, palette.PANEL, opacity=0.94)
        canvas.panel(box, colour, opacity=0.6, outline=1.5)
        text.write(canvas, blocks, box.inset(_TAG_PADDING))

    @abc.abstractmethod
    def corner(self, side: int, height: float) -> Rect:
        """A place for something more about that side."""

    @abc.abstractmethod
    def hints(self, hints: Sequence[Hint], note: str = "", opacity: float = 1.0) -> None:
        """Where there is no room for all of them, the last are left out. The note never fades."""

    @abc.abstractmethod
    def acclaim(self, side: int, words: tuple[str, str], opacity: float) -> None:
        """Over that side's score."""

    @abc.abstractmethod
    def _score_boards(self, names: tuple[str, str], score: tuple[int, int]) -> list[Rect]:
        """Returns the place of each side's pips."""

    @abc.abstractmethod
    def _clock_box(self, side: int) -> Rect: ...

    def _pips(self, row: Rect, score: int, points: int, colour: str) -> None:
        if points <= _MOST_PIPS:
            for index, pip in enumerate(layout.columns(row, points, _PIP_GAP)):
                self._canvas.panel(pip, colour if index < score else palette.UNLIT)

    def _match_point(self, pips: Rect) -> None:
        canvas = self._canvas
        words = "Match point"
        width = max(pips.width, canvas.width_of(words, style.CAPTION, bold=True) + _TAG_PADDING)
        label = Rect(
            pips.middle_x - width / 2, pips.middle_y - _MATCH_POINT_HEIGHT / 2, width, _MATCH_POINT_HEIGHT
        )
        canvas.panel(label, palette.GOLD)
        canvas.text(words, *label.centre, style.CAPTION, palette.PANEL, bold=True, align=style.CENTRED)

    def _name(self, name: str, x: float, y: float, width: float, side: int, align: float = 0.0) -> None:
        size = style.size_to_fit(self._canvas, name.upper(), style.LABEL, width, bold=True)
        self._canvas.text(name.upper(), x, y, size, SIDE_COLOURS[side], bold=True, align=align, width=width)

    def _shot_clock(self, side: int, seconds_left: float, limit: float) -> None:
        canvas = self._canvas
        box = self._clock_box(side)
        room = box.inset(_CLOCK_PADDING)
        bar = Rect(room.x, room.bottom, room.width, _CLOCK_BAR_HEIGHT)
        y = box.y + _CLOCK_TEXT_Y
        colour = palette.ALARM if seconds_left < _CLOCK_WARNING else SIDE_COLOURS[side]
        canvas.panel(box, palette.PANEL, _OPACITY, radius=14)
        canvas.text("Shot clock", bar.x, y, style.CAPTION, palette.MUTED)
        count = str(math.ceil(seconds_left))
        canvas.text(count, bar.right, y, style.LEAD, colour, bold=True, align=style.RIGHT)
        share_left = seconds_left / limit if seconds_left < limit else 1.0
        canvas.panel(bar._replace(width=bar.width * share_left), colour)


class _Cards(Hud):
    def __init__(self, canvas: Canvas, floor: float) -> None:
        super().__init__(canvas)
        width = min(_CARD_WIDTH, canvas.width * _CARD_WIDTH_SHARE)
        height = min(_CARD_HEIGHT, canvas.height * _CARD_HEIGHT_SHARE)
        lowest_top = canvas.height - floor - height - _CLOCK_HEIGHT - 2 * style.GAP
        top = min(canvas.height * _CARDS_TOP, lowest_top)
        near = Rect(layout.side_margin(canvas, _LEAST_MARGIN), top, width, height)
        self._cards = near, near._replace(x=canvas.width - near.right)
        self.covered_below = floor / canvas.height
        self.taken = []
        for side in (NEAR, FAR):
            tag = self.corner(side, _TAG_ROOM)
            self.taken.append(tag._replace(height=self._clock_box(side).bottom - tag.y))

    def corner(self, side: int, height: float) -> Rect:
        card = self._cards[side]
        return Rect(card.x, card.y - style.GAP - height, card.width, height)

    def hints(self, hints: Sequence[Hint], note: str = "", opacity: float = 1.0) -> None:
        """In the bottom corners, with a hint to a line."""
        view = layout.view_of(self._canvas)
        room = view.bottom - self._clock_box(NEAR).bottom - style.GAP
        while opacity and len(hints) > 1 and self._hint_box(hints).height > room:
            hints = hints[:-1]
        if hints and opacity:
            self._hint_panel(hints, self._hint_box(hints).moved(right=view.x), opacity)
        if note:
            box = self._hint_box([("", note)])
            self._hint_panel([("", note)], box.moved(right=view.right - box.width))

    def acclaim(self, side: int, words: tuple[str, str], opacity: float) -> None:
        card = self._cards[side]
        size = _ACCLAIM_SIZE * card.height
        self._canvas.panel(card, SIDE_COLOURS[side], opacity, style.CARD_RADIUS)
        for word, y in zip(words, (card.middle_y - size / 2, card.middle_y + size / 2), strict=True):
            self._canvas.text(
                word, card.middle_x, y, size, palette.PANEL, bold=True, align=style.CENTRED, opacity=opacity
            )

    def _hint_box(self, hints: Sequence[Hint]) -> Rect:
        """At the window's left edge."""
        canvas = self._canvas
        width = max(Hints(hints).widths(canvas)) + 2 * _HINT_PADDING
        height = Hints(hints).height(canvas, width=0) + 2 * _HINT_PADDING
        return Rect(0, canvas.height - style.GAP - height, width, height)

    def _hint_panel(self, hints: Sequence[Hint], box: Rect, opacity: float = 1.0) -> None:
        self._canvas.panel(box, palette.PANEL, _HINT_OPACITY * opacity)
        Hints(hints, opacity=opacity).draw(self._canvas, box.inset(_HINT_PADDING)._replace(width=0))

    def _score_boards(self, names: tuple[str, str], score: tuple[int, int]) -> list[Rect]:
        rows = []
        for side, card in enumerate(self._cards):
            room = card.inset(_CARD_PADDING * card.height)
            pips, _ = layout.cut_bottom(room, _PIP_HEIGHT)
            self._canvas.panel(card, palette.PANEL, _OPACITY, style.CARD_RADIUS)
            self._name(names[side], room.x, card.y + _NAME_Y * card.height, room.width, side)
            y = card.y + _SCORE_Y * card.height
            self._canvas.text(str(score[side]), room.x, y, _SCORE_SIZE * card.height, bold=True)
            rows.append(pips)
        return rows

    def _clock_box(self, side: int) -> Rect:
        card = self._cards[side]
        return Rect(card.x, card.bottom + style.GAP, card.width, _CLOCK_HEIGHT)


class _Bar(Hud):
    def __init__(self, canvas: Canvas, floor: float, has_hints: bool) -> None:
        super().__init__(canvas)
        height = _BAR_HEIGHT if has_hints else _BAR_SCORES_HEIGHT + 2 * _BAR_PADDING
        self._bar = layout.at_foot(layout.view_of(canvas), _BAR_WIDTH, height).moved(down=-floor)
        self._scores, self._hints = layout.cut_top(self._bar.inset(_BAR_PADDING), _BAR_SCORES_HEIGHT, gap=4)
        self.covered_below = 1 - self._bar.y / canvas.height
        self.taken = [self._bar]

    def corner(self, side: int, height: float) -> Rect:
        cut = layout.cut_left if side == NEAR else layout.cut_right
        column, _ = cut(layout.view_of(self._canvas), _CORNER_WIDTH)
        return column._replace(height=height)

    def hints(self, hints: Sequence[Hint], note: str = "", opacity: float = 1.0) -> None:
        canvas = self._canvas
        noted, room = layout.cut_right(self._hints, canvas.width_of(note, style.CAPTION))
        while len(hints) > 1 and Hints(hints).height(canvas, room.width) > room.height + _BAR_PADDING:
            hints = hints[:-1]
        if hints and opacity:
            Hints(hints, opacity=opacity).draw(canvas, room)
        if note:
            canvas.text(note, noted.x, noted.middle_y, style.CAPTION, palette.MUTED)

    def acclaim(self, side: int, words: tuple[str, str], opacity: float) -> None:
        cut = layout.cut_left if side == NEAR else layout.cut_right
        half, _ = cut(self._scores, (self._scores.width - _BAR_CLOCK_WIDTH) / 2)
        line = " ".join(words)
        size = style.size_to_fit(self._canvas, line, style.HEADING, half.width - _BAR_PADDING, bold=True)
        self._canvas.panel(half, SIDE_COLOURS[side], opacity)
        self._canvas.text(
            line, *half.centre, size, palette.PANEL, bold=True, align=style.CENTRED, opacity=opacity
        )

    def _score_boards(self, names: tuple[str, str], score: tuple[int, int]) -> list[Rect]:
        """Each has its number at the outer end, as in a mirror."""
        canvas = self._canvas
        canvas.panel(self._bar, palette.PANEL, opacity=0.92, radius=style.CARD_RADIUS)
        half_width = (self._scores.width - _BAR_CLOCK_WIDTH) / 2
        rows = []
        for side, cut, align in ((NEAR, layout.cut_left, 0.0), (FAR, layout.cut_right, style.RIGHT)):
            half, _ = cut(self._scores, half_width)
            number, room = cut(half, _BAR_SCORE_WIDTH, gap=4)
            size = style.size_to_fit(canvas, str(score[side]), _BAR_SCORE_SIZE, number.width, bold=True)
            canvas.text(str(score[side]), *number.centre, size, bold=True, align=style.CENTRED)
            self._name(
                names[side], room.x + align * room.width, room.y + _BAR_NAME_Y, room.width, side, align
            )
            rows.append(Rect(room.x, room.y + _BAR_PIPS_Y, room.width, _PIP_HEIGHT))
        return rows

    def _clock_box(self, side: int) -> Rect:
        return layout.centred(self._scores, _BAR_CLOCK_WIDTH, _CLOCK_HEIGHT)
