"""A table from above, as the menus show it. It is drawn with Pillow, so it needs no OpenGL."""

from typing import assert_never

import numpy as np
from PIL import Image, ImageDraw

from shufflepuck.physics import Vector
from shufflepuck.physics.outlines import Arc, Box, Circle, Outline, Track
from shufflepuck.render import palette
from shufflepuck.table import Table
from shufflepuck.table.geometry.corners import Rounding
from shufflepuck.table.geometry.layout import layout_of
from shufflepuck.table.geometry.pieces import Piece, Role
from shufflepuck.table.geometry.shapes import corners_of
from shufflepuck.table.geometry.zones import Feel, feel_of, outline_of
from shufflepuck.table.schema import Zone

_SMOOTHING = 2  # an image is drawn this much larger, then reduced

_ARC_POINTS = 96
_LINES_PER_METRE = 120  # side by side, which gives the width of a thin line
_GOAL_LINES_PER_TABLE = 60  # likewise, along the table

_ARC_LINES = 2  # the width of an arc, in thin lines
_BUMPER_CAP = 0.6  # of its radius
_PLATE_LINES = 4  # these two are the widths of a blocker's slot, in thin lines
_GROOVE_LINES = 2
BRASS = "#d8a650"
_ICE = "#6fb4d6"
_GREEN_CLOTH = "#22753c"
_RED_CLOTH = "#8c2230"  # for a green table, as in table.glsl

Pixel = tuple[float, float]


class _Diagram:
    """A table, fitted into an image. Its methods take the table's own lengths."""

    def __init__(self, pen: ImageDraw.ImageDraw, table: Table, size: tuple[int, int]) -> None:
        self._colours = table.colours
        self._pen = pen
        self._table = table
        self._layout = layout_of(table)
        self._half_width = table.surface.width / 2
        self._half_length = table.surface.length / 2
        self._side_edge = self._half_width + self._layout.border
        self._far_edge = self._half_length + self._layout.border
        width, height = size
        self._centre_x = width / 2
        self._centre_y = height / 2
        fit_across = width / (2 * self._side_edge)
        fit_down = height / (2 * self._far_edge)
        self._scale = min(fit_across, fit_down)  # pixels to a metre
        self._thin_line = max(1, round(self._scale / _LINES_PER_METRE))  # pixels

    def pixel(self, x: float, y: float) -> Pixel:
        return self._centre_x + x * self._scale, self._centre_y - y * self._scale

    def draw(self) -> None:
        self._draw_surface()
        for piece in self._layout.pieces:
            self._draw_piece(piece)
        self._draw_goal_lines()

    def fill(self, outline: Outline, colour: str) -> None:
        match outline:
            case Circle():
                self._pen.circle(self.pixel(*outline.position), outline.radius * self._scale, fill=colour)
            case Box():
                self._pen.polygon([self._pixel_on_table(corner) for corner in corners_of(outline)], colour)
            case Rounding():
                self._pen.polygon([self.pixel(*point) for point in _behind(outline)], colour)
            case Arc():
                points = [self._pixel_on_table(point) for point in _points_round(outline)]
                self._pen.line(points, colour, _ARC_LINES * self._thin_line, joint="curve")
            case _:
                assert_never(outline)

    def ring(self, centre: Vector, radius: float, colour: str) -> None:
        self._pen.circle(self.pixel(*centre), radius * self._scale, outline=colour, width=self._thin_line)

    def _draw_piece(self, piece: Piece) -> None:
        """A new obstacle is a new case here."""
        neon = self._colours.neon
        if piece.track:
            self._draw_slot(piece.track)
        match piece.role:
            case Role.BLOCK if piece.moves:
                self.fill(piece.outline, neon)
                self.ring(piece.sweep.position, piece.sweep.radius, neon)
            case Role.POST if piece.kicks:
                self.fill(piece.outline, neon)
                self.fill(Circle(piece.outline.position, _BUMPER_CAP * piece.outline.radius), palette.INK)
            case _ if piece.kicks:
                self.fill(piece.outline, neon)
            case Role.WALL | Role.CORNER | Role.BLOCK | Role.CHAIN | Role.ARC:
                self.fill(piece.outline, self._colours.frame)
            case Role.BLOCKER | Role.POST:
                self.fill(piece.outline, neon)
            case Role.HOLE:
                self.fill(piece.outline, palette.BLACK)

    def _draw_slot(self, track: Track) -> None:
        ends = [self.pixel(*end) for end in track]
        self._pen.line(ends, BRASS, _PLATE_LINES * self._thin_line)
        self._pen.line(ends, palette.BLACK, _GROOVE_LINES * self._thin_line)

    def _draw_zones(self) -> None:
        for zone in self._layout.zones:
            points = [self._pixel_on_surface(point) for point in _points_round(outline_of(zone))]
            self._pen.polygon(points, zone_colour(self._table, zone))

    def _pixel_on_surface(self, point: Vector) -> Pixel:
        return self.pixel(
            min(max(point.x, -self._half_width), self._half_width),
            min(max(point.y, -self._half_length), self._half_length),
        )

    def _draw_surface(self) -> None:
        """It lies on a longer, dark strip, which shows in the goals."""
        side = self._half_width
        for end, colour in ((self._far_edge, palette.PANEL), (self._half_length, self._colours.surface)):
            self._pen.rectangle([self.pixel(-side, end), self.pixel(side, -end)], colour)
        self._draw_zones()
        self._pen.line([self.pixel(-side, 0), self.pixel(side, 0)], self._colours.markings, self._thin_line)

    def _draw_goal_lines(self) -> None:
        width = round(self._scale * 2 * self._half_length / _GOAL_LINES_PER_TABLE)
        near, far = self._layout.goals
        for mouths, y, colour in (
            (near, -self._half_length, palette.NEAR),
            (far, self._half_length, palette.FAR),
        ):
            for mouth in mouths:
                self._pen.line([self.pixel(mouth.left, y), self.pixel(mouth.right, y)], colour, width)

    def _pixel_on_table(self, point: Vector) -> Pixel:
        x = min(max(point.x, -self._side_edge), self._side_edge)
        y = min(max(point.y, -self._far_edge), self._far_edge)
        return self.pixel(x, y)


def zone_colour(table: Table, zone: Zone) -> str:
    red, green, blue = palette.srgb(table.colours.surface)
    cloth = _RED_CLOTH if green > max(red, blue) else _GREEN_CLOTH
    return {Feel.ICE: _ICE, Feel.CLOTH: cloth, Feel.PLAIN: table.colours.surface}[feel_of(table, zone)]


def _points_round(outline: Outline) -> list[Vector]:
    if isinstance(outline, Box):
        return corners_of(outline)
    arc = outline if isinstance(outline, Arc) else Arc(outline.position, outline.radius)
    return [arc.point_at(angle) for angle in np.linspace(arc.start, arc.start + arc.span, _ARC_POINTS)]


def _behind(curve: Arc) -> list[Vector]:
    """What fills a rounded corner, up to the side rail."""
    points = _points_round(curve)
    at_side_rail, at_end = sorted([points[0], points[-1]], key=lambda point: -abs(point.x))
    return [*points, Vector(at_side_rail.x, at_end.y)]


def thumbnail(table: Table, size: tuple[int, int]) -> Image.Image:
    width, height = size
    image = Image.new("RGBA", (width * _SMOOTHING, height * _SMOOTHING))
    _Diagram(ImageDraw.Draw(image), table, image.size).draw()
    return image.reduce(_SMOOTHING)
