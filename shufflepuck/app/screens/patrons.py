"""The patrons of the room as things to point at, and the card that tells of one."""

import math
from collections.abc import Mapping

from shufflepuck.app import style
from shufflepuck.app.focus import ARROWS, neighbour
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

_CARD_HEIGHT = 134
_CARD_PADDING = 14
_COLUMN_GAP = 26
_RECORD_WIDTH = 165
_CHALLENGES_WIDTH = 250
_NAME_Y = 16
_DESCRIPTION_Y = 50
_TAG_HEIGHT = 26
_TAG_PADDING = 12
_TAG_DOWN = 0.55  # of the figure's height. Its feet may be behind somebody else.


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
    y = style.GAP if at_top else canvas.height - style.GAP - height
    box = Box(left + (spare_width - width) / 2, y, width, height)
    canvas.panel(box, palette.PANEL, opacity=0.96, radius=style.CARD_RADIUS)
    game.speech.taken.append(box)
    return box


def _menu_x(canvas: Canvas) -> float:
    return max(_LEAST_MARGIN, (canvas.width * _MENU_SHARE - _MENU_WIDTH) / 2)


def patron_widgets(game: Game, inputs: Inputs, menu_widget: str) -> str | None:
    """Call after the menu's widgets. Returns a patron who has been chosen."""
    menu = dict(game.widgets.boxes)
    seen = game.display.patron_boxes()
    boxes = {
        name: _in_view(game.canvas, on_canvas(game.canvas, seen[name])) for name in ROSTER if name in seen
    }
    under_pointer = _under_pointer(game, boxes)
    chosen = None
    for name, box in boxes.items():
        if game.widgets.region(PREFIX + name, box, is_covered=name != under_pointer):
            chosen = name
    if not _leads_within(menu, game.widgets.focus, inputs):
        _step_along(game, inputs, boxes, menu_widget)
    _step_up_or_down(game, inputs, boxes)
    if in_focus(game) and inputs.took("back"):
        game.widgets.set_focus(menu_widget)
    return chosen


def _in_view(canvas: Canvas, box: Box) -> Box:
    """A tail or an elbow may reach past the window's edge."""
    view = Box(0, 0, canvas.width, canvas.height).inset(style.GAP)
    left = max(box.x, view.x)
    top = max(box.y, view.y)
    right = min(style.right_of(box), style.right_of(view))
    bottom = min(style.bottom_of(box), style.bottom_of(view))
    return Box(left, top, right - left, bottom - top)


def _under_pointer(game: Game, boxes: Mapping[str, Box]) -> str | None:
    """Where patrons overlap, it is the one whose middle is nearest. A panel hides them all."""
    pointer = game.widgets.pointer
    if any(panel.holds(*pointer) for panel in game.speech.taken):
        return None
    names = [name for name, box in boxes.items() if box.holds(*pointer)]
    return min(names, key=lambda name: math.dist(boxes[name].centre, pointer), default=None)


def _leads_within(menu: Mapping[str, Box], focus: str | None, inputs: Inputs) -> bool:
    """Whether an arrow has been pressed that leads from one of the menu's widgets to another."""
    if focus is None or focus not in menu:
        return False
    return any(neighbour(menu, focus, arrow) != focus for arrow in inputs.pressed if arrow in ARROWS)


def _step_along(game: Game, inputs: Inputs, boxes: Mapping[str, Box], menu_widget: str) -> None:
    """Left and right go from the menu through every patron, and round to the menu again."""
    left_to_right = sorted(boxes, key=lambda name: boxes[name].centre)
    stops = [menu_widget, *(PREFIX + name for name in left_to_right)]
    place = stops.index(game.widgets.focus) if game.widgets.focus in stops else 0
    steps = steps_taken(inputs, "left", "right")
    if steps:
        game.widgets.set_focus(stops[(place + steps) % len(stops)])


def _step_up_or_down(game: Game, inputs: Inputs, boxes: Mapping[str, Box]) -> None:
    """From a patron, to the nearest who is further up or down the window."""
    patron = in_focus(game)
    if patron is None or patron not in boxes:
        return
    steps = steps_taken(inputs, "up", "down")
    here = boxes[patron]
    beyond = [name for name, box in boxes.items() if steps * (style.middle_y(box) - style.middle_y(here)) > 0]
    if beyond:
        nearest = min(beyond, key=lambda name: math.dist(boxes[name].centre, here.centre))
        game.widgets.set_focus(PREFIX + nearest)


def in_focus(game: Game, prefix: str = PREFIX) -> str | None:
    """What follows `prefix` in the name of the widget that has the focus, if it starts so."""
    focus = game.widgets.focus or ""
    return focus.removeprefix(prefix) if focus.startswith(prefix) else None


def patron_card(game: Game, name: str) -> None:
    """Who it is, the player's record against it, and its challenges."""
    canvas = game.canvas
    room = strip(game, _CARD_HEIGHT, at_top=True).inset(_CARD_PADDING)
    challenges = room._replace(x=style.right_of(room) - _CHALLENGES_WIDTH, width=_CHALLENGES_WIDTH)
    record = room._replace(x=challenges.x - _COLUMN_GAP - _RECORD_WIDTH, width=_RECORD_WIDTH)
    width = record.x - _COLUMN_GAP - room.x
    rival = ROSTER[name]
    canvas.text(rival.name, room.x, room.y + _NAME_Y, style.HEADING, palette.FAR, bold=True)
    canvas.text(rival.description, room.x, room.y + _DESCRIPTION_Y, style.NOTE, width=width, lines=3)
    record_list(canvas, record, game.progress.record_against(name))
    challenge_list(canvas, challenges, name, game.progress)
    _name_tag(game, name)


def _name_tag(game: Game, name: str) -> None:
    """On the patron's chest."""
    canvas = game.canvas
    patron = game.display.patron_boxes().get(name)
    if patron is None:
        return
    figure = on_canvas(canvas, patron)
    words = ROSTER[name].name
    width = canvas.width_of(words, style.NOTE, bold=True) + 2 * _TAG_PADDING
    y = figure.y + _TAG_DOWN * figure.height
    tag = Box(style.middle_x(figure) - width / 2, y, width, _TAG_HEIGHT)
    canvas.panel(tag, palette.FAR)
    canvas.text(words, *tag.centre, style.NOTE, palette.PANEL, bold=True, align=style.CENTRED)
