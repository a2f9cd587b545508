"""What is written round the table during play: the scores, the shot clock and hints."""

import math
from collections.abc import Sequence

from shufflepuck.app import style
from shufflepuck.app.banner import Banner
from shufflepuck.match.frame import Frame
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box, Canvas
from shufflepuck.table import Table
from shufflepuck.table.geometry.layout import FAR, NEAR

__all__ = [
    "SIDE_COLOURS",
    "Banner",
    "card_columns",
    "corner_note",
    "hints",
    "minutes",
    "over_far_card",
    "scores",
    "tag",
]

SIDE_COLOURS = (palette.NEAR, palette.FAR)

# A score card. Each Y is from the top of the room inside its padding.
_CARD_WIDTH = 200
_CARD_SHARE = 0.16  # the most that it takes of the window's width
_CARD_HEIGHT = 146
_CARD_PADDING = 18
_CARD_OPACITY = 0.82
_LEAST_MARGIN = 18
_NAME_Y = 8
_SCORE_Y = 58
_SCORE_SIZE = 64
_PIPS_Y = 103
_PIP_HEIGHT = 7
_PIP_GAP = 3
_MOST_PIPS = 15
_UNLIT = "#3a3748"

# The shot clock, under a card.
_CLOCK_HEIGHT = 44
_CLOCK_TEXT_Y = 17
_CLOCK_BAR_Y = 32
_CLOCK_BAR_HEIGHT = 4
_CLOCK_WARNING = 3.0  # s

# Hints, in the bottom corners. The text's place is from the window's edges.
_HINT_LINE = 23
_HINT_PADDING = 6
_HINT_TEXT_X = 20
_HINT_TEXT_Y = 26
_HINT_SPACE = 7  # between a key and its meaning
_HINTS_EXTRA_WIDTH = 22
_NOTE_EXTRA_WIDTH = 26
_HINT_OPACITY = 0.6
_HINT_COLOUR = "#d5d2df"

# A tag, over the near player's card.
_TAG_PADDING = 10
_TAG_LINE = 20
_TAG_LINES = 3  # under its title
_TAG_HEIGHT = (1 + _TAG_LINES) * _TAG_LINE + 2 * _TAG_PADDING


def minutes(seconds: float) -> str:
    whole_minutes, rest = divmod(int(seconds), 60)
    return f"{whole_minutes}:{rest:02}"


def scores(canvas: Canvas, frame: Frame, table: Table, names: tuple[str, str]) -> None:
    puck_side = FAR if frame.puck.y > 0 else NEAR
    for side, card in ((NEAR, _near_card(canvas)), (FAR, _far_card(canvas))):
        colour = SIDE_COLOURS[side]
        _score_card(canvas, card, names[side], frame.score[side], table.rules.points, colour)
        if side == puck_side and frame.in_play and frame.shot_clock is not None:
            _shot_clock(canvas, card, frame.shot_clock, table.rules.shot_clock, colour)


def tag(canvas: Canvas, title: str, words: str, colour: str) -> None:
    """Something to know about the match, over the near player's card."""
    box = _over(_near_card(canvas))
    room = box.inset(_TAG_PADDING)
    y = room.y + _TAG_LINE / 2
    canvas.panel(box, palette.PANEL, opacity=0.94)
    canvas.panel(box, colour, opacity=0.6, outline=1.5)
    canvas.text(title, room.x, y, style.LABEL, colour, bold=True)
    canvas.text(words, room.x, y + _TAG_LINE, style.CAPTION, width=room.width, lines=_TAG_LINES)


def card_columns(canvas: Canvas) -> list[Box]:
    """The score cards, each with the room for a tag over it and for the shot clock under it."""
    above = _TAG_HEIGHT + style.GAP
    height = above + _CARD_HEIGHT + style.GAP + _CLOCK_HEIGHT
    return [
        card._replace(y=card.y - above, height=height) for card in (_near_card(canvas), _far_card(canvas))
    ]


def over_far_card(canvas: Canvas) -> Box:
    return _over(_far_card(canvas))


def _over(card: Box) -> Box:
    return Box(card.x, card.y - style.GAP - _TAG_HEIGHT, card.width, _TAG_HEIGHT)


def _far_card(canvas: Canvas) -> Box:
    near_card = _near_card(canvas)
    return near_card._replace(x=canvas.width - style.right_of(near_card))


def _near_card(canvas: Canvas) -> Box:
    width = min(_CARD_WIDTH, canvas.width * _CARD_SHARE)
    return Box(style.side_margin(canvas, _LEAST_MARGIN), canvas.height * style.CARDS_TOP, width, _CARD_HEIGHT)


def _score_card(canvas: Canvas, card: Box, name: str, score: int, points: int, colour: str) -> None:
    room = card.inset(_CARD_PADDING)
    canvas.panel(card, palette.PANEL, _CARD_OPACITY, style.CARD_RADIUS)
    canvas.text(name.upper(), room.x, room.y + _NAME_Y, style.LABEL, colour, bold=True, width=room.width)
    canvas.text(str(score), room.x, room.y + _SCORE_Y, _SCORE_SIZE, bold=True)
    if points <= _MOST_PIPS:
        pips = style.columns(style.moved(room, down=_PIPS_Y), points, _PIP_HEIGHT, _PIP_GAP)
        for index, pip in enumerate(pips):
            canvas.panel(pip, colour if index < score else _UNLIT)


def _shot_clock(canvas: Canvas, card: Box, seconds_left: float, limit: float, colour: str) -> None:
    box = Box(card.x, style.bottom_of(card) + style.GAP, card.width, _CLOCK_HEIGHT)
    bar = Box(box.x + _CARD_PADDING, box.y + _CLOCK_BAR_Y, box.width - 2 * _CARD_PADDING, _CLOCK_BAR_HEIGHT)
    text_y = box.y + _CLOCK_TEXT_Y
    if seconds_left < _CLOCK_WARNING:
        colour = palette.ALARM
    canvas.panel(box, palette.PANEL, _CARD_OPACITY, radius=14)
    canvas.text("Shot clock", bar.x, text_y, style.CAPTION, palette.MUTED)
    count = str(math.ceil(seconds_left))
    canvas.text(count, style.right_of(bar), text_y, style.LEAD, colour, bold=True, align=style.RIGHT)
    share_left = seconds_left / limit if seconds_left < limit else 1.0
    canvas.panel(bar._replace(width=bar.width * share_left), colour)


def hints(canvas: Canvas, lines: Sequence[str]) -> None:
    """At the bottom left. Each line is "key: meaning"."""
    width = max(canvas.width_of(line, style.CAPTION, bold=True) for line in lines) + _HINTS_EXTRA_WIDTH
    _hint_panel(canvas, style.GAP, width, len(lines))
    for row, line in enumerate(reversed(lines)):
        key, _, meaning = line.partition(": ")
        y = canvas.height - _HINT_TEXT_Y - row * _HINT_LINE
        key_ends = _HINT_TEXT_X + canvas.width_of(key, style.CAPTION, bold=True)
        canvas.text(key, _HINT_TEXT_X, y, style.CAPTION, bold=True)
        canvas.text(meaning, key_ends + _HINT_SPACE, y, style.CAPTION, _HINT_COLOUR)


def corner_note(canvas: Canvas, note: str) -> None:
    """At the bottom right."""
    width = canvas.width_of(note, style.CAPTION) + _NOTE_EXTRA_WIDTH
    _hint_panel(canvas, canvas.width - style.GAP - width, width, lines=1)
    x = canvas.width - _HINT_TEXT_X
    y = canvas.height - _HINT_TEXT_Y
    canvas.text(note, x, y, style.CAPTION, _HINT_COLOUR, align=style.RIGHT)


def _hint_panel(canvas: Canvas, x: float, width: float, lines: int) -> None:
    height = lines * _HINT_LINE + 2 * _HINT_PADDING
    canvas.panel(Box(x, canvas.height - style.GAP - height, width, height), palette.PANEL, _HINT_OPACITY)
