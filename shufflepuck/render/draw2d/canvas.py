"""Flat drawing over the scene: panels, shapes, text and pictures. Text is rasterised at its shown size."""

import contextlib
import enum
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import moderngl
import numpy as np

from shufflepuck.render.draw2d import atlas, fonts
from shufflepuck.render.gl.gpu import Gpu, Pool, Size
from shufflepuck.render.palette import INK, Colour, srgb

# At the usual size of text, a window shows at least this much, in the canvas's units.
_USUAL_LONG_SIDE = 1040
_USUAL_SHORT_SIDE = 720
# In a small window, or with large text, it shows less, but never less than this. Every screen fits in it.
LEAST_LONG_SIDE = 800
LEAST_SHORT_SIDE = 450
_LEGIBLE_SCALE = 0.8  # pixels to a unit, at which the smallest type is 12 pixels high

_SMALLEST_TEXT = 6  # pixels
_LINE_SPACING = 1.3  # in sizes of the text
_THINNEST_OUTLINE = 1.0  # pixels

_NO_SOURCE = (0.0, 0.0, 0.0, 0.0)
_BOTTOM_UP = (0.0, 1.0, 1.0, -1.0)  # all of a texture, whose first row is its lowest
_INPUTS = (
    "4f 4f 4f 1f 1f 1f 1f 4f/i",
    *("in_box", "in_source", "in_colour", "in_radius", "in_stroke", "in_fill", "in_angle", "in_clip"),
)

Point = tuple[float, float]


class _Fill(enum.IntEnum):
    """canvas.frag gets these names as constants."""

    FLAT = enum.auto()
    TEXT = enum.auto()
    PICTURE = enum.auto()


class _Batch(NamedTuple):
    """Rectangles that follow each other and share a texture."""

    texture: moderngl.Texture
    rectangles: list[tuple[float, ...]]


class Rect(NamedTuple):
    """A part of the canvas, from its top left."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def middle_x(self) -> float:
        return self.x + self.width / 2

    @property
    def middle_y(self) -> float:
        return self.y + self.height / 2

    @property
    def centre(self) -> tuple[float, float]:
        return self.middle_x, self.middle_y

    def moved(self, right: float = 0, down: float = 0) -> "Rect":
        return self._replace(x=self.x + right, y=self.y + down)

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x - self.x <= self.width and 0 <= y - self.y <= self.height

    def inset(self, margin: float) -> "Rect":
        return Rect(self.x + margin, self.y + margin, self.width - 2 * margin, self.height - 2 * margin)


class Canvas:
    """Coordinates run from the top left, in units that scale with the window."""

    def __init__(self, gpu: Gpu, pool: Pool) -> None:
        self._gpu = gpu
        self._shader = gpu.shader("canvas", "canvas", **_Fill.__members__)
        self._atlas = atlas.Atlas(pool)
        self._buffer = pool.own(gpu.context.buffer(reserve=1, dynamic=True))  # each draw resizes it
        self._array = pool.own(gpu.context.vertex_array(self._shader.program, [(self._buffer, *_INPUTS)]))
        self.begin((_USUAL_LONG_SIDE, _USUAL_SHORT_SIDE))

    def begin(self, size: Size, text_size: float = 1.0) -> None:
        """Start an empty frame, for a window of that size. `text_size` enlarges all that is on it."""
        width, height = size
        self.scale = _scale_for(size, text_size)  # pixels to a unit
        self.width = width / self.scale
        self.height = height / self.scale
        self.is_portrait = width < height
        self.words: list[str] = []  # all the text of this frame
        self._size = size
        self._clip = Rect(0, 0, width, height)  # pixels
        self._batches: list[_Batch] = []
        self._atlas.tidy()

    def panel(
        self, box: Rect, colour: str, opacity: float = 1.0, radius: float = 12, outline: float = 0
    ) -> None:
        """Filled, or only a line round its edge if `outline` gives that a width."""
        self._add_flat(self._in_pixels(box), colour, opacity, radius, outline)

    def shape(
        self,
        centre: Point,
        size: Point,
        colour: str,
        opacity: float = 1.0,
        *,
        angle: float = 0.0,
        radius: float = 0.0,
        outline: float = 0.0,
    ) -> None:
        """Like a panel, but not moved to whole pixels, and turned counter-clockwise by `angle` radians."""
        (x, y), width, height = centre, size[0] * self.scale, size[1] * self.scale
        pixels = Rect(x * self.scale - width / 2, y * self.scale - height / 2, width, height)
        self._add_flat(pixels, colour, opacity, radius, outline, angle)

    def disc(
        self, centre: Point, radius: float, colour: str, opacity: float = 1.0, outline: float = 0
    ) -> None:
        self.shape(centre, (2 * radius, 2 * radius), colour, opacity, radius=radius, outline=outline)

    def line(self, start: Point, end: Point, width: float, colour: str, opacity: float = 1.0) -> None:
        """With round ends."""
        right, up = end[0] - start[0], start[1] - end[1]
        middle, size = (start[0] + right / 2, start[1] - up / 2), (math.hypot(right, up) + width, width)
        self.shape(middle, size, colour, opacity, angle=math.atan2(up, right), radius=width)

    @contextlib.contextmanager
    def clipped(self, box: Rect) -> Iterator[None]:
        """Meanwhile, nothing is drawn outside the box."""
        before, self._clip = self._clip, self._in_pixels(box)
        try:
            yield
        finally:
            self._clip = before

    def picture(self, box: Rect, texture: moderngl.Texture) -> None:
        self._add(_Fill.PICTURE, texture, self._in_pixels(box), _BOTTOM_UP, (1.0, 1.0, 1.0), opacity=1.0)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 18,
        colour: str = INK,
        *,
        bold: bool = False,
        align: float = 0.0,
        width: float = 1000,
        lines: int = 1,
        opacity: float = 1.0,
    ) -> None:
        """`y` is the middle of the first line. `align` is 0 for left, 0.5 for centred and 1 for right."""
        self.words.append(text)
        font_size = self._font_size(size)
        for number, line in enumerate(self.lines_of(text, size, width, lines, bold)):
            slot = self._atlas.slot_of(line, font_size, bold)
            left = x * self.scale - align * slot.width
            middle = y * self.scale + number * _LINE_SPACING * font_size
            pixels = Rect(round(left), round(middle - slot.height / 2), slot.width, slot.height)
            source = [value / atlas.SIDE for value in slot]
            self._add(_Fill.TEXT, self._atlas.texture, pixels, source, srgb(colour), opacity)

    def lines_of(
        self, text: str, size: float, width: float, most: int, bold: bool = False
    ) -> tuple[str, ...]:
        """As `text` would break it."""
        widest = min(width * self.scale, atlas.WIDEST_LINE)
        return fonts.wrapped(text, self._font_size(size), bold, widest, most)

    def line_height(self, size: float) -> float:
        return _LINE_SPACING * self._font_size(size) / self.scale

    def width_of(self, text: str, size: float, bold: bool = False) -> float:
        return fonts.width_of(text, self._font_size(size), bold) / self.scale

    def draw(self) -> None:
        """Blend the frame over the current target."""
        self._gpu.blend()
        for batch in self._batches:
            instances = np.array(batch.rectangles, "f4")
            self._buffer.orphan(instances.nbytes)
            self._buffer.write(instances)
            self._shader.set(window_size=self._size, source=batch.texture)
            self._array.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=len(instances))

    def _font_size(self, size: float) -> int:
        return max(_SMALLEST_TEXT, round(size * self.scale))

    def _in_pixels(self, box: Rect) -> Rect:
        return Rect(*(round(value * self.scale) for value in box))

    def _add_flat(
        self, pixels: Rect, colour: str, opacity: float, radius: float, outline: float, angle: float = 0.0
    ) -> None:
        texture = self._atlas.texture  # unused, but it keeps panels and text in one batch
        radius = min(radius * self.scale, pixels.width / 2, pixels.height / 2)
        stroke = max(_THINNEST_OUTLINE, outline * self.scale) if outline else 0.0
        self._add(_Fill.FLAT, texture, pixels, _NO_SOURCE, srgb(colour), opacity, radius, stroke, angle)

    def _add(
        self,
        fill: _Fill,
        texture: moderngl.Texture,
        pixels: Rect,
        source: Sequence[float],
        colour: Colour,
        opacity: float,
        radius: float = 0.0,
        stroke: float = 0.0,
        angle: float = 0.0,
    ) -> None:
        """canvas.vert explains these."""
        if not self._batches or self._batches[-1].texture is not texture:
            self._batches.append(_Batch(texture, []))
        rectangle = (*pixels, *source, *colour, opacity, radius, stroke, fill, angle, *self._clip)
        self._batches[-1].rectangles.append(rectangle)


def _scale_for(size: Size, text_size: float) -> float:
    short_side, long_side = sorted(size)
    usual = min(long_side / _USUAL_LONG_SIDE, short_side / _USUAL_SHORT_SIDE)
    largest = min(long_side / LEAST_LONG_SIDE, short_side / LEAST_SHORT_SIDE)
    return min(max(usual, _LEGIBLE_SCALE) * text_size, largest)
