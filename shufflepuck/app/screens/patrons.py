"""The patrons of the room as things to point at, and the card that tells of one."""

import itertools
from collections.abc import Mapping

from shufflepuck.app import style
from shufflepuck.app.game import Game
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.screens.standing import challenge_list, record_list
from shufflepuck.app.speech import on_canvas
from shufflepuck.app.widgets import steps_taken
from shufflepuck.bots.roster import ROSTER
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box, Canvas

PREFIX = "patron "  # of their widgets' names

_MENU_WIDTH = 250
_LEAST_MARGIN = 16
_MENU_SHARE = 0.26  # of the window's width, at the left, that the room leaves free
_MOST_STRIP_WIDTH = 900

_CARD_HEIGHT = 150
_CARD_PADDING = 18
_COLUMN_GAP = 26
_RECORD_WIDTH = 165
_CHALLENGES_WIDTH = 250
_NAME_Y = 14
_DESCRIPTION_Y = 48
_TAG_HEIGHT = 26
_TAG_PADDING = 12


def side_panel(game: Game, height: float) -> Box:
    """A menu's panel, at the left of the room."""
    canvas = game.canvas
    box = Box(_menu_x(canvas), (canvas.height - height) / 2, _MENU_WIDTH, height)
    canvas.panel(box, palette.PANEL, opacity=0.88, radius=style.SHEET_RADIUS)
    game.speech.taken.append(box)
    return box


def strip(game: Game, height: float, at_top: bool = False) -> Box:
    """A wide panel beside the menu, under the patrons or over them."""
    canvas = game.canvas
    left = _menu_x(canvas) + _MENU_WIDTH + _LEAST_MARGIN
    spare_width = canvas.width - left - _LEAST_MARGIN
    width = min(spare_width, _MOST_STRIP_WIDTH)
    y = _LEAST_MARGIN if at_top else canvas.height - _LEAST_MARGIN - height
    box = Box(left + (spare_width - width) / 2, y, width, height)
    canvas.panel(box, palette.PANEL, opacity=0.88, radius=style.CARD_RADIUS)
    game.speech.taken.append(box)
    return box


def _menu_x(canvas: Canvas) -> float:
    return max(_LEAST_MARGIN, (canvas.width * _MENU_SHARE - _MENU_WIDTH) / 2)


def patron_widgets(game: Game, inputs: Inputs, menu_widget: str) -> str | None:
    """Call after the menu's widgets. Left and right go along the room, and back to `menu_widget`.

    Returns a patron who has been chosen.
    """
    boxes = {name: on_canvas(game.canvas, box) for name, box in game.display.patron_boxes().items()}
    row = _side_by_side({name: box for name, box in boxes.items() if name in ROSTER})
    chosen = None
    for name, box in row.items():
        if game.widgets.region(PREFIX + name, box):
            chosen = name
    stops = [menu_widget, *(PREFIX + name for name in row)]
    place = stops.index(game.widgets.focus) if game.widgets.focus in stops else 0
    steps = steps_taken(inputs, "left", "right")
    if steps:
        game.widgets.set_focus(stops[(place + steps) % len(stops)])
    elif place and inputs.took("up", "down", "back"):
        game.widgets.set_focus(menu_widget)
    return chosen


def in_focus(game: Game, prefix: str = PREFIX) -> str | None:
    """What follows `prefix` in the name of the widget that has the focus, if it starts so."""
    focus = game.widgets.focus or ""
    return focus.removeprefix(prefix) if focus.startswith(prefix) else None


def _side_by_side(boxes: Mapping[str, Box]) -> dict[str, Box]:
    """From left to right. Where two neighbours overlap, each keeps the part that is nearer to its middle."""
    row = dict(sorted(boxes.items(), key=lambda item: style.middle_x(item[1])))
    for left, right in itertools.pairwise(list(row)):
        border = (style.middle_x(boxes[left]) + style.middle_x(boxes[right])) / 2
        if style.right_of(row[left]) > row[right].x:
            row[left] = row[left]._replace(width=min(row[left].width, border - row[left].x))
            start = max(row[right].x, border)
            row[right] = row[right]._replace(x=start, width=style.right_of(row[right]) - start)
    return row


def patron_card(game: Game, name: str) -> None:
    """Who it is, the player's record against it, and its challenges."""
    canvas = game.canvas
    room = strip(game, _CARD_HEIGHT).inset(_CARD_PADDING)
    challenges = room._replace(x=style.right_of(room) - _CHALLENGES_WIDTH, width=_CHALLENGES_WIDTH)
    record = room._replace(x=challenges.x - _COLUMN_GAP - _RECORD_WIDTH, width=_RECORD_WIDTH)
    width = record.x - _COLUMN_GAP - room.x
    rival = ROSTER[name]
    canvas.text(rival.name, room.x, room.y + _NAME_Y, style.HEADING, palette.FAR, bold=True)
    canvas.text(rival.description, room.x, room.y + _DESCRIPTION_Y, style.NOTE, width=width, lines=4)
    record_list(canvas, record, game.progress.record_against(name))
    challenge_list(canvas, challenges, name, game.progress)
    _name_tag(game, name)


def _name_tag(game: Game, name: str) -> None:
    """At the patron's feet."""
    canvas = game.canvas
    patron = game.display.patron_boxes().get(name)
    if patron is None:
        return
    figure = on_canvas(canvas, patron)
    words = ROSTER[name].name
    width = canvas.width_of(words, style.NOTE, bold=True) + 2 * _TAG_PADDING
    tag = Box(
        style.middle_x(figure) - width / 2, style.bottom_of(figure) - _TAG_HEIGHT / 2, width, _TAG_HEIGHT
    )
    canvas.panel(tag, palette.FAR)
    canvas.text(words, *tag.centre, style.NOTE, palette.PANEL, bold=True, align=style.CENTRED)
