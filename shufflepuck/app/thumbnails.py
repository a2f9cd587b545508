"""Pictures of opponents, tables and designs, each made once for the size that it is shown at."""

import time

import moderngl
from PIL import Image

from shufflepuck.render.draw2d.canvas import Canvas, Rect
from shufflepuck.render.draw2d.diagram import thumbnail
from shufflepuck.render.gl.gpu import Gpu, Pool, Size, texture_of
from shufflepuck.render.portrait import Item, draw_item, draw_portrait
from shufflepuck.table import Table

_MOST_PICTURES = 60
_MOST_TIME = 0.02  # s of a frame, after which no new picture is begun
_LEAST_SIDE = 2  # pixels


class Thumbnails:
    def __init__(self, gpu: Gpu, canvas: Canvas) -> None:
        self._gpu = gpu
        self._canvas = canvas
        self._pool = Pool(gpu)
        self._time_spent = 0.0  # s, on new pictures in this frame
        self._pictures: dict[tuple[str | Table | Item, Size], moderngl.Texture] = {}

    def show(self, subject: str | Table | Item, box: Rect) -> None:
        """An opponent by name, a table or a design. Of many new ones, some wait for a later frame."""
        size = self._in_pixels(box.width), self._in_pixels(box.height)
        key = subject, size
        if key not in self._pictures:
            if self._time_spent > _MOST_TIME:
                return
            started = time.perf_counter()
            if isinstance(subject, Table):
                self._pictures[key] = self._thumbnail(subject, size)
            else:
                self._pictures[key] = self._portrait(subject, size)
            self._time_spent += time.perf_counter() - started
        self._canvas.picture(box, self._pictures[key])

    def tidy(self) -> None:
        """Call between frames, when the canvas holds none of the pictures."""
        self._time_spent = 0.0
        if len(self._pictures) > _MOST_PICTURES:
            self.release()

    def release(self) -> None:
        self._pool.release()
        self._pictures.clear()

    def _in_pixels(self, length: float) -> int:
        return max(_LEAST_SIDE, round(length * self._canvas.scale))

    def _thumbnail(self, table: Table, size: Size) -> moderngl.Texture:
        premultiplied = thumbnail(table, size).convert("RGBa")
        bottom_up = premultiplied.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        return self._pool.texture(size, data=bottom_up.tobytes())

    def _portrait(self, subject: str | Item, size: Size) -> moderngl.Texture:
        target = self._pool.target(size)
        if isinstance(subject, Item):
            draw_item(self._gpu, subject, target)
        else:
            draw_portrait(self._gpu, subject, target)
        return texture_of(target)
