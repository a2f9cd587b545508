"""Flat drawing over the scene: panels, text and pictures. Text is rasterised at the size that it is shown."""

from typing import NamedTuple

import moderngl
import numpy as np

from shufflepuck.render.flat import fonts
from shufflepuck.render.gl.gpu import Gpu, Pool, Size
from shufflepuck.render.palette import INK, srgb

LEAST_WIDTH, LEAST_HEIGHT = 1040, 720  # in the canvas's units: every window shows at least this much

_ATLAS = 4096
_PLAIN, _TEXT, _PICTURE = range(3)
_NO_SOURCE = (0.0, 0.0, 0.0, 0.0)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x - self.x <= self.width and 0 <= y - self.y <= self.height

    def inset(self, margin: float) -> "Box":
        return Box(self.x + margin, self.y + margin, self.width - 2 * margin, self.height - 2 * margin)


class Canvas:
    """Coordinates run from the top left, in units that scale with the window."""

    def __init__(self, gpu: Gpu, pool: Pool) -> None:
        self._gpu, self._shader = gpu, gpu.shader("canvas", "canvas")
        self._atlas = pool.texture((_ATLAS, _ATLAS), components=1)
        self._atlas.filter = moderngl.NEAREST, moderngl.NEAREST
        self._buffer = pool.own(gpu.context.buffer(reserve=60, dynamic=True))
        content = [(self._buffer, "4f 4f 4f 3f/i", "in_box", "in_source", "in_colour", "in_style")]
        self._array = pool.own(gpu.context.vertex_array(self._shader.program, content))
        self._places: dict[tuple[str, int, bool], tuple[int, int, int, int]] = {}
        self._shelf = (0, 0, 0)  # the atlas's next x, and its current row's top and bottom
        self.begin((LEAST_WIDTH, LEAST_HEIGHT))

    def begin(self, size: Size) -> None:
        self._size = size
        self.scale = min(size[0] / LEAST_WIDTH, size[1] / LEAST_HEIGHT)
        self.width, self.height = size[0] / self.scale, size[1] / self.scale
        self._batches: list[tuple[moderngl.Texture, list[tuple[float, ...]]]] = []
        self.words: list[str] = []  # all the text of this frame
        if self._shelf[2] > _ATLAS / 2:
            self._places, self._shelf = {}, (0, 0, 0)

    def panel(
        self, box: Box, colour: str, opacity: float = 1.0, radius: float = 12, outline: float = 0
    ) -> None:
        _, _, width, height = pixels = tuple(round(value * self.scale) for value in box)
        style = (
            min(radius * self.scale, width / 2, height / 2),
            outline and max(1.0, outline * self.scale),
            _PLAIN,
        )
        self._add(self._atlas, (*pixels, *_NO_SOURCE, *srgb(colour), opacity, *style))

    def picture(self, box: Box, texture: moderngl.Texture, brightness: float = 1.0) -> None:
        pixels = (round(value * self.scale) for value in box)
        self._add(texture, (*pixels, 0, 1, 1, -1, *[brightness] * 3, 1, 0, 0, _PICTURE))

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
        points = max(6, round(size * self.scale))
        for number, line in enumerate(
            fonts.wrapped(text, points, bold, min(width * self.scale, _ATLAS - 8), lines)
        ):
            _, _, across, down = place = self._place(line, points, bold)
            corner = (
                round(x * self.scale - align * across),
                round(y * self.scale + (number * 1.3 * points) - down / 2),
            )
            source = (value / _ATLAS for value in place)
            self._add(self._atlas, (*corner, across, down, *source, *srgb(colour), opacity, 0, 0, _TEXT))

    def width_of(self, text: str, size: float, bold: bool = False) -> float:
        return fonts.width_of(text, max(6, round(size * self.scale)), bold) / self.scale

    def draw(self) -> None:
        self._gpu.blend()
        for texture, quads in self._batches:
            data = np.array(quads, "f4")
            self._buffer.orphan(data.nbytes)
            self._buffer.write(data)
            self._shader.set(size=self._size, source=texture)
            self._array.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=len(quads))

    def _add(self, texture: moderngl.Texture, quad: tuple[float, ...]) -> None:
        if not self._batches or self._batches[-1][0] is not texture:
            self._batches.append((texture, []))
        self._batches[-1][1].append(quad)

    def _place(self, line: str, points: int, bold: bool) -> tuple[int, int, int, int]:
        key = line, points, bold
        if key not in self._places:
            image = fonts.picture(line, points, bold)
            x, top, bottom = self._shelf
            if x + image.width > _ATLAS:
                x, top = 0, bottom
            if top + image.height > _ATLAS or image.width > _ATLAS:
                return 0, 0, 0, 0  # the next frame starts a fresh atlas
            self._atlas.write(image.tobytes(), viewport=(x, top, *image.size))
            self._places[key] = x, top, *image.size
            self._shelf = x + image.width, top, max(bottom, top + image.height)
        return self._places[key]
