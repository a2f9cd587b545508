"""Practice shots: place the puck, drag to aim, and see its path before and after a change of the table."""

import math

from shufflepuck.app.session import Session
from shufflepuck.physics import Vector
from shufflepuck.render import palette
from shufflepuck.render.display import Display
from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.render.scene import Guide
from shufflepuck.table.geometry.floorplan import half_of
from shufflepuck.table.geometry.layout import NEAR
from shufflepuck.ui import layout, style, text
from shufflepuck.ui.text import Chips, Paragraph
from shufflepuck.ui.widgets import Ui

_FIRST_VELOCITY = Vector(-1.6, 2.4)  # m/s: a bank shot
_AT_REST = Vector(0.0, 0.0)
_SPEED_PER_METRE = 6.0  # of dragging
_SETTLED = 0.6  # s without a change, after which the next change is a new comparison
_PLACES = 4  # decimals of a metre or a radian: a smaller move of an obstacle leaves the path as it is
_EARLIER_COLOUR = "#ff8fd0"

_CARD_WIDTH = 158
_CARD_HEIGHT = 176
_CARD_PADDING = 12
_BUTTON_HEIGHT = 38


class Flick:
    def __init__(self, session: Session, display: Display) -> None:
        self._display = display
        self._session = session
        self._match = session.match
        self._origin = Vector(*half_of(session.match.table, NEAR).serve_spots[0].tolist())
        self._velocity = _FIRST_VELOCITY
        self._is_aiming = False
        self._is_in_flight = False
        self._table = session.match.table
        self._path: list[Vector] = []
        self._path_made_for: object = None
        self._earlier_path: list[Vector] = []
        self._since_change = _SETTLED  # s

    def update(self, ui: Ui, sliders: Rect, elapsed: float) -> list[Guide]:
        """Returns the paths to draw on the table. A click on the `sliders` is not for it."""
        self._aim(ui, sliders)
        self._follow_table(ui, elapsed)
        fits = self._match.has_room_for_puck(self._origin)
        self._update_path(fits)
        if self._card(ui) and fits:
            self._launch()
        if fits:
            self._bring_puck_back()
        return [
            Guide(self._earlier_path, _EARLIER_COLOUR, opacity=0.6),
            Guide(self._path, palette.GOLD, opacity=0.95),
        ]

    def _aim(self, ui: Ui, sliders: Rect) -> None:
        """A press places the puck, a drag aims it, and letting go flicks it."""
        point = _point_under_pointer(ui, self._display)
        panels = sliders, _card_box(ui.canvas)
        is_over_panel = any(panel.holds(*ui.pointer) for panel in panels)
        if point and ui.inputs.clicked and not is_over_panel and self._match.has_room_for_puck(point):
            self._origin = point
            self._is_aiming = True
            self._is_in_flight = False
            self._earlier_path = []
        if self._is_aiming and self._match.has_room_for_puck(self._origin):
            if point:
                self._velocity = self._velocity_toward(point)
            if not ui.inputs.is_down:
                self._launch()
        if not ui.inputs.is_down:
            self._is_aiming = False

    def _launch(self) -> None:
        self._session.place_puck(self._origin, self._velocity)
        self._is_in_flight = True

    def _bring_puck_back(self) -> None:
        """Between flicks the puck waits at the start of its path. A goal ends a flight at the next serve."""
        view = self._match.view("near")
        if view.in_play and view.puck.velocity == _AT_REST:
            self._is_in_flight = False
        if not self._is_in_flight:
            self._session.place_puck(self._origin, _AT_REST)

    def _velocity_toward(self, point: Vector) -> Vector:
        vx = (point.x - self._origin.x) * _SPEED_PER_METRE
        vy = (point.y - self._origin.y) * _SPEED_PER_METRE
        speed = math.hypot(vx, vy)
        top_speed = self._match.table.puck.max_speed
        share = top_speed / speed if speed > top_speed else 1.0
        return Vector(vx * share, vy * share)

    def _follow_table(self, ui: Ui, elapsed: float) -> None:
        """Keep the path from before a change. One drag of a slider is one change, however slow."""
        is_same_drag = ui.dragged is not None and self._since_change == 0
        if not is_same_drag:
            self._since_change += elapsed
        if self._match.table != self._table:
            if self._since_change >= _SETTLED:
                self._earlier_path = self._path
            self._table = self._match.table
            self._since_change = 0

    def _update_path(self, fits: bool) -> None:
        """The preview is seconds of physics, so it is made again only when something in it has changed."""
        frame = self._match.frame()
        obstacles = [
            round(value, _PLACES) for pose in (frame.near, frame.far, *frame.blocks) for value in pose
        ]
        conditions = self._match.table, obstacles, self._origin, self._velocity, fits
        if conditions != self._path_made_for:
            self._path_made_for = conditions
            self._path = self._match.preview(self._origin, self._velocity) if fits else []

    def _card(self, ui: Ui) -> bool:
        """Returns whether its button was chosen."""
        canvas = ui.canvas
        card = _card_box(canvas)
        button, room = layout.cut_bottom(card.inset(_CARD_PADDING), _BUTTON_HEIGHT)
        before = [("Before", _EARLIER_COLOUR)] if self._earlier_path else []
        legend = Chips([("Now", palette.GOLD), *before])
        speed = Paragraph(f"{math.hypot(*self._velocity):.1f} m/s", style.SUBHEADING, bold=True)
        advice = Paragraph("Drag on the table to place and flick.", style.CAPTION, palette.MUTED)
        canvas.panel(card, palette.PANEL, opacity=0.85, radius=style.CARD_RADIUS)
        text.write(canvas, [speed, advice, legend], room)
        return ui.button("Flick", button)


def _card_box(canvas: Canvas) -> Rect:
    y = style.GAP if canvas.is_portrait else (canvas.height - _CARD_HEIGHT) / 2
    return Rect(layout.side_margin(canvas, style.GAP), y, _CARD_WIDTH, _CARD_HEIGHT)


def _point_under_pointer(ui: Ui, display: Display) -> Vector | None:
    scene = display.scene
    if scene is None:
        return None
    across, down = ui.inputs.pointer
    point = scene.point_at(across, 1 - down)
    return Vector(*point) if point else None
