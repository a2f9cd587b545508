"""A picture kept as a window keeps its own: upside down, with blue before red.

Mesa's software renderer copies that into a window as plain memory. Any other picture goes through a shader,
which takes 25 times as long. moderngl can ask for neither the order nor the flip, so OpenGL is called here.
"""

import ctypes
from collections.abc import Callable

import moderngl

from shufflepuck.render.gl.gpu import Gpu, Pool, Size

_TEXTURE_2D = 0x0DE1
_UNSIGNED_BYTE = 0x1401
_RGBA = 0x1908
_BGRA = 0x80E1
_NEAREST = 0x2600
_COLOR_BUFFER_BIT = 0x4000
_READ_FRAMEBUFFER = 0x8CA8

_WINDOW = 0  # OpenGL's name for its framebuffer

_Corners = tuple[int, int, int, int]  # left, bottom, right and top


def suits(gpu: Gpu, target: moderngl.Framebuffer) -> bool:
    """Whether a negative is the quicker way to fill that target."""
    return target.glo == _WINDOW and gpu.is_software


class Negative:
    def __init__(self, gpu: Gpu, pool: Pool, size: Size) -> None:
        self._size = size
        self._bind = _function(gpu, "glBindFramebuffer", *2 * [ctypes.c_uint])
        self._blit = _function(gpu, "glBlitFramebuffer", *10 * [ctypes.c_int])
        define = _function(gpu, "glTexImage2D", *8 * [ctypes.c_int], ctypes.c_void_p)
        texture = pool.texture(size)
        texture.use()
        define(_TEXTURE_2D, 0, _RGBA, *size, 0, _BGRA, _UNSIGNED_BYTE, None)
        self._kept = pool.own(gpu.context.framebuffer(texture))

    def take(self, source: moderngl.Framebuffer, box: tuple[int, int, int, int]) -> None:
        """Bring a box of left, bottom, width and height up to date."""
        left, bottom, width, height = box
        _, whole_height = self._size
        flipped = left, whole_height - bottom, left + width, whole_height - bottom - height
        self._copy(source, (left, bottom, left + width, bottom + height), self._kept, flipped)

    def print_on(self, target: moderngl.Framebuffer, shift: tuple[int, int] = (0, 0)) -> None:
        """`shift` is in pixels, to the right and up."""
        width, height = self._size
        left, bottom = shift
        self._copy(self._kept, (0, height, width, 0), target, (left, bottom, left + width, bottom + height))

    def _copy(
        self, source: moderngl.Framebuffer, taken: _Corners, target: moderngl.Framebuffer, filled: _Corners
    ) -> None:
        target.use()
        self._bind(_READ_FRAMEBUFFER, source.glo)
        self._blit(*taken, *filled, _COLOR_BUFFER_BIT, _NEAREST)
        target.use()  # for reading too, as moderngl expects


def _function(gpu: Gpu, name: str, *argument_types: type) -> Callable[..., None]:
    loader = gpu.context.mglo._context
    return ctypes.CFUNCTYPE(None, *argument_types)(loader.load_opengl_function(name))
