"""The patrons of the room as things to point at, and the card that tells of one."""

import math
from collections.abc import Mapping, Sequence

from shufflepuck.app import prose, style
from shufflepuck.app.focus import ARROWS, neighbour
from shufflepuck.app.game import Game
from shufflepuck.app.inputs import Inputs
from shufflepuck.app.prose import Block, Text
from shufflepuck.app.screens.standing import CHALLENGES_WIDTH, ChallengeList, record_figures
from shufflepuck.app.speech import on_canvas
from shufflepuck.app.widgets import steps_taken
from shufflepuck.bots.roster import ROSTER
from shufflepuck.render import palette
from shufflepuck.render.flat.canvas import Box, Canvas

PREFIX = "patron "  # of their widgets' names

_MENU_WIDTH = 250
_MENU_SHARE = 0.26  # of the window's width, at the left, that the room leaves free
_PADDING = 18
_TIGHT_PADDING = 10
_MOST_STRIP_WIDTH = 900
_STRIP_PADDING = 12

_FRONT_OF_ROOM = 0.55  # of the window's height
_COLUMN_GAP = 16
_TAG_HEIGHT = 26
_TAG_PADDING = 12
_TAG_DOWN = 0.55  # of the figure's height. Its feet may be behind somebody else.


def side_panel(game: Game, height: float) -> Box:
    """A menu's panel, at the left of the room or, in a tall window, under it. Returns the room inside."""
    canvas = game.canvas
    box = _menu_place(canvas)
    if not canvas.is_portrait:
        box = style.centred(box, box.width, height)
    canvas.panel(box, palette.PANEL, opacity=0.9, radius=style.SHEET_RADIUS)
    game.speech.taken.append(box)
    return box.inset(_TIGHT_PADDING if style.is_tight(canvas) else _PADDING)


def strip_width(canvas: Canvas) -> float:
    """Of the room inside a strip."""
    return min(_strip_place(canvas).width, _MOST_STRIP_WIDTH) - 2 * _STRIP_PADDING


def strip(game: Game, height: float, at_top: bool = False, width: float = _MOST_STRIP_WIDTH) -> Box:
    """A wide panel, under the patrons or over them. Returns the room inside, which has that height.

    In a tall window it stands on the menu.
    """
    canvas = game.canvas
    place = _strip_place(canvas)
    box = style.at_foot(place, width, height + 2 * _STRIP_PADDING)
    if at_top and not canvas.is_portrait:
        box = box._replace(y=place.y)
    canvas.panel(box, palette.PANEL, opacity=0.96, radius=style.CARD_RADIUS)
    game.speech.taken.append(box)
    return box.inset(_STRIP_PADDING)


def tell(game: Game, blocks: Sequence[Block], at_top: bool = False) -> None:
    """On a strip."""
    height = prose.height_of(game.canvas, blocks, strip_width(game.canvas))
    prose.write(game.canvas, blocks, strip(game, height, at_top))


def _menu_place(canvas: Canvas) -> Box:
    view = style.view_of(canvas)
    if canvas.is_portrait:
        return style.at_foot(view, _MOST_STRIP_WIDTH, style.FOOT_MENU_HEIGHT)
    column, _ = style.cut_left(view, canvas.width * _MENU_SHARE - style.GAP)
    return style.centred(column, _MENU_WIDTH, view.height)


def _strip_place(canvas: Canvas) -> Box:
    view = style.view_of(canvas)
    if canvas.is_portrait:
        _, over_menu = style.cut_bottom(view, style.FOOT_MENU_HEIGHT)
        return over_menu
    _, beside_menu = style.cut_left(view, style.right_of(_menu_place(canvas)) - view.x)
    return beside_menu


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


def has_room_for_two_strips(canvas: Canvas) -> bool:
    return not (style.is_tight(canvas) or canvas.is_portrait)


def is_in_front(game: Game, name: str) -> bool:
    """Then a strip under the patrons might hide it, and one over them would not."""
    patron = game.display.patron_boxes().get(name)
    return patron is not None and style.middle_y(patron) > _FRONT_OF_ROOM


def patron_card(game: Game, name: str) -> None:
    """Who it is, the player's record against it, and its challenges."""
    canvas = game.canvas
    rival = ROSTER[name]
    about: list[Block] = [
        Text(rival.name, style.heading_size(canvas), palette.FAR, bold=True),
        Text(rival.description, style.CAPTION if style.is_tight(canvas) else style.BODY, most_lines=3),
        record_figures(game.progress.record_against(name)),
    ]
    challenges = ChallengeList(name, game.progress)
    at_top = not style.is_tight(canvas) or is_in_front(game, name)
    if canvas.is_portrait:
        tell(game, [*about, challenges])
    else:
        width = strip_width(canvas) - _COLUMN_GAP - CHALLENGES_WIDTH
        height = max(prose.height_of(canvas, about, width), challenges.height(canvas, CHALLENGES_WIDTH))
        left, right = style.cut_left(strip(game, height, at_top), width, _COLUMN_GAP)
        prose.write(canvas, about, left)
        challenges.draw(canvas, right)
    name_tag(game, name)


def name_tag(game: Game, name: str) -> None:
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
