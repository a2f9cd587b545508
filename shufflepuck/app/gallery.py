"""Small pictures of opponents and tables, each made once for the size that it is shown at."""

import moderngl
from PIL import Image

from shufflepuck.render.flat.canvas import Box, Canvas
from shufflepuck.render.flat.diagram import thumbnail
from shufflepuck.render.gl.gpu import Gpu, Pool, Size, picture_of
from shufflepuck.render.scene import draw_portrait
from shufflepuck.table import Table

_MOST_PICTURES = 60


class Gallery:
    def __init__(self, gpu: Gpu, canvas: Canvas) -> None:
        self._gpu, self._canvas, self._pool = gpu, canvas, Pool(gpu)
        self._pictures: dict[tuple[str | Table, Size], moderngl.Texture] = {}

    def tidy(self) -> None:
        """Call between frames."""
        if len(self._pictures) > _MOST_PICTURES:
            self.release()

    def release(self) -> None:
        self._pool.release()
        self._pictures.clear()

    def show(self, subject: str | Table, box: Box, brightness: float = 1.0) -> None:
        """An opponent by name, or a table."""
        size = max(2, round(box.width * self._canvas.scale)), max(2, round(box.height * self._canvas.scale))
        if (subject, size) not in self._pictures:
            if isinstance(subject, Table):
                pixels = (
                    thumbnail(subject, size)
                    .convert("RGBa")
                    .transpose(Image.Transpose.FLIP_TOP_BOTTOM)
                    .tobytes()
                )
                self._pictures[subject, size] = self._pool.texture(size, data=pixels)
            else:
                draw_portrait(self._gpu, subject, target := self._pool.target(size))
                self._pictures[subject, size] = picture_of(target)
        self._canvas.picture(box, self._pictures[subject, size], brightness)
