"""The café behind the menus: its demo match, its patrons as things to point at, and its panels."""

import functools
import math
from collections.abc import Callable, Mapping, Sequence

from shufflepuck.app.challenge_list import CHALLENGES_WIDTH, ChallengeList, record_figures
from shufflepuck.app.session import Session
from shufflepuck.bots.roster import ROSTER
from shufflepuck.career.progress import Progress
from shufflepuck.desktop.inputs import Inputs
from shufflepuck.hud.speech import Speech, on_canvas
from shufflepuck.match.frame import still_frame
from shufflepuck.render import palette
from shufflepuck.render.display import Display, SceneRequest
from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.runner.modes import Mode
from shufflepuck.runner.setup import MatchSetup
from shufflepuck.table import load_table
from shufflepuck.table.files.library import DEFAULT_TABLE
from shufflepuck.ui import layout, style, text
from shufflepuck.ui.focus import ARROWS, neighbour
from shufflepuck.ui.text import Paragraph, TextBlock
from shufflepuck.ui.widgets import Ui, steps_taken

PATRON = "patron "  # the start of their widgets' names

_DEMO = MatchSetup(Mode.DEMO, DEFAULT_TABLE, "vesper")
_FOOT_STRIP_HEIGHT = 190  # of what stands on the menu, in a tall window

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


class Lobby:
    def __init__(self, display: Display, speech: Speech) -> None:
        self.speech = speech
        self.is_physics_ready: Callable[[], bool] = lambda: True  # or else a match would wait for it
        self._display = display
        self._demo: Session | None = None

    def showing(self, canvas: Canvas, elapsed: float, pointed_at: str | None = None) -> SceneRequest:
        """The room, with a silent demo match at its table."""
        covered = style.FOOT_MENU_HEIGHT + _FOOT_STRIP_HEIGHT if canvas.is_portrait else 0
        at_table = self._play_demo(elapsed) if self._demo or self.is_physics_ready() else _before_the_demo()
        return at_table._replace(
            elapsed=elapsed, covered_below=covered / canvas.height, in_room=True, pointed_at=pointed_at
        )

    def _play_demo(self, elapsed: float) -> SceneRequest:
        if self._demo is None or self._demo.match.over:
            self._demo = Session(_DEMO)
        demo = self._demo
        events = demo.runner.advance(elapsed)
        _, opponent = demo.names
        return SceneRequest(demo.match.table, opponent, demo.frame, elapsed, events, tell=demo.players.tell)

    def patron_widgets(self, ui: Ui, menu_widget: str) -> str | None:
        """Call after the menu's widgets. Returns a patron who has been chosen."""
        menu = dict(ui.boxes)
        seen = self._display.patron_boxes()
        boxes = {
            name: _in_view(ui.canvas, on_canvas(ui.canvas, seen[name])) for name in ROSTER if name in seen
        }
        under_pointer = _under_pointer(ui, boxes)
        chosen = None
        for name, box in boxes.items():
            if ui.region(PATRON + name, box, is_covered=name != under_pointer):
                chosen = name
        if not _leads_within(menu, ui.focus, ui.inputs):
            _step_along(ui, boxes, menu_widget)
        _step_up_or_down(ui, boxes)
        if ui.focused(PATRON) and ui.inputs.consume("back"):
            ui.set_focus(menu_widget)
        return chosen

    def is_in_front(self, name: str) -> bool:
        """Then a strip under the patrons might hide it, and one over them would not."""
        patron = self._display.patron_boxes().get(name)
        return patron is not None and patron.middle_y > _FRONT_OF_ROOM

    def patron_card(self, ui: Ui, name: str, progress: Progress) -> None:
        """Who it is, the player's record against it, and its challenges."""
        canvas = ui.canvas
        rival = ROSTER[name]
        about: list[TextBlock] = [
            Paragraph(rival.name, style.heading_size(canvas), palette.FAR, bold=True),
            Paragraph(
                rival.description, style.CAPTION if style.is_tight(canvas) else style.BODY, most_lines=3
            ),
            record_figures(progress.record_against(name)),
        ]
        challenges = ChallengeList(name, progress)
        at_top = not style.is_tight(canvas) or self.is_in_front(name)
        if canvas.is_portrait:
            write_strip(ui, [*about, challenges])
        else:
            width = strip_width(canvas) - _COLUMN_GAP - CHALLENGES_WIDTH
            height = max(text.height_of(canvas, about, width), challenges.height(canvas, CHALLENGES_WIDTH))
            left, right = layout.cut_left(strip(ui, height, at_top), width, _COLUMN_GAP)
            text.write(canvas, about, left)
            challenges.draw(canvas, right)
        self.name_tag(ui, name)

    def name_tag(self, ui: Ui, name: str) -> None:
        """On the patron's chest."""
        canvas = ui.canvas
        patron = self._display.patron_boxes().get(name)
        if patron is None:
            return
        figure = on_canvas(canvas, patron)
        words = ROSTER[name].name
        width = canvas.width_of(words, style.NOTE, bold=True) + 2 * _TAG_PADDING
        y = figure.y + _TAG_DOWN * figure.height
        tag = Rect(figure.middle_x - width / 2, y, width, _TAG_HEIGHT)
        canvas.panel(tag, palette.FAR)
        canvas.text(words, *tag.centre, style.NOTE, palette.PANEL, bold=True, align=style.CENTRED)


@functools.cache
def _before_the_demo() -> SceneRequest:
    table = load_table(_DEMO.table)
    return SceneRequest(table, ROSTER[_DEMO.opponent].name, still_frame(table), elapsed=0.0)


def side_panel(ui: Ui, height: float) -> Rect:
    """A menu's panel, at the left of the room or, in a tall window, under it. Returns the room inside."""
    canvas = ui.canvas
    box = _menu_place(canvas)
    if not canvas.is_portrait:
        box = layout.centred(box, box.width, height)
    canvas.panel(box, palette.PANEL, opacity=0.9, radius=style.SHEET_RADIUS)
    ui.panels.append(box)
    return box.inset(_TIGHT_PADDING if style.is_tight(canvas) else _PADDING)


def strip_width(canvas: Canvas) -> float:
    """Of the room inside a strip."""
    return min(_strip_place(canvas).width, _MOST_STRIP_WIDTH) - 2 * _STRIP_PADDING


def strip(ui: Ui, height: float, at_top: bool = False, width: float = _MOST_STRIP_WIDTH) -> Rect:
    """A wide panel, under the patrons or over them. Returns the room inside, which has that height.

    In a tall window it stands on the menu.
    """
    canvas = ui.canvas
    place = _strip_place(canvas)
    box = layout.at_foot(place, width, height + 2 * _STRIP_PADDING)
    if at_top and not canvas.is_portrait:
        box = box._replace(y=place.y)
    canvas.panel(box, palette.PANEL, opacity=0.96, radius=style.CARD_RADIUS)
    ui.panels.append(box)
    return box.inset(_STRIP_PADDING)


def write_strip(ui: Ui, blocks: Sequence[TextBlock], at_top: bool = False) -> None:
    height = text.height_of(ui.canvas, blocks, strip_width(ui.canvas))
    text.write(ui.canvas, blocks, strip(ui, height, at_top))


def _menu_place(canvas: Canvas) -> Rect:
    view = layout.view_of(canvas)
    if canvas.is_portrait:
        return layout.at_foot(view, _MOST_STRIP_WIDTH, style.FOOT_MENU_HEIGHT)
    column, _ = layout.cut_left(view, canvas.width * _MENU_SHARE - style.GAP)
    return layout.centred(column, _MENU_WIDTH, view.height)


def _strip_place(canvas: Canvas) -> Rect:
    view = layout.view_of(canvas)
    if canvas.is_portrait:
        _, over_menu = layout.cut_bottom(view, style.FOOT_MENU_HEIGHT)
        return over_menu
    _, beside_menu = layout.cut_left(view, _menu_place(canvas).right - view.x)
    return beside_menu


def _in_view(canvas: Canvas, box: Rect) -> Rect:
    """A tail or an elbow may reach past the window's edge."""
    view = Rect(0, 0, canvas.width, canvas.height).inset(style.GAP)
    left = max(box.x, view.x)
    top = max(box.y, view.y)
    right = min(box.right, view.right)
    bottom = min(box.bottom, view.bottom)
    return Rect(left, top, right - left, bottom - top)


def _under_pointer(ui: Ui, boxes: Mapping[str, Rect]) -> str | None:
    """Where patrons overlap, it is the one whose middle is nearest. A panel hides them all."""
    pointer = ui.pointer
    if any(panel.holds(*pointer) for panel in ui.panels):
        return None
    names = [name for name, box in boxes.items() if box.holds(*pointer)]
    return min(names, key=lambda name: math.dist(boxes[name].centre, pointer), default=None)


def _leads_within(menu: Mapping[str, Rect], focus: str | None, inputs: Inputs) -> bool:
    """Whether an arrow has been pressed that leads from one of the menu's widgets to another."""
    if focus is None or focus not in menu:
        return False
    return any(neighbour(menu, focus, arrow) != focus for arrow in inputs.pressed if arrow in ARROWS)


def _step_along(ui: Ui, boxes: Mapping[str, Rect], menu_widget: str) -> None:
    """Left and right go from the menu through every patron, and round to the menu again."""
    left_to_right = sorted(boxes, key=lambda name: boxes[name].centre)
    stops = [menu_widget, *(PATRON + name for name in left_to_right)]
    place = stops.index(ui.focus) if ui.focus in stops else 0
    steps = steps_taken(ui.inputs, "left", "right")
    if steps:
        ui.set_focus(stops[(place + steps) % len(stops)])


def _step_up_or_down(ui: Ui, boxes: Mapping[str, Rect]) -> None:
    """From a patron, to the nearest who is further up or down the window."""
    patron = ui.focused(PATRON)
    if patron is None or patron not in boxes:
        return
    steps = steps_taken(ui.inputs, "up", "down")
    here = boxes[patron]
    beyond = [name for name, box in boxes.items() if steps * (box.middle_y - here.middle_y) > 0]
    if beyond:
        nearest = min(beyond, key=lambda name: math.dist(boxes[name].centre, here.centre))
        ui.set_focus(PATRON + nearest)


def has_room_for_two_strips(canvas: Canvas) -> bool:
    return not (style.is_tight(canvas) or canvas.is_portrait)
