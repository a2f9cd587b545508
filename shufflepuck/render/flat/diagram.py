"""Tables from above, and plots of shots. Drawn with Pillow, so they need no GL."""

import math
from collections.abc import Mapping

from PIL import Image, ImageDraw

from shufflepuck.physics.outlines import Circle, Outline
from shufflepuck.render import palette
from shufflepuck.render.flat.fonts import font, wrapped
from shufflepuck.table import Table
from shufflepuck.table.geometry.layout import layout_of
from shufflepuck.table.geometry.pieces import Role
from shufflepuck.table.shot import Shot

_SMOOTHING = 2  # drawn this much larger, then reduced
_SERIES = ("#ffe92e", "#ff7ab8", "#7dffb2", "#ffffff", "#b79bff", "#ff9d5c", "#6fd6ff", "#c9c9a0")
_MOST_POINTS = 4000


class Plan:
    """A table from above, fitted into a box of an image."""

    def __init__(
        self, pen: ImageDraw.ImageDraw, table: Table, box: tuple[float, float, float, float]
    ) -> None:
        self._pen, self._table, self._layout = pen, table, layout_of(table)
        left, top, width, height = box
        self._outer = (
            table.surface.width / 2 + self._layout.border,
            table.surface.length / 2 + self._layout.border,
        )
        self._centre = left + width / 2, top + height / 2
        self.scale = min(width / self._outer[0], height / self._outer[1]) / 2

    def pixel(self, x: float, y: float) -> tuple[float, float]:
        return self._centre[0] + x * self.scale, self._centre[1] - y * self.scale

    def dot(
        self, x: float, y: float, radius: float, fill: str | None = None, outline: str | None = None
    ) -> None:
        self._pen.circle(self.pixel(x, y), radius, fill, outline, width=max(1, round(self.scale / 120)))

    def draw(self) -> None:
        pen, table, colours = self._pen, self._table, self._table.colours
        x, y = table.surface.width / 2, table.surface.length / 2
        pen.rectangle([self.pixel(-x, self._outer[1]), self.pixel(x, -self._outer[1])], palette.PANEL)
        pen.rectangle([self.pixel(-x, y), self.pixel(x, -y)], colours.surface)
        pen.line([self.pixel(-x, 0), self.pixel(x, 0)], colours.markings, max(1, round(self.scale / 120)))
        for piece in self._layout.with_role(Role.HOLE, Role.WALL, Role.BLOCK, Role.POST):
            is_lit = piece.spin or piece.role is Role.POST
            self._fill(
                piece.outline,
                "#000000" if piece.role is Role.HOLE else colours.neon if is_lit else colours.frame,
            )
            if piece.spin:
                self.dot(*piece.sweep.position, piece.sweep.radius * self.scale, outline=colours.neon)
        for end, colour, mouths in zip((-y, y), (palette.NEAR, palette.FAR), self._layout.goals, strict=True):
            for mouth in mouths:
                pen.line(
                    [self.pixel(mouth.left, end), self.pixel(mouth.right, end)],
                    colour,
                    round(self.scale * y / 30),
                )

    def _fill(self, shape: Outline, colour: str) -> None:
        if isinstance(shape, Circle):
            self.dot(*shape.position, shape.radius * self.scale, colour)
            return
        turn, (x, y) = complex(math.cos(shape.angle), math.sin(shape.angle)), shape.half_size
        corners = [
            complex(*shape.position) + complex(i * x, j * y) * turn
            for i, j in ((1, 1), (-1, 1), (-1, -1), (1, -1))
        ]
        (right, top) = self._outer
        within = [(min(max(c.real, -right), right), min(max(c.imag, -top), top)) for c in corners]
        self._pen.polygon([self.pixel(*corner) for corner in within], colour)


def thumbnail(table: Table, size: tuple[int, int]) -> Image.Image:
    image = Image.new("RGBA", (size[0] * _SMOOTHING, size[1] * _SMOOTHING))
    Plan(ImageDraw.Draw(image), table, (0, 0, *image.size)).draw()
    return image.reduce(_SMOOTHING)


def plot(table: Table, shots: Mapping[str, Shot]) -> Image.Image:
    """Each labelled shot's path and impacts on the table, beside its speed over time."""
    image = Image.new("RGB", (1200 * _SMOOTHING, 760 * _SMOOTHING), "#14121c")
    pen = ImageDraw.Draw(image)
    pen.text((60, 40), wrapped(table.name, 48, True, 2200, 1)[0], palette.INK, font(48, bold=True))
    plan = Plan(pen, table, (60, 140, 880, 1320))
    plan.draw()
    seconds = max(shot.path[-1].time for shot in shots.values())
    top_speed = max(math.hypot(now.vx, now.vy) for shot in shots.values() for now in shot.path)
    chart = _Chart(pen, (1120, 220 + 48 * len(shots), 2320, 1340), seconds, top_speed)
    for number, (label, shot) in enumerate(shots.items()):
        colour = _SERIES[number % len(_SERIES)]
        path = [*shot.path[:: 1 + len(shot.path) // _MOST_POINTS], shot.path[-1]]
        pen.line([plan.pixel(now.x, now.y) for now in path], colour, 4)
        pen.line([chart.pixel(now.time, math.hypot(now.vx, now.vy)) for now in path], colour, 5)
        for impact in shot.impacts[:_MOST_POINTS]:
            plan.dot(*impact.point, 9, colour)
        plan.dot(path[0].x, path[0].y, table.puck.radius * plan.scale, outline=palette.INK)
        plan.dot(path[-1].x, path[-1].y, table.puck.radius * plan.scale, colour)
        summary = f"{label}: {shot.outcome} after {path[-1].time:.2f} s and {len(shot.impacts)} impacts"
        pen.text((1120, 130 + 48 * number), summary, colour, font(32))
    return image.reduce(_SMOOTHING)


class _Chart:
    def __init__(
        self, pen: ImageDraw.ImageDraw, box: tuple[int, int, int, int], seconds: float, speed: float
    ) -> None:
        self._box = left, top, right, bottom = box
        times, speeds = _ticks(seconds), _ticks(speed)
        self._limits = times[-1], speeds[-1]
        for time in times:
            pen.line([self.pixel(time, 0), self.pixel(time, speeds[-1])], palette.BUTTON, 2)
            pen.text((self.pixel(time, 0)[0], bottom + 16), f"{time:g}", palette.MUTED, font(28), anchor="ma")
        for value in speeds:
            pen.line([self.pixel(0, value), self.pixel(times[-1], value)], palette.BUTTON, 2)
            pen.text((left - 16, self.pixel(0, value)[1]), f"{value:g}", palette.MUTED, font(28), anchor="rm")
        pen.text(((left + right) / 2, bottom + 70), "time (s)", palette.INK, font(30), anchor="ma")
        pen.text((left, top - 24), "speed (m/s)", palette.INK, font(30), anchor="ls")

    def pixel(self, time: float, speed: float) -> tuple[float, float]:
        left, top, right, bottom = self._box
        return left + (right - left) * time / self._limits[0], bottom + (top - bottom) * speed / self._limits[
            1
        ]


def _ticks(highest: float) -> list[float]:
    """Round numbers from 0 to at least `highest`."""
    highest = max(highest, 1e-3)
    decade = 10 ** math.floor(math.log10(highest / 6))
    step = next(factor * decade for factor in (1, 2, 5, 10) if highest / (factor * decade) <= 8)
    return [index * step for index in range(math.ceil(highest / step - 1e-9) + 1)]
