"""A table from above, drawn on the canvas afresh in each frame, so that it follows a drag."""

import functools
import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from shufflepuck.app.thumbnails import Thumbnails
from shufflepuck.editor.snapping import square_of
from shufflepuck.physics import Vector
from shufflepuck.physics.outlines import Arc, Box, Circle, Outline
from shufflepuck.render import palette
from shufflepuck.render.draw2d.canvas import Canvas, Point, Rect
from shufflepuck.render.draw2d.diagram import BRASS, zone_colour
from shufflepuck.table import Table
from shufflepuck.table.geometry.layout import END_SIGNS, layout_of, pieces_of
from shufflepuck.table.geometry.pieces import SOLID_ROLES, Piece, Role
from shufflepuck.table.schema import OBSTACLES, Obstacle, Zone

# Lengths in the canvas's units.
_ARC_WIDTH = 3.5
_ARC_CHORD = 9
_THINNEST = 2.0
_SHADOW = (1.5, 2.5)
_EDGE = 1.5
_GLOW = 4
_GOAL_LINE = 4
_LEAST_SQUARE = 5  # a finer grid is not drawn

_MOST_CHORDS = 120
_SQUARES_PER_HEAVY_LINE = 4
_CENTRE_CIRCLE = 0.14  # of the table's width


class Plan:
    """Its methods take the table's own lengths."""

    def __init__(self, canvas: Canvas, table: Table, origin: Point, scale: float) -> None:
        self.canvas = canvas
        self.table = table
        self.scale = scale  # units of the canvas to a metre
        self._origin = origin

    @classmethod
    def fitted(cls, canvas: Canvas, table: Table, room: Rect) -> "Plan":
        width, length = _outer_size(table)
        return cls(canvas, table, room.centre, min(room.width / width, room.height / length))

    @functools.cached_property
    def frame(self) -> Rect:
        return self._box(_outer_size(self.table))

    @property
    def surface(self) -> Rect:
        return self._box(Vector(self.table.surface.width, self.table.surface.length))

    def on_canvas(self, point: Point) -> Point:
        return self._origin[0] + point[0] * self.scale, self._origin[1] - point[1] * self.scale

    def on_table(self, point: Point) -> Vector:
        return Vector((point[0] - self._origin[0]) / self.scale, (self._origin[1] - point[1]) / self.scale)

    def draw_table(self, thumbnails: Thumbnails, has_grid: bool) -> None:
        """With no obstacles."""
        canvas = self.canvas
        rounding = layout_of(_bare(self.table)).border * self.scale * (0 if self.table.map else 0.8)
        for spread in (12, 7, 3):
            glow = self.frame.inset(-spread)
            canvas.panel(glow, self.table.colours.neon, opacity=0.12, radius=rounding + spread)
        if self.table.map:  # which may have thousands of walls, and changes seldom
            thumbnails.show(_bare(self.table), self.frame)
        else:
            self._draw_plain_table(rounding)
        if has_grid:
            self._draw_grid()

    def draw_obstacles(
        self,
        obstacles: Sequence[Obstacle],
        opacity: float = 1.0,
        time: float = 0.0,
        has_shadows: bool = False,
    ) -> None:
        """Windmills stand as they do that many seconds into a match."""
        pieces = [piece for obstacle in obstacles for piece in pieces_of(self.table, obstacle)]
        with self.canvas.clipped(self.surface):
            for zone in obstacles:
                if isinstance(zone, Zone):
                    self.draw_zone(zone, opacity)
            if has_shadows:
                self._draw_shadows(pieces)
        with self.canvas.clipped(self.frame):
            self.draw_pieces(pieces, opacity, time)

    def draw_zone(self, zone: Zone, opacity: float = 1.0) -> None:
        [piece] = pieces_of(self.table, zone)
        colour = zone_colour(self.table, zone)
        self.fill(piece.outline, colour, 0.7 * opacity)
        self.fill(piece.outline, palette.mixed(colour, palette.INK, 0.35), opacity, line=_EDGE)

    def draw_pieces(self, pieces: Iterable[Piece], opacity: float = 1.0, time: float = 0.0) -> None:
        """Layer by layer, so that the parts of a wall join with no seam."""
        colours = self.table.colours
        solids = []
        for piece in pieces:
            self._draw_inlay(piece, opacity)
            if piece.role in SOLID_ROLES:
                solids.append((piece, piece.outline_at(time) if piece.spin else piece.outline))
        for piece, outline in solids:
            if piece.kicks:
                self.fill(outline, colours.neon, 0.25 * opacity, margin=_GLOW)
        for piece, outline in solids:
            self.fill(outline, palette.mixed(self._colour_of(piece), palette.INK, 0.45), opacity)
        for piece, outline in solids:
            self.fill(outline, self._colour_of(piece), opacity, margin=-1)
            if piece.role is Role.POST and piece.kicks:
                self.fill(Circle(outline.position, 0.55 * outline.radius), palette.INK, opacity)
            if piece.spin:
                self.canvas.disc(self.on_canvas(outline.position), _THINNEST, palette.INK, opacity)

    def fill(
        self, outline: Outline, colour: str, opacity: float = 1.0, margin: float = 0, line: float = 0
    ) -> None:
        """Grown by a margin, and only round its edge if `line` gives that a width. Both are canvas units."""
        centre = self.on_canvas(outline.position)
        match outline:
            case Circle():
                radius = max(outline.radius * self.scale, _THINNEST) + margin
                self.canvas.disc(centre, radius, colour, opacity, line)
            case Box():
                width, depth = (max(side * self.scale, 2 * _THINNEST) + 2 * margin for side in outline.size)
                rounding = max(margin, 0)
                self.canvas.shape(
                    centre,
                    (width, depth),
                    colour,
                    opacity,
                    angle=outline.angle,
                    radius=rounding,
                    outline=line,
                )
            case Arc():
                chords = min(_MOST_CHORDS, 6 + int(outline.span * outline.radius * self.scale / _ARC_CHORD))
                angles = (outline.start + outline.span * step / chords for step in range(chords + 1))
                x, y = outline.position
                points = [
                    (x + outline.radius * math.cos(a), y + outline.radius * math.sin(a)) for a in angles
                ]
                self.path(points, _ARC_WIDTH + 2 * margin, colour, opacity)

    def path(self, points: Iterable[Point], width: float, colour: str, opacity: float = 1.0) -> None:
        for start, end in itertools.pairwise(map(self.on_canvas, points)):
            self.canvas.line(start, end, width, colour, opacity)

    def _draw_shadows(self, pieces: Iterable[Piece]) -> None:
        fall = Vector(_SHADOW[0], -_SHADOW[1]) / self.scale
        colour = palette.mixed(self.table.colours.surface, palette.BLACK, 0.5)
        for piece in pieces:
            if piece.role in SOLID_ROLES and not (piece.kicks or piece.spin):
                self.fill(piece.outline._replace(position=piece.outline.position + fall), colour)

    def _colour_of(self, piece: Piece) -> str:
        colours = self.table.colours
        return colours.neon if piece.kicks or piece.moves or piece.role is Role.POST else colours.frame

    def _draw_inlay(self, piece: Piece, opacity: float) -> None:
        """What is level with the surface."""
        if piece.role is Role.HOLE:
            self.fill(piece.outline, palette.BLACK, opacity)
            self.fill(piece.outline, BRASS, opacity, margin=_EDGE, line=_EDGE)
        if piece.moves:
            self.fill(piece.sweep, self.table.colours.neon, 0.14 * opacity)
            self.fill(piece.sweep, self.table.colours.neon, 0.5 * opacity, line=1)
        if piece.track:
            self.path(piece.track, 2.5 * _THINNEST, BRASS, opacity)
            self.path(piece.track, _THINNEST, palette.BLACK, opacity)

    def _draw_plain_table(self, rounding: float) -> None:
        canvas, table, colours = self.canvas, self.table, self.table.colours
        frame, surface = self.frame, self.surface
        canvas.panel(frame, colours.frame, radius=rounding)
        canvas.panel(frame, palette.mixed(colours.frame, palette.INK, 0.3), radius=rounding, outline=_EDGE)
        corner = table.rails.corner_radius * self.scale
        rim = palette.mixed(colours.frame, palette.INK, 0.45)
        canvas.panel(surface.inset(-_EDGE), rim, radius=corner + _EDGE if corner else 0)
        canvas.panel(surface, colours.surface, radius=corner)
        goal = min(table.goal.width, table.surface.width)
        canvas.panel(self._box(Vector(goal, _outer_size(table).y)), palette.PANEL, radius=0)
        canvas.panel(self._box(Vector(goal, table.surface.length)), colours.surface, radius=0)
        side = table.surface.width / 2
        with canvas.clipped(surface):
            self.path([(-side, 0), (side, 0)], _THINNEST, colours.markings, 0.7)
            self.fill(Circle(Vector(0, 0), 2 * side * _CENTRE_CIRCLE), colours.markings, 0.7, line=_EDGE)
        for sign, colour in zip(END_SIGNS, (palette.NEAR, palette.FAR), strict=True):
            end = sign * table.surface.length / 2
            canvas.shape(self.on_canvas((0, end)), (goal * self.scale, _GOAL_LINE), colour)
            self.fill(Circle(Vector(0, end / 2), table.puck.radius), colours.puck, 0.6, line=_EDGE)

    def _draw_grid(self) -> None:
        square, surface = square_of(self.table) * self.scale, self.surface
        if square < _LEAST_SQUARE:
            return
        for is_upright, span in ((True, surface.width), (False, surface.height)):
            each_side = int(span / 2 / square - 0.01)
            for number in range(-each_side, each_side + 1):
                opacity = 0.05 if number % _SQUARES_PER_HEAVY_LINE else 0.13
                line = (
                    Rect(surface.middle_x + number * square - 0.5, surface.y, 1, surface.height)
                    if is_upright
                    else Rect(surface.x, surface.middle_y + number * square - 0.5, surface.width, 1)
                )
                self.canvas.panel(line, self.table.colours.markings, opacity, radius=0)

    def _box(self, size: Vector) -> Rect:
        width, height = size * self.scale
        return Rect(self._origin[0] - width / 2, self._origin[1] - height / 2, width, height)


def _bare(table: Table) -> Table:
    return replace(table, **dict.fromkeys(OBSTACLES, ()))  # type: ignore[arg-type]


def _outer_size(table: Table) -> Vector:
    border = layout_of(_bare(table)).border
    return Vector(table.surface.width + 2 * border, table.surface.length + 2 * border)
